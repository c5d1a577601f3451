import { difference, include, type Bits } from '../../logic/bit-set.js';
import { indices } from '../../logic/collections.js';
import { bitsIn } from '../../logic/mask.js';
import { FAULT, NO_ROW, type Lookup } from '../../logic/relation.js';
import type { Problem } from '../space/problem.js';
import type { Atom } from '../space/rule.js';
import { filled, type Template } from '../space/templates.js';
import type { Proofs } from './proofs.js';
import { suggestConstants } from './suggestions.js';

/** Takes a literal, and the examples on which the body still holds with it. The bits are only lent. */
export type Emit = (atom: Atom, bits: Bits) => void;

/** Computes the coverage of a body with one more literal, from the body's proofs. */
export class Extender {
  private readonly bits: Bits;

  /** With `negatives`, a literal that holds on negatives alone is kept too, since it may serve under negation. */
  constructor(
    private readonly proofs: Proofs,
    private readonly negatives: boolean,
    private readonly problem: Problem,
  ) {
    this.bits = proofs.sample.none();
  }

  /** Emits each literal of the template that holds somewhere and never faults. Returns false if none ever will. */
  extend(template: Template, covered: Bits, emit: Emit): boolean {
    const { mode, mask, places, open } = template;
    if (open.length === 0) return this.test(template, mode.predicate.lookup(mask), places, emit);
    return mode.predicate.kind === 'rules'
      ? this.tryConstants(template, emit)
      : this.groupConstants(template, covered, emit);
  }

  private test(atom: Atom, lookup: Lookup, places: readonly number[], emit: Emit): boolean {
    const { values, width, examples, starts, positives, meter } = this.proofs;
    const { bits } = this;
    const { negated } = atom.mode;
    let found = false;
    let work = 0;
    bits.fill(0);
    for (let group = 0; group < examples.length && (found || group < positives || this.negatives); group++) {
      meter.add(work);
      work = 0;
      for (let at = starts[group], end = starts[group + 1]; at < end; at += width) {
        work++;
        const row = lookup.first(values, at, places);
        if (row === FAULT) return true;
        if ((row === NO_ROW) !== negated) continue;
        include(bits, examples[group]);
        found = true;
        break;
      }
    }
    meter.add(work);
    meter.tested++;
    if (found) emit(atom, bits);
    return found;
  }

  /** One pass, with the constants unbound, sorts the examples by the constants that they have. */
  private groupConstants(template: Template, covered: Bits, emit: Emit): boolean {
    const { values, width, examples, starts, positives, meter, sample } = this.proofs;
    const { mode, mask, places, open } = template;
    const lookup = mode.predicate.lookup(mask);
    const { data, next } = lookup;
    const { arity } = mode.predicate;
    const tallies = new Map<number | string, Tally | null>();
    let work = 0;
    for (let group = 0; group < examples.length; group++) {
      const admit = group < positives || this.negatives || mode.negated;
      if (!admit && tallies.size === 0) break;
      meter.add(work);
      work = 0;
      const start = starts[group];
      const end = starts[group + 1];
      for (let at = start; at < end; at += width) {
        let row = lookup.first(values, at, places);
        if (row === FAULT) return true;
        for (work++; row >= 0; row = next[row], work++) {
          const key = keyOf(data, row * arity, open);
          let tally = tallies.get(key);
          if (tally === undefined && admit) {
            const symbols = open.map((column) => data[row * arity + column]);
            const allowed = symbols.every((symbol, i) => mode.allows?.(open[i], symbol) ?? true);
            tallies.set(key, (tally = allowed ? { symbols, bits: sample.none(), last: -1, run: 0 } : null));
          }
          if (!tally || tally.last === at) continue;
          // Under negation, an example is lost only if every one of its proofs has the constant.
          tally.run = tally.last >= start ? tally.run + width : width;
          tally.last = at;
          if (!mode.negated || tally.run === end - start) include(tally.bits, examples[group]);
        }
      }
    }
    meter.add(work);
    for (const tally of tallies.values()) {
      if (!tally) continue;
      meter.tested++;
      emit(filled(template, tally.symbols), mode.negated ? difference(covered, tally.bits) : tally.bits);
    }
    return tallies.size > 0;
  }

  /** One pass for each constant that the positives suggest. */
  private tryConstants(template: Template, emit: Emit): boolean {
    const { mode, mask, open } = template;
    const bound = open.reduce((all, column) => all | (1 << column), mask);
    const lookup = mode.predicate.lookup(bound);
    const columns = bitsIn(bound);
    const key = new Int32Array(columns.length);
    const keyPlaces = indices(columns.length);
    this.problem.unsearched.add(
      `constants for ${mode.predicate.name}/${mode.predicate.arity} that no example suggests`,
    );
    for (const symbols of suggestConstants(template, this.proofs, this.problem)) {
      const atom = filled(template, symbols);
      const withConstants: Lookup = {
        data: lookup.data,
        next: lookup.next,
        first(values, offset) {
          for (let i = 0; i < key.length; i++) {
            const arg = atom.args[columns[i]];
            key[i] = arg < 0 ? ~arg : values[offset + arg];
          }
          return lookup.first(key, 0, keyPlaces);
        },
      };
      this.test(atom, withConstants, keyPlaces, emit);
    }
    return true;
  }
}

interface Tally {
  readonly symbols: readonly number[];
  readonly bits: Bits;
  /** The last proof that had these constants, and how far such proofs reach within its group. */
  last: number;
  run: number;
}

function keyOf(data: readonly number[], offset: number, columns: readonly number[]): number | string {
  if (columns.length === 1) return data[offset + columns[0]];
  if (columns.length === 2) return data[offset + columns[0]] * 2 ** 26 + data[offset + columns[1]];
  return columns.map((column) => data[offset + column]).join();
}
