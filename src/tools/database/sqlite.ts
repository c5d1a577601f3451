import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Database, SqlJsStatic, SqlValue } from 'sql.js';
import { InputError } from '../../logic/input-error.js';
import { withFile } from '../../runs/files.js';
import { tableFrom, type Table } from './tables.js';

const SIGNATURE = 'SQLite format 3\0';
/** It is read whole, and its facts take many times as much. */
const MOST_MEGABYTES = 500;

export function isSqlite(file: string): boolean {
  if (!withFile(file, () => statSync(file)).isFile()) return false;
  const start = Buffer.alloc(SIGNATURE.length);
  const handle = withFile(file, () => openSync(file, 'r'));
  try {
    readSync(handle, start);
  } finally {
    closeSync(handle);
  }
  return start.toString('latin1') === SIGNATURE;
}

export async function startSqlite(): Promise<SqlJsStatic> {
  return (await import('sql.js')).default();
}

/** The tables that have rows, with the keys that the database declares. It works on a copy in memory. */
export function sqliteTables(sqlite: SqlJsStatic, file: string, notes: string[]): Table[] {
  if (statSync(file).size > MOST_MEGABYTES * 1e6)
    throw new InputError(`a database may have ${MOST_MEGABYTES} MB at most`, { file });
  if (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size)
    throw new InputError(
      'some of its rows are still in the -wal file: close the program that writes it, or run PRAGMA wal_checkpoint(TRUNCATE)',
      { file },
    );
  const database = new sqlite.Database(withFile(file, () => readFileSync(file)));
  try {
    const rowsOf = (query: string, ...parameters: string[]): SqlValue[][] => rowsIn(database, query, parameters, file);
    const names = rowsOf(
      "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name",
    );
    return names.flatMap(([name]) => readTable(String(name), rowsOf, file, notes));
  } finally {
    database.close();
  }
}

function readTable(
  name: string,
  rowsOf: (query: string, ...parameters: string[]) => SqlValue[][],
  file: string,
  notes: string[],
): Table[] {
  const columns = rowsOf('SELECT name, pk FROM pragma_table_xinfo(?)', name);
  const header = columns.map(([column]) => String(column));
  // An integer may be too long for a float, and a blob is no value to learn from.
  const cells = header
    .map(identifier)
    .map(
      (column) =>
        `CASE typeof(${column}) WHEN 'integer' THEN CAST(${column} AS TEXT) WHEN 'blob' THEN NULL ELSE ${column} END`,
    );
  const rows = rowsOf(`SELECT ${cells.join(', ')} FROM ${identifier(name)}`).map((row) =>
    row.map((cell) => String(cell ?? '')),
  );
  if (rows.length === 0) return [];
  const place = `${basename(file)}, table ${name}`;
  const placeOf = (row: number): { file: string; line?: number } => ({
    file: place,
    line: row < 0 ? undefined : row + 1,
  });
  const table = tableFrom(
    name,
    { header, rows, isHeaded: true, notes: [], delimiter: ',', file: place, placeOf },
    notes,
  );
  const primary = columns.filter(([, order]) => order !== 0).map(([column]) => String(column));
  const references = rowsOf(
    'SELECT "from", "table" FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1',
    name,
  );
  return [
    {
      ...table,
      primary: primary.length === 1 ? primary[0] : undefined,
      references: new Map(references.map(([from, to]) => [String(from), String(to)])),
    },
  ];
}

function rowsIn(database: Database, query: string, parameters: string[], file: string): SqlValue[][] {
  try {
    return database.exec(query, parameters)[0]?.values ?? [];
  } catch (error) {
    throw new InputError(`SQLite cannot read it: ${(error as Error).message}`, { file });
  }
}

export const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;
