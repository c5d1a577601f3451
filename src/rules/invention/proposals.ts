import type { Problem } from '../space/problem.js';
import type { Atom, Mode } from '../space/rule.js';
import { Patterns, X, Y, type Pattern } from './patterns.js';

const [Z, W] = [Y + 1, Y + 2];
/** Proposals of one kind for one type. Each costs the search as much as a background predicate. */
const MAX_OF_A_KIND = 80;
/** Drafts of one kind that are tried for one type. */
const MAX_DRAFTS = 1200;
/** Under limits this tight, a clause may need a helper just to have room. */
const TIGHT_BODY = 3;
const TIGHT_VARIABLES = 4;

type Clauses = (self: (...ports: number[]) => Atom) => Atom[][];

/**
 * Proposes predicates to invent, by putting the task's own literals into a few general shapes. Those that mean the
 * same on the data are proposed once. The search then treats them as background that has a price.
 */
export class Proposals {
  private readonly patterns: Patterns;
  private readonly links = new Map<string, Pattern[]>();
  private readonly tests = new Map<string, Pattern[]>();

  constructor(private readonly problem: Problem) {
    this.patterns = new Patterns(problem);
  }

  /** Unions of two links, and chains of any length of a link or a union. */
  *simple(): Generator<void, Mode[]> {
    const { patterns } = this;
    const modes: Mode[] = [];
    for (const type of patterns.types) {
      this.links.set(
        type,
        patterns.links(type).filter((link) => patterns.isNovel(link)),
      );
      this.tests.set(
        type,
        patterns.tests(type).filter((test) => patterns.isNovel(test)),
      );
      yield;
    }
    for (const [type, links] of this.links) {
      const pairs = links.flatMap((a, i) =>
        links
          .slice(0, i)
          .filter((b) => a.types[1] === b.types[1])
          .map((b) => [b, a]),
      );
      const unions = yield* this.propose(
        pairs.map(([a, b]) => [a.types, () => [patterns.apply(a, X, Y), patterns.apply(b, X, Y)]]),
        true,
      );
      modes.push(...unions);
      if (!this.problem.limits.recursion) continue;
      const steps = [...links, ...unions.map((mode) => patterns.call(mode))].filter(({ types }) => types[1] === type);
      const ends = links.filter(({ types }) => types[1] !== type);
      modes.push(
        ...(yield* this.propose(
          steps.map((step) => this.closure(step, step)),
          true,
        )),
      );
      modes.push(
        ...(yield* this.propose(this.stepsOf(type).flatMap((step) => ends.map((end) => this.closure(step, end))))),
      );
    }
    return modes;
  }

  /** Properties of two literals, to be negated, and recursions that test what they pass. Call it after `simple`. */
  *elaborate(): Generator<void, Mode[]> {
    const { patterns } = this;
    const { limits } = this.problem;
    const modes: Mode[] = [];
    for (const [type, links] of this.links) {
      const tests = this.tests.get(type)!;
      const properties = links.flatMap((link) =>
        (this.tests.get(link.types[1]) ?? []).map((test) => patterns.chain(link, test)),
      );
      const paths = links.flatMap((link) =>
        (this.links.get(link.types[1]) ?? []).map((next) => patterns.chain(link, next)),
      );
      const named = (each: Pattern): [readonly string[], Clauses] => [each.types, () => [patterns.apply(each, X, Y)]];
      if (limits.negation)
        modes.push(...(yield* this.propose(properties.map(named))).map((mode) => ({ ...mode, negated: true })));
      if (limits.body <= TIGHT_BODY || limits.variables <= TIGHT_VARIABLES)
        modes.push(...(yield* this.propose(paths.map(named), true)));
      if (!limits.recursion) continue;
      const steps = this.stepsOf(type);
      const detours = paths.filter(({ types }) => types[1] === type);
      const kinds = [
        steps.flatMap((step) => [...tests, ...properties].map((goal) => this.reach(step, goal))),
        steps.flatMap((step) => tests.map((guard) => this.closure(patterns.chain(step, guard, true), step))),
        steps.flatMap((step) =>
          tests.map((guard) => patterns.chain(step, guard, true)).map((guarded) => this.closure(guarded, guarded)),
        ),
        steps.flatMap((step) => this.lockstep(step, tests)),
        detours.map((step) => this.closure(step, step)),
        detours.flatMap((step) => tests.map((goal) => this.reach(step, goal))),
      ];
      for (const drafts of kinds) modes.push(...(yield* this.propose(drafts)));
    }
    return modes;
  }

  private stepsOf(type: string): Pattern[] {
    return this.links.get(type)!.filter(({ types }) => types[1] === type);
  }

  /** Any number of steps, and then the end. */
  private closure(step: Pattern, end: Pattern): [readonly string[], Clauses] {
    const { patterns } = this;
    return [end.types, (self) => [patterns.apply(end, X, Y), [...patterns.apply(step, X, Z), self(Z, Y)]]];
  }

  /** The goal holds here, or after any number of steps. */
  private reach(step: Pattern, goal: Pattern): [readonly string[], Clauses] {
    const { patterns } = this;
    return [goal.types, (self) => [patterns.apply(goal, X), [...patterns.apply(step, X, Z), self(Z)]]];
  }

  /** Two things step together until they meet, or each passes a test. It compares the lengths of two chains. */
  private lockstep(step: Pattern, tests: readonly Pattern[]): [readonly string[], Clauses][] {
    const { patterns } = this;
    const bound = tests.filter(({ body }) => !body[0].mode.negated);
    const ends = [
      () => [...patterns.apply(step, X, Z), ...patterns.apply(step, Y, Z)],
      ...bound.flatMap((a, i) =>
        [...bound.slice(0, i + 1), ...tests.filter((test) => !bound.includes(test))].map((b) => () => [
          ...patterns.apply(a, X),
          ...patterns.apply(b, Y),
        ]),
      ),
    ];
    return ends.map((end) => [
      step.types,
      (self) => [end(), [...patterns.apply(step, X, Z), ...patterns.apply(step, Y, W), self(Z, W)]],
    ]);
  }

  /** Keeps the drafts that say something new. With `reversible`, the same with its ports swapped is not new. */
  private *propose(drafts: readonly [readonly string[], Clauses][], reversible = false): Generator<void, Mode[]> {
    const { patterns } = this;
    const modes: Mode[] = [];
    for (const [types, clauses] of drafts.slice(0, MAX_DRAFTS)) {
      if (modes.length === MAX_OF_A_KIND) break;
      const mode = patterns.define(types, clauses);
      if (mode && patterns.isNovel(patterns.call(mode))) {
        modes.push(mode);
        if (reversible && mode.inputs >> (mode.types.length - 2) === 0) {
          patterns.isNovel({ body: patterns.apply(patterns.call(mode), Y, X), types: types.toReversed() });
        }
      }
      yield;
    }
    return modes;
  }
}
