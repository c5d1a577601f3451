import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLine, readSheet } from '../../src/logic/csv.js';
import { sheetOf, tableOf } from '../../src/numeric/read-table.js';
import { fit } from '../../src/views/models/fitted.js';
import { csvOf, prices, rowsOf } from './tables.js';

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
    'In column k, "A" in line 3 and "a" count as different values.',
  ]);
});

test.each([
  ['numbers', '1,2\n3,4\n', 2],
  ['numbers and a name', 'Io,1.8\nEuropa,3.6\nCallisto,16.7\n', 3],
  ['words that recur', 'low,red\nlow,blue\nhigh,red\nhigh,blue\n', 4],
  ['decimal commas', 'M;0,5;15\nF;0,35;7\nM;0,53;9\n', 3],
  ['a gap', '4.5,,a\n2.5,1,b\n3.5,2,a\n1.5,7,b\n', 4],
  ['dates and units', '2024-01-01,3 kg\n2024-01-02,4 kg\n2024-01-03,5 kg\n', 3],
])('a first row of %s is data, and that is said', (_, text, count) => {
  const notes: string[] = [];
  expect(read(text, notes)['column 2']).toHaveLength(count);
  expect(notes[0]).toContain('There is no header: line 1 is data');
  expect(Object.values(read(text)).flat().join()).not.toContain(';');
});

test.each([
  ['land,2019,2020\nPeru,1.5,2\nChile,3,4\n', 'land,2019,2020'],
  ['0,1,2\n0.5,7,3\n1.5,2,9\n', '0,1,2'],
  ['a b\n1 5 6\n2 7 8\n3 9 9\n', 'column 1,a,b'],
  ['a,b,\n1,5,6\n2,7,8\n3,9,9\n', 'a,b,column 3'],
  ['1st,2nd\n1,5\n2,7\n', '1st,2nd'],
  ['k,j\nu,v\nk,j\nw,v\n', 'k,j'],
])('%j has a header', (text, names) => {
  expect(Object.keys(read(text)).sort()).toEqual(names.split(',').sort());
});

test('bounds, units and slips do not turn numbers into classes', () => {
  const notes: string[] = [];
  const rows = rowsOf(30, 1, (_, i) => ({
    level: i % 3 ? i + 0.5 : '<LOD',
    load: i === 4 ? '900 g' : `${i} kg`,
    seats: ['2', '4', '5 or more'][i % 3],
    kind: i === 7 ? 'stel' : 'steel',
  }));
  const { level, load, seats } = read(csvOf(rows), notes);
  expect([level.slice(0, 2), load.slice(3, 6), seats[1]]).toEqual([[NaN, 1.5], [3, NaN, 5], '4']);
  expect(notes.join()).toMatch(/"<LOD" in line 2.*"900 g" in line 6.*"5 or more" in line 4.*"stel" in line 9/);
});

test('ids, names and counters are no inputs, unless they are asked for or are all there is', () => {
  const rows = rowsOf(24, 1, (random, i) => ({
    sample: i + 101,
    customerId: 7000 + 13 * i,
    who: `n${i}`,
    noise: random.between(0, 1),
    half: i < 12 ? 'first' : 'second',
  }));
  const { notes, text } = fit(rows, { target: 'half', model: 'tree' });
  expect(notes.map((note) => /Left out column "(\w+)"/.exec(note)?.[1])).toEqual(['sample', 'customerId', 'who']);
  expect(text).not.toMatch(/sample|customerId|who/);
  expect(fit(rows, { target: 'half', model: 'tree', inputs: ['sample'] }).text).toContain('sample <= 112.5');
  const squares = rowsOf(12, 1, (_, i) => ({ side: i + 1, area: (i + 1) ** 2 }));
  expect(fit(squares, { model: 'equation', validate: false }).text).toContain('area = side^2');
});

test.each([
  ['2023-12-31', '2024-01-02', 2],
  ['31/12/2023', '02/01/2024', 2],
  ['12/31/2023', '1/2/2024', 2],
  ['01.02.2024', '01.03.2024', 29],
  ['31 Dec 2023', '2 January 2024', 2],
  ['2024-01-01T23:00:00Z', '2024-01-02T03:00+02:00', 2],
  ['11:58 AM', '12:01 PM', 3],
  ['0:00:01.5', '0:00:04', 2.5],
])('from %s to %s is %d', (from, to, gap) => {
  expect(read(`when,y\n${from},1\n${to},2\n`).when).toEqual([0, gap]);
});

test('a date is an input that is shown as one, unless its order is unclear', () => {
  const rows = rowsOf(9, 1, (_, i) => ({ on: `2024-05-0${i + 1}`, open: i < 4 ? 'no' : 'yes' }));
  const fitted = fit(rows, { model: 'tree' });
  expect(fitted.text).toContain('on <= 2024-05-04: open = no');
  expect(fitted.predict([{ on: '2024-05-04' }, { on: '2025-01-01' }]).rows).toEqual([['no'], ['yes']]);
  expect(() => fit('on,y\n01/02/2024,1\n02/02/2024,2\n', { time: 'on' })).toThrow(
    '"01/02/2024" in line 2 may have the day',
  );
});

test('counts dropped rows, and lists the columns for a wrong target', () => {
  const text = `${csvOf(prices(40, 1))},east,5\n7,west,\n8,west,?\n`;
  expect(fit(text, { target: 'PRICE', model: 'm5' }).notes).toEqual([
    'Dropped 2 of 43 rows with no value for price.',
    expect.stringContaining('where size is missing: in 1 of 41 rows'),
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

test('whole numbers that a float would merge stay distinct', () => {
  const notes: string[] = [];
  const table = read('account,mass\n9007199254740992,1e30\n9007199254740993,1.0e30\n7,2000000000000000000\n', notes);
  expect(table).toEqual({ account: ['9007199254740992', '9007199254740993', '7'], mass: [1e30, 1e30, 2e18] });
  expect(notes).toEqual([expect.stringMatching(/account is read as text.*line 2.*line 3/)]);
});
