import { include, membersOf } from '../../logic/bit-set.js';
import { addNew, indices } from '../../logic/collections.js';
import { bitsIn, fullMask, has } from '../../logic/mask.js';
import { bodyHash } from '../space/hash.js';
import { Join } from '../space/join.js';
import { hasSingleton, type Problem, type Target } from '../space/problem.js';
import { typesOf, variablesIn, variablesOf, widthOf, type Atom, type Mode, type Predicate } from '../space/rule.js';
import { Expander } from './expander.js';
import { Features } from './features.js';
import { Frontier, nodeOf, type Node } from './frontier.js';
import { Links, partsOf, split, widenings } from './parts.js';
import type { Coverage, Focus, Sample } from './sample.js';

export interface Language {
  readonly modes: readonly Mode[];
  /** If there are any, bodies that call one of these come first. */
  readonly featured: ReadonlySet<Predicate>;
}

export interface Round {
  /** The work for each length of body is a multiple of this. */
  readonly share: number;
  readonly maxLength: number;
  readonly foci: readonly Focus[];
  /** Tells whether a body of that length and coverage could still be part of a better program. */
  readonly admits: (coverage: Coverage, length: number) => boolean;
}

/** The shares of a round's work that bodies of each length get. After the last, each is this much smaller. */
const SHARES = [1, 6, 3, 1.5, 1, 0.5];
const SHARE_DECAY = 0.5;

/** Factors on a body's priority. Another search covers the bodies without a featured literal. */
const UNFEATURED = 0.7;
/** A negated literal holds nearly everywhere, so it scores well without meaning much. */
const NEGATED = 0.7;
/** Things that only share a colour or a number are many, and seldom related. */
const BY_VALUE = 0.1;
/** Two loose parts score as their conjunction does, and are of use only if a literal comes to link them. */
const LOOSE = 0.85;
const LOOSE_AND_UNLIKELY = 0.15;
/** Reading a quantity shows no gain, but the comparison that may follow does. */
const MEASURING = 2;
/** Nor does reading a second one, to compare the two. */
const COMPARING = 5;
/** An aggregate takes little work to follow up, since only comparisons are tried. Those of all the rows come first. */
const AGGREGATE = 100;
const FILTERED_AGGREGATE = 5;
/** A body that differs from one of the best program's in a constant. */
const WIDENED = 20;

/**
 * Grows features one literal at a time. Each round extends the most promising bodies of every length, and keeps
 * the others for later, so long features come early and the search is still complete in the end.
 */
