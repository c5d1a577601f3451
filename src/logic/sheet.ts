// Apart from csv.ts, so that the package's public types need none of the CSV parser's, which need Node's.
import type { Place } from './input-error.js';

/** The cells under a header. Every row has a cell for each name, and none is wholly empty. */
export interface Sheet {
  readonly header: readonly string[];
  /** If not, the first row is data, and every name is empty. */
  readonly isHeaded: boolean;
  readonly rows: readonly (readonly string[])[];
  /** What was passed over, as sentences. */
  readonly notes: readonly string[];
  readonly delimiter: string;
  readonly file?: string;
  /** For messages, with -1 for the header. It reads the text again. */
  readonly placeOf: (row: number) => Place;
}

export interface SheetOptions {
  /** For messages. */
  readonly file?: string;
  /** A column that the header should have, which tells it from a title. */
  readonly expected?: string;
  /** Whether the first row names the columns. By default it does unless it is like the rows below. */
  readonly header?: boolean;
}
