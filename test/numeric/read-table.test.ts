import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLine, readSheet } from '../../src/logic/csv.js';
import { sheetOf, tableOf } from '../../src/numeric/read-table.js';
import { fit } from '../../src/views/models/fitted.js';
import { csvOf, prices } from './tables.js';

function read(text: string, notes: string[] = []) {
  const table = tableOf(sheetOf(text, { file: 't.csv' }), notes);
  return Object.fromEntries(
    table.map(({ name, values, labels }) => [name, [...values].map((value) => labels?.[value] ?? value)]),
  );
}

test.each([
  ['plain', 'x,kind,y\n1.5,a,1200\n-2.25,b c,3\n'],
  ['semicolons and decimal commas', 'x;kind;y\r\n1,5;a;1.200\r\n-2,25;b c;3\r\n'],
  ['quoted decimal commas', 'x,kind,y\n"1,5",a,1200\n"-2,25",b c,3'],
  ['tabs, a mark and thousands', '\ufeffx\tkind\ty\r1.5\ta\t1,200\r−2.25\tb c\t3'],
  ['titles and empty rows', 'Prices, spring;;\n;;\nx;kind;y\n\n1,5;a;1 200\n;;\n-2,25;b c;3\n\n'],
  ['an empty margin', ',,,\n,x,kind,y,\n,1.5,a,"$1,200",\n,(2.25),b c,3,\n'],
  ['a line of totals', 'sep=,\nx,kind,y\n1.5,a,1200\n# checked\n-2.25,b c,3\nTotal,,1203\n'],
])('reads %s', (_, text) => {
  expect(read(text)).toEqual({ x: [1.5, -2.25], kind: ['a', 'b c'], y: [1200, 3] });
});

test.each([
  ['', 't.csv: the file is empty'],
  ['x,y\n', 't.csv: the table has no rows'],
  ['1,2\n3,4\n', 'needs a first row that names its columns'],
  ['x,x\n1,2\n', 'two columns are named "x"'],
  ['x,y\n1,2\n3,4\n\n5,6,7\n', "t.csv:5: the row has more cells than the header's 2"],
  ['x,y\n1,2\n"1,234",5\n', 't.csv:3: cannot tell whether the comma in "1,234"'],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('says what it passes over', () => {
  const notes: string[] = [];
  const { x } = read('x,k\n1,a\n2,A\nabout 3,a\nNA,a\n5,a\n6,a\n', notes);
  expect(x).toEqual([1, 2, NaN, NaN, 5, 6]);
  expect(notes).toEqual([
    'In column x, "about 3" in line 4 is no number and counts as missing.',
    'In column k, "A" and "a" count as different values.',
  ]);
});

test('counts dropped rows, and lists the columns for a wrong target', () => {
  const text = `${csvOf(prices(40, 1))},east,5\n7,west,\n8,west,?\n`;
  expect(fit(text, { target: 'PRICE', model: 'm5' }).notes).toEqual([
    'Dropped 2 of 43 rows with no value for price.',
    'Dropped 1 of 41 rows with a missing number.',
  ]);
  expect(() => fit(text, { target: 'cost' })).toThrow(
    'there is no column "cost". The columns are "size", "town", "price"',
  );
});

test('points out a wild target', () => {
  const { notes } = fit(`${csvOf(prices(40, 1))}7,west,7100\n`, { target: 'price', model: 'tree' });
  expect(notes).toEqual([expect.stringContaining('In column price, 7100 is far from')]);
});

test('reads back any cells that it wrote', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1,;"\t\n |'.split('')) });
  const rows = fc.array(fc.tuple(fc.constant('r'), cell, cell), { minLength: 1 });
  fc.assert(
    fc.property(rows, (body) => {
      const text = [['id', 'p', 'q'], ...body].map(csvLine).join('\n');
      expect(readSheet(text, { expected: 'id' }).rows).toEqual(body);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a table past a limit is refused at the line that passes it', () => {
  const header = (columns) => `${Array.from({ length: columns }, (_, column) => `x${column}`).join()}\n`;
  expect(() => readSheet(header(1001), { file: 't' })).toThrow('t:1: a table may have 1000 columns at most');
  expect(() =>
    readSheet(header(1000) + `${'1,'.repeat(999)}1\n`.repeat(60) + '1\n'.repeat(29_941), { file: 't' }),
  ).toThrow('t:30002: a table of 1000 columns may have 30000 rows at most');
});
