import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, wundt } from '../command.js';
import { csvOf, pets, rowsOf } from '../numeric/tables.js';

test('predicts a row for each row, and writes pictures', () => {
  const folder = scratch({
    'pets.csv': csvOf(pets(300, 1)),
    'new.csv': 'Colour;Weight;Age\nblack;3,5;15\nblack;;2\ngreen;39;1\n',
  });
  const { status, stdout, stderr } = wundt(
    ['fit', 'pets.csv', '--target', 'kind', '--model', 'tree', '--predict', 'new.csv', '--svg', 'out'],
    folder,
  );
  expect([status, stdout]).toEqual([0, 'kind\nOld cat\ncat\ndog\n']);
  expect(stderr).toMatch(
    /median.*weight is missing: in 1 of 3 rows.\nnote: colour has a value that the model never saw/,
  );
  expect(readdirSync(join(folder, 'out'))).toEqual(['fit.svg', 'model.svg']);
});

test('with a time column and no target, gives a system of equations', () => {
  const rows = rowsOf(100, 1, (_, i) => ({
    t: i / 10,
    x: Math.cos(i / 5),
    y: Math.sin(i / 5),
  }));
  const { stdout } = wundt(['fit', 'table.csv', '--time', 't'], scratch({ 'table.csv': csvOf(rows) }));
  expect(stdout).toMatch(/\ndx\/dt = -2\*y\n[^]*\ndy\/dt = 2\*x\n/);
}, 120_000);

test('a timeout ends the search with the best formula so far', () => {
  const rows = rowsOf(40, 1, (random) => ({ x: random.between(0, 1), y: random.between(0, 1) }));
  const args = ['fit', 'table.csv', '--model', 'equation', '--clauses', '--timeout', '0.01'];
  const { status, stdout } = wundt(args, scratch({ 'table.csv': csvOf(rows) }));
  expect([status, stdout]).toEqual([0, expect.stringContaining('predict(y, ')]);
});

test('reads a workbook, with its dates and the rows that Excel numbers', () => {
  const { stdout, stderr } = wundt(['fit', 'test/fixtures/sales.xlsx', '--sheet', 'sales', '--model', 'tree']);
  expect(stdout).toContain('day <= 2024-01-06: busy = false  (6 rows)');
  expect(stderr).toContain('"lots" in line 7 is no number');
});

test('bad input has status 2 and names the cause', () => {
  const { status, stdout, stderr } = wundt(
    ['fit', 'pets.csv', '--target', 'kind', '--model', 'quin'],
    scratch({ 'pets.csv': csvOf(pets(20, 1)) }),
  );
  expect([status, stdout, stderr]).toEqual([
    2,
    '',
    'error: quin needs a target of numbers, and kind is text: use tree or rules\n',
  ]);
});
