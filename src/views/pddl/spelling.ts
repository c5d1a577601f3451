// A world's words as PDDL has them.
import { sortOf, type Vocabulary } from '../../agent/vocabulary.js';
import type { Sort, Sorts } from '../../theory/laws/signature.js';
import type { Concept } from '../../theory/theory.js';
import { ancestry, EITHER, ROOT_TYPE } from '../../worlds/pddl/domain.js';
import { typeOf, type Declarations } from '../../worlds/pddl/pddl-world.js';

const KEYWORDS = ['and', 'or', 'not', 'imply', 'exists', 'forall', 'when', 'either', 'define'];
const NOTHING_DECLARED: Declarations = { types: {}, constants: {}, marks: {} };

/** Legal names, a different one for each key. */
export class Namespace {
  private readonly names = new Map<string, string>();
  private readonly taken = new Set(KEYWORDS);

  of(key: string, wanted = key): string {
    if (!this.names.has(key)) {
      const stem = wanted
        .toLowerCase()
        .replace(/[^a-z0-9_-]/g, '_')
        .replace(/^(?![a-z])/, 'x');
      let name = stem;
      for (let n = 2; this.taken.has(name); n++) name = `${stem}_${n}`;
      this.taken.add(name);
      this.names.set(key, name);
    }
    return this.names.get(key)!;
  }
}

export class Spelling {
  /** The world's predicates and the concepts, by `name/arity`. */
  readonly predicates = new Map<string, readonly Sort[]>();
  readonly actions: Sorts;
  /** By the `name/arity` of the predicate that stands for it. */
  readonly marks = new Map<string, Declarations['marks'][string]>();
  /** Each constant's type. It grows as laws are written. */
  readonly constants = new Map<string, string>();
  /** Each type's parents. It grows too. */
  readonly types: Map<string, readonly string[]>;
  private readonly spaces = { predicates: new Namespace(), constants: new Namespace(), types: new Namespace() };

  constructor(
    { predicates, description }: Vocabulary,
    concepts: readonly Concept[],
    { types, constants, marks }: Declarations = NOTHING_DECLARED,
  ) {
    for (const [original, { name, types: own }] of predicates) {
      const key = `${name}/${own.length}`;
      if (Object.hasOwn(marks, original)) this.marks.set(key, marks[original]);
      this.predicates.set(key, own.map(sortOf));
      this.spaces.predicates.of(key, original);
    }
    for (const { name, sorts } of concepts) this.predicates.set(`${name}/${sorts.length}`, sorts);
    this.actions = new Map(
      Object.entries(description.actions).map(([name, own]) => [`${name}/${own.length}`, own.map(sortOf)]),
    );
    this.types = new Map(Object.entries(types));
    for (const [name, own] of Object.entries(constants)) this.constant(name, own.join(EITHER));
  }

  predicate(key: string): string {
    return this.spaces.predicates.of(key, key.slice(0, key.lastIndexOf('/')));
  }

  constant(name: string, sort: Sort): string {
    const spelled = this.spaces.constants.of(name);
    if (!this.constants.has(spelled)) this.constants.set(spelled, this.type(sort));
    return spelled;
  }

  type(sort: Sort): string {
    const type = typeOf(sort);
    const parts = type.split(EITHER);
    if (parts.length > 1 && parts.every((part) => this.types.has(part))) {
      return `(either ${parts.map((part) => this.type(part)).join(' ')})`;
    }
    if (!this.types.has(type)) this.types.set(type, []);
    return this.spaces.types.of(type, type.replace(/^#/, ''));
  }

  narrowest(sorts: readonly Sort[]): Sort {
    return sorts.reduce((best, sort) => (ancestry(this, [typeOf(sort)]).has(typeOf(best)) ? sort : best), ROOT_TYPE);
  }

  /** Such as `truck - vehicle`, for each type and parent. */
  typeDeclarations(): string[] {
    const isPlain = (type: string): boolean => !this.type(type).startsWith('(');
    return [...this.types]
      .filter(([type]) => type !== ROOT_TYPE && isPlain(type))
      .flatMap(([type, parents]) =>
        (parents.some(isPlain) ? parents.filter(isPlain) : [ROOT_TYPE]).map(
          (parent) => `${this.type(type)} - ${this.type(parent)}`,
        ),
      );
  }
}
