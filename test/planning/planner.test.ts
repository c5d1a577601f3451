import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Planning } from '../../src/agent/insight/planning.js';
import { Budget } from '../../src/logic/budget.js';
import { Random } from '../../src/logic/random.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { planFor } from '../../src/planning/aims.js';
import { ground } from '../../src/planning/ground/ground.js';
import { purposesOf } from '../../src/planning/means-ends.js';
import { EFFORT, planToGoal, planToTarget } from '../../src/planning/planner.js';
import { problemOf } from '../../src/planning/problem.js';
import { greedy } from '../../src/planning/search/greedy.js';
import { PackedSpace } from '../../src/planning/search/packed.js';
import { Relaxation } from '../../src/planning/search/relaxation.js';
import { blocks, bodies, CHANGING, DEFINITIONS, factSets, modelled, OBJECTS, STORED, towerProblem } from './worlds.js';

const reaches = (simulator, { state, goal }, actions) => {
  const end = actions.reduce((before, action) => simulator.next(before, action), state);
  return goal.every((fact) => end.has(fact));
};

/** Breadth-first, on the simulator. */
function distance(simulator, { state, goal, choices }) {
  const actions = [...choices].flatMap(([predicate, [values]]) => values.map((value) => ({ predicate, row: [value] })));
  const depths = new Map([[state.hash, { state, depth: 0 }]]);
  for (const { state, depth } of depths.values()) {
    if (goal.every((fact) => state.has(fact))) return depth;
    for (const next of actions.map((action) => simulator.next(state, action))) {
      if (!depths.has(next.hash)) depths.set(next.hash, { state: next, depth: depth + 1 });
    }
  }
  return undefined;
}

describe('on random laws with negation and recursion', () => {
  const law = fc
    .tuple(fc.constantFrom('one', 'two', 'three'), bodies(['X']), fc.nat(3), fc.nat(3))
    .map(([action, { text, bound }, added, deleted]) => {
      const effects = ['lit(X)', `on(X, ${bound.at(-1)})`, `on(${bound.at(-1)}, X)`, 'power'];
      return `law(${action}(X), [${effects[added]}], [${effects[deleted]}]) :- ${text}.`;
    });
  const cases = fc.tuple(
    fc.array(law, { minLength: 3, maxLength: 6 }),
    factSets,
    fc.subarray(CHANGING, { minLength: 1, maxLength: 3 }),
  );

  it('finds a shortest plan whenever there is one, and so does greedy search find some plan', () => {
    let long = 0;
    fc.assert(
      fc.property(cases, ([laws, facts, goal]) => {
        const { simulator, situation } = modelled(STORED, laws.join('\n') + DEFINITIONS);
        const start = situation(facts, goal.join(' '), OBJECTS);
        const [plan, expected] = [planToGoal(simulator, start), distance(simulator, start)];
        expect(plan?.actions.length).toBe(expected);
        if (!expected) return;
        expect(reaches(simulator, start, plan.actions)).toBe(true);
        long += Number(expected > 1);

        const [problem, budget] = [problemOf(simulator, start), new Budget()];
        const { task } = ground(problem, budget);
        const steps = greedy(new PackedSpace(task, problem, budget), new Relaxation(task, budget), Infinity);
        expect(
          reaches(
            simulator,
            start,
            steps.map((step) => task.actions[step]),
          ),
        ).toBe(true);
      }),
      { seed: 1, numRuns: 200 },
    );
    expect(long).toBeGreaterThan(2);
  });
});

