import { memo } from '../../logic/collections.js';
import { ABSENT } from '../graph.js';
import { PairTable } from '../integers.js';
import type { Instance } from '../matching/instances.js';

/** Instances that count as holding one vertex. Past this, tying every pair of them would take quadratic time. */
const MOST_HOLDERS = 8;

/** Which instances share vertices. */
export class Overlaps {
  /** The pairs of instances that overlap. */
  readonly pairs = new PairTable();
  /** For each shared vertex, the instances that hold it besides the first. */
  readonly laterHolders = new Map<number, number[]>();

  /** Also writes to `firstHolder`, which must be all zeros, the first instance that holds each vertex, plus one. */
  constructor(instances: readonly Instance[], firstHolder: Int32Array) {
    for (let n = 0; n < instances.length; n++) {
      for (const vertex of instances[n].vertices) {
        if (vertex === ABSENT) continue;
        if (firstHolder[vertex] === 0) firstHolder[vertex] = n + 1;
        else this.share(vertex, firstHolder[vertex] - 1, n);
      }
    }
  }

  private share(vertex: number, first: number, instance: number): void {
    const holders = memo(this.laterHolders, vertex, () => []);
    this.pairs.add(first, instance);
    if (holders.length + 1 === MOST_HOLDERS) return;
    for (const holder of holders) this.pairs.add(holder, instance);
    holders.push(instance);
  }
}
