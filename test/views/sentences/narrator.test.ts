import { expect, test } from 'vitest';
import { explain } from '../../../src/index.js';
import { newPlan } from '../../../src/runs/plan.js';
import { distinguished, nameFor } from '../../../src/theory/folding/names.js';
import type { Theory } from '../../../src/theory/theory.js';
import { concept, goals, law, theoryOf } from '../insight/notation.js';

const predicates = {
  x: ['number'],
  obs_1: ['number'],
  mode: ['#mode'],
  level: ['tank', 'number'],
  at: ['tank', 'vector'],
  player: ['number', 'number'],
  ...Object.fromEntries(['can_full', 'estop'].map((name) => [name, []])),
  ...Object.fromEntries(['tank', 'rang', 'holding', 'leaking', 'can_drain'].map((name) => [name, ['tank']])),
  at_robby: ['tank'],
  not_leaking: ['tank'],
  'topped-up-by': ['tank', 'tank', 'tank'],
  drum: ['drum', '#colour'],
  weight: ['drum', 'number'],
  ...Object.fromEntries(['touches', 'lift_at', 'passengers', 'left_of'].map((name) => [name, ['tank', 'tank']])),
};
const world = {
  protocol: 1,
  name: 'plant',
  predicates,
  actions: { go: [], pour: ['tank', 'tank', { number: [0, 1] }] },
  argumentNames: { pour: ['from', 'to', 'litres'] },
} as const;

async function statements(parts: Partial<Theory>) {
  const knowledge = { theory: theoryOf(parts), predicates: [] };
  return (await explain({ plan: newPlan(world, {}), knowledge })).statements;
}

test.each([
  ['go: x(A), B is A - 1', 'x(B)', 'x(A)', 'x falls by 1'],
  ['go: x(A), A < 9, B is A + 0.5', 'x(B)', 'x(A)', 'x rises by 0.5, provided that x is below 9'],
  ['go: x(A), obs_1(V), B is A + 0.02 * sin(V)', 'x(B)', 'x(A)', 'x changes by 0.02 * sin(obs_1)'],
  ['go: x(A), B is 1 - A', 'x(B)', 'x(A)', 'x becomes 1 - x'],
  ['go: x(A), obs_1(V), B is A - 2 * V', 'x(B)', 'x(A)', 'x falls by 2 * obs_1'],
  ['go: x(A), obs_1(V), B is A + (V - A)', 'x(B)', 'x(A)', 'x becomes obs_1'],
  ['go: \\+ mode(_)', 'mode(idle)', '', 'mode is idle, provided that mode does not have a value'],
  [
    'go: drum(D, C), weight(D, W), W > 3',
    '',
    'drum(D, C), weight(D, W)',
    'Drum is gone, provided that weight(Drum) is above 3',
  ],
  [
    "go: tank(T), not_leaking(T), 'topped-up-by'(T, T, _)",
    'leaking(T)',
    'not_leaking(T)',
    'Tank is leaking, provided that Tank is not leaking and topped-up-by(Tank, Tank, _) holds',
  ],
  ['go: x(A)', 'x(0)', 'x(A)', 'x becomes 0'],
  ['go: x(A), obs_1(V)', '', 'x(A), obs_1(V)', 'x and obs_1 do not keep their values'],
  [
    'go: x(A), obs_1(V), W is max(min(V - 0.1 * cos(3 * A), 1), -1), B is A + W',
    'obs_1(W), x(B)',
    'obs_1(V), x(A)',
    'obs_1 becomes NewObs1 and x changes by NewObs1, where NewObs1 = clamp(obs_1 - 0.1 * cos(3 * x), -1, 1)',
  ],
  [
    'go: player(A, B), A > 0, C is A - 1',
    'player(C, B)',
    'player(A, B)',
    'player(X, Y) becomes player(X - 1, Y), provided that X is above 0',
  ],
  ['go: at(T, P), P = [A, B], C is B + 2', 'at(T, [A, C])', 'at(T, P)', 'Tank moves from [X, Y] to [X, Y + 2]'],
  ['go: mode(idle)', 'mode(busy)', 'mode(idle)', 'mode becomes busy, provided that mode is idle'],
  ['go: true', 'mode(busy)', 'mode(idle)', 'mode is busy and mode is no longer idle'],
  ['go: x(A), x(B), A < B', '', 'x(A)', 'x is no longer X, provided that x is X, x is X2 and X is below X2'],
  [
    'go: \\+ (tank(T), level(T, L), L > 3)',
    'can_full',
    '',
    'the can is full, provided that there is no Tank such that (Tank is a tank and level(Tank) is above 3)',
  ],
  [
    'go: holding(T), \\+ can_drain(T)',
    'rang(T), estop',
    '',
    'rang(Tank) holds and estop holds, provided that the agent is holding Tank and Tank cannot drain',
  ],
  [
    'go: leaking(T), \\+ touches(T, U)',
    '',
    'tank(T)',
    'Tank is no longer a tank, provided that Tank is leaking and Tank does not touch any tank',
  ],
  [
    'go: lift_at(A, B), passengers(A, B), left_of(A, B)',
    'at_robby(A)',
    '',
    'at_robby(Tank) holds, provided that lift_at(Tank, Tank2) holds, passengers(Tank, Tank2) holds and Tank is left of Tank2',
  ],
])('%s, which adds %j and deletes %j', async (rule, adds, deletes, text) => {
  expect((await statements({ laws: [law(rule, adds, deletes)] }))[0].sentence).toBe(`After go, ${text}.`);
});

