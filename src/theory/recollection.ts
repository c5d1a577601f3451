import { memo } from '../logic/collections.js';
import type { Language } from '../planning/language.js';
import type { State } from '../planning/state.js';
import type { Entry } from './evidence.js';
import { recall } from './insights/history/recall.js';
import type { Experience, Trail } from './laws/experience.js';
import type { Concept } from './theory.js';

/** Sees the past by a set of concepts: what an episode has shown of its objects holds from its start. What is ignored is left out. */
export class Recollection {
  private readonly concepts: readonly Concept[];
  private readonly states = new WeakMap<State, { trail: Trail; known: number; state: State }>();
  private readonly views = new WeakMap<State, State>();
  private readonly recalled = new WeakMap<Trail, { length: number; atoms: ReturnType<typeof recall> }>();

  constructor(
    concepts: readonly Concept[],
    private readonly language: Language,
    private readonly ignored: ReadonlySet<string> = new Set(),
  ) {
    this.concepts = concepts.filter(({ origin }) => origin === 'history');
  }

  stateAt(trail: Trail, time: number): State {
    const seen = trail.states[time];
    const plain = this.ignored.size === 0 ? seen : memo(this.views, seen, () => seen.without(this.ignored));
    if (this.concepts.length === 0) return plain;
    if (this.recalled.get(trail)?.length !== trail.states.length) {
      this.recalled.set(trail, { length: trail.states.length, atoms: recall(this.concepts, trail, this.language) });
    }
    const { atoms } = this.recalled.get(trail)!;
    const cached = this.states.get(plain);
    if (cached?.trail === trail && cached.known === atoms.length) return cached.state;
    const state = plain.changed(atoms);
    this.states.set(plain, { trail, known: atoms.length, state });
    return state;
  }

  experienceOf({ trail, time, action, reward, ends, reached, refused }: Entry): Experience {
    const before = this.stateAt(trail, time);
    return {
      trail,
      time,
      action,
      reward,
      ends,
      reached,
      before,
      after: refused ? before : this.stateAt(trail, time + 1),
    };
  }
}
