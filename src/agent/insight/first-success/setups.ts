// Arguments for an action that has never worked, with the facts to bring about before it is tried.
import type { Random } from '../../../logic/random.js';
import type { Row } from '../../../planning/facts.js';
import type { Horizon } from '../../../planning/horizon.js';
import type { Atom } from '../../../planning/state.js';
import type { Outlook } from '../faculty.js';
import type { Belief } from './belief.js';
import { factOf, type Feature } from './features.js';

/** For each action. */
const SETUPS = 70;

/** Of the facts that fit a feature, the nearest of so many is taken. */
const MOST_DRAWN = 12;
const KEPT_SHARE = 0.75;
/** Some action must add a goal that no known law can, so it can work for the things that this goal is about. */
const GOAL_BOOST = 10;
const UNBOUND = -1;

export interface Setup {
  readonly args: Row;
  readonly facts: readonly Atom[];
  /** The chance that the action works, for each step that it takes to find out. */
  readonly promise: number;
  /** A factor of the promise that comes from the arguments, not from the facts. */
  readonly boost: number;
}

/** A step on the way costs less than a try: it tests a law, and it serves the next tries too. */
const STEP_COST = 0.3;

export function worth(chance: number, steps: number): number {
  return chance / (1 + STEP_COST * steps);
}

/** Grown at random: first from nothing or from a goal, then from most of the arguments of the best so far. */
export function setupsOf(
  belief: Belief,
  choices: readonly Row[],
  horizon: Horizon,
  { goal, random }: Pick<Outlook, 'goal' | 'random'>,
): Setup[] {
  const [setups, count] = [[] as Setup[], Math.min(SETUPS, belief.features.length ** 2)];
  const leads = leadsTo(
    goal.filter((fact) => !horizon.reachable.has(fact)),
    belief.features,
    choices,
  );
  let best: Setup | undefined;
  for (let i = 0; i < count; i++) {
    const fresh = leads.length > 0 && i % 2 === 0 ? random.pick(leads) : choices.map(() => UNBOUND);
    const given = best && i > count / 2 ? best.args.map((arg) => (random.chance(KEPT_SHARE) ? arg : UNBOUND)) : fresh;
    const { args: partial, facts: all } = grown(belief.features, given, choices, horizon, random);
    const args = completed(partial, choices, random);
    if (!args) continue;
    const boost = leads.some((lead) => lead.every((arg, at) => arg === UNBOUND || arg === args[at])) ? GOAL_BOOST : 1;
    const { facts, promise } = pruned(all, belief, horizon, random);
    setups.push({ args, facts, boost, promise: promise * boost });
    if (promise * boost >= (best?.promise ?? 0)) best = setups.at(-1);
  }
  return setups;
}

/** Some of the action's arguments, such that one of the facts is about them. */
function leadsTo(facts: readonly Atom[], features: readonly Feature[], choices: readonly Row[]): Row[] {
  return facts.flatMap(({ predicate, row }) =>
    features
      .filter((each) => each.predicate === predicate && each.positions.every((at, i) => choices[at].includes(row[i])))
      .map(({ positions }) => choices.map((_, at) => row[positions.indexOf(at)] ?? UNBOUND)),
  );
}

/** Without the facts that are not worth their steps. */
function pruned(
  facts: ReadonlyMap<number, Atom>,
  belief: Belief,
  horizon: Horizon,
  random: Random,
): Pick<Setup, 'facts' | 'promise'> {
  const steps = new Map([...facts].map(([i, fact]) => [i, horizon.steps(fact)]));
  // Facts share steps, so the farthest tells more than their sum.
  const promiseOf = (kept: readonly number[]): number =>
    worth(
      belief.chance(
        kept.reduce((mask, i) => mask | (1 << i), 0),
        random,
      ),
      Math.max(0, ...kept.map((i) => steps.get(i)!)),
    );
  let kept = [...facts.keys()];
  for (const [costly] of [...steps].filter(([, own]) => own > 0)) {
    const without = kept.filter((i) => i !== costly);
    if (promiseOf(without) >= promiseOf(kept)) kept = without;
  }
  return { facts: kept.map((i) => facts.get(i)!), promise: promiseOf(kept) };
}

/** Takes the features one by one, those joined to earlier ones first, each with its nearest fact that fits the rest. */
function grown(
  features: readonly Feature[],
  given: Row,
  choices: readonly Row[],
  horizon: Horizon,
  random: Random,
): { args: Row; facts: Map<number, Atom> } {
  const [args, facts] = [[...given], new Map<number, Atom>()];
  for (const left = random.shuffled([...features.keys()]); left.length > 0;) {
    const joined = left.findIndex((i) => features[i].positions.some((at) => args[at] !== UNBOUND));
    const [next] = left.splice(Math.max(0, joined), 1);
    const { predicate, positions } = features[next];
    const fits = (symbol: number, i: number, row: Row): boolean =>
      args[positions[i]] !== UNBOUND ||
      (!args.includes(symbol) && row.indexOf(symbol) === i && choices[positions[i]].includes(symbol));
    const mask = positions.reduce((bits, at, i) => bits | (Number(args[at] !== UNBOUND) << i), 0);
    const options: Atom[] = [];
    horizon.reachable.facts(predicate).some(mask, factOf(features[next], args).row, (row) => {
      if (row.every(fits)) options.push({ predicate, row });
      return false;
    });
    const fact = Array.from({ length: Math.min(options.length * 2, MOST_DRAWN) }, () => random.pick(options))
      .filter((option) => [...facts.values()].every((other) => horizon.areCompatible(option, other)))
      .sort((a, b) => horizon.steps(a) - horizon.steps(b))
      .at(0);
    if (fact) facts.set(next, fact);
    positions.forEach((at, i) => (args[at] = fact?.row[i] ?? args[at]));
  }
  return { args, facts };
}

function completed(args: Row, choices: readonly Row[], random: Random): Row | undefined {
  const filled = [...args];
  for (const [at, options] of choices.entries()) {
    if (filled[at] !== UNBOUND) continue;
    const unused = options.filter((symbol) => !filled.includes(symbol));
    if (unused.length === 0) return undefined;
    filled[at] = random.pick(unused);
  }
  return filled;
}
