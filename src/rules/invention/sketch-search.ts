import { addNew } from '../../logic/collections.js';
import { fullMask, ones } from '../../logic/mask.js';
import { Cuts } from '../recursion/cuts.js';
import { Trial, type Errors } from '../recursion/trial.js';
import type { Referee } from '../referee.js';
import { programHash } from '../space/hash.js';
import { hasSingleton, type Problem, type Target } from '../space/problem.js';
import { literalsIn, variablesIn, variablesOf, type Atom, type Predicate, type Rule } from '../space/rule.js';
import type { Strategy } from '../turns.js';
import { bindsOutputs, extended, reaches, roleAt, Sketcher, withClause, type Sketch } from './sketches.js';

interface Entry {
  readonly sketch: Sketch;
  readonly errors: Errors;
  /** What it has been charged for the steps that led to it. */
  readonly handicap: number;
  /** For each of the cursor's last literals that changed nothing, its new variables. */
  readonly idle: readonly number[];
  /** The errors that the program would have without the clause at the cursor, if its predicate has another. */
  readonly without?: Errors;
  /** Set on a second visit, which takes the literals after which the predicate needs a further clause. */
  readonly isLossy?: boolean;
}

/** Sketches are refined in order of size, plus these. A literal that changes no example may still pay later. */
const IDLE_GENERATOR = 0.25;
const IDLE_TEST = 0.5;
const IDLE_NEGATION = 1.25;
/** For a literal that shares only the head's variables with those before it. Unions of clauses are quicker at those. */
const NEW_PART = 1;
/** For each new variable of a literal after the first. */
const FURTHER_VARIABLE = 0.25;
/** A plain call to a new predicate pays only if it is used twice, has two clauses, or makes room. */
const PLAIN_INVENTION = 3;
const MAKING_ROOM = 1.5;
/** For going back to a clause that was left. */
const RETURN = 0.5;
/** The literals that it is likely to take to mend all the errors that the cursor's clause has, or that it has caused. */
const ALL_FLAWS = 3;
const ALL_LOSSES = 2;
/** For needing a further clause at all. */
const FURTHER_CLAUSE = 3;
/** A head and a literal. */
const SMALLEST_CLAUSE = 2;
/** A comparison needs two new variables before it can tell anything. */
const MAX_IDLE = 2;
/** About 250 MB. */
const MAX_KEPT = 600_000;
const STEPS_PER_LITERAL = 4;

/**
 * Invents predicates of any shape, by refining whole programs as HYPER does. A literal makes the program cover less,
 * or more if its clause lies under a negation, and a clause does the opposite. So a program that covers negatives and
 * one that misses positives each have their moves, and only those are tried.
 */
export class SketchSearch {
  private readonly sketcher: Sketcher;
  private readonly trial: Trial;
  private readonly cuts: Cuts;
  private readonly queue: Entry[][] = [];
  private readonly seen = new Set<number>();
  private kept = 0;

  constructor(
    private readonly problem: Problem,
    private readonly referee: Referee,
    private readonly target: Target,
  ) {
    this.sketcher = new Sketcher(problem, target);
    this.trial = new Trial(problem, [target]);
    this.cuts = new Cuts(problem);
  }

  *run(): Strategy {
    this.keep({ sketch: this.sketcher.first(), errors: { missed: 0, covered: 1 }, handicap: 0, idle: [] });
    for (let entry; (entry = this.queue.find((entries) => entries?.length > 0)?.pop()); yield) {
      if (literalsIn(entry.sketch.rules) + 1 < this.ceiling) this.refine(entry);
    }
    this.problem.unsearched.add('invented predicates of more than three arguments, or with literals that seem idle');
  }

  private get ceiling(): number {
    return this.referee.ceilingFor([this.target.predicate]);
  }

