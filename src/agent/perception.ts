// Algorithm 5, line 4: background knowledge turns readings into objects and relations.
import { termKey } from '../logic/canonical.js';
import { distinctBy, memo, once } from '../logic/collections.js';
import type { Database } from '../logic/database.js';
import { BackgroundFault, type ForeignNeeded } from '../logic/fault.js';
import { Query } from '../logic/query.js';
import { argsOf, indicatorOf, isList, literal, nameOf, variable, variablesOf } from '../logic/term.js';
import type { Literal, Term } from '../logic/term.js';
import { entityVariable, MEASUREMENT, stemOf } from '../theory/concepts/fragment.js';
import type { PriorKnowledge } from './prior-knowledge.js';
import { kindOf, termOf, type Vocabulary } from './vocabulary.js';
import { WorldError, type ArgumentType, type Fact, type Observation } from './world.js';

/** Whole numbers up to this size are taken for counts or places, and may appear in a concept. */
const LARGEST_COUNT = 20;

export interface Percept {
  readonly observation: Observation;
  /** The observation's facts under the background knowledge. */
  readonly database: Database;
  /** The objects and relations: the world's facts and the derived ones, less the readings that those came from. */
  readonly facts: readonly Literal[];
  /** The goal's facts that are not true yet, under their `unmet` names. */
  readonly unmet: readonly Literal[];
  /** A variable for each entity, by its `termKey`. */
  readonly entities: ReadonlyMap<string, Term>;
}

export class Perception {
  readonly vocabulary: Vocabulary;
  private readonly derived: readonly { name: string; query: Query }[];
  private need?: ForeignNeeded;
  private readonly types = new Map<string, readonly ArgumentType[]>();

  constructor(readonly prior: PriorKnowledge) {
    this.vocabulary = prior.vocabulary;
    this.derived = prior.derived.map((head) => {
      const names = argsOf(head).map((_, i) => `A${i}`);
      return { name: nameOf(head), query: new Query([literal(nameOf(head), names.map(variable))], names) };
    });
    for (const { name, unmet, types } of this.vocabulary.predicates.values()) {
      for (const each of [name, unmet]) this.types.set(`${each}/${types.length}`, types);
    }
  }

  /** Has SWI-Prolog started before the next observation is perceived. */
  readonly askForProlog = (need: ForeignNeeded): void => void (this.need = need);

  async perceive(observation: Observation): Promise<Percept> {
    try {
      return await this.withProlog(() => this.derive(observation));
    } catch (error) {
      throw error instanceof BackgroundFault
        ? new WorldError(`its background knowledge failed in ${error.message}`)
        : error;
    }
  }

  /** Does the work again, once SWI-Prolog has been started, if that has been asked for. */
  withProlog<T>(work: () => T): Promise<T> {
    return this.prior.background.run(() => {
      const [result, need] = [work(), this.need];
      this.need = undefined;
      if (need) throw need;
      return result;
    });
  }

  /** The fact as it stands in the agent's graph: a variable for each entity, and no measurement. */
  lifted(fact: Literal, entities: Percept['entities']): Literal {
    const types = this.types.get(indicatorOf(fact));
    const lift = (arg: Term, position: number): Term => {
      const kind = types && kindOf(types[position]);
      if (kind === 'attribute') return arg;
      const entity = kind === 'entity' || (!kind && typeof arg === 'string') ? entities.get(termKey(arg)) : undefined;
      return entity ?? (isMeasurement(arg) ? MEASUREMENT : arg);
    };
    return literal(nameOf(fact), argsOf(fact).map(lift));
  }

  /** For a caller that cannot wait. Whatever the background needs must have been started. */
  derive(observation: Observation): Percept {
    const { vocabulary, prior } = this;
    const given = once(() => observation.facts.map((fact) => vocabulary.factTerm(fact)));
    const database = once(() => prior.background.program.given(given()));
    const derived = this.derived.flatMap(({ name, query }) =>
      database()
        .solve(query)
        .map((args) => literal(name, args)),
    );
    const facts = once(() => {
      const perceived = [...given(), ...derived.filter((fact) => variablesOf([fact]).size === 0)];
      const kept = perceived.filter((fact) => !(prior.consumed.has(indicatorOf(fact)) && this.isReading(fact)));
      return distinctBy(kept, (fact) => termKey(fact));
    });
    const wanted = unmetFacts(observation);
    const entities = once(() => this.entitiesIn([...observation.facts, ...wanted]));
    // The insight agent mostly reads the observation alone.
    return {
      observation,
      unmet: wanted.map((fact) => vocabulary.unmetTerm(fact)),
      get database() {
        return database();
      },
      get facts() {
        return facts();
      },
      get entities() {
        return entities();
      },
    };
  }

  private isReading(fact: Literal): boolean {
    const types = this.types.get(indicatorOf(fact));
    return types ? types.some((type) => ['number', 'vector'].includes(kindOf(type))) : argsOf(fact).some(isMeasurement);
  }

  private entitiesIn(facts: readonly Fact[]): Map<string, Term> {
    const entities = new Map<string, Term>();
    for (const [name, ...values] of facts) {
      this.vocabulary.predicates.get(name)!.types.forEach((type, position) => {
        if (typeof type !== 'string' || kindOf(type) !== 'entity') return;
        const entity = termOf(values[position]);
        memo(entities, termKey(entity), () => entityVariable(stemOf(type), entity));
      });
    }
    return entities;
  }
}

export function unmetFacts({ facts, goal = [] }: Observation): Fact[] {
  if (goal.length === 0) return [];
  const present = new Set(facts.map((fact) => JSON.stringify(fact)));
  return goal.filter((fact) => !present.has(JSON.stringify(fact)));
}

function isMeasurement(term: Term): boolean {
  if (isList(term)) return term.items.some(isMeasurement);
  if (typeof term === 'number') return !Number.isInteger(term) || Math.abs(term) > LARGEST_COUNT;
  return typeof term === 'bigint' || (typeof term === 'object' && term.kind === 'float');
}
