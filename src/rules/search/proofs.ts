import { membersOf, type Bits } from '../../logic/bit-set.js';
import { indices } from '../../logic/collections.js';
import { mix } from '../../logic/hash.js';
import { wideHash } from '../space/hash.js';
import { Join } from '../space/join.js';
import type { Meter } from '../space/meter.js';
import { widthOf, type Atom } from '../space/rule.js';
import type { Sample } from './sample.js';

/** Every way in which a body holds on some examples: a row of variable values for each, grouped by example. */
export class Proofs {
  values = new Int32Array(1024);
  /** Values in a row. */
  width = 0;
  /** For each group, its example, and where it starts in `values`. One more start ends the last group. */
  readonly examples: number[] = [];
  readonly starts: number[] = [];
  /** How many groups are of positives. They come first. */
  positives = 0;

  constructor(
    readonly sample: Sample,
    private readonly arity: number,
    readonly meter: Meter,
  ) {}

  get rows(): number {
    return this.starts[this.examples.length] / Math.max(1, this.width);
  }

  /** Replaces the rows. Returns false if there would be more than `maxRows`. */
  collect(body: readonly Atom[], covered: Bits, maxRows: number): boolean {
    const width = (this.width = widthOf(body, this.arity));
    const join = new Join(body, { bound: indices(this.arity), wanted: width }, this.meter);
    const frame: number[] = [];
    let end = 0;
    const store = (): boolean => {
      if (end + width > this.values.length) this.grow();
      for (let i = 0; i < width; i++) this.values[end++] = frame[i];
      return end > maxRows * width;
    };
    this.examples.length = this.starts.length = this.positives = 0;
    for (const example of membersOf(covered)) {
      const row = this.sample.rows[example];
      for (let i = 0; i < row.length; i++) frame[i] = row[i];
      this.examples.push(example);
      this.starts.push(end);
      if (this.sample.isPositive(example)) this.positives++;
      if (join.run(frame, 0, store) === 'stopped') return false;
    }
    this.starts.push(end);
    this.meter.add(end);
    return true;
  }

  /**
   * Equal for two bodies that have the same rows, up to the order of rows and of the variables that are not the head's.
   * Whatever can be added to one of them can be added to the other, to the same effect.
   */
  hash(types: readonly number[], seed: number): number {
    const { values, width, arity, examples, starts } = this;
    const columns = new Int32Array(width);
    let rows = seed;
    for (let group = 0; group < examples.length; group++) {
      for (let at = starts[group]; at < starts[group + 1]; at += width) {
        let row = examples[group];
        for (let i = arity; i < width; i++) row = (row + mix(values[at + i], 0)) | 0;
        rows = (rows + mix(row, 1)) | 0;
        for (let i = arity; i < width; i++) columns[i] += mix(row, values[at + i]);
      }
    }
    return wideHash(
      rows,
      columns.reduce((hash, column, i) => (hash + mix(column, types[i])) | 0, seed),
    );
  }

  private grow(): void {
    const larger = new Int32Array(this.values.length * 2);
    larger.set(this.values);
    this.values = larger;
  }
}
