import { Beam } from './beam.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';
import { edgeSeeds, vertexSeeds } from './proposals.js';

/** Shares of the effort: for the first pass, for all restarts, and for one of them. Wider passes get what is left. */
const FIRST_PASS = 0.5;
const RESTARTS = 0.3;
const ONE_RESTART = 0.05;
const WIDENING = 4;

/**
 * Meets many good patterns. One beam follows the commonest edges. Restarts from every other edge find patterns
 * whose parts are rare, and the runners-up. Then the beam widens, for as long as there is work to spare.
 */
export function search(context: Context, seedLabels?: ReadonlySet<number>): Candidate[] {
  const { settings, budget, effort } = context;
  const beam = new Beam(context);
  const seeds = edgeSeeds(context, seedLabels);
  const start = budget.spent;
  // A user's limit replaces the limit on work.
  const left = (): number => (settings.limit === Infinity ? effort - (budget.spent - start) : effort);

  if (settings.measure === 'setcover' && !seedLabels) beam.step(vertexSeeds(context), settings.nsubs, effort);
  beam.run(seeds, { width: settings.beam, work: FIRST_PASS * effort, impatient: true });
  if (settings.quick) return [...beam.candidates.values()];

  const restartsEnd = budget.spent + RESTARTS * effort;
  for (const seed of seeds) {
    if (beam.spent || budget.spent > restartsEnd) break;
    beam.run([seed], { width: 1, work: ONE_RESTART * effort, impatient: true });
  }

  for (let width = settings.beam * WIDENING; beam.overflowed && !beam.spent && left() > 0; width *= WIDENING) {
    if (width > budget.spent) break;
    beam.forget();
    beam.run(seeds, { width, work: left(), impatient: false });
  }
  return [...beam.candidates.values()];
}
