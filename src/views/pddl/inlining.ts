// A law names a number by a variable, and PDDL by the term of a function. So each such variable gives way to its formula.
import type { Vocabulary } from '../../agent/vocabulary.js';
import { sortOf } from '../../agent/vocabulary.js';
import { termKey } from '../../logic/canonical.js';
import { addNew, indices } from '../../logic/collections.js';
import { negatedIn, negationOf, totalIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isList, isVariable, list, literal, substitute, variablesOf } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { isQuantity, type Sort } from '../../theory/laws/signature.js';
import { casesOf, combined, Unwritable } from './amounts.js';
import { isParameter } from './effects.js';
import type { Shape } from './functions.js';

/** A change of this name gives a function's term, its first argument, a new value. */
export const ASSIGN = '$assign';
export const RELATIONS = new Map([
  ['</2', '<'],
  ['=</2', '<='],
  ['=:=/2', '='],
  ['>=/2', '>='],
  ['>/2', '>'],
]);
export const EQUAL = new Map([
  ['=/2', true],
  ['==/2', true],
  ['\\=/2', false],
  ['\\==/2', false],
  ['=\\=/2', false],
]);

/** One number of a predicate. As a goal, its term asks that it have a value. */
export interface NumericFunction {
  readonly name: string;
  /** The `name/arity` of the predicate. */
  readonly of: string;
  /** From 1, where the predicate has several numbers. */
  readonly part?: number;
  readonly sorts: readonly Sort[];
  readonly isTotal: boolean;
}

/** What bodies may call, by `name/arity`. */
export class Lexicon {
  readonly functions = new Map<string, NumericFunction>();
  /** Why each cannot be written. Nothing, for one that can. */
  readonly predicates = new Map<string, Unwritable | undefined>();
  /** The concepts that name a new thing, each with its sort. */
  readonly makers = new Map<string, Sort>();
  /** For each argument of a predicate with numbers, the names of its functions. A vector has a list, and a thing none. */
  private readonly places = new Map<string, (string | string[] | undefined)[]>();

  constructor({ predicates }: Vocabulary, shapes: ReadonlyMap<string, Shape>) {
    for (const [original, { name, types }] of predicates) {
      const [of, sorts, shape] = [`${name}/${types.length}`, types.map(sortOf), shapes.get(original)];
      const fits =
        !sorts.some(isQuantity) || (shape && sorts.every((sort, i) => sort !== 'vector' || shape.lengths.has(i)));
      this.predicates.set(
        of,
        fits ? undefined : new Unwritable(`${original} is no function: it may have several values at once`),
      );
      if (!fits || !shape) continue;
      const [keys, isAlone] = [sorts.filter((sort) => !isQuantity(sort)), sorts.filter(isQuantity).join() === 'number'];
      let part = 0;
      const next = (): string => {
        const own = {
          name: `$${of} ${++part}`,
          of,
          part: isAlone ? undefined : part,
          sorts: keys,
          isTotal: shape.isTotal,
        };
        this.functions.set(`${own.name}/${keys.length}`, own);
        return own.name;
      };
      this.places.set(
        of,
        sorts.map((sort, i) =>
          sort === 'number' ? next() : sort === 'vector' ? indices(shape.lengths.get(i)!).map(next) : undefined,
        ),
      );
    }
  }

  /** Each number or vector in the fact, beside the terms that stand for it. Nothing, for a fact without any. */
  valuesIn(fact: Literal): (readonly [own: Term, standing: Term])[] | undefined {
    const places = this.places.get(indicatorOf(fact));
    const termOf = (name: string): Literal =>
      literal(
        name,
        argsOf(fact).filter((_, i) => !places![i]),
      );
    return places?.flatMap((names, i) =>
      names ? [[argsOf(fact)[i], typeof names === 'string' ? termOf(names) : list(names.map(termOf))] as const] : [],
    );
  }
}

/** One body, goal by goal. Its methods throw `Unwritable`. */
export class Inliner {
  readonly goals: Literal[] = [];
  /** One that cannot be written does no harm until it is used. */
  private readonly values: Map<string, Term | Unwritable>;
  /** The things that goals have named, and the terms that are known to have a value. */
  private readonly known: Set<string>;

  constructor(
    private readonly lexicon: Lexicon,
    body: readonly Literal[],
    private readonly outer?: Inliner,
  ) {
    [this.values, this.known] = [new Map(outer?.values), new Set(outer?.known)];
    for (const goal of body) this.take(goal);
  }

