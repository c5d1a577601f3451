import { FAULT, NO_ROW, type Lookup } from '../../logic/relation.js';
import type { Meter } from './meter.js';
import { BLANK, widthOf, type Atom, type Predicate } from './rule.js';

/** `faulty` means that a call threw or did not end before a solution stopped the join. */
export type Outcome = 'stopped' | 'done' | 'faulty';

interface Step {
  readonly lookup: Lookup;
  readonly arity: number;
  readonly negated: boolean;
  /** The frame's slots that hold the key. */
  readonly places: readonly number[];
  /** Pairs of a column and the slot that it fills. */
  readonly outputs: readonly number[];
  /** Pairs of a column and a slot that this same row has just filled, and that it must equal. */
  readonly repeats: readonly number[];
  /** Nothing reads its outputs, so one row is as good as all. */
  readonly once: boolean;
}

export interface JoinOptions {
  /** The variables that have values at the start. */
  readonly bound: readonly number[];
  /** How many of the first variables the caller reads from a solution. */
  readonly wanted: number;
  readonly lookupOf?: (predicate: Predicate, mask: number) => Lookup;
}

const stop = (): boolean => true;

/** A body, compiled to nested index loops in the order given. It runs in a frame: its variables, then its constants. */
export class Join {
  readonly frameSize: number;
  private readonly width: number;
  private readonly steps: Step[];
  private readonly constants: number[] = [];

  constructor(
    body: readonly Atom[],
    { bound, wanted, lookupOf = (predicate, mask) => predicate.lookup(mask) }: JoinOptions,
    private readonly meter: Meter,
  ) {
    const known: boolean[] = [];
    for (const variable of bound) known[variable] = true;
    this.width = widthOf(body, Math.max(wanted, known.length));
    this.steps = body.map(({ mode: { predicate, negated }, args }, index) => {
      const places: number[] = [];
      const outputs: number[] = [];
      const repeats: number[] = [];
      let mask = 0;
      let read = false;
      for (let column = 0; column < args.length; column++) {
        const arg = args[column];
        if (arg === BLANK) continue;
        if (arg < 0 || known[arg]) {
          mask |= 1 << column;
          places.push(arg < 0 ? this.width + this.constants.push(~arg) - 1 : arg);
        } else {
          (args.indexOf(arg) < column ? repeats : outputs).push(column, arg);
          read ||= arg < wanted || body.some((later, i) => i > index && later.args.includes(arg));
        }
      }
      for (let i = 1; i < outputs.length; i += 2) known[outputs[i]] = true;
      return { lookup: lookupOf(predicate, mask), arity: args.length, negated, places, outputs, repeats, once: !read };
    });
    this.frameSize = this.width + this.constants.length;
  }

  /** Calls `found` at each solution, until it returns true. The frame begins at `base`. */
  run(frame: number[], base: number, found: () => boolean = stop): Outcome {
    const { constants, width } = this;
    while (frame.length < base + this.frameSize) frame.push(0);
    for (let i = 0; i < constants.length; i++) frame[base + width + i] = constants[i];
    return this.from(0, frame, base, found);
  }

  private from(index: number, frame: number[], base: number, found: () => boolean): Outcome {
    if (index === this.steps.length) return found() ? 'stopped' : 'done';
    const { lookup, arity, negated, places, outputs, repeats, once } = this.steps[index];
    this.meter.add(2);
    let row = lookup.first(frame, base, places);
    if (row === FAULT) return 'faulty';
    if (negated) return row === NO_ROW ? this.from(index + 1, frame, base, found) : 'done';
    const { data, next } = lookup;
    rows: for (; row >= 0; row = next[row]) {
      for (let i = 0; i < outputs.length; i += 2) frame[base + outputs[i + 1]] = data[row * arity + outputs[i]];
      for (let i = 0; i < repeats.length; i += 2)
        if (frame[base + repeats[i + 1]] !== data[row * arity + repeats[i]]) continue rows;
      const outcome = this.from(index + 1, frame, base, found);
      if (outcome !== 'done' || once) return outcome;
    }
    return 'done';
  }
}
