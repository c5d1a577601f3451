import { Query } from '../../logic/database.js';
import { Program } from '../../logic/program.js';
import { connectedOrder } from '../../logic/subsumption.js';
import { indicatorOf, nameOf, type Literal, type Term } from '../../logic/term.js';
import type { Concept } from '../../theory/concepts/concept.js';
import type { Vocabulary } from '../vocabulary.js';

const NO_CLAUSES = new Program([]);

/** A concept that holds, and of which entities. */
export interface Match {
  readonly concept: Concept;
  /** Left empty where no action takes an entity. */
  readonly instances: readonly (readonly Term[])[];
}

export function isAboutGoal({ body }: Concept, vocabulary: Vocabulary): boolean {
  return [...vocabulary.predicates.values()].some(({ unmet }) => body.some((goal) => nameOf(goal) === unmet));
}

/** Algorithm 6, line 3: finds the concepts that are true of a moment. */
export class Recogniser {
  private readonly tests: readonly { concept: Concept; needs: string[]; query: Query }[];

  constructor(
    concepts: readonly Concept[],
    private readonly withInstances: boolean,
  ) {
    this.tests = concepts
      .filter(({ span }) => span === 'moment')
      .map((concept) => ({
        concept,
        needs: [...new Set(concept.body.map(indicatorOf))],
        query: new Query(connectedOrder(concept.body), withInstances ? concept.parameters : []),
      }));
  }

  matches(facts: readonly Literal[]): Match[] {
    const present = new Set(facts.map(indicatorOf));
    const database = NO_CLAUSES.given(facts);
    const matches: Match[] = [];
    for (const { concept, needs, query } of this.tests) {
      if (!needs.every((predicate) => present.has(predicate))) continue;
      const instances = this.withInstances ? database.solve(query) : [];
      if (this.withInstances ? instances.length > 0 : database.holds(query)) matches.push({ concept, instances });
    }
    return matches;
  }
}
