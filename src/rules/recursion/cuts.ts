import { indices } from '../../logic/collections.js';
import { has } from '../../logic/mask.js';
import { NO_ROW, type Lookup } from '../../logic/relation.js';
import type { Problem } from '../space/problem.js';
import { typesOf, variablesIn, type Atom } from '../space/rule.js';

/** Thresholds for searches that run whole programs, where no table of proofs shows the values. */
export class Cuts {
  constructor(private readonly problem: Problem) {}

  /**
   * For each quantity in the body, the bounds and the ranges that can be made no narrower while `holds` stays true.
   * A narrower one is never better if that means losing a positive, and a wider one only covers more negatives.
   */
  tightest(
    body: readonly Atom[],
    headTypes: readonly string[],
    headMeasures: number,
    room: number,
    holds: (atoms: readonly Atom[]) => boolean,
  ): Atom[][] {
    if (!this.problem.limits.thresholds) return [];
    const types = typesOf(body, headTypes);
    const measures = body.reduce((all, atom) => all | variablesIn(atom, atom.mode.measures), headMeasures);
    const compared = body.reduce(
      (all, atom) => (atom.mode.predicate.kind === 'comparison' ? all | variablesIn(atom) : all),
      0,
    );
    return indices(types.length)
      .filter((variable) => has(measures & ~compared, variable))
      .flatMap((variable) => this.ranges(variable, this.valuesOf(variable, types[variable], holds), room > 1, holds));
  }

  /** In ascending order: those that the examples lead to, and those that the program computes for the variable. */
  private valuesOf(variable: number, type: string, holds: (atoms: readonly Atom[]) => boolean): number[] {
    const { vocabulary, values } = this.problem;
    const seen = new Set(values.numbers(type));
    const [mode] = vocabulary.thresholds;
    const recorder: Lookup = {
      data: [0, 0],
      next: [NO_ROW],
      first(frame, offset, [place]) {
        seen.add(frame[offset + place]);
        return 0;
      },
    };
    const predicate = { ...mode.predicate, lookup: (): Lookup => recorder };
    holds([{ mode: { ...mode, predicate }, args: [variable, variable] }]);
    return values.ordered([...seen]);
  }

  /** Walks the edge of the ranges that hold. As the lower bound rises, the upper one can only rise too. */
  private ranges(
    variable: number,
    values: readonly number[],
    hasTwoSides: boolean,
    holds: (atoms: readonly Atom[]) => boolean,
  ): Atom[][] {
    const [atLeast, atMost] = this.problem.vocabulary.thresholds;
    const top = values.length - 1;
    const range = (low: number, high: number): Atom[] => [
      ...(low > 0 ? [{ mode: atLeast, args: [variable, ~values[low]] }] : []),
      ...(high < top ? [{ mode: atMost, args: [variable, ~values[high]] }] : []),
    ];
    const lowestHigh = (low: number, from: number): number => firstWhere(from, top, (high) => holds(range(low, high)));
    const highestLow = (from: number, high: number): number =>
      firstWhere(from + 1, high + 1, (low) => !holds(range(low, high))) - 1;
    if (top < 1) return [];
    const found = [range(0, lowestHigh(0, 0)), range(highestLow(0, top), top)];
    for (let [low, high] = [0, 0]; hasTwoSides && low <= top && holds(range(low, top)); low++) {
      high = lowestHigh(low, Math.max(low, high));
      low = highestLow(low, high);
      if (low > 0 && high < top) found.push(range(low, high));
    }
    return found.filter(({ length }) => length > 0);
  }
}

/** By bisection, for a test that stays true once it is. It is taken to be true at `last`. */
function firstWhere(first: number, last: number, test: (index: number) => boolean): number {
  while (first < last) {
    const middle = (first + last) >> 1;
    if (test(middle)) last = middle;
    else first = middle + 1;
  }
  return first;
}
