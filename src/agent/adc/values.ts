import { increment, memo } from '../../logic/collections.js';
import type { Settings } from './settings.js';

/** A trace below this changes no value that matters. */
const FAINTEST_TRACE = 1e-3;

/** Where the value of an action in a state is kept. */
export interface Features {
  readonly state?: string;
  /** The action among those of its state. */
  readonly entry: string;
  /** The kind of action, and what the situation has in common with others in which that kind is taken. */
  readonly kind: string;
  readonly shared: readonly string[];
}

export type Tables = Record<string, Record<string, number>>;

interface Weight {
  value: number;
}

class Table {
  private readonly rows = new Map<string, Map<string, Weight>>();

  constructor(stored: Tables = {}) {
    for (const [row, cells] of Object.entries(stored)) {
      for (const [column, value] of Object.entries(cells)) this.weight(row, column).value = value;
    }
  }

  row(name: string): ReadonlyMap<string, Weight> | undefined {
    return this.rows.get(name);
  }

  weight(row: string, column: string): Weight {
    const cells = memo(this.rows, row, () => new Map<string, Weight>());
    return memo(cells, column, () => ({ value: 0 }));
  }

  stored(): Tables {
    const valuesOf = (cells: Map<string, Weight>): Tables[string] =>
      Object.fromEntries([...cells].map(([column, { value }]) => [column, value]));
    return Object.fromEntries([...this.rows].map(([row, cells]) => [row, valuesOf(cells)]));
  }
}

export interface StoredValues {
  readonly own: Tables;
  readonly shared: Tables;
}

/** SARSA(λ), Equations 2 to 5. A value is the state's own entry, plus a weight for each shared feature. */
export class Values {
  private readonly own: Table;
  private readonly shared: Table;
  private readonly traces = new Map<Weight, number>();

  constructor(
    private readonly settings: Pick<Settings, 'alpha' | 'gamma' | 'lambda'>,
    stored?: StoredValues,
  ) {
    this.own = new Table(stored?.own);
    this.shared = new Table(stored?.shared);
  }

  of({ state, entry, kind, shared }: Features): number {
    let value = state === undefined ? 0 : (this.own.row(state)?.get(entry)?.value ?? 0);
    const row = this.shared.row(kind);
    if (row) for (const feature of shared) value += row.get(feature)?.value ?? 0;
    return value;
  }

  /** The highest value among the options, or 0 if there are none. */
  best(options: readonly Features[]): number {
    return options.length === 0 ? 0 : options.reduce((most, option) => Math.max(most, this.of(option)), -Infinity);
  }

  /** Moves the value, and those of the steps before it, towards `target`. The step took `duration` actions. */
  update(features: Features, target: number, duration: number): void {
    const { alpha, gamma, lambda } = this.settings;
    const error = target - this.of(features);
    if (features.state !== undefined) increment(this.traces, this.own.weight(features.state, features.entry));
    for (const feature of features.shared)
      increment(this.traces, this.shared.weight(features.kind, feature), 1 / features.shared.length);
    const decay = (gamma * lambda) ** duration;
    for (const [weight, trace] of this.traces) {
      weight.value += alpha * error * trace;
      if (trace * decay < FAINTEST_TRACE) this.traces.delete(weight);
      else this.traces.set(weight, trace * decay);
    }
  }

  /** Moves one state's own entry, and leaves the traces alone. */
  updateAlone(state: string, entry: string, target: number): void {
    const weight = this.own.weight(state, entry);
    weight.value += this.settings.alpha * (target - weight.value);
  }

  forgetTraces(): void {
    this.traces.clear();
  }

  copy(from: string, to: string): void {
    for (const [entry, { value }] of this.own.row(from) ?? []) this.own.weight(to, entry).value = value;
  }

  stored(): StoredValues {
    return { own: this.own.stored(), shared: this.shared.stored() };
  }
}
