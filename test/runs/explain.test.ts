import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { symbolicWorld } from '../../bench/insight/worlds/index.js';
import { discover, explain } from '../../src/index.js';
import { newPlan } from '../../src/runs/plan.js';
import { scratch } from '../command.js';
import { concept, goals, law, theoryOf } from '../views/insight/notation.js';

const plan = newPlan(
  {
    protocol: 1,
    name: 'towers',
    predicates: { piece: ['piece', '#shape'], on: ['piece', 'piece'], held: ['piece'], fragile: ['piece'] },
    actions: { grab: ['piece'], shake: ['piece'], wait: [] },
  },
  {},
);
const theory = theoryOf({
  concepts: [
    concept('clear(A) :- piece(A, _), \\+ on(_, A).', 'piece'),
    concept('above(A, B) :- on(A, B). above(A, B) :- on(A, C), above(C, B).', 'piece'),
  ],
  laws: [
    law('grab(A): clear(A), piece(A, square), \\+ held(_)', 'held(A)'),
    {
      ...law('shake(A): \\+ (above(B, A), fragile(B)), on(C, A)', '', 'on(C, A)'),
      chance: { choice: 0, probability: 0.75 },
      wrong: 1,
    },
  ],
  insights: [{ predicate: 'clear/1', origin: 'negation', step: 9, bitsBefore: 120.2, bitsAfter: 100 }],
});
const audit = { steps: 9, recorded: 9, isSample: false, right: 8, allowed: 9, changing: 8, changingRight: 7, open: [] };
const run = { plan, knowledge: { theory, audit, predicates: ['piece/2', 'on/2', 'held/1', 'fragile/1'] } };
const TOWER = 'piece(a, square). piece(b, square). piece(c, round).\non(b, a). on(c, b).\n';
const flat = (text: string) => text.replaceAll(/\s+/g, ' ');
const said = async (action: string, state: string) => flat((await explain(run, { action, state })).text);

test('the theory in sentences, with its evidence and bits', async () => {
  const text = flat((await explain(run)).text);
  for (const sentence of [
    'It is 100 bits long. The theory predicts 8 of 9 steps, and 7 of the 8 that changed something.',
    'clear(Piece) means that Piece is a piece and no piece is on Piece. Invented at step 9, for the absence of something. It shortened the theory from 120 to 100 bits.',
    'above(Piece, Piece2) holds if Piece is on Piece2; or if Piece is on Piece3 and Piece3 is above Piece2.',
    'After grab(Piece), Piece is held, provided that Piece is clear, Piece has shape square and no piece is held. Right in 4 of 4 steps.',
    'with a chance of 75%, Piece3 is no longer on Piece, provided that there is no Piece2 such that (Piece2 is above Piece and Piece2 is fragile)',
  ])
    expect(text).toContain(sentence);
});

test.each([
  ['grab(a)', TOWER, /to fail.* - a is not clear - b is on a$/],
  ['grab(c)', `${TOWER}held(d).`, /to fail.* - c does not have shape square - d is held$/],
  [
    'grab(a)',
    'piece(a, square)',
    /to work: afterwards a is held\..* - a is clear - a has shape square - no piece is on a - a has shape square/,
  ],
  [
    'shake(a)',
    `${TOWER}fragile(c).`,
    /to fail.* - c is above a and c is fragile - c is above a - c is on b - b is above a - b is on a$/,
  ],
  ['shake(a)', TOWER, /75%: b is no longer on a - 25%: nothing changes/],
  ['shake(a)', 'on(a, b), on(b, a), fragile(a)', /a is above a - a is on b - b is above a - b is on a$/],
  ['wait', TOWER, /It has found no law for wait/],
  ['grab(z)', TOWER, /^Note that no fact of this state mentions z/],
])('%s, in %j', async (action, state, answer) => {
  expect(await said(action, state)).toMatch(answer);
});

