// Levenberg-Marquardt for a formula's fitted numbers. Most formulas are hopeless, so it is built to give up early.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Budget } from '../../logic/budget.js';
import { indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { withNumbers, type Formula } from '../formula.js';
import { regress } from '../least-squares.js';
import { dot } from '../vectors.js';
import { gradientOf, traceOf } from './gradient.js';
import { fittedNumbers, isPlain, ROUND, roundNumberNear } from './length.js';
import type { Candidate, Sample } from './sample.js';

const MOST_STEPS = 40;
const DAMPING = { first: 1e-6, most: 1e3, up: 30, down: 8 };
/** A step that gains fewer bits is the last. */
const LEAST_GAIN = 0.02;
/** A fit is dropped if it would not reach the bar with so many more steps like its last. */
const HOPE = 8;

/** The formula with its numbers fitted, or as far as they got when a length below `bar` was out of reach. */
export function fitConstants(start: Formula, sample: Sample, budget: Budget, bar = Infinity): Candidate {
  const { data, count, weights } = sample;
  const ownBits = sample.bitsOf(start);
  const measured = (formula: Formula): { trace: ReturnType<typeof traceOf>; loss: number } => {
    budget.spend(count * ownBits);
    const trace = traceOf(formula, data.inputs, count);
    return { trace, loss: sample.lossOf(trace.values) };
  };

  let best = measured(start);
  let damping = DAMPING.first;
  for (let step = 0; step < MOST_STEPS && best.loss < Infinity; step++) {
    const { trace, loss } = best;
    const { numbers } = gradientOf(trace, weights);
    if (numbers.length === 0) break;
    const residuals = sample.residualsOf(trace.values);
    const stepAt = solver(numbers, residuals);
    budget.spend(count * (ownBits + numbers.length ** 2));
    for (; best.trace === trace && damping < DAMPING.most; damping *= DAMPING.up) {
      const next = measured(shifted(trace.formula, stepAt(damping)));
      if (next.loss <= loss) [best, damping] = [next, damping / DAMPING.up / DAMPING.down];
    }
    const gain = sample.errorBits(loss) - sample.errorBits(best.loss);
    if (gain < LEAST_GAIN || (step > 1 && ownBits + sample.errorBits(best.loss) - HOPE * gain > bar)) break;
  }
  return sample.judge(best.trace.formula, best.loss);
}

/** With 3.5 for 3.499986, where the rows allow it. The other numbers are fitted again, since they may depend on it. */
export function withRoundNumbers(formula: Formula, sample: Sample): Formula {
  const fitted = fittedNumbers(formula);
  const rounds = fitted.map(roundNumberNear);
  const near = indices(fitted.length).filter((i) => rounds[i] !== undefined);
  if (near.length === 0) return formula;
  const trace = traceOf(formula, sample.data.inputs, sample.count);
  const [{ numbers: slopes }, residuals] = [gradientOf(trace, sample.weights), sample.residualsOf(trace.values)];
  const roundedAt = (fixed: readonly number[]): Formula => {
    const left = residuals.map((error, row) => error - sumBy(fixed, (i) => (rounds[i]! - fitted[i]) * slopes[i][row]));
    const free = indices(fitted.length).filter((i) => !fixed.includes(i));
    const steps = regress(
      free.map((i) => slopes[i]),
      left,
    );
    const values = fitted.map((each, i) =>
      fixed.includes(i) ? rounds[i]! : each + steps.coefficient(free.indexOf(i)),
    );
    return withNumbers(formula, (each, isPower) => (isPlain(each, isPower) ? each : values.shift()!));
  };
  // The errors may grow by what the zeros would have taken.
  const before = sample.judge(formula).errorBits;
  const holds = (fixed: readonly number[]): boolean =>
    sample.judge(roundedAt(fixed)).errorBits < before + fixed.length * ROUND.zeros * Math.log2(10);
  const fixed = holds(near)
    ? near
    : near.reduce<number[]>((kept, i) => (holds([...kept, i]) ? [...kept, i] : kept), []);
  return fixed.length > 0 ? roundedAt(fixed) : formula;
}

/** The step for a given damping. Columns are scaled to length 1, since constants differ by many orders. */
function solver(columns: readonly Float64Array[], residuals: Float64Array): (damping: number) => number[] {
  const lengths = columns.map((column) => Math.sqrt(dot(column, column)) || 1);
  const products = new Matrix(columns.length, columns.length);
  for (let i = 0; i < columns.length; i++) {
    for (let j = 0; j < i; j++) {
      // A column that overflows has no finite product, and gets no step.
      const product = dot(columns[i], columns[j]) / lengths[i] / lengths[j] || 0;
      products.set(i, j, product).set(j, i, product);
    }
  }
  const pull = Matrix.columnVector(columns.map((column, i) => dot(column, residuals) / lengths[i]));
  return (damping) => {
    for (let i = 0; i < columns.length; i++) products.set(i, i, 1 + Math.max(damping, 1e-13));
    const cholesky = new CholeskyDecomposition(products);
    const step = cholesky.isPositiveDefinite() ? cholesky.solve(pull) : undefined;
    return lengths.map((length, i) => (step?.get(i, 0) ?? NaN) / length);
  };
}

function shifted(formula: Formula, step: readonly number[]): Formula {
  let at = 0;
  return withNumbers(formula, (value, isPower) => (isPlain(value, isPower) ? value : value + step[at++]));
}
