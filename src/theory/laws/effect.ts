import type { Bits } from '../../logic/bit-set.js';
import type { Row } from '../../planning/facts.js';
import type { Formula } from '../quantities/formula-search.js';
import type { ShiftKind, Watch } from '../quantities/shifts.js';
import type { Change, Showing } from './changes.js';
import type { Probe, Reference } from './reference.js';

export interface Step {
  readonly showing: Showing;
  /** The steps of the record that it stands for, up to a common factor. */
  readonly weight: number;
  /** By the hash of the fact. */
  readonly changes: ReadonlyMap<number, Change>;
}

/** A fact over references, to be added or deleted. */
export interface Effect {
  readonly added: boolean;
  readonly predicate: string;
  /** Of a quantity, only its key. */
  readonly args: readonly Reference[];
  readonly assignment?: Assignment;
  readonly needs: readonly Probe[];
  /** Its literal and the probes that it needs. */
  readonly bits: number;
  /** For each case, the facts that it gives, and the real changes among them. */
  readonly rows: readonly (readonly Row[])[];
  readonly made: readonly (readonly Change[])[];
  readonly defined: Bits;
  readonly wrong: Bits;
}

export interface Assignment {
  readonly watch: Watch;
  readonly kind: ShiftKind;
  /** Without one, the key's fact just goes. If it `changes` that is a blur: nothing is said of what takes its place. */
  readonly formula?: Formula;
}
