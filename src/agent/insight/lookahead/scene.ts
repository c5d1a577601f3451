// The states that one theory leads to, as a search of the next few steps sees them.
import { distinctBy, memo, once } from '../../../logic/collections.js';
import { callsIn } from '../../../logic/goals.js';
import { sumBy } from '../../../logic/sums.js';
import { indicatorOf } from '../../../logic/term.js';
import { worthwhile } from '../../../planning/aims.js';
import { sumOfHashes } from '../../../planning/facts.js';
import { effectsOf, isProcess, type Law } from '../../../planning/model.js';
import { factsUnder, marksOf } from '../../../planning/naming.js';
import { bearingOn } from '../../../planning/problem.js';
import { ProspectGraph, type Rules } from '../../../planning/prospect-graph.js';
import { Simulator } from '../../../planning/simulator.js';
import type { Atom, State } from '../../../planning/state.js';
import { entitiesOfSort } from '../../../theory/insights/vocabulary.js';
import { entitiesIn } from '../../../theory/laws/changes.js';
import { isEntity } from '../../../theory/laws/signature.js';
import { quantitiesIn } from '../../../theory/quantities/quantity.js';
import { everyAction } from '../actions.js';
import type { Outlook } from '../faculty.js';

/** The likeliest outcomes of one step that are followed, and the least share of the first one's chance that they need. */
const FOLLOWED = { most: 6, share: 0.02 };
const SELDOM = 0.15;
/** An ending that pays no more than a step can forgoes so many of the gains that would have come. */
const FORGONE = 4;

export class Scene {
  readonly simulator: Simulator;
  readonly graph: ProspectGraph;
  readonly namesThings: boolean;
  /** The size of the largest reward or cost. */
  readonly unit: number;
  /** The predicates that actions change and that have one fact, as the agent's place has. */
  readonly posed: readonly string[];
  private readonly active: ReadonlySet<string>;
  private readonly marks = new WeakMap<State, ReadonlyMap<number, number>>();

  private readonly features = new WeakMap<State, readonly number[]>();

  /** Its owner keeps the outlook up to date. */
  constructor(public outlook: Outlook) {
    const { laws, payoffs } = outlook.simulator.model;
    const moved = new Set(laws.flatMap((law) => (isProcess(law) ? [] : effectsOf(law))));
    this.simulator = withFewerChances(outlook.simulator);
    this.active = activeActionsOf(this.simulator);
    this.namesThings = [...outlook.signature.actions.values()].flat().some(isEntity);
    this.unit = Math.max(0, ...payoffs.map(({ reward }) => Math.abs(reward))) || 1;
    this.posed = [...moved].filter((each) =>
      [outlook.trail.states[0], outlook.state].every((state) => state.facts(each).rows.length === 1),
    );
    this.graph = new ProspectGraph(this.rulesOf(this.simulator));
  }

  /** Of the actions that take nothing and seldom do anything, one stands for all. */
  get choices(): Outlook['choices'] {
    const { choices } = this.outlook;
    const [, ...idle] = [...choices].flatMap(([action, { length }]) =>
      length > 0 || this.active.has(action) ? [] : action,
    );
    return new Map([...choices].filter(([action]) => !idle.includes(action)));
  }

  poseOf(state: State): number {
    return keyOn(state, this.posed);
  }

  /** Its facts, in which each thing goes by what is said of it. */
  featuresOf(state: State): readonly number[] {
    return memo(this.features, state, () => factsUnder(state.atoms(), this.marksIn(state)));
  }

