import type { Referee } from '../referee.js';
import { determinedColumn } from '../space/examples.js';
import { bodyHash } from '../space/hash.js';
import { hasSingleton, settledBy, type Problem, type Target } from '../space/problem.js';
import { callsTarget, fullMask, literalsIn, range, sum, variablesIn, variablesOf, type Rule } from '../space/rule.js';
import { Drafts } from './drafts.js';
import { Trial, type Outcome } from './trial.js';

/** A program that covers the positives, and is still too general. */
interface Entry extends Outcome {
  readonly rules: readonly Rule[];
  /** What it has been charged for literals that changed nothing. */
  readonly handicap: number;
}

/** Programs are tried in order of size, plus these. A new variable may pay later, but an idle test seldom does. */
const IDLE_GENERATOR = 0.5;
const IDLE_TEST = 2;
const THIRD_CLAUSE = 0.5;
/** Taken off for a literal that mends flaws, since such a program is nearer to an answer than its size says. */
const PROGRESS = 0.5;
const MAX_BASE_LENGTH = 4;
/** Under noise, a base clause may cover this share of the negatives, and a program miss this share of the positives. */
const NOISE = 0.4;
const MAX_ENTRIES = 500_000;

/** The groups of targets that may recurse together, each with a direction for every argument. */
export function recursiveGroups({ targets, modes }: Problem): Target[][] {
  const computes = modes.some(({ predicate }) => predicate.kind === 'rules');
  const directed = (target: Target, guess: boolean): Target => {
    const all = fullMask(target.predicate.arity);
    const outputs = target.outputs || (guess && target.inputs === 0 ? determinedColumn(target.positives) : 0);
    return { ...target, inputs: all & ~outputs, outputs, required: target.required | outputs };
  };
  const learnable = targets.filter(({ positives, predicate }) => positives.size > 0 && predicate.arity > 0);
  const groups = learnable.flatMap((target, i) => [[target], ...learnable.slice(0, i).map((other) => [other, target])]);
  return groups.flatMap((group) => {
    const [plain, guessed] = [false, computes].map((guess) => group.map((target) => directed(target, guess)));
    return guessed.some(({ outputs }, i) => outputs !== plain[i].outputs) ? [guessed, plain] : [plain];
  });
}

/**
 * Finds recursive programs of two or three clauses, whose subgoals need not be among the examples. As HYPER does, it
 * starts from programs that are too general, and adds literals only while all the positives stay covered.
 */
export class ProgramSearch {
  private readonly drafts: readonly Drafts[];
  private readonly trial: Trial;
  /** Clauses without and with recursive calls, by size. */
  private readonly bases: Rule[][] = [[]];
  private readonly steps: Rule[][] = [[]];
  /** Clauses without recursion that cover negatives, and are to be specialised into bases of the next size. */
  private loose: Rule[] = [];
  /** By twice the priority. */
  private readonly queue: Entry[][] = [];
  private readonly seen = new Set<number>();
  private overflowed = false;

  constructor(
    private readonly problem: Problem,
    private readonly referee: Referee,
    private readonly group: readonly Target[],
  ) {
    this.drafts = group.map((target) => new Drafts(problem, target, group));
    this.trial = new Trial(problem, group);
  }

  /** Returns true when no smaller recursive program is left. */
  *run(): Generator<void, boolean> {
    const { limits } = this.problem;
    if (limits.clauses < 2) return true;
    const largest = (): number => Math.min(this.ceiling() - 1, 3 * (limits.body + 1));
    for (let turn = 0; turn / 2 <= largest() + 1 || turn < this.queue.length; turn++) {
      const [pairs, triples] = [turn / 2, turn / 2 - THIRD_CLAUSE];
      if (Number.isInteger(pairs) && pairs <= largest()) yield* this.startFrom(pairs, 2);
      if (Number.isInteger(triples) && triples <= largest() && limits.clauses > 2) yield* this.startFrom(triples, 3);
      for (let entry; (entry = this.queue.find((entries, i) => i <= turn && entries?.length > 0)?.pop());)
        yield* this.specialise(entry);
    }
    // Four clauses, two of them recursive, or a base beyond the longest tried, make a program larger than this.
    return (
      !this.overflowed &&
      (this.ceiling() <= MAX_BASE_LENGTH + 5 || (limits.clauses <= 3 && limits.body <= MAX_BASE_LENGTH))
    );
  }

  private ceiling(): number {
    return this.referee.ceilingFor(this.group.map(({ predicate }) => predicate));
  }

