// A formula may read a value of one more entity, its witness. A law must name that from where the action stands.
import { mean } from '../../logic/sums.js';
import { bitsOf, type Reference } from '../laws/reference.js';
import { isEntity } from '../laws/signature.js';
import type { Table } from '../laws/table.js';
import type { Recipe } from './analysis.js';
import { gives, slotsFor } from './formula.js';
import type { Moment } from './moment.js';
import type { Shift } from './shifts.js';

/** How often sets that hold the witness are narrowed down, and how many each time. */
const NARROWING = { rounds: 2, sets: 2 };
/** Among noisy readings, a longer way to the witness fits this share of the shifts more by luck. */
const NOISY_SLACK = 0.08;

/** The shortest reference under which the formula explains the most shifts. `places` has each step's case. */
export function witnessFor(
  { formula, kind, watch }: Recipe,
  shifts: readonly Shift[],
  places: ReadonlyMap<Moment, number>,
  table: Table,
): Reference | undefined {
  const tolerances = watch.noise.tolerances(watch.quantity);
  const clues = shifts
    .filter((shift) => shift.kind === kind)
    .map((shift) => ({
      place: places.get(shift.moment)!,
      fitting: slotsFor(formula, shift)
        .filter((slots) => gives(formula, shift.moment, slots, shift.values, tolerances))
        .map((slots) => slots.at(-1)!),
    }));
  const scored = (reference: Reference): Candidate => {
    const held = clues.filter(({ place, fitting }) => reference.values[place].some((each) => fitting.includes(each)));
    const sizes = held.map(({ place }) => reference.values[place].length);
    return { reference, holds: held.length, names: sizes.filter((each) => each === 1).length, size: mean(sizes) };
  };

  const slack = watch.noise.isPresent ? NOISY_SLACK : 0;
  for (let round = 0; ; round++) {
    const candidates = table.references.filter(({ sort }) => isEntity(sort)).map(scored);
    const most = Math.max(0, ...candidates.map(({ names }) => names));
    const sets = candidates.filter(({ holds }) => (1 - slack) * holds > most);
    const narrowed = sets.sort((a, b) => b.holds - a.holds || a.size - b.size).slice(0, NARROWING.sets);
    if (round < NARROWING.rounds && table.pursue(narrowed.map(({ reference }) => reference))) continue;
    const good = candidates.filter(({ names }) => names > 0 && names >= (1 - slack) * most);
    return good.sort(byBrevity).at(0)?.reference;
  }
}

interface Candidate {
  readonly reference: Reference;
  /** The shifts for which it has a fitting entity, and those for which it has that one alone. */
  readonly holds: number;
  readonly names: number;
  /** The mean number of its entities, where one fits. */
  readonly size: number;
}

function byBrevity({ reference: a }: Candidate, { reference: b }: Candidate): number {
  return Number(b.single) - Number(a.single) || bitsOf(a.needs) - bitsOf(b.needs);
}