test("variables take the names of an action's arguments, and of what they measure", async () => {
  const pour = law('pour(A, B, N): level(A, L), level(B, M), L >= N, K is M + N', 'level(B, K)', 'level(B, M)');
  expect((await statements({ laws: [pour] }))[0]).toMatchObject({
    sentence:
      'After pour(From, To, Litres), level(To) changes by Litres, provided that level(From) is at least Litres.',
    code: expect.stringContaining('NewLevel is Level2+Litres'),
  });
});

test('a reading keeps its name where a concept hands it on', async () => {
  const concepts = [concept('slow(V) :- obs_1(V), V < 2.', 'number')];
  const told = await statements({ concepts, laws: [law('go: slow(V), W is V + 1', 'obs_1(W)', 'obs_1(V)')] });
  expect(told[1].sentence).toBe('After go, obs_1 rises by 1, provided that slow(obs_1) holds.');
});

test("conditions that only one law shares are said in full, and their concept has the names of the action's arguments", async () => {
  const concepts = [concept('can_pour(B, A) :- touches(A, B), \\+ touches(B, C).', 'tank', 'tank')];
  const told = await statements({ concepts, laws: [law('pour(C, D, N): can_pour(D, C)', 'leaking(D)', '')] });
  expect(told.map(({ sentence }) => sentence)).toEqual([
    'can_pour(To, From) means that From touches To and To does not touch any tank.',
    'After pour(From, To, Litres), To is leaking, provided that From touches To and To does not touch any tank.',
  ]);
});

test('a reward says whether another comes before it', async () => {
  const payoff = (reward: number, body: string) => ({ reward, body: goals(body), ends: false, right: 1, wrong: 0 });
  const told = async (...payoffs) => (await statements({ payoffs })).map(({ sentence }) => sentence);
  expect(await told(payoff(-1, 'true'))).toEqual(['Every step brings a reward of -1.']);
  expect(await told(payoff(5, '\\+ tank(T)'), payoff(2, 'x(A), A > 1'), payoff(-1, 'true'))).toEqual([
    'A step brings a reward of 5 if, after it, there is no tank.',
    'Otherwise, a step brings a reward of 2 if, after it, x is above 1.',
    'Any other step brings a reward of -1.',
  ]);
});

test('a concept of comparisons is named after them, and one whose name is taken after what sets it apart', () => {
  const [clause] = concept('c(A) :- A > -0.5, A < 3.').clauses;
  expect(nameFor(clause, 'shared', [], () => false)).toBe('above_minus_0_5_below_3');
  const taken = new Map([['can_go', goals('at(A), \\+ loaded')]]);
  expect(distinguished('can_go', goals('at(A), loaded'), taken)).toBe('can_go_if_loaded');
});
