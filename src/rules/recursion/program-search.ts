import { addNew } from '../../logic/collections.js';
import { fullMask } from '../../logic/mask.js';
import { sumBy } from '../../logic/sums.js';
import type { Referee } from '../referee.js';
import { programHash } from '../space/hash.js';
import { runnableOrder } from '../space/order.js';
import { hasSingleton, settledBy, type Problem, type Target } from '../space/problem.js';
import { callsTarget, literalsIn, variablesIn, variablesOf, type Atom, type Rule } from '../space/rule.js';
import type { Strategy } from '../turns.js';
import { Cuts } from './cuts.js';
import { Drafts } from './drafts.js';
import { MAX_BASE_SIZE, Starts } from './starts.js';
import { Trial, type Outcome } from './trial.js';

/** What a search needs of the referee. */
export type Judge = Pick<Referee, 'ceilingFor' | 'offerPart'>;

/** A program that covers the positives, and is still too general. */
interface Entry extends Outcome {
  readonly rules: readonly Rule[];
  /** It is known to cover the positives, but its flaws are still to be counted. */
  readonly isUntested?: boolean;
  /** What it has been charged, or credited, for the literals added so far. */
  readonly handicap: number;
  /** The clause whose last literals changed nothing, and their new variables. The next literal must put them to use. */
  readonly idle?: { readonly clause: number; readonly variables: readonly number[] };
}

/**
 * Programs are specialised in order of size, plus these. A new variable may pay later, but an idle test seldom
 * does.
 */
const IDLE_GENERATOR = 0.5;
const IDLE_TEST = 2;
/** For a new variable while another is still unused, or one that says nothing of the inputs. */
const FAR_GENERATOR = 1.5;
/** For one that leads on from the last, as from a list's tail to its head. The two are little more than one step. */
const FOLLOWING = -0.5;
/** For a start that has a clause which it does not yet need. */
const SPARE_CLAUSE = 2;
/** Taken off for a literal that mends flaws, since such a program is nearer to an answer than its size says. */
const PROGRESS = 1.5;
/** Less where it leaves this share of them, as chance often does. */
const [SLIGHT_PROGRESS, BY_CHANCE] = [0.5, 0.75];
/** Some threshold nearly always mends a few. */
const THRESHOLD = 1.5;
/** A comparison needs two new variables before it can tell anything. */
const MAX_IDLE = 2;
/** Under noise, a program may miss this share of the positives. */
const NOISE = 0.4;
/** And this share for a threshold, which is made as tight as that allows. */
const NOISY_CUT = 0.1;
/** Under noise, what a program would be charged for getting every example wrong. */
const ALL_WRONG = 24;
const MAX_SEEN = 2_000_000;
/** Programs of more clauses, or with a base longer than those tried, are at least this large. */
const SMALLEST_UNTRIED = MAX_BASE_SIZE + 3;

/**
 * Finds recursive programs, whose subgoals need not be among the examples. As HYPER does, it starts from programs that
 * are too general, and adds literals only while all the positives stay covered.
 */
export class ProgramSearch {
  private readonly drafts: readonly Drafts[];
  private readonly trial: Trial;
  private readonly cuts: Cuts;
  private readonly positives: number;
  private readonly examples: number;
  /** By twice the priority. */
  private readonly queue: Entry[][] = [];
  private readonly seen = new Set<number>();
  /** The hashes of the starts that cover the positives. */
  private readonly covering = new Set<number>();

  /** `helpers` have no examples of their own, and are defined along with the group. */
  constructor(
    private readonly problem: Problem,
    private readonly referee: Judge,
    private readonly group: readonly Target[],
    helpers: readonly Target[] = [],
  ) {
    const defined = [...group, ...helpers];
    this.drafts = defined.map((target) => new Drafts(problem, target, defined));
    this.trial = new Trial(problem, group);
    this.cuts = new Cuts(problem);
    this.positives = sumBy(group, ({ positives }) => positives.size);
    this.examples = this.positives + sumBy(group, ({ negatives }) => negatives.size);
  }

