import { variablesOf } from '../../../logic/term.js';
import { termKey } from '../../../logic/canonical.js';
import { typeOfVariable } from '../../../theory/concepts/fragment.js';
import type { Percept, Perception } from '../../perception.js';

/** By this many sightings, those that could be placed have shown that the world can be mapped. */
const DECISIVE_LEAD = 4;

/**
 * Tells whether laws can find their way in a partial world. They can if what comes into view is related to things that
 * were in view already, as a cell is to its neighbour. If it is related to nothing but the agent, the agent is adrift.
 */
export class Bearings {
  /** Sightings that could be placed, less those that could not. */
  private lead = 0;
  private sightings = 0;
  /** This episode's entities by sort. One that is alone in its sort is taken for the agent. */
  private met = new Map<string, Set<string>>();
  private view = { entities: new Set<string>(), key: '' };

  constructor(private readonly perception: Perception) {}

  get isAdrift(): boolean {
    return this.lead < 0;
  }

  get isMapped(): boolean {
    return this.lead >= DECISIVE_LEAD;
  }

  begin(percept: Percept): void {
    this.met = new Map();
    this.look(percept);
  }

  note(percept: Percept): void {
    const before = this.view;
    const links = this.look(percept);
    const isNew = (entity: string): boolean => !before.entities.has(entity);
    const isLandmark = (entity: string): boolean => !isNew(entity) && this.met.get(typeOfVariable(entity))!.size > 1;
    if ([...this.view.entities].some(isNew)) {
      if (this.sightings++ === 0) this.lead = 0;
      this.lead += links.some((link) => link.some(isNew) && link.some(isLandmark)) ? 1 : -1;
    } else if (this.sightings === 0 && this.view.key !== before.key) {
      // Some worlds name nothing that they show.
      this.lead = [...this.view.entities].some(isLandmark) ? 0 : -1;
    }
  }

  /** Returns the entities of each fact. */
  private look({ facts, entities }: Percept): string[][] {
    const lifted = facts.map((fact) => this.perception.lifted(fact, entities));
    this.view = { entities: variablesOf(lifted), key: lifted.map((fact) => termKey(fact)).join() };
    for (const entity of this.view.entities) {
      const sort = typeOfVariable(entity);
      this.met.set(sort, (this.met.get(sort) ?? new Set<string>()).add(entity));
    }
    return lifted.map((fact) => [...variablesOf([fact])]);
  }
}
