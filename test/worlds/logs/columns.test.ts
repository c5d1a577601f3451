import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indices } from '../../../src/logic/collections.js';
import { Random } from '../../../src/logic/random.js';
import { csvLog } from '../../../src/worlds/logs/csv-log.js';
import type { TableOptions } from '../../../src/worlds/logs/table-options.js';

function read(rows: readonly string[], options?: TableOptions) {
  const warnings: string[] = [];
  const log = csvLog(
    `${rows.join('\n')}\n`,
    { file: 'log.csv', name: 'log', warn: (each) => warnings.push(each) },
    options,
  );
  const told = [...log.entries].map(({ action, observation: { facts } }) => {
    const state = facts.map((fact) => fact.join(' ')).sort();
    return `${action?.join(' ') ?? 'reset'}: ${state.join(', ')}`;
  });
  return { ...log, told, warnings: warnings.join('\n') };
}

test('a clock, a counter, the episode and the action are found under other names, and said', () => {
  const row = (i: number) =>
    `${1767225600000 + 977 * i},${i},S${Math.floor(i / 8)},${['bay', 'gate'][i % 2]},${i % 8 < 7 ? `drive(${['gate', 'bay'][i % 2]})` : ''}`;
  const { description, told, warnings } = read(['logged,msg.seq,shift_id,place,cmd', ...indices(24).map(row)]);
  expect(description).toMatchObject({ actions: { drive: ['#place'] }, lasting: { '#place': ['gate', 'bay'] } });
  expect(description.predicates).toEqual({ place: ['#place'] });
  expect(told.filter((line) => line.startsWith('reset'))).toHaveLength(3);
  expect(warnings).toMatch(/"cmd" for the action.*"shift_id" for the episode.*"logged", "msg.seq"/s);
});

const LIFT = ['k,when,floor,note,what,to', 'a,2,3,x,stop,', 'a,1,1,y,go,3', 'a,3,3,z,,'];

test('options name the columns, sort the rows, set a type and leave a column out', () => {
  const options = { action: ['what', 'to'], episode: 'k', time: 'when', ignore: 'note' };
  const { description, told } = read(LIFT, { ...options, types: { floor: 'category' } });
  expect(told).toEqual(['reset: floor 1', 'go 3: floor 3', 'stop: floor 3']);
  expect(description.actions).toEqual({ go: ['#floor'], stop: [] });
  expect(read(LIFT, options).description).toMatchObject({
    actions: { go: [{ number: [3, 3] }] },
    argumentNames: { go: ['to'] },
  });
});

test.each<[TableOptions, RegExp]>([
  [{ action: 'waht' }, /"waht"/],
  [{ action: 'what', ignore: 'what' }, /"what" is given as --action and again as --ignore/],
  [{ action: 'what', time: 'note' }, /log.csv:2: "x" in "note" is no number, date or time/],
  [{ action: 4 as never }, /given by their names/],
  [{ types: { floor: 'text' as never } }, /must be one of number, category/],
])('%j is refused with the cause', (options, cause) => expect(() => read(LIFT, options)).toThrow(cause));

test('a row may show the state after its action, and time may pass in one with none', () => {
  expect(read(['lit,action', 'no,', 'yes,press', 'no,press']).told).toEqual(['reset: ', 'press: lit', 'press: ']);
  expect(read(['lit,action', 'no,press', 'yes,', 'no,'], { idle: true }).told).toEqual([
    'reset: ',
    'press: lit',
    'wait: ',
  ]);
});

test('a table with no actions gives steps in which time passes', () => {
  const { isPassive, told, warnings } = read(['t,level', '0,5', '1,4', '2,3']);
  expect([isPassive, told]).toEqual([true, ['reset: level 5', 'wait: level 4', 'wait: level 3']]);
  expect(warnings).toContain('give --action');
});

test('rows for each object and moment give the same steps in any order', () => {
  const tanks = ['t1', 't2', 't3'];
  const moment = fc.record({
    levels: fc.array(fc.integer({ min: 2, max: 9 }), { minLength: 3, maxLength: 3 }),
    filled: fc.nat(2),
  });
  fc.assert(
    fc.property(fc.array(moment, { minLength: 12, maxLength: 16 }), fc.nat(), (drawn, seed) => {
      // Readings that never differ among the objects would be about the whole moment.
      const moments = [{ levels: [2, 3, 4], filled: 1 }, ...drawn];
      const rows = moments.flatMap(({ levels, filled }, t) =>
        tanks.map((tank, i) => `${t},${tank},${levels[i]},${i === filled && t < drawn.length ? 'fill' : ''}`),
      );
      const options = { time: 'hour', object: 'tank' };
      const { told } = read(['hour,tank,level,action', ...new Random(seed).shuffled(rows)], options);
      const expected = moments.map(({ levels }, t) => {
        const facts = [...tanks.map((tank, i) => `level ${tank} ${levels[i]}`), ...tanks.map((tank) => `tank ${tank}`)];
        return `${t === 0 ? 'reset' : `fill ${tanks[moments[t - 1].filled]}`}: ${facts.join(', ')}`;
      });
      expect(told).toEqual(expected);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('objects are found by their id, and episodes where the time starts again', () => {
  const rows = indices(24).map((i) => `${Math.floor(i / 2) % 6},${i % 2},${i * i}`);
  const { description, told } = read(['frame,track_id,x', ...rows]);
  expect(description.predicates).toEqual({ track: ['track'], x: ['track', 'number'] });
  expect(told.filter((line) => line.startsWith('reset'))).toHaveLength(2);
});

test('two objects that act at once are refused', () => {
  const rows = ['t,arm,x,action', '0,l,1,lift', '0,r,2,drop', '1,l,3,', '1,r,4,'];
  expect(() => read(rows, { object: 'arm' })).toThrow(/log.csv:3: two objects act at one moment/);
});
