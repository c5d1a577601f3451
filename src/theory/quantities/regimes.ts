// A number may follow one equation while a fact holds and another while it does not, as a room does with its heater.
import { holds } from '../../logic/bit-set.js';
import { cheapest, grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { regress } from '../../numeric/least-squares.js';
import type { Test } from '../laws/reference.js';
import type { Expression } from './expression.js';
import type { Clue } from './formula-search.js';

/** A test divides the shifts if straight fits of the two sides leave at most this share of what one of all does. */
const MOST_LEFT = 0.2;
const MOST_DEPTH = 2;
const MOST_NUMBERS = 8;

export interface Regime {
  /** The same in later revisions, and empty where the shifts are not divided. */
  readonly name: string;
  readonly clues: readonly Clue[];
}

/** Each has at least `least` clues. `numbers` has the cheapest first. */
export function regimesIn(
  clues: readonly Clue[],
  numbers: readonly Expression[],
  tests: readonly Test[],
  least: number,
): Regime[] {
  const inputs = numbers.filter(({ at }) => clues.every(({ index }) => Number.isFinite(at(index, 0))));
  const lossOf = (some: readonly Clue[]): number => {
    const columns = [() => 1, ...inputs.slice(0, MOST_NUMBERS).map(({ at }) => at)].map((at) =>
      Float64Array.from(some, ({ index }) => at(index, 0)),
    );
    return sumBy(some[0].shift.reading.values.flat().keys(), (part) => {
      const values = Float64Array.from(some, ({ shift }) => shift.reading.values.flat()[part]);
      return regress(columns, values).loss;
    });
  };
  const divided = (whole: Regime, depth: number): Regime[] => {
    const options = (depth < MOST_DEPTH ? tests : []).flatMap((test) => {
      const sides = [...grouped(whole.clues, ({ index }) => holds(test.holds, index))];
      if (sides.length < 2 || sides.some(([, own]) => own.length < least)) return [];
      const parts = sides.map(([side, own]) => ({ name: `${whole.name} ${side} ${test.probe.predicate}`, clues: own }));
      return { parts, loss: sumBy(parts, (part) => lossOf(part.clues)) };
    });
    const best = options.length > 0 && cheapest(options, ({ loss }) => loss);
    const noise = sumBy(whole.clues, ({ shift }) => sumBy(shift.watch.gauged, (each) => each ** 2));
    const pays = best && best.loss + noise < MOST_LEFT * lossOf(whole.clues);
    return pays ? best.parts.flatMap((part) => divided(part, depth + 1)) : [whole];
  };
  return divided({ name: '', clues }, 0);
}
