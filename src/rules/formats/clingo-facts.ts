import { memo, ascending } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isCompound,
  isGround,
  isLiteral,
  isVariable,
  literal,
  substitute,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { MOST_NESTING, POOL, RANGE, type Statement } from './clingo-reader.js';

export interface Fact {
  readonly atom: Literal;
  /** What states or derives it. */
  readonly statement: Statement;
}

type Bindings = ReadonlyMap<string, Term>;

/** Terms that rules may build or try. It is far above any real bias, and ends one that counts upwards for ever. */
const MOST_STEPS = 2_000_000;

const TESTS = new Map<string, (order: number) => boolean>([
  ['!=', (order) => order !== 0],
  ['<', (order) => order < 0],
  ['<=', (order) => order <= 0],
  ['>', (order) => order > 0],
  ['>=', (order) => order >= 0],
]);

/** All that the plain rules derive. Rules with `not` run after the others have settled. */
export function deriveFacts(statements: readonly Statement[]): Fact[] {
  const grounder = new Grounder(statements);
  const rules = statements.filter(({ rule }) => rule && rule.body.length > 0);
  const hasNot = ({ rule }: Statement): boolean => rule!.body.some((goal) => argumentsIf(goal, 'not', 1));
  for (const statement of statements) if (statement.rule?.body.length === 0) grounder.fire(statement);
  for (const stratum of [rules.filter((rule) => !hasNot(rule)), rules]) {
    for (let known = -1; known < grounder.facts.size;) {
      known = grounder.facts.size;
      for (const rule of stratum) grounder.fire(rule);
    }
  }
  return [...grounder.facts.values()];
}

class Grounder {
  readonly facts = new Map<string, Fact>();
  private readonly atoms = new Map<string, Literal[]>();
  /** From `#const name = number.` */
  private readonly constants = new Map<string, number>();
  private steps = 0;
  private statement?: Statement;

  constructor(statements: readonly Statement[]) {
    for (const { text } of statements) {
      const match = /^#const (\w+) ?= ?(\d+) ?\.$/.exec(text);
      if (match) this.constants.set(match[1], Number(match[2]));
    }
  }

  fire(statement: Statement): void {
    this.statement = statement;
    const { head, body } = statement.rule!;
    const isFilter = (goal: Term): number =>
      Number(isCompound(goal) && (goal.name === 'not' || !/^\w/.test(goal.name)));
    let solutions: Bindings[] = [new Map()];
    for (const goal of body.toSorted((a, b) => isFilter(a) - isFilter(b))) {
      solutions = solutions.flatMap((bindings) => this.solve(goal, bindings));
    }
    for (const atom of solutions.flatMap((bindings) => this.values(substitute(head, (name) => bindings.get(name))))) {
      if (!isLiteral(atom) || !isGround(atom))
        this.fail(`expected a fact with no unbound variable, found ${statement.text}`);
      const key = printTerm(atom);
      if (this.facts.has(key)) continue;
      this.facts.set(key, { atom, statement });
      memo(this.atoms, indicatorOf(atom), () => []).push(atom);
    }
  }

  private solve(goal: Term, bindings: Bindings): Bindings[] {
    const negated = argumentsIf(goal, 'not', 1);
    if (negated) return this.solve(negated[0], bindings).length === 0 ? [bindings] : [];
    return this.values(substitute(goal, (name) => bindings.get(name))).flatMap((instance) => {
      if (!isLiteral(instance)) return [];
      const [left, right] = argsOf(instance);
      const test = isCompound(instance) && TESTS.get(instance.name);
      if (test) return test(compare(left, right)) ? [bindings] : [];
      if (argumentsIf(instance, '=', 2) ?? argumentsIf(instance, '==', 2)) {
        return match(left, right, bindings) ?? match(right, left, bindings) ?? [];
      }
      const candidates = this.atoms.get(indicatorOf(instance)) ?? [];
      this.spend(candidates.length);
      return candidates.flatMap((atom) => match(instance, atom, bindings) ?? []);
    });
  }

  /** What a term with pools, ranges and sums stands for. */
  private values(term: Term, depth = 0): Term[] {
    if (depth > MOST_NESTING) this.fail(`the rules of the bias do not settle before terms nest ${MOST_NESTING} deep`);
    if (!isCompound(term)) return [(typeof term === 'string' ? this.constants.get(term) : undefined) ?? term];
    if (term.name === POOL) return term.args.flatMap((choice) => this.values(choice, depth + 1));
    let combinations: Term[][] = [[]];
    for (const values of term.args.map((part) => this.values(part, depth + 1))) {
      this.spend(combinations.length * values.length);
      combinations = combinations.flatMap((args) => values.map((value) => [...args, value]));
    }
    return combinations.flatMap((args): Term[] => {
      const [first, second] = args;
      if (typeof first !== 'number' || typeof second !== 'number') return [literal(term.name, args)];
      if (term.name === '+' || term.name === '-') return [term.name === '+' ? first + second : first - second];
      if (term.name !== RANGE) return [literal(term.name, args)];
      this.spend(Math.max(0, second - first));
      return Array.from({ length: second - first + 1 }, (_, index) => first + index);
    });
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > MOST_STEPS) this.fail(`the rules of the bias do not settle within ${MOST_STEPS} steps`);
  }

  private fail(cause: string): never {
    throw new InputError(cause, this.statement?.place);
  }
}

function match(pattern: Term, value: Term, bindings: Bindings | undefined): Bindings | undefined {
  if (!bindings) return undefined;
  if (isVariable(pattern)) {
    const bound = bindings.get(pattern.name);
    return bound === undefined
      ? new Map(bindings).set(pattern.name, value)
      : compare(bound, value)
        ? undefined
        : bindings;
  }
  if (!isCompound(pattern)) return pattern === value ? bindings : undefined;
  const parts = argumentsIf(value, pattern.name, pattern.args.length);
  return parts?.reduce<Bindings | undefined>((so, part, index) => match(pattern.args[index], part, so), bindings);
}

function compare(left: Term, right: Term): number {
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  return ascending(printTerm(left), printTerm(right));
}
