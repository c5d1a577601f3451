// Where no short guess fits readings that vary smoothly, the equation search is asked.
import { indices } from '../../logic/collections.js';
import { type Column, gathered } from '../../numeric/data.js';
import { inputsOf, type Rival } from '../../numeric/equations/rivals.js';
import { covers, System, type Target } from '../../numeric/equations/system.js';
import { renumbered } from '../../numeric/formula.js';
import { deviation, extent, median, significant, squaredError } from '../../numeric/statistics.js';
import type { EquationMemory, KeptRival } from './equation-memory.js';
import { sumOf } from './equation-terms.js';
import { arithmetic, errorAt, partsOf, result, tabulated, vector, type Expression } from './expression.js';
import type { Formula } from './formula-search.js';
import {
  anglesAmong,
  changesOf,
  isWhole,
  type Part,
  type Role,
  type Unknown,
  unknownsOf,
  withinLimits,
} from './unknowns.js';

const MOST_INPUTS = 12;
const KEPT_RIVALS = 5;
/** The tolerance, in usual errors. Of normal noise that is five deviations. */
const ERRORS = 7.5;
/** An approximation's errors have long tails, so its tolerance is the largest of them and a margin. */
const MARGIN = 1.5;
/** The share of the variance of the new values that a formula may leave, and that may be called noise. */
const MOST_LEFT = { any: 0.85, noise: 0.15 };
/** As a share of the greatest reading. */
const DIP = 0.01;

export interface Solved {
  readonly role: Role;
  readonly formula: Formula;
  /** For each value, how far off it may be. */
  readonly tolerances: readonly number[];
  /** Whether its errors are nothing but noise or rounding. */
  readonly isRight: boolean;
  /** The usual error, as a share of the usual change. */
  readonly roughness: number;
}

interface Answer {
  readonly expression: Expression;
  readonly isRight: boolean;
  readonly roughness: number;
  /** Whether it says only that the value stays. */
  readonly isIdle: boolean;
}

/** The equations of one table. */
export class Equations {
  private readonly unknowns: readonly Unknown[];
  /** The table's numbers, and then for each unknown its change and its new value, once those have a formula. */
  private readonly operands: Expression[];
  private readonly columns: Column[];
  private readonly smooth: number;

  /** `subject` is the same for the same table in later revisions. */
  constructor(
    private readonly roles: readonly Role[],
    readings: readonly Expression[],
    private readonly size: number,
    private readonly memory: EquationMemory,
    private readonly subject: string,
  ) {
    const olds = new Set(roles.flatMap(({ parts }) => parts.flat().map(({ old }) => old?.id)));
    const numbers = readings
      .flatMap(partsOf)
      .filter((each) => roles.some(({ clues }) => variesIn(clues.map(({ index }) => each.at(index, 0)))))
      .sort((a, b) => Number(olds.has(b.id)) - Number(olds.has(a.id)) || a.bits - b.bits);
    // What is not among the unknowns, such as the action's own numbers, must keep some room.
    const chosen = [
      ...numbers.filter(({ id }) => olds.has(id)).slice(0, MOST_INPUTS),
      ...numbers.filter(({ id }) => !olds.has(id)).slice(0, Math.max(MOST_INPUTS / 2, MOST_INPUTS - olds.size)),
    ];
    const angles = anglesAmong(chosen, size);
    this.unknowns = unknownsOf(roles, angles);
    this.operands = [...chosen, ...angles.map(({ angle }) => angle)];
    this.smooth = chosen.length;
    const columnOf = ({ at }: Expression): Float64Array => Float64Array.from(indices(size), (i) => at(i, 0));
    this.columns = [
      ...this.operands.map((each) => ({ name: each.id, values: withoutDips(columnOf(each)) })),
      ...this.unknowns.flatMap(({ id, old, values }) => {
        const was = old ? columnOf(old) : new Float64Array(size).fill(NaN);
        const is = values.map((value, i) => (Number.isNaN(value) ? was[i] : value));
        return [
          { name: `change of ${id}`, values: is.map((value, i) => value - was[i]) },
          { name: `next ${id}`, values: is },
        ];
      }),
    ];
  }