describe('in blocks', () => {
  const world = blocks();
  const { simulator, situation, shown } = world;
  const pieces = 'piece(a, square). piece(b, square). piece(c, round).';
  const sussman = situation(`${pieces} on(c, a). on_floor(a). on_floor(b).`, 'on(c, a). on(a, b).', OBJECTS);

  it('builds a tower of 23 among 30 pieces with few detours', () => {
    const start = towerProblem(world, 30, new Random(3));
    const { actions } = planToGoal(simulator, start, new Budget(EFFORT.thorough));
    expect(reaches(simulator, start, actions)).toBe(true);
    expect(actions.length).toBeLessThan(4 * start.goal.length);
  });

  it('sees at once that nothing rests on a round piece', () => {
    const budget = new Budget(EFFORT.thorough);
    expect(planToGoal(simulator, { ...sussman, goal: world.atoms('on(a, c).') }, budget)).toBeUndefined();
    expect(budget.spent).toBeLessThan(EFFORT.quick / 100);
  });

  it('plans to a condition, and ends with its action', () => {
    const [{ head: action, body }] = readClauses('put_on(Y) :- holding(X), piece(X, round), \\+ on(_, Y), on(Y, _).');
    const start = situation(`${pieces} on_floor(c). on(a, b). on_floor(b).`, '', OBJECTS);
    expect(shown(planToTarget(simulator, start, [{ action, body }]).actions)).toBe('grab(c) put_on(a)');
  });

  it('begins only with an action on offer', () => {
    const start = situation(`${pieces} on_floor(a). on_floor(b). on_floor(c).`, 'on(a, b).', OBJECTS);
    const planned = (offers) => shown(planToGoal(simulator, { ...start, offered: world.atoms(offers) })?.actions);
    expect([planned('grab(c).'), planned('grab(c). grab(a).')]).toEqual([undefined, 'grab(a) put_on(b)']);
  });

  it('says what each action is for', () => {
    const purposes = purposesOf(planToGoal(simulator, sussman), sussman.goal);
    const goals = ({ goals }) => goals.map(({ fact, added }) => (added ? '' : 'not ') + shown([fact])).join();
    expect(purposes.map((each) => `${shown([each.action])} ${goals(each)} [${each.serves.join()}]`)).toEqual([
      'grab(c) not on(c,a) [2]',
      'put_down not holding(c) [2]',
      'grab(a) holding(a) [3]',
      'put_on(b) on(a,b) [4,5]',
      'grab(c) holding(c) [5]',
      'put_on(a) on(c,a) []',
    ]);
  });

  it('keeps its plan while the world goes as predicted, and plans again when it does not', () => {
    const planning = new Planning();
    const choose = (state) => planning.pursue({ ...sussman, state, simulator, signature: { partial: false } });
    const first = choose(sussman.state);
    const held = simulator.next(sussman.state, first.action);
    expect(choose(held).action).toBe(first.plan[0]);
    const elsewhere = situation(`${pieces} on(a, b). on_floor(b). holding(c).`).state;
    expect(shown([choose(elsewhere).action])).toBe('put_on(a)');
  });
});

describe('without a stated goal', () => {
  const roads = (text) =>
    text
      .split(' ')
      .map(([a, b]) => `road(${a}, ${b}).`)
      .join(' ');
  const planned = (payoffs, facts) => {
    const { simulator, situation, shown } = modelled(
      'at/1 road/2',
      `law(go(Y), [at(Y)], [at(X)]) :- at(X), road(X, Y). ${payoffs}`,
    );
    return shown(
      planFor(simulator, situation(facts, '', ['a', 'b', 'c', 'd', 'e']), new Budget(EFFORT.quick))?.actions,
    );
  };
  const map = `at(a). ${roads('ab be ac cd de')}`;

  it.each([
    ['takes the best reward', 'payoff(any, 1, on) :- at(b). payoff(any, 5, ends) :- at(d).', 'go(c) go(d)'],
    ['settles for less', 'payoff(any, 1, on) :- at(b). payoff(any, 5, ends) :- at(f).', 'go(b)'],
    ['avoids a bad end', 'payoff(any, 0, ends) :- at(b). payoff(any, 1, ends) :- at(e).', 'go(c) go(d) go(e)'],
    [
      'ends what only costs',
      'payoff(any, -9, on) :- at(b). payoff(any, -1, ends) :- at(e). payoff(any, -1, on).',
      'go(c) go(d) go(e)',
    ],
    ['does the action that pays', 'payoff(dig, 3, on) :- at(b).', 'go(b) dig'],
    ['stays where it pays', 'payoff(any, 1, on) :- at(a).', 'go(a)'],
    ['has no plan where nothing pays', 'payoff(any, 0, ends) :- at(b).', undefined],
  ])('%s', (_, payoffs, expected) => expect(planned(payoffs, map)).toBe(expected));
});

describe('with other kinds of law', () => {
  it('searches on the simulator where laws compute', () => {
    const { simulator, situation, shown } = modelled(
      'count/1',
      'law(add, [count(Y)], [count(X)]) :- count(X), Y is X + 1. law(double, [count(Y)], [count(X)]) :- count(X), twice(X, Y).',
      'twice(X, Y) :- Y is X * 2.',
    );
    expect(shown(planToGoal(simulator, situation('count(2).', 'count(10).')).actions)).toBe('double add double');
    expect(planToGoal(simulator, situation('count(2).', 'count(1).'), new Budget(100_000))).toBeUndefined();
  });

  it('takes a longer way to the goal where the last step of the short one is fatal', () => {
    const { simulator, situation, shown } = modelled(
      'fast/0 down/0',
      'law(brake, [], [fast]) :- fast. law(land, [down], []). payoff(land, -10, ends) :- fast.',
    );
    expect(shown(planToGoal(simulator, situation('fast.', 'down.')).actions)).toBe('brake land');
  });

  it('counts on an action that can be retried, but not on a rare accident', () => {
    const { simulator, situation, shown } = modelled(
      'open/0 in/0 broken/0',
      'law(pick, [open], [], 0.2, 0). law(enter, [in], []) :- open. law(enter, [broken], [], 0.1, 0) :- open.',
    );
    expect(shown(planToGoal(simulator, situation('', 'in.')).actions)).toBe('pick enter');
    expect(planToGoal(simulator, situation('', 'broken.'))).toBeUndefined();
  });
});