  /** What one of these changes comes to. The fact of an old value goes with the new one that replaces it. */
  changed(change: Literal, all: readonly Literal[]): Literal[] {
    const [fact] = negatedIn(change) ?? [change];
    const values = this.lexicon.valuesIn(fact);
    if (!values) {
      const own = this.plain(fact);
      return [negatedIn(change) ? negationOf([own]) : own];
    }
    const keyOf = (each: Literal): string | undefined => {
      const [first] = this.lexicon.valuesIn(each) ?? [];
      return first && textOf(first[1]);
    };
    if (negatedIn(change)) {
      if (all.some((other) => keyOf(other) === keyOf(fact))) return [];
      throw new Unwritable('no formula gives its new value');
    }
    return values.flatMap(([own, standing]) =>
      paired(this.resolved(standing), this.resolved(own)).flatMap(([term, amount]) =>
        textOf(term) === textOf(amount) ? [] : literal(ASSIGN, [term, this.checked(amount)]),
      ),
    );
  }

  private take(goal: Literal): void {
    const [key, args, denied, total] = [indicatorOf(goal), argsOf(goal), negatedIn(goal), totalIn(goal)];
    const [values, made] = [this.lexicon.valuesIn(goal), this.lexicon.makers.get(key)];
    if (denied) this.goals.push(negationOf(new Inliner(this.lexicon, denied, this).goals));
    else if (total) this.values.set(total.result, new Unwritable('PDDL has no counts or sums'));
    else if (made && isVariable(args[0]))
      this.values.set(args[0].name, new Unwritable(`PDDL cannot make a new ${made}`));
    else if (values) this.read(values);
    else if (key === 'is/2') this.compute(args[0], args[1]);
    else if (RELATIONS.has(key)) this.goals.push(this.comparison(goal));
    else if (EQUAL.has(key) && (key === '=\\=/2' || args.some((arg) => this.isNumeric(arg)))) {
      if (EQUAL.get(key)) this.equate(args[0], args[1]);
      else this.take(negationOf([literal('=', args)]));
    } else {
      this.goals.push(this.plain(goal));
      variablesOf([goal], this.known);
    }
  }

  private plain(fact: Literal): Literal {
    const key = indicatorOf(fact);
    if (!EQUAL.has(key) && !this.lexicon.predicates.has(key))
      throw new Unwritable(`it calls ${key}, which is background knowledge`);
    const fault = this.lexicon.predicates.get(key);
    if (fault) throw fault;
    this.resolved(fact);
    if (argsOf(fact).some((arg) => this.isNumeric(arg))) throw new Unwritable(`it gives a number to ${key}`);
    return fact;
  }

  private read(values: readonly (readonly [Term, Term])[]): void {
    const standing = this.resolved(values[0][1]);
    const term = (isList(standing) ? standing.items[0] : standing) as Literal;
    const { isTotal } = this.lexicon.functions.get(indicatorOf(term))!;
    if (addNew(this.known, textOf(term))) {
      if (!isTotal && this.outer) throw new Unwritable('PDDL cannot ask whether a number is missing');
      if (!isTotal || [...variablesOf([term])].some((name) => !isParameter(name) && !this.known.has(name)))
        this.goals.push(term);
      variablesOf([term], this.known);
    }
    for (const [own, stands] of values) this.equate(own, stands);
  }

  private compute(result: Term, amount: Term): void {
    const unknown = [...variablesOf([amount])]
      .map((name) => this.values.get(name))
      .find((each) => each instanceof Unwritable);
    if (unknown && isVariable(result) && !this.values.has(result.name)) this.values.set(result.name, unknown);
    else this.equate(result, amount);
  }

  private equate(left: Term, right: Term): void {
    const [a, b] = [this.resolved(left), this.resolved(right)];
    if (isVariable(a)) this.values.set(a.name, b);
    else if (isVariable(b)) this.values.set(b.name, a);
    else if (isList(a) || isList(b)) for (const [x, y] of paired(a, b)) this.equate(x, y);
    else if (textOf(a) !== textOf(b)) this.goals.push(this.comparison(literal('=:=', [a, b])));
  }

  private comparison(goal: Literal): Literal {
    const own = this.resolved(goal) as Literal;
    combined(argsOf(own), this.anyFluent, (value) => [{ conditions: [], value }]);
    return own;
  }

  private checked(amount: Term): Term {
    casesOf(amount, this.anyFluent);
    return amount;
  }

  private readonly anyFluent = (term: Literal): string | undefined =>
    this.lexicon.functions.get(indicatorOf(term))?.name;

  private isNumeric(term: Term): boolean {
    return isVariable(term) ? this.values.has(term.name) : typeof term === 'object';
  }

  private resolved(term: Term): Term {
    return substitute(term, (name) => {
      const value = this.values.get(name);
      if (value instanceof Unwritable) throw value;
      return value === undefined ? undefined : this.resolved(value);
    });
  }
}

export function textOf(term: Term): string {
  return termKey(term, (name) => name);
}

/** Two numbers, or the parts of two vectors. */
function paired(a: Term, b: Term): [Term, Term][] {
  if (!isList(a) && !isList(b)) return [[a, b]];
  if (!isList(a) || !isList(b) || a.items.length !== b.items.length)
    throw new Unwritable('its vectors differ in length');
  return a.items.map((item, i) => [item, b.items[i]]);
}
