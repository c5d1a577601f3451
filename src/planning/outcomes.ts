// The states that some firings may lead to, by the draws among them.
import { cheapest, cheapestFew, grouped, memo } from '../logic/collections.js';
import { hashOf } from '../logic/hash.js';
import { sumBy } from '../logic/sums.js';
import { stateAfter, type Firing } from './firings.js';
import { atomHash, type State } from './state.js';

/** Independent chances multiply outcomes, so only the likeliest are followed. */
export const MOST_OUTCOMES = 64;
/** Enough to tell whether what was seen is allowed, since the outcome that is most like it comes with them. */
export const CHECKED_OUTCOMES = 12;
const NEGLIGIBLE = 1e-9;
const LUCK_STEPS = 2 ** 20;

export interface Prospect {
  readonly probability: number;
  readonly state: State;
}

/** How one draw goes, or several. */
interface Way {
  readonly probability: number;
  readonly taken: readonly Firing[];
}

/** The likeliest first. Of more than `most`, the one that is most like `seen` is kept too. */
export function outcomesOf(state: State, firings: readonly Firing[], most: number, seen?: State): Prospect[] {
  if (firings.every(({ law }) => !law.chance)) return [{ probability: 1, state: stateAfter(state, firings) }];
  const sure = { probability: 1, taken: firings.filter(({ law }) => !law.chance) };
  const draws = [...drawsAmong(firings, state)].map(waysOf);
  // Of very many draws, only the closest can go another way in the likeliest outcomes.
  const open =
    draws.length > most
      ? cheapestFew(draws, Infinity, ([first, second]) => -(second?.probability ?? 0) / first.probability)
      : draws;
  const isApart = (ways: readonly Way[], i: number): boolean => i >= most && isOfOneThing(ways);
  let branches = [joined([sure, ...open.filter(isApart).map(([first]) => first)])];
  for (const ways of open.filter((each, i) => !isApart(each, i))) {
    // Rival laws may come to the same state, and so be likelier together.
    const kept = most === 1 && !isOfOneThing(ways) ? MOST_OUTCOMES : most;
    branches = likeliestOf(
      branches.flatMap((branch) => ways.map((way) => joined([branch, way]))),
      kept,
    );
  }
  const merged = new Map<number, Prospect>();
  for (const { probability, taken } of branches) {
    const next = stateAfter(state, taken);
    merged.set(next.hash, { probability: probability + (merged.get(next.hash)?.probability ?? 0), state: next });
  }
  if (seen && !merged.has(seen.hash) && branches.length >= most) {
    const { probability, taken } = nearestTo(seen, state, sure, draws);
    const next = stateAfter(state, taken);
    memo(merged, next.hash, () => ({ probability, state: next }));
  }
  return [...merged.values()].sort((a, b) => b.probability - a.probability);
}

/** The likeliest first. */
function waysOf(rivals: readonly Firing[]): Way[] {
  const total = Math.max(1, sumBy(rivals, chanceOf));
  const ways = rivals.map((firing) => ({ probability: chanceOf(firing) / total, taken: [firing] }));
  const rest = ways.reduce((left, { probability }) => left - probability, 1);
  return likeliestOf(rest > NEGLIGIBLE ? [...ways, { probability: rest, taken: [] }] : ways, Infinity);
}

function chanceOf({ law, share = 1 }: Firing): number {
  return law.chance!.probability * share;
}

function isOfOneThing(ways: readonly Way[]): boolean {
  return ways.some(({ taken }) => taken[0]?.law.chance!.each);
}

function joined(ways: readonly Way[]): Way {
  return {
    probability: ways.reduce((product, { probability }) => product * probability, 1),
    taken: ways.flatMap(({ taken }) => taken),
  };
}

/** Each draw in turn goes the way that comes nearest. One for a single thing is told by that thing alone. */
function nearestTo(seen: State, state: State, sure: Way, draws: readonly (readonly Way[])[]): Way {
  const came = ({ added, deleted }: Firing): boolean =>
    added.every((fact) => seen.has(fact)) && deleted.every((fact) => !seen.has(fact));
  const own = draws
    .filter(isOfOneThing)
    .map(
      (ways) =>
        ways.find(({ taken }) => taken.length > 0 && came(taken[0])) ??
        ways.find(({ taken }) => taken.length === 0) ??
        ways[0],
    );
  return draws
    .filter((ways) => !isOfOneThing(ways))
    .reduce(
      (before, ways) =>
        cheapest(
          ways.map((way) => joined([before, way])),
          ({ taken }) => distanceBetween(stateAfter(state, taken), seen),
        ),
      joined([sure, ...own]),
    );
}

/** So many, and one more whatever its probability. */
export function likeliestOf<T extends Pick<Prospect, 'probability'>>(all: T[], most: number, also?: T): T[] {
  const kept = all.sort((a, b) => b.probability - a.probability).slice(0, most);
  return also && !kept.includes(also) ? [...kept, also] : kept;
}

export function distanceBetween(a: State, b: State): number {
  return a.minus(b).length + b.minus(a).length;
}

/** The same seed decides each draw in the same way, whatever the state and the action. */
export function drawnOutcome(state: State, firings: readonly Firing[], seed: number): State {
  const taken = [...drawsAmong(firings, state)].flatMap((rivals) => {
    const [{ law, added, deleted }] = rivals;
    const subject = law.chance!.each ? [...deleted, ...added][0].row : [];
    let luck = luckOf(hashOf([seed, law.chance!.choice, ...subject])) * Math.max(1, sumBy(rivals, chanceOf));
    return rivals.find((each) => (luck -= chanceOf(each)) < 0) ?? [];
  });
  return stateAfter(state, [...firings.filter(({ law }) => !law.chance), ...taken]);
}

/** The firings that exclude each other. One that is drawn by itself and would change nothing needs no draw. */
function drawsAmong(firings: readonly Firing[], state: State): Iterable<Firing[]> {
  const matters = ({ law, added, deleted }: Firing): boolean =>
    !law.chance!.each || added.some((fact) => !state.has(fact)) || deleted.some((fact) => state.has(fact));
  const chancy = firings.filter((firing) => firing.law.chance && matters(firing));
  return chancy.length === 0 ? [] : grouped(chancy, drawOf).values();
}

/** The same for the firings of chances that exclude each other. */
export function drawOf(firing: Firing): unknown {
  const [{ choice, each }, [taken]] = [firing.law.chance!, firing.deleted];
  return !each ? choice : taken ? `${choice} ${atomHash(taken)}` : firing;
}

/** From 0 to 1. */
export function luckOf(hash: number): number {
  return (hash % LUCK_STEPS) / LUCK_STEPS;
}
