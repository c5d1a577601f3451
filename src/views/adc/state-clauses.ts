import type { State } from '../../agent/adc/learned-states.js';
import { increment, memo } from '../../logic/collections.js';
import { subsumes } from '../../logic/subsumption.js';
import { literal, type Clause } from '../../logic/term.js';
import type { Concept } from '../../theory/concepts/concept.js';
import type { Lexicon } from './lexicon.js';

/**
 * Each state as the concepts that hold in it, less those that another implies. Where a state is part of a richer one,
 * it also denies enough concepts to tell the two apart, so that a known situation is in exactly one state.
 */
export function stateClauses(states: readonly State[], concepts: readonly Concept[], lexicon: Lexicon): Clause[] {
  const byId = new Map(concepts.map((concept) => [concept.id, concept]));
  const implies = memoisedImplication(byId);
  const statesWith = new Map(concepts.map(({ id }): [number, Set<State>] => [id, new Set()]));
  for (const state of states) for (const id of state.concepts) statesWith.get(id)!.add(state);

  return states.map((state) => {
    const stated = state.concepts.filter(
      (id) =>
        !state.concepts.some((other) => other !== id && implies(other, id) && !(other > id && implies(id, other))),
    );
    const [rarest = states, ...others] = stated.map((id) => statesWith.get(id)!).sort((a, b) => a.size - b.size);
    const richer = [...rarest].filter((other) => other !== state && others.every((holders) => holders.has(other)));
    const denied = tellingApart(state, richer, byId);
    const call = (id: number): ReturnType<Lexicon['call']> => lexicon.call(byId.get(id)!);
    return {
      head: literal('state', [state.id]),
      body: [...stated.map(call), ...denied.map((id) => literal('\\+', [call(id)]))],
    };
  });
}

function memoisedImplication(byId: ReadonlyMap<number, Concept>): (specific: number, general: number) => boolean {
  const known = new Map<number, Map<number, boolean>>([...byId.keys()].map((id) => [id, new Map()]));
  return (specific, general) =>
    memo(known.get(specific)!, general, () => subsumes(byId.get(general)!.body, byId.get(specific)!.body));
}

/** A short relation reads best: "not grabbing anything" says more than "no red square in sight". */
function obscurity({ body, parameters }: Concept): number {
  return body.length + (parameters.length < 2 ? 3 : 0);
}

/** Few concepts that are false in the state, of which each richer state has one: a greedy cover, simplest first. */
function tellingApart(state: State, richer: readonly State[], byId: ReadonlyMap<number, Concept>): number[] {
  const own = new Set(state.concepts);
  const denied: number[] = [];
  let left = richer.map(({ concepts }) => concepts.filter((id) => !own.has(id))).filter((extra) => extra.length > 0);
  while (left.length > 0) {
    const counts = new Map<number, number>();
    for (const extra of left) for (const id of extra) increment(counts, id);
    const [[best]] = [...counts].sort(
      ([a, inA], [b, inB]) => inB - inA || obscurity(byId.get(a)!) - obscurity(byId.get(b)!) || a - b,
    );
    denied.push(best);
    left = left.filter((extra) => !extra.includes(best));
  }
  return denied;
}
