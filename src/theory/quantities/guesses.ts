// The short expressions that give one value in one step. Few do, so only those are built and tried on the other steps.
import { has } from '../../logic/mask.js';
import { arithmetic, constant, type Expression, type Operator } from './expression.js';
import { NUMBER, type Shape } from './operations.js';
import { roundest, type Amount } from './quantity.js';

/** Sums of three are cubic in the operands, so only the cheapest take part. */
const MOST_SUMMED = 14;
const MOST_CAPPED = 4;
/** Small whole numbers coincide in very many ways. */
const [MOST_GUESSES, MOST_BUILT] = [150, 300];
/** The share of the tolerance by which a constant may be rounded. */
const ROUNDING = 0.25;

/** An expression, and its value in the step. */
export interface Known {
  readonly expression: Expression;
  readonly value: Amount;
}

export interface Puzzle {
  readonly shape: Shape;
  readonly target: Amount;
  readonly tolerance: number;
  /** What the value was before, if it had one. It is among the operands too. */
  readonly old?: Known;
  /** All of this shape, the cheapest first. */
  readonly operands: readonly Known[];
  /** Results of the background's operations. */
  readonly results: readonly Known[];
}

export function guessesFor(puzzle: Puzzle): Expression[] {
  const { old, operands, results, shape } = puzzle;
  const guesses = new Guesses(puzzle);
  const others = operands.filter((each) => each !== old);
  const summed = operands.slice(0, MOST_SUMMED);

  guesses.constant();
  for (const each of [...operands, ...results]) guesses.sum([each], [1]);
  for (const each of operands) guesses.shifted(each);
  for (const each of old ? others : [])
    for (const operator of ['+', '-'] as const) guesses.shifted(joined(operator, old!, each));
  for (const each of old ? results : []) guesses.signedSums([old!, each]);
  operands.forEach((a, i) => operands.slice(i + 1).forEach((b) => guesses.signedSums([a, b])));
  for (let i = 0; i < summed.length; i++)
    for (let k = i + 1; k < summed.length; k++)
      for (let j = k + 1; j < summed.length; j++) guesses.signedSums([summed[i], summed[k], summed[j]]);
  if (shape !== NUMBER) return guesses.cheapest();

  for (const each of operands) guesses.mirrored(each);
  for (const each of operands) guesses.multiple(each);
  for (const each of old ? [...others, ...results] : []) guesses.multiple(each, old);
  for (const each of old ? [] : results) guesses.multiple(each, undefined, true);
  for (const each of old ? others.slice(0, MOST_SUMMED) : []) guesses.signedSums([old!, towards(each, old!)]);
  for (const [i, a] of summed.entries()) {
    // The cheapest, such as the action's own number, may be capped by something further off.
    for (const b of (i < MOST_CAPPED ? operands : summed).slice(i + 1)) {
      if (!old) guesses.multiple(gapBetween(a, b), undefined, true);
      if (!old) for (const gap of [joined('-', a, b), joined('-', b, a)]) guesses.shifted(gap);
      for (const each of [paired('min', a, b), paired('max', a, b), paired('*', a, b)]) {
        guesses.signedSums([each]);
        if (old) guesses.signedSums([old, each]);
      }
    }
  }
  return guesses.cheapest();
}

/** The ways to hold a guess that came out too high or too low to what was wanted: by a bound, or by starting again. */
export function boundsOf(
  { expression, value: [value] }: Known,
  wanted: number,
  operands: readonly Known[],
): Expression[] {
  if (!Number.isFinite(value)) return [];
  const near = (number: number): Expression[] => [
    constant([number]),
    ...operands.slice(0, MOST_SUMMED).flatMap(({ expression: other, value: [own] }) => {
      if (own === number) return [other];
      return Math.abs(own - number) === 1 ? [arithmetic('+', other, constant([number - own]))] : [];
    }),
  ];
  const [one, isWhole] = [constant([1]), Number.isInteger(value) && Number.isInteger(wanted)];
  const period = Math.abs(value - wanted);
  const wrapped = (modulus: Expression): Expression[] => [
    arithmetic('mod', withLeastStep(expression, period), modulus),
    arithmetic('+', arithmetic('mod', withLeastStep(arithmetic('-', expression, one), period), modulus), one),
  ];
  return [
    ...near(wanted).map((bound) => arithmetic(value > wanted ? 'min' : 'max', expression, bound)),
    ...(isWhole ? near(period).flatMap(wrapped) : []),
  ];
}

/** The same but for a multiple of the period: `X + 1` for `X - 5`, where it is 6. */
function withLeastStep(sum: Expression, period: number): Expression {
  let [rest, step] = [sum, 0];
  for (let { form, args } = rest; form.kind === 'arithmetic' && '+-'.includes(form.operator); { form, args } = rest) {
    if (args[1].form.kind !== 'constant') break;
    [rest, step] = [args[0], step + (form.operator === '+' ? 1 : -1) * args[1].form.value[0]];
  }
  const least = step - period * Math.round(step / period);
  return least === 0 ? rest : arithmetic('+', rest, constant([least]));
}

