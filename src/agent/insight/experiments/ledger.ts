// What has been tried with one action, and so how much another try would tell.
import type { Row, State } from '../../../planning/state.js';
import type { Circumstance, Circumstances } from './circumstances.js';
import type { Occasion } from './occasions.js';

/** In order of what a try is expected to tell. */
export const KINDS = { none: 0, remote: 1, alternative: 2, guess: 3, test: 4 } as const;
export type Kind = (typeof KINDS)[keyof typeof KINDS];

/** The chance, before any try, that a fact about an action's arguments is among its preconditions. */
const PRECONDITION_CHANCE = 0.35;
/** What a failure leaves open even for the same facts: something else may have stood in the way. */
const LEAK = 0.02;

export interface Interest {
  readonly kind: Kind;
  /** Orders tries of one kind. */
  readonly merit: number;
  readonly occasion?: Occasion;
  /** One thing that is new about it. */
  readonly novelty?: Circumstance;
}

/** The tries on one kind of occasion. */
class Tally {
  count = 0;
  readonly seen = new Map<Circumstance, number>();
  /** The closed circumstances of each try. */
  readonly tries: Set<Circumstance>[] = [];
  /** Those that held in all tries, or all but too few to count. */
  constant: Circumstance[] = [];

  constructor(private readonly needed: number) {}

  add(found: readonly Circumstance[]): void {
    this.count++;
    for (const each of found) this.seen.set(each, (this.seen.get(each) ?? 0) + 1);
    this.constant = (this.count <= this.needed ? [...this.seen.keys()] : this.constant).filter((each) =>
      this.isConstant(each),
    );
  }

  isConstant(circumstance: Circumstance): boolean {
    return this.count - (this.seen.get(circumstance) ?? 0) < this.needed;
  }

  isUnseen(circumstance: Circumstance): boolean {
    return (this.seen.get(circumstance) ?? 0) < this.needed;
  }

  /** Whether these facts go beyond those of the tries so far, any of which may have lacked a precondition. */
  exceeds(closed: readonly Circumstance[]): boolean {
    return this.tries.filter((tried) => closed.every((each) => tried.has(each))).length < this.needed;
  }
}

export class Ledger {
  private readonly tallies = new Map<Occasion | undefined, Tally>();

  constructor(
    readonly circumstances: Circumstances,
    /** Each law's whole body, followed by its near misses. */
    readonly occasions: readonly Occasion[],
    /** How often something must be tried: more than once where chance or noise may hide the answer. */
    private readonly needed: number,
    /** For laws that an earlier run has tested, the circumstances that it could not. */
    private readonly isOpen?: (circumstance: Circumstance) => boolean,
  ) {
    for (const occasion of [...occasions, undefined]) this.tallies.set(occasion, new Tally(needed));
  }

  /** Returns whether it was of any interest. */
  record(state: State, args: Row): boolean {
    const { kind } = this.interestIn(state, args);
    if (kind === KINDS.none) return false;
    const found = this.circumstances.of(state, args);
    const closed = found.filter((each) => each.closed);
    for (const occasion of this.occasionsAt(state, args)) {
      const tally = this.tallies.get(occasion)!;
      tally.add(found);
      if ((!occasion || occasion.missing) && tally.exceeds(closed)) tally.tries.push(new Set(closed));
    }
    return true;
  }

  interestIn(state: State, args: Row): Interest {
    const found = this.circumstances.of(state, args);
    let best: Interest = { kind: KINDS.none, merit: 0 };
    for (const occasion of this.occasionsAt(state, args)) {
      const interest = occasion
        ? occasion.missing
          ? this.inNearMiss(occasion, found)
          : this.inLaw(occasion, found)
        : this.inBlank(found);
      if (interest.kind > best.kind || (interest.kind === best.kind && interest.merit > best.merit))
        best = { ...interest, occasion };
    }
    return best;
  }

  /** The logarithm of the odds that an action which has never worked would, if it needs some of the closed facts. */
  odds(closed: readonly Circumstance[]): number {
    const absent = 1 - PRECONDITION_CHANCE;
    let odds = -closed.length * Math.log(absent);
    for (const tried of this.tallies.get(undefined)!.tries) {
      const beyond = closed.reduce((count, each) => count + Number(!tried.has(each)), 0);
      odds += Math.log(1 - (1 - LEAK) * absent ** beyond);
    }
    return odds;
  }

