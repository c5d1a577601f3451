// Apart from csv.ts, so that the package's public types need none of the CSV parser's, which need Node's.
import type { Place } from './input-error.js';

/** The cells under a header. Every row has a cell for each name, and none is wholly empty. */
export interface Sheet {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  readonly delimiter: string;
  readonly file?: string;
  /** For messages, with -1 for the header. It reads the text again. */
  readonly placeOf: (row: number) => Place;
}
