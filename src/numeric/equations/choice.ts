// The choice among the formulas that a search has found.
import { Budget } from '../../logic/budget.js';
import { allRows, rowsOfData, thinned, varies, type Data } from '../data.js';
import { rounded, term, type Formula } from '../formula.js';
import { withRoundNumbers } from './constants.js';
import { isPlain } from './length.js';
import { poolOf } from './pool.js';
import { readable } from './rewrite.js';
import { AS_MEASURED, Sample, type Candidate } from './sample.js';
import { opened } from './simplify.js';

const FINAL_ROWS = 3000;
/** So many alternatives are shown, each with at most this share of the length of the one before. */
const SIMPLER = { count: 3, share: 0.7 };

export interface Equation {
  readonly formula: Formula;
  /** Shorter formulas that nothing as short fits as well, the longest first. */
  readonly simpler: () => Formula[];
}

/** Fits the finalists to many rows, and prunes the one with the shortest description. */
export function chosenAmong(finalists: readonly Formula[], data: Data, precision = AS_MEASURED): Equation {
  if (!varies(data.target.values)) return { formula: [term(data.target.values[0])], simpler: () => [] };
  const [final, budget] = [new Sample(rowsOfData(data, thinned(allRows(data), FINAL_ROWS)), precision), new Budget()];
  const first = poolOf(finalists, final, budget);
  const pool = poolOf(first.leaders(), final.weightedFor(first.best.formula), budget);
  pool.prune();
  // A coefficient that is rounded to 1 may leave a bracket with nothing before it.
  const shown = ({ formula }: Candidate): Formula =>
    rounded(
      withRoundNumbers(readable(formula, final), pool.sample),
      final.data,
      isPlain,
      precision.resolution / 10,
    ).flatMap(opened);
  const simpler = (): Formula[] => {
    const steps = [pool.best];
    for (const each of pool.front.toReversed())
      if (each.ownBits <= SIMPLER.share * steps.at(-1)!.ownBits) steps.push(each);
    return steps.slice(1, SIMPLER.count + 1).map(shown);
  };
  return { formula: shown(pool.best), simpler };
}
