import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { SqlJsStatic } from 'sql.js';
import { callsIn } from '../../logic/goals.js';
import { InputError } from '../../logic/input-error.js';
import { isSameName } from '../../logic/layout.js';
import type { WrittenTask } from '../../rules/formats/source.js';
import type { Hypothesis } from '../../rules/task.js';
import { withFile } from '../../runs/files.js';
import { isPlainText, isWorkbook, readSheets, readTableText } from '../../runs/table-files.js';
import { textOf } from '../task-files.js';
import { sentencesOf } from './sentences.js';
import { queryOf } from './sql.js';
import { isSqlite, sqliteTables, startSqlite } from './sqlite.js';
import { readTables, tableFiles, type TableText } from './tables.js';
import { legendOf, taskOf } from './task.js';
import { triplesTask } from './triples.js';

/** What is left of people's own data once it is a task. */
export interface Data {
  /** What reading has assumed, as sentences. */
  readonly assumed: readonly string[];
  /** The answer in the data's own terms. */
  readonly output: (program: string, found: Pick<Hypothesis, 'clauses' | 'invented'>) => string;
}

/** Gives the means to read a database, a folder of tables, one table or triples. `target` is a column or a relation. */
export async function openData(
  path: string,
  target: string,
  isSql: boolean,
): Promise<() => Data & { task: WrittenTask }> {
  const sqlite = isSqlite(path) ? await startSqlite() : undefined;
  const isFolder = withFile(path, () => statSync(path)).isDirectory();
  const [files, warnings] = [sqlite ? [] : isFolder ? tableFiles(path) : [path], [] as string[]];
  const texts: TableText[] = [];
  for (const file of files) {
    if (!isFolder && isWorkbook(file)) {
      // A workbook that is given alone is a database.
      for (const { name, text } of await readSheets(file))
        texts.push({ name, text, file: `${file}, sheet ${name}`, isOptional: !isSameName(name, target.split('.')[0]) });
    } else {
      const say = (note: string): unknown => warnings.push(`${basename(file)}: ${note}`);
      const text = isPlainText(file) ? textOf(file) : await readTableText(file, {}, say);
      texts.push({ name: basename(file, extname(file)), file, text });
    }
  }
  return () => readData({ path, texts, warnings, sqlite }, target, isSql);
}

interface Opened {
  readonly path: string;
  readonly texts: readonly TableText[];
  readonly warnings: string[];
  readonly sqlite?: SqlJsStatic;
}

function readData(
  { path, texts, warnings, sqlite }: Opened,
  target: string,
  isSql: boolean,
): Data & { task: WrittenTask } {
  const triples = texts[0]?.file === path && isPlainText(path) ? triplesTask(path, texts[0].text, target) : undefined;
  if (triples && isSql) throw new InputError('--sql needs tables, and these are triples', { file: path });
  if (triples)
    return {
      task: triples,
      assumed: ['each row is a subject, a relation and an object'],
      output: (program, { clauses, invented }) => `${sentencesOf(clauses, invented)}\n${program}`,
    };

  const tables = sqlite ? sqliteTables(sqlite, path, warnings) : readTables(texts, warnings);
  const { task, schema } = taskOf(tables, target, path);
  return {
    task: { ...task, warnings, bias: isSql ? { recursion: false } : undefined },
    assumed: schema.assumed,
    output(program, { clauses, invented }) {
      if (isSql) return queryOf(clauses, schema);
      const used = new Set(clauses.flatMap(({ body }) => body.flatMap(callsIn)));
      return sentencesOf(clauses, invented, schema) + legendOf(schema, used) + program;
    },
  };
}
