// The record as the table of docs/benchmarks.md. The text around the table is written by hand.
import type { Figure } from './record.js';

export const PAGE = 'docs/benchmarks.md';
const HEADER = ['Figure', 'Result', 'Target', 'Peer', 'Tuned on', 'Method', 'Commit'];
const TABLE = /^\| Figure \|.*\n(\|.*\n)*/m;

export function withTable(page: string, figures: readonly Figure[]): string {
  if (!TABLE.test(page)) throw new Error(`${PAGE} has no table that starts with "| Figure |"`);
  const rows = [HEADER, HEADER.map(() => '---'), ...figures.map(cellsOf)];
  const lines = rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`);
  return page.replace(TABLE, () => lines.join(''));
}

function cellsOf({ name, result, isMet, target = '', peer = '', tuned, method = '', commit = '' }: Figure): string[] {
  return [
    name,
    result ?? 'Not measured',
    isMet === false ? `**Missed:** ${target}` : target,
    peer,
    tuned,
    method,
    commit,
  ];
}
