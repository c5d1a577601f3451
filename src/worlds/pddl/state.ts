// A state of a PDDL problem, and what holds in it. It shares no code with the agent's laws, which it is there to judge.
import { addNew, cheapest, memo } from '../../logic/collections.js';
import { WorldError } from '../../agent/world.js';
import { denialOf, fluentsIn, partsIn } from './domain.js';
import type { Amount, Axiom, Comparison, Condition, Formula, Parameter } from './domain.js';
import { usesIn } from './uses.js';

/** Values for variables that one search may try. */
const MOST_TRIES = 20_000_000;
/** Of one effect or rule, which are kept in memory. */
export const MOST_SOLUTIONS = 1_000_000;
const ARITHMETIC = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '/': (a: number, b: number) => a / b,
};

export type Binding = Map<string, string>;
/** Returns true to end the search. */
type Visit = () => boolean | void;

export interface Universe {
  /** By type. */
  readonly objects: ReadonlyMap<string, ReadonlySet<string>>;
  readonly axioms: readonly (readonly Axiom[])[];
}

/** A fact or a function's term as its words, joined by spaces. */
export function keyOf(name: string, args: readonly string[], binding?: Binding): string {
  let key = name;
  for (const arg of args) key += ` ${binding?.get(arg) ?? arg}`;
  return key;
}

export class State {
  private all?: ReadonlySet<string>;
  /** The words of facts, under their predicate, and under it with each place and the object there. */
  private index?: Map<string, string[][]>;
  private tries = 0;

  constructor(
    private readonly universe: Universe,
    readonly basic: ReadonlySet<string>,
    readonly values: ReadonlyMap<string, number>,
  ) {}

  /** With the derived ones, which are costly, and so are found only when they are asked for. */
  get facts(): ReadonlySet<string> {
    if (this.universe.axioms.length === 0) return this.basic;
    if (this.all) return this.all;
    const facts = (this.all = new Set(this.basic));
    for (const stratum of this.universe.axioms) this.derive(stratum, facts);
    return facts;
  }

  allHold(conditions: readonly Condition[], binding: Binding = new Map()): boolean {
    this.tries = 0;
    return conditions.every((each) => this.holds(each, binding));
  }

  /** Each way to give the variables objects for which the conditions hold, with the binding that is given. */
  solutions(conditions: readonly Condition[], variables: readonly Parameter[], given?: Binding): Binding[] {
    const [binding, found] = [new Map(given), new Map<string, Binding>()];
    const names = variables.map(({ name }) => name);
    this.tries = 0;
    this.search(conditions, variables, binding, () => {
      memo(found, keyOf('', names, binding), () => new Map(binding));
      if (found.size > MOST_SOLUTIONS)
        throw new WorldError(`an effect or a rule holds of more than ${MOST_SOLUTIONS} choices of objects`);
    });
    return [...found.values()];
  }

  /** NaN where a function has no value, or the arithmetic none. */
  valueOf(amount: Amount, binding: Binding): number {
    if (typeof amount === 'number') return amount;
    if ('name' in amount) return this.values.get(keyOf(amount.name, amount.args, binding)) ?? NaN;
    const value = amount.parts.map((part) => this.valueOf(part, binding)).reduce(ARITHMETIC[amount.operation]);
    return Number.isFinite(value) ? value : NaN;
  }

  /** After a first pass, a rule is tried again only where a new fact can take part. */
  private derive(stratum: readonly Axiom[], facts: Set<string>): void {
    const fresh: string[][] = [];
    const add = ({ predicate, parameters }: Axiom, solutions: readonly Binding[]): boolean => {
      const names = parameters.map(({ name }) => name);
      for (const fact of solutions.map((binding) => keyOf(predicate, names, binding))) {
        if (!addNew(facts, fact)) continue;
        if (this.index) enter(this.index, fact);
        fresh.push(fact.split(' '));
      }
      return false;
    };
    for (const axiom of stratum) add(axiom, this.solutions(axiom.conditions, axiom.parameters));
    const uses = usesIn(stratum);
    for (const [predicate, ...args] of fresh) {
      for (const { axiom, fact, conditions, variables } of uses.get(predicate) ?? []) {
        const [bound, open] = [true, false].map((isIn) =>
          [...axiom.parameters, ...variables].filter(({ name }) => fact.args.includes(name) === isIn),
        );
        const [values, binding] = [bound.map(({ name }) => args[fact.args.indexOf(name)]), new Map<string, string>()];
        this.given(bound, values, binding, () => add(axiom, this.solutions(conditions, open, binding)));
      }
    }
  }

  private holds(condition: Condition, binding: Binding): boolean {
    switch (condition.kind) {
      case 'fact': {
        const { predicate, args, positive } = condition;
        if (predicate !== '=') return this.facts.has(keyOf(predicate, args, binding)) === positive;
        return ((binding.get(args[0]) ?? args[0]) === (binding.get(args[1]) ?? args[1])) === positive;
      }
      case 'comparison':
        return this.compares(condition, binding);
      case 'and':
        return condition.parts.every((part) => this.holds(part, binding));
      case 'or':
        return condition.parts.some((part) => this.holds(part, binding));
      case 'exists':
        return this.search([condition.body], condition.variables, binding, () => true);
      case 'forall':
        return !this.search([exceptionTo(condition.body)], condition.variables, binding, () => true);
    }
  }

