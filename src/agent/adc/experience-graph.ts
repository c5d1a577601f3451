import { termKey } from '../../logic/canonical.js';
import { literal, type Literal } from '../../logic/term.js';
import type { ExperienceGraph } from '../../theory/concepts/formation.js';
import { entityVariable, MEASUREMENT, momentOf, stemOf, type Moment } from '../../theory/concepts/fragment.js';
import type { Percept, Perception } from '../perception.js';
import { kindOf, termOf } from '../vocabulary.js';
import type { Action } from '../world.js';

/** The graph that grows while the agent explores: a moment for each percept, and an edge for each action. */
export class GrowingGraph {
  private graph: ExperienceGraph = { moments: [], transitions: [] };
  private latest?: Moment;

  constructor(private readonly perception: Perception) {}

  get size(): number {
    return this.graph.moments.length;
  }

  /** The action is the one that led here. The first percept of an episode has none. */
  add(percept: Percept, action?: Action): void {
    const lifted = (facts: readonly Literal[]): Literal[] =>
      facts.map((fact) => this.perception.lifted(fact, percept.entities));
    const facts = lifted(percept.facts);
    const moment = momentOf(facts);
    // An action changes the world, not the goal, so only the moment itself holds the goal's facts.
    this.graph.moments.push(percept.unmet.length === 0 ? moment : momentOf([...facts, ...lifted(percept.unmet)]));
    if (action && this.latest)
      this.graph.transitions.push({ before: this.latest, action: this.lifted(action, percept), after: moment });
    this.latest = moment;
  }

  /** Hands over the graph, and starts a new one. */
  take(): ExperienceGraph {
    const { graph } = this;
    this.graph = { moments: [], transitions: [] };
    return graph;
  }

  private lifted([name, ...values]: Action, { entities }: Percept): Literal {
    const args = this.perception.vocabulary.description.actions[name].map((type, position) => {
      const term = termOf(values[position]);
      if (typeof type !== 'string' || kindOf(type) !== 'entity')
        return kindOf(type) === 'attribute' ? term : MEASUREMENT;
      return entities.get(termKey(term)) ?? entityVariable(stemOf(type), term);
    });
    return literal(name, args);
  }
}
