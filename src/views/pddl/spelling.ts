// A world's words as PDDL has them.
import { sortOf, type Vocabulary } from '../../agent/vocabulary.js';
import { memo } from '../../logic/collections.js';
import { argsOf, indicatorOf, isVariable, parseIndicator, substitute, type Literal } from '../../logic/term.js';
import type { Sort, Sorts } from '../../theory/laws/signature.js';
import type { Concept } from '../../theory/theory.js';
import { ROOT_TYPE } from '../../worlds/pddl/domain.js';
import type { Declarations } from '../../worlds/pddl/pddl-world.js';
import type { NumericFunction } from './inlining.js';
import { Hierarchy } from './types.js';

const KEYWORDS = ['and', 'or', 'not', 'imply', 'exists', 'forall', 'when', 'either', 'define'];
/** A planner would take a fact of one of these names for a kind of effect. */
const EFFECTS = ['increase', 'decrease', 'assign', 'scale-up', 'scale-down', 'probabilistic', 'oneof'];

/** Legal names, a different one for each key. */
export class Namespace {
  /** Each name that had to change, and what it became. */
  readonly changes: (readonly [string, string])[] = [];
  private readonly names = new Map<string, string>();
  private readonly taken: Set<string>;
  /** They stay as they are, so no changed name may take one. */
  private readonly promised: Set<string>;

  /** `expected` are names that may be asked for. Those of a PDDL world are `given`: its problems use them as they are. */
  constructor(expected: readonly string[] = [], isGiven = false, reserved: readonly string[] = []) {
    this.taken = new Set([...KEYWORDS, ...reserved]);
    this.promised = new Set(expected.filter((name) => isGiven || (name === legal(name) && !this.taken.has(name))));
  }

  of(key: string, wanted = key): string {
    return memo(this.names, key, () => {
      const name = this.promised.delete(wanted) ? wanted : this.unused(legal(wanted));
      if (name !== wanted) this.changes.push([wanted, name]);
      this.taken.add(name);
      return name;
    });
  }

  private unused(stem: string): string {
    let name = stem;
    for (let n = 2; this.taken.has(name) || this.promised.has(name); n++) name = `${stem}_${n}`;
    return name;
  }
}

function legal(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9_-]/g, '_')
    .replace(/^(?![a-z])/, 'x');
}

export class Spelling {
  readonly domain: string;
  /** The world's predicates, its functions and the concepts, by `name/arity`. */
  readonly predicates = new Map<string, readonly Sort[]>();
  readonly actions: Sorts;
  /** By the `name/arity` of the predicate that stands for it. */
  readonly marks = new Map<string, Declarations['marks'][string]>();
  readonly hierarchy: Hierarchy;
  /** Each constant's types. It grows as laws are written. */
  private readonly constants = new Map<string, Set<string>>();
  /** The world's own name for each predicate, which Prolog may have changed. */
  private readonly originals = new Map<string, string>();
  private readonly mentioned = new Set<string>();
  private readonly spaces: Record<'domain' | 'type' | 'constant' | 'predicate' | 'action', Namespace>;

  /** `values` are those that the laws name. */
  constructor(
    { predicates, description }: Vocabulary,
    concepts: readonly Concept[],
    readonly functions: ReadonlyMap<string, NumericFunction>,
    values: readonly string[],
    private readonly declared?: Declarations,
  ) {
    const { marks = {}, constants = {} } = declared ?? {};
    for (const [original, { name, types }] of predicates) {
      const key = `${name}/${types.length}`;
      if (Object.hasOwn(marks, original)) this.marks.set(key, marks[original]);
      this.predicates.set(key, types.map(sortOf));
      this.originals.set(key, original);
    }
    this.actions = new Map(
      Object.entries(description.actions).map(([name, own]) => [`${name}/${own.length}`, own.map(sortOf)]),
    );
    this.hierarchy = new Hierarchy(declared);
    const isGiven = declared !== undefined;
    const types = isGiven
      ? this.hierarchy.types.keys()
      : [...this.predicates.values(), ...this.actions.values()].flat();
    this.spaces = {
      domain: new Namespace([description.name], isGiven),
      type: new Namespace([...types], isGiven, [ROOT_TYPE, 'number']),
      constant: new Namespace(isGiven ? Object.keys(constants) : values, isGiven),
      predicate: new Namespace([...predicates.keys()], isGiven, [
        ...EFFECTS,
        ...Object.keys(declared?.functions ?? {}),
      ]),
      action: new Namespace(Object.keys(description.actions), isGiven),
    };
    this.domain = this.spaces.domain.of(description.name);
    for (const key of this.originals.keys()) if (!this.marks.has(key)) this.predicate(key);
    for (const { name, sorts } of concepts) this.predicates.set(`${name}/${sorts.length}`, sorts);
    for (const [key, { sorts }] of this.functions) this.predicates.set(key, sorts);
    for (const [name, own] of Object.entries(constants)) this.constant(name, this.hierarchy.below(own));
  }

