import { isCompound, isList, isVariable, list, type Term } from './term.js';

/** The name of a list cell, as in SWI-Prolog. */
export const CONS = '[|]';
/** The symbol of `[]`, in every table. */
export const NIL = 0;

/** A ground compound or list cell, by the symbols of its arguments. */
export interface Cell {
  readonly name: string;
  readonly args: readonly number[];
}

/**
 * Numbers ground terms, so that equal terms are equal integers. A table may extend a parent, which must then
 * grow no more. What the child adds is dropped with the child.
 */
export class Symbols {
  private readonly base: number;
  private readonly terms: (Term | undefined)[] = [];
  private readonly cells: (Cell | undefined)[] = [];
  /** Atoms and plain numbers, which are their own keys. */
  private readonly simple = new Map<Term, number>();
  private readonly keyed = new Map<string, number>();

  constructor(private readonly parent?: Symbols) {
    this.base = parent?.size ?? 0;
    if (!parent) this.add(list([]), undefined);
  }

  get size(): number {
    return this.base + this.terms.length;
  }

  /** The symbol of a term, or -1 if it holds a variable. */
  intern(term: Term): number {
    if (typeof term !== 'object') {
      let symbol = this.findSimple(term);
      if (symbol === undefined) this.simple.set(term, (symbol = this.add(term, undefined)));
      return symbol;
    }
    if (isVariable(term)) return -1;
    if (isCompound(term)) {
      const args = term.args.map((arg) => this.intern(arg));
      return args.includes(-1) ? -1 : this.compound(term.name, args);
    }
    if (isList(term)) {
      let rest = term.tail === undefined ? NIL : this.intern(term.tail);
      for (let i = term.items.length - 1; i >= 0 && rest >= 0; i--) {
        const item = this.intern(term.items[i]);
        rest = item < 0 ? -1 : this.compound(CONS, [item, rest]);
      }
      return rest;
    }
    return this.byKey(`${term.kind}:${Object.is(term.value, -0) ? '-0' : term.value}`, term, undefined);
  }

  compound(name: string, args: readonly number[]): number {
    return this.byKey(`${args.join()}:${name}`, undefined, { name, args });
  }

  cell(symbol: number): Cell | undefined {
    return symbol < this.base ? this.parent!.cell(symbol) : this.cells[symbol - this.base];
  }

  /** A list's items, and each of its tails from the whole list on. Any other term has no items, and is its only tail. */
  unrolled(symbol: number): { items: number[]; tails: number[] } {
    const [items, tails]: number[][] = [[], [symbol]];
    for (let cell = this.cell(symbol); cell?.name === CONS && cell.args.length === 2; cell = this.cell(cell.args[1])) {
      items.push(cell.args[0]);
      tails.push(cell.args[1]);
    }
    return { items, tails };
  }

  isAtom(symbol: number): boolean {
    return symbol < this.base ? this.parent!.isAtom(symbol) : typeof this.terms[symbol - this.base] === 'string';
  }

  term(symbol: number): Term {
    if (symbol < this.base) return this.parent!.term(symbol);
    const known = this.terms[symbol - this.base];
    if (known !== undefined) return known;
    const { name, args } = this.cell(symbol)!;
    if (name !== CONS || args.length !== 2) return { kind: 'compound', name, args: args.map((arg) => this.term(arg)) };
    const { items, tails } = this.unrolled(symbol);
    return list(
      items.map((item) => this.term(item)),
      this.term(tails.at(-1)!),
    );
  }

  private findSimple(term: Term): number | undefined {
    return this.parent?.findSimple(term) ?? this.simple.get(term);
  }

  private findKeyed(key: string): number | undefined {
    return this.parent?.findKeyed(key) ?? this.keyed.get(key);
  }

  private byKey(key: string, term: Term | undefined, cell: Cell | undefined): number {
    let symbol = this.findKeyed(key);
    if (symbol === undefined) this.keyed.set(key, (symbol = this.add(term, cell)));
    return symbol;
  }

  private add(term: Term | undefined, cell: Cell | undefined): number {
    this.cells.push(cell);
    return this.base + this.terms.push(term) - 1;
  }
}
