// Small worlds in which more goes on than the agent does.
import { describe, expect, test } from 'vitest';
import { act, discover, explain, type Description, type Fact, type Run, type World } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';

interface Yard {
  /** Further predicates, and their facts at each step. */
  extras?: Description['predicates'];
  factsAt?: (time: number, random: Random) => Fact[];
  opens?: (isOiled: boolean, others: readonly Fact[], step: number) => boolean;
}

/** An oiled gate opens. */
function yard({ extras = {}, factsAt = () => [], opens = (isOiled) => isOiled }: Yard): World {
  let [random, time, step] = [new Random(0), 0, 0];
  let [gates, others]: [{ name: string; oiled: boolean; ajar: boolean }[], Fact[]] = [[], []];
  const facts = (): Fact[] => [
    ...gates.flatMap((gate) =>
      (['name', 'oiled', 'ajar'] as const).flatMap((mark): Fact[] =>
        gate[mark] ? [[mark === 'name' ? 'gate' : mark, gate.name]] : [],
      ),
    ),
    ...(others = factsAt(time, random)),
  ];
  return {
    describe: () => ({
      protocol: 1,
      name: 'yard',
      predicates: { gate: ['gate'], oiled: ['gate'], ajar: ['gate'], ...extras },
      actions: { oil: ['gate'], wipe: ['gate'], open: ['gate'], shut: ['gate'] },
    }),
    reset(seed) {
      [random, time] = [new Random(seed), 0];
      gates = ['g1', 'g2', 'g3'].map((name) => ({ name, oiled: random.chance(0.5), ajar: false }));
      return { facts: facts(), goal: gates.map(({ name }): Fact => ['ajar', name]) };
    },
    step([action, name]) {
      const gate = gates.find((each) => each.name === name)!;
      if (action === 'oil' || action === 'wipe') gate.oiled = action === 'oil';
      gate.ajar = action !== 'shut' && (gate.ajar || (action === 'open' && opens(gate.oiled, others, step)));
      [time, step] = [time + 1, step + 1];
      return { facts: facts(), truncated: time >= 30 };
    },
  };
}

const lawsIn = ({ statements }: Run) => statements.flatMap(({ kind, sentence }) => (kind === 'law' ? sentence : []));
const added = async (run: Run, state: string, action: string) =>
  (await explain(run, { state, action })).expectation!.outcomes!.map((outcome) => outcome.added.toSorted());
const TIDE = {
  extras: { tide: ['#height'] },
  factsAt: (time: number): Fact[] => [['tide', ['low', 'mid', 'high'][time % 3]]],
};

describe('a cycle', () => {
  test('is stated once, and runs with every action', async () => {
    const run = await discover(yard(TIDE));
    expect(run.summary.stopped).toBe('converged');
    expect(lawsIn(run).filter((law) => law.includes('tide'))).toEqual(
      Array(3).fill(expect.stringMatching(/^At every step/)),
    );
    expect(await added(run, 'gate(g), tide(mid)', 'oil(g)')).toEqual([['oiled(g)', 'tide(high)']]);
  });

  test('that a law turns out to need is followed, and waited for', async () => {
    const world = () => yard({ ...TIDE, opens: (isOiled, [[, height]]) => isOiled && height === 'high' });
    const run = await discover(world());
    expect(await added(run, 'gate(g), oiled(g), tide(low)', 'open(g)')).toEqual([['tide(mid)']]);
    expect([run.summary.stopped, (await act(run, world(), { episodes: 5 })).solved]).toEqual(['converged', 5]);
  });
});

describe('something random', () => {
  const hen = (): Yard => {
    let perch = 0;
    return {
      extras: { hen_on: ['perch'] },
      factsAt: (_, random) => [['hen_on', `p${(perch = random.chance(0.5) ? random.int(4) : perch)}`]],
    };
  };

  test('that does not matter gets one line and no law', async () => {
    const run = await discover(yard(hen()));
    expect(run.summary).toMatchObject({ stopped: 'converged', laws: 4 });
    expect(run.summary.open!.filter(({ text }) => text.includes('hen_on'))).toMatchObject([{ kind: 'unpredictable' }]);
  });

  test('that a law needs is taken up again', async () => {
    let wind = 'calm';
    const factsAt = (_: number, random: Random): Fact[] => [
      ['wind', (wind = random.chance(0.6) ? random.pick(['calm', 'gale']) : wind)],
    ];
    const run = await discover(
      yard({ extras: { wind: ['#force'] }, factsAt, opens: (isOiled, [[, force]]) => isOiled && force === 'calm' }),
      { steps: 250 },
    );
    const opensIn = async (force: string) =>
      (await added(run, `gate(g), oiled(g), wind(${force})`, 'open(g)')).map((facts) => facts.includes('ajar(g)'));
    expect([new Set(await opensIn('calm')), new Set(await opensIn('gale'))]).toEqual([
      new Set([true]),
      new Set([false]),
    ]);
  });
});

