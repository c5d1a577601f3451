// Whether each step went as the theory allows and, if not, whether the theory's own terms excuse it.
import { increment } from '../../logic/collections.js';
import { Random } from '../../logic/random.js';
import { State, type Atom } from '../../planning/state.js';
import type { Change } from '../../theory/laws/changes.js';
import { isExact } from '../../theory/quantities/noise.js';
import { readingOf, termFor } from '../../theory/quantities/quantity.js';
import type { Moment, Predictor } from './predictor.js';

/** Where there is noise, this share of the steps may be missed. Where there is none, one miss refutes the theory. */
export const MOST_FLUKES = 0.01;
/** Other readings that the noise could have given, which are tried on a step that was missed. */
const REREADINGS = 16;
/** They lie up to this share of the tolerance from the reading, which is about three of its deviations. */
const REREADING_REACH = 0.35;
/** Rereading stops at this many steps in a row that it did not help: they are too far off. */
const MOST_IN_VAIN = 30;
/** A hidden property counts once knowing it has foretold so many later changes. */
const LEAST_USES = 3;
/** The earlier steps of an episode that a first sight is checked against. */
const MOST_RECHECKED = 100;

export interface Judgement {
  readonly moment: Moment;
  /** How the step differed from the likeliest outcome. */
  readonly errors: readonly Change[];
  /** How it differed from the nearest outcome that the theory allows. */
  readonly unexplained: readonly Change[];
  /** It was the first to show a lasting property of an object, or lay within noise of a threshold. */
  readonly excuse?: 'first sight' | 'noise';
}

export function isMissed({ unexplained, excuse }: Judgement): boolean {
  return unexplained.length > 0 && !excuse;
}

export class Judge {
  private readonly random = new Random(0);
  private readonly uses = new Map<string, number>();
  private inVain = 0;

  constructor(private readonly predictor: Predictor) {}

  /** The moments are grouped by stretch. */
  judgementsOf(stretches: readonly (readonly Moment[])[]): Judgement[] {
    for (const moment of stretches.flat()) this.noteUses(moment);
    return stretches.flatMap((moments) =>
      moments.map((moment) => {
        const [errors, ...others] = this.errorsFrom(moment, moment.before);
        const unexplained = others.reduce((least, each) => (each.length < least.length ? each : least), errors);
        const excuse = unexplained.length === 0 ? undefined : this.excuseFor(moment, moments);
        return { moment, errors, unexplained, excuse };
      }),
    );
  }

  /** For each outcome, likeliest first, up to one that came. */
  private errorsFrom(moment: Moment, before: State): Change[][] {
    const { simulator, comparison } = this.predictor;
    const errors: Change[][] = [];
    for (const { state } of simulator.prospects(before, moment.action, moment.after)) {
      errors.push(comparison.differences(moment, state));
      if (errors.at(-1)!.length === 0) break;
    }
    return errors;
  }

  private allows(moment: Moment, before: State): boolean {
    return this.errorsFrom(moment, before).at(-1)!.length === 0;
  }

  private excuseFor(moment: Moment, stretch: readonly Moment[]): Judgement['excuse'] {
    const { before, revealed, time } = moment;
    const isFirstSight =
      revealed.length > 0 &&
      revealed.every(({ predicate }) => (this.uses.get(predicate) ?? 0) >= LEAST_USES) &&
      stretch
        .slice(Math.max(0, time - MOST_RECHECKED), time)
        .every((earlier) => this.bearsOut(earlier, revealed) || !this.allows(earlier, earlier.before));
    if (isFirstSight && this.bearsOut(moment, revealed)) return 'first sight';
    return this.allowsWithinNoise(moment, before) ? 'noise' : undefined;
  }

  /** Whether the step would be allowed, had the facts been known. */
  private bearsOut(moment: Moment, facts: readonly Atom[]): boolean {
    const before = moment.before.changed(facts);
    return this.allows(moment, before) || this.allowsWithinNoise(moment, before);
  }

  /** A concept that only ever restates what a step has just shown is of no use. */
  private noteUses(moment: Moment): void {
    const [{ before }, { comparison }] = [moment, this.predictor];
    const recalled = this.predictor.recalledIn(before);
    for (const predicate of new Set(recalled.map((fact) => fact.predicate))) {
      if ((this.uses.get(predicate) ?? 0) >= LEAST_USES) continue;
      const own = recalled.filter((fact) => fact.predicate === predicate);
      const isForeseen = comparison.differences(moment, before).length > 0 && this.allows(moment, before);
      if (isForeseen && !this.allows(moment, before.changed([], own))) increment(this.uses, predicate);
    }
  }

  private allowsWithinNoise(moment: Moment, before: State): boolean {
    if (!this.predictor.comparison.noise.isPresent || this.inVain >= MOST_IN_VAIN) return false;
    for (let i = 0; i < REREADINGS; i++) {
      if (!this.allows(moment, this.reread(before))) continue;
      this.inVain = 0;
      return true;
    }
    this.inVain++;
    return false;
  }

  private reread(state: State): State {
    const { comparison, translator } = this.predictor;
    const atoms = state.atoms().map(({ predicate, row }): Atom => {
      const quantity = comparison.quantities.get(predicate);
      const tolerances = quantity ? comparison.noise.tolerances(quantity) : [];
      if (!quantity || isExact(tolerances)) return { predicate, row };
      const moved = [...row];
      readingOf(quantity, row, translator.symbols).values.forEach((amount, i) => {
        const [column, reach] = [quantity.valueColumns[i], REREADING_REACH * tolerances[i]];
        if (isExact([tolerances[i]])) return;
        const shifted = amount.map((part) => part + this.random.between(-reach, reach));
        moved[column] = translator.symbols.intern(termFor(shifted, quantity.sorts[column] === 'vector'));
      });
      return { predicate, row: moved };
    });
    return State.of(atoms, state);
  }
}
