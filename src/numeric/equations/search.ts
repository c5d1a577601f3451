// The search for an equation. Sparse regression proposes formulas, edits improve them, and description length decides.
import { Budget } from '../../logic/budget.js';
import { cheapest } from '../../logic/collections.js';
import { allRows, rowsOfData, thinned, varies, type Data, type Rows } from '../data.js';
import { read, rounded, term, variablesIn, variablesOf, type Formula, type Variable } from '../formula.js';
import { dictionaryOf, type Dictionary } from './dictionary.js';
import { reductions, variations } from './edits.js';
import { Grafts } from './grafts.js';
import { groupingsOf, type Grouping } from './groups.js';
import { isPlain } from './length.js';
import { Pool } from './pool.js';
import { proposals, shortSums } from './proposals.js';
import { readable } from './rewrite.js';
import { AS_MEASURED, lengthOf, Sample, type Candidate, type Precision } from './sample.js';
import { opened } from './simplify.js';

/** Formulas are sought on a few rows, and the best of them compared on many. */
const SEARCH_ROWS = 200;
const FINAL_ROWS = 3000;
/** Each round has a larger dictionary, and this much work for edits. A unit is about a multiplication. */
const ROUNDS = [
  { entries: 1000, work: 1.5e8 },
  { entries: 12_000, work: 1.2e9 },
];
/** Edits start in turn from the best formula and from shorter ones, whose errors count for less. */
const ERROR_WEIGHTS = [1, 0.3, 1, 0.1];
/** A round ends after so many formulas whose edits gained nothing. */
const PATIENCE = 16;
/** An exact formula of at most this length is no coincidence, and ends the search. */
const SHORT_BITS = 85;
/** Before the rounds, a few of the commonest terms are tried. They end the search if they are exact, and this short. */
const GLANCE = { entries: 250, terms: 4, bits: 64 };
const MOST_GROUPINGS = 2;
/** Groups of inputs get a long search unless they lose so many bits in a short one, and end the search if they save as many. */
const CLEAR_GAIN = 10;
const FINALISTS = 12;
/** So many alternatives are shown, each with at most this share of the length of the one before. */
const SIMPLER = { count: 3, share: 0.7 };
const MOST_LABELS = 8;
/** With more variables, the large dictionary is made of those that the first round found useful. */
const MOST_VARIABLES = 4;

export interface EquationOptions {
  readonly precision?: Precision;
  /** 1 for a search about eight times as short. */
  readonly rounds?: number;
  /** Only fits this formula anew, and prunes it. */
  readonly from?: Formula;
}

export interface Equation {
  readonly formula: Formula;
  /** Shorter formulas that nothing as short fits as well, the longest first. */
  readonly simpler: () => Formula[];
}

export function findEquation(data: Data, options: EquationOptions = {}): Formula {
  return chosenAmong(options.from ? [options.from] : finalistsFor(data, options), data, options).formula;
}

/** The rows that the search sees. */
export function searchRows(rows: Rows): Rows {
  return thinned(rows, SEARCH_ROWS);
}

export function finalistsFor(
  data: Data,
  { precision = AS_MEASURED, rounds = ROUNDS.length }: EquationOptions,
): Formula[] {
  if (!varies(data.target.values)) return [];
  return search(
    new Sample(rowsOfData(data, searchRows(allRows(data))), precision),
    rounds,
    rounds > 1 && precision.readings === Infinity,
  ).leaders(FINALISTS);
}

/** Fits the finalists to many rows, and prunes the one with the shortest description. */
export function chosenAmong(
  finalists: readonly Formula[],
  data: Data,
  { precision = AS_MEASURED }: EquationOptions,
): Equation {
  if (!varies(data.target.values)) return { formula: [term(data.target.values[0])], simpler: () => [] };
  const [final, budget] = [new Sample(rowsOfData(data, thinned(allRows(data), FINAL_ROWS)), precision), new Budget()];
  const first = poolOf(finalists, final, budget);
  const pool = poolOf(first.leaders(FINALISTS), final.weightedFor(first.best.formula), budget);
  pool.prune();
  // A coefficient that is rounded to 1 may leave a bracket with nothing before it.
  const shown = ({ formula }: Candidate): Formula =>
    rounded(readable(formula, final), final.data, isPlain, precision.resolution / 10).flatMap(opened);
  const simpler = (): Formula[] => {
    const steps = [pool.best];
    for (const each of pool.front.toReversed())
      if (each.ownBits <= SIMPLER.share * steps.at(-1)!.ownBits) steps.push(each);
    return steps.slice(1, SIMPLER.count + 1).map(shown);
  };
  return { formula: shown(pool.best), simpler };
}

