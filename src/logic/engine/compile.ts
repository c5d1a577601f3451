import { memo } from '../collections.js';
import { CONS } from '../symbols.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isCompound,
  isGround,
  isList,
  isLiteral,
  isVariable,
  list,
  literal,
  variable,
  type Literal,
  type Term,
} from '../term.js';

/** A symbol if not negative, else the slot `~pattern` of the clause's environment, or a compound of patterns. */
export type Pattern = number | { readonly name: string; readonly args: readonly Pattern[] };

/** One instruction. All have the same fields, which keeps the machine's loop fast. */
export interface Step {
  readonly op: 'call' | 'or' | 'mark' | 'cut' | 'findall' | 'control';
  /** For `call` and `control`, the predicate's `name/arity`. */
  readonly key: string;
  readonly args: readonly Pattern[];
  /** Where `mark` keeps the number of choice points, and `cut` reads it. */
  readonly slot: number;
  /** The second branch of `or`, the goal of `findall`, or what `control` does unless the program defines `key`. */
  readonly other: Step | undefined;
  readonly next: Step | undefined;
}

export interface Rule {
  readonly head: readonly Pattern[];
  readonly body: Step | undefined;
  readonly slots: number;
}

/** The slot in which a rule keeps the number of choice points at its call. */
export const CUT_SLOT = 0;

function step(op: Step['op'], fields: Partial<Step>): Step {
  const { key = '', args = [], slot = 0, other, next } = fields;
  return { op, key, args, slot, other, next };
}

const not = (goal: Term): Term => literal('\\+', [goal]);
const ifThenElse = (condition: Term, success: Term, failure: Term): Term =>
  literal(';', [literal('->', [condition, success]), failure]);

/** Counts, sums and extremes. Any other aggregate goes to a full Prolog, as every `call/1` does. */
function aggregation([kind, goal, result]: readonly Term[], all: Term): Term {
  const name = kind === 'count' ? 'sum' : ['sum', 'max', 'min'].find((each) => argumentsIf(kind, each, 1));
  if (name === undefined) return literal('call', [literal('aggregate_all', [kind, goal, result])]);
  const item = kind === 'count' ? 1 : argsOf(kind as Literal)[0];
  return literal(',', [literal('findall', [item, goal, all]), literal(`$${name}`, [all, result])]);
}

/** Control constructs that are defined by others. */
const DERIVED = new Map<string, (args: readonly Term[], fresh: Term) => Term>([
  ['not/1', ([goal]) => not(goal)],
  ['\\+/1', ([goal]) => ifThenElse(goal, 'fail', 'true')],
  ['->/2', ([condition, success]) => ifThenElse(condition, success, 'fail')],
  ['once/1', ([goal]) => ifThenElse(goal, 'true', 'fail')],
  ['ignore/1', ([goal]) => ifThenElse(goal, 'true', 'true')],
  ['aggregate_all/3', aggregation],
  ['forall/2', ([each, test]) => not(literal(',', [each, not(test)]))],
]);

/** Those of them that SWI-Prolog lets a program define for itself. */
export const REDEFINABLE: ReadonlySet<string> = new Set(['not/1', 'ignore/1', 'forall/2', 'aggregate_all/3']);

/** Compiles one clause or query, and notes what it uses. */
export class Compiler {
  slots = CUT_SLOT + 1;
  /** Each predicate called, and whether some call to it needs all its answers first, as negation does. */
  readonly calls = new Map<string, boolean>();
  /** Whether it has a cut, whose meaning tabling would change. */
  cuts = false;
  private fresh = 0;
  private readonly variables = new Map<string, number>();

  constructor(private readonly constant: (term: Term) => Pattern) {}

  rule(head: readonly Term[], body: readonly Term[]): Rule {
    const patterns = head.map((arg) => this.pattern(arg));
    const code = body.reduceRight((next: Step | undefined, goal) => this.goal(goal, next, CUT_SLOT, false), undefined);
    return { head: patterns, body: code, slots: this.slots };
  }

  private pattern(term: Term): Pattern {
    if (isVariable(term)) return ~memo(this.variables, term.name, () => this.slots++);
    if (!(isCompound(term) || isList(term)) || isGround(term)) return this.constant(term);
    if (isCompound(term)) return { name: term.name, args: term.args.map((arg) => this.pattern(arg)) };
    return term.items.reduceRight(
      (rest: Pattern, item) => ({ name: CONS, args: [this.pattern(item), rest] }),
      this.pattern(term.tail ?? list([])),
    );
  }

  private goal(goal: Term, next: Step | undefined, cut: number, enclosed: boolean): Step {
    if (!isLiteral(goal)) return this.goal(literal('call', [goal]), next, cut, enclosed);
    const key = indicatorOf(goal);
    const args = argsOf(goal);
    const derived = DERIVED.get(key);
    if (derived) {
      const other = this.goal(derived(args, variable(`#${this.fresh++}`)), next, cut, enclosed);
      if (!REDEFINABLE.has(key)) return other;
      this.calls.set(key, enclosed || this.calls.get(key) === true);
      return step('control', {
        key,
        other,
        next: step('call', { key, args: args.map((arg) => this.pattern(arg)), next }),
      });
    }
    switch (key) {
      case '!/0':
        this.cuts = true;
        return step('cut', { slot: cut, next });
      case ',/2':
        return this.goal(args[0], this.goal(args[1], next, cut, enclosed), cut, enclosed);
      case ';/2': {
        const [left, right] = args;
        const other = this.goal(right, next, cut, enclosed);
        if (!isLiteral(left) || indicatorOf(left) !== '->/2')
          return step('or', { next: this.goal(left, next, cut, enclosed), other });
        const [condition, success] = argsOf(left);
        const slot = this.slots++;
        const commit = step('cut', { slot, next: this.goal(success, next, cut, enclosed) });
        return step('mark', { slot, next: step('or', { next: this.enclosed(condition, commit), other }) });
      }
      case 'findall/3':
        return step('findall', {
          args: [this.pattern(args[0]), this.pattern(args[2])],
          other: this.enclosed(args[1], undefined),
          next,
        });
      default:
        this.calls.set(key, enclosed || this.calls.get(key) === true);
        return step('call', { key, args: args.map((arg) => this.pattern(arg)), next });
    }
  }

  /** A goal whose cuts stay within it. */
  private enclosed(goal: Term, next: Step | undefined): Step {
    const slot = this.slots++;
    return step('mark', { slot, next: this.goal(goal, next, slot, true) });
  }
}
