// What an action that has never worked might need. A guess is a set of features, held as a bit mask.
import { bitsIn, maskOf } from '../../../logic/mask.js';
import type { Random } from '../../../logic/random.js';
import type { Row } from '../../../planning/facts.js';
import type { State } from '../../../planning/state.js';
import { factOf, type Feature } from './features.js';

/** An action seldom takes an argument of which it asks nothing. */
const IDLE_ARGUMENT = 0.15;
/** Or arguments that no fact ties to the others. */
const LOOSE_GROUP = 0.3;
/** The odds of a second feature of one predicate. */
const REPEATED_PREDICATE = 0.7;
/** Actions with the same sorts of arguments tend to ask alike, or to undo each other. */
const KINDRED = 2;
/** The chance that it fails although the guess holds, since something else may stand in the way. */
const LEAK = 0.03;
/** Beyond this, the same failure tells nothing more. */
const MOST_REPEATS = 2;
/** The odds that what it needs is no set of features at all. */
const UNFORESEEN = 0.1;
/** So many failures halve the hope that it can work before some other action has. */
const PATIENCE = 4;
/** The sum over subsets takes in only so many features. */
const MOST_SUMMED = 11;
const SAMPLES = 600;

export class Belief {
  private readonly failures: number[] = [];
  /** The odds, before anything else is known, that one feature is needed. */
  private readonly odds: number;
  private readonly shapes = new Map<number, number>();
  private readonly chances = new Map<number, number>();
  /** For each feature, those before it of the same predicate. */
  private readonly twins: readonly number[];
  private favours: readonly number[] = [];
  private kindred = 0;
  private recentFailures = 0;
  private total?: number;

  constructor(
    readonly features: readonly Feature[],
    private readonly arity: number,
  ) {
    this.odds = Math.min(1, (arity + 1) / features.length);
    this.twins = features.map((own, i) => maskOf(features, ({ predicate }, k) => k < i && predicate === own.predicate));
  }

  heldIn(state: State, args: Row): number {
    return maskOf(this.features, (feature) => state.has(factOf(feature, args)));
  }

  /** Another action has worked, and may bring new facts within reach. */
  noteOtherSuccess(): void {
    this.recentFailures = 0;
  }

  /** It has failed while another action has yet to work, on which it may depend. */
  noteEarlyFailure(): void {
    this.recentFailures++;
  }

  failedWith(held: number): void {
    if (this.failures.filter((each) => each === held).length >= MOST_REPEATS) return;
    this.failures.push(held);
    this.forget();
  }

  /** Multiplies the odds of each guess that has one of these predicates, or a feature that kindred actions ask for. */
  favour(odds: ReadonlyMap<string, number>, asked: readonly boolean[]): void {
    const favours = this.features.map(({ predicate }) => odds.get(predicate)!);
    const kindred = maskOf(asked, Boolean);
    if (favours.join() !== this.favours.join() || kindred !== this.kindred) this.forget();
    [this.favours, this.kindred] = [favours, kindred];
  }

  /** That the action works where these features hold: the share of all guesses, by weight, that ask for no others. */
  chance(held: number, random: Random): number {
    if (!this.chances.has(held)) {
      const summed = bitsIn(held)
        .slice(0, MOST_SUMMED)
        .reduce((mask, i) => mask | (1 << i), 0);
      let mass = 0;
      for (let guess = summed; guess > 0; guess = (guess - 1) & summed) {
        mass += this.prior(guess, this.odds) * this.likelihood(guess);
      }
      this.total ??= this.estimatedTotal(random);
      this.chances.set(held, this.failures.includes(held) ? 0 : Math.min(1, mass / this.total));
    }
    return this.chances.get(held)! / (1 + this.recentFailures / PATIENCE);
  }

  private prior(guess: number, oddsOfEach: number): number {
    if (!this.shapes.has(guess)) this.shapes.set(guess, this.shape(guess));
    let weight = this.shapes.get(guess)!;
    for (let rest = guess; rest !== 0; rest &= rest - 1) {
      const i = 31 - Math.clz32(rest & -rest);
      weight *= oddsOfEach * (guess & this.twins[i] ? REPEATED_PREDICATE : this.favours[i]);
      if ((this.kindred >> i) & 1) weight *= KINDRED;
    }
    return weight;
  }

  /** How well the features tie the arguments together. */
  private shape(guess: number): number {
    let groups: number[] = [];
    for (const { positions } of bitsIn(guess).map((i) => this.features[i])) {
      const own = positions.reduce((mask, position) => mask | (1 << position), 0);
      const joined = groups.reduce((mask, group) => (group & own ? mask | group : mask), own);
      if (own) groups = [...groups.filter((group) => !(group & own)), joined];
    }
    const idle = this.arity - groups.flatMap(bitsIn).length;
    return IDLE_ARGUMENT ** idle * LOOSE_GROUP ** (groups.length + idle);
  }

  private likelihood(guess: number): number {
    let chance = 1;
    for (const held of this.failures) if ((guess & ~held) === 0) chance *= LEAK;
    return chance;
  }

  /** Draws each feature by its odds alone. */
  private estimatedTotal(random: Random): number {
    const [count, chance] = [Math.min(SAMPLES, 8 * 2 ** this.features.length), this.odds / (1 + this.odds)];
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const guess = maskOf(this.features, () => random.chance(chance));
      sum += this.prior(guess, 1) * (this.likelihood(guess) + UNFORESEEN);
    }
    return (sum / count) * (1 + this.odds) ** this.features.length;
  }

  private forget(): void {
    this.chances.clear();
    this.total = undefined;
  }
}
