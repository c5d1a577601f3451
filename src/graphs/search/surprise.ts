import { ABSENT, incidentEdges, type Pattern } from '../graph.js';
import type { Host, Link } from '../host.js';

/** Degrees are counted by powers of two. */
const BANDS = 33;

/**
 * Tells how much oftener embeddings have an edge than they would if edges were dealt out at random. With few labels,
 * chance patterns are as frequent as the fragments of a real one, and only this sets the fragments apart.
 */
export class Surprise {
  /** How many embeddings were noted. */
  private rows = 0;
  /** By pattern vertex and band: how many embeddings have that many spare edges there, and the sum of those. */
  private readonly counts: Float64Array;
  private readonly sums: Float64Array;
  private readonly degrees: readonly number[];

  constructor(
    private readonly host: Host,
    pattern: Pattern,
  ) {
    this.degrees = incidentEdges(pattern).map(({ length }) => length);
    this.counts = new Float64Array(BANDS * this.degrees.length);
    this.sums = new Float64Array(BANDS * this.degrees.length);
  }

  note(rows: Int32Array, start: number): void {
    this.rows++;
    for (let i = 0; i < this.degrees.length; i++) {
      if (rows[start + i] === ABSENT) continue;
      const spare = Math.max(0, this.host.degree(rows[start + i]) - this.degrees[i]);
      this.counts[(i + 1) * BANDS - 1 - Math.clz32(spare)]++;
      this.sums[(i + 1) * BANDS - 1 - Math.clz32(spare)] += spare;
    }
  }

  /** The log-likelihood ratio, in nats, of `hits` of the noted embeddings having this edge. */
  of({ from, to, kind }: Link, hits: number): number {
    const { host, counts, sums, rows } = this;
    const { nearLabel, farLabel } = host.describe(kind);
    let chance = host.frequency(kind) / host.arcsAtLabel[nearLabel];
    if (to !== from && to < this.degrees.length) {
      const spare = sums.subarray(to * BANDS, (to + 1) * BANDS).reduce((a, b) => a + b) / rows;
      chance *= Math.min(1, spare / host.arcsAtLabel[farLabel]);
    }
    let expected = 0;
    for (let band = from * BANDS; band < (from + 1) * BANDS; band++) {
      if (counts[band] > 0) expected += counts[band] * (1 - (1 - chance) ** (sums[band] / counts[band]));
    }
    if (hits <= expected) return 0;
    const misses = hits < rows ? (rows - hits) * Math.log((rows - hits) / (rows - expected)) : 0;
    return hits * Math.log(hits / expected) + misses;
  }
}
