// Regression trees and model trees. The first is the second with no variable in its leaves.
import { cheapest, indices } from '../../logic/collections.js';
import { sum, sumBy } from '../../logic/sums.js';
import { allRows, rowsOfData, thinned, varies, type Data, type Rows } from '../data.js';
import { read, rounded, term, variablesOf, type Formula, type Variable } from '../formula.js';
import { addProducts, leastLoss, productCount, productsOf, Regression } from '../least-squares.js';
import { standardised } from '../statistics.js';
import { sumsOf } from './cuts.js';
import { growTree, type Judge } from './grow.js';
import { divided, mapLeaves, testsIn, type Tree } from './tree.js';

/** The work for each row grows with the square of this. */
const MOST_VARIABLES = 12;
const MOST_LABELS = 6;
/** Errors below this share of the target's deviation are not worth a fork. */
const RESOLUTION = 0.002;
/** No leaf holds less than this share of the rows, so that a large table still gives a tree of some hundred leaves. */
const LEAST_SHARE = 1 / 1000;
/**
 * How far a slope may be from that of the fork above, as the change that it makes within the leaf, in deviations of the
 * target. And what a slope must save to stay.
 */
const SMOOTHING = { spreads: [0.05, 0.2, 1, 5, 25], termBits: 1 };
/** Of a standardised variable within a leaf. One that is constant there keeps the slope of the fork above. */
const LEAST_VARIANCE = 1e-4;
const SCREENING_ROWS = 2000;
const ROUNDING_ROWS = 200;

export function regressionTree(data: Data): Tree<Formula> {
  return linearTree(data, []);
}

export function modelTree(data: Data): Tree<Formula> {
  return linearTree(data, leafVariables(data));
}

/** Each leaf's coefficients are drawn towards those of the fork above it, the more so the fewer and noisier its rows. */
export function smoothModelTree(data: Data): Tree<Formula> {
  const judge = linearJudge(data, leafVariables(data));
  const smoothed = (tree: Tree<Formula>, rows: Rows, above: readonly number[]): Tree<Formula> => {
    const own = judge.drawnTo(above, rows);
    if ('leaf' in tree)
      return { ...tree, leaf: rounded(judge.formulaOf(own), rowsOfData(data, thinned(rows, ROUNDING_ROWS))) };
    const [yes, no] = divided(rows, tree.test, data.inputs);
    return { test: tree.test, yes: smoothed(tree.yes, yes, own), no: smoothed(tree.no, no, own) };
  };
  return smoothed(growTree(data.inputs, allRows(data), judge).tree, allRows(data), []);
}

function leafVariables(data: Data): readonly Variable[] {
  const variables = variablesOf(data.inputs, MOST_LABELS).filter((each) => varies(read(each, data.inputs)));
  return variables.length > MOST_VARIABLES ? mostUseful(variables, data) : variables;
}

function linearTree(data: Data, variables: readonly Variable[]): Tree<Formula> {
  const { tree } = growTree(data.inputs, allRows(data), linearJudge(data, variables));
  return mapLeaves(tree, data.inputs, allRows(data), (formula, rows) =>
    rounded(formula, rowsOfData(data, thinned(rows, ROUNDING_ROWS))),
  );
}

/** Coefficients are those of the standardised variables, after the constant. */
interface LinearJudge extends Judge<Formula> {
  formulaOf(coefficients: readonly number[]): Formula;
  drawnTo(prior: readonly number[], rows: Rows): number[];
}

