import { inferredSorts } from '../../agent/insight/signature.js';
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import { sortOf } from '../../agent/vocabulary.js';
import { negatedIn, totalIn } from '../../logic/goals.js';
import { countVariables } from '../../logic/syntax/variable-names.js';
import {
  argsOf,
  argumentsIf,
  isList,
  indicatorOf,
  isLiteral,
  isVariable,
  list,
  literal,
  nameOf,
  substitute,
  variable,
  variablesOf,
} from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { askedBy, DONE } from '../../planning/context.js';
import { stemOf } from '../../theory/concepts/fragment.js';
import { isAttribute, isEntity, isQuantity, type Sort, type Sorts } from '../../theory/laws/signature.js';
import type { Concept } from '../../theory/theory.js';
import { hiddenSubject, PREPOSITION, wordsOf } from './english.js';

/** A name that somebody chose, such as `Distance`, as opposed to `A` or `V3`. */
const WORD = /^[A-Z][a-z]{2,}[A-Za-z]*/;
const UNNAMED = '#value';
/** In the name of a sort that joins several, as an untyped domain has them. */
const EITHER = / or /;
const AXES = ['X', 'Y', 'Z'];

type Invented = Pick<Concept, 'name' | 'sorts'> & Partial<Concept>;

/** What each predicate and action is about, so that variables can be named and facts put into words. */
export class Glossary {
  private readonly sorts: Sorts;
  private readonly actions = new Map<string, readonly Sort[]>();
  private readonly invented: ReadonlyMap<string, Invented>;
  private readonly reported: ReadonlySet<string>;
  private readonly parameters: ReadonlyMap<string, readonly string[]>;

  constructor({ vocabulary, background }: PriorKnowledge, concepts: readonly Invented[]) {
    const key = (name: string, sorts: readonly unknown[]): string => `${name}/${sorts.length}`;
    for (const [name, types] of Object.entries(vocabulary.description.actions))
      this.actions.set(key(name, types), types.map(sortOf));
    const reported = [...vocabulary.predicates.values()].flatMap(({ name, unmet, types }) =>
      [name, unmet].map((each) => [key(each, types), types.map(sortOf)] as const),
    );
    const given = withBackground(background.clauses, new Map(reported));
    const known = new Set([...given.values(), ...this.actions.values(), ['number', 'vector']].flat());
    const invented = concepts.map(
      ({ name, sorts }) =>
        [key(name, sorts), sorts.map((sort) => (known.has(sort) || isEntity(sort) ? sort : UNNAMED))] as const,
    );
    this.sorts = new Map([...given, ...invented]);
    this.invented = new Map(concepts.map((concept) => [concept.name, concept]));
    this.reported = new Set(reported.map(([predicate]) => predicate));
    this.parameters = new Map(Object.entries(vocabulary.description.argumentNames ?? {}));
  }

  /** Nothing for a built-in. */
  sortsOf(fact: Literal): readonly Sort[] | undefined {
    return this.sorts.get(indicatorOf(fact));
  }

  isReported(fact: Literal): boolean {
    return this.reported.has(indicatorOf(fact));
  }

  isInvented(fact: Literal): boolean {
    return this.invented.has(nameOf(fact));
  }

  /** Whether it lists the things of a sort, as `piece(Piece, round)` or `is_piece(Piece)`. */
  isKind(fact: Literal): boolean {
    const [sort] = this.sortsOf(fact) ?? [];
    return sort !== undefined && isEntity(sort) && sort.split(EITHER).includes(nameOf(fact).replace(/^is_/, ''));
  }

  /** Whether it gives the name of a thing that a step makes. */
  isNaming(goal: Literal): boolean {
    return this.invented.get(nameOf(goal))?.naming !== undefined;
  }

  /** Whether it is the background's arithmetic, with the result last. */
  isFunction(goal: Literal): boolean {
    const sorts = this.isReported(goal) || this.isInvented(goal) ? [] : (this.sortsOf(goal) ?? []);
    return sorts.length > 1 && !sorts.some(isEntity);
  }

  /** The arguments that a change replaces: its numbers, or else a place or an attribute at its end. */
  valueColumnsOf(fact: Literal): number[] {
    const sorts = this.sortsOf(fact) ?? [];
    const numbers = [...sorts.keys()].filter((i) => isQuantity(sorts[i]));
    const hasValue = isPlace(fact) || (isAttribute(sorts.at(-1) ?? '') && !this.isKind(fact));
    return numbers.length === 0 && hasValue ? [sorts.length - 1] : numbers;
  }

