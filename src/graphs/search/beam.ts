import { canonicalForm } from '../matching/canonical.js';
import type { Progress } from '../options.js';
import { assess, type Candidate } from './candidate.js';
import type { Context } from './context.js';
import { childrenOf, type Growing, type Proposal } from './proposals.js';

/** Edges that may be added in a row without a gain. A ring pays off only when its last edge closes it. */
const SETBACKS = 3;
/** Proposals that are tried for each place in the beam, since promises are rough. */
const TRIES_PER_PLACE = 2;
/** From this many edges on, an edge that costs no instance is taken without trying others: their order is all that differs. */
const LARGE_PATTERN = 12;
/** A pass plans for this many steps, and narrows its beam when one takes more than its share of work. */
const PLANNED_STEPS = 8;
/** How far a pass may exceed its work while each step brings a new best pattern. */
const OVERTIME = 30;
/** With `valuebased`, ties widen the beam by at most this factor. */
const MOST_TIES = 8;

export interface Pass {
  readonly width: number;
  readonly work: number;
  /** Gives up a pattern that would not catch up with the best one of the pass at four times its size. */
  readonly impatient: boolean;
}

/** Grows patterns an edge at a time, and remembers all that it meets. */
export class Beam {
  /** By canonical form. */
  readonly candidates = new Map<string, Candidate>();
  best?: Candidate;
  /** Whether a pass has left out a pattern for lack of room. */
  overflowed = false;
  /** Patterns that later passes need not grow again. */
  private readonly grown = new Set<string>();
  private growths = 0;

  constructor(private readonly context: Context) {}

  get spent(): boolean {
    return this.context.budget.exhausted || this.growths >= this.context.settings.limit;
  }

  /** Lets the next pass go over the same patterns again. */
  forget(): void {
    this.grown.clear();
    this.overflowed = false;
  }

  run(seeds: readonly Proposal[], { width, work, impatient }: Pass): void {
    const { budget, measure, settings } = this.context;
    const start = budget.spent;
    let highestGain = 0;
    for (let proposals = seeds; proposals.length > 0;) {
      const record = this.best;
      const level = this.step(proposals, width, work / PLANNED_STEPS);
      if (budget.spent - start > work * (this.best === record ? 1 : OVERTIME)) return;
      proposals = level.flatMap((parent) => {
        const { candidate, form, setbacks } = parent;
        const edges = candidate.pattern.edges.length;
        const gain = 1 - measure.baseline / candidate.estimate;
        highestGain = Math.max(highestGain, gain);
        if (this.spent || this.grown.has(form) || edges >= settings.maxEdges || this.isFinal(candidate)) return [];
        if (setbacks > SETBACKS || (impatient && edges >= LARGE_PATTERN && 4 * gain < highestGain)) return [];
        this.grown.add(form);
        this.growths++;
        return childrenOf(this.context, parent);
      });
    }
  }

  /** Tries the most promising proposals, and returns the best of them. */
  step(proposals: readonly Proposal[], width: number, work: number): Growing[] {
    const { settings, budget } = this.context;
    const ranked = proposals.toSorted((a, b) => b.promise - a.promise);
    const isObvious = ranked[0].lossless && (ranked[0].parent?.candidate.pattern.edges.length ?? 0) >= LARGE_PATTERN;
    const tries = Math.max(width * TRIES_PER_PLACE, settings.distinct ? 0 : settings.nsubs);
    const until = budget.spent + work;
    const tried = new Set<string>();
    const shapes = new Set<number>();
    const level: Growing[] = [];
    let least = Infinity;
    for (const proposal of ranked) {
      if (budget.exhausted && this.best) break;
      const tied = settings.valuebased && proposal.promise === least && level.length < tries * MOST_TIES;
      const hasRoom = level.length === 0 || ((level.length < tries || tied) && budget.spent < until);
      if (!hasRoom) this.overflowed = true;
      if (!hasRoom && !this.wantsShape(shapes, proposal.cycles, width)) continue;
      const growing = this.attempt(proposal, tried);
      if (!growing) continue;
      if (isObvious && level.length === 0 && growing.setbacks === 0) return [growing];
      level.push(growing);
      shapes.add(proposal.cycles);
      least = proposal.promise;
    }
    if (this.best) settings.onProgress({ tried: this.candidates.size, best: summaryOf(this.best) });
    return this.survivors(level, width);
  }

  private attempt(proposal: Proposal, tried: Set<string>): Growing | undefined {
    const { settings, budget } = this.context;
    const pattern = proposal.pattern();
    const form = canonicalForm(pattern, budget);
    if (tried.has(form)) return undefined;
    tried.add(form);
    const embeddings = proposal.embeddings();
    const candidate = assess(this.context, pattern, embeddings);
    const { estimate } = candidate;
    const before = proposal.parent?.candidate.estimate ?? -Infinity;
    if (candidate.covers[0].instances < settings.minInstances || (settings.prune && estimate < before))
      return undefined;
    if (pattern.vertices.length >= settings.minsize) {
      if (estimate > (this.candidates.get(form)?.estimate ?? -Infinity)) this.candidates.set(form, candidate);
      if (estimate > (this.best?.estimate ?? -Infinity)) this.best = candidate;
    }
    const isSetback = estimate <= before && pattern.vertices.length > settings.minsize;
    return { candidate, form, embeddings, setbacks: isSetback ? (proposal.parent?.setbacks ?? 0) + 1 : 0 };
  }

  /** The best few, and the best with each number of cycles: small trees are so common that they crowd out the rest. */
  private survivors(level: Growing[], width: number): Growing[] {
    const values = new Set<number>();
    const shapes = new Set<number>();
    level.sort((a, b) => b.candidate.estimate - a.candidate.estimate);
    const kept = level.filter(({ candidate: { pattern, estimate } }, rank) => {
      const cycles = pattern.edges.length - pattern.vertices.length + 1;
      const place = this.context.settings.valuebased ? values.add(estimate).size - 1 : rank;
      if (place >= width && !this.wantsShape(shapes, cycles, width)) return false;
      shapes.add(cycles);
      return true;
    });
    this.overflowed ||= kept.length < level.length;
    return kept;
  }

  private wantsShape(shapes: ReadonlySet<number>, cycles: number, width: number): boolean {
    return !this.context.settings.quick && !shapes.has(cycles) && shapes.size <= width;
  }

  /** Under set cover, growing helps only by shedding negative examples. */
  private isFinal({ covers, pattern }: Candidate): boolean {
    const { measure, minsize } = this.context.settings;
    return measure === 'setcover' && covers[1].instances === 0 && pattern.vertices.length >= minsize;
  }
}

function summaryOf({ pattern, covers }: Candidate): Progress['best'] {
  return { vertices: pattern.vertices.length, edges: pattern.edges.length, instances: covers[0].instances };
}
