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
  /** In a partial world, the entities that are in sight both before and after. */
  private readonly inSight?: ReadonlySet<number>;
  /** Those that were really seen before it, if others were only remembered. */
  private readonly inView?: ReadonlySet<number>;

  constructor(
    readonly experience: Experience,
    private readonly signature: Signature,
  ) {
    if (!signature.partial) return;
    const shown = VIEWS.get(experience.trail.states[experience.time + 1]) ?? [];
    const later = new Set([...entitiesIn(experience.after, signature), ...shown]);
    this.inSight = new Set([...entitiesIn(experience.before, signature)].filter((entity) => later.has(entity)));
    this.inView = VIEWS.get(experience.trail.states[experience.time]);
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

  /** The same of any fact, readings too. */
  isInSight({ predicate, row }: Atom): boolean {
    const sorts = this.signature.perceived.get(predicate);
    if (!sorts) return false;
    if (!this.inSight) return true;
    // A fact about something that was only remembered may have held all along, unless it replaces the one of its kind.
    const { before, after } = this.experience;
    const isSole = [before, after].every((state) => state.facts(predicate).rows.length === 1);
    const isShown = (entity: number): boolean =>
      this.inSight!.has(entity) && (isSole || (this.inView?.has(entity) ?? true));
    return row.every((symbol, i) => !isEntity(sorts[i]) || isShown(symbol));
  }
}

/** For a state that was filled out from memory, the entities that were in view, or had just been used up. */
export const VIEWS = new WeakMap<State, ReadonlySet<number>>();
const ENTITIES = new WeakMap<State, ReadonlySet<number>>();

/** The entities that a state's perceived facts mention. */
export function entitiesIn(state: State, { perceived }: Signature): ReadonlySet<number> {
  const known = ENTITIES.get(state);
  if (known) return known;
  const entities = new Set<number>();
  for (const [predicate, sorts] of perceived) {
    sorts.forEach((sort, position) => {
      if (isEntity(sort)) for (const row of state.facts(predicate).rows) entities.add(row[position]);
    });
  }
  ENTITIES.set(state, entities);
  return entities;
}
