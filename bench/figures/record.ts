// The figures on record: one line each, in the order of the table, so that changes to two of them merge.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const RECORD = fileURLToPath(new URL('record.json', import.meta.url));

/** What a suite measures. With no `peer`, the peer's figure on record stands. With no `isMet`, there is no target. */
export interface Measured {
  readonly result: string;
  readonly isMet?: boolean;
  readonly peer?: string;
}

/** How a figure was taken, and on what code. */
export interface Origin {
  readonly method: string;
  readonly commit: string;
}

/** Until it is first measured, it has only the fields below. */
export interface Figure extends Partial<Measured>, Partial<Origin> {
  /** As in `learn/nopi`. */
  readonly id: string;
  readonly name: string;
  readonly target?: string;
  /** Whether wundt was developed on this input. A first run is on one that it had never met. */
  readonly tuned: 'yes' | 'no' | 'first run';
}

export function readRecord(file: string = RECORD): Figure[] {
  return JSON.parse(readFileSync(file, 'utf8')) as Figure[];
}

export function writeRecord(figures: readonly Figure[], file: string = RECORD): void {
  writeFileSync(file, `[\n${figures.map((figure) => `  ${JSON.stringify(figure)}`).join(',\n')}\n]\n`);
}

/** A first run cannot be had again, so it stays. Its input has now been seen, and a later result goes below it. */
export function withResult(figures: readonly Figure[], index: number, taken: Measured & Origin): Figure[] {
  const old = figures[index];
  const fresh: Figure = { ...old, ...taken, isMet: taken.isMet, peer: taken.peer ?? old.peer };
  return old.tuned === 'first run' && old.result !== undefined
    ? figures.toSpliced(index + 1, 0, { ...fresh, tuned: 'yes' })
    : figures.with(index, fresh);
}
