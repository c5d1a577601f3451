import { ascending } from '../../logic/collections.js';
import type { Candidate } from './candidate.js';
import type { Pool } from './pool.js';
import { byPromise, type Growing, type Proposal } from './proposals.js';

/** Edges that may be added in a row without a gain. A ring pays off only when its last edge closes it. */
const SETBACKS = 3;
/** Nats of surprise that chance alone gives one of a few hundred proposals. */
const LEAST_SURPRISE = 5;
/** Proposals that are tried for each place in the beam, since promises are rough. */
const TRIES_PER_PLACE = 2;
/** From this many edges on, an edge that costs no instance is taken without trying others: only their order differs. */
const LARGE_PATTERN = 12;
/** A pass plans for this many steps, and narrows its beam when one takes more than its share of work. */
const PLANNED_STEPS = 8;
/** How far a pass may exceed its work while it keeps finding new best patterns. */
const OVERTIME = 8;
/** How many times its size a pattern is granted to catch up with the best one. */
const CATCH_UP = 4;
/** A climb is this much wider in a step at which nothing is surprising. */
const BLIND_WIDENING = 3;
/** Steps without a record that a pass in overtime is allowed: a climb's leaves often gain nothing by themselves. */
const GRACE = { value: 0, contrast: 0, surprise: 2 };
/** With `valuebased`, ties widen the beam by at most this factor. */
const MOST_TIES = 8;

export interface Pass {
  /** What it follows: the best value, what is least likely to be chance, or what keeps the most positive examples. */
  readonly guide: 'value' | 'surprise' | 'contrast';
  readonly width: number;
  readonly work: number;
  /** Keeps growing a large pattern even if it is far behind the best of the pass. */
  readonly patient?: boolean;
}

/** One pass, which grows a few patterns an edge at a time. */
export class Beam {
  best?: Candidate;
  /** Whether a pattern was left out for lack of room. */
  overflowed = false;
  /** Whether it needed more than its work. */
  overran = false;
  /** Surprising cycles that it came across. */
  readonly leads: Proposal[] = [];

  constructor(
    private readonly pool: Pool,
    private readonly pass: Pass,
  ) {}

  run(seeds: readonly Proposal[]): this {
    const { pool, pass } = this;
    const { budget } = pool.context;
    const start = budget.spent;
    for (let proposals = seeds, stepsSinceRecord = Infinity; proposals.length > 0;) {
      for (const proposal of proposals) if (proposal.cycles === 1 && isSurprising(proposal)) this.leads.push(proposal);
      const level = this.step(proposals);
      stepsSinceRecord = this.setsRecord(level) ? 0 : stepsSinceRecord + 1;
      // A step of one large pattern is cheap, so a few of those may pass without a record.
      const isWinning =
        stepsSinceRecord <= (level.length === 1 && isLarge(level[0].candidate) ? LARGE_PATTERN : GRACE[pass.guide]);
      this.overran = budget.spent - start > pass.work;
      if (this.overran && (!isWinning || budget.spent - start > OVERTIME * pass.work)) break;
      proposals = level.flatMap((parent) =>
        this.isHopeless(parent) ? [] : pool.grow(parent, pass.work / (pass.guide === 'surprise' ? 1 : 2 * pass.width)),
      );
    }
    return this;
  }

  /** Whether the level holds the best pattern of all. A climb starts low, so its first need only be on its way there. */
  private setsRecord(level: readonly Growing[]): boolean {
    const before = this.best;
    for (const { candidate } of level) if (candidate.estimate > (this.best?.estimate ?? 0)) this.best = candidate;
    const { best } = this.pool;
    if (!best || level.length === 0) return false;
    if (this.best !== before && this.best === best) return true;
    const [{ candidate, setbacks }] = level;
    const reach = candidate.covers[0].instances * LARGE_PATTERN;
    return this.pass.guide === 'surprise' && setbacks === 0 && !isLarge(candidate) && reach >= best.covers[0].edges;
  }

  /** Whether a pattern would catch up with another, if it grew without losing instances. */
  private isWithinSight(candidate: Candidate, leader: Candidate): boolean {
    const gain = ({ estimate }: Candidate): number => 1 - this.pool.context.measure.baseline / estimate;
    return CATCH_UP * gain(candidate) >= gain(leader);
  }

