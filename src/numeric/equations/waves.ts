// Shorter forms of sines and cosines. Fitted numbers meet an identity only nearly, so each form is fitted again.
import { distinctBy, indices } from '../../logic/collections.js';
import { mean, sumBy } from '../../logic/sums.js';
import { isNest, nest, scaled, term, type Factor, type Formula, type Nest, type Term } from '../formula.js';
import { formulaBits } from './length.js';
import { keyOf, simplified } from './simplify.js';
import { factorsOf, sumsIn, termsOf, type Site, type SumSite } from './sites.js';

/** Terms cancel if this share of them is left, and a phase is a number of right angles within as many radians. */
const NEARLY = 0.06;
const WAVES = ['cos', 'sin'] as const;

type Wave = Nest & Factor;

const isWave = (factor: Factor): factor is Wave =>
  isNest(factor) && WAVES.some((name) => name === factor.apply) && Number.isInteger(factor.power) && factor.power > 0;

export function shorterWaves(formula: Formula): Formula[] {
  const sums = sumsIn(formula);
  return [...sums.flatMap(harmonics), ...sums.flatMap(termsOf).flatMap(withoutPhase)]
    .map(simplified)
    .filter((each) => formulaBits(each) < formulaBits(formula));
}

/** Powers and products of the waves of one angle, as waves of its multiples: `4 cos(u)^3 - 3 cos(u)` is `cos(3u)`. */
function harmonics({ part: terms, replace }: SumSite): Formula[] {
  const waves = terms.flatMap(({ factors }) => factors.filter(isWave));
  return distinctBy(waves, ({ inner }) => keyOf(inner)).flatMap(({ inner: angle }) => {
    const parts = terms.flatMap((each) => seriesOf(each, angle));
    const sizes = simplified(parts.map(({ coefficient, factors }) => term(Math.abs(coefficient), ...factors)));
    const sizeOf = ({ factors }: Term): number =>
      sizes.find((each) => keyOf([term(1, ...each.factors)]) === keyOf([term(1, ...factors)]))?.coefficient ?? 0;
    return [replace(simplified(parts).filter((each) => Math.abs(each.coefficient) > NEARLY * sizeOf(each)))];
  });
}

/** The term's Fourier series in the angle. */
function seriesOf({ coefficient, factors }: Term, angle: Formula): Formula {
  const own = factors.filter(isWave).filter(({ inner }) => keyOf(inner) === keyOf(angle));
  const others = factors.filter((each) => !own.some((wave) => wave === each));
  const degree = sumBy(own, ({ power }) => power);
  const angles = indices(2 * degree + 1).map((i) => (2 * Math.PI * i) / (2 * degree + 1));
  const productAt = (at: number): number =>
    own.reduce((product, { apply, power }) => product * (apply === 'sin' ? Math.sin(at) : Math.cos(at)) ** power, 1);
  return indices(degree + 1).flatMap((multiple) =>
    WAVES.flatMap((name) => {
      // Each mean is a whole number over this power of two.
      const whole = Math.round(2 ** degree * mean(angles.map((at) => productAt(at) * Math[name](multiple * at))));
      const wave = multiple === 0 ? [] : [nest(scaled(angle, multiple), name)];
      return whole === 0 ? [] : [term((coefficient * whole * 2 ** wave.length) / 2 ** degree, ...others, ...wave)];
    }),
  );
}

/** `sin(pi/2 - u)` is `cos(u)`. */
function withoutPhase(site: Site<Term>): Formula[] {
  return factorsOf(site).flatMap(({ part: wave }, index) => {
    if (!isWave(wave)) return [];
    const angle = wave.inner.filter(({ factors }) => factors.length > 0);
    const phase = wave.inner.find(({ factors }) => factors.length === 0)?.coefficient ?? NaN;
    const quarters = Math.round(phase / (Math.PI / 2));
    if (angle.length === 0 || !(Math.abs(phase - (quarters * Math.PI) / 2) < NEARLY)) return [];
    // As a sine, whose phase gives in turn sin, cos, -sin and -cos.
    const turn = (quarters + Number(wave.apply === 'cos')) & 3;
    const [isSine, direction] = [turn % 2 === 0, Math.sign(angle[0].coefficient)];
    const sign = (turn < 2 ? 1 : -1) * (isSine ? direction : 1);
    const plain = nest(scaled(angle, direction), isSine ? 'sin' : 'cos', wave.power);
    const { coefficient, factors } = site.part;
    return [site.replace([term(coefficient * sign ** wave.power, ...factors.with(index, plain))])];
  });
}