  solve(): Solved[] {
    const targets = this.unknowns.map((unknown, i) => this.targetOf(unknown, i));
    const system = new System(this.columns, targets, this.memory.patience);
    const solutions = system.solve();
    this.memory.failures += system.failures;
    const names = this.columns.map(({ name }) => name);
    const read = new Set(solutions.flatMap(inputsOf));
    const answers = new Map<Part, Answer>();
    for (const { target, formula, isRight } of solutions) {
      const [unknown, [own, sum]] = [this.unknowns[target], targets[target].results ?? [-1, -1]];
      const { old, parts } = unknown;
      const change = old && read.has(own) && result(tabulated(sumOf(formula, this.operands), this.size));
      const free = tabulated(change ? arithmetic('+', old, change) : sumOf(formula, this.operands, old), this.size);
      const value = old ? withinLimits(free, unknown) : free;
      if (old) this.operands[own] = change && value === free ? change : arithmetic('-', result(value), old);
      if (old) this.operands[sum] = result(value);
      const roughness = system.rivals[target].roughnessOf(formula);
      parts.forEach((part, i) => {
        const expression = parts.length > 1 ? arithmetic(i === 0 ? 'cos' : 'sin', result(value)) : value;
        answers.set(part, { expression, isRight, roughness, isIdle: value.id === old?.id });
      });
    }
    this.unknowns.forEach(({ id }, i) => {
      const chosen = solutions.find(({ target }) => target === i)?.formula;
      const rivals = system.rivals[i].all.filter(({ formula }, rank) => rank < KEPT_RIVALS || formula === chosen);
      // A rival theory may lack an input that the next one has again.
      const kept = this.memory.of(`${this.subject} ${id}`);
      const others = kept.rivals.filter((rival) => !this.adopted(rival, targets[i].values)).slice(0, KEPT_RIVALS);
      kept.rivals = [...rivals.map((rival) => ({ ...rival, names })), ...others];
    });
    return this.roles.flatMap((role) => solvedBy(role, answers) ?? []);
  }

  /** With this table's numbers for its inputs, if it has them all. */
  private adopted({ names, ...rival }: KeptRival, values: Float64Array): Rival | undefined {
    const placeOf = (input: number): number =>
      this.columns.findIndex((column) => column.name === names[input] && covers(column, values));
    const isReadable = inputsOf(rival).every((input) => placeOf(input) >= 0);
    return isReadable ? { ...rival, formula: renumbered(rival.formula, placeOf) } : undefined;
  }

  private targetOf(unknown: Unknown, place: number): Target {
    const [values, kept] = [changesOf(unknown), this.memory.of(`${this.subject} ${unknown.id}`)];
    const first = this.columns.length - 2 * this.unknowns.length;
    const inputs = indices(first).filter((input) => covers(this.columns[input], values));
    const known = kept.rivals.flatMap((rival) => this.adopted(rival, values) ?? []);
    const searches = kept.isDue(values, inputs.map((input) => this.columns[input].name).join());
    return {
      values,
      results: unknown.old && [first + 2 * place, first + 2 * place + 1],
      inputs,
      smooth: inputs.filter((input) => input < this.smooth),
      known,
      searches,
    };
  }
}

function solvedBy(role: Role, answers: ReadonlyMap<Part, Answer>): Solved | undefined {
  const { clues, parts } = role;
  if (!parts.flat().every((part) => answers.has(part))) return undefined;
  const { sorts, valueColumns } = clues[0].shift.watch.quantity;
  const formula = parts.map((own, place) => {
    const expressions = own.map((part) => answers.get(part)!.expression);
    return sorts[valueColumns[place]] === 'number' ? expressions[0] : vector(expressions);
  });
  const own = parts.flat().map((part) => answers.get(part)!);
  const leftIn = (part: Part): number => shareLeft(answers.get(part)!.expression, part);
  const left = Math.min(...parts.flat().map(leftIn));
  const isRight = own.every((answer) => answer.isRight) && left < MOST_LEFT.noise;
  const tolerances = formula.map((expression, place) => {
    const errors = Float64Array.from(clues, ({ shift, index }) =>
      errorAt(expression, index, shift.reading.values[place]),
    );
    return significant(Math.max(ERRORS * median(errors), isRight ? 0 : MARGIN * extent(errors)[1]), 1);
  });
  const roughness = Math.max(...own.map((answer) => answer.roughness));
  // Whole numbers have no noise to hide an error in.
  const mostTolerance = isWhole(clues) ? 0.5 : Infinity;
  const serves =
    tolerances.every((each) => each < mostTolerance) && left < MOST_LEFT.any && !own.every(({ isIdle }) => isIdle);
  return serves ? { role, formula, tolerances, isRight, roughness } : undefined;
}

/** Of the variance of the new values. One that is drawn anew changes by its mean less what it was, and that is no law. */
function shareLeft({ at }: Expression, { values }: Part): number {
  const cases = indices(values.length).filter((i) => !Number.isNaN(values[i]));
  const [seen, given] = [gathered(values, cases), Float64Array.from(cases, (i) => at(i, 0))];
  return squaredError(given, seen) / (cases.length * deviation(seen) ** 2);
}

function variesIn(values: readonly number[]): boolean {
  return values.every(Number.isFinite) && values.some((value) => value !== values[0]);
}

/** Noise takes a reading that cannot be negative just below zero, which would rule out its root. */
function withoutDips(values: Float64Array): Float64Array {
  const [low, high] = extent(values);
  return low < 0 && -low < DIP * high ? values.map((value) => Math.max(-low / 10, value)) : values;
}
