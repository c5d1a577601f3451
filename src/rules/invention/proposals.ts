import type { Problem } from '../space/problem.js';
import { BLANK, type Mode } from '../space/rule.js';
import { Novelty } from './novelty.js';
import { Patterns, W, X, Y, Z, type Clauses, type Pattern } from './patterns.js';

/** Proposals of one kind for one type. Each costs the search as much as a background predicate. */
const MAX_OF_A_KIND = 80;
/** Drafts of one kind that are tried for one type. */
const MAX_DRAFTS = 1200;

/** The types of the ports, and the bodies of the clauses. */
type Draft = [readonly string[], Clauses];

const isPlain = ({ body }: Pattern): boolean => body[0].args.every((arg) => arg >= 0 || arg === BLANK);

/**
 * Proposes predicates to invent, by putting the task's own literals into a few general shapes. Those that mean the
 * same on the data are proposed once. The search then treats them as background that has a price.
 */
export class Proposals {
  private readonly patterns: Patterns;
  private readonly novelty: Novelty;
  private readonly links = new Map<string, Pattern[]>();
  private readonly tests = new Map<string, Pattern[]>();

  constructor(private readonly problem: Problem) {
    this.patterns = new Patterns(problem);
    this.novelty = new Novelty(problem, this.patterns.scene);
  }

  /** Unions of two links, and chains of any length of a link or a union. */
  *simple(): Generator<void, Mode[]> {
    const { patterns } = this;
    const modes: Mode[] = [];
    for (const type of patterns.types) {
      this.links.set(
        type,
        patterns.links(type).filter((link) => this.novelty.isNovel(link)),
      );
      this.tests.set(
        type,
        patterns.tests(type).filter((test) => this.novelty.isNovel(test)),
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

  /** Names for two literals about one thing, to negate them. Call it after `simple`. */
  *exceptions(): Generator<void, Mode[]> {
    const modes: Mode[] = [];
    const named = (each: Pattern): Draft => [each.types, () => [this.patterns.apply(each, X)]];
    for (const type of this.problem.limits.negation ? this.links.keys() : [])
      modes.push(...(yield* this.propose(this.propertiesOf(type).map(named))));
    return modes.map((mode) => ({ ...mode, negated: true }));
  }

  /** Recursions that test what they pass. Call it after `simple`. */
  *recursions(): Generator<void, Mode[]> {
    const modes: Mode[] = [];
    for (const [type, tests] of this.problem.limits.recursion ? this.tests : []) {
      const steps = this.stepsOf(type);
      const guarded = steps.flatMap((step) => tests.map((guard) => [this.patterns.chain(step, guard, true), step]));
      const values = this.propertiesOf(type).filter(
        ({ body }) => !steps.some((step) => step.body[0].mode === body[0].mode),
      );
      const kinds = [
        steps.flatMap((step) => [...tests, ...values].map((goal) => this.reach(step, goal))),
        guarded.map(([safe, step]) => this.closure(safe, step)),
        guarded.map(([safe]) => this.closure(safe, safe)),
        steps.flatMap((step) => this.lockstep(step, tests)),
      ];
      for (const drafts of kinds) modes.push(...(yield* this.propose(drafts)));
    }
    return modes;
  }

  private propertiesOf(type: string): Pattern[] {
    return this.links
      .get(type)!
      .flatMap((link) => (this.tests.get(link.types[1]) ?? []).map((test) => this.patterns.chain(link, test)));
  }

  private stepsOf(type: string): Pattern[] {
    return this.links.get(type)!.filter(({ types }) => types[1] === type);
  }

  /** Any number of steps, and then the end. */
  private closure(step: Pattern, end: Pattern): Draft {
    const { patterns } = this;
    return [end.types, (self) => [patterns.apply(end, X, Y), [...patterns.apply(step, X, Z), self(Z, Y)]]];
  }

  /** The goal holds here, or after any number of steps. */
  private reach(step: Pattern, goal: Pattern): Draft {
    const { patterns } = this;
    return [goal.types, (self) => [patterns.apply(goal, X), [...patterns.apply(step, X, Z), self(Z)]]];
  }

  /** Two things step together until they meet, or each passes a test. It compares the lengths of two chains. */
  private lockstep(step: Pattern, tests: readonly Pattern[]): Draft[] {
    const { patterns } = this;
    const bound = tests.filter(({ body }) => !body[0].mode.negated);
    const pairs = bound.flatMap((a) =>
      tests
        .filter((b) => a === b || (isPlain(b) && !(isPlain(a) && bound.indexOf(b) > bound.indexOf(a))))
        .map((b) => [a, b]),
    );
    const ends = [
      () => [...patterns.apply(step, X, Z), ...patterns.apply(step, Y, Z)],
      ...pairs.map(([a, b]) => () => [...patterns.apply(a, X), ...patterns.apply(b, Y)]),
    ];
    return ends.map((end) => [
      step.types,
      (self) => [end(), [...patterns.apply(step, X, Z), ...patterns.apply(step, Y, W), self(Z, W)]],
    ]);
  }

  /** Keeps the drafts that say something new. With `reversible`, the same with its ports swapped is not new. */
  private *propose(drafts: readonly Draft[], reversible = false): Generator<void, Mode[]> {
    const { patterns } = this;
    const modes: Mode[] = [];
    for (const [types, clauses] of drafts.slice(0, MAX_DRAFTS)) {
      if (modes.length === MAX_OF_A_KIND) break;
      const mode = patterns.define(types, clauses);
      if (mode && this.novelty.isNovel(patterns.call(mode))) {
        modes.push(mode);
        if (reversible && mode.inputs >> (mode.types.length - 2) === 0) {
          this.novelty.isNovel({ body: patterns.apply(patterns.call(mode), Y, X), types: types.toReversed() });
        }
      }
      yield;
    }
    return modes;
  }
}
