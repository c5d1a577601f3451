// Looks for the counter that best tells when something happens, among the cases that the present moment cannot tell apart.
import { goalBits, sequenceBits } from '../../../logic/bits.js';
import { Budget } from '../../../logic/budget.js';
import { cheapest, cheapestFew, grouped, indices, spread } from '../../../logic/collections.js';
import { checkpoint } from '../../../logic/halting.js';
import { sum, sumBy } from '../../../logic/sums.js';
import { nameOf } from '../../../logic/term.js';
import { type Counter, counterBits, LONGEST_COUNT } from './counter.js';
import type { Mark, Timeline } from './timeline.js';

const LONGEST_PERIOD = 8;
/** The marks that are added to an event one by one, those that are combined at once, and those that set the cases apart beforehand. */
const MOST_MARKS = { event: 4, needed: 4, context: 5, resets: 6 };
const BEAM = 3;
/** Of trying all ways to count one event. */
const WORK = { group: 100, case: 3 };
/** Of the cases in which it did not happen. */
const MOST_MISSES = 3000;
/** One mark must save this much, or the search ends there. */
const LEAST_GAIN = 8;
/** The share of its bits that a counter pays here. The laws that it makes certain save more than is seen here. */
const LENIENCE = 0.5;

export interface Case {
  /** In the timeline. */
  readonly place: number;
  readonly happened: boolean;
  /** Cases that the present laws treat differently differ in this. */
  readonly verdict: number;
}

export interface Found {
  readonly counter: Counter;
  readonly profit: number;
}

type Test = Pick<Counter, 'kind' | 'least' | 'most' | 'period' | 'reset'> & { readonly gain: number };

export function bestCounter(cases: readonly Case[], timeline: Timeline, effort?: Budget): Found | undefined {
  const groups = undecided(withFewMisses(cases), timeline);
  if (sumBy(groups, bitsOf) < 2 * LEAST_GAIN) return undefined;
  let best: Found | undefined;
  const extended = (events: readonly (readonly Mark[])[], marks: readonly Mark[]): Mark[][] =>
    events.flatMap((event) => marks.flatMap((mark) => (fits(mark, event, timeline) ? [[...event, mark]] : [])));
  // What is counted is often the very try that sometimes works, and a part of that event may show nothing.
  const needed = neededBy(cases, timeline);
  const pairs = extended(extended([[]], needed), needed);
  let longer = [...extended([[]], timeline.marks), ...pairs, ...extended(pairs, needed)];
  for (let round = 0; round < MOST_MARKS.event; round++) {
    effort?.spend(longer.length * sumBy(groups, ({ length }) => WORK.group + WORK.case * length));
    const rated = cheapestFew(
      longer.map((event) => ({ event, ...counterOf(event, groups, timeline) })),
      BEAM,
      ({ profit }) => -profit,
    );
    if (rated.length === 0 || rated[0].gain < LEAST_GAIN || rated[0].profit <= (best?.profit ?? -Infinity)) break;
    [best] = rated;
    longer = extended(
      rated.map(({ event }) => event),
      timeline.marks,
    );
  }
  return best && best.profit > 0 ? best : undefined;
}

function withFewMisses(cases: readonly Case[]): Case[] {
  const [hits, misses] = [true, false].map((way) => cases.filter(({ happened }) => happened === way));
  return [...hits, ...spread(misses, MOST_MISSES)];
}

/** The rarest of the marks that held whenever it happened. */
function neededBy(cases: readonly Case[], { marks }: Timeline): Mark[] {
  const always = marks.filter(({ holds }) => cases.every(({ place, happened }) => !happened || holds[place]));
  return cheapestFew(always, MOST_MARKS.needed, ({ holds }) => sum(holds));
}