test('without an action, it lists those that would work', async () => {
  expect((await explain(run, { state: 'piece(a, square), piece(b, square), on(b, a)' })).text).toBe(
    'It expects grab(b) and shake(a) to change something here.',
  );
});

test.each([
  'piece(a, square), piece(b, square), on(b, a)',
  '[piece(a, square), piece(b, square), on(b, a)].',
  '% a tower.\r\npiece(a, square).\r\n\r\npiece(b, square).\r\non(b, a) % the top',
  '[["piece","a","square"],["piece","b","square"],["on","b","a"]]',
  '{"facts":[["piece","a","square"],["piece","b","square"],["on","b","a"]]}',
])('a state may be written as %j', async (state) => {
  expect(await said('["grab","a"]', state)).toBe(
    await said('grab(a).', 'piece(a, square). piece(b, square). on(b, a).'),
  );
});

test.each([
  [{ state: 'on(a, b).\nunder(b, a).', stateFile: 'f.pl' }, /^f.pl:2:1: the world has no predicate under\/2/],
  [{ state: 'on(a, B)' }, /holds a variable/],
  [{ state: '[["on","a"]]' }, /^the state: /],
  [{ state: TOWER, action: 'lift(a)' }, /^the action: .*lift/],
  [{ action: 'grab(a)' }, /needs a state/],
  [{ step: 1 }, /only a run that was saved/],
])('%j is refused', async (options, message) => {
  await expect(explain(run, options)).rejects.toThrow(message);
});

test('at steps of a converged run, it expects what happened', async () => {
  const out = join(scratch(), 'run');
  const { summary } = await discover(symbolicWorld('blocks'), { out });
  const lines = readFileSync(join(out, 'experience.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
  const texts = (i: number): string[] =>
    lines[i].reply.facts.map(([name, ...args]: string[]) => `${name}(${args.join(', ')})`);
  const steps = lines.flatMap(({ request }, i) => (request.op === 'step' ? [i] : []));
  for (const step of [1, 2, 5, 13, summary.steps]) {
    const [before, after] = [texts(steps[step - 1] - 1), texts(steps[step - 1])];
    const [{ added, deleted }] = (await explain(out, { step })).expectation!.outcomes!;
    expect([...before.filter((fact) => !deleted.includes(fact)), ...added].sort()).toEqual(after.sort());
  }
  await expect(explain(out, { step: summary.steps + 1 })).rejects.toThrow(/so no step/);
});

test('an ADC run says that it has no laws, and what its policy would do', async () => {
  const folder = 'test/fixtures/run-format-1';
  expect((await explain(folder)).text).toMatch(
    /no laws[^]*lit_button\(Button\) means that Button is a button and Button is lit/,
  );
  const { text } = await explain(folder, { action: 'press(b)', state: 'button(a), button(b), lit(b), presses(0)' });
  expect(flat(text)).toMatch(/policy would do press\(b\).*press_lit_button_then_unchanged, 39 times/);
});

test('numbers are named after what they measure, and a skill’s variables keep their meaning under a negation', async () => {
  const world = {
    protocol: 1,
    name: 'balls',
    predicates: { at: ['ball', 'number'], speed: ['ball', 'number'], lost: ['ball'] },
    actions: { roll: ['ball'] },
  } as const;
  const [head, action, found] = goals('fetch(B), roll(B), \\+ lost(B)');
  const knowledge = {
    theory: theoryOf({ laws: [law('roll(B): at(B, P), speed(B, S), S > 0.5, Q is P + S', 'at(B, Q)', 'at(B, P)')] }),
    predicates: [],
    skills: [{ head, steps: [{ action, goals: [found] }], count: 2, score: 1 }],
  };
  expect((await explain({ plan: newPlan(world, {}), knowledge })).statements.map(({ sentence }) => sentence)).toEqual([
    'After roll(Ball), Ball moves from Place to Place + speed(Ball), provided that speed(Ball) is above 0.5.',
    'Skill 1: roll(Ball), so that Ball is not lost.',
  ]);
});
