import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandOf, ORIGIN } from '../../bench/figures/origin.js';
import { readRecord, writeRecord, type Figure, type Measured } from '../../bench/figures/record.js';
import { reportFigure } from '../../bench/figures/report.js';
import { PAGE, withTable } from '../../bench/figures/table.js';

const NOW = { method: '`learn`', commit: 'abc1234' };
const ROW: Figure = { id: 'a', name: 'Solved', target: 'All', peer: 'Other 2', tuned: 'yes' };

/** The record after these reports, as they are made under `npm run bench` with this origin. */
function reported(rows: Figure[], reports: Measured[], origin: string = JSON.stringify(NOW)): Figure[] {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-test-'));
  const [file, log] = [join(folder, 'record.json'), vi.spyOn(console, 'log').mockReturnValue()];
  vi.stubEnv(ORIGIN, origin);
  onTestFinished(() => {
    log.mockRestore();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  writeRecord(rows, file);
  for (const measured of reports) reportFigure('a', measured, file);
  return readRecord(file);
}

test('the table is that of the record; `npm run bench -- table` writes it', () => {
  const page = readFileSync(PAGE, 'utf8');
  expect(page).toBe(withTable(page, readRecord()));
});

test("a figure replaces its row's result and origin, and the peer's stands", () => {
  const old = { ...ROW, result: '1', isMet: false, method: 'Other', commit: '0000000' };
  expect(reported([old], [{ result: '3', isMet: true }])).toEqual([{ ...ROW, ...NOW, result: '3', isMet: true }]);
});

test('a first run stays, and later results share one row below it', () => {
  const rows = reported([{ ...ROW, tuned: 'first run' }], [{ result: '1' }, { result: '2' }, { result: '3' }]);
  expect(rows.map(({ tuned, result }) => `${tuned} ${result}`)).toEqual(['first run 1', 'yes 3']);
});

test('nothing is recorded without an origin, or without a row', () => {
  expect(reported([ROW], [{ result: '1' }], '')).toEqual([ROW]);
  expect(reported([{ ...ROW, id: 'b' }], [{ result: '1' }])).toEqual([{ ...ROW, id: 'b' }]);
});

test('a command on record holds no path', () => {
  const words = ['gate', '--only', 'xpero/train', '--pddl=/x/y', '--judge', 'README.md', '--popper', 'python ~/p.py'];
  expect(commandOf(words)).toBe('gate --only xpero/train --pddl PDDL --judge JUDGE --popper POPPER');
});

test('the table marks a missed target, and keeps the text around it', () => {
  const page = withTable('Before\n\n| Figure |\n| old |\n\nAfter\n', [{ ...ROW, ...NOW, result: 'a|b', isMet: false }]);
  expect(page).toMatch(/^Before\n\n\| Figure .*\n\| --- .*\n.*\n\nAfter\n$/);
  expect(page).toContain('| Solved | a\\|b | **Missed:** All | Other 2 | yes | `learn` | abc1234 |');
});