/** The cases that go both ways, grouped by what the present tells of them. */
function undecided(cases: readonly Case[], { marks }: Timeline): Case[][] {
  const split = (groups: readonly (readonly Case[])[], keyOf: (each: Case) => number): Case[][] =>
    groups.flatMap((group) => [...grouped(group, keyOf).values()]);
  const isMixed = (group: readonly Case[]): boolean => group.some(({ happened }) => happened !== group[0].happened);
  let groups = split([cases], ({ verdict }) => verdict).filter(isMixed);
  for (let count = 0; count < MOST_MARKS.context && groups.length > 0; count++) {
    const options = marks.map(({ goal, holds }) => {
      const parts = split(groups, ({ place }) => holds[place]);
      return { parts, bits: goalBits(goal) + sumBy(parts, bitsOf) };
    });
    const { parts, bits } = cheapest(options, (option) => option.bits);
    if (bits >= sumBy(groups, bitsOf)) break;
    groups = parts.filter(isMixed);
  }
  return groups;
}

function bitsOf(cases: readonly Case[]): number {
  const hits = sumBy(cases, ({ happened }) => Number(happened));
  return sequenceBits(hits, cases.length - hits);
}

/** An event has one action at most, and names its thing before it denies anything of it. */
function fits(mark: Mark, event: readonly Mark[], timeline: Timeline): boolean {
  if (event.includes(mark) || (mark.isAction && event.some(({ isAction }) => isAction))) return false;
  return mark.binds || !timeline.isAbout(mark) || event.some(({ binds }) => binds);
}

function counterOf(event: readonly Mark[], groups: readonly Case[][], timeline: Timeline): Found & { gain: number } {
  checkpoint(timeline.starts.length);
  const holds = event[0].holds.slice();
  for (const mark of event.slice(1)) for (let i = 0; i < holds.length; i++) holds[i] &= mark.holds[i];
  const parts = {
    subjects: event.some(({ binds }) => binds) ? timeline.subjects : [],
    action: event.find(({ isAction }) => isAction)?.goal,
    body: event.flatMap(({ goal, isAction }) => (isAction ? [] : goal)),
  };
  const isReset = (mark: Mark): boolean => mark.isAction && nameOf(mark.goal) !== nameOf(parts.action!);
  const resets = parts.action ? timeline.marks.filter(isReset).slice(0, MOST_MARKS.resets) : [];
  const rated = (subjects: Counter['subjects'], at: Uint8Array): ReturnType<typeof counterOf>[] =>
    testsOf(
      at,
      resets.filter(({ binds }) => subjects.length > 0 || !binds),
      groups,
      timeline.starts,
    ).map(({ gain, ...test }) => {
      const counter = { ...parts, subjects, ...test };
      return { counter, gain, profit: gain - LENIENCE * counterBits(counter) };
    });
  // What is done to things of some kind may count whichever of them it is done to.
  const mayPool = event.length > 1 && event.some(({ isAction, binds }) => isAction && binds);
  const options = [...rated(parts.subjects, holds), ...(mayPool ? rated([], timeline.ofAnyThing(holds)) : [])];
  return cheapest(options, ({ profit }) => -profit);
}

