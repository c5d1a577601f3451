// The states that some firings may lead to, by the draws among them.
import { cheapest, grouped } from '../logic/collections.js';
import { hashOf } from '../logic/hash.js';
import { stateAfter, type Firing } from './firings.js';
import type { State } from './state.js';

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

/** The likeliest first. Of more than `most`, the one that is most like `seen` is kept too. */
export function outcomesOf(state: State, firings: readonly Firing[], most: number, seen?: State): Prospect[] {
  if (firings.every(({ law }) => !law.chance)) return [{ probability: 1, state: stateAfter(state, firings) }];
  let branches = [{ probability: 1, taken: firings.filter(({ law }) => !law.chance) }];
  let [nearest] = branches;
  for (const rivals of drawsAmong(firings, state)) {
    // Rival laws may come to the same state, and so be likelier together.
    const kept = most === 1 && !rivals[0].law.chance!.each ? MOST_OUTCOMES : most;
    const options = rivals.map((firing) => ({ probability: firing.law.chance!.probability, taken: [firing] }));
    const rest = options.reduce((left, { probability }) => left - probability, 1);
    if (rest > NEGLIGIBLE) options.push({ probability: rest, taken: [] });
    const forks = branches.map((branch) =>
      options.map((option) => ({
        probability: branch.probability * option.probability,
        taken: [...branch.taken, ...option.taken],
      })),
    );
    if (seen)
      nearest = cheapest(forks[branches.indexOf(nearest)], ({ taken }) =>
        distanceBetween(stateAfter(state, taken), seen),
      );
    branches = likeliestOf(forks.flat(), kept, seen && nearest);
  }
  const merged = new Map<number, Prospect>();
  for (const { probability, taken } of branches) {
    const next = stateAfter(state, taken);
    merged.set(next.hash, { probability: probability + (merged.get(next.hash)?.probability ?? 0), state: next });
  }
  return [...merged.values()].sort((a, b) => b.probability - a.probability);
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
    const subject = law.chance!.each ? [...added, ...deleted][0].row : [];
    let luck = luckOf(hashOf([seed, law.chance!.choice, ...subject]));
    return rivals.find((each) => (luck -= each.law.chance!.probability) < 0) ?? [];
  });
  return stateAfter(state, [...firings.filter(({ law }) => !law.chance), ...taken]);
}

/** The firings that exclude each other. One that is drawn by itself and would change nothing needs no draw. */
function drawsAmong(firings: readonly Firing[], state: State): Iterable<Firing[]> {
  const matters = ({ law, added, deleted }: Firing): boolean =>
    !law.chance!.each || added.some((fact) => !state.has(fact)) || deleted.some((fact) => state.has(fact));
  const chancy = firings.filter((firing) => firing.law.chance && matters(firing));
  return chancy.length === 0
    ? []
    : grouped(chancy, (firing) => (firing.law.chance!.each ? firing : firing.law.chance!.choice)).values();
}

/** From 0 to 1. */
export function luckOf(hash: number): number {
  return (hash % LUCK_STEPS) / LUCK_STEPS;
}
