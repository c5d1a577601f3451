import { statSync } from 'node:fs';
import { parse } from 'node:path';
import { lineLog } from '../../worlds/logs/line-log.js';
import type { Log, Warn } from '../../worlds/logs/log.js';
import { tableLog } from '../../worlds/logs/table-log.js';
import { chunksOf, decoded, joined, linesIn, withFile } from '../files.js';
import { RunFolder } from '../run-folder.js';
import { isPlainText, readTableText } from '../table-files.js';

/** A table is held in memory, at about ten times its size. JSON lines are streamed, and have no limit. */
const MOST_TABLE_MEGABYTES = 200;

/** JSON lines, a CSV table, a workbook, or a run folder. A file is read only once, so it may be a pipe. */
export async function openLog(path: string, warn: Warn, encoding?: string): Promise<Log> {
  if (!isPlainText(path)) {
    const text = await readTableText(path, {}, (note) => warn(`${path}: ${note}`));
    return tableLog(text, { file: path, name: parse(path).name, warn });
  }
  const isFolder = withFile(path, () => statSync(path)).isDirectory();
  const file = isFolder ? new RunFolder(path).experienceFile : path;
  let isJson = false;
  const rest = decoded(chunksOf(file), file, isFolder ? undefined : encoding, () => isJson);
  const start = rest.next().value ?? '';
  isJson = /^\s*\{/.test(start);
  function* pieces(): Generator<string> {
    yield start;
    yield* rest;
  }
  function* chunks(): Generator<Buffer> {
    for (const piece of pieces()) yield Buffer.from(piece);
  }
  if (isJson) return lineLog(linesIn(chunks(), file), file, warn);
  return tableLog(joined(pieces(), file, MOST_TABLE_MEGABYTES), { file, name: parse(file).name, warn });
}
