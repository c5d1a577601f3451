// Where no short guess fits a reading that varies smoothly, the equation search is asked. It is dear, so its answers are kept.
import type { Data } from '../../numeric/data.js';
import { findEquation } from '../../numeric/equations/find.js';
import { verdictOn } from '../../numeric/equations/verdict.js';
import { isNest, type Factor, type Formula as Equation, type Nest } from '../../numeric/formula.js';
import { median, significant } from '../../numeric/statistics.js';
import type { KeptEquation } from '../laws/inquiry.js';
import { arithmetic, constant, partsOf, vector, type Expression } from './expression.js';
import { oldValueAmong, type Clue, type Formula } from './formula-search.js';
import { NUMBER } from './operations.js';

const LEAST_CLUES = 24;
const MOST_INPUTS = 6;
/** It is searched for anew when the clues have grown by this factor. */
const GROWTH = 2;
/** Its usual error may be this share of the usual change. Rougher accounts are left to qualitative laws. */
const MOST_ERROR = { noise: 0.15, approximation: 0.03 };
/** The tolerance, in usual errors. Of normal noise that is five deviations. */
const ERRORS = 7.5;
/** As a share of the greatest reading. */
const DIP = 0.01;

export interface Solved {
  readonly formula: Formula;
  /** For each value, how far off it may be. */
  readonly tolerances: readonly number[];
}

export class Equations {
  constructor(private readonly answers: Map<string, KeptEquation>) {}

  /** `subject` is the same for the same question in later revisions. */
  solve(subject: string, clues: readonly Clue[], readings: readonly Expression[]): Solved | undefined {
    const [{ shift }] = clues;
    const isWhole = clues.every((clue) => clue.shift.reading.values.flat().every(Number.isInteger));
    if (clues.length < LEAST_CLUES || isWhole) return undefined;
    const varies = (input: Expression): boolean =>
      clues.every(({ index }) => Number.isFinite(input.at(index, 0))) &&
      clues.some(({ index }) => input.at(index, 0) !== input.at(clues[0].index, 0));
    const [formula, tolerances]: [Expression[], number[]] = [[], []];
    for (const [place, { length }] of shift.reading.values.entries()) {
      const old = oldValueAmong(readings, clues[0], place);
      const inputs = [...(old ? [old] : []), ...readings.filter(({ id }) => id !== old?.id)]
        .flatMap(partsOf)
        .filter(varies);
      const parts: { expression: Expression; error: number }[] = [];
      for (let part = 0; part < length; part++) {
        const wanted = clues.map((clue) => clue.shift.reading.values[place][part]);
        const found = this.partFor(`${subject} ${place} ${part}`, clues, wanted, old && partsOf(old)[part], inputs);
        if (!found) return undefined;
        parts.push(found);
      }
      const isNumber = shift.watch.quantity.sorts[shift.watch.quantity.valueColumns[place]] === 'number';
      formula.push(isNumber ? parts[0].expression : vector(parts.map(({ expression }) => expression)));
      tolerances.push(significant(ERRORS * Math.hypot(...parts.map(({ error }) => error)), 1));
    }
    return { formula, tolerances };
  }

  private partFor(
    key: string,
    clues: readonly Clue[],
    wanted: readonly number[],
    old: Expression | undefined,
    all: readonly Expression[],
  ): { expression: Expression; error: number } | undefined {
    const columnOf = (each: Expression): Float64Array => Float64Array.from(clues, ({ index }) => each.at(index, 0));
    const base = old && columnOf(old);
    const values = Float64Array.from(wanted, (value, i) => value - (base?.[i] ?? 0));
    if (!values.every(Number.isFinite)) return undefined;
    const known = this.answers.get(key);
    const kept = known?.inputs.map((id) => all.find((each) => each.id === id));
    const isFresh = known && clues.length < GROWTH * known.clues;
    if (isFresh && kept!.includes(undefined)) return undefined;
    if (!isFresh) {
      const dataOf = (inputs: readonly Expression[]): Data => ({
        inputs: inputs.map((each) => ({ name: each.id, values: withoutDips(columnOf(each)) })),
        target: { name: key, values },
      });
      const stands =
        known?.isWithinNoise && !kept!.includes(undefined) && isRight(known.equation, dataOf(kept as Expression[]));
      const chosen = all.slice(0, MOST_INPUTS);
      const equation = stands ? undefined : findEquation({ data: dataOf(chosen), rounds: 1 });
      const answer = equation
        ? { equation, inputs: chosen.map(({ id }) => id), isWithinNoise: isRight(equation, dataOf(chosen)) }
        : known!;
      this.answers.set(key, { ...answer, clues: clues.length });
    }
    const inputs = this.answers.get(key)!.inputs.map((id) => all.find((each) => each.id === id)!);
    const { equation, isWithinNoise } = this.answers.get(key)!;
    const expression = sumOf(equation, inputs, old);
    const errors = columnOf(expression).map(
      (value, i) => Math.abs(value - wanted[i]) || (Number.isNaN(value) ? Infinity : 0),
    );
    const centre = old ? 0 : median(values);
    const [error, size] = [median(errors), median(values.map((value) => Math.abs(value - centre)))];
    return error <= MOST_ERROR[isWithinNoise ? 'noise' : 'approximation'] * size ? { expression, error } : undefined;
  }
}

/** Noise takes a reading that cannot be negative just below zero, which would rule out its root. */
function withoutDips(values: Float64Array): Float64Array {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return low < 0 && -low < DIP * high ? values.map((value) => Math.max(-low / 10, value)) : values;
}

function isRight(equation: Equation, data: Data): boolean {
  return verdictOn(equation, data) !== 'approximation';
}

function sumOf(equation: Equation, inputs: readonly Expression[], start?: Expression): Expression {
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