  private refine(entry: Entry): void {
    const { sketch, errors, isLossy } = entry;
    const { rules, cursor } = sketch;
    const isFinished = this.sketcher.isFinished(sketch);
    if (this.flaws(sketch, cursor, errors) > 0 || !isFinished) this.lengthen(entry, cursor);
    if (isLossy) return;
    if (this.hasRoom(sketch)) this.keep({ ...entry, isLossy: true });
    if (!isFinished || entry.idle.length > 0) return;

    const { head } = rules[cursor];
    for (const [clause, rule] of rules.entries()) {
      const calls = rule.body.filter(({ mode }) => reaches(sketch, mode.predicate, head));
      if (clause === cursor || calls.length === 0) continue;
      // What the callee gives has to be put to use.
      const last = rule.body.length - 1;
      const given = variablesIn(rule.body[last]) & ~variablesOf(rule.body.slice(0, last)) & ~fullMask(rule.head.arity);
      const back = { sketch, errors, handicap: entry.handicap + (given ? 0 : RETURN), idle: given ? [given] : [] };
      if (this.flaws(sketch, clause, errors) > 0 || given) this.lengthen(back, clause);
    }
    for (const role of this.hasRoom(sketch) ? sketch.roles : []) {
      const [toMend, toKeep] = role.isContrary ? [errors.covered, errors.missed] : [errors.missed, errors.covered];
      if (toMend > 0 && toKeep === 0 && reaches(sketch, role.call.predicate, head))
        this.open({ ...entry, without: errors }, withClause(sketch, role), 0);
    }
  }

  private lengthen(entry: Entry, clause: number): void {
    const { sketch, idle, isLossy } = entry;
    const { head, body } = sketch.rules[clause];
    const room = this.problem.limits.body - body.length;
    if (room <= 0) return;
    const known = variablesOf(body) | fullMask(head.arity);
    const waiting = (atom: Atom): number[] | undefined => {
      const fresh = variablesIn(atom) & ~known;
      const unused = idle.filter((mask) => !(mask & variablesIn(atom)));
      return unused.length >= (fresh ? MAX_IDLE : 1) ? undefined : fresh ? [...unused, fresh] : [];
    };
    for (const atom of this.sketcher.literals(sketch, clause)) {
      const left = waiting(atom);
      const next = left && extended(sketch, clause, atom);
      if (next && (room > 1 || this.sketcher.isFinished(next))) this.step(entry, next, left);
    }
    if (isLossy) return;
    const losesNothing = (atoms: readonly Atom[]): boolean =>
      this.test(extended(sketch, clause, ...atoms), entry, 0, true) !== undefined;
    const { types, measures } = roleAt(sketch, clause).call;
    const ranges = this.cuts.tightest(
      body,
      types,
      head === this.target.predicate ? this.target.measures : measures,
      room,
      losesNothing,
    );
    for (const atoms of ranges) if (waiting(atoms[0])) this.step(entry, extended(sketch, clause, ...atoms), []);

    for (const next of this.hasRoom(sketch) ? this.sketcher.inventions(sketch, clause) : []) {
      const call = next.rules[clause].body.at(-1)!;
      if (!waiting(call) || (room === 1 && !this.sketcher.isFinished({ ...next, cursor: clause }))) continue;
      const charge = call.mode.negated ? 0 : room === 1 && body.length > 0 ? MAKING_ROOM : PLAIN_INVENTION;
      this.open({ ...entry, without: undefined }, next, charge + literalCharge(next.rules[clause]));
    }
  }

  /** Keeps a sketch whose cursor is at an empty clause. */
  private open(parent: Entry, sketch: Sketch, charge: number): void {
    if (!this.isNew(sketch)) return;
    const errors = this.canRun(sketch) ? this.trial.errors(sketch.rules) : this.guess(sketch);
    if (errors) this.keep({ sketch, errors, handicap: parent.handicap + charge, idle: [], without: parent.without });
  }

  /** Tests a sketch that has one more literal, and keeps it if it may lead somewhere. */
  private step(parent: Entry, sketch: Sketch, idle: readonly number[]): void {
    const { cursor, rules } = sketch;
    const { head, body } = rules[cursor];
    if (literalsIn(rules) >= this.ceiling || !this.isNew(sketch, parent.isLossy)) return;
    // A step of a recursion gains nothing until it has a base.
    const recurses = body.some(({ mode }) => mode.predicate.kind === 'target' && reaches(sketch, mode.predicate, head));
    const before = this.losses(sketch, parent.errors);
    const useless = parent.without ? this.losses(sketch, parent.without) : 1;
    const most = !parent.isLossy ? before : recurses ? 1 : useless - Number.EPSILON;
    const errors = this.canRun(sketch) ? this.test(sketch, parent, most - before) : this.guess(sketch);
    if (!errors || (parent.isLossy && this.losses(sketch, errors) <= before)) return;
    if (errors.missed + errors.covered === 0 && this.offer(sketch)) return;

    const mends = this.flaws(sketch, cursor, errors) < this.flaws(sketch, cursor, parent.errors);
    const isBinding = !bindsOutputs({ ...parent.sketch, cursor }) && bindsOutputs(sketch);
    const { negated, predicate } = body.at(-1)!.mode;
    if (!mends && predicate.kind === 'comparison') return;
    const ifIdle = idle.length > 0 ? IDLE_GENERATOR : negated ? IDLE_NEGATION : IDLE_TEST;
    const charge = isBinding ? 0 : literalCharge(rules[cursor]) + (mends ? 0 : ifIdle);
    this.keep({ sketch, errors, handicap: parent.handicap + charge, idle: mends ? [] : idle, without: parent.without });
  }

