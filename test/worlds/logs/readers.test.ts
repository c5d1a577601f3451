import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineLog } from '../../../src/worlds/logs/line-log.js';
import { csvLog } from '../../../src/worlds/logs/csv-log.js';

function table(text: string) {
  const warnings: string[] = [];
  const { description, entries } = csvLog(text, {
    file: 'log.csv',
    name: 'log',
    warn: (each) => warnings.push(each),
  });
  const told = [...entries].map(({ action, observation: { facts, reward, terminated } }) =>
    [
      action?.join(' ') ?? 'reset',
      facts.map((fact) => fact.join(' ')).join(', '),
      reward ?? '',
      terminated ? 'end' : '',
    ].join('|'),
  );
  return { description, told, warnings };
}

function lines(text: string) {
  const warnings: string[] = [];
  return { entries: [...lineLog(text.split('\n'), 'log.jsonl', (each) => warnings.push(each)).entries], warnings };
}

const OVEN =
  'episode,door,hot,degrees,action,reward,done\n1,shut,no,20.5,heat,0,no\n1,shut,yes,90,open,1.5,yes\n1,ajar,no,60,,,\n';
const OVEN_TOLD = [
  'reset|door shut, degrees 20.5||',
  'heat|door shut, hot, degrees 90|0|',
  'open|door ajar, degrees 60|1.5|end',
];

