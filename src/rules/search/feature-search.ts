import { bodyHash, mix } from '../space/hash.js';
import { runnableOrder } from '../space/order.js';
import { hasSingleton, settledBy, type Problem, type Target } from '../space/problem.js';
import {
  fullMask,
  has,
  isSame,
  modeOf,
  range,
  renamed,
  typesOf,
  variablesIn,
  variablesOf,
  type Atom,
  type Mode,
  type Predicate,
} from '../space/rule.js';
import { Templates, type Template } from '../space/templates.js';
import { difference, type Bits } from './bits.js';
import { Extender } from './extend.js';
import { Features } from './features.js';
import { Frontier, type Node } from './frontier.js';
import { Links, partsOf } from './parts.js';
import { Proofs } from './proofs.js';
import type { Coverage, Focus, Sample } from './sample.js';
import { Thresholds } from './thresholds.js';

export interface Language {
  readonly modes: readonly Mode[];
  /** If there are any, bodies that call one of these come first. */
  readonly featured: ReadonlySet<Predicate>;
}

/** Tells whether a body of that length and coverage could still be part of a better program. */
export type Bound = (coverage: Coverage, length: number) => boolean;

/** The work of taking up a body, of keeping one child, and of hashing one literal, in lookups. */
const NODE_WORK = 300;
const CHILD_WORK = 50;
const HASH_WORK = 6;
/** The shares of a round's work that bodies of each length get. After the last, each is this much smaller. */
const SHARES = [1, 4, 2.5, 1.5, 1, 0.7];
const SHARE_DECAY = 0.5;
/** Factors on a body's priority. */
const UNFEATURED = 0.7;
const NEGATED = 0.7;
const UNFINISHED = 0.3;
const LOOSE = 0.85;
const LOOSE_AND_UNLIKELY = 0.15;
/** Reading a quantity shows no gain, but the comparison that may follow does. */
const MEASURING = 2;
/** A body waits for a later round if its proofs alone would take more than this part of its share. */
const PROOFS_PER_SHARE = 1 / 48;
/** Likewise a literal waits if it takes more than the share and this for each proof, as one with many answers does. */
const WORK_PER_PROOF = 400;

/**
 * Grows features one literal at a time. Each round extends the most promising bodies of every length, and keeps
 * the others for later, so long features come early and the search is still complete in the end.
 */
