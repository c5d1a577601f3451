import { bitsIn } from '../mask.js';
import { NO_ROW, Relation, type Lookup } from '../relation.js';
import { Bindings, listOf, resolve, Unknown, VISITS_PER_STEP, type Value } from './bindings.js';
import { CUT_SLOT, type Pattern, type Rule, type Step } from './compile.js';
import { Abort } from './signals.js';
import type { Builtin } from './builtins.js';

/** A predicate's clauses in order. Runs of ground facts are relations. */
export type Clauses = readonly (Relation | Rule)[];

/** A running clause, and where to go when its body ends. */
interface Frame {
  readonly slots: Value[];
  readonly next: Step | undefined;
  readonly parent: Frame | undefined;
}

/** A point to come back to: a branch, the clauses and rows left for a call, or a built-in's alternatives. */
class Choice {
  clauses: Clauses | undefined = undefined;
  clause = 0;
  lookup: Lookup | undefined = undefined;
  row = NO_ROW;
  alternatives: Iterator<readonly Value[]> | undefined = undefined;

  constructor(
    readonly trail: number,
    readonly frame: Frame,
    readonly next: Step | undefined,
    readonly args: readonly Value[],
  ) {}
}

/** Scanning this many rows is quicker than building an index, which most small databases would use once. */
const SCAN_LIMIT = 24;
/** What any call counts as, so that a long run of built-ins is not free. */
const CALL_VISITS = 2;
/** Index masks are 32-bit integers. */
const INDEXED_COLUMNS = 30;

/** Depth-first resolution in Prolog's order, on explicit stacks, so that deep recursion costs no JavaScript stack. */
export class Machine {
  /** Steps left before the current call is given up. */
  fuel = 0;
  private allowed = 0;
  private step: Step | undefined;
  private frame!: Frame;

  constructor(
    readonly bindings: Bindings,
    private readonly definitionOf: (key: string) => Clauses | Builtin,
    private readonly isDefined: (key: string) => boolean,
  ) {}

  allow(steps: number): void {
    this.fuel = this.allowed = steps;
    this.bindings.visits = 0;
  }

  /** Calls `found` at each solution until it returns true, and tells whether it did. Bindings are then undone. */
  run(code: Step | undefined, slots: Value[], found: () => boolean): boolean {
    return this.search(
      new Choice(this.bindings.trail.length, { slots, next: undefined, parent: undefined }, code, []),
      found,
    );
  }

  /** As `run`, for one call to the given clauses. */
  call(clauses: Clauses, args: readonly Value[], found: () => boolean): boolean {
    const start = new Choice(
      this.bindings.trail.length,
      { slots: [], next: undefined, parent: undefined },
      undefined,
      args,
    );
    start.clauses = clauses;
    return this.search(start, found);
  }

  build(pattern: Pattern, slots: Value[]): Value {
    if (typeof pattern !== 'number')
      return { name: pattern.name, args: pattern.args.map((arg) => this.build(arg, slots)) };
    return pattern >= 0 ? pattern : resolve((slots[~pattern] ??= new Unknown()));
  }

  private search(start: Choice, found: () => boolean): boolean {
    const choices = [start];
    let stopped = false;
    while (!stopped && choices.length > 0) {
      if (this.resume(choices) && this.advance(choices)) stopped = found();
    }
    this.bindings.undo(start.trail);
    return stopped;
  }

  /** Runs forward. Returns true at a solution, and false when the newest choice is to be resumed. */
  private advance(choices: Choice[]): boolean {
    let { step, frame } = this;
    for (;;) {
      while (step === undefined) {
        if (!frame.parent) return true;
        step = frame.next;
        frame = frame.parent;
      }
      const { slots } = frame;
      const trail = this.bindings.trail.length;
      if (step.op === 'call') {
        const args = step.args.map((arg) => this.build(arg, slots));
        const definition = this.definitionOf(step.key);
        this.bindings.visits += CALL_VISITS;
        const outcome = typeof definition === 'function' ? definition(args, this.bindings) : undefined;
        if (outcome === false) return false;
        if (outcome !== true) {
          const choice = new Choice(trail, frame, step.next, args);
          if (outcome) choice.alternatives = outcome[Symbol.iterator]();
          else choice.clauses = definition as Clauses;
          choices.push(choice);
          return false;
        }
      } else if (step.op === 'or') choices.push(new Choice(trail, frame, step.other, []));
      else if (step.op === 'mark') slots[step.slot] = choices.length;
      else if (step.op === 'cut') choices.length = slots[step.slot] as number;
      else if (step.op === 'findall') {
        if (!this.findAll(step, slots)) return false;
      } else if (!this.isDefined(step.key)) {
        step = step.other;
        continue;
      }
      step = step.next;
    }
  }