test('where the rules change, it says when, and keeps the new law alone', async () => {
  const run = await discover(yard({ opens: (isOiled, _, step) => isOiled === step < 50 }), { steps: 220 });
  const [, step] = /rules of open changed near step (\d+)/.exec(run.account)!;
  expect(Math.abs(Number(step) - 55)).toBeLessThanOrEqual(5);
  expect([await added(run, 'gate(g)', 'open(g)'), await added(run, 'gate(g), oiled(g)', 'open(g)')]).toEqual([
    [['ajar(g)']],
    [[]],
  ]);
});

test('a reward can rest on a comparison of numbers', async () => {
  let [floor, call] = [0, 0];
  const facts = (): Fact[] => [
    ['floor', floor],
    ['called', call],
  ];
  const lift = (): World => ({
    describe: () => ({
      protocol: 1,
      name: 'lift',
      predicates: { floor: ['number'], called: ['number'] },
      actions: { rise: [], sink: [] },
    }),
    reset(seed) {
      [floor, call] = new Random(seed).shuffled([1, 2, 3, 4, 5, 6]);
      return { facts: facts() };
    },
    step([action]) {
      floor += action === 'rise' ? 1 : -1;
      return {
        facts: facts(),
        reward: floor === call ? 3 : 0,
        terminated: floor === call,
        truncated: Math.abs(floor) > 9,
      };
    },
  });
  const run = await discover(lift());
  const rewardAt = async (called: number) =>
    (await explain(run, { state: `floor(40), called(${called})`, action: 'rise' })).expectation!.reward;
  expect([run.summary.stopped, await rewardAt(41), await rewardAt(42)]).toEqual(['converged', 3, 0]);
});

test('facts that come and go by their laws are not taken for misperceived', async () => {
  let [full, warm] = [false, false];
  const facts = (): Fact[] => [['bath', full ? 'drawn' : 'dry'], ...(warm ? [['warm'] as const] : [])];
  const bath: World = {
    describe: () => ({
      protocol: 1,
      name: 'bath',
      predicates: { bath: ['#level'], warm: [] },
      actions: { draw: [], drain: [], heat: [] },
    }),
    reset: () => (([full, warm] = [false, false]), { facts: facts() }),
    step([action]) {
      const isBathed = action === 'drain' && warm;
      [full, warm] =
        action === 'drain' ? [false, false] : [full || action === 'draw', warm || (full && action === 'heat')];
      return { facts: facts(), reward: Number(isBathed), terminated: isBathed };
    },
  };
  for (const seed of [1, 2, 3]) {
    const { summary } = await discover(bath, { seed });
    expect(summary).toMatchObject({ stopped: 'converged', accuracy: { right: summary.steps } });
  }
});

test('a chance that strikes each thing by itself is stated so', async () => {
  let [random, time, lit] = [new Random(0), 0, ['a']];
  const names = ['a', 'b', 'c', 'd'];
  const facts = (): Fact[] => [
    ...names.map((name): Fact => ['candle', name]),
    ...lit.map((name): Fact => ['lit', name]),
  ];
  const candles: World = {
    describe: () => ({
      protocol: 1,
      name: 'candles',
      predicates: { candle: ['candle'], lit: ['candle'] },
      actions: { light: ['candle'], blow: [] },
    }),
    reset: (seed) => (([random, time, lit] = [new Random(seed), 0, names]), { facts: facts() }),
    step([action, name]) {
      lit = action === 'blow' ? lit.filter(() => random.chance(0.5)) : [...new Set([...lit, String(name)])];
      return { facts: facts(), truncated: ++time >= 8 };
    },
  };
  const run = await discover(candles);
  const { expectation } = await explain(run, { state: 'candle(x), candle(y), lit(x), lit(y)', action: 'blow' });
  expect(run.summary.stopped).toBe('converged');
  expect(expectation!.outcomes!.map(({ probability }) => probability)).toEqual(
    Array(4).fill(expect.closeTo(0.25, 0.6)),
  );
});

test.each([1, 2, 3])('moves that often slip are not taken for a process, on seed %i', async (seed) => {
  let [random, time, place] = [new Random(0), 0, 0];
  const cells = ['a', 'b', 'c', 'd', 'e'];
  const facts = (): Fact[] => [
    ['at', cells[place]],
    ...cells.map((cell, i): Fact => ['next', cell, cells[(i + 1) % cells.length]]),
  ];
  const rink: World = {
    describe: () => ({
      protocol: 1,
      name: 'rink',
      predicates: { at: ['cell'], next: ['cell', 'cell'] },
      actions: { ahead: [], astern: [] },
    }),
    reset: (each) => (([random, time, place] = [new Random(each), 0, 0]), { facts: facts() }),
    step([action]) {
      if (random.chance(0.8)) place = (place + ((action === 'ahead') === random.chance(0.75) ? 1 : 4)) % cells.length;
      return { facts: facts(), truncated: ++time >= 12 };
    },
  };
  const laws = lawsIn(await discover(rink, { seed, steps: 150 }));
  expect(new Set(laws.map((law) => law.split(',')[0]))).toEqual(new Set(['After ahead', 'After astern']));
});