export class FeatureSearch {
  readonly features: Features;
  readonly frontier: Frontier;
  private readonly links: Links;
  private readonly expander: Expander;
  /** Whether a feature may be used under negation, as an invented predicate. */
  private readonly negates: boolean;
  private readonly compares: boolean;
  /** By length, the work that went beyond the last round's share. */
  private readonly debts: number[] = [];
  private readonly borrowed = new Set<number>();

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
    private readonly sample: Sample,
    private readonly language: Language,
  ) {
    const { limits, meter } = problem;
    this.negates = limits.negation && limits.invention;
    this.compares = language.modes.some(({ predicate }) => predicate === problem.vocabulary.less);
    this.features = new Features(problem, target, sample);
    this.links = new Links(language.modes, target.predicate.arity, limits, problem.unsearched);
    this.expander = new Expander(problem, target, sample, language.modes, this.links);
    this.frontier = new Frontier(sample, meter, this.negates);
    this.frontier.add(nodeOf(undefined, undefined, sample.all));
  }

  /**
   * Takes the features of a clause that was found in another language, or on another sample. A needless constant may
   * have drawn the search to them, so the same bodies without one come next.
   */
  borrow(clause: readonly Atom[]): void {
    const { arity } = this.target.predicate;
    const { limits } = this.problem;
    for (const part of split(clause, arity)) {
      const coverage = this.coverageIfNew(part);
      if (!coverage) continue;
      this.features.add(part, coverage);
      for (const body of widenings(part, arity)) {
        const hasRoom = body.length < limits.body && widthOf(body, arity) <= limits.partVariables;
        const wider = hasRoom && this.coverageIfNew(body);
        if (!wider) continue;
        const add = (parent: Node, atom: Atom): Node => nodeOf(parent, atom, wider, 0, WIDENED);
        this.frontier.add(body.reduce(add, nodeOf(undefined, undefined, wider)));
      }
    }
  }

  /** Undefined if the body was borrowed before, or faults. */
  private coverageIfNew(body: readonly Atom[]): Coverage | undefined {
    const { sample } = this;
    const { arity } = this.target.predicate;
    if (!addNew(this.borrowed, bodyHash(body, arity))) return undefined;
    const join = new Join(body, { bound: indices(arity), wanted: arity }, this.problem.meter);
    const bits = sample.none();
    for (const example of membersOf(sample.all.bits)) {
      const outcome = join.run([...sample.rows[example]], 0);
      if (outcome === 'faulty') return undefined;
      if (outcome === 'stopped') include(bits, example);
    }
    return sample.coverage(bits);
  }

  /** It yields between bodies. */
  *run(round: Round): Generator<void> {
    const lengths = Math.min(this.problem.limits.body, round.maxLength);
    for (let length = 0; length < lengths; length++) yield* this.extendLevel(length, round);
  }

  private *extendLevel(length: number, round: Round): Generator<void> {
    const { frontier, expander, debts } = this;
    const { meter } = this.problem;
    const allowed = round.share * shareOf(length);
    debts[length] = Math.max(0, debts[length] ?? 0) - allowed;
    if (debts[length] >= 0) return;

    const isUseful = (coverage: Coverage): boolean => this.isPromising(coverage, length + 1, round);
    const postponed: Node[] = [];
    for (const node of frontier.best(length, round.foci, isUseful, expander.maxProofs(allowed))) {
      const start = meter.work;
      const rest = expander.expand(node, allowed, (body, coverage) => this.keep(node, body, coverage, round));
      if (rest) postponed.push(rest);
      debts[length] += meter.work - start;
      if (debts[length] >= 0 || frontier.overflowed) break;
      yield;
    }
    for (const node of postponed) frontier.add(node);
  }

  /** Takes a new body as a feature if it is one, and as a node if it is worth extending. */
  private keep(parent: Node, body: readonly Atom[], coverage: Coverage, round: Round): void {
    const { limits } = this.problem;
    const { arity } = this.target.predicate;
    const parts = partsOf(body, arity);
    if (parts.length <= 1 && (limits.singletons || !hasSingleton(body, arity))) {
      this.features.add(body, coverage);
      if (this.negates && body.length > 1) this.features.addNegation(body, coverage);
    }
    if (parts.length > 0 && body.length < limits.body && this.isPromising(coverage, body.length + 1, round)) {
      this.frontier.add(nodeOf(parent, body.at(-1), coverage, this.expander.proofCount, this.favourOf(body, parts)));
    }
  }

  private isPromising(coverage: Coverage, length: number, { admits }: Round): boolean {
    if (coverage.positives > 0 && admits(coverage, length)) return true;
    // Under negation, the body gains a head and a call, and the clause covers what the body does not.
    return this.negates && coverage.negatives > 0 && admits(this.sample.all, length + 2);
  }

  private favourOf(body: readonly Atom[], parts: readonly number[]): number {
    const { featured } = this.language;
    let favour = 1;
    for (const { mode } of body) if (mode.negated && !featured.has(mode.predicate)) favour *= NEGATED;
    if (this.problem.language === 'inferred' && body.some((_, i) => joinsByValue(body, i, this.target.predicate.arity)))
      favour *= BY_VALUE;
    if (featured.size > 0 && body.length > 1 && this.featuredIn(body) !== 1) favour *= UNFEATURED;
    if (parts.length > 1)
      favour *= this.links.isLikely(parts, typesOf(body, this.target.types)) ? LOOSE : LOOSE_AND_UNLIKELY;
    if (this.problem.limits.thresholds && this.endsInReading(body)) favour *= MEASURING;
    if (this.compares && this.endsInReading(body) && this.hasQuantitiesToCompare(body)) favour *= COMPARING;
    const { predicate, constants } = body.at(-1)!.mode;
    if (predicate.kind === 'aggregate' && parts.length === 1) favour *= constants ? FILTERED_AGGREGATE : AGGREGATE;
    return favour;
  }

  private featuredIn(body: readonly Atom[]): number {
    return new Set(body.map(({ mode }) => mode.predicate).filter((predicate) => this.language.featured.has(predicate)))
      .size;
  }

  /** Whether it reads two quantities of one type, and has not compared any yet. */
  private hasQuantitiesToCompare(body: readonly Atom[]): boolean {
    if (body.some(({ mode }) => mode.predicate.kind === 'comparison' || mode.predicate.kind === 'aggregate'))
      return false;
    const types = typesOf(body, this.target.types);
    const read = bitsIn(body.reduce((all, atom) => all | variablesIn(atom, atom.mode.measures), 0));
    return new Set(read.map((variable) => types[variable])).size < read.length;
  }

  /** Whether the last literal brings in a variable for a quantity. */
  private endsInReading(body: readonly Atom[]): boolean {
    const { mode, args } = body[body.length - 1];
    if (mode.measures === 0) return false;
    const known = widthOf(body.slice(0, -1), this.target.predicate.arity);
    return args.some((arg, column) => arg >= known && has(mode.measures, column));
  }
}

/** Whether the atom finds rows of a table by nothing but values that atoms before it have read. */
function joinsByValue(body: readonly Atom[], place: number, arity: number): boolean {
  const atom = body[place];
  const { predicate, measures, optional } = atom.mode;
  const known = variablesOf(body.slice(0, place));
  const things = variablesIn(atom, ~(measures | optional));
  return (
    predicate.facts !== undefined &&
    (variablesIn(atom) & known) !== 0 &&
    things !== 0 &&
    !(things & (known | fullMask(arity)))
  );
}

function shareOf(length: number): number {
  const last = SHARES.length - 1;
  return length <= last ? SHARES[length] : SHARES[last] * SHARE_DECAY ** (length - last);
}
