import { ORIGIN } from './origin.js';
import { readRecord, RECORD, withResult, writeRecord, type Measured, type Origin } from './record.js';

/** Prints a figure and, under `npm run bench`, puts it on record in the last row that has this id. */
export function reportFigure(id: string, measured: Measured, file: string = RECORD): void {
  const figures = readRecord(file);
  const index = figures.findLastIndex((figure) => figure.id === id);
  if (index < 0) return console.log(`${id}, which has no row on record: ${measured.result}`);
  const { name, target } = figures[index];
  const verdict = measured.isMet === undefined ? '' : `. Target ${measured.isMet ? 'met' : 'MISSED'}: ${target}`;
  console.log(`${name}: ${measured.result}${measured.peer ? ` (${measured.peer})` : ''}${verdict}`);
  const origin = process.env[ORIGIN];
  if (origin) writeRecord(withResult(figures, index, { ...measured, ...(JSON.parse(origin) as Origin) }), file);
}

export function countOf<T>(items: readonly T[], test: (item: T) => boolean): string {
  return `${items.filter(test).length} of ${items.length}`;
}

/** For a target that every item must meet. */
export function allOf<T>(items: readonly T[], test: (item: T) => boolean): Measured {
  return { result: countOf(items, test), isMet: items.every(test) };
}
