// An equation, as an expression over a table's numbers.
import { isNest, type Factor, type Formula as Equation, type Nest } from '../../numeric/formula.js';
import { arithmetic, constant, type Expression } from './expression.js';
import { NUMBER } from './operations.js';

/** `inputs` has one for each of the equation's. Its terms are added to `start`. */
export function sumOf(equation: Equation, inputs: readonly Expression[], start?: Expression): Expression {
  const isUndoing = ({ coefficient, factors: [only, other] }: Equation[number]): boolean =>
    coefficient === -1 && only && !other && !isNest(only) && only.power === 1 && inputs[only.input].id === start?.id;
  if (equation.some(isUndoing))
    return sumOf(
      equation.filter((each) => !isUndoing(each)),
      inputs,
    );
  const total = equation.reduce<Expression | undefined>((sum, { coefficient, factors }) => {
    const size = sum ? Math.abs(coefficient) : coefficient;
    const [above, below] = [1, -1].map((sign) =>
      factors.filter(({ power }) => sign * power > 0).map((factor) => powerOf(factor, inputs)),
    );
    const product = [...(size === 1 && above.length > 0 ? [] : [constant([size])]), ...above].reduce((a, b) =>
      arithmetic('*', a, b),
    );
    const term = below.reduce((a, b) => arithmetic('/', a, b), product);
    return sum ? arithmetic(coefficient < 0 ? '-' : '+', sum, term) : term;
  }, start);
  return total ?? constant([0], NUMBER);
}

function powerOf(factor: Factor, inputs: readonly Expression[]): Expression {
  const [base, power] = [isNest(factor) ? nested(factor, inputs) : inputs[factor.input], Math.abs(factor.power)];
  if (power === 1) return base;
  // Noise may take a reading just below zero.
  const real = Number.isInteger(power) ? base : arithmetic('max', base, constant([0]));
  return power === 0.5 ? arithmetic('sqrt', real) : arithmetic('**', real, constant([power]));
}

function nested({ inner, apply }: Nest, inputs: readonly Expression[]): Expression {
  const argument = sumOf(inner, inputs);
  if (apply === 'ramp') return arithmetic('max', arithmetic('min', argument, constant([1])), constant([0]));
  return apply ? arithmetic(apply, argument) : argument;
}
