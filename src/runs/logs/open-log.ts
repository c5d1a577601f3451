import { statSync } from 'node:fs';
import { parse } from 'node:path';
import { InputError } from '../../logic/input-error.js';
import { lineLog } from '../../worlds/logs/line-log.js';
import type { Log, Warn } from '../../worlds/logs/log.js';
import { csvLog } from '../../worlds/logs/csv-log.js';
import { flagOf, TABLE_OPTIONS, type TableOptions } from '../../worlds/logs/table-options.js';
import { chunksOf, decoded, joined, linesIn, withFile } from '../files.js';
import { RunFolder } from '../run-folder.js';
import { isPlainText, readTableText, type TableFileOptions } from '../table-files.js';
import { BAG_OPTIONS, bagFilesAt, type BagOptions } from './bags/options.js';

/** A table is held in memory, at about ten times its size. JSON lines are streamed, and have no limit. */
const MOST_TABLE_MEGABYTES = 200;
const NOT_FOR_BAGS = { time: true, object: true, after: true, idle: true, sheet: true, encoding: true };

export type ReadOptions = TableOptions & TableFileOptions & BagOptions;

/** JSON lines, a CSV table, a workbook, a bag, or a run folder. Text is read only once, so it may come from a pipe. */
export async function openLog(path: string, warn: Warn, options: ReadOptions = {}): Promise<Log> {
  const { encoding, sheet } = options;
  const bag = bagFilesAt(path);
  if (bag.length > 0) {
    refuse(options, NOT_FOR_BAGS, 'is for a table, and a bag has topics and times of its own', path);
    return (await import('./bags/bag-log.js')).bagLog(path, bag, warn, options);
  }
  refuse(options, BAG_OPTIONS, 'is for a ROS 2 bag, as an .mcap file or its folder', path);
  if (!isPlainText(path) || sheet !== undefined) {
    const text = await readTableText(path, { sheet }, (note) => warn(`${path}: ${note}`));
    return csvLog(text, { file: path, name: parse(path).name, warn }, options);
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
  if (!isJson)
    return csvLog(joined(pieces(), file, MOST_TABLE_MEGABYTES), { file, name: parse(file).name, warn }, options);
  refuse(options, TABLE_OPTIONS, 'is for a table, and JSON lines describe themselves', file);
  return lineLog(linesIn(chunks(), file), file, warn);
}

function refuse(options: ReadOptions, keys: object, why: string, file: string): void {
  const given = Object.keys(keys).find((key) => options[key as keyof ReadOptions] !== undefined);
  if (given) throw new InputError(`${flagOf(given)} ${why}`, { file });
}
