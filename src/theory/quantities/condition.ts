import { tuplesOf } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import type { Term } from '../../logic/term.js';
import type { Row } from '../../planning/state.js';
import type { Sort } from '../laws/signature.js';
import type { Moment } from './moment.js';
import type { Writer } from './writer.js';

/** A test of numbers, as a predicate of the entities that it is about. */
export interface Condition {
  readonly sorts: readonly Sort[];
  rowsIn(moment: Moment): Row[];
  /** Whether noise may have tipped it, for some entity. */
  readonly isCloseIn?: (moment: Moment) => boolean;
  /** The other side of a threshold. */
  readonly opposite?: Condition;
  write(writer: Writer, args: readonly Term[]): void;
}

/** Each way to fill slots of these sorts. */
export function fillings(sorts: readonly Sort[], moment: Moment): Row[] {
  checkpoint();
  return tuplesOf(sorts.map((sort) => moment.all(sort)));
}