/** Along a series the inputs move together, so only rows that are readings of their own show which inputs form groups. */
function search(sample: Sample, rounds: number, withGroups: boolean): Pool {
  const budget = new Budget();
  const { inputs, target } = sample.data;
  let variables = variablesOf(inputs, MOST_LABELS).filter((each) => varies(read(each, inputs)));
  const glance = poolOf(
    shortSums(dictionaryOf(variables, sample, GLANCE.entries), GLANCE.terms, sample, budget),
    sample,
    budget,
  );
  if (isExact(glance) && glance.best.ownBits <= GLANCE.bits) return glance;

  // Rows where the target passes through 0 would get such weights that only a perfect formula could gain anything.
  const leastFloor = target.values.some((value) => value * target.values[0] < 0) ? 0.5 : 0;
  // Until a formula shows what the noise is like, it may be even or in proportion to the value.
  let pools = [sample, sample.proportionalTo(target.values, Math.max(0.05, leastFloor))].map((each) =>
    poolOf([], each, budget),
  );
  for (const { entries, work } of ROUNDS.slice(0, rounds)) {
    const dictionary = dictionaryOf(variables, sample, entries);
    for (const each of pools) for (const formula of proposals(dictionary, each.sample, budget)) each.offer(formula);
    const pool = cheapest(pools, ({ best }) => lengthOf(best));
    improve(pool, variables, dictionary, budget, budget.spent + work);
    pools = [poolOf(pool.leaders(FINALISTS), sample.weightedFor(pool.best.formula, leastFloor), budget)];
    if (isDone(pool)) break;
    if (withGroups && entries === ROUNDS[0].entries && offerGrouped(pools[0])) {
      // A group may have been a near miss, which edits of the whole formula can mend.
      if (!isExact(pools[0])) improve(pools[0], variables, dictionary, budget, budget.spent + work);
      break;
    }
    variables = stillUseful(variables, pool);
  }
  return pools[0];
}

/** Searches with a variable for each group of inputs, and tells whether the last round on the inputs can be spared. */
function offerGrouped(pool: Pool): boolean {
  const before = lengthOf(pool.best);
  const offered = ({ data, expanded }: Grouping, rounds: number): Pool => {
    const found = search(new Sample(data, AS_MEASURED), rounds, false);
    for (const formula of found.leaders(FINALISTS)) pool.offer(expanded(formula));
    return found;
  };
  const tried: { grouping: Grouping; bits: number }[] = [];
  for (const grouping of groupingsOf(pool.sample).slice(0, MOST_GROUPINGS)) {
    const found = offered(grouping, 1);
    if (isDone(found)) return true;
    tried.push({ grouping, bits: lengthOf(found.best) });
  }
  const likeliest = cheapest(tried, ({ bits }) => bits);
  if (tried.length === 0 || likeliest.bits > before + CLEAR_GAIN) return false;
  return (
    isDone(offered(likeliest.grouping, ROUNDS.length)) ||
    lengthOf(pool.best) < before - CLEAR_GAIN ||
    pool.best.ownBits <= GLANCE.bits
  );
}

const isDone = (pool: Pool): boolean => isExact(pool) && pool.best.ownBits <= SHORT_BITS;

function improve(
  pool: Pool,
  variables: readonly Variable[],
  dictionary: Dictionary,
  budget: Budget,
  end: number,
): void {
  for (let turn = 0, idle = 0; budget.spent < end && idle < (isExact(pool) ? 3 : PATIENCE); turn++) {
    const [before, taken] = [lengthOf(pool.best), pool.take(ERROR_WEIGHTS[turn % ERROR_WEIGHTS.length])];
    if (!taken) return;
    const { formula } = taken;
    for (const each of reductions(formula)) pool.offer(each);
    for (const each of new Grafts(formula, dictionary, pool.sample, budget).all()) pool.offer(each);
    for (const each of variations(formula, variables, pool.sample)) pool.offer(each);
    idle = lengthOf(pool.best) < before - 1 ? 0 : idle + 1;
  }
}

/** It always holds a constant. */
function poolOf(formulas: readonly Formula[], sample: Sample, budget: Budget): Pool {
  const pool = new Pool(sample, budget);
  for (const formula of [[term(1)], ...formulas]) pool.offer(formula);
  return pool;
}

function isExact({ best, sample }: Pool): boolean {
  return best.errorBits < sample.errorBits(sample.leastLoss);
}

function stillUseful(variables: Variable[], { front }: Pool): Variable[] {
  if (variables.length <= MOST_VARIABLES) return variables;
  const used = new Set(front.flatMap(({ formula }) => variablesIn(formula)).map(({ input }) => input));
  return used.size === 0 ? variables : variables.filter(({ input }) => used.has(input));
}