  /** Tries every program of that size that is made of that many bases and cores. */
  private *startFrom(size: number, clauses: number): Generator<void> {
    const { bases, steps } = this;
    // The smallest base has one literal, and the smallest step two.
    while (steps.length < size) yield* this.draft(steps.length);
    const kinds =
      clauses === 2
        ? [[bases, steps]]
        : [
            [bases, steps, steps],
            [bases, bases, steps],
          ];
    for (const lists of kinds) {
      for (const rules of combinations(lists, size)) {
        if (size >= this.ceiling()) return;
        if (!this.group.every(({ predicate }) => rules.some(({ head }) => head === predicate))) continue;
        this.test(rules, undefined, clauses === 3 ? THIRD_CLAUSE : 0);
        yield;
      }
    }
  }

  private *draft(size: number): Generator<void> {
    const cores: Rule[] = [];
    for (const drafts of this.drafts) for (const rule of yield* drafts.cores(size - 1)) cores.push(rule);
    this.steps.push(cores.filter(({ body }) => body.some(callsTarget)));
    const bases: Rule[] = [];
    const loose: Rule[] = [];
    if (size - 1 <= MAX_BASE_LENGTH) {
      const refined = this.loose.flatMap((rule) =>
        this.draftsOf(rule)
          .specialisations(rule)
          .map((each) => each.rule),
      );
      for (const rule of [...cores.filter(({ body }) => !body.some(callsTarget)), ...refined]) {
        if (!this.isNew([rule])) continue;
        const wrong = this.trial.wrongShare([rule]);
        if (wrong <= (this.problem.noisy ? NOISE : 0)) bases.push(rule);
        else loose.push(rule);
        yield;
      }
    }
    this.bases.push(bases);
    this.loose = loose;
  }

  private *specialise(entry: Entry): Generator<void> {
    for (const [i, parent] of entry.rules.entries()) {
      if (literalsIn(entry.rules) + 1 + entry.missed >= this.ceiling()) return;
      for (const { rule, added } of this.draftsOf(parent).specialisations(parent)) {
        const rules = entry.rules.with(i, rule);
        const known = variablesOf(parent.body) | fullMask(parent.head.arity);
        if (this.isNew(rules)) this.test(rules, entry, variablesIn(added) & ~known ? IDLE_GENERATOR : IDLE_TEST);
      }
      yield;
    }
  }

  /** `charge` is added to the handicap unless the program does better than its parent. */
  private test(rules: readonly Rule[], parent: Entry | undefined, charge: number): void {
    const { problem, referee, trial } = this;
    const size = literalsIn(rules);
    const positives = sum(this.group.map((target) => target.positives.size));
    const outcome = trial.run(rules, problem.noisy ? Math.min(NOISE * positives, this.ceiling() - size - 1) : 0);
    if (!outcome) return;
    let { flaws } = outcome;
    const unsettled = rules.filter((rule) => !this.isAllowed(rule)).length;
    if (unsettled === 0 && (problem.noisy ? size + outcome.missed + flaws < this.ceiling() : flaws === 0)) {
      const verdict = referee.offerPart(rules);
      if (!problem.noisy) trial.learnFrom(verdict);
      if (verdict.errors === 0) return;
    }
    flaws += unsettled;
    const handicap = (parent?.handicap ?? 0) + (parent && flaws < parent.flaws ? -PROGRESS : charge);
    if (this.seen.size > MAX_ENTRIES * 10) this.overflowed = true;
    else
      (this.queue[Math.max(0, 2 * (size + 1 + handicap))] ??= []).push({
        rules,
        missed: outcome.missed,
        flaws,
        handicap,
      });
  }

  private isAllowed(rule: Rule): boolean {
    const { target } = this.draftsOf(rule);
    const settled = (target.required & ~settledBy(rule.body, target)) === 0;
    return settled && (this.problem.limits.singletons || !hasSingleton(rule.body, rule.head.arity));
  }

  private isNew(rules: readonly Rule[]): boolean {
    const { size } = this.seen;
    this.problem.meter.add(10 * literalsIn(rules));
    return this.seen.add(sum(rules.map(({ head, body }) => (bodyHash(body, head.arity) + head.id) / 4))).size > size;
  }

  private draftsOf({ head }: Rule): Drafts {
    return this.drafts.find(({ target }) => target.predicate === head)!;
  }
}

/** One rule from each list, with sizes that add up to `size`. Of two from one list, only one order is given. */
function* combinations(lists: readonly (readonly Rule[][])[], size: number, after = [0, -1]): Generator<Rule[]> {
  const [list, ...rest] = lists;
  for (const own of rest.length === 0 ? [size] : range(size)) {
    for (const [index, rule] of (own >= after[0] ? (list[own] ?? []) : []).entries()) {
      if (own === after[0] && index <= after[1]) continue;
      if (rest.length === 0) yield [rule];
      else
        for (const others of combinations(rest, size - own, rest[0] === list ? [own, index] : undefined))
          yield [rule, ...others];
    }
  }
}
