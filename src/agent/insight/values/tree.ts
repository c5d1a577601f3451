// What one kind of move leads to, as a decision tree that is grown for as long as that saves bits.
import { grouped, increment } from '../../../logic/collections.js';
import { has, maskOf, ones } from '../../../logic/mask.js';
import { sum } from '../../../logic/sums.js';
import { payoffKey } from './tally.js';
import type { Trial } from './trials.js';

/** Marking a node as a test, and closing one more leaf. */
const NODE_BITS = 2;
/** A feature that is not relevant yet must be predicted from then on, and pays for that in advance: twice, if it joins facts. */
const NEWCOMER_BITS = 4;
/** One that only shifts the odds pays more. The hidden facts of a few episodes shift them too. */
const ODDS_BITS = 12;
/** The prior weight of an outcome not seen yet, against 1 for each time that one was seen. */
const NOVELTY = 0.5;

export interface Leaf {
  readonly trials: readonly Trial[];
  /** The relevant features that no trial changed. They are expected to stay as they are. */
  readonly kept: readonly number[];
  readonly outcomes: number;
}

export type Tree = Leaf | { readonly test: readonly number[]; readonly yes: Tree; readonly no: Tree };

export interface Growth {
  /** The features of a sight that have to be predicted: 30 at most. */
  readonly relevant: readonly number[];
  /** The features that may be tested, the simplest first. */
  readonly testable: readonly number[];
  readonly size: (feature: number) => number;
}

/** A trial's outcome in numbers. `changed` and `after` have a bit for each relevant feature. */
interface Case {
  readonly trial: Trial;
  readonly payoff: number;
  readonly changed: number;
  readonly after: number;
}

/** A guard is the first test, and costs nothing. */
export function treeOf(trials: readonly Trial[], growth: Growth, guard: readonly number[] = []): Tree {
  const holding = (features: ReadonlySet<number>): number => maskOf(growth.relevant, (id) => features.has(id));
  const cases = [...grouped(trials, ({ transition }) => payoffKey(transition)).values()].flatMap((alike, payoff) =>
    alike.map((trial) => {
      const [before, after] = trial.transition.ends ? [0, 0] : [holding(trial.before), holding(trial.after)];
      return { trial, payoff, changed: before ^ after, after };
    }),
  );
  return grown(cases, growth, guard);
}

export function leafFor(tree: Tree, features: ReadonlySet<number>): Leaf {
  return 'test' in tree ? leafFor(passes(tree.test, features) ? tree.yes : tree.no, features) : tree;
}

/** All of them, or only those on the way to the leaf for these features. */
export function testsIn(tree: Tree, features?: ReadonlySet<number>): number[] {
  if (!('test' in tree)) return [];
  const branches = features ? [passes(tree.test, features) ? tree.yes : tree.no] : [tree.yes, tree.no];
  return [...tree.test, ...branches.flatMap((branch) => testsIn(branch, features))];
}

function grown(cases: readonly Case[], growth: Growth, test: readonly number[] = []): Tree {
  const [yes, no] = parted(cases, test);
  if (no.length > 0) return { test, yes: grown(yes, growth), no: grown(no, growth) };
  const { relevant } = growth;
  const { changing, outcomes, bits } = coded(cases);
  const tests = outcomes > 1 ? distinctTests(cases, growth) : [];
  let best: { feature?: number; bits: number } = { bits };
  for (const { feature, parts } of tests) {
    const [some, others] = parts.map((part) => new Set(part.map((each) => outcomeOf(each, changing))));
    const decides = [...some].every((outcome) => !others.has(outcome));
    const toll = NEWCOMER_BITS * Math.min(2, growth.size(feature)) + (decides ? 0 : ODDS_BITS);
    const price = relevant.includes(feature)
      ? Math.log2(relevant.length)
      : toll + Math.log2(tests.length + relevant.length);
    const total = parts.reduce((all, part) => all + coded(part).bits, NODE_BITS + price);
    if (total < best.bits) best = { feature, bits: total };
  }
  if (best.feature !== undefined) return grown(cases, growth, [best.feature]);
  return { trials: cases.map(({ trial }) => trial), kept: relevant.filter((_, i) => !has(changing, i)), outcomes };
}

/** One feature for each way of parting the cases. */
function distinctTests(cases: readonly Case[], { relevant, testable }: Growth): { feature: number; parts: Case[][] }[] {
  const ways = new Map<string, { feature: number; parts: Case[][] }>();
  for (const feature of [...relevant, ...testable]) {
    const way = cases
      .map(({ trial }) => Number(trial.before.has(feature) === cases[0].trial.before.has(feature)))
      .join('');
    if (way.includes('0') && !ways.has(way)) ways.set(way, { feature, parts: parted(cases, [feature]) });
  }
  return [...ways.values()];
}

/** Outcomes are coded in turn, each by how often it came before. A new one is spelled out, at a bit for each changing feature. */
function coded(cases: readonly Case[]): { changing: number; outcomes: number; bits: number } {
  const changing = cases.reduce((mask, { changed }) => mask | changed, 0);
  const counts = new Map<number, number>();
  for (const each of cases) increment(counts, outcomeOf(each, changing), each.trial.transition.episodes);
  const spelling = ones(changing) - Math.log2(NOVELTY);
  const total = sum([...counts.values()]);
  const saved = [...counts.values()].reduce((bits, count) => bits + logGamma(count) - spelling, 0);
  return { changing, outcomes: counts.size, bits: logGamma(NOVELTY + total) - logGamma(NOVELTY) - saved };
}

function outcomeOf({ payoff, after }: Case, changing: number): number {
  return payoff * 2 ** 30 + (after & changing);
}

/** To base 2, by Stirling's series. */
function logGamma(x: number): number {
  return ((x + 0.5) * Math.log(x + 1) - x - 1 + 1 / (12 * (x + 1)) + Math.log(Math.sqrt(2 * Math.PI) / x)) / Math.LN2;
}

function parted(cases: readonly Case[], test: readonly number[]): [yes: Case[], no: Case[]] {
  const parts: [Case[], Case[]] = [[], []];
  for (const each of cases) parts[Number(!passes(test, each.trial.before))].push(each);
  return parts;
}

function passes(test: readonly number[], features: ReadonlySet<number>): boolean {
  return test.every((id) => features.has(id));
}
