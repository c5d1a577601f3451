// The equation search is dear, so its answers are kept from one revision to the next.
import { memo } from '../../logic/collections.js';
import type { Rival } from '../../numeric/equations/rivals.js';

/** It is searched for anew when the values that were offered have grown by this factor, until there are so many. */
const [GROWTH, MOST_VALUES] = [2, 20_000];
/** The long searches that may find no law: at first, and for each value of the reading that has most. */
const FAILURES = { first: 10, eachValue: 0.003 };

/** With the ids of the inputs, as it numbers them. */
export type KeptRival = Rival & { readonly names: readonly string[] };

/** Of one number in one inquiry. */
export class Kept {
  rivals: readonly KeptRival[] = [];
  readonly values = new Set<number>();
  /** By list of inputs, how many the values were at the last search. */
  private readonly searched = new Map<string, number>();

  /** Takes the values in, and tells whether a search is to be made with these inputs. */
  isDue(values: Float64Array, inputs: string): boolean {
    for (const value of this.values.size < MOST_VALUES ? values : []) this.values.add(value);
    const isDue = this.values.size >= GROWTH * (this.searched.get(inputs) ?? 0);
    if (isDue) this.searched.set(inputs, this.values.size);
    return isDue;
  }
}

export class EquationMemory {
  failures = 0;
  private readonly kept = new Map<string, Kept>();

  /** The long searches that may yet fail. */
  get patience(): number {
    const most = Math.max(0, ...[...this.kept.values()].map(({ values }) => values.size));
    return FAILURES.first + FAILURES.eachValue * most - this.failures;
  }

  of(key: string): Kept {
    return memo(this.kept, key, () => new Kept());
  }
}
