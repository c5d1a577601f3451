import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import startSqlite from 'sql.js';
import { expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { prepareTask } from '../../src/rules/evaluation/prepare.js';
import { solve } from '../../src/rules/evaluation/solve.js';
import { openData } from '../../src/tools/database/read.js';
import { scratch } from '../command.js';

const random = new Random(5);
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const csv = (header, rows) => [header, ...rows.map((row) => row.join())].join('\n');

const loans = upTo(120).map((id) => ({
  id,
  reader: 1 + random.int(30),
  days: 1 + random.int(20),
  kind: random.pick(['novel', "child's"]),
}));
const dayOf = (count) => new Date(Date.UTC(2024, 0, 1 + count)).toISOString().slice(0, 10);
const fines = upTo(60).map(() => ({
  loan: 1 + random.int(120),
  sum: 1 + random.int(9),
  due: 20 + random.int(60),
  paid: random.int(90),
}));
const finesOf = (reader) => fines.filter(({ loan }) => reader.loans.some(({ id }) => id === loan));
const readers = upTo(30).map((id) => ({
  id,
  age: id % 7 === 0 ? 'NA' : 10 + random.int(20),
  loans: loans.filter(({ reader }) => reader === id),
}));
const isKeen = (reader) => reader.loans.length >= 5;
const FILES = {
  'readers.csv': csv(
    'id,name,age,keen',
    readers.map((reader) => [reader.id, `R${reader.id}`, reader.age, isKeen(reader) ? 'yes' : 'no']),
  ),
  'loans.csv': csv('id,reader_id,days,kind', loans.map(Object.values)),
  'fines.csv': csv(
    'loan_id,sum,due,paid',
    fines.map(({ loan, sum, due, paid }) => [loan, sum, dayOf(due), dayOf(paid)]),
  ),
};

const readData = async (path, target, isSql) => (await openData(path, target, isSql))();

async function learned(path, target) {
  const data = await readData(path, target, false);
  const task = await prepareTask(() => data.task);
  const found = await solve(task, task, {});
  return { ...data, text: data.output(found.program, found) };
}

test('tables are joined by their keys, not by numbers that happen to agree, and rows are counted', async () => {
  const { assumed, text } = await learned(scratch(FILES), 'Readers.keen');
  expect(assumed.filter((line) => / refers |left out/.test(line))).toEqual([
    'fines.loan_id refers to loans.id',
    'loans.reader_id refers to readers.id',
    expect.stringContaining('readers.name is left out'),
  ]);
  expect(text).toMatch(/^keen\(A\) :- aggregate_all\(count, loans\(_, A, _, _\), (\w)\), \1 >= 5\.$/m);
  expect(text).toContain(
    '% Row A of readers has keen yes if the number of rows of loans with reader_id A is at least 5.',
  );
});

/** As `.import --csv` makes it: all is text. */
async function imported() {
  const database = new (await startSqlite()).Database();
  for (const [file, text] of Object.entries(FILES)) {
    const [header, ...rows] = text.split('\n').map((line) => line.split(','));
    database.run(`CREATE TABLE ${file.slice(0, -4)} (${header.map((name) => `${name} TEXT`).join()})`);
    for (const row of rows) database.run(`INSERT INTO ${file.slice(0, -4)} VALUES (${row.map(() => '?').join()})`, row);
  }
  return database;
}

test('a database is joined by the keys that it declares, and long ids stay apart', async () => {
  const database = new (await startSqlite()).Database();
  database.run(`CREATE TABLE cat (tag INTEGER PRIMARY KEY, tame); CREATE TABLE bite (culprit REFERENCES cat, photo BLOB);
    INSERT INTO cat VALUES (9007199254740992, 0), (9007199254740993, 1); INSERT INTO bite VALUES (9007199254740992, x'00');`);
  const file = join(scratch({}), 'pets');
  writeFileSync(file, database.export());
  const { text, assumed } = await learned(file, 'cat.tame');
  expect([text, assumed]).toEqual([
    expect.stringContaining('tame(A) :- \\+ bite(A).'),
    expect.arrayContaining(['bite.culprit refers to cat.tag']),
  ]);
});

test.each([
  [
    "keen(A) :- \\+ i(A). i(A) :- loans(_, A, D, 'child\\'s'), D >= 9.",
    ({ loans }) => !loans.some(({ days, kind }) => days >= 9 && kind !== 'novel'),
  ],
  [
    'keen(A) :- readers_age(A, B), B =< 19. keen(A) :- aggregate_all(sum(D), loans(_, A, D, novel), S), S >= 30.',
    ({ age, loans }) =>
      age <= 19 || loans.reduce((sum, { days, kind }) => sum + (kind === 'novel' ? days : 0), 0) >= 30,
  ],
  [
    'keen(A) :- i(A, B), i(A, C), B \\= C, D is B + 1, i(A, D). i(A, B) :- loans(_, A, B, _).',
    ({ loans }) => loans.some((a) => loans.some((b) => b.days === a.days + 1)),
  ],
  [
    'keen(A) :- aggregate_all(sum(S), (loans(L, A, _, _), fines(L, S, _, _)), T), T >= 10.',
    (reader) => finesOf(reader).reduce((total, { sum }) => total + sum, 0) >= 10,
  ],
  [
    'keen(A) :- loans(L, A, _, _), fines(L, _, D, P), D < P, P =< 19790.',
    (reader) => finesOf(reader).some(({ due, paid }) => due < paid && dayOf(paid) <= '2024-03-08'),
  ],
])('SQLite gives the rows of %s', async (program, holds) => {
  const query = (await readData(scratch(FILES), 'readers.keen', true)).output('', { clauses: readClauses(program) });
  const [{ values }] = (await imported()).exec(query);
  expect(values.flat().map(Number)).toEqual(readers.filter(holds).map(({ id }) => id));
});

test.each([
  [
    'keen(A) :- loans(B, A, C, novel), C >= 3, C =< 9, fines(B, _, _, D), D >= 19790, \\+ readers_age(A, _).',
    'Row A of readers has keen yes if loans has a row B with reader_id A, days at least 3 but at most 9 and kind novel, ' +
      'and fines has a row with loan_id B and paid at least 2024-03-08, and row A of readers has no age.',
  ],
  [
    'keen(A) :- \\+ inv1(A). inv1(A) :- readers_age(A, B), \\+ loans(_, A, C, _), C < B.',
    'Row A of readers has keen yes if inv1 does not hold of A. inv1 holds of A if row A of readers has age B, ' +
      'and loans has no row with reader_id A and days C, and C is below B.',
  ],
])('comments say %s in sentences', async (program, sentences) => {
  const { output } = await readData(scratch(FILES), 'readers.keen', false);
  const comments = output('', { clauses: readClauses(program), invented: ['inv1/1'] });
  expect(comments.replaceAll(/\n% +/g, ' ')).toContain(sentences);
});

test('a sum is taken over the rows that two joins lead to', async () => {
  const owes = (reader) => finesOf(reader).reduce((total, { sum }) => total + sum, 0) >= 10;
  const files = {
    ...FILES,
    'readers.csv': csv(
      'id,owes',
      readers.map((reader) => [reader.id, owes(reader)]),
    ),
  };
  expect((await learned(scratch(files), 'readers.owes')).text).toMatch(
    /aggregate_all\(sum\((\w)\), \(loans\((\w), A, _, _\), fines\(\2, \1, _, _\)\), \w\)/,
  );
});

test('numbers refer to keys that are too sparse for chance, or by the name of a superior', async () => {
  const staff = upTo(12).map((id) => [id, id > 1 ? id >> 1 : '', 700 + 7 * (id % 6), 1 + (id % 9), id % 2]);
  const rooms = upTo(8).map((id) => [693 + 7 * id]);
  const folder = scratch({ 'staff.csv': csv('id,manager,sits,grade,odd', staff), 'rooms.csv': csv('room_no', rooms) });
  expect((await readData(folder, 'staff.odd', false)).assumed.filter((line) => line.includes(' refers '))).toEqual([
    'staff.manager refers to staff.id',
    'staff.sits refers to rooms.room_no',
  ]);
});

test('a target that is no class, or no column, is refused with the cause', async () => {
  const folder = scratch(FILES);
  await expect(readData(folder, 'loans.id', false)).rejects.toThrow('use `wundt fit`');
  await expect(readData(folder, 'keen', false)).rejects.toThrow('the tables are fines, loans, readers');
  await expect(readData(folder, 'readers.kean', false)).rejects.toThrow('there is no column "kean"');
});

test('triples are read from three columns or from N-Triples', async () => {
  const triples = [
    ['ann', 'owns', 'rex'],
    ['rex', 'pet_of', 'ann'],
    ['tom', 'pet_of', 'bo'],
  ];
  const folder = scratch({
    'a.csv': csv('subject,predicate,object', triples),
    'a.nt': `# pets\n${triples.map((triple) => `${triple.map((part) => `<x/${part}>`).join(' ')} .`).join('\r\n')}\n`,
    'bad.nt': '<a> <b> <c> .\n<a> <b> .',
    'a.ttl': ':a :b :c .',
  });
  for (const name of ['a.csv', 'a.nt']) {
    const { background, positives } = (await readData(join(folder, name), 'pet_of', false)).task;
    expect([background.length, positives.length]).toEqual([1, 2]);
  }
  await expect(readData(join(folder, 'bad.nt'), 'b', false)).rejects.toThrow('bad.nt:2');
  await expect(readData(join(folder, 'a.csv'), 'pet_off', false)).rejects.toThrow('such as owns, pet_of');
  await expect(readData(join(folder, 'a.ttl'), 'b', false)).rejects.toThrow('convert it to a .nt file');
});

test('reads each sheet of a workbook as a table, and leaves out one that is none', async () => {
  const { task, assumed } = await readData('test/fixtures/club.xlsx', 'members.keen', false);
  expect(task.positives).toHaveLength(2);
  expect(assumed.join()).toMatch(/visits.member_id refers to members/);
  expect(task.warnings).toEqual([expect.stringMatching(/sheet notes.*left out/)]);
  await expect(readData('test/fixtures/sales.xlsx', 'costs.busy', false)).rejects.toThrow('"costs.busy"');
});
