// A search through imagined states for the most telling thing to try. States with a fact not yet met come first, which
// reaches far at little cost.
import { addNew, ascending } from '../../../logic/collections.js';
import { sumOfHashes } from '../../../planning/facts.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import { VALUES, type Interest } from './interest.js';

/** A step on the way counts for less than the try, since it also leads to new ground. */
const STEP_SHARE = 0.5;
const MOST_MERIT = 1.5 * VALUES.test;

/** Where things are made, the search would otherwise only go on making them. */
const MORE_FACTS = 12;

export interface Try {
  readonly action: Atom;
  readonly interest: Interest;
}

/** The actions to take, of which the last is the try, and the state expected before each. */
export interface Route extends Try {
  readonly actions: readonly Atom[];
  readonly states: readonly State[];
}

export interface Terrain {
  /** The best try of at least this value in a state, and the work that it took to tell. */
  bestIn(state: State, least: number): { best?: Try; work: number };
  /** Where things are made, a hash for each fact, whatever the things are called. */
  namelessIn(state: State): number[] | undefined;
  /** Where the actions that the laws expect to work lead, but for those that would end the episode. */
  movesFrom(state: State): { action: Atom; next: State }[];
}

interface Node {
  readonly state: State;
  readonly depth: number;
  readonly from?: { readonly node: Node; readonly action: Atom };
}

/** Limits of work: with nothing in hand, and with some try in hand. */
export interface Effort {
  readonly searching: number;
  readonly improving: number;
}

export class RouteSearch {
  /** A state's best try only gets less telling as more is tried, so what was found there bounds it. */
  private readonly bounds = new Map<number, { least: number; merit: number }>();
  private readonly moves = new Map<number, ReturnType<Terrain['movesFrom']>>();

  constructor(private readonly terrain: Terrain) {}

  /** The best route to a try of at least this value. */
  route(start: State, least: number, effort: Effort): Route | undefined {
    const [seen, met] = [new Set([start.hash]), new Set<number>()];
    const queues: Node[][] = [[{ state: start, depth: 0 }], []];
    const heads = [0, 0];
    let best: { node: Node; found: Try; worth: number } | undefined;
    for (let [work, turn] = [0, 0]; work < (best ? effort.improving : effort.searching); turn++) {
      const open = [0, 1].filter((i) => heads[i] < queues[i].length);
      if (open.length === 0) break;
      const which = open[turn % 3 === 2 ? open.length - 1 : 0];
      const node = queues[which][heads[which]++];
      const worthOf = (merit: number): number => merit / (1 + STEP_SHARE * node.depth);
      if (best && worthOf(MOST_MERIT) <= best.worth) continue;
      const bound = this.bounds.get(node.state.hash);
      if (node.depth === 0 || !bound || bound.least > least || worthOf(bound.merit) > (best?.worth ?? 0)) {
        const { best: found, work: spent } = this.terrain.bestIn(node.state, least);
        const merit = found?.interest.merit ?? 0;
        work += spent;
        this.bounds.set(node.state.hash, { least, merit });
        if (found && worthOf(merit) > (best?.worth ?? 0)) best = { node, found, worth: worthOf(merit) };
      }
      if (best && MOST_MERIT / (1 + STEP_SHARE * (node.depth + 1)) <= best.worth) continue;
      for (const { action, next } of this.movesFrom(node.state)) {
        work += 0.1;
        if (!addNew(seen, next.hash) || next.hasOutgrown(start, MORE_FACTS)) continue;
        const nameless = this.terrain.namelessIn(next)?.sort(ascending);
        if (nameless && !addNew(seen, sumOfHashes(nameless))) continue;
        const known = met.size;
        const shape = shapeOf(next);
        met.add(shape);
        // A second thing of a kind is news too.
        const facts = nameless?.map((hash, i) => hash + Number(hash === nameless[i - 1]));
        for (const hash of facts ?? next.minus(node.state).map(atomHash)) met.add(shape + hash);
        queues[met.size > known ? 0 : 1].push({ state: next, depth: node.depth + 1, from: { node, action } });
      }
      work += 1;
    }
    return best && routeTo(best.node, best.found);
  }

  movesFrom(state: State): ReturnType<Terrain['movesFrom']> {
    let moves = this.moves.get(state.hash);
    if (!moves) this.moves.set(state.hash, (moves = this.terrain.movesFrom(state)));
    return moves;
  }
}

function routeTo(end: Node, found: Try): Route {
  const [actions, states] = [[found.action], [end.state]];
  for (let node = end; node.from; node = node.from.node) {
    actions.unshift(node.from.action);
    states.unshift(node.from.node.state);
  }
  return { ...found, actions, states };
}

/** Which predicates have any fact. An old fact is met anew in a state of another shape, as a place is with a key in hand. */
function shapeOf({ relations }: State): number {
  let shape = 0;
  for (const [predicate, { rows }] of relations)
    if (rows.length > 0) shape += atomHash({ predicate, row: [] }) % 2 ** 40;
  return shape;
}
