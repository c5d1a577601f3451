import { BackgroundFault } from '../../logic/fault.js';
import { Program } from '../../logic/program.js';
import { Query } from '../../logic/query.js';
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

interface Test {
  readonly concept: Concept;
  /** The predicates in its body. */
  readonly needs: readonly string[];
  readonly query: Query;
}

export function isAboutGoal({ body }: Concept, vocabulary: Vocabulary): boolean {
  return [...vocabulary.predicates.values()].some(({ unmet }) => body.some((goal) => nameOf(goal) === unmet));
}

/** Algorithm 6, line 3: finds the concepts that are true of a moment. */
export class Recogniser {
  private readonly tests: Set<Test>;

  constructor(
    concepts: readonly Concept[],
    private readonly withInstances: boolean,
  ) {
    const testOf = (concept: Concept): Test => ({
      concept,
      needs: [...new Set(concept.body.map(indicatorOf))],
      query: new Query(connectedOrder(concept.body), withInstances ? concept.parameters : []),
    });
    this.tests = new Set(concepts.filter(({ span }) => span === 'moment').map(testOf));
  }

  matches(facts: readonly Literal[]): Match[] {
    const present = new Set(facts.map(indicatorOf));
    const database = NO_CLAUSES.given(facts);
    const matches: Match[] = [];
    for (const test of this.tests) {
      const { concept, needs, query } = test;
      if (!needs.every((predicate) => present.has(predicate))) continue;
      try {
        const instances = this.withInstances ? database.solve(query) : [];
        if (this.withInstances ? instances.length > 0 : database.holds(query)) matches.push({ concept, instances });
      } catch (error) {
        if (!(error instanceof BackgroundFault)) throw error;
        // In a dense graph a concept may have millions of instances, which no step can afford to list.
        this.tests.delete(test);
      }
    }
    return matches;
  }
}