export class FeatureSearch {
  readonly features: Features;
  private readonly frontier: Frontier;
  private readonly arity: number;
  private readonly templates: Templates;
  private readonly proofs: Proofs;
  private readonly extender: Extender;
  private readonly thresholds: Thresholds;
  /** Whether a feature may be used under negation, as an invented predicate. */
  private readonly negates: boolean;
  private readonly links: Links;
  private readonly seenBodies = new Set<number>();
  /** The shortest body that had these proofs. */
  private readonly seenProofs = new Map<number, number>();
  private readonly debts: number[] = [];
  /** By template, the work that was once too little for it. */
  private readonly costly = new Map<number, number>();
  private readonly typeIds: string[] = [];

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
    private readonly sample: Sample,
    private readonly language: Language,
  ) {
    const { limits, meter, vocabulary } = problem;
    const { modes } = language;
    this.arity = target.predicate.arity;
    this.negates = limits.negation && limits.invention;
    this.features = new Features(target, limits.variables <= limits.partVariables);
    this.frontier = new Frontier(sample, meter, this.negates);
    this.templates = new Templates(modes, this.arity, limits.partVariables, limits);
    this.proofs = new Proofs(sample, this.arity, meter);
    this.extender = new Extender(this.proofs, this.negates, vocabulary);
    this.thresholds = new Thresholds(vocabulary);
    this.links = new Links(modes, this.arity, limits);
    this.frontier.add({
      parent: undefined,
      atom: undefined,
      length: 0,
      coverage: sample.all,
      rows: 0,
      favour: 1,
      dead: undefined,
      pending: undefined,
    });
  }

  /** The length up to which every feature is known. Infinity once the search is over. */
  get searchedLength(): number {
    return this.frontier.shortest;
  }

  get isFull(): boolean {
    return this.frontier.overflowed;
  }

  get isComplete(): boolean {
    return this.frontier.shortest === Infinity && !this.frontier.overflowed;
  }

  /** Spends a multiple of `share` on each length. It yields between bodies. */
  *round(
    { share, maxLength }: { share: number; maxLength: number },
    foci: readonly Focus[],
    bound: Bound,
  ): Generator<void> {
    const { meter, limits } = this.problem;
    const { debts } = this;
    for (let length = 0; length < Math.min(limits.body, maxLength); length++) {
      const allowed = share * (SHARES[length] ?? SHARES.at(-1)! * SHARE_DECAY ** (length - SHARES.length + 1));
      const useful = (coverage: Coverage): boolean => this.isPromising(coverage, length + 1, bound);
      const postponed: Node[] = [];
      // What one body takes beyond the share comes out of the next round's.
      debts[length] = Math.max(0, debts[length] ?? 0) - allowed;
      for (const node of debts[length] < 0
        ? this.frontier.best(length, foci, useful, allowed * PROOFS_PER_SHARE)
        : []) {
        const start = meter.work;
        const rest = this.expand(node, allowed, bound);
        if (rest) postponed.push(rest);
        debts[length] += meter.work - start;
        if (debts[length] >= 0 || this.isFull) break;
        yield;
      }
      for (const node of postponed) this.frontier.add(node);
    }
  }

  private isPromising(coverage: Coverage, length: number, bound: Bound): boolean {
    if (coverage.positives > 0 && bound(coverage, length)) return true;
    // Under negation, the body gains a head and a call, and the clause covers what the body does not.
    return this.negates && coverage.negatives > 0 && bound(this.sample.all, length + 2);
  }

  /** Returns what is left to do of the node, if its proofs or some literals would take more than is allowed for now. */
  private expand(node: Node, allowed: number, bound: Bound): Node | undefined {
    const { proofs, arity, target, costly } = this;
    const { limits, meter } = this.problem;
    const body = bodyOf(node);
    const maxRows = body.length === 0 ? Infinity : allowed * PROOFS_PER_SHARE;
    const postponed = { ...node, rows: 2 * allowed * PROOFS_PER_SHARE };
    if (
      !meter.within(body.length === 0 ? Infinity : 2 * allowed, () => proofs.collect(body, node.coverage.bits, maxRows))
    )
      return postponed;
    const types = typesOf(body, target.types);
    const parts = partsOf(body, arity);
    if (!node.pending && !this.isNew(body, types, parts)) return undefined;

    const dead = (node.dead ??= new Set(node.parent?.dead));
    // A known body is skipped before it is tested only where the test costs more than the hash.
    let hashed = false;
    const emit = (atom: Atom, bits: Bits): void => {
      const child = [...body, atom];
      if (!hashed && !this.isUnseen(child)) return;
      this.keep(node, child, this.sample.coverage(bits), bound);
      meter.work += CHILD_WORK + bits.length;
    };
    const templates = node.pending ?? this.templates.after(types);
    const pending: Template[] = [];
    const limit = allowed + WORK_PER_PROOF * proofs.rows;
    meter.add(NODE_WORK + templates.length / 2);
    for (const template of templates) {
      if (dead.has(template.id) || !this.links.allows(template, parts, types, body.length)) continue;
      if (limit < 2 * (costly.get(template.id) ?? 0)) {
        pending.push(template);
        continue;
      }
      hashed = template.open.length === 0 && proofs.rows > HASH_WORK * body.length;
      if (hashed && !node.pending && !this.isUnseen([...body, template])) continue;
      const alive = meter.within(limit, () => this.extender.extend(template, node.coverage.bits, emit));
      if (alive === false) dead.add(template.id);
      if (alive !== undefined) continue;
      costly.set(template.id, limit);
      pending.push(template);
    }
    hashed = false;
    if (limits.thresholds && !node.pending) {
      for (const variable of this.measuresOf(body, parts)) this.thresholds.extend(proofs, variable, emit);
    }
    return pending.length > 0
      ? { ...postponed, dead, pending, favour: node.favour * (node.pending ? 1 : UNFINISHED) }
      : undefined;
  }

  private isUnseen(body: readonly Atom[]): boolean {
    const { arity, seenBodies } = this;
    this.problem.meter.add(HASH_WORK * body.length);
    const last = body[body.length - 1];
    for (let i = 0; i < body.length - 1; i++) if (isSame(body[i], last)) return false;
    if (seenBodies.size >= MAX_SEEN) seenBodies.clear();
    const { size } = seenBodies;
    return seenBodies.add(bodyHash(body, arity)).size > size;
  }

  private isNew(body: readonly Atom[], types: readonly string[], parts: readonly number[]): boolean {
    const ids = types.map((type) =>
      this.typeIds.includes(type) ? this.typeIds.indexOf(type) : this.typeIds.push(type) - 1,
    );
    const invented = body.reduce((hash, { mode }) => hash | (mode.predicate.definition ? 1 : 0), 0);
    const hash = this.proofs.hash(
      ids,
      mix(settledBy(body, this.target) & this.target.required, parts.length * 2 + invented),
    );
    if ((this.seenProofs.get(hash) ?? Infinity) <= body.length) return false;
    this.seenProofs.set(hash, body.length);
    return true;
  }

  private measuresOf(body: readonly Atom[], parts: readonly number[]): number[] {
    if (parts.length > 1) return [];
    const measures =
      body.length === 0
        ? this.target.measures
        : body.reduce((all, atom) => all | variablesIn(atom, atom.mode.measures), 0) & parts[0];
    return range(this.proofs.width).filter((variable) => has(measures, variable));
  }

  private keep(parent: Node, body: readonly Atom[], coverage: Coverage, bound: Bound): void {
    const { arity, features, sample } = this;
    const { limits } = this.problem;
    const { length } = body;
    const parts = partsOf(body, arity);
    if (parts.length <= 1 && (limits.singletons || !hasSingleton(body, arity))) {
      if (coverage.positives > 0 && !features.beats(coverage, length)) features.add(body, coverage);
      if (this.negates && length > 1 && coverage.negatives > 0 && coverage.positives < sample.all.positives)
        this.keepNegation(body, coverage);
    }
    if (parts.length > 0 && length < limits.body && this.isPromising(coverage, length + 1, bound)) {
      this.frontier.add({
        parent,
        atom: body.at(-1),
        length,
        coverage,
        rows: this.proofs.rows,
        favour: this.favourOf(body, parts),
        dead: undefined,
        pending: undefined,
      });
    }
  }

  /** Bodies with just one featured literal come first. A negated literal holds nearly everywhere, and so counts against. */
  private favourOf(body: readonly Atom[], parts: readonly number[]): number {
    const { featured } = this.language;
    const count =
      featured.size === 0
        ? 1
        : new Set(body.map(({ mode }) => mode.predicate).filter((predicate) => featured.has(predicate))).size;
    const last = body[body.length - 1];
    const measures =
      this.problem.limits.thresholds &&
      !last.mode.negated &&
      variablesIn(last, last.mode.measures) >>> this.proofs.width !== 0;
    const loose =
      parts.length < 2 ? 1 : this.links.isLikely(parts, typesOf(body, this.target.types)) ? LOOSE : LOOSE_AND_UNLIKELY;
    const negations = body.filter(({ mode }) => mode.negated && !featured.has(mode.predicate)).length;
    return (
      (count === 1 || body.length === 1 ? 1 : UNFEATURED) * NEGATED ** negations * (measures ? MEASURING : 1) * loose
    );
  }

  /** Names the body, and adds the feature that it does not hold. */
  private keepNegation(body: readonly Atom[], covered: Coverage): void {
    const { arity, sample } = this;
    const coverage = sample.coverage(difference(sample.all.bits, covered.bits));
    if (this.features.beats(coverage, body.length + 2)) return;
    const args = range(arity).filter((variable) => has(variablesOf(body), variable));
    const shift = arity - args.length;
    const inner = body.map((atom) =>
      renamed(atom, (variable) => (variable < arity ? args.indexOf(variable) : variable - shift)),
    );
    const ordered = runnableOrder(inner, fullMask(args.length));
    if (!ordered) return;
    const predicate = this.problem.vocabulary.invent(args.length, (head) => [{ head, body: ordered }]);
    const types = args.map((variable) => this.target.types[variable]);
    this.features.add(
      [{ mode: modeOf(predicate, types, { inputs: fullMask(args.length), negated: true }), args }],
      coverage,
    );
  }
}

/** A set holds no more than 2 ** 24 keys. Forgetting them only repeats work. */
const MAX_SEEN = 8_000_000;

function bodyOf(node: Node): Atom[] {
  const body: Atom[] = [];
  for (let at: Node | undefined = node; at?.atom; at = at.parent) body.unshift(at.atom);
  return body;
}
