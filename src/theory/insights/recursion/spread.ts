// An effect that runs from the action's object down a chain: which chain, and how well it tells who is affected.
import { goalsBits } from '../../../logic/bits.js';
import { negatedIn } from '../../../logic/goals.js';
import { variablesOf, type Literal } from '../../../logic/term.js';
import { Matcher } from '../../../planning/matcher.js';
import type { Experience } from '../../laws/experience.js';
import type { Case } from '../effects.js';
import type { Question } from '../questions.js';
import { conditionBits } from '../triage.js';
import { listingGoal } from '../vocabulary.js';
import { keyOf, stepBodies, type Chain } from './chain.js';
import { FROM, KEY, TO } from './links.js';

export interface Spread extends Chain {
  /** The chain starts at `To`, where `From` is that argument of the action. Without goals it starts at the argument. */
  readonly start: { readonly argument?: number; readonly goals: readonly Literal[] };
  /** From an entity on the chain to those affected. Without goals, the entity itself is. */
  readonly exit: readonly Literal[];
  /** Whether only the chain's end is affected, as when something slides until it is stopped. */
  readonly endOnly: boolean;
}

export interface Trial {
  readonly spread: Spread;
  /** Of the spread, and of what it gets wrong. */
  readonly bits: number;
  /** The effects that it explains two or more links away. */
  readonly far: number;
  /** The share of the effects that it reaches, and the share of those whom it reaches that were affected. */
  readonly recall: number;
  readonly precision: number;
}

/** Spreads are tried on so many steps, or on fewer where that makes more cases. More would rarely change the choice. */
const [MOST_STEPS, MOST_CASES] = [48, 600];

/** About a tenth of a second. */
const MOST_WORK = 400_000;

/** Tries spreads on the latest steps in which the effect happened to someone, if only to the action's own object. Why it starts at all is for the laws to say. */
export class SpreadTrials {
  readonly steps: readonly Experience[];
  private readonly cases: readonly Case[];
  private work = 0;

  constructor(readonly question: Question) {
    const { cases, effect } = question;
    const changesArgument = ({ before, after, action }: Experience): boolean =>
      (effect.side === 'adds' ? after.minus(before) : before.minus(after)).some(
        ({ predicate, row }) => predicate === effect.predicate && row.some((symbol) => action.row.includes(symbol)),
      );
    const happenings = new Set(cases.filter(({ happened }) => happened).map(({ experience }) => experience));
    const eventful = question.inquiry.evidence.filter((step) => happenings.has(step) || changesArgument(step));
    const casesEach = question.cases.length / question.inquiry.evidence.length;
    this.steps = eventful.slice(-Math.min(MOST_STEPS, Math.ceil(MOST_CASES / casesEach)));
    const chosen = new Set(this.steps);
    this.cases = question.cases.filter(({ experience }) => chosen.has(experience));
  }

  /** Whether it has followed as many links as one question is worth. */
  get isSpent(): boolean {
    return this.work > MOST_WORK;
  }

  try(spread: Spread): Trial {
    this.work += this.cases.length;
    const reach = this.reachOf(spread);
    const reached = new Map(this.steps.map((step) => [step, reach(step)]));
    const distanceOf = ({ experience, subjects }: Case): number => reached.get(experience)!.get(subjects.at(-1)!) ?? -1;
    const distances = this.cases.map(distanceOf);
    const hits = this.cases.flatMap((each, i) => (each.happened && distances[i] >= 0 ? [distances[i]] : []));
    const own = goalsBits([...spread.start.goals, ...stepBodies(spread).flat(), ...spread.exit]);
    return {
      spread,
      bits:
        own +
        conditionBits(
          this.question,
          this.cases,
          distances.map((distance) => distance >= 0),
        ),
      far: hits.filter((distance) => distance > 1).length,
      recall: hits.length / this.cases.filter(({ happened }) => happened).length,
      precision: hits.length / distances.filter((distance) => distance >= 0).length,
    };
  }

  /** How many entities have the mark, in the mean. */
  countOf(mark: Literal): number {
    const matcher = new Matcher(this.question.inquiry.language, [mark]);
    let count = 0;
    for (const { before } of this.steps) matcher.each(before, [], () => count++);
    return count / this.steps.length;
  }

  /** Goals that list what may start the chain as `To`, if any do: the guards that every start has passed. */
  startersOf(spread: Spread): Literal[] | undefined {
    const { inquiry } = this.question;
    const starts = this.starter(spread);
    const passed = spread.guards
      .filter((guard) => !variablesOf(guard).has(FROM.name))
      .filter((guard) => {
        const test = new Matcher(inquiry.language, guard, [TO.name]);
        return this.steps.every((step) => starts(step).every((start) => test.holds(step.before, [start])));
      })
      .flat();
    const [claims, denials] = [passed.filter((goal) => !negatedIn(goal)), passed.filter((goal) => negatedIn(goal))];
    if (claims.length > 0) return [...claims, ...denials];
    const anyone = listingGoal(inquiry, spread.sort, TO);
    return anyone === undefined ? undefined : [anyone, ...denials];
  }

  /** Each affected entity, with the number of links to it. */
  private reachOf(spread: Spread): (step: Experience) => Map<number, number> {
    const starts = this.starter(spread);
    const ways = stepBodies(spread).map((goals) => this.follower(goals, spread));
    const exit = this.follower(spread.exit, spread);
    return (step) => {
      const chain = new Map(starts(step).map((start) => [start, 0]));
      const affected = new Map<number, number>();
      for (const [entity, distance] of chain) {
        this.work += ways.length;
        const next = ways.flatMap((way) => way(step, entity));
        for (const each of next) if (!chain.has(each)) chain.set(each, distance + 1);
        if (spread.endOnly && next.length > 0) continue;
        for (const each of exit(step, entity)) if (!affected.has(each)) affected.set(each, distance);
      }
      return affected;
    };
  }

  private starter(spread: Spread): (step: Experience) => number[] {
    const follow = this.follower(spread.start.goals, spread);
    return (step) => follow(step, step.action.row[spread.start.argument ?? 0]);
  }

  private follower(goals: readonly Literal[], spread: Spread): (step: Experience, from: number) => number[] {
    if (goals.length === 0) return (_, from) => [from];
    const matcher = new Matcher(this.question.inquiry.language, goals, [FROM.name, KEY.name]);
    const [slot, key] = [matcher.slotOf(TO.name), keyOf(spread) ?? 0];
    return ({ before, action }, from) => {
      const found: number[] = [];
      matcher.each(before, [from, action.row[key]], (slots) => found.push(slots[slot]));
      return found;
    };
  }
}
