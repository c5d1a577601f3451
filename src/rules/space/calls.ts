import type { Database } from '../../logic/database.js';
import { BackgroundFault } from '../../logic/fault.js';
import type { Lookup } from '../../logic/relation.js';
import type { Literal } from '../../logic/term.js';
import { memoised } from './memo.js';
import type { Meter } from './meter.js';

/** The work of a call to the engine and of each step in it, in lookups. */
const CALL_WORK = 100;
const STEP_WORK = 10;
/** The steps that a call is given at first, and then as the search goes on. */
const FUELS = [5_000, 50_000, 1_000_000];

/**
 * Calls to a predicate that rules define. A way of calling it that takes too long is set aside until more is
 * allowed.
 */
export class RuleCalls {
  /** The first fault of each kind. */
  readonly faults = new Map<string, BackgroundFault>();
  lookup: (mask: number) => Lookup;
  /** As `lookup`, for calls that no clause will make, whose faults are nobody's concern. */
  readonly suggest: (mask: number) => Lookup;
  /** By mask, the call that ran out of steps. */
  private readonly slow = new Map<number, readonly number[]>();
  /** By mask, whether a call has had several answers. */
  private readonly branches = new Map<number, boolean>();
  private level = 0;

  constructor(
    private readonly indicator: string,
    private readonly arity: number,
    private readonly goalOf: (call: readonly number[]) => Literal,
    private readonly database: Database,
    private readonly meter: Meter,
  ) {
    this.lookup = this.freshLookup();
    const endless = new Set<number>();
    this.suggest = memoised(arity, (call, mask) => {
      if (endless.has(mask)) return undefined;
      const { rows, fault, work } = database.answers(indicator, call, { tentative: true, steps: FUELS[0] });
      if (fault?.kind === 'limit') endless.add(mask);
      this.charge(work);
      return fault ? undefined : rows;
    });
  }

  /** The work of giving the slow calls another chance, or Infinity if there are none or they have had their last. */
  get retryWork(): number {
    return this.slow.size > 0 && this.level + 1 < FUELS.length ? STEP_WORK * FUELS[this.level + 1] : Infinity;
  }

  isFunction(mask: number): boolean {
    return this.branches.get(mask) === false;
  }

  /** Allows more steps. Tells whether a call that was set aside now ends. */
  retry(): boolean {
    const calls = [...this.slow];
    this.level++;
    this.slow.clear();
    this.faults.delete('limit');
    this.lookup = this.freshLookup();
    return calls.filter(([mask, call]) => this.solve(call, mask)).length > 0;
  }

  private freshLookup(): (mask: number) => Lookup {
    return memoised(this.arity, (call, mask) => this.solve(call, mask));
  }

  private solve(call: readonly number[], mask: number): readonly (readonly number[])[] | undefined {
    if (this.slow.has(mask)) return undefined;
    const { rows, fault, work } = this.database.answers(this.indicator, call, { steps: FUELS[this.level] });
    if (rows.length > 0) this.branches.set(mask, rows.length > 1 || this.branches.get(mask) === true);
    if (fault?.kind === 'limit') this.slow.set(mask, call);
    if (fault && !this.faults.has(fault.kind))
      this.faults.set(fault.kind, new BackgroundFault(this.goalOf(call), fault));
    this.charge(work);
    return fault ? undefined : rows;
  }

  private charge(steps: number): void {
    this.meter.charge(CALL_WORK + STEP_WORK * steps);
  }
}
