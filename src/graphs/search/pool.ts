import { addNew } from '../../logic/collections.js';
import type { Pattern } from '../graph.js';
import { canonicalForm } from '../matching/canonical.js';
import { assess, type Candidate } from './candidate.js';
import type { Context } from './context.js';
import type { Embeddings } from './embeddings.js';
import { childrenOf, type Growing, type Proposal } from './proposals.js';
import { restore, toppedUp } from './restore.js';

/** Once a pattern classifies every example, the search ends at this many growths, which gives some runners-up. */
const GROWTHS_PAST_PERFECT = 200;

/** All the patterns that a search has tried. */
export class Pool {
  /** By canonical form. */
  readonly candidates = new Map<string, Candidate>();
  best?: Candidate;
  /** The forms that have been grown. Clearing it lets a pass go over the same ground. */
  readonly grown = new Set<string>();
  private growths = 0;

  constructor(readonly context: Context) {}

  /** Whether no more patterns may be grown. */
  get spent(): boolean {
    const { budget, settings } = this.context;
    const isPerfect =
      settings.measure === 'setcover' && this.best?.estimate === 1 && this.growths > GROWTHS_PAST_PERFECT;
    return budget.exhausted || this.growths >= settings.limit || isPerfect;
  }

  /** Tries a proposal, unless its form is in `tried`. It fails if the pattern is too rare, or is pruned. */
  attempt(proposal: Proposal, tried: Set<string>): Growing | undefined {
    const { settings, budget } = this.context;
    const pattern = proposal.pattern();
    const form = canonicalForm(pattern, budget);
    if (!addNew(tried, form)) return undefined;
    // A pattern looks too good if its negative embeddings were dropped.
    const hasNegatives = (proposal.parent?.candidate.covers[1].instances ?? 0) > 0;
    const embeddings = hasNegatives ? toppedUp(this.context, pattern, proposal.embeddings()) : proposal.embeddings();
    const candidate = this.add(pattern, form, embeddings);
    const before = proposal.parent?.candidate.estimate ?? -Infinity;
    if (candidate.covers[0].instances < settings.minInstances || (settings.prune && candidate.estimate < before))
      return undefined;
    const isOnItsWay =
      !proposal.parent || candidate.estimate > before || this.mayRecover(candidate, proposal.parent.candidate);
    return { candidate, form, embeddings, setbacks: isOnItsWay ? 0 : (proposal.parent?.setbacks ?? 0) + 1 };
  }

  /** Proposes the patterns with one more edge, unless that was done before. `work` may go to finding lost embeddings. */
  grow(parent: Growing, work: number): Proposal[] {
    const { context } = this;
    const { measure, minsize, maxEdges, quick } = context.settings;
    const { pattern, covers } = parent.candidate;
    if (this.spent || this.grown.has(parent.form) || pattern.edges.length >= maxEdges) return [];
    // Under set cover, growing helps only by shedding negative examples.
    if (measure === 'setcover' && covers[1].instances === 0 && pattern.vertices.length >= minsize) return [];
    this.grown.add(parent.form);
    this.growths++;
    const embeddings = quick ? parent.embeddings : restore(context, pattern, parent.embeddings, work);
    const candidate = embeddings === parent.embeddings ? parent.candidate : this.add(pattern, parent.form, embeddings);
    return childrenOf(context, { ...parent, candidate, embeddings });
  }

  /** A step without gain is no setback while the pattern is too small, keeps its instances, or has negatives to shed. */
  private mayRecover({ pattern, covers }: Candidate, parent: Candidate): boolean {
    const isTooSmall = pattern.vertices.length <= this.context.settings.minsize;
    return isTooSmall || covers[0].instances === parent.covers[0].instances || covers[1].instances > 0;
  }

  private add(pattern: Pattern, form: string, embeddings: Embeddings): Candidate {
    const { minsize, minInstances, onProgress } = this.context.settings;
    const candidate = assess(this.context, pattern, embeddings);
    if (pattern.vertices.length < minsize || candidate.covers[0].instances < minInstances) return candidate;
    if (candidate.estimate > (this.candidates.get(form)?.estimate ?? -Infinity)) this.candidates.set(form, candidate);
    if (candidate.estimate > (this.best?.estimate ?? -Infinity)) this.best = candidate;
    const { pattern: best, covers } = this.best ?? candidate;
    onProgress({
      tried: this.candidates.size,
      best: { vertices: best.vertices.length, edges: best.edges.length, instances: covers[0].instances },
    });
    return candidate;
  }
}