/** The best test of each way to count the steps at which the event holds. */
function testsOf(holds: Uint8Array, resets: readonly Mark[], groups: readonly Case[][], starts: Uint8Array): Test[] {
  const [times, streak, recent] = indices(3).map(() => new Int32Array(holds.length));
  for (let i = 1; i < holds.length; i++) {
    if (starts[i]) continue;
    times[i] = times[i - 1] + holds[i - 1];
    streak[i] = holds[i - 1] ? streak[i - 1] + 1 : 0;
    // Bit k is set if it happened k + 1 steps ago.
    recent[i] = (recent[i - 1] << 1) | holds[i - 1];
  }
  const sinceLast = (place: number): number => 32 - Math.clz32(recent[place] & -recent[place]);
  const tallied = (valueAt: (place: number) => number): Tally => new Tally(groups, valueAt);
  const periods = indices(LONGEST_PERIOD - 1).map((i) => i + 2);
  return [
    { kind: 'streak', ...tallied((place) => streak[place]).bestRange() },
    { kind: 'times', ...tallied((place) => times[place]).bestRange() },
    { kind: 'ago', ...tallied(sinceLast).bestRange((least, most) => least === 1 && most !== undefined) },
    ...resets.map((reset): Test => {
      const since = new Int32Array(holds.length);
      for (let i = 1; i < holds.length; i++)
        if (!starts[i] && !reset.holds[i - 1]) since[i] = since[i - 1] + holds[i - 1];
      return { kind: 'times', reset: reset.goal, ...tallied((place) => since[place]).bestRange() };
    }),
    ...periods.map((period): Test => {
      const range = tallied((place) => times[place] % period).bestRange((_, most = period) => most < period);
      return { kind: 'times', period, ...range };
    }),
    ...gainsByLag(groups, recent).map((gain, lag): Test => ({ kind: 'ago', least: lag + 1, most: lag + 1, gain })),
  ];
}

/** For each of the bits of `recent`. */
function gainsByLag(groups: readonly Case[][], recent: Int32Array): number[] {
  const gains = indices(LONGEST_COUNT).fill(0);
  for (const group of groups) {
    const [counts, all] = [new Int32Array(2 * 32), [0, 0]];
    for (const { place, happened } of group) {
      all[Number(happened)]++;
      for (let bits = recent[place]; bits !== 0; bits &= bits - 1)
        counts[2 * (31 - Math.clz32(bits & -bits)) + Number(happened)]++;
    }
    for (const lag of gains.keys()) gains[lag] += gainOfSplit(counts[2 * lag + 1], counts[2 * lag], all[1], all[0]);
  }
  return gains;
}

function gainOfSplit(yes: number, no: number, allYes: number, allNo: number): number {
  return sequenceBits(allYes, allNo) - sequenceBits(yes, no) - sequenceBits(allYes - yes, allNo - no);
}

/** For each group, how many cases went each way at each count or below. */
class Tally {
  private readonly sums: Int32Array[][];
  private highest = 1;

  constructor(groups: readonly Case[][], valueAt: (place: number) => number) {
    this.sums = groups.map((group) => {
      const sides = [new Int32Array(LONGEST_COUNT + 2), new Int32Array(LONGEST_COUNT + 2)];
      for (const { place, happened } of group) {
        const value = Math.min(valueAt(place), LONGEST_COUNT + 1);
        sides[Number(happened)][value]++;
        if (value > this.highest) this.highest = value;
      }
      for (const side of sides) for (let i = 1; i < side.length; i++) side[i] += side[i - 1];
      return sides;
    });
  }

  private gainOf(least: number, most = LONGEST_COUNT + 1): number {
    let gain = 0;
    for (const [misses, hits] of this.sums) {
      const [yes, no] = [hits[most] - hits[least - 1], misses[most] - misses[least - 1]];
      gain += gainOfSplit(yes, no, hits[LONGEST_COUNT + 1], misses[LONGEST_COUNT + 1]);
    }
    return gain;
  }

  /** Of ranges that do as well, one with no end is taken, and else the lowest and shortest. */
  bestRange(isAllowed = (_least: number, _most?: number): boolean => true): Omit<Test, 'kind'> {
    let best: Omit<Test, 'kind'> = { least: 1, most: 1, gain: -Infinity };
    const top = Math.min(this.highest, LONGEST_COUNT);
    const weigh = (least: number, most?: number): void => {
      const gain = isAllowed(least, most) ? this.gainOf(least, most) : -Infinity;
      if (gain > best.gain) best = { least, most, gain };
    };
    for (let least = 1; least <= top; least++) weigh(least);
    for (let least = 1; least <= top; least++) for (let most = least; most <= top; most++) weigh(least, most);
    return best;
  }
}
