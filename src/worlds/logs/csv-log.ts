// A log as the text of a table.
import { readSheet } from '../../logic/csv.js';
import { TORN, type Log, type Warn } from './log.js';
import { tableLog } from './table-log.js';
import { listOf, type TableOptions } from './table-options.js';

export function csvLog(
  text: string,
  { file, name, warn }: { file: string; name: string; warn: Warn },
  options: TableOptions = {},
): Log {
  const lastLine = lastLineOf(text, text.length);
  const isCut = lastLine > 0 && isTorn(text, lastLine);
  if (isCut) warn(`${file}: ${TORN}`);
  const [expected = 'action'] = listOf(options.action);
  return tableLog(readSheet(isCut ? text.slice(0, lastLine) : text, { file, expected }), name, warn, options);
}

/** Where the line that holds this position starts. */
function lastLineOf(text: string, position: number): number {
  let start = Math.max(0, position);
  while (start > 0 && !'\r\n'.includes(text[start - 1])) start--;
  return start;
}

/** Many programs end the last line with no line end, so it counts as torn only if it lacks a cell, quote or bracket. */
function isTorn(text: string, start: number): boolean {
  const line = text.slice(start);
  const previous = text.slice(lastLineOf(text, start - 2), start);
  const count = (within: string, signs: RegExp): number => within.match(signs)?.length ?? 0;
  const cuts = (within: string): number => count(within.replaceAll(/"[^"]*"/g, ''), /[,;\t|]/g);
  const isOpen = count(line, /"/g) % 2 === 1 || count(line, /\(/g) > count(line, /\)/g);
  return line.trim() !== '' && (isOpen || cuts(line) < cuts(previous));
}