  /** As PDDL 2.1 has it, neither a comparison with an undefined value holds nor its denial. */
  private compares({ relation, sides, positive }: Comparison, binding: Binding): boolean {
    const gap = this.valueOf(sides[0], binding) - this.valueOf(sides[1], binding);
    return !Number.isNaN(gap) && relation.includes(gap < 0 ? '<' : gap > 0 ? '>' : '=') === positive;
  }

  /** Tests what is bound, and takes further values from facts where it can. It may come to one solution twice. */
  private search(
    conditions: readonly Condition[],
    open: readonly Parameter[],
    binding: Binding,
    visit: Visit,
  ): boolean {
    if (++this.tries > MOST_TRIES) throw new WorldError(`a quantifier ranges over more than ${MOST_TRIES} choices`);
    const waiting: Condition[] = [];
    const sift = (each: Condition): boolean => {
      if (each.kind === 'and') return each.parts.every(sift);
      const mentioned = variablesIn(each);
      return open.some(({ name }) => mentioned.has(name)) ? waiting.push(each) > 0 : this.holds(each, binding);
    };
    if (!conditions.every(sift)) return false;
    if (open.length === 0) return visit() === true;

    const sources = waiting.flatMap((each) =>
      each.kind === 'fact' && each.positive && each.predicate !== '='
        ? { fact: each, rows: this.rowsFor(each, binding) }
        : [],
    );
    const choice = waiting.find(({ kind }) => kind === 'or' || kind === 'exists');
    const others = waiting.filter((each) => each !== choice);
    if (sources.length > 0) {
      const { fact, rows } = cheapest(sources, (source) => source.rows.length);
      const places = open.map(({ name }) => fact.args.indexOf(name) + 1);
      const [bound, rest] = [true, false].map((isIn) => open.filter((_, i) => places[i] > 0 === isIn));
      const taken = places.filter((place) => place > 0);
      return rows.some((row) =>
        this.given(
          bound,
          taken.map((place) => row[place]),
          binding,
          () => this.search(waiting, rest, binding, visit),
        ),
      );
    }
    if (choice?.kind === 'or') return choice.parts.some((part) => this.search([part, ...others], open, binding, visit));
    if (choice?.kind === 'exists')
      return this.search([choice.body, ...others], [...open, ...choice.variables], binding, visit);
    const next = open.find(({ name }) => waiting.some((each) => variablesIn(each).has(name))) ?? open[0];
    const rest = open.filter((each) => each !== next);
    return [...this.universe.objects.get(next.type)!].some((object) =>
      this.given([next], [object], binding, () => this.search(waiting, rest, binding, visit)),
    );
  }

  /** Goes on with these values, if they are of the variables' types. */
  private given(
    variables: readonly Parameter[],
    values: readonly string[],
    binding: Binding,
    go: () => boolean,
  ): boolean {
    if (!variables.every(({ type }, i) => this.universe.objects.get(type)!.has(values[i]))) return false;
    variables.forEach(({ name }, i) => binding.set(name, values[i]));
    const isDone = go();
    for (const { name } of variables) binding.delete(name);
    return isDone;
  }

  /** All that may match, and perhaps more. */
  private rowsFor({ predicate, args }: Formula, binding: Binding): readonly string[][] {
    const { facts } = this;
    const index = (this.index ??= [...facts].reduce(enter, new Map<string, string[][]>()));
    const keys = args.flatMap((arg, i) =>
      arg.startsWith('?') && !binding.has(arg) ? [] : `${predicate} ${i + 1} ${binding.get(arg) ?? arg}`,
    );
    return cheapest(
      [predicate, ...keys].map((key) => index.get(key) ?? []),
      ({ length }) => length,
    );
  }
}

function enter(index: Map<string, string[][]>, fact: string): Map<string, string[][]> {
  const row = fact.split(' ');
  row.forEach((word, i) => memo(index, i === 0 ? word : `${row[0]} ${i} ${word}`, () => []).push(row));
  return index;
}

const exceptions = new WeakMap<Condition, Condition>();
const mentions = new WeakMap<Condition, ReadonlySet<string>>();

function exceptionTo(condition: Condition): Condition {
  return memo(exceptions, condition, () => denialOf(condition));
}

/** With its own, and its objects. */
function variablesIn(condition: Condition): ReadonlySet<string> {
  const argsIn = (each: Condition): readonly string[] =>
    'args' in each ? each.args : 'sides' in each ? each.sides.flatMap(fluentsIn).flatMap(({ args }) => args) : [];
  return memo(mentions, condition, () => new Set(partsIn([condition]).flatMap(argsIn)));
}
