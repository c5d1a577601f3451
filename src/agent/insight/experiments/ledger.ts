// What has been tried with one action, and so how much another try would tell.
import { goalBits } from '../../../logic/bits.js';
import { hashOf } from '../../../logic/hash.js';
import { sumBy } from '../../../logic/sums.js';
import { indicatorOf } from '../../../logic/term.js';
import type { Row } from '../../../planning/facts.js';
import type { State } from '../../../planning/state.js';
import { isCentral, isPlain, subjectOf, type Circumstance, type Circumstances } from './circumstances.js';
import { firstOf, interestOf, NO_INTEREST, VALUES, type Interest } from './interest.js';
import type { Occasion } from './occasions.js';
import { MOST_PAIRED_TRIES, Tries } from './tries.js';

/** The chance, before any try, that a fact about an action's arguments is among its preconditions. */
const PRECONDITION_CHANCE = 0.35;
/** What a failure leaves open even for the same facts: something else may have stood in the way. */
const LEAK = 0.02;
/** A law, and each of its conditions, is tried in one state for every so many of its bits. */
const BITS_PER_CONFIRMATION = 5;
const LEAST_CONFIRMATIONS = 4;
/** A longer formula has many cases behind it, or it would not have paid. */
const FORMULA_BITS = 40;
/** An action that has never worked is tried in so many states, even if they look alike: no law says yet where to look. */
const BLIND_TRIES = 8;

interface Standing {
  /** How often something must be tried: more than once where chance or noise may hide the answer. */
  readonly needed: number;
  /** Whether the action is known to bring a reward or to be counted, and so need not have a law. */
  readonly serves: boolean;
  /** Whether there are numbers, by which a try may fail though it looks like one that would not. */
  readonly hasNumbers: boolean;
  /** For laws that an earlier run has tested, the circumstances that it could not. */
  readonly isOpen?: (circumstance: Circumstance) => boolean;
}

export class Ledger {
  private readonly needed: number;
  private readonly serves: boolean;
  private readonly hasNumbers: boolean;
  private readonly isOpen: Standing['isOpen'];
  private mostClosed = 0;
  private readonly tried = new Map<Occasion | undefined, Tries>();

  constructor(
    readonly circumstances: Circumstances,
    /** Each law's whole body, followed by its near misses. */
    readonly occasions: readonly Occasion[],
    { needed, serves, hasNumbers, isOpen }: Standing,
  ) {
    [this.needed, this.serves, this.hasNumbers, this.isOpen] = [needed, serves, hasNumbers, isOpen];
    for (const occasion of [...occasions, undefined]) this.tried.set(occasion, new Tries(needed));
  }

  /** Returns whether it was worth keeping as evidence. */
  record(state: State, args: Row): boolean {
    const { value } = this.interestIn(state, args);
    if (value === 0) return false;
    const found = this.circumstances.of(state, args);
    const closed = found.filter((each) => each.closed);
    for (const occasion of this.occasionsAt(state, args)) {
      const tries = this.tried.get(occasion)!;
      tries.add(found);
      if (tries.places.size < this.quotaOf(occasion)) tries.places.add(state.hash + hashOf(args));
      if (occasion?.missing && tries.failures.length < MOST_PAIRED_TRIES)
        tries.failures.push(new Set(found.filter(isPlain)));
      if (!occasion && tries.exceeds(closed)) tries.closedSets.push(new Set(closed));
    }
    return value > VALUES.faint;
  }

  interestIn(state: State, args: Row): Interest {
    const found = this.circumstances.of(state, args);
    let best = NO_INTEREST;
    for (const occasion of this.occasionsAt(state, args)) {
      const interest = occasion
        ? occasion.missing
          ? this.inNearMiss(occasion, found)
          : this.inLaw(occasion, found)
        : this.inBlank(found);
      if (interest.merit > best.merit) best = { ...interest, occasion };
      if (best.value < VALUES.confirmation && this.wouldConfirm(occasion, state, args))
        best = { ...interestOf(VALUES.confirmation, []), occasion };
    }
    return best;
  }

  /** The logarithm of the odds that an action which has never worked would, if it needs some of the closed facts. */
  odds(closed: readonly Circumstance[]): number {
    const absent = 1 - PRECONDITION_CHANCE;
    let odds = -closed.length * Math.log(absent);
    for (const held of this.tried.get(undefined)!.closedSets) {
      const beyond = closed.reduce((count, each) => count + Number(!held.has(each)), 0);
      odds += Math.log(1 - (1 - LEAK) * absent ** beyond);
    }
    return odds;
  }

  private wouldConfirm(occasion: Occasion | undefined, state: State, args: Row): boolean {
    const { places } = this.tried.get(occasion)!;
    return !this.isOpen && places.size < this.quotaOf(occasion) && !places.has(state.hash + hashOf(args));
  }

  private quotaOf(occasion?: Occasion): number {
    if (!occasion) return this.occasions.length > 0 ? 0 : BLIND_TRIES;
    const { law, missing } = occasion;
    const bits = sumBy(missing ? [missing] : law.body, (goal) =>
      Math.min(goalBits(goal), indicatorOf(goal) === 'is/2' ? FORMULA_BITS : Infinity),
    );
    return (missing && !this.hasNumbers ? 0 : LEAST_CONFIRMATIONS) + bits / BITS_PER_CONFIRMATION;
  }

