// Where rewards keep coming, the way to the nearest is seldom the best. It weighs all that may happen in the next few steps.
import { Budget } from '../../logic/budget.js';
import { distinctBy, increment, memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';

import { indicatorOf } from '../../logic/term.js';
import { NEAR_BEST, worthwhile } from '../../planning/aims.js';
import { type Horizon, type Worths, worthsOf } from '../../planning/lookahead.js';
import { effectsOf, isProcess, type Law } from '../../planning/model.js';
import { factsUnder, marksOf } from '../../planning/naming.js';
import { ProspectGraph, type Rules } from '../../planning/prospect-graph.js';
import { Simulator } from '../../planning/simulator.js';
import type { Atom, State } from '../../planning/state.js';
import { entitiesOfSort } from '../../theory/insights/vocabulary.js';
import { entitiesIn } from '../../theory/laws/changes.js';
import type { Experience } from '../../theory/laws/experience.js';
import { withoutMaps } from '../../theory/laws/maps.js';
import { isEntity } from '../../theory/laws/signature.js';
import { quantitiesIn } from '../../theory/quantities/quantity.js';
import { anyAction, everyAction } from './actions.js';
import type { Choice, Faculty, Outlook } from './faculty.js';

const MOST_ACTIONS = 100;
/** The outcomes that one choice may list anew. Each takes about ten microseconds, and several times that where things are named. */
const [OUTCOMES, NAMED_WORK] = [{ learning: 500, playing: 2000 }, 5];
/** The likeliest outcomes of one step that are followed, and the least share of the first one's chance that they need. */
const FOLLOWED = { most: 6, share: 0.02 };
const SELDOM = 0.15;
const HORIZON = { discount: 0.95, steps: 40 };
/** An ending that pays nothing forgoes so many of the gains that would have come. */
const FORGONE = 4;
/** While it roams: the share of a reward that a step in a new kind of state is worth, and of its actions that are drawn. */
const [CURIOSITY, RANDOM_SHARE] = [0.05, 0.04];
/** Past so many states, the graph is begun anew. */
const MOST_KEPT = 30_000;
const HASH_RANGE = 2 ** 40;

export class Lookahead implements Faculty {
  private known?: { simulator: Simulator; graph: ProspectGraph; horizon: Horizon };
  private outlook!: Outlook;
  private readonly visits = new Map<number, number>();
  private readonly marks = new WeakMap<State, ReadonlyMap<number, number>>();

  constructor(private readonly plays: boolean) {}

  observe(_: Experience, { state }: Outlook): void {
    if (this.known) increment(this.visits, this.known.horizon.kindOf(state));
  }

  /** It plays, with a liking for where it has seldom been, and now and then does anything. */
  roam(outlook: Outlook): Choice | undefined {
    if (outlook.goal.length > 0) return undefined;
    const { random, simulator } = outlook;
    const action = random.chance(RANDOM_SHARE) ? anyAction(outlook) : undefined;
    if (action) return { action, purpose: 'exploration', reason: 'at random, in case the laws have missed something' };
    const found = this.search(outlook, (kind) => CURIOSITY / Math.sqrt(1 + (this.visits.get(kind) ?? 0)));
    if (!found || worthwhile(simulator.model.payoffs).length > 0) return found?.choice;
    return { action: found.choice.action, purpose: 'exploration', reason: 'to go where it has been least' };
  }

  pursue(outlook: Outlook): Choice | undefined {
    const { simulator, goal, signature, state } = outlook;
    const { laws, payoffs } = simulator.model;
    const [gains, hasFormula] = [worthwhile(payoffs), payoffs.some(({ amount }) => amount)];
    if (goal.length > 0 || signature.partial || !(hasFormula || gains.some(({ ends }) => !ends))) return undefined;
    const { choice, worths = [], bestReward = 0 } = this.search(outlook) ?? {};
    // Where things move about a map, a long search for a gain would be overtaken by events.
    if (laws.some(isProcess) && withoutMaps(signature, [outlook.trail.states[0], state]) !== signature) return choice;
    const isInSight = hasFormula || gains.every(({ reward }) => bestReward >= (1 - NEAR_BEST) * reward);
    return isInSight && Math.max(...worths) > Math.min(...worths) ? choice : undefined;
  }

  private search(outlook: Outlook, liking?: (kind: number) => number): (Worths & { choice: Choice }) | undefined {
    const { simulator, state, offered, choices, random } = outlook;
    const actions = random.shuffled(offered ?? everyAction(distinctChoices(choices, simulator), MOST_ACTIONS) ?? []);
    if (actions.length === 0 || actions.length > MOST_ACTIONS) return undefined;
    this.outlook = outlook;
    const { graph, horizon } = this.searchFor(simulator);
    const budget = new Budget(OUTCOMES[this.plays ? 'playing' : 'learning'] / (this.namesThings ? NAMED_WORK : 1));
    const options = actions.map((action) => graph.optionOf(state, action, budget));
    const found = worthsOf(
      options,
      graph,
      { ...horizon, bonusOf: liking && ((kind) => horizon.unit * liking(kind)) },
      budget,
    );
    const [best, { steps }] = [Math.max(...found.worths), found];
    const reason = `for an expected return of ${best.toPrecision(3)} within ${steps} ${steps === 1 ? 'step' : 'steps'}`;
    return { ...found, choice: { action: actions[found.worths.indexOf(best)], purpose: 'goal', reason } };
  }

  private get namesThings(): boolean {
    return [...this.outlook.signature.actions.values()].flat().some(isEntity);
  }

  private searchFor(simulator: Simulator): NonNullable<Lookahead['known']> {
    if (this.known?.simulator === simulator && this.known.graph.numbers.size < MOST_KEPT) return this.known;
    const { laws, payoffs } = simulator.model;
    const moved = [...new Set(laws.flatMap((law) => (isProcess(law) ? [] : effectsOf(law))))];
    const tokens = moved.filter((each) =>
      [this.outlook.trail.states[0], this.outlook.state].every((state) => state.facts(each).rows.length === 1),
    );
    const horizon = {
      ...HORIZON,
      unit: Math.max(...payoffs.map(({ reward }) => Math.abs(reward))) || 1,
      // Where the agent is tells most about what it can still do.
      kindOf: (state: State) => sumBy(tokens, (each) => state.facts(each).hash % HASH_RANGE),
    };
    return (this.known = { simulator, graph: new ProspectGraph(this.rulesOf(withFewerChances(simulator))), horizon });
  }

  private rulesOf(simulator: Simulator): Rules {
    const {
      namesThings,
      outlook: { signature, choices },
    } = this;
    const { laws, payoffs } = simulator.model;
    const loss = FORGONE * Math.max(0, ...worthwhile(payoffs).map(({ reward, ends }) => (ends ? 0 : reward)));
    const given = new Set(laws.flatMap(({ adds }) => adds.map(indicatorOf)));
    const unforeseen = quantitiesIn(signature.perceived).flatMap(({ predicate }) =>
      given.has(predicate) ? [] : predicate,
    );
    const plain = everyAction(distinctChoices(choices, simulator), Infinity)!;
    return {
      actionsIn: (state) => (namesThings ? this.actionsIn(state) : plain),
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
        const risk = payoff?.ways
          ? sumBy(payoff.ways, (way) => (way.ends && way.reward <= 0 ? way.probability : 0))
          : Number(ends && reward <= 0);
        return { reward: reward - loss * risk, ends: ends || next.hasOutgrown(before) };
      },
      keyOf: (state) =>
        namesThings ? sumBy(factsUnder(state.atoms(), this.marksIn(state)), (hash) => hash % HASH_RANGE) : state.hash,
    };
  }

  /** Things that are alike but for their names are worth the same. */
  private marksIn(state: State): ReadonlyMap<number, number> {
    return memo(this.marks, state, () => marksOf(state.atoms(), entitiesIn(state, this.outlook.signature)));
  }

  /** The graph outlasts an episode, so the things are the state's own. */
  private actionsIn(state: State): Atom[] {
    const { choices, signature, simulator } = this.outlook;
    const own = [...distinctChoices(choices, simulator)].map(([action, ranges]) => {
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

/** Readings that no law foresees are taken to stay, or their loss would look like an escape from their costs. */
function withReadings(unforeseen: readonly string[], next: State, before: State): State {
  const lost = unforeseen.filter((each) => next.facts(each).rows.length === 0);
  return lost.length > 0 ? next.taking(lost, before) : next;
}

/** Where many processes have a chance, those that nearly always or seldom take effect would only fill the search. */
function withFewerChances(simulator: Simulator): Simulator {
  const { model, language } = simulator;
  const isChancy = (law: Law): boolean => isProcess(law) && law.chance !== undefined;
  if (model.laws.filter(isChancy).length <= FOLLOWED.most / 2) return simulator;
  const laws = model.laws.flatMap((law) => {
    if (!isChancy(law) || Math.abs(law.chance!.probability - 0.5) < 0.5 - SELDOM) return law;
    return law.chance!.probability > 0.5 ? { ...law, chance: undefined } : [];
  });
  return new Simulator({ ...model, laws }, language);
}

/** Of the actions that take nothing and seldom do anything, one stands for all. */
function distinctChoices(choices: Outlook['choices'], { model }: Simulator): Outlook['choices'] {
  const likely = model.laws.filter(({ chance }) => (chance?.probability ?? 1) > SELDOM);
  const active = new Set(
    [...likely, ...model.payoffs, ...(model.counting ?? [])].flatMap(({ action }) =>
      action ? indicatorOf(action) : [],
    ),
  );
  const [, ...idle] = [...choices].flatMap(([action, { length }]) => (length > 0 || active.has(action) ? [] : action));
  return new Map([...choices].filter(([action]) => !idle.includes(action)));
}