  /** `level(Tank, 3)` says that `level(Tank)` is 3. */
  readingIn(fact: Literal): { subject: Literal; value: Term } | undefined {
    const [column, another] = this.quantityColumnsOf(fact);
    const concept = this.invented.get(nameOf(fact));
    const isOwn = concept ? concept.origin === 'measure' : this.isReported(fact) || this.sortsOf(fact)?.some(isEntity);
    if (!isOwn || column === undefined || another !== undefined || isPlace(fact) || this.isKind(fact)) return undefined;
    return { subject: literal(nameOf(fact), argsOf(fact).toSpliced(column, 1)), value: argsOf(fact)[column] };
  }

  /** The readings that a concept takes and hands on as its arguments. */
  readingsBehind(call: Literal): Literal[] {
    const [clause, another] = this.invented.get(nameOf(call))?.clauses ?? [];
    if (!clause || another) return [];
    const passed = new Map(argsOf(clause.head).map((arg, i) => [isVariable(arg) && arg.name, argsOf(call)[i]]));
    return clause.body
      .filter((goal) => this.readingIn(goal) && [...variablesOf([goal])].every((name) => passed.has(name)))
      .map((goal) => substitute(goal, (name) => passed.get(name)));
  }

  /** What the world calls an argument of an action. A single letter says less than its type. */
  parameterOf(action: string, place: number): string | undefined {
    const name = this.parameters.get(action)?.[place];
    return name !== undefined && /[a-z]{2}/i.test(name) ? name : undefined;
  }

  /** For `substitute`: each variable named after its parameter, its sort or what it measures, as `Piece` and `Piece2`. */
  naming(actions: readonly Literal[], goals: readonly Literal[], head: Literal = 'true'): (name: string) => Term {
    const sorts = this.variableSorts(actions, goals);
    const measured = this.measuredIn(goals);
    const parameters = new Map(
      actions
        .flatMap((action) =>
          argsOf(action).map((arg, i) => [isVariable(arg) && arg.name, this.parameterOf(nameOf(action), i)] as const),
        )
        .reverse(),
    );
    const stem = (name: string): string => {
      const [sort, word, parameter] = [sorts.get(name), WORD.exec(name)?.[0], parameters.get(name)];
      if (parameter) return stemOf(parameter);
      if (sort !== undefined && EITHER.test(sort)) {
        const kind = goals.find((goal) => this.isKind(goal) && variablesOf([argsOf(goal)[0]]).has(name));
        return stemOf(kind ? nameOf(kind) : 'object');
      }
      const isVague = sort === undefined || isQuantity(sort);
      return isVague ? (word ?? measured.get(name) ?? stemOf(sort ?? 'value')) : stemOf(sort);
    };
    // A variable that occurs once is printed as a blank, so it comes last and takes no number from the others.
    const all = [head, ...actions, ...goals];
    const [lonely, shown] = [lonelyIn(all), variablesOf([head, ...actions])];
    const early = [...variablesOf(all)].filter((name) => shown.has(name) || !lonely.has(name));
    const computed = variablesOf(goals.flatMap((goal) => argumentsIf(goal, 'is', 2)?.[0] ?? []));
    const [names, taken] = [new Map<string, string>(), new Set<string>()];
    for (const name of variablesOf(all, new Set(early))) {
      const own = stem(name);
      const base = taken.has(own) && computed.has(name) && measured.has(name) ? `New${own}` : own;
      let fresh = base;
      for (let n = 2; taken.has(fresh); n++) fresh = `${base}${/\d$/.test(base) ? '_' : ''}${n}`;
      taken.add(fresh);
      names.set(name, fresh);
    }
    return (name) => variable(names.get(name)!);
  }

  quantityColumnsOf(fact: Literal): number[] {
    return (this.sortsOf(fact) ?? []).flatMap((sort, i) => (isQuantity(sort) ? [i] : []));
  }

