import type { Atom, State } from '../../planning/state.js';
import type { Experience } from './experience.js';
import { isEntity, isQuantity, type Signature } from './signature.js';

export interface Change {
  readonly added: boolean;
  readonly atom: Atom;
}

/** `+name/arity` or `-name/arity`. */
export function kindOf({ added, atom }: { added: boolean; atom: Pick<Atom, 'predicate'> }): string {
  return (added ? '+' : '-') + atom.predicate;
}

export function differences(from: State, to: State): Change[] {
  return [
    ...to.minus(from).map((atom) => ({ added: true, atom })),
    ...from.minus(to).map((atom) => ({ added: false, atom })),
  ];
}

/** What one step shows about the predicates that have no numbers. */
export class Showing {
  /** In a partial world, the entities that are in view both before and after, or that the step made or used up. */
  private readonly inSight?: ReadonlySet<number>;
  private readonly sole?: ReadonlySet<string>;

  constructor(
    readonly experience: Experience,
    private readonly signature: Signature,
  ) {
    if (!signature.partial) return;
    const { trail, time, before, after } = experience;
    const [earlier, later] = [time, time + 1].map((at) => VIEWS.get(trail.states[at]));
    // An action that was refused has no step of its own.
    const last = before === after ? earlier : later;
    const now = last?.entities ?? entitiesIn(after, signature);
    const stayed = [...(earlier?.entities ?? entitiesIn(before, signature))].filter((entity) => now.has(entity));
    [this.inSight, this.sole] = [new Set([...stayed, ...(last?.usedUp ?? []), ...(last?.made ?? [])]), last?.sole];
  }

  /** How the state after the step differs from `base`, which by default is the state before it. */
  changes(base: State = this.experience.before): Change[] {
    return differences(base, this.experience.after).filter(({ atom }) => this.shows(atom));
  }

  /** Whether the step tells if this fact holds after it. */
  shows(fact: Atom): boolean {
    const { perceived, given } = this.signature;
    return this.isInSight(fact) && !perceived.get(fact.predicate)!.some(isQuantity) && !given?.has(fact.predicate);
  }

  /** Whether the step tells what became of the thing. */
  sees(entity: number): boolean {
    return this.inSight?.has(entity) ?? true;
  }

  /** Whether it tells if this fact holds, be it a reading. */
  isInSight({ predicate, row }: Atom): boolean {
    const sorts = this.signature.perceived.get(predicate);
    if (!sorts) return false;
    if (!this.inSight) return true;
    // A fact about something out of view may have held all along, unless there is only ever one of its kind.
    const isShown = (entity: number): boolean =>
      this.inSight!.has(entity) ||
      (this.sole?.has(predicate) === true && entitiesIn(this.experience.before, this.signature).has(entity));
    return row.every((symbol, i) => !isEntity(sorts[i]) || isShown(symbol));
  }
}

/** What was really seen of a state that was filled out from memory. */
export interface View {
  readonly entities: ReadonlySet<number>;
  /** By the step that led to it. */
  readonly made: readonly number[];
  readonly usedUp: readonly number[];
  /** The predicates that have had exactly one fact in every view. */
  readonly sole: ReadonlySet<string>;
}

export const VIEWS = new WeakMap<State, View>();

/** Whether the fact is about an entity that the state does not mention. */
export function namesStranger({ predicate, row }: Atom, state: State, signature: Signature): boolean {
  const [sorts, known] = [signature.perceived.get(predicate)!, entitiesIn(state, signature)];
  return row.some((symbol, i) => isEntity(sorts[i]) && !known.has(symbol));
}

const ENTITIES = new WeakMap<State, ReadonlySet<number>>();

/** The entities that a state's perceived facts mention. */
export function entitiesIn(state: State, { perceived }: Signature): ReadonlySet<number> {
  const known = ENTITIES.get(state);
  if (known) return known;
  const entities = new Set<number>();
  for (const [predicate, sorts] of perceived) {
    sorts.forEach((sort, position) => {
      if (isEntity(sort)) for (const symbol of state.facts(predicate).symbolsAt(position)) entities.add(symbol);
    });
  }
  ENTITIES.set(state, entities);
  return entities;
}
