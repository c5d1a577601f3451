export interface Place {
  readonly file?: string;
  /** Counted from 1, as is the column. */
  readonly line?: number;
  readonly column?: number;
}

/** The place alone, without what else the value holds. */
export function placeOf({ file, line, column }: Place): Place {
  return { file, line, column };
}

/** A fault in what the user gave. Its message reads `file:line:column: cause`. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly reason: string,
    readonly place: Place = {},
  ) {
    const where = [place.file, place.line, place.column].filter((part) => part !== undefined).join(':');
    super(where ? `${where}: ${reason}` : reason);
  }
}
