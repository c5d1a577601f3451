// Inputs that matter only together, as a product or a difference. With one variable for each group, a law is far shorter.
import { cheapest, indices, pairsOf } from '../../logic/collections.js';
import { varies } from '../data.js';
import { nest, term, valuesOf, variablesOf, type Formula } from '../formula.js';
import { median } from '../statistics.js';
import { dot } from '../vectors.js';
import { MOST_LABELS } from './dictionary.js';
import type { Sample } from './sample.js';
import { simplified } from './simplify.js';
import { surfaceOf } from './surface.js';
import type { View } from './view.js';

/** How one input's slope may stand to another's: on logarithmic scales for a product of powers, and else for a sum. */
const RATIOS = { product: [1, -1, 2, -2, 0.5, -0.5], sum: [1, -1] };
/** Two slopes keep their ratio if the difference has less than this share of their squares. */
const MISMATCH = 0.1;
const MOST_INPUTS = 12;
/** An input is a factor if, in this share of the rows, nudging it shows a power this close to one half or whole number. */
const STEADY = { rows: 0.8, gap: 0.05 };
const NUDGE = 1.001;

/** Joins the pair whose slopes agree best, and looks again, since a smooth surface is surer with fewer inputs. The groupings that the surface fits best come first. */
export function groupingsOf(sample: Sample): View[] {
  const { inputs } = sample.data;
  const used = indices(inputs.length).filter((input) => varies(inputs[input].values));
  if (used.length > MOST_INPUTS || used.some((input) => inputs[input].labels)) return [];
  const found: (View & { bits: number })[] = [];
  const valued = (group: Formula): Float64Array => valuesOf(group, inputs, sample.count);
  let groups: Formula[] = used.map((input) => [term(1, { input, power: 1 })]);
  if (groups.length < 2) return [];
  for (let surface = surfaceOf(groups.map(valued), sample); groups.length > 1;) {
    const [columns, slopes] = [groups.map(valued), surface.slopes()];
    const options = pairsOf(indices(groups.length)).flatMap(([a, b]) => {
      const [first, second] = [a, b].map((i) => slopes[i].map((slope, row) => slope * columns[i][row]));
      const isSigned = (i: number): boolean => columns[i].some((value) => value <= 0);
      const sums = RATIOS.sum.map((ratio) => ({
        mismatch: mismatchOf(slopes[a], slopes[b], ratio),
        group: [...groups[a], term(ratio, nest(groups[b]))],
      }));
      const products = RATIOS.product
        .filter((ratio) => ratio === 1 || !(isSigned(b) || (ratio % 1 !== 0 && isSigned(a))))
        .map((ratio) => ({
          mismatch: mismatchOf(first, second, ratio),
          group: [
            ratio % 1 === 0
              ? term(1, nest(groups[a]), nest(groups[b], undefined, ratio))
              : term(1, nest(groups[a], undefined, 2), nest(groups[b], undefined, 2 * ratio)),
          ],
        }));
      return [...sums, ...products].map((each) => ({ ...each, a, b }));
    });
    const { mismatch, group, a, b } = cheapest(options, (each) => each.mismatch);
    if (!(mismatch < MISMATCH)) break;
    groups = groups.with(a, simplified(group)).toSpliced(b, 1);
    surface = surfaceOf(groups.map(valued), sample);
    found.push({ groups, divisor: [], bits: surface.bits });
  }
  return found.sort((a, b) => a.bits - b.bits);
}

/** Without the inputs that a formula shows to be plain factors, if some are and some are not. The formula may be a rough one. */
export function withoutFactors(formula: Formula, { data: { inputs }, count }: Sample): View[] {
  const values = valuesOf(formula, inputs, count);
  const variables = variablesOf(inputs, MOST_LABELS).filter(({ input }) => varies(inputs[input].values));
  const factors = variables.map((variable) => {
    const column = inputs[variable.input];
    if (column.labels) return { ...variable, power: 0 };
    const grown = valuesOf(
      formula,
      inputs.with(variable.input, { ...column, values: column.values.map((value) => value * NUDGE) }),
      count,
    );
    const powers = grown.map((value, row) => Math.log(value / values[row]) / Math.log(NUDGE));
    const power = Math.round(2 * median(powers)) / 2;
    const steady = powers.filter((each) => Math.abs(each - power) < STEADY.gap);
    return { ...variable, power: steady.length >= STEADY.rows * count ? power : 0 };
  });
  const divisor = factors.filter(({ power }) => power !== 0);
  const groups = factors.filter(({ power }) => power === 0).map((each) => [term(1, { ...each, power: 1 })]);
  return divisor.length > 0 && groups.length > 0 ? [{ groups, divisor }] : [];
}

/** Near 0 if the second is the first times the ratio. */
function mismatchOf(first: Float64Array, second: Float64Array, ratio: number): number {
  const whole = ratio ** 2 * dot(first, first) + dot(second, second);
  return 1 - (2 * ratio * dot(first, second)) / whole;
}
