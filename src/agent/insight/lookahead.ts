// Where rewards keep coming, the way to the nearest is seldom the best. It weighs all that may happen in the next few steps.
import { Budget } from '../../logic/budget.js';
import { distinctBy, memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';

import { indicatorOf } from '../../logic/term.js';
import { NEAR_BEST, worthwhile } from '../../planning/aims.js';
import { factsUnder, marksOf } from '../../planning/naming.js';
import { ProspectGraph, type Rules } from '../../planning/prospect-graph.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Atom, State } from '../../planning/state.js';
import { entitiesOfSort } from '../../theory/insights/vocabulary.js';
import { entitiesIn } from '../../theory/laws/changes.js';
import { isEntity } from '../../theory/laws/signature.js';
import { quantitiesIn } from '../../theory/quantities/quantity.js';
import { everyAction } from './actions.js';
import type { Choice, Faculty, Outlook } from './faculty.js';

const MOST_ACTIONS = 100;
/** A search of fewer steps sees little that takes preparation. */
const SHALLOW = 6;
/** The outcomes that one choice may list anew. Each takes some tens of microseconds. */
const OUTCOMES = { learning: 100, playing: 500 };
/** The likeliest outcomes of one step that are followed. */
const FOLLOWED = 8;
const HORIZON = { discount: 0.95, most: { steps: 24, states: 3000 } };
/** Past so many states, the graph is begun anew. */
const MOST_KEPT = 30_000;
const HASH_RANGE = 2 ** 40;

export class Lookahead implements Faculty {
  private known?: { simulator: Simulator; graph: ProspectGraph };
  private outlook!: Outlook;
  private readonly marks = new WeakMap<State, ReadonlyMap<number, number>>();

  constructor(private readonly plays: boolean) {}

  pursue(outlook: Outlook): Choice | undefined {
    const { simulator, state, goal, signature, offered, choices, random } = outlook;
    const { payoffs } = simulator.model;
    const [gains, hasFormula] = [worthwhile(payoffs), payoffs.some(({ amount }) => amount)];

    if (goal.length > 0 || signature.partial || !(hasFormula || gains.some(({ ends }) => !ends))) return undefined;
    const actions = random.shuffled(offered ?? everyAction(choices, MOST_ACTIONS) ?? []);
    if (actions.length === 0 || actions.length > MOST_ACTIONS) return undefined;
    this.outlook = outlook;
    const [graph, budget] = [this.graphFor(simulator), new Budget(OUTCOMES[this.plays ? 'playing' : 'learning'])];
    const options = actions.map((action) => graph.optionOf(state, action, budget));
    const { worths, steps, bestReward } = graph.worthsWithin(options, HORIZON, budget);
    const best = Math.max(...worths);
    if (!(best > Math.min(...worths))) return undefined;
    const reason = `for an expected return of ${best.toPrecision(3)} within ${steps} ${steps === 1 ? 'step' : 'steps'}`;
    const action = actions[worths.indexOf(best)];
    if (!hasFormula && gains.some(({ reward }) => bestReward < (1 - NEAR_BEST) * reward)) return undefined;
    return (steps < SHALLOW && this.focusedOn(action, actions, steps)) || { action, purpose: 'goal', reason };
  }

  /** Many things keep a search shallow. Before it cashes one in, it looks further at what can be done to that one alone. */
  private focusedOn(chosen: Atom, actions: readonly Atom[], seen: number): Choice | undefined {
    const { simulator, state, signature } = this.outlook;
    const own = actions.filter(({ row }) => row.join() === chosen.row.join());
    if (own.length < 2 || !signature.actions.get(chosen.predicate)!.some(isEntity)) return undefined;
    const graph = new ProspectGraph({ ...this.rulesOf(simulator), actionsIn: () => own, keyOf: ({ hash }) => hash });
    const budget = new Budget(OUTCOMES.learning);
    const options = own.map((action) => graph.optionOf(state, action, budget));
    const { worths, steps } = graph.worthsWithin(options, HORIZON, budget);
    const [best, place] = [Math.max(...worths), own.indexOf(chosen)];
    const isBetter = steps > seen && options[place].reward > 0 && best > worths[place];
    const reason = `for an expected return of ${best.toPrecision(3)} from that alone, within ${steps} steps`;
    return isBetter ? { action: own[worths.indexOf(best)], purpose: 'goal', reason } : undefined;
  }

  private graphFor(simulator: Simulator): ProspectGraph {
    if (this.known?.simulator === simulator && this.known.graph.numbers.size < MOST_KEPT) return this.known.graph;
    return (this.known = { simulator, graph: new ProspectGraph(this.rulesOf(simulator)) }).graph;
  }

  private rulesOf(simulator: Simulator): Rules {
    return {
      actionsIn: (state) => this.actionsIn(state),
      prospects: (state, action) =>
        simulator
          .prospects(state, action, undefined, FOLLOWED)
          .map(({ probability, state: next }) => ({ probability, state: this.withReadings(next, state) })),
      judge(before, action, next) {
        const { reward, ends } = simulator.reward(before, action, next);
        return { reward, ends: ends || next.hasOutgrown(before) };
      },
      keyOf: (state) => sumBy(factsUnder(state.atoms(), this.marksIn(state)), (hash) => hash % HASH_RANGE),
    };
  }

  /** Things that are alike but for their names are worth the same. */
  private marksIn(state: State): ReadonlyMap<number, number> {
    return memo(this.marks, state, () => marksOf(state.atoms(), entitiesIn(state, this.outlook.signature)));
  }

  /** The graph outlasts an episode, so the things are the state's own. */
  private actionsIn(state: State): Atom[] {
    const { choices, signature } = this.outlook;
    const own = [...choices].map(([action, ranges]) => {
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

  /** Readings that no law foresees are taken to stay, or their loss would look like an escape from their costs. */
  private withReadings(next: State, before: State): State {
    const { laws } = this.outlook.simulator.model;
    const unforeseen = quantitiesIn(this.outlook.signature.perceived)
      .map(({ predicate }) => predicate)
      .filter(
        (each) =>
          next.facts(each).rows.length === 0 &&
          !laws.some(({ adds }) => adds.some((fact) => indicatorOf(fact) === each)),
      );
    return unforeseen.length > 0 ? next.taking(unforeseen, before) : next;
  }
}
