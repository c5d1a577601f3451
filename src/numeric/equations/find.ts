// From a table to the formulas that are worth comparing on all its rows.
import { Budget } from '../../logic/budget.js';
import { Random } from '../../logic/random.js';
import { allRows, rowsOfData, thinned, varies, type Data, type Rows } from '../data.js';
import type { Formula } from '../formula.js';
import { chosenAmong } from './choice.js';
import { dimensionlessViews } from './dimensions.js';
import { withoutFactors } from './groups.js';
import { poolOf } from './pool.js';
import { randomView } from './random-view.js';
import { AS_MEASURED, Sample, type Precision } from './sample.js';
import { Search } from './search.js';
import { noiseTestFor } from './verdict.js';

/** Formulas are sought on a few rows, and the best of them compared on many. */
const SEARCH_ROWS = 200;
/** Estimated rates repeat their neighbours, so more of them tell nothing new. */
const ROWS_PER_READING = 2;
/** The share of further attempts that get both rounds, and so take about eight times as long. */
const LONG_ATTEMPTS = 0.1;

/** Plain data, so that it can be sent to another thread. */
export interface Quest {
  readonly data: Data;
  /** Of estimated rates. Rows that are readings of their own have none. */
  readonly precision?: Precision;
  /** 1 for a search about eight times as short, and 0 for a glance at the commonest terms. */
  readonly rounds?: number;
  /** When to stop, as `Date.now()` counts. */
  readonly deadline?: number;
}

export interface Found {
  readonly formulas: readonly Formula[];
  /** Whether one of them is short and leaves nothing to explain. */
  readonly isDone: boolean;
}

/** Runs `searchFurther`, as often at once as there are cores. */
export type Spread = (quest: Quest, from: Found) => Found;

export function findEquation(quest: Quest): Formula {
  return chosenAmong(finalistsFor(quest).formulas, quest.data, quest.precision).formula;
}

/** The rows that the search fits its formulas to. */
export function searchRows(rows: Rows): Rows {
  return thinned(rows, SEARCH_ROWS);
}

export function finalistsFor(quest: Quest): Found {
  if (!varies(quest.data.target.values)) return { formulas: [], isDone: true };
  const search = searchFor(quest);
  // Along a series the inputs move together, so their slopes do not show which of them form groups.
  const pool = search.run(quest.rounds, dimensionlessViews(quest.data), !quest.precision);
  return { formulas: pool.leaders(), isDone: search.isDone(pool) };
}

/** With what the time until the deadline buys, if there is one. */
export function continued(quest: Quest, found: Found, spread: Spread = searchFurther): readonly Formula[] {
  if (found.isDone || Date.now() > (quest.deadline ?? 0)) return found.formulas;
  const search = searchFor(quest);
  return search.reweighted(poolOf(spread(quest, found).formulas, search.sample, search.budget)).leaders();
}

/** Searches afresh in one random view after another, until one gives the law or the time is up. */
export function searchFurther(quest: Quest, from: Found, seed = 0, shouldStop?: () => boolean): Found {
  const [search, random] = [searchFor(quest, shouldStop), new Random(seed)];
  const dimensionless = dimensionlessViews(quest.data);
  let pool = search.reweighted(poolOf(from.formulas, search.sample, search.budget));
  while (!search.isDone(pool) && search.budget.spend(1)) {
    const record = pool.best;
    const hints = [...dimensionless, ...withoutFactors(record.formula, search.sample)];
    search.through(
      randomView(pool.leaders(), search.sample, hints, random),
      random.chance(LONG_ATTEMPTS) ? 2 : 1,
      pool,
    );
    if (pool.best === record) continue;
    search.mend(pool);
    pool = search.reweighted(pool);
  }
  return { formulas: pool.leaders(), isDone: search.isDone(pool) };
}

function searchFor({ data, precision, deadline = Infinity }: Quest, shouldStop = (): boolean => false): Search {
  const rows = thinned(allRows(data), Math.min(SEARCH_ROWS, ROWS_PER_READING * (precision?.readings ?? Infinity)));
  const sample = new Sample(rowsOfData(data, rows), precision ?? AS_MEASURED);
  const budget = new Budget(Infinity, () => deadline < Infinity && (Date.now() > deadline || shouldStop()));
  const isWithinDoubt = (formula: Formula): boolean =>
    sample.lossOf(sample.valuesOf(formula)) <= sample.count * (precision?.tolerance ?? 0) ** 2;
  return new Search(sample, budget, precision ? isWithinDoubt : noiseTestFor(data));
}