  /** Undefined if the sketch loses more than its parent did, and this share. */
  private test(sketch: Sketch, parent: Entry, more: number, onlyLosses = false): Errors | undefined {
    const most = this.losses(sketch, parent.errors) + more;
    const side = roleAt(sketch, sketch.cursor).isContrary ? 'covered' : 'missed';
    return this.trial.errors(sketch.rules, { side, most, onlySide: onlyLosses });
  }

  /** Tells whether it fits all the examples. */
  private offer(sketch: Sketch): boolean {
    const { rules } = sketch;
    const isWhole = rules.every((_, cursor) => this.sketcher.isFinished({ ...sketch, cursor }));
    const isLoose = rules.some(({ head, body }) => hasSingleton(body, head.arity));
    if (!isWhole || (isLoose && !this.problem.limits.singletons)) return false;
    const verdict = this.referee.offerPart(rules);
    this.trial.learnFrom(verdict);
    return verdict.errors === 0;
  }

  private keep(entry: Entry): void {
    const { sketch, errors, handicap, isLossy } = entry;
    const size = literalsIn(sketch.rules);
    const losses = this.losses(sketch, errors);
    const needed = isLossy || losses > 0 ? FURTHER_CLAUSE : 0;
    if (size + (needed ? SMALLEST_CLAUSE : 1) >= this.ceiling || this.kept >= MAX_KEPT) return;
    const likely = needed + ALL_LOSSES * losses + ALL_FLAWS * this.flaws(sketch, sketch.cursor, errors);
    this.kept++;
    (this.queue[Math.round(STEPS_PER_LITERAL * (size + handicap + likely))] ??= []).push(entry);
  }

  /** The errors that more literals in the clause could mend. */
  private flaws(sketch: Sketch, clause: number, { missed, covered }: Errors): number {
    return roleAt(sketch, clause).isContrary ? missed : covered;
  }

  /** The errors that no literal at the cursor can mend. */
  private losses(sketch: Sketch, { missed, covered }: Errors): number {
    return roleAt(sketch, sketch.cursor).isContrary ? covered : missed;
  }

  /** An example gives the target's outputs, but no caller gives those of another predicate. */
  private canRun(sketch: Sketch): boolean {
    const { rules } = sketch;
    const isCalled = (head: Predicate): boolean =>
      rules.some(({ body }) => body.some(({ mode }) => mode.predicate === head));
    return rules.every(({ head }, cursor) => bindsOutputs({ ...sketch, cursor }) || !isCalled(head));
  }

  /** A clause that cannot run yet is taken to hold of everything. */
  private guess(sketch: Sketch): Errors {
    return roleAt(sketch, sketch.cursor).isContrary ? { missed: 1, covered: 0 } : { missed: 0, covered: 1 };
  }

  private hasRoom({ rules }: Sketch): boolean {
    return rules.length < this.problem.limits.clauses && literalsIn(rules) + SMALLEST_CLAUSE < this.ceiling;
  }

  private isNew({ rules }: Sketch, isLossy = false): boolean {
    this.problem.meter.add(15 * literalsIn(rules));
    return this.kept < MAX_KEPT && addNew(this.seen, programHash(rules) + Number(isLossy));
  }
}

/** For the last literal. */
function literalCharge({ head, body }: Rule): number {
  const own = variablesIn(body.at(-1)!) & ~fullMask(head.arity);
  const shared = own & variablesOf(body.slice(0, -1));
  const further = Math.max(0, ones(own & ~shared) - 1);
  return FURTHER_VARIABLE * further + (body.length > 1 && shared === 0 ? NEW_PART : 0);
}
