import { InputError } from '../../logic/input-error.js';

export const COLUMN_TYPES = ['number', 'category', 'truth', 'object'] as const;

/** Laws may name a category's values. An object's name means nothing to them. */
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** One column, or several that count together. */
type Columns = string | readonly string[];

/** How to read a log that is a table. What is not given is found from the names and cells, and said. */
export interface TableOptions {
  /** Further columns hold the action's arguments. */
  readonly action?: Columns;
  /** What names the episodes. */
  readonly episode?: Columns;
  /** The rows of an episode are put in its order. */
  readonly time?: Columns;
  /** Where there is a row for each object and moment. */
  readonly object?: string;
  readonly reward?: string;
  /** By column. */
  readonly types?: Readonly<Record<string, ColumnType>>;
  /** The only readings. */
  readonly inputs?: Columns;
  readonly ignore?: Columns;
  /** Whether a row shows the state after its action, and not before it. */
  readonly after?: boolean;
  /** Whether time passes in a row with no action, which otherwise ends its episode. */
  readonly idle?: boolean;
}

export function listOf(columns: Columns | undefined): readonly string[] {
  const names = [columns ?? []].flat();
  if (names.some((name) => typeof name !== 'string'))
    throw new InputError('columns and topics are given by their names, as text');
  return names;
}

export const TABLE_OPTIONS: Record<keyof TableOptions, true> = {
  action: true,
  episode: true,
  time: true,
  object: true,
  reward: true,
  types: true,
  inputs: true,
  ignore: true,
  after: true,
  idle: true,
};

/** An option of the library, as the command spells it. */
export function flagOf(key: string): string {
  return key === 'types' ? '--type' : `--${key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
}