  /** Gives half its work to new starts, and half to specialising those that cover the positives. */
  *run(): Strategy {
    const { limits, meter } = this.problem;
    if (limits.clauses < 2) return;
    const starts = new Starts(this.problem, this.drafts, this.trial).programs(() => this.ceiling());
    // The work that starts have had, less that of specialising.
    let lead = 0;
    let before = meter.work;
    for (const rules of starts) {
      if (rules) this.start(rules);
      lead += meter.work - before;
      yield;
      while (lead >= 0 && this.hasQueued()) {
        lead -= this.specialiseNext();
        yield;
      }
      before = meter.work;
    }
    while (this.hasQueued()) {
      this.specialiseNext();
      yield;
    }
    if (!this.problem.exhaustive || this.seen.size >= MAX_SEEN || this.ceiling() > SMALLEST_UNTRIED)
      this.problem.unsearched.add('recursions of many clauses, with long bases, or with literals that seem idle');
  }

  private hasQueued(): boolean {
    return this.queue.some((entries) => entries.length > 0);
  }

  /** Gives the work that it took. */
  private specialiseNext(): number {
    const { meter } = this.problem;
    const before = meter.work;
    const entry = this.queue.find((entries) => entries?.length > 0)!.pop()!;
    const outcome = entry.isUntested ? this.test(entry.rules) : entry;
    if (outcome) this.specialise({ ...entry, ...outcome });
    return meter.work - before;
  }

  private ceiling(): number {
    return this.referee.ceilingFor(this.group.map(({ predicate }) => predicate));
  }

  private start(clauses: readonly Rule[]): void {
    // Bases come first, so that a ground call is proved before the recursion goes deeper.
    const rules = clauses.toReversed();
    const isSpare = rules.length > 2 && rules.some((_, i) => this.covering.has(programHash(rules.toSpliced(i, 1))));
    const isUntested = isSpare && !this.problem.noisy;
    if (rules.length > 2) this.problem.meter.add(20 * rules.length);
    const outcome = isUntested ? { missed: 0, flaws: 1, flawed: [] } : this.test(rules);
    if (!outcome || !this.isNew(rules)) return;
    this.covering.add(programHash(rules));
    this.keep({ ...outcome, rules, isUntested, handicap: isSpare ? SPARE_CLAUSE : 0 });
  }

  private specialise(entry: Entry): void {
    const { idle } = entry;
    // While one clause holds of everything, a literal in another cannot show what it does.
    const empty = entry.rules.findIndex(({ body }) => body.length === 0);
    for (const [clause, parent] of entry.rules.entries()) {
      if ((idle && idle.clause !== clause) || (empty >= 0 && empty !== clause)) continue;
      const known = variablesOf(parent.body) | fullMask(parent.head.arity);
      const call = parent.body.findIndex(callsTarget);
      const { inputs, outputs } = this.draftsOf(parent).target;
      const given = (variablesOf(call < 0 ? parent.body : parent.body.slice(0, call)) | inputs) & ~outputs;
      for (const { rule, added } of this.specialisations(entry, clause)) {
        if (literalsIn(entry.rules) + 1 + entry.missed >= this.ceiling()) return;
        const fresh = variablesIn(added) & ~known;
        const unused = idle?.variables.filter((mask) => !(mask & variablesIn(added))) ?? [];
        if (unused.length >= (fresh ? MAX_IDLE : 1)) continue;
        const rules = entry.rules.with(clause, rule);
        if (this.seen.size >= MAX_SEEN || !this.isNew(rules)) continue;
        const isThreshold = added.mode.predicate.kind === 'comparison' && added.mode.constants !== 0;
        const isGuess = added.mode.predicate.kind === 'rules' && added.args.some((arg) => arg < 0) && call >= 0;
        const mustMend = (added.mode.negated || isThreshold || isGuess) && !this.problem.exhaustive;
        // Most literals change nothing by themselves, and a full test of each takes long.
        const isIdle = !mustMend && !this.problem.noisy && this.trial.seemsUnchanged(rules, entry);
        const outcome = isIdle ? entry : this.test(rules);
        if (!outcome) continue;
        const mends = outcome.flaws + outcome.missed < entry.flaws + entry.missed;
        if (mustMend && !mends) continue;
        const readsInput = (variablesIn(added) & given) !== 0 && unused.length === 0;
        const charge = mends
          ? Number(isThreshold) * THRESHOLD - creditFor(outcome, entry)
          : idleCharge(fresh, readsInput, entry);
        const waiting = !mends && fresh ? { clause, variables: [...unused, fresh] } : undefined;
        this.keep({
          ...outcome,
          rules,
          handicap: entry.handicap + charge,
          idle: waiting,
          isUntested: isIdle && !fresh,
        });
      }
    }
  }