  rulesOf(simulator: Simulator): Rules {
    const {
      namesThings,
      outlook: { signature },
    } = this;
    const { laws, payoffs } = simulator.model;
    const gain = Math.max(0, ...worthwhile(payoffs).map(({ reward, ends }) => (ends ? 0 : reward)));
    const given = new Set(laws.flatMap(({ adds }) => adds.map(indicatorOf)));
    const unforeseen = quantitiesIn(signature.perceived).flatMap(({ predicate }) =>
      given.has(predicate) ? [] : predicate,
    );
    const plain = once(() => everyAction(this.choices, Infinity)!);
    return {
      actionsIn: (state) => (namesThings ? this.actionsIn(state) : plain()),
      prospects(state, action) {
        const all = simulator.prospects(state, action, undefined, FOLLOWED.most);
        return all.flatMap(({ probability, state: next }) =>
          probability < FOLLOWED.share * all[0].probability
            ? []
            : { probability, state: withReadings(unforeseen, next, state) },
        );
      },
      judge(before, action, next) {
        const { reward, ends, payoff } = simulator.reward(before, action, next);
        const ways = payoff?.ways ?? [{ probability: 1, reward, ends }];
        const risk = sumBy(ways, (way) => (way.ends && way.reward <= gain ? way.probability : 0));
        return { reward: reward - FORGONE * gain * risk, ends: ends || next.hasOutgrown(before) };
      },
      keyOf: (state) => (namesThings ? sumOfHashes(this.featuresOf(state)) : state.hash),
    };
  }

  /** Things that are alike but for their names are worth the same. */
  private marksIn(state: State): ReadonlyMap<number, number> {
    return memo(this.marks, state, () => marksOf(state.atoms(), entitiesIn(state, this.outlook.signature)));
  }

  /** The graph outlasts an episode, so the things are the state's own. */
  private actionsIn(state: State): Atom[] {
    const { signature } = this.outlook;
    const own = [...this.choices].map(([action, ranges]) => {
      const sorts = signature.actions.get(action)!;
      const thingsOf = (i: number): readonly number[] => {
        const things = isEntity(sorts[i]) ? entitiesOfSort(state, signature, sorts[i]) : [];
        if (things.length === 0) return ranges[i];
        return sorts.filter(isEntity).length > 1
          ? things
          : distinctBy(things, (thing) => this.marksIn(state).get(thing));
      };
      return [action, ranges.map((_, i) => thingsOf(i))] as const;
    });
    return everyAction(new Map(own), Infinity)!;
  }
}

/** Equal for states that have the same facts of these predicates. */
export function keyOn(state: State, predicates: readonly string[]): number {
  return sumOfHashes(predicates.map((each) => state.facts(each).hash));
}

/** Those that often do something, or bear on a reward or a count. */
function activeActionsOf({ model: { laws, payoffs, counting = [] } }: Simulator): Set<string> {
  const likely = laws.filter(({ chance }) => (chance?.probability ?? 1) > SELDOM);
  return new Set([...likely, ...payoffs, ...counting].flatMap(({ action }) => (action ? indicatorOf(action) : [])));
}

/** Readings that no law foresees are taken to stay, or their loss would look like an escape from their costs. */
function withReadings(unforeseen: readonly string[], next: State, before: State): State {
  const lost = unforeseen.filter((each) => next.facts(each).rows.length === 0);
  return lost.length > 0 ? next.taking(lost, before) : next;
}

function withFewerChances(simulator: Simulator): Simulator {
  const { model, language } = simulator;
  const laws = withoutExtremeChances(withoutIdleChances(simulator));
  const isSame = laws.length === model.laws.length && laws.every((law, i) => law === model.laws[i]);
  return isSame ? simulator : new Simulator({ ...model, laws }, language);
}

/** Those of processes that no reward depends on would only multiply the outcomes. */
function withoutIdleChances({ model, language }: Simulator): Law[] {
  const aims = model.payoffs.flatMap(({ body }) => body.flatMap(callsIn));
  const relevant = bearingOn(aims, [...model.laws, ...(model.counting ?? [])], language);
  return model.laws.filter(
    (law) => !isProcess(law) || !law.chance || effectsOf(law).some((each) => relevant.has(each)),
  );
}

/** Where many processes have a chance, those that nearly always or seldom take effect would only fill the search. */
function withoutExtremeChances(laws: readonly Law[]): readonly Law[] {
  const isChancy = (law: Law): boolean => isProcess(law) && law.chance !== undefined && !law.chance.one;
  if (laws.filter(isChancy).length <= FOLLOWED.most / 2) return laws;
  return laws.flatMap((law) => {
    if (!isChancy(law) || Math.abs(law.chance!.probability - 0.5) < 0.5 - SELDOM) return law;
    return law.chance!.probability > 0.5 ? { ...law, chance: undefined } : [];
  });
}
