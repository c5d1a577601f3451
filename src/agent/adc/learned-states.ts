// Algorithm 6, lines 4 and 5: a state is the conjunction of the concepts that hold.
import type { Literal } from '../../logic/term.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { Recogniser } from './recogniser.js';

/** Past this, a new situation is valued by its concepts alone. */
const MOST_STATES = 20_000;

export interface State {
  readonly id: number;
  /** Concept ids, ascending. */
  concepts: readonly number[];
  /** The newest concept when the state was made. Later ones may have split it. */
  readonly era: number;
}

export class LearnedStates {
  private byConcepts = new Map<string, State>();
  /** For each era, latest first, its states by the concepts that they had then. */
  private byEra: [number, Map<string, State>][] = [];
  /** The facts of a situation in each state, by which it is described anew when the concepts change. */
  private readonly witnesses = new Map<State, readonly Literal[]>();
  private era = -1;
  private lastId = 0;

  constructor(stored: readonly State[] = []) {
    this.index(stored);
  }

  get all(): State[] {
    return [...this.byConcepts.values()];
  }

  get size(): number {
    return this.byConcepts.size;
  }

  find(concepts: readonly number[]): State | undefined {
    return this.byConcepts.get(concepts.join());
  }

  /** The state that this situation would have been in, before the concepts that now tell the two apart. */
  origin(concepts: readonly number[]): State | undefined {
    for (const [era, states] of this.byEra) {
      const state = states.get(keyIn(era, concepts));
      if (state) return state;
    }
    return undefined;
  }

  create(concepts: readonly number[], facts: readonly Literal[]): State | undefined {
    if (this.size >= MOST_STATES) return undefined;
    const state = { id: ++this.lastId, concepts, era: this.era };
    this.witnesses.set(state, facts);
    this.file(state);
    return state;
  }

  /** Describes every state by these concepts. Of two that become equal, the older stays. */
  refine(concepts: readonly Concept[], added: readonly Concept[]): void {
    const kept = new Set(concepts.map(({ id }) => id));
    const recogniser = new Recogniser(added, false);
    const states = this.all;
    for (const state of states) {
      const gained = recogniser.matches(this.witnesses.get(state) ?? []).map(({ concept }) => concept.id);
      state.concepts = [...state.concepts.filter((id) => kept.has(id)), ...gained].sort((a, b) => a - b);
    }
    this.era = Math.max(this.era, ...kept);
    this.index(states);
  }

  private index(states: readonly State[]): void {
    this.byConcepts = new Map();
    this.byEra = [];
    for (const state of states) {
      if (this.find(state.concepts)) this.witnesses.delete(state);
      else this.file(state);
    }
  }

  private file(state: State): void {
    this.byConcepts.set(state.concepts.join(), state);
    if (this.byEra[0]?.[0] !== state.era) this.byEra.unshift([state.era, new Map<string, State>()]);
    this.byEra[0][1].set(keyIn(state.era, state.concepts), state);
  }
}

function keyIn(era: number, concepts: readonly number[]): string {
  return concepts.filter((id) => id <= era).join();
}