  /** How many different tries have come to nothing, where no law was near. */
  get blanks(): number {
    return this.tallies.get(undefined)!.count;
  }

  /** For each law, what has held whenever it applied, though the law does not ask for it. */
  untested(): { occasion: Occasion; circumstances: Circumstance[] }[] {
    return this.occasions
      .filter(({ missing }) => !missing)
      .map((occasion) => ({
        occasion,
        circumstances: this.tallies.get(occasion)!.constant.filter(({ near }) => near),
      }));
  }

  private occasionsAt(state: State, args: Row): (Occasion | undefined)[] {
    const applying = this.occasions.filter((occasion) => !occasion.missing && occasion.holds(state, args));
    if (applying.length > 0) return applying;
    const missed = this.occasions.filter((occasion) => occasion.missing && occasion.holds(state, args));
    return missed.length > 0 ? missed : [undefined];
  }

  /** A law is tested by whatever it has not met: most of all by the absence of something that always held. */
  private inLaw(occasion: Occasion, found: readonly Circumstance[]): Interest {
    const tally = this.tallies.get(occasion)!;
    if (tally.count < this.needed) return { kind: KINDS.test, merit: 0 };
    const { fresh, lacking } = this.novelties(tally, found);
    const near = [...lacking, ...fresh].filter((each) => each.near);
    if (near.length > 0) return { kind: KINDS.test, merit: Math.min(near.length, 8), novelty: near[0] };
    const [novelty] = [...lacking, ...fresh];
    return { kind: novelty ? KINDS.alternative : KINDS.none, merit: 0, novelty };
  }

  /** A condition is tested by a failure that has all else in common with the successes. Any other may reveal another law. */
  private inNearMiss(occasion: Occasion, found: readonly Circumstance[]): Interest {
    const tally = this.tallies.get(occasion)!;
    const successes = this.tallies.get(this.occasions.find(({ law, missing }) => law === occasion.law && !missing))!;
    const likeness = successes.constant.reduce(
      (sum, each) => sum - Number(each.near && !this.circumstances.holds(each)),
      0,
    );
    if (tally.count < this.needed) return { kind: this.isOpen ? KINDS.remote : KINDS.test, merit: likeness };
    const { fresh, lacking } = this.novelties(tally, found);
    const alike = [
      ...fresh.filter((each) => successes.isConstant(each)),
      ...lacking.filter((each) => successes.isUnseen(each)),
    ].find(({ near }) => near);
    const shared = found.filter((each) => each.closed && successes.isConstant(each));
    if (alike || (!this.isOpen && tally.exceeds(shared))) return { kind: KINDS.test, merit: likeness, novelty: alike };
    return this.inOthers(fresh, lacking);
  }

  private inBlank(found: readonly Circumstance[]): Interest {
    const tally = this.tallies.get(undefined)!;
    const { fresh, lacking } = this.novelties(tally, found);
    if (this.occasions.length > 0)
      return tally.count < this.needed ? { kind: KINDS.alternative, merit: 0 } : this.inOthers(fresh, lacking);
    const closed = found.filter((each) => each.closed);
    const novelty = [...fresh, ...lacking].find(({ near }) => near) ?? fresh[0] ?? lacking[0];
    const isGuess = novelty?.near || tally.exceeds(closed);
    return {
      kind: isGuess ? KINDS.guess : novelty ? KINDS.alternative : KINDS.none,
      merit: this.odds(closed),
      novelty,
    };
  }

  private inOthers(fresh: readonly Circumstance[], lacking: readonly Circumstance[]): Interest {
    const near = [...fresh, ...lacking].filter((each) => each.near);
    if (near.length > 0) return { kind: KINDS.alternative, merit: Math.min(near.length, 8), novelty: near[0] };
    const novelty = fresh[0] ?? lacking[0];
    return { kind: novelty ? KINDS.remote : KINDS.none, merit: 0, novelty };
  }

  private novelties(tally: Tally, found: readonly Circumstance[]): Record<'fresh' | 'lacking', Circumstance[]> {
    const { isOpen = () => true } = this;
    return {
      fresh: found.filter((each) => tally.isUnseen(each) && isOpen(each)),
      lacking: tally.constant.filter((each) => !this.circumstances.holds(each) && isOpen(each)),
    };
  }
}
