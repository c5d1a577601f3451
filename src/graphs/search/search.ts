import { canonicalForm } from '../matching/canonical.js';
import { assess, type Candidate } from './candidate.js';
import type { Context } from './context.js';
import { childrenOf, edgeSeeds, vertexSeeds, type Growing, type Proposal } from './proposals.js';

/** Edges that may be added in a row without a gain. A ring pays off only when its last edge closes it. */
const SETBACKS = 3;
/** Proposals that are tried for each place in the beam, since promises are rough. */
const TRIES_PER_PLACE = 2;

/** Meets many good patterns. Each pass grows a beam of them edge by edge. */
export function search(context: Context, seedLabels?: ReadonlySet<number>): Candidate[] {
  const { settings, budget } = context;
  const run = new Search(context);
  const seeds = edgeSeeds(context, seedLabels);
  if (settings.measure === 'setcover' && !seedLabels) run.choose(vertexSeeds(context), settings.nsubs);
  run.pass(seeds, settings.beam);
  if (!settings.quick) {
    const work = 10_000_000 + 200 * context.host.graph.from.length;
    for (const seed of seeds) if (budget.spent < work) run.pass([seed], 1);
  }
  return [...run.candidates.values()];
}

class Search {
  /** By canonical form. */
  readonly candidates = new Map<string, Candidate>();
  private readonly grown = new Set<Candidate>();

  constructor(private readonly context: Context) {}

  pass(seeds: readonly Proposal[], width: number): void {
    const { settings, budget } = this.context;
    for (let proposals = seeds; proposals.length > 0;) {
      const beam = this.choose(proposals, width);
      proposals = beam.flatMap((parent) => {
        const { candidate, setbacks } = parent;
        if (budget.exhausted || this.grown.size >= settings.limit || this.grown.has(candidate)) return [];
        if (setbacks > SETBACKS || candidate.pattern.edges.length >= settings.maxEdges) return [];
        this.grown.add(candidate);
        return childrenOf(this.context, parent);
      });
    }
  }

  /** Tries the most promising proposals, and returns the best of them. */
  choose(proposals: readonly Proposal[], width: number): Growing[] {
    const { context } = this;
    const { settings, budget } = context;
    const tries = Math.max(width * TRIES_PER_PLACE, settings.distinct ? 0 : settings.nsubs);
    const tried = new Set<string>();
    const level: Growing[] = [];
    for (const proposal of proposals.toSorted((a, b) => b.promise - a.promise)) {
      if (level.length >= tries || (budget.exhausted && this.candidates.size > 0)) break;
      const pattern = proposal.pattern();
      const form = canonicalForm(pattern, budget);
      if (tried.has(form)) continue;
      tried.add(form);
      const embeddings = proposal.embeddings();
      const candidate = assess(context, pattern, embeddings);
      if (candidate.covers[0].instances < settings.minInstances) continue;
      const { parent } = proposal;
      if (parent && settings.prune && candidate.estimate < parent.candidate.estimate) continue;
      const known = this.candidates.get(form);
      if (!known || known.estimate < candidate.estimate) this.candidates.set(form, candidate);
      if (known && this.grown.has(known)) this.grown.add(candidate);
      const setbacks = parent && candidate.estimate <= parent.candidate.estimate ? parent.setbacks + 1 : 0;
      level.push({ candidate, embeddings, setbacks });
    }
    return level.sort((a, b) => b.candidate.estimate - a.candidate.estimate).slice(0, width);
  }
}
