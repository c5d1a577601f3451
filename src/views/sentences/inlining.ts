// Prolog names every number on the way: `x(X), X2 is X - 1`. A sentence writes `x - 1` where X2 would stand.
import { termKey } from '../../logic/canonical.js';
import { distinctBy } from '../../logic/collections.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import { countVariables } from '../../logic/syntax/variable-names.js';
import { argsOf, argumentsIf, isCompound, isList, isVariable, list, literal, nameOf } from '../../logic/term.js';
import {
  indicatorOf,
  substitute,
  variable,
  variablesOf,
  type Clause,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { sumBy } from '../../logic/sums.js';
import { stemOf, stemOfName } from '../../theory/concepts/fragment.js';
import type { Glossary } from './glossary.js';

/** A formula with more parts is written out only once. */
const MOST_REPEATED = 7;

/** Conditions, and what stands around them. */
export interface Passage {
  /** An action or a head, whose variables have values from the start. */
  readonly given: readonly Literal[];
  readonly body: readonly Literal[];
  /** Effects, or an amount. */
  readonly results: readonly Term[];
}

export interface Inlined {
  /** Less those that only gave a variable its value. */
  readonly conditions: readonly Literal[];
  /** The `is` goals of the formulas that keep their names. */
  readonly definitions: readonly Literal[];
  /** The variables that have a value outside every negation. */
  readonly bound: ReadonlySet<string>;
  /** Any part of the passage, in these terms. */
  readonly shown: <T extends Term>(term: T) => T;
}

export function inlined({ given, body, results }: Passage, glossary: Glossary): Inlined {
  const { goals, shown: opened } = withVectorsOpened(body);
  const counts = countVariables(list([...given, ...goals, ...results].map(opened)), new Map());
  // A definition does say what kind of thing it is about.
  const tested = countVariables(list(goals.filter((goal) => results.length > 0 && !negatedIn(goal))), new Map());
  const inliner = new Inliner(glossary, counts, tested);
  const bound = variablesOf(given.map(opened));
  const definitions: Literal[] = [];
  const conditions = inliner.conditions(goals.map(opened), bound, definitions);
  return { conditions, definitions, bound, shown: (term) => inliner.shown(opened(term)) };
}

/** With the body of each of these clauses in place of its calls. Their heads have only variables. */
export function withoutShorthands(body: readonly Literal[], clauses: readonly Clause[], mark = ''): Literal[] {
  const goals = body.flatMap((goal, i) => {
    const clause = clauses.find(({ head }) => indicatorOf(head) === indicatorOf(goal));
    if (!clause) return [goal];
    const [own, parameters] = [`${mark} ${i}`, [...variablesOf([clause.head])]];
    const passed = (name: string): Term => argsOf(goal)[parameters.indexOf(name)] ?? variable(name + own);
    return withoutShorthands(
      clause.body.map((each) => substitute(each, passed)),
      clauses,
      own,
    );
  });
  return distinctBy(goals, (goal) => termKey(goal));
}

/** After `Place = [X, Y]`, the parts stand wherever the vector did. */
function withVectorsOpened(body: readonly Literal[]): Pick<Inlined, 'shown'> & { goals: Literal[] } {
  const vectors = new Map<string, Term>();
  const goals = body.filter((goal) => {
    const [whole, parts] = argumentsIf(goal, '=', 2) ?? [];
    if (whole === undefined || !isVariable(whole) || !isList(parts) || vectors.has(whole.name)) return true;
    vectors.set(whole.name, parts);
    return false;
  });
  return { goals, shown: <T extends Term>(term: T) => substitute(term, (name) => vectors.get(name)) as T };
}

class Inliner {
  private readonly values = new Map<string, Term>();

  constructor(
    private readonly glossary: Glossary,
    private readonly counts: ReadonlyMap<string, number>,
    /** The counts among the conditions that are no denials. */
    private readonly tested: ReadonlyMap<string, number>,
  ) {}

  shown<T extends Term>(term: T): T {
    return substitute(term, (name) => this.values.get(name)) as T;
  }

  /** Adds to `bound` as it goes. */
  conditions(goals: readonly Literal[], bound: Set<string>, definitions?: Literal[]): Literal[] {
    return goals.flatMap((given) => {
      const denied = negatedIn(given);
      if (denied) return [negationOf(this.conditions(denied, new Set(bound)))];
      for (const reading of this.glossary.readingsBehind(given)) {
        const assigned = this.assignment(this.shown(reading), goals, bound);
        if (assigned) this.values.set(...assigned);
      }
      const goal = this.shown(given);
      if (definitions && this.goesWithoutSaying(given)) {
        variablesOf([goal], bound);
        return [];
      }
      const [name, value] = this.assignment(goal, goals, bound) ?? [];
      variablesOf([goal], bound);
      if (name === undefined || value === undefined) return [goal];
      const isLong = nameOf(goal) === 'is' && this.counts.get(name)! > 2 && sizeOf(value) > MOST_REPEATED;
      if (isLong && !definitions) return [goal];
      if (isLong) definitions!.push(goal);
      else this.values.set(name, value);
      return [];
    });
  }

  /** As "Parcel is a parcel" does, where it is not all that is said of the parcel. */
  private goesWithoutSaying(goal: Literal): boolean {
    const [thing, ...others] = argsOf(goal);
    if (!this.glossary.isKind(goal) || !isVariable(thing)) return false;
    const isBlank = (arg: Term): boolean => isVariable(arg) && this.counts.get(arg.name) === 1;
    const isNamedSo = stemOfName(thing.name) === stemOf(this.glossary.sortsOf(goal)![0]);
    return isNamedSo && this.tested.get(thing.name)! > 1 && others.every(isBlank);
  }

  /** The variable to which the goal gives its one value, and that value. */
  private assignment(
    goal: Literal,
    siblings: readonly Literal[],
    bound: ReadonlySet<string>,
  ): [string, Term] | undefined {
    const to = (result: Term, value: Term): [string, Term] | undefined =>
      isVariable(result) &&
      !bound.has(result.name) &&
      this.counts.get(result.name)! > 1 &&
      !variablesOf([value]).has(result.name)
        ? [result.name, value]
        : undefined;
    const [computed, successor] = [argumentsIf(goal, 'is', 2), argumentsIf(goal, 'succ', 2)];
    if (computed) return to(computed[0], computed[1]);
    const [inputs, last] = [argsOf(goal).slice(0, -1), argsOf(goal).at(-1)];
    const isAtHand = [...variablesOf(inputs)].every((name) => bound.has(name));
    if (successor) return isAtHand ? to(successor[1], literal('+', [successor[0], 1])) : undefined;
    if (this.glossary.isFunction(goal)) {
      const assigned = isAtHand ? to(last!, literal(nameOf(goal), inputs)) : undefined;
      // It might have several answers, and then two mentions need not be the same.
      return assigned && this.counts.get(assigned[0]) === 2 ? assigned : undefined;
    }
    const reading = this.glossary.readingIn(goal);
    if (!reading || [...variablesOf([reading.subject])].some((name) => this.counts.get(name) === 1)) return undefined;
    const isSame = (other: Literal): boolean =>
      termKey(this.glossary.readingIn(other)?.subject ?? 0) === termKey(reading.subject);
    return siblings.filter(isSame).length > 1 ? undefined : to(reading.value, reading.subject);
  }
}

function sizeOf(term: Term): number {
  return 1 + (isCompound(term) ? sumBy(term.args, sizeOf) : 0);
}
