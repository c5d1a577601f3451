import { isProtected } from '../logic/syntax/protected.js';
import { list, literal, type Literal, type Term } from '../logic/term.js';
import type { ArgumentType, Description, Fact, Value } from './world.js';

/** What every theory may define, and two built-ins that it calls though Prolog does not protect them. */
const RESERVED = [
  'state/1',
  'skill/2',
  'do_action/1',
  'adds/2',
  'deletes/2',
  'reward/2',
  'outcome/4',
  'seen/2',
  'did/2',
  'forall/2',
  'snapshot/1',
];

export type ArgumentKind = 'entity' | 'attribute' | 'number' | 'vector';

export function kindOf(type: ArgumentType): ArgumentKind {
  if (typeof type !== 'string') return 'number' in type ? 'number' : 'vector';
  if (type === 'number' || type === 'vector') return type;
  return type.startsWith('#') ? 'attribute' : 'entity';
}

/** The type without its range. */
export function sortOf(type: ArgumentType): string {
  return typeof type === 'string' ? type : kindOf(type);
}

export function termOf(value: Value): Term {
  if (typeof value === 'object') return list(value);
  return typeof value === 'boolean' ? String(value) : value;
}

export function clashes(name: string, arity: number): boolean {
  return RESERVED.includes(`${name}/${arity}`) || isProtected(name, arity);
}

/** Hands out predicate names that nothing else in a theory has, at any arity. */
export class Names {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  fresh(wanted: string, arity: number): string {
    let name = wanted;
    for (let n = 2; this.taken.has(name) || clashes(name, arity); n++) name = `${wanted}_${n}`;
    this.taken.add(name);
    return name;
  }

  /** A copy in which these are taken too. */
  with(taken: readonly string[]): Names {
    return new Names([...this.taken, ...taken]);
  }
}

export interface WorldPredicate {
  /** Its name in Prolog. */
  readonly name: string;
  readonly types: readonly ArgumentType[];
  /** The predicate that holds of those goal facts of this one that are not true yet. */
  readonly unmet: string;
}

/** A world's names as they stand in Prolog. */
export class Vocabulary {
  /** By the world's own name for each. */
  readonly predicates = new Map<string, WorldPredicate>();
  /** The new name of each `name/arity` that would clash. */
  readonly renamed = new Map<string, string>();
  readonly names: Names;

  /** `defined` holds the name and arity of each predicate in the background knowledge. */
  constructor(
    readonly description: Description,
    defined: readonly (readonly [string, number])[],
  ) {
    const own = Object.entries(description.predicates).map(([name, types]) => [name, types.length] as const);
    this.names = new Names([...[...own, ...defined].map(([name]) => name), ...Object.keys(description.actions)]);
    for (const [name, arity] of [...own, ...defined]) {
      const key = `${name}/${arity}`;
      if (clashes(name, arity) && !this.renamed.has(key))
        this.renamed.set(key, this.names.fresh(`world_${name}`, arity));
    }
    for (const [name, types] of Object.entries(description.predicates)) {
      const unmet = this.names.fresh(`unmet_${name}`, types.length);
      this.predicates.set(name, { name: this.renamed.get(`${name}/${types.length}`) ?? name, types, unmet });
    }
  }

  /** The world's predicates, as `name/arity`. */
  get indicators(): string[] {
    return [...this.predicates.values()].map(({ name, types }) => `${name}/${types.length}`);
  }

  factTerm([name, ...values]: Fact): Literal {
    return literal(this.predicates.get(name)!.name, values.map(termOf));
  }

  unmetTerm([name, ...values]: Fact): Literal {
    return literal(this.predicates.get(name)!.unmet, values.map(termOf));
  }
}