test.each([
  ['as documented', OVEN],
  ['without its last line end', OVEN.trimEnd()],
  [
    'from a German spreadsheet',
    `Ofen 3\r\n\r\n${OVEN.replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n')}`,
  ],
  ['in capitals', OVEN.toUpperCase()],
  [
    'with the next state in each row',
    ',door,hot,degrees,action,reward,next_door,next_hot,next_degrees,done\n0,shut,False,20.5,heat,0,shut,True,90,False\n1,shut,True,90,open,1.5,ajar,False,60,True\n',
  ],
])('a table %s', (_, text) => {
  const { description, told, warnings } = table(text);
  expect(description.predicates).toEqual({ door: ['#door'], hot: [], degrees: ['number'] });
  expect(told).toEqual(OVEN_TOLD);
  expect(warnings.filter((each) => !/Passed over line 1|it reads "[A-Z]|left out .*column 1/.test(each))).toEqual([]);
});

test('arguments that share names are one kind of entity, and others are attributes or numbers', () => {
  const { description } = table(
    'facts,action\n"box(a, red) box(b, tan)","push(a, 2)"\n"box(a, red) box(b, tan) on(a, b)","push(b, -1)"\nbox(b;tan),\n',
  );
  expect(description).toMatchObject({
    predicates: { box: ['box', '#box_2'], on: ['box', 'box'] },
    actions: { push: ['box', { number: [-1, 2] }] },
  });
});

test('a kind is not named after a predicate that says where its things are, or how', () => {
  const rows = [
    '"at(car1, x) at(car2, x) open(x)","drive(car1, y)"',
    '"at(car1, y) at(car2, x) open(x)","drive(car2, y)"',
  ];
  const { description } = table(`facts,action\n${rows.join('\n')}\n"at(car1, y) at(car2, y)",\n`);
  expect(description.predicates).toEqual({ at: ['car', 'thing'], open: ['thing'] });
});

test('no step leads from one episode into the next', () => {
  const { told, warnings } = table('episode,#room,action\n1,3,0\n1,4,1\n2,7,1\n2,8,\n');
  expect(told).toEqual(['reset|room 3||', 'action_0|room 4|0|', 'reset|room 7||', 'action_1|room 8|0|']);
  expect(warnings).toEqual([expect.stringContaining('the last action of 1 of its episodes')]);
});

test.each([
  ['x,action\n(m),\n2.5,go\n3.5,\n', /log.csv:2: "\(m\)" stands among the numbers of "x"/],
  ['door,what\nshut,go\n', /holds no step/],
  ['door,action,reward\nshut,go,1\nshut,go,much\nshut,,\n', /log.csv:3: the reward "much"/],
  ['facts,action\non(a),go\n"on(a, b)",\n', /log.csv:3: "on" has 2 arguments here, but had 1/],
  ['facts,action\n.(a),go\non(a) .,\n', /log.csv:2: cannot read/],
  [`facts,action\np(${'a;'.repeat(64)}a),go\nq,\n`, /log.csv:2: "p" has more than 64 arguments/],
  ['facts,action\non(a)),go\non(a),\n', /log.csv:2: cannot read/],
])('%j is refused with the cause', (text, cause) => expect(() => table(text)).toThrow(cause));

const logOf = (header: string, row: (i: number) => string) =>
  [header, ...Array.from({ length: 30 }, (_, i) => row(i)), ''].join('\n');

test('names that differ stay apart, and a merging or renaming is said', () => {
  const { description, warnings } = table(
    'pH+,pH-,action\n1.5,2,zoom in\n1.5,2,Zoom In\n1.5,2,x<y\n1.5,2,x>y\n1.5,2,\n',
  );
  expect(Object.keys(description.actions)).toEqual(['zoom_in', 'x<y', 'x>y']);
  expect(Object.keys(description.predicates)).toEqual(['ph+', 'ph-']);
  expect(warnings).toContainEqual(expect.stringContaining('"zoom in" and "Zoom In" as one, "zoom_in"'));
});

test.each([
  ['yes', 'no', 'yse', []],
  ['1', '0', '11', []],
  ['open', 'shut', 'opne', ['#door']],
])('among %s and %s, a stray %s is named, and costs two steps', (one, other, stray, type) => {
  const { description, told, warnings } = table(
    logOf('door,action', (i) => `${i === 10 ? stray : i % 2 ? one : other},${i < 29 ? 'push' : ''}`),
  );
  expect(description.predicates).toEqual({ door: type });
  expect(told.filter((line) => line.startsWith('push'))).toHaveLength(27);
  expect(told.join()).not.toContain(stray);
  expect(warnings).toEqual([expect.stringContaining(`log.csv:12: "${stray}"`)]);
});

test('a rare gap among numbers is named and costs two steps, and a usual one gives no fact', () => {
  const gapped = (isGap: (i: number) => boolean) =>
    table(logOf('volts,action', (i) => `${isGap(i) ? 'NaN' : 2.5 + i},${i < 29 ? 'go' : ''}`));
  const [rare, usual] = [gapped((i) => i === 10), gapped((i) => i % 3 === 0)];
  expect([rare, usual].map(({ told }) => told.filter((line) => line.startsWith('go')).length)).toEqual([27, 29]);
  expect([rare.warnings, usual.warnings]).toEqual([[expect.stringContaining('log.csv:12: "NaN" is no number')], []]);
});

test('codes that would be one number stay apart', () => {
  const { told, warnings } = table(
    'bin,tag,action\n007,9007199254740992,1\n7,9007199254740993,01\n007,9007199254740992,\n',
  );
  expect(told.slice(1)).toEqual(['1|bin 7, tag 9007199254740993|0|', '01|bin 007, tag 9007199254740992|0|']);
  expect(warnings).toEqual(['bin', 'tag'].map((name) => expect.stringContaining(`"${name}" is read as codes`)));
});

test('a word among few different numbers is refused, and counters and ids are no readings', () => {
  expect(() => table(logOf('n,action', (i) => `${i === 3 ? 'x' : i % 3},go`))).toThrow('log.csv:5: "x" stands among');
  const { description, warnings } = table(logOf('seq,key,on,action', (i) => `${i + 5},k-${i},${i % 2},go`));
  expect(description.predicates).toEqual({ on: [] });
  expect(warnings[0]).toContain('"seq", "key"');
});

test('a torn last row costs that row only', () => {
  for (const torn of ['2,sh', '2,shut,no,"2'])
    expect(table(OVEN + torn)).toMatchObject({ told: OVEN_TOLD, warnings: [expect.stringContaining('incomplete')] });
});

const DESCRIPTION = JSON.stringify({ protocol: 1, name: 'w', predicates: { p: ['t'] }, actions: { go: [] } });

test('lines give the facts that JSON.parse does, and a cut anywhere costs only the line that it falls in', () => {
  const facts = fc.array(fc.tuple(fc.constant('p'), fc.constantFrom('a', 'b', ']]', '"facts":[[')), { maxLength: 3 });
  fc.assert(
    fc.property(fc.array(facts, { minLength: 1 }), fc.nat(), (states, cut) => {
      const whole = states.map((each, i) =>
        JSON.stringify({
          request: i === 0 ? { op: 'reset', seed: 0 } : { op: 'step', action: ['go'] },
          reply: { facts: each },
        }),
      );
      const kept = whole.join('\n').slice(0, cut % (whole.join('\n').length + 1));
      const complete = kept.split('\n').filter((line, i) => line === whole[i]).length;
      const { entries, warnings } = lines(`${DESCRIPTION}\n${kept}`);
      expect(entries.map(({ observation }) => observation.facts)).toEqual(states.slice(0, complete));
      expect(warnings).toHaveLength(kept.split('\n').filter(Boolean).length - complete);
    }),
    { seed: 1 },
  );
});

test('damage before the last line is an error that names the line', () => {
  const reset = '{"request":{"op":"reset","seed":1},"reply":{"facts":[["p","a"]]}}';
  expect(() => lines([DESCRIPTION, reset, '{"requ', reset].join('\n'))).toThrow(/^log.jsonl:3: /);
  expect(() => lines([DESCRIPTION, reset.replace('"p"', '"q"')].join('\n'))).toThrow(/^log.jsonl:2: .*not among/);
});