function gapBetween(a: Known, b: Known): Known {
  const { expression, value } = joined('-', a, b);
  return { expression: arithmetic('abs', expression), value: value.map(Math.abs) };
}

/** One step from the second towards the first. */
function towards(a: Known, b: Known): Known {
  const { expression, value } = joined('-', a, b);
  return { expression: arithmetic('sign', expression), value: value.map(Math.sign) };
}

function paired(operator: Operator & ('min' | 'max' | '*'), a: Known, b: Known): Known {
  const [[x], [y]] = [a.value, b.value];
  return new Combined([operator === '*' ? x * y : Math[operator](x, y)], operator, a, b);
}

/** Its expression is made only if it is asked for. */
class Combined implements Known {
  constructor(
    readonly value: Amount,
    private readonly operator: Operator,
    private readonly left: Known,
    private readonly right: Known,
  ) {}

  get expression(): Expression {
    return arithmetic(this.operator, this.left.expression, this.right.expression);
  }
}

function joined(operator: '+' | '-', a: Known, b: Known): Known {
  const value = a.value.map((part, i) => (operator === '+' ? part + b.value[i] : part - b.value[i]));
  return new Combined(value, operator, a, b);
}

class Guesses {
  private readonly found: Expression[] = [];

  constructor(private readonly puzzle: Puzzle) {}

  cheapest(): Expression[] {
    return this.found.sort((a, b) => a.bits - b.bits).slice(0, MOST_GUESSES);
  }

  signedSums(terms: readonly Known[]): void {
    const { target, tolerance } = this.puzzle;
    for (let minuses = 0; minuses < 2 ** terms.length - 1; minuses++) {
      // Nearly all fail on the first part.
      let rest = target[0];
      for (let i = 0; i < terms.length; i++) rest -= (has(minuses, i) ? -1 : 1) * terms[i].value[0];
      if (Math.abs(rest) > tolerance) continue;
      const signs = terms.map((_, i) => (has(minuses, i) ? -1 : 1));
      this.sum(terms, signs);
    }
  }

  sum(terms: readonly Known[], signs: readonly number[]): void {
    const { target, tolerance, old } = this.puzzle;
    if (terms.length > 2 && this.found.length > MOST_BUILT) return;
    // A term that is nothing here has no evidence for it, unless it is all that moves the value at other times.
    if (
      terms.length > (old && terms.includes(old) ? 2 : 1) &&
      terms.some((term) => term !== old && term.value.every((part) => Math.abs(part) <= tolerance))
    )
      return;
    // Nor have two that cancel.
    if (
      terms.some((a, i) => terms.some((b, k) => signs[i] > signs[k] && a.value.every((part, j) => part === b.value[j])))
    )
      return;
    let squares = 0;
    target.forEach(
      (wanted, i) => (squares += terms.reduce((left, { value }, k) => left - signs[k] * value[i], wanted) ** 2),
    );
    if (squares > tolerance ** 2) return;
    const [plus, minus] = [1, -1].map((sign) =>
      terms.filter((_, k) => signs[k] === sign).map((term) => term.expression),
    );
    const added = plus.reduce((a, b) => arithmetic('+', a, b));
    this.found.push(minus.reduce((a, b) => arithmetic('-', a, b), added));
  }

  constant(): void {
    this.found.push(constant(this.rest([], 0), this.puzzle.shape));
  }

  /** The operand plus a constant. */
  shifted({ expression, value }: Known): void {
    const rest = this.rest(value, 1);
    if (rest.some(Boolean)) this.found.push(arithmetic('+', expression, constant(rest, this.puzzle.shape)));
  }

  /** A constant less the operand. */
  mirrored({ expression, value }: Known): void {
    this.found.push(arithmetic('-', constant(this.rest(value, -1)), expression));
  }

  private rest(value: Amount, sign: number): Amount {
    return this.puzzle.target.map((wanted, i) => near(wanted - sign * (value[i] ?? 0), this.puzzle.tolerance));
  }

  /** A constant times the operand, perhaps on top of the old value. Whole numbers take whole factors. */
  multiple({ expression, value: [value] }: Known, old?: Known, mayBeOne = false): void {
    const { target, tolerance } = this.puzzle;
    if (Math.abs(value) <= tolerance) return;
    const factor = near((target[0] - (old?.value[0] ?? 0)) / value, tolerance / Math.abs(value));
    if (
      factor === 0 ||
      (Math.abs(factor) === 1 && !mayBeOne) ||
      (Number.isInteger(value) && Number.isInteger(target[0]) && !Number.isInteger(factor))
    )
      return;
    const product = (by: number): Expression => (by === 1 ? expression : arithmetic('*', constant([by]), expression));
    this.found.push(
      old ? arithmetic(factor < 0 ? '-' : '+', old.expression, product(Math.abs(factor))) : product(factor),
    );
  }
}

function near(value: number, tolerance: number): number {
  return roundest(value - ROUNDING * tolerance, value + ROUNDING * tolerance);
}