function linearJudge(data: Data, variables: readonly Variable[]): LinearJudge {
  const scales = variables.map((each) => standardised(read(each, data.inputs)));
  const target = standardised(data.target.values);
  const columns = [...scales, target].map(({ values }) => values);
  // Term 0 is the constant.
  const terms = 1 + variables.length;
  const point = new Float64Array(terms + 1).fill(1);

  const judge: LinearJudge = {
    width: productCount(terms + 1),
    least: Math.max(terms + 2, Math.ceil(target.values.length * LEAST_SHARE * (terms > 1 ? 2 : 1))),
    add(row, sums, at) {
      for (let i = 0; i < columns.length; i++) point[i + 1] = columns[i][row];
      addProducts(point, sums, at);
    },
    // Akaike's correction, since a side with few rows fits its noise.
    cost: (sums, rows) => (leastLoss(sums, terms) * (rows + terms)) / Math.max(1, rows - terms),
    errorBits,
    leafFor(rows) {
      const termBits = 2 + Math.log2(terms) + Math.log2(rows.length) / 2;
      const fit = stepwise(new Regression(sumsOf(rows, judge), terms).toggle(0), rows.length, termBits);
      const leaf = judge.formulaOf(indices(terms).map((i) => fit.coefficient(i)));
      // What the leaf would lose on other rows, which for few rows is well above its own loss.
      const loss = (fit.loss * rows.length) / Math.max(1, rows.length - fit.count);
      return { leaf, loss, bits: fit.count * termBits };
    },
    formulaOf([constant, ...own]) {
      const slopes = scales.map(({ scale }, i) => (own[i] * target.scale) / scale);
      const offset = sum(slopes.map((slope, i) => slope * scales[i].centre));
      return [
        ...variables.flatMap((each, i) => (own[i] === 0 ? [] : [term(slopes[i], { ...each, power: 1 })])),
        term(target.centre + target.scale * constant - offset),
      ];
    },
    drawnTo(prior, rows) {
      const sums = sumsOf(rows, judge);
      const options = SMOOTHING.spreads.map((spread) => ridge(sums, terms, prior, spread));
      const fit = stepwise(cheapest(options, ({ bits }) => bits).fit, rows.length, SMOOTHING.termBits);
      return indices(terms).map((i) => fit.coefficient(i));
    },
  };
  return judge;
}

/**
 * The fit if each slope is the prior's, give or take this spread, and the length of the rows on that assumption.
 * It gives each slope made-up rows in which it is the prior's.
 */
function ridge(
  own: Float64Array,
  terms: number,
  prior: readonly number[],
  spread: number,
): { fit: Regression; bits: number } {
  const [sums, rows] = [own.slice(), own[0]];
  const free = new Regression(own, terms).enterAll();
  const noise = free.loss / Math.max(1, rows - free.count) + Number.EPSILON;
  const slopes = indices(terms).slice(1);
  const pulls = slopes.map((i) => {
    const variance = own[productCount(i) + i] / rows - (own[productCount(i)] / rows) ** 2;
    const pull = (noise * Math.max(LEAST_VARIANCE, variance)) / spread ** 2;
    sums[productCount(i) + i] += pull;
    sums[productCount(terms) + i] += pull * (prior[i] ?? 0);
    sums[productCount(terms) + terms] += pull * (prior[i] ?? 0) ** 2;
    return pull;
  });
  const fit = new Regression(sums, terms).toggle(0);
  // A slope costs the digits by which the rows narrow it down.
  const bits = sumBy(slopes, (i) => -Math.log2(Math.min(1, fit.toggle(i).uncertainty(i) * pulls[i - 1])) / 2);
  return { fit, bits: bits + errorBits(fit.loss, rows) };
}

/** For a standardised target. */
function errorBits(loss: number, rows: number): number {
  return (rows / 2) * Math.log2(loss / rows + RESOLUTION ** 2);
}

/** Starts from all terms, since some help only together, and drops those that do not pay. The constant stays. */
function stepwise(fit: Regression, rows: number, termBits: number): Regression {
  for (fit.enterAll(); fit.count > 1;) {
    const entered = indices(fit.terms).filter((each) => each > 0 && fit.entered[each]);
    const weakest = cheapest(entered, (each) => fit.worth(each));
    const gain = errorBits(fit.loss + fit.worth(weakest), rows) - errorBits(fit.loss, rows);
    if (gain * (1 - fit.count / rows) > termBits) break;
    fit.toggle(weakest);
  }
  return fit;
}

/** Of a wide table's variables, those that a regression tree tests most, and those that a linear fit needs most. */
function mostUseful(variables: readonly Variable[], all: Data): Variable[] {
  const data = rowsOfData(all, thinned(allRows(all), SCREENING_ROWS));
  const tested = testsIn(regressionTree(data)).map(({ input }) => input);
  const times = (i: number): number => tested.filter((input) => input === variables[i].input).length;
  const chosen = indices(variables.length)
    .filter((i) => times(i) > 0)
    .sort((a, b) => times(b) - times(a))
    .slice(0, MOST_VARIABLES / 3);
  const columns = [...variables.map((each) => read(each, data.inputs)), data.target.values];
  const fit = new Regression(productsOf(columns.map((each) => standardised(each).values)), variables.length);
  for (const i of chosen) fit.toggle(i);
  while (chosen.length < MOST_VARIABLES) {
    const left = indices(variables.length).filter((i) => !chosen.includes(i));
    chosen.push(cheapest(left, (i) => -fit.worth(i)));
    fit.toggle(chosen.at(-1)!);
  }
  return variables.filter((_, i) => chosen.includes(i));
}
