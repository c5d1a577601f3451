import { termKey } from '../../../logic/canonical.js';
import { isVariable, variablesOf } from '../../../logic/term.js';
import { typeOfVariable } from '../../../theory/concepts/fragment.js';
import type { Percept, Perception } from '../../perception.js';
import { termOf } from '../../vocabulary.js';
import { viewKeyOf } from './sights.js';

/** By this many sightings, those that could be placed have shown that the world can be mapped. */
const DECISIVE_LEAD = 4;
/**
 * A world that does not call itself partial is taken for it after this many sightings, in this share of its steps, since
 * noise causes fewer. Some things must have come back too, or they may just be made and used up.
 */
const UNDECLARED = { sightings: 3, share: 0.1, returns: 2 };

/**
 * Tells whether laws can find their way in a partial world. They can if what comes into view is related to things that
 * were in view already, as a cell is to its neighbour. If it is related to nothing but the agent, the agent is adrift.
 */
export class Placement {
  /** Sightings that could be placed, less those that could not. */
  private lead = 0;
  private sightings = 0;
  private returns = 0;
  private steps = 0;
  private last!: Percept;
  /** The entities that this episode has shown, by their keys. */
  private met = new Map<string, string>();

  constructor(
    private readonly perception: Perception,
    private partial: boolean,
  ) {}

  get isPartial(): boolean {
    return this.partial;
  }

  get isAdrift(): boolean {
    return this.partial && this.lead < 0;
  }

  get isMapped(): boolean {
    return this.lead >= DECISIVE_LEAD;
  }

  begin(percept: Percept): void {
    this.met = new Map();
    this.meet(percept);
  }

  note(percept: Percept): void {
    const [before, now, met] = [this.last, percept.entities, this.met.size];
    this.meet(percept);
    this.steps++;
    const lacks = (one: Percept, other: Percept): boolean =>
      [...other.entities.keys()].some((key) => !one.entities.has(key));
    this.returns += Number(this.met.size === met && lacks(percept, before) && lacks(before, percept));
    // Unless the world says that things go out of sight, one has to make way for a stranger.
    if (this.partial ? lacks(before, percept) : this.met.size > met && lacks(percept, before)) {
      if (this.sightings++ === 0) this.lead = 0;
      this.lead += this.isPlaced(percept, before) ? 1 : -1;
      this.partial ||=
        this.returns >= UNDECLARED.returns &&
        this.sightings >= Math.max(UNDECLARED.sightings, UNDECLARED.share * this.steps);
    } else if (
      this.partial &&
      this.sightings === 0 &&
      viewKeyOf(percept, this.perception) !== viewKeyOf(before, this.perception)
    ) {
      // Some worlds name nothing that they show.
      this.lead = [...now.keys()].some((key) => this.hasPeers(this.met.get(key)!)) ? 0 : -1;
    }
  }

  /** Whether actions could name a newcomer already, or a fact relates it to a thing that was there before. */
  private isPlaced({ facts, entities }: Percept, before: Percept): boolean {
    const { objects = {}, actions = [] } = before.observation;
    const listed = [...Object.values(objects).flat(), ...actions.flatMap(([, ...values]) => values)].map((value) =>
      termKey(termOf(value)),
    );
    if (listed.some((key) => entities.has(key) && !before.entities.has(key))) return true;
    const earlier = variablesOf([...before.entities.values()]);
    return facts.some((fact) => {
      const involved = [...variablesOf([this.perception.lifted(fact, entities)])];
      return (
        involved.some((each) => !earlier.has(each)) && involved.some((each) => earlier.has(each) && this.hasPeers(each))
      );
    });
  }

  /** An entity that is alone in its sort is taken for the agent. */
  private hasPeers(entity: string): boolean {
    return [...this.met.values()].some((other) => other !== entity && typeOfVariable(other) === typeOfVariable(entity));
  }

  private meet(percept: Percept): void {
    this.last = percept;
    for (const [key, entity] of percept.entities) if (isVariable(entity)) this.met.set(key, entity.name);
  }
}
