// From one shift to the formula that explains it and the most others. It is put together value by value, and a vector
// both whole and part by part.
import { checkpoint } from '../../logic/halting.js';
import type { Row } from '../../planning/state.js';
import type { Sort } from '../laws/signature.js';
import { partsOf, reading, vector, type Expression, type Name } from './expression.js';
import { slotsFor, VALUE_BITS, type Formula } from './formula.js';
import { guessesFor, type Known } from './guesses.js';
import type { Operands } from './operands.js';
import { NUMBER, type Operation, type Shape } from './operations.js';
import { distanceOf, keySortsOf, type Amount } from './quantity.js';
import type { Shift, ShiftKind, Watch } from './shifts.js';

/** What a formula costs besides its expressions, since it needs a law of its own. */
const LAW_BITS = 12;
/** Another entity's value fits more easily, most of all among small whole numbers, so such a fit is worth this much less. */
const WITNESS_BITS = { noisy: 1, exact: 4 };
/** Shifts that are explained already count a little, since a formula that takes them in makes another needless. */
const SETTLED_WORTH = 0.2;
const BEAM = 4;
/** Guesses are tried on a few shifts first, and the best on all. */
const SCREEN = { shifts: 10, kept: 12 };
const WITH_ANY = -1;

/** The shifts on which formulas are compared. */
export interface Sample {
  readonly open: readonly Shift[];
  readonly settled: readonly Shift[];
}

/** A formula in the making. */
interface Draft {
  readonly values: readonly Expression[];
  /** For each shift of the sample, a mask of the other entities with which it fits. */
  readonly fits: readonly number[];
}

/** One of the quantity's values, or one part of it. */
interface Target {
  readonly place: number;
  readonly part?: number;
}

interface Attempt {
  readonly seed: Shift;
  readonly slots: Row;
  readonly shifts: readonly Shift[];
  /** How many of the shifts, from the first on, are open. */
  readonly open: number;
}

export class FormulaSearch {
  private readonly shapes: readonly Shape[];
  private readonly tolerances: readonly number[];
  private readonly olds: readonly Expression[];
  private readonly operands: readonly Expression[];
  private readonly results: readonly Expression[];
  /** The bit of the other entity's slot. */
  private readonly otherSlot: number;
  private readonly isNoisy: boolean;

  constructor(
    kind: ShiftKind,
    { quantity, noise }: Watch,
    operands: Operands,
    readonly other?: Sort,
  ) {
    const sorts = keySortsOf(quantity);
    const key = sorts.map((_, index): Name => ({ kind: 'slot', index }));
    this.shapes = operands.shapesOf(quantity);
    this.tolerances = noise.tolerances(quantity);
    this.olds =
      kind === 'changes' ? this.shapes.map((shape, place) => reading({ quantity, key, place }, shape, true)) : [];
    const given = operands.over(other ? [...sorts, other] : sorts);
    this.operands = [...this.olds, ...given.filter(({ id }) => !this.olds.some((old) => old.id === id))];
    // Sums are guessed anyway, and written with the world's own word.
    const isNew = ({ predicate, output }: Operation): boolean =>
      output === NUMBER || (output !== undefined && operands.operations.sum(output)?.predicate !== predicate);
    this.results = operands.calls(this.operands, isNew);
    this.isNoisy = noise.isPresent;
    this.otherSlot = other ? 1 << sorts.length : 0;
  }

  /** The best formula that explains the seed, for each other entity. */
  from(seed: Shift, { open, settled }: Sample): { formula: Formula; worth: number }[] {
    const shifts = [...open, ...settled];
    return slotsFor(this, seed).flatMap((slots) => {
      const attempt = { seed, slots, shifts, open: open.length };
      const empty: Draft[] = [{ values: [], fits: shifts.map(() => WITH_ANY) }];
      const drafts = this.shapes.reduce((starts, _, place) => this.withValue(starts, place, attempt), empty);
      const best = drafts.find(({ values }) => !this.other || this.needsOther(values));
      return best ? [{ formula: { values: best.values, other: this.other }, worth: this.worthOf(best, attempt) }] : [];
    });
  }

  private withValue(starts: readonly Draft[], place: number, attempt: Attempt): Draft[] {
    let byParts = this.shapes[place] === NUMBER ? [] : starts;
    for (let part = 0; part < this.shapes[place]; part++) byParts = this.extended(byParts, { place, part }, attempt);
    // Each part may be within the tolerance though the whole is not.
    const joined = byParts.map(({ values, fits }) => {
      const whole = vector(values.slice(place));
      const wholeFits = fits.map((mask, i) => mask && mask & this.fitsOf(whole, attempt.shifts[i], { place }));
      return { values: [...values.slice(0, place), whole], fits: wholeFits };
    });
    return this.best([...this.extended(starts, { place }, attempt), ...joined], attempt);
  }