  private findAll({ args: [template, result], other }: Step, slots: Value[]): boolean {
    const found: Value[] = [];
    this.run(other, slots, () => found.push(this.bindings.copy(this.build(template, slots))) < 0);
    return this.bindings.unify(this.build(result, slots), listOf(found));
  }

  /** Takes the next alternative of the newest choice, and tells whether it matched. */
  private resume(choices: Choice[]): boolean {
    const { visits } = this.bindings;
    this.bindings.visits = visits % VISITS_PER_STEP;
    if ((this.fuel -= 1 + Math.floor(visits / VISITS_PER_STEP)) < 0)
      throw new Abort({ kind: 'limit', message: `it did not end within the inference limit of ${this.allowed} steps` });
    const choice = choices[choices.length - 1];
    const { clauses, alternatives, args } = choice;
    this.bindings.undo(choice.trail);
    this.step = choice.next;
    this.frame = choice.frame;
    if (alternatives) {
      const { done, value } = alternatives.next();
      if (done) choices.pop();
      return !done && args.every((arg, i) => this.bindings.unify(arg, value[i]));
    }
    if (!clauses || choice.clause === clauses.length) {
      choices.pop();
      return !clauses;
    }
    const clause = clauses[choice.clause];
    const height = choices.length - 1;
    const matched = clause instanceof Relation ? this.nextRow(choice, clause) : this.enter(choice, clause, height);
    if (choice.row === NO_ROW && ++choice.clause === clauses.length) choices.pop();
    return matched;
  }

  private enter(choice: Choice, rule: Rule, height: number): boolean {
    const slots: Value[] = Array(rule.slots);
    for (let i = 0; i < rule.head.length; i++) if (!this.match(rule.head[i], choice.args[i], slots)) return false;
    // Slots are filled now, since one filled after a choice point would outlive backtracking.
    slots[CUT_SLOT] = height;
    for (let i = 0; i < slots.length; i++) slots[i] ??= new Unknown();
    this.step = rule.body;
    this.frame = { slots, next: choice.next, parent: choice.frame };
    return true;
  }

  private match(pattern: Pattern, value: Value, slots: Value[]): boolean {
    if (typeof pattern === 'number') {
      if (pattern >= 0 || slots[~pattern] !== undefined)
        return this.bindings.unify(pattern >= 0 ? pattern : slots[~pattern], value);
      slots[~pattern] = value;
      return true;
    }
    const resolved = resolve(value);
    if (resolved instanceof Unknown) return this.bindings.unify(resolved, this.build(pattern, slots));
    const structure = this.bindings.structure(resolved);
    if (structure?.name !== pattern.name || structure.args.length !== pattern.args.length) return false;
    return pattern.args.every((arg, i) => this.match(arg, structure.args[i], slots));
  }

  private nextRow(choice: Choice, relation: Relation): boolean {
    const { args } = choice;
    const { arity, data, size } = relation;
    let row = choice.row === NO_ROW ? this.firstRow(choice, relation) : choice.row;
    while (row !== NO_ROW) {
      let column = 0;
      for (; column < arity; column++) {
        const arg = args[column];
        const symbol = data[row * arity + column];
        if (typeof arg === 'number' ? arg !== symbol : !this.bindings.unify(arg, symbol)) break;
      }
      choice.row = row = choice.lookup ? choice.lookup.next[row] : row + 1 < size ? row + 1 : NO_ROW;
      if (column === arity) return true;
      this.bindings.visits++;
      this.bindings.undo(choice.trail);
    }
    return false;
  }

  private firstRow(choice: Choice, relation: Relation): number {
    choice.lookup = undefined;
    if (relation.size <= SCAN_LIMIT) return relation.size > 0 ? 0 : NO_ROW;
    const key = choice.args.map((arg) => (arg instanceof Unknown ? arg : this.bindings.copy(arg)));
    let mask = 0;
    for (let i = 0; i < key.length && i < INDEXED_COLUMNS; i++) if (typeof key[i] === 'number') mask |= 1 << i;
    choice.lookup = relation.index(mask);
    return choice.lookup.first(key as number[], 0, bitsIn(mask));
  }
}
