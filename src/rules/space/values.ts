import { indices, memo, spread } from '../../logic/collections.js';
import { bitsIn, has } from '../../logic/mask.js';
import type { Relation } from '../../logic/relation.js';
import { fits, type Mode } from './rule.js';
import type { Vocabulary } from './vocabulary.js';

/** Examples of each sign, and the values and the work for each. Enough to walk a list of a hundred items. */
const EXAMPLES = 24;
const VALUES_PER_EXAMPLE = 300;
const WORK_PER_EXAMPLE = 60_000;
/** Thresholds for one type. */
const MAX_NUMBERS = 256;

/** The values that the background leads to from the examples, such as the items of a list or a number computed from one. */
export class Values {
  /** By type and value: the share of the positives that lead to it, less that of the negatives. */
  private leads: Map<string, Map<number, number>> | undefined;
  private readonly sorted = new Map<string, number[]>();

  constructor(
    private readonly targets: readonly { types: readonly string[]; positives: Relation; negatives: Relation }[],
    private readonly modes: readonly Mode[],
    private readonly vocabulary: Vocabulary,
    /** The values that the tables have of a type. */
    readonly surveyed: (type: string) => readonly number[],
  ) {}

  /** Those that best tell the positives from the negatives come first. */
  constants(type: string): number[] {
    const leads = (this.leads ??= this.gather());
    const reached = [...leads].flatMap(([other, values]) => (fits(type, other) ? [...values] : []));
    const ranked = reached.sort((a, b) => Math.abs(b[1]) - Math.abs(a[1])).map(([symbol]) => symbol);
    return [...new Set([...ranked, ...this.surveyed(type)])];
  }

  numbers(type: string): number[] {
    return memo(this.sorted, type, () => this.ordered(this.constants(type)));
  }

  /** The numbers among them, in ascending order, thinned if they are many. */
  ordered(symbols: readonly number[]): number[] {
    const { vocabulary } = this;
    const numbers = symbols.filter((symbol) => !Number.isNaN(vocabulary.numberOf(symbol)));
    return spread(
      numbers.sort((a, b) => vocabulary.numberOf(a) - vocabulary.numberOf(b)),
      MAX_NUMBERS,
    );
  }

  private gather(): Map<string, Map<number, number>> {
    const leads = new Map<string, Map<number, number>>();
    for (const { types, positives, negatives } of this.targets) {
      for (const [examples, sign] of [
        [positives, 1],
        [negatives, -1],
      ] as const) {
        const count = Math.min(EXAMPLES, examples.size);
        for (const row of indices(count)) {
          for (const [type, symbol] of this.reachedFrom(examples.row(row), types)) {
            const values = memo(leads, type, () => new Map<number, number>());
            values.set(symbol, (values.get(symbol) ?? 0) + sign / count);
          }
        }
      }
    }
    return leads;
  }

  /** Breadth first, by the literals that need one input at most. A number leads no further, or it would count without end. */
  private reachedFrom(row: readonly number[], types: readonly string[]): (readonly [string, number])[] {
    const { meter } = this.vocabulary;
    const reached = new Map(row.map((symbol, i) => [`${symbol} ${types[i]}`, [types[i], symbol] as const]));
    const follow = (mode: Mode, column: number, symbol: number): void => {
      const { predicate } = mode;
      const lookup = (predicate.calls?.suggest ?? predicate.lookup)(1 << column);
      for (
        let at = lookup.first([symbol], 0, [0]);
        at >= 0 && reached.size < VALUES_PER_EXAMPLE;
        at = lookup.next[at]
      ) {
        for (const [i, type] of mode.types.entries()) {
          const value = lookup.data[at * predicate.arity + i];
          reached.set(`${value} ${type}`, [type, value]);
        }
        meter.add(10 * predicate.arity);
      }
    };
    meter.within(WORK_PER_EXAMPLE, () => {
      for (const [type, symbol] of reached.values()) {
        const isNumber = !Number.isNaN(this.vocabulary.numberOf(symbol));
        for (const mode of this.modes) {
          if (mode.negated || mode.predicate.arity < 2 || (isNumber && !mode.predicate.facts)) continue;
          const inputs = bitsIn(mode.inputs);
          const columns = inputs.length === 0 ? indices(mode.types.length) : inputs.length === 1 ? inputs : [];
          for (const column of columns)
            if (fits(type, mode.types[column]) && !has(mode.constants, column)) follow(mode, column, symbol);
        }
      }
    });
    return [...reached.values()];
  }
}