  private isHopeless({ candidate, setbacks }: Growing): boolean {
    if (candidate.covers[1].instances > 0) return false;
    const { guide, patient } = this.pass;
    if (setbacks > SETBACKS && (guide === 'value' || isLarge(candidate))) return true;
    return isLarge(candidate) && !patient && !this.isWithinSight(candidate, this.best ?? candidate);
  }

  private step(proposals: readonly Proposal[]): Growing[] {
    const { guide, width } = this.pass;
    if (guide === 'value') return this.mostValuable(proposals);
    if (guide === 'contrast') {
      const ranked = proposals.toSorted((a, b) => (b.contrast ?? 0) - (a.contrast ?? 0));
      return this.attempt(ranked, width);
    }
    // A cycle that half of the instances have is more surprising than a leaf that all have, so both are followed.
    // With one label no leaf is surprising at all, and only the edge after it shows which one was right.
    const surprising = proposals.filter(isSurprising).sort(bySurprise);
    const gaining = proposals
      .filter(({ promise, lossless, parent }) => lossless || promise > (parent?.candidate.estimate ?? 0))
      .sort(byPromise);
    if (surprising.length === 0) return this.attempt(gaining, BLIND_WIDENING * width);
    return this.attempt(surprising.toSpliced(1, 0, ...gaining.slice(0, 1)), width);
  }

  /** The best few, and the best with each number of cycles: small trees are so common that they crowd out the rest. */
  private mostValuable(proposals: readonly Proposal[]): Growing[] {
    const { width } = this.pass;
    const { quick, distinct, nsubs, valuebased } = this.pool.context.settings;
    const isNewShape = (cycles: number, shapes: Set<number>): boolean =>
      !quick && !shapes.has(cycles) && shapes.size <= width;
    const tries = Math.max(width * TRIES_PER_PLACE, distinct ? 0 : nsubs);
    const level = this.attempt(proposals.toSorted(byPromise), tries, isNewShape);

    const values = new Set<number>();
    const shapes = new Set<number>();
    const kept = level
      .sort((a, b) => b.candidate.estimate - a.candidate.estimate)
      .filter(({ candidate: { pattern, estimate } }, rank) => {
        const cycles = pattern.edges.length - pattern.vertices.length + 1;
        const place = valuebased ? values.add(estimate).size - 1 : rank;
        return (place < width || isNewShape(cycles, shapes)) && shapes.add(cycles);
      });
    this.overflowed ||= kept.length < level.length;
    return kept;
  }

  /** Tries proposals in order until `count` succeed or the step's work is spent, then only those of a new shape. */
  private attempt(
    ranked: readonly Proposal[],
    count: number,
    isNewShape: (cycles: number, shapes: Set<number>) => boolean = () => false,
  ): Growing[] {
    const { settings, budget } = this.pool.context;
    const until = this.pass.guide === 'surprise' ? Infinity : budget.spent + this.pass.work / PLANNED_STEPS;
    const tried = new Set<string>();
    const shapes = new Set<number>();
    const level: Growing[] = [];
    let lastPromise = Infinity;
    for (const proposal of ranked) {
      if (budget.exhausted && this.pool.best) break;
      const tied = settings.valuebased && proposal.promise === lastPromise && level.length < count * MOST_TIES;
      const hasRoom = level.length === 0 || ((level.length < count || tied) && budget.spent < until);
      this.overflowed ||= !hasRoom;
      const growing = hasRoom || isNewShape(proposal.cycles, shapes) ? this.pool.attempt(proposal, tried) : undefined;
      if (!growing) continue;
      const isObvious = proposal.lossless && growing.setbacks === 0 && isLarge(growing.candidate);
      if (isObvious && level.length === 0) return [growing];
      level.push(growing);
      shapes.add(proposal.cycles);
      lastPromise = proposal.promise;
    }
    return level;
  }
}

function isLarge({ pattern }: Candidate): boolean {
  return pattern.edges.length >= LARGE_PATTERN;
}

export function isSurprising({ surprise = 0 }: Proposal): boolean {
  return surprise >= LEAST_SURPRISE;
}

export function bySurprise({ surprise: a = 0 }: Proposal, { surprise: b = 0 }: Proposal): number {
  return ascending(b, a);
}
