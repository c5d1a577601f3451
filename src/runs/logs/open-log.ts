import { statSync } from 'node:fs';
import { parse } from 'node:path';
import { lineLog } from '../../worlds/logs/line-log.js';
import type { Log, Warn } from '../../worlds/logs/log.js';
import { tableLog } from '../../worlds/logs/table-log.js';
import { chunksOf, linesIn, textIn, withFile } from '../files.js';
import { RunFolder } from '../run-folder.js';

/** A table is held in memory, at about ten times its size. JSON lines are streamed, and have no limit. */
const MOST_TABLE_MEGABYTES = 200;

/** JSON lines, a CSV table, or a run folder. A file is read only once, so it may be a pipe. */
export function openLog(path: string, warn: Warn): Log {
  const file = withFile(path, () => statSync(path)).isDirectory() ? new RunFolder(path).experienceFile : path;
  const rest = chunksOf(file);
  const start = rest.next().value ?? Buffer.alloc(0);
  function* chunks(): Generator<Buffer> {
    yield start;
    yield* rest;
  }
  if (/^\s*\{/.test(start.toString())) return lineLog(linesIn(chunks(), file), file, warn);
  return tableLog(textIn(chunks(), file, MOST_TABLE_MEGABYTES), { file, name: parse(file).name, warn });
}