  private occasionsAt(state: State, args: Row): (Occasion | undefined)[] {
    const applying = this.occasions.filter((occasion) => !occasion.missing && occasion.holds(state, args));
    // A law that fails is no news where another makes the same kinds of change.
    const made = new Set(applying.flatMap(({ kinds }) => kinds));
    const missed = this.occasions.filter(
      (occasion) => occasion.missing && !occasion.kinds.some((kind) => made.has(kind)) && occasion.holds(state, args),
    );
    return applying.length + missed.length > 0 ? [...applying, ...missed] : [undefined];
  }

  /** A law is tested by whatever it has not met: most of all by the absence of something that always held. */
  private inLaw(occasion: Occasion, found: readonly Circumstance[]): Interest {
    const tries = this.tried.get(occasion)!;
    if (tries.count < this.needed) return interestOf(VALUES.test, []);
    const { fresh, lacking } = this.novelties(tries, found);
    const all = [...lacking, ...fresh];
    return (
      firstOf(
        [VALUES.test, lacking.filter(isCentral)],
        [VALUES.guess, fresh.filter(({ closed, changes }) => closed && changes)],
        [VALUES.variation, fresh.filter(isCentral)],
        [VALUES.alternative, all],
      ) ?? this.inCombination(tries, found)
    );
  }

  /** A condition is tested by a failure that has all else in common with the successes. Any other may reveal another law. */
  private inNearMiss(occasion: Occasion, found: readonly Circumstance[]): Interest {
    const tries = this.tried.get(occasion)!;
    const successes = this.tried.get(this.occasions.find(({ law, missing }) => law === occasion.law && !missing))!;
    const unlike = successes.constant.filter((each) => isCentral(each) && !this.circumstances.holds(each)).length;
    const { fresh, lacking } = this.novelties(tries, found);
    const regained = [
      ...fresh.filter((each) => successes.isConstant(each)),
      ...lacking.filter((each) => successes.isUnseen(each)),
    ].filter(isCentral);

    if (regained.length > 0 || (!this.isOpen && this.isCloser(tries, successes))) {
      return { value: VALUES.variation, merit: VALUES.test / (1 + unlike / 4), novelty: regained[0] };
    }
    // Where a thing lacks the property that the law asks for, each other property that it may have is a rival.
    const lost = successes.constant.filter(
      (each) => each.predicate === indicatorOf(occasion.missing!) && !this.circumstances.holds(each),
    );
    const subjects = new Set(lost.map(subjectOf));
    const rivals = fresh.filter((each) => subjectOf(each) !== undefined && subjects.has(subjectOf(each)));
    return rivals.length > 0 ? interestOf(VALUES.guess, rivals) : this.inOthers(tries, found, [...fresh, ...lacking]);
  }

  /** Whether every failure so far differed from the successes in some way that this try does not. */
  private isCloser({ failures }: Tries, successes: Tries): boolean {
    const wanted = successes.constant.filter(isPlain);
    const isNoWorse = (failure: ReadonlySet<Circumstance>): boolean =>
      wanted.every((each) => failure.has(each) || !this.circumstances.holds(each)) &&
      [...failure].every((each) => !successes.isUnseen(each) || this.circumstances.holds(each));
    return failures.length < MOST_PAIRED_TRIES && failures.filter(isNoWorse).length < this.needed;
  }

  private inBlank(found: readonly Circumstance[]): Interest {
    const tries = this.tried.get(undefined)!;
    const { fresh, lacking } = this.novelties(tries, found);
    const all = [...fresh, ...lacking];
    if (this.occasions.length > 0 || this.serves) return this.inOthers(tries, found, all);
    const closed = found.filter((each) => each.closed);
    const novelty = all.find(isCentral) ?? all[0];
    if (!novelty && !tries.exceeds(closed)) {
      const { value } = this.inCombination(tries, found);
      if (value === 0) return NO_INTEREST;
      // Nothing is less known than an action that has never worked, so it goes before other tries of its value.
      const raised = tries.count <= MOST_PAIRED_TRIES ? VALUES.alternative : VALUES.remote;
      return { value: raised, merit: raised * (2 + value) };
    }
    this.mostClosed = Math.max(this.mostClosed, closed.length);
    const shortfall = -this.mostClosed * Math.log(1 - PRECONDITION_CHANCE) - this.odds(closed);
    return { value: VALUES.guess, merit: VALUES.guess / (1 + shortfall / 2), novelty };
  }

  private inOthers(tries: Tries, found: readonly Circumstance[], novelties: readonly Circumstance[]): Interest {
    const central = novelties.filter(isCentral);
    if (central.length > 0) return interestOf(VALUES.alternative, central);
    return novelties.length > 0 ? interestOf(VALUES.remote, novelties) : this.inCombination(tries, found);
  }

  /** Where each circumstance has been met by itself. */
  private inCombination(tries: Tries, found: readonly Circumstance[]): Interest {
    if (this.isOpen || !tries.isNewCombination(found)) return NO_INTEREST;
    return interestOf(tries.isNewInPairs(found) ? VALUES.remote : VALUES.faint, []);
  }

  private novelties(tries: Tries, found: readonly Circumstance[]): Record<'fresh' | 'lacking', Circumstance[]> {
    const { isOpen = () => true } = this;
    return {
      fresh: found.filter((each) => tries.isUnseen(each) && isOpen(each)),
      lacking: tries.constant.filter((each) => !this.circumstances.holds(each) && isOpen(each)),
    };
  }
}
