// The way to the most wanted trial: R-max over the graph of sights, where that trial pays and nothing else does.
import { Solution, type Option } from '../../../planning/values.js';
import type { Abstraction } from './abstraction.js';
import { SAFE, type Curiosity } from './curiosity.js';
import type { Tally, Transition } from './tally.js';
import type { Sight } from './sights.js';
import { optionOver } from './valuation.js';

/** The way is sought among this many sights around the agent, and this many outcomes of each move. */
const HORIZON = { sights: 60, outcomes: 6 };
const DISCOUNT = 0.9;
/** A way with a lower discounted chance of arriving is no way. */
const LEAST_PROSPECT = 0.05;

export interface Heading {
  /** Equally good, by their places in the sight. */
  readonly moves: readonly number[];
  /** Whether they are the trial itself, or only on the way to one. */
  readonly arrived: boolean;
}

interface Guides {
  readonly tally: Tally;
  readonly abstraction: Abstraction;
  readonly curiosity: Curiosity;
}

interface Exit {
  readonly urge: number;
  readonly outcomes: readonly Transition[];
}

/** In haste, it makes only the trials that may end the episode, for which there is no other time. */
export function headingFrom(here: Sight, guides: Guides, inHaste: boolean): Heading | undefined {
  const { curiosity } = guides;
  const sequels = inHaste ? [] : curiosity.untriedSequels(here);
  if (sequels.length > 0) return { moves: sequels, arrived: true };
  const trialsHere = (urge: number): Heading | undefined => {
    const places = [...here.moves.keys()].filter((place) => curiosity.urge(here, place) === urge);
    return places.length > 0 ? { moves: curiosity.leastChanging(here, places), arrived: true } : undefined;
  };
  const atHand = inHaste ? undefined : trialsHere(SAFE);
  if (atHand) return atHand;
  const map = mapAround(here, guides);
  const urges = new Set([...map.values()].flat().map(({ urge }) => urge));
  for (const urge of [...urges].sort((a, b) => b - a)) {
    const heading = urge === 0 || (inHaste && urge === SAFE) ? undefined : (trialsHere(urge) ?? wayTo(urge, map));
    if (heading) return heading;
  }
  return undefined;
}

/** The nearest sights first. A move that is untried and not wanted is expected to do as it did in similar sights. */
function mapAround(here: Sight, { tally, abstraction, curiosity }: Guides): Map<Sight, Exit[]> {
  const exitOf = (sight: Sight, place: number): Exit => {
    const [urge, own] = [curiosity.urge(sight, place), tally.from(sight, place)];
    const outcomes = own.length > 0 || urge > 0 ? own : abstraction.precedents(sight, sight.moves[place]);
    return { urge, outcomes: outcomes.some(({ ends }) => ends) ? [] : outcomes.slice(-HORIZON.outcomes) };
  };
  const map = new Map<Sight, Exit[]>([[here, []]]);
  for (const [sight, exits] of map) {
    exits.push(...sight.moves.map((_, place) => exitOf(sight, place)));
    for (const { to } of exits.flatMap(({ outcomes }) => outcomes))
      if (!map.has(to) && map.size < HORIZON.sights) map.set(to, []);
  }
  return map;
}

function wayTo(urge: number, map: ReadonlyMap<Sight, readonly Exit[]>): Heading | undefined {
  const numbers = new Map([...map.keys()].map((sight, number) => [sight, number]));
  const optionOf = (exit: Exit): Option =>
    exit.urge === urge
      ? { reward: 1, next: [] }
      : { ...optionOver(exit.outcomes, (next) => numbers.get(next)), reward: 0 };
  const graph = [...map.values()].map((exits) => exits.map(optionOf));
  const solution = new Solution(graph, { discount: DISCOUNT, tolerance: 1e-3 });
  return Math.max(...solution.worths(0)) < LEAST_PROSPECT ? undefined : { moves: solution.best(0), arrived: false };
}