  /** The clause with one more literal, or with a range. */
  private *specialisations({ rules, missed }: Entry, clause: number): Generator<{ rule: Rule; added: Atom }> {
    const { head, body } = rules[clause];
    const drafts = this.draftsOf(rules[clause]);
    const { types, measures, inputs } = drafts.target;
    yield* drafts.specialisations(rules[clause]);
    const ruleWith = (atoms: readonly Atom[]): Rule => ({ head, body: runnableOrder([...body, ...atoms], inputs)! });
    const allowed = this.problem.noisy ? Math.max(missed, NOISY_CUT * this.positives) : 0;
    const holds = (atoms: readonly Atom[]): boolean => this.trial.covers(rules.with(clause, ruleWith(atoms)), allowed);
    const room = this.problem.limits.body - body.length;
    for (const atoms of room > 0 ? this.cuts.tightest(body, types, measures, room, holds) : [])
      yield { rule: ruleWith(atoms), added: atoms[0] };
  }

  /** Offers the program if it is good enough. Gives its outcome if it is worth specialising. */
  private test(rules: readonly Rule[]): Outcome | undefined {
    const { problem, referee, trial } = this;
    const size = literalsIn(rules);

    const outcome = trial.run(rules, problem.noisy ? Math.min(NOISE * this.positives, this.ceiling() - size - 1) : 0);
    if (!outcome) return undefined;
    const { missed, flaws } = outcome;
    const unsettled = rules.filter((rule) => !this.isAllowed(rule)).length;
    if (unsettled === 0 && (problem.noisy ? size + missed + flaws < this.ceiling() : flaws === 0)) {
      const verdict = referee.offerPart(rules);
      if (verdict.errors === 0) return undefined;
      if (!problem.noisy) trial.learnFrom(verdict);
    }
    return { ...outcome, flaws: Math.max(1, flaws + unsettled) };
  }

  private keep(entry: Entry): void {
    const errors = this.problem.noisy ? Math.round((ALL_WRONG * (entry.missed + entry.flaws)) / this.examples) : 0;
    const priority = Math.max(0, literalsIn(entry.rules) + entry.handicap + errors);
    if (this.seen.size < MAX_SEEN) (this.queue[2 * priority] ??= []).push(entry);
  }

  private isAllowed(rule: Rule): boolean {
    const { target } = this.draftsOf(rule);
    const settled = (target.required & ~settledBy(rule.body, target)) === 0;
    return settled && (this.problem.limits.singletons || !hasSingleton(rule.body, rule.head.arity));
  }

  private isNew(rules: readonly Rule[]): boolean {
    this.problem.meter.add(10 * literalsIn(rules));
    return addNew(this.seen, programHash(rules));
  }

  private draftsOf({ head }: Rule): Drafts {
    return this.drafts.find(({ target }) => target.predicate === head)!;
  }
}

/** Real progress also pays for the idle literals that led to it. */
function creditFor({ flaws, missed }: Outcome, parent: Entry): number {
  const isChance = flaws + missed > BY_CHANCE * (parent.flaws + parent.missed);
  return isChance ? SLIGHT_PROGRESS : PROGRESS + (parent.idle?.variables.length ?? 0);
}

function idleCharge(fresh: number, readsInput: boolean, parent: Entry): number {
  if (fresh === 0) return IDLE_TEST;
  if (!readsInput) return FAR_GENERATOR;
  return parent.idle ? FOLLOWING : IDLE_GENERATOR;
}