  private extended(starts: readonly Draft[], target: Target, attempt: Attempt): Draft[] {
    const few = spread(attempt.shifts, SCREEN.shifts, 1);
    const meritOf = (guess: Expression): number =>
      this.bitsEach([guess]) * few.filter((shift) => this.fitsOf(guess, shift, target)).length - guess.bits / 2;
    const promising = this.guesses(target, attempt)
      .map((guess) => ({ guess, merit: meritOf(guess) }))
      .sort((a, b) => b.merit - a.merit)
      .slice(0, SCREEN.kept)
      .map(({ guess }) => ({ guess, own: attempt.shifts.map((shift) => this.fitsOf(guess, shift, target)) }));
    const drafts = starts.flatMap(({ values, fits }) =>
      promising.map(({ guess, own }) => ({ values: [...values, guess], fits: own.map((mask, i) => mask & fits[i]) })),
    );
    return this.best(drafts, attempt);
  }

  private guesses(target: Target, { seed, slots }: Attempt): Expression[] {
    const { place, part } = target;
    const shape = part === undefined ? this.shapes[place] : NUMBER;
    const known = (expressions: readonly Expression[]): Known[] =>
      (shape === NUMBER ? expressions.flatMap(partsOf) : expressions.filter((each) => each.shape === shape))
        .flatMap((expression) => {
          const value = seed.moment.value(expression, slots);
          return value ? [{ expression, value }] : [];
        })
        .sort((a, b) => a.expression.bits - b.expression.bits);
    const [operands, whole] = [known(this.operands), this.olds.at(place)];
    const old = whole && part !== undefined ? partsOf(whole)[part] : whole;
    return guessesFor({
      shape,
      target: wantedIn(seed, target),
      tolerance: this.tolerances[place],
      old: operands.find(({ expression }) => expression.id === old?.id),
      operands,
      results: known(this.results),
    });
  }

  private fitsOf(guess: Expression, shift: Shift, target: Target): number {
    checkpoint();
    const [wanted, tolerance] = [wantedIn(shift, target), this.tolerances[target.place]];
    const fits = (slots: Row): boolean => distanceOf(shift.moment.value(guess, slots) ?? [], wanted) <= tolerance;
    if (!this.needsOther([guess])) return fits(shift.key) ? WITH_ANY : 0;
    return slotsFor(this, shift).reduce((mask, slots, i) => (fits(slots) ? mask | (1 << i) : mask), 0);
  }

  /** Of drafts that fit the same shifts, only the first. */
  private best(drafts: readonly Draft[], attempt: Attempt): Draft[] {
    const ranked = drafts.map((draft) => ({ draft, worth: this.worthOf(draft, attempt) }));
    const distinct = new Map<string, Draft>();
    for (const { draft } of ranked.sort((a, b) => b.worth - a.worth)) {
      if (distinct.size === BEAM) break;
      if (!distinct.has(draft.fits.join())) distinct.set(draft.fits.join(), draft);
    }
    return [...distinct.values()];
  }

  private worthOf({ values, fits }: Draft, { open }: Attempt): number {
    const count = fits.reduce((sum, mask, i) => sum + (mask ? (i < open ? 1 : SETTLED_WORTH) : 0), 0);
    const [gain, cost] = [this.bitsEach(values) * count, values.reduce((sum, { bits }) => sum + bits, LAW_BITS)];
    // A long formula over small whole numbers fits a few shifts more by luck, so there the gain for each bit decides.
    return this.isNoisy ? gain - cost : gain / cost - 1;
  }

  private bitsEach(values: readonly Expression[]): number {
    return VALUE_BITS - (this.needsOther(values) ? WITNESS_BITS[this.isNoisy ? 'noisy' : 'exact'] : 0);
  }

  private needsOther(values: readonly Expression[]): boolean {
    return values.some(({ slots }) => slots & this.otherSlot);
  }
}

function wantedIn({ values }: Shift, { place, part }: Target): Amount {
  return part === undefined ? values[place] : values[place].slice(part, part + 1);
}

/** At most so many, evenly spaced. Another `turn` gives others. */
export function spread<T>(items: readonly T[], count: number, turn = 0): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[(Math.floor((i * items.length) / count) + turn) % items.length]);
}