  /** Or a function. */
  predicate(key: string): string {
    const { of, part } = this.functions.get(key) ?? {};
    this.mentioned.add(key);
    if (of) return part ? this.spaces.predicate.of(key, `${this.predicate(of)}_${part}`) : this.predicate(of);
    return this.spaces.predicate.of(key, this.originals.get(key) ?? parseIndicator(key).name);
  }

  /** Whether the function has been written. */
  isMentioned(key: string): boolean {
    return this.mentioned.has(key);
  }

  /** Declares a predicate of the export's own, and gives its name. */
  newPredicate(stem: string, sorts: readonly Sort[]): string {
    let n = 1;
    while ([...this.predicates.keys()].some((key) => parseIndicator(key).name === `${stem}_${n}`)) n++;
    this.predicates.set(`${stem}_${n}/${sorts.length}`, sorts);
    return `${stem}_${n}`;
  }

  /** A variable that a mark ties to one of the domain's constants is that constant. */
  withConstants(
    goals: readonly Literal[],
    changes: readonly Literal[],
    isOuter: (name: string) => boolean,
  ): [Literal[], Literal[]] {
    for (const goal of goals) {
      const [mark, [arg]] = [this.marks.get(indicatorOf(goal)), argsOf(goal)];
      if (!mark || !('constant' in mark) || !isVariable(arg) || isOuter(arg.name)) continue;
      const tied = (each: Literal): Literal =>
        substitute(each, (name) => (name === arg.name ? mark.constant : undefined));
      return this.withConstants(goals.filter((each) => each !== goal).map(tied), changes.map(tied), isOuter);
    }
    return [[...goals], [...changes]];
  }

  action(key: string): string {
    return this.spaces.action.of(key, parseIndicator(key).name);
  }

  constant(value: string | number | bigint, sort: Sort): string {
    const spelled = this.spaces.constant.of(`${typeof value} ${value}`, String(value));
    const isDeclared = this.declared && this.constants.has(spelled);
    if (!isDeclared) memo(this.constants, spelled, () => new Set<string>()).add(this.hierarchy.above(sort));
    return spelled;
  }

  type(sort: Sort): string {
    const type = this.hierarchy.above(sort);
    if (type === ROOT_TYPE) return type;
    memo(this.hierarchy.types, type, () => []);
    return this.spaces.type.of(type, this.declared ? type : type.replace(/^#/, ''));
  }

  /** Such as `van - truck`. Ask for these first, since they may add types. */
  constantDeclarations(): string[] {
    return [...this.constants].map(([name, types]) => `${name} - ${this.type(this.hierarchy.below([...types]))}`);
  }

  /** Such as `truck - vehicle`, for each type and parent. */
  typeDeclarations(): string[] {
    const lines: string[] = [];
    // Naming a parent may add it to the map, and the loop then comes to it.
    for (const [type, parents] of this.hierarchy.types) {
      if (type === ROOT_TYPE) continue;
      for (const parent of parents.length > 0 ? parents : [ROOT_TYPE])
        lines.push(`${this.type(type)} - ${this.type(parent)}`);
    }
    return lines;
  }

  /** A sentence for each name that has been changed. */
  renamings(): string[] {
    return Object.entries(this.spaces).flatMap(([kind, { changes }]) =>
      changes.map(([name, spelled]) => `the ${kind} ${JSON.stringify(name)} is written ${spelled}`),
    );
  }
}
