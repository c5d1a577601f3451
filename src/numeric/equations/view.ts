// A change of variables. A law that is long in the inputs may be short in their products and differences.
import { isNest, nest, term, type Factor, type Formula } from '../formula.js';
import type { Sample } from './sample.js';
import { simplified } from './simplify.js';

/** The target, divided by a product, as a function of some formulas of the inputs. */
export interface View {
  readonly groups: readonly Formula[];
  readonly divisor: readonly Factor[];
}

/** The rows with a column for each group, unless one of them is undefined somewhere. */
export function viewed(sample: Sample, { groups, divisor }: View): Sample | undefined {
  const divisors = sample.valuesOf([term(1, ...divisor)]);
  const inputs = groups.map((group) => ({ name: '', values: sample.valuesOf(group) }));
  const isDefined = [divisors, ...inputs.map(({ values }) => values)].every((values) => values.every(Number.isFinite));
  return isDefined && !divisors.includes(0) ? sample.divided(divisors, inputs) : undefined;
}

/** A formula of the groups, as one of the inputs. */
export function expanded(formula: Formula, { groups, divisor }: View): Formula {
  const substituted = (sum: Formula): Formula =>
    sum.map(({ coefficient, factors }) => ({
      coefficient,
      factors: factors.map((factor) =>
        isNest(factor)
          ? { ...factor, inner: substituted(factor.inner) }
          : nest(groups[factor.input], undefined, factor.power),
      ),
    }));
  return simplified([term(1, ...divisor, nest(substituted(formula)))]);
}
