import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { parse } from 'node:path';
import { InputError } from '../../logic/input-error.js';
import { lineLog } from '../../worlds/logs/line-log.js';
import type { Log, Warn } from '../../worlds/logs/log.js';
import { tableLog } from '../../worlds/logs/table-log.js';
import { readText, withFile } from '../files.js';
import { RunFolder } from '../run-folder.js';

const CHUNK_BYTES = 2 ** 20;
/** A table is held in memory, at about ten times its size. JSON lines are streamed, and have no limit. */
const MOST_TABLE_BYTES = 200_000_000;
const MOST_LINE_BYTES = 64_000_000;
const NEWLINE = 10;

/** JSON lines, a CSV table, or a run folder. */
export function openLog(path: string, warn: Warn): Log {
  const file = withFile(path, () => statSync(path)).isDirectory() ? new RunFolder(path).experienceFile : path;
  const [start] = chunksOf(file);
  if (/^\s*\{/.test(new TextDecoder().decode(start))) return lineLog(linesOf(file), file, warn);
  if (statSync(file).size > MOST_TABLE_BYTES)
    throw new InputError(`a table may have ${MOST_TABLE_BYTES / 1e6} MB. Write a larger log as JSON lines`, { file });
  return tableLog(readText(file), { file, name: parse(file).name, warn });
}

/** Each is a string of its own, so that keeping a part of one does not keep a whole chunk. */
function* linesOf(file: string): Generator<string> {
  let rest: Buffer = Buffer.alloc(0);
  for (const chunk of chunksOf(file)) {
    const bytes = Buffer.concat([rest, chunk]);
    let start = 0;
    for (let end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1) yield bytes.toString('utf8', start, end);
    rest = bytes.subarray(start);
    if (rest.length > MOST_LINE_BYTES)
      throw new InputError(`a line is over ${MOST_LINE_BYTES / 1e6} MB long`, { file });
  }
  yield rest.toString('utf8');
}

/** They share one buffer. */
function* chunksOf(file: string): Generator<Buffer> {
  const descriptor = withFile(file, () => openSync(file, 'r'));
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let size; (size = withFile(file, () => readSync(descriptor, buffer))) > 0;) yield buffer.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}
