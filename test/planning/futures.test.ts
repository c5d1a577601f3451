import { expect, test } from 'vitest';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { literal, substitute, variable } from '../../src/logic/term.js';
import { compiledFutures } from '../../src/planning/futures/compiled.js';
import { moveAt, widthOf, type Futures, type Setting } from '../../src/planning/futures/futures.js';
import { cheapestCourses } from '../../src/planning/futures/sampling.js';
import { Simulator } from '../../src/planning/simulator.js';
import { atomOf } from '../../src/planning/state.js';
import { modelled } from './worlds.js';

const STORED = 'level/2 open/1 alarm/0 drain/2 boat/1';
const LOCKS = `
  law(turn(T), [open(T)], []) :- \\+ open(T).
  law(turn(T), [], [open(T)]) :- open(T).
  law(pour(A), [level(T, M)], [level(T, L)]) :- open(T), level(T, L), drain(T, D), M is min(3, L + A - D * sqrt(L)).
  law('$any', [alarm], []) :- '$next level'(_, L), L > 2.5.
  law('$any', [], [alarm]) :- \\+ '$did pour'(_), \\+ flooded(_).
  law('$any', [boat([U, Y])], [boat(P)]) :- boat(P), P = [X, Y], aggregate_all(count, open(_), N), U is X + N * cos(X).
  flooded(T) :- level(T, L), L >= 2.
  payoff(any, -5, ends) :- flooded(A), flooded(B), A \\== B.
  payoff(turn(_), -1, goes) :- alarm.
  payoff(any, 2, goes) :- boat([X, _]), abs(X - 1.5) < 0.1.`;
const START = 'level(a, 0.5). level(b, 1.25). drain(a, 0.2). drain(b, 0.1). open(b). boat([0.25, 4]).';
const MOVES = [
  ...readClauses('turn(a). turn(b).').map(({ head }) => ({ call: head, ranges: [] })),
  { call: literal('pour', [variable('0')]), ranges: [[0.3, 1]] as const },
];

function settingOf(text: string, facts: string, moves: Setting['moves'], count: number, background = ''): Setting {
  const { simulator, situation } = modelled(STORED, text, background);
  return { simulator, state: situation(facts).state, moves, wanted: simulator.model.payoffs.slice(-1), count };
}

/** The same futures, one at a time by the simulator. */
function simulatedFutures({ simulator, state, moves, count }: Setting): Futures {
  const [rewards, ends, nearness] = indices(3).map(() => new Float64Array(count));
  const states = indices(count).map(() => state);
  const step: Futures['step'] = (shares) =>
    states.forEach((now, i) => {
      const { place, numbers } = moveAt(
        moves,
        shares.map((column) => column[i]),
      );
      const action = atomOf(
        substitute(moves[place].call, (name) => numbers[Number(name)]),
        simulator.language.symbols,
      );
      states[i] = simulator.next(now, action);
      const payoff = simulator.reward(now, action, states[i]);
      [rewards[i], ends[i]] = [payoff.reward, Number(payoff.ends)];
    });
  return { work: 0, rewards, ends, nearness, gauges: [], restart: () => void states.fill(state), step };
}

/** What each of so many futures brings at each step, up to its end. */
function payoffsIn(futures: Futures, { moves, count }: Setting, steps: number, seed: number): number[][] {
  const [random, brought] = [new Random(seed), indices(count).map((): number[] => [])];
  const ended = new Set<number>();
  futures.restart();
  for (let step = 0; step < steps; step++) {
    futures.step(
      indices(widthOf(moves)).map(() => new Float64Array(count).map(() => random.between(0, 1))),
      seed * steps + step,
    );
    for (const i of indices(count).filter((each) => !ended.has(each))) {
      brought[i].push(futures.rewards[i]);
      if (futures.ends[i] > 0) ended.add(i);
    }
  }
  return brought;
}

test('a circuit brings what the simulator does, with facts that come and go, counts, concepts and processes', () => {
  const setting = settingOf(LOCKS, START, MOVES, 60);
  const [compiled, simulated] = [compiledFutures(setting)!, simulatedFutures(setting)];
  for (const seed of [1, 2]) {
    const due = payoffsIn(simulated, setting, 30, seed);
    expect(payoffsIn(compiled, setting, 30, seed)).toEqual(due);
    expect(new Set(due.flat())).toEqual(new Set([0, -5, -1, 2]));
  }
});

test('rival chances exclude each other at their rates, and a formula gives the reward', () => {
  const text = `
    law(turn(T), [level(T, 1)], [level(T, L)], 0.2, 0) :- level(T, L).
    law(turn(T), [level(T, 10)], [level(T, L)], 0.5, 0) :- level(T, L).
    payoff(any, 0, goes) :- level(a, L).`;
  const { simulator, ...rest } = settingOf(text, 'level(a, 0).', MOVES.slice(0, 1), 1);
  const payoffs = [{ ...simulator.model.payoffs[0], amount: { variable: 'L', tolerance: 0 } }];
  const setting = { ...rest, simulator: new Simulator({ ...simulator.model, payoffs }, simulator.language) };
  const futures = compiledFutures(setting)!;
  const rewards = indices(2000).map((seed) => payoffsIn(futures, setting, 1, seed)[0][0]);
  for (const [reward, rate] of [
    [0, 0.3],
    [1, 0.2],
    [10, 0.5],
  ])
    expect(mean(rewards.map((each) => Number(each === reward)))).toBeCloseTo(rate, 1);
});

test('nearness is how far the wanted condition is from holding', () => {
  const setting = settingOf(LOCKS, START, MOVES, 1);
  const futures = compiledFutures(setting)!;
  futures.restart();
  futures.step([Float64Array.of(1), Float64Array.of(0)], 0);
  expect(futures.nearness[0]).toBeCloseTo(0.1 - (1.5 - 0.25 - Math.cos(0.25)), 9);
});

test.each([
  ['a list of places', 'law(turn(_), [boat([0, 0])], []).', 'boat([1, 2]). boat([3, 4]).', ''],
  [
    'background on a number that changes',
    'law(turn(T), [level(T, M)], [level(T, L)]) :- level(T, L), half(L, M).',
    'level(a, 4).',
    'half(X, Y) :- Y is X / 2.',
  ],
])('there is no circuit for %s', (_, text, facts, background) => {
  expect(compiledFutures(settingOf(text, facts, MOVES, 1, background))).toBeUndefined();
});

test('the sampler finds when to switch, and goes on from its last answer', () => {
  const steps = 40;
  const wantedAt = (step: number): number => Number(step >= 13 && step < 29);
  const costOf = (course: Float64Array, from: number): number =>
    indices(steps).filter((step) => Math.round(course[step]) !== wantedAt(step + from)).length;
  const search = (from: number, rounds: number, earlier: Float64Array[]) =>
    cheapestCourses(
      { steps, width: 1, count: 32, rounds, earlier, costsOf: (courses) => courses.map((each) => costOf(each, from)) },
      new Random(1),
    );
  const [first] = search(0, 30, []);
  expect(first.cost).toBe(0);
  expect(search(1, 1, [first.course])[0].cost).toBe(0);
});