  /** Stems for numbers: `Angle` in `angle(Ball, A)`, `Place` in `at(Ball, P)`, and `X` and `Y` for a pair. */
  private measuredIn(goals: readonly Literal[]): Map<string, string> {
    const stems = new Map<string, string>();
    const note = (term: Term, stem: string): void => {
      if (isVariable(term) && !stems.has(term.name)) stems.set(term.name, stem);
    };
    const noteParts = (parts: readonly Term[], prefix = ''): void => {
      if (parts.length > 1 && parts.length <= AXES.length) parts.forEach((part, i) => note(part, prefix + AXES[i]));
    };
    const visit = (goal: Literal): void => {
      const within = askedBy(goal)?.what ?? (nameOf(goal) === 'seen' && isAboutHistory(goal) ? argsOf(goal)[1] : 0);
      const inner = isLiteral(within) ? [within] : (negatedIn(goal) ?? totalIn(goal)?.goals);
      if (inner) return inner.forEach(visit);
      for (const arg of argsOf(goal)) if (isList(arg)) noteParts(arg.items);
      const [name, numbers] = [nameOf(goal), this.quantityColumnsOf(goal).map((i) => argsOf(goal)[i])];
      if (this.invented.get(name)?.origin === 'offsets') return noteParts(numbers, 'D');
      if (this.isInvented(goal)) return this.readingsBehind(goal).forEach(visit);
      if (this.isFunction(goal)) return;
      if (numbers.length > 1) return this.sortsOf(goal)!.includes('vector') ? undefined : noteParts(numbers);
      if (numbers.length === 0 || this.isKind(goal)) return;
      note(numbers[0], PREPOSITION.test(name) ? 'Place' : stemOf(name) + (/\d+$/.exec(name)?.[0] ?? ''));
    };
    goals.forEach(visit);
    return stems;
  }

  private variableSorts(actions: readonly Literal[], goals: readonly Literal[]): Map<string, Sort> {
    const found = new Map<string, Sort>();
    const note = (args: readonly Term[], sorts: readonly Sort[] = []): void => {
      for (const [i, arg] of args.entries())
        if (isVariable(arg) && sorts[i] && sorts[i] !== UNNAMED && !found.has(arg.name)) found.set(arg.name, sorts[i]);
    };
    const visit = (goal: Literal): void => {
      const asked = askedBy(goal);
      if (asked && !isLiteral(asked.what)) return note([asked.what], ['way']);
      if (asked)
        return note(
          argsOf(goal),
          (asked.prefix === DONE ? this.actions : this.sorts).get(indicatorOf(asked.what as Literal)),
        );
      const [args, table] = [argsOf(goal), nameOf(goal) === 'did' ? this.actions : this.sorts];
      if (!isAboutHistory(goal))
        return (
          (negatedIn(goal) ?? totalIn(goal)?.goals)?.forEach(visit) ?? note(args, this.sorts.get(indicatorOf(goal)))
        );
      note(args, ['time']);
      if (isLiteral(args[1])) note(argsOf(args[1]), table.get(indicatorOf(args[1])));
    };
    for (const action of actions) note(argsOf(action), this.actions.get(indicatorOf(action)));
    goals.forEach(visit);
    return found;
  }
}

/** An argument that only the background knowledge gives values to is named as its clauses name it. */
function withBackground(clauses: readonly Clause[], reported: Sorts): Sorts {
  const known = new Set([...[...reported.values()].flat(), 'number', 'vector']);
  const named = (key: string, place: number): Sort => {
    const args = clauses.flatMap(({ head }) => (indicatorOf(head) === key ? [argsOf(head)[place]] : []));
    const word = args.map((arg) => isVariable(arg) && WORD.exec(arg.name)?.[0]).find(Boolean);
    return word ? `#${word.toLowerCase()}` : UNNAMED;
  };
  return new Map(
    [...inferredSorts(clauses, reported)].map(([key, sorts]) => [
      key,
      sorts.map((sort, place) => (known.has(sort) ? sort : named(key, place))),
    ]),
  );
}

/** Whether it says where something is: `at(Ball, Place)`, `at(Cell)` or `robot_at(Place)`. */
export function isPlace(fact: Literal): boolean {
  const [words, { length }] = [wordsOf(nameOf(fact)) ?? '', argsOf(fact)];
  return length === 2 ? words === 'at' : length === 1 && hiddenSubject(words)?.relation === 'at';
}

export function isAboutHistory(goal: Literal): boolean {
  return indicatorOf(goal) === 'seen/2' || indicatorOf(goal) === 'did/2';
}

/** The variables that occur only once, and so need no name. */
export function lonelyIn(terms: readonly Term[]): Set<string> {
  const counts = countVariables(list(terms), new Map());
  return new Set([...counts].filter(([, count]) => count === 1).map(([name]) => name));
}
