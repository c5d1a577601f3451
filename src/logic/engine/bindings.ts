import { memo, numberIn } from '../collections.js';
import { CONS, NIL, type Symbols } from '../symbols.js';
import { isCompound, isList, list, variable, type Term, type Variable } from '../term.js';
import { unsupported } from './signals.js';

/** Visits to the parts of terms that take as long as one step of resolution. A copy takes that for each part. */
export const VISITS_PER_STEP = 8;
/** Visits within one step. A term that needs more is cyclic or huge, and is left to a full Prolog. */
const MOST_VISITS = 2_500_000;

/** A term at run time: a symbol if it is known to be ground. */
export type Value = number | Unknown | Structure;

export class Unknown {
  value: Value | undefined = undefined;
}

export interface Structure {
  readonly name: string;
  readonly args: readonly Value[];
}

export function resolve(value: Value): Value {
  while (value instanceof Unknown && value.value !== undefined) value = value.value;
  return value;
}

export function listOf(items: readonly Value[], tail: Value = NIL): Value {
  return items.reduceRight((rest, item) => ({ name: CONS, args: [item, rest] }), tail);
}

/** Unification with a trail, and the ways between values, symbols and terms. */
export class Bindings {
  readonly trail: Unknown[] = [];
  /** Since the machine last charged for them. */
  visits = 0;
  /** Whether a float was computed that another Prolog may round otherwise. */
  approximated = false;

  constructor(readonly symbols: Symbols) {}

  visit(count = 1): void {
    if ((this.visits += count) > MOST_VISITS) unsupported();
  }

  undo(height: number): void {
    while (this.trail.length > height) this.trail.pop()!.value = undefined;
  }

  structure(value: Value): Structure | undefined {
    return typeof value === 'number' ? this.symbols.cell(value) : value instanceof Unknown ? undefined : value;
  }

  unify(left: Value, right: Value): boolean {
    for (;;) {
      left = resolve(left);
      right = resolve(right);
      if (left === right) return true;
      if (right instanceof Unknown) [left, right] = [right, left];
      if (left instanceof Unknown) {
        left.value = right;
        this.trail.push(left);
        return true;
      }
      if (typeof left === 'number' && typeof right === 'number') return false;
      const a = this.structure(left);
      const b = this.structure(right);
      if (!a || !b || a.name !== b.name || a.args.length !== b.args.length) return false;
      this.visit();
      const last = a.args.length - 1;
      for (let i = 0; i < last; i++) if (!this.unify(a.args[i], b.args[i])) return false;
      left = a.args[last];
      right = b.args[last];
    }
  }

  /** The items of a list as far as it goes, and what ends it: `NIL` for a proper list. */
  items(value: Value): { items: Value[]; end: Value } {
    const items: Value[] = [];
    let end = resolve(value);
    for (let cell = this.structure(end); cell?.name === CONS && cell.args.length === 2; cell = this.structure(end)) {
      this.visit();
      items.push(cell.args[0]);
      end = resolve(cell.args[1]);
    }
    return { items, end };
  }

  /** A copy that backtracking leaves alone, with fresh variables. It is a symbol exactly when it is ground. */
  copy(value: Value, fresh?: Map<Unknown, Unknown>): Value {
    value = resolve(value);
    if (typeof value === 'number') return value;
    const renamed = fresh ?? new Map<Unknown, Unknown>();
    if (value instanceof Unknown) return memo(renamed, value, () => new Unknown());
    // The last argument is followed in a loop, so that long lists cost no stack.
    const spine: Structure[] = [];
    for (; typeof value !== 'number' && !(value instanceof Unknown); value = resolve(value.args.at(-1)!)) {
      this.visit(VISITS_PER_STEP);
      spine.push(value);
    }
    return spine.reduceRight(
      (last: Value, { name, args }) => {
        const copies = [...args.slice(0, -1).map((arg) => this.copy(arg, renamed)), last];
        return copies.every((arg) => typeof arg === 'number')
          ? this.symbols.compound(name, copies)
          : { name, args: copies };
      },
      this.copy(value, renamed),
    );
  }

  /** Variables are named by their first appearance, so that variants give equal terms. */
  term(value: Value, names: Unknown[] = []): Term {
    value = resolve(value);
    if (value instanceof Unknown) {
      this.visit(names.length);
      return variable(`_${numberIn(names, value)}`);
    }
    const structure = this.structure(value);
    if (!structure) return this.symbols.term(value as number);
    this.visit(VISITS_PER_STEP);
    const { items, end } = this.items(value);
    const terms = (items.length > 0 ? items : structure.args).map((part) => this.term(part, names));
    return items.length > 0
      ? list(terms, this.term(end, names))
      : { kind: 'compound', name: structure.name, args: terms };
  }

  value(term: Term, variables: Map<string, Unknown>): Value {
    const symbol = this.symbols.intern(term);
    if (symbol >= 0) return symbol;
    const within = (part: Term): Value => this.value(part, variables);
    if (isCompound(term)) return { name: term.name, args: term.args.map(within) };
    if (isList(term)) return listOf(term.items.map(within), term.tail === undefined ? NIL : within(term.tail));
    return memo(variables, (term as Variable).name, () => new Unknown());
  }

  /** Equal for two lists of copies exactly when they are variants. */
  key(copies: readonly Value[], names: Unknown[] = []): string {
    let key = '';
    for (const copy of copies) {
      this.visit(copy instanceof Unknown ? names.length : 1);
      if (typeof copy === 'number') key += `${copy},`;
      else if (copy instanceof Unknown) key += `_${numberIn(names, copy)},`;
      else key += `${this.symbols.intern(copy.name)}(${this.key(copy.args, names)})`;
    }
    return key;
  }
}
