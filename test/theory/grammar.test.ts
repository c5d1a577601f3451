// One small world for each step of the grammar. SWI-Prolog runs the learned theory.pl on a larger form of the world.
import { expect, test } from 'vitest';
import {
  act,
  discover,
  explain,
  exportPddl,
  type Action,
  type Description,
  type Fact,
  type World,
} from '../../src/index.js';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { scratch } from '../command.js';
import { consult, term } from '../consult.js';

interface Scene {
  facts(): Fact[];
  /** Gives the reward. */
  step(name: string, ...args: any[]): number | void;
  goal?: Fact[];
}

interface Design extends Pick<Description, 'predicates' | 'actions'> {
  start(random: Random, size: number): Scene;
  any(random: Random, facts: readonly Fact[]): Action;
  steps: number;
  /** The first steps of an episode, which no theory could foresee. */
  blind?: number;
}

const LENGTH = 14;
const named = (stem: string, size: number, random: Random) =>
  indices(size).map((i) => `${stem}${i}_${random.int(999)}`);
const some = (name: string, random: Random, facts: readonly Fact[]) =>
  random.pick(facts.filter(([each]) => each === name))?.[1] ?? 'none';

function worldOf(design: Design, size: number): World {
  const { predicates, actions } = design;
  let [scene, time]: [Scene, number] = [undefined!, 0];
  return {
    describe: () => ({ protocol: 1, name: 'small', predicates, actions }),
    reset(seed) {
      [scene, time] = [design.start(new Random(seed), size), 0];
      return { facts: scene.facts(), goal: scene.goal };
    },
    step([name, ...args]) {
      const reward = scene.step(name, ...args) ?? 0;
      return { facts: scene.facts(), reward, truncated: ++time >= (scene.goal ? 10 * size : LENGTH) };
    },
  };
}

const WAYS: Record<string, number[]> = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };
const COMPASS = { north: [], east: [], south: [], west: [] };

const DESIGNS: Record<string, Design> = {
  'a delay for each thing': {
    predicates: { pot: ['pot'], sprouted: ['pot'] },
    actions: { sow: ['pot'], rest: [] },
    steps: 250,
    start(random, size) {
      const [pots, sown, sprouted] = [named('p', size, random), [] as string[], new Set<string>()];
      return {
        facts: () => [...pots.map((pot): Fact => ['pot', pot]), ...[...sprouted].map((pot): Fact => ['sprouted', pot])],
        step(_, pot) {
          if (sown.push(pot) > 3 && sown.at(-4)) sprouted.add(sown.at(-4)!);
        },
      };
    },
    any: (random, facts) => (random.chance(0.5) ? ['rest'] : ['sow', some('pot', random, facts)]),
  },
  'a count': {
    predicates: { seat: ['seat'], taken: ['seat'] },
    actions: { swap: ['seat'], depart: [] },
    steps: 300,
    start(random, size) {
      const seats = named('s', size + 2 + random.int(2), random);
      const taken = new Set(seats.filter(() => random.chance(3 / seats.length)));
      return {
        facts: () => [...seats.map((seat): Fact => ['seat', seat]), ...[...taken].map((seat): Fact => ['taken', seat])],
        step(name, seat) {
          if (name === 'swap' && !taken.delete(seat)) taken.add(seat);
          return Number(name === 'depart' && taken.size >= 4);
        },
      };
    },
    any: (random, facts) => (random.chance(0.5) ? ['depart'] : ['swap', some('seat', random, facts)]),
  },
  'a sum': {
    predicates: { mass: ['sack', 'number'], loaded: ['sack'], shown: ['number'] },
    actions: { swap: ['sack'], weigh: [] },
    steps: 200,
    start(random, size) {
      const sacks = named('s', size + 1, random).map((id) => ({
        id,
        mass: 1 + random.int(40),
        loaded: random.chance(0.6),
      }));
      let shown = 0;
      return {
        facts: () => [
          ['shown', shown],
          ...sacks.flatMap(({ id, mass, loaded }): Fact[] => [
            ['mass', id, mass],
            ...(loaded ? [['loaded', id] as Fact] : []),
          ]),
        ],
        step(name, id) {
          if (name === 'weigh') shown = sacks.reduce((sum, sack) => sum + (sack.loaded ? sack.mass : 0), 0);
          for (const sack of sacks) if (sack.id === id) sack.loaded = !sack.loaded;
        },
      };
    },
    any: (random, facts) => (random.chance(0.5) ? ['weigh'] : ['swap', some('mass', random, facts)]),
  },
  'the nearest thing': {
    predicates: { guard: ['number'], bell: ['bell', 'number'], ringing: ['bell'] },
    actions: { shout: [], hush: [] },
    steps: 300,
    start(random, size) {
      const guard = 3 * random.int(30);
      const gaps = random.shuffled(indices(25)).slice(0, size + 1);
      const bells = named('b', size + 1, random).map((id, i) => ({ id, at: guard + random.pick([-1, 1]) * gaps[i] }));
      let ringing: Fact[] = [];
      return {
        facts: () => [['guard', guard], ...bells.map(({ id, at }): Fact => ['bell', id, at]), ...ringing],
        step: (name) =>
          void (ringing = name === 'shout' ? [['ringing', bells[gaps.indexOf(Math.min(...gaps))].id]] : []),
      };
    },
    any: (random) => [random.pick(['shout', 'hush'])],
  },
  'speed from past positions': {
    predicates: { puck: ['number'] },
    actions: { watch: [] },
    steps: 200,
    blind: 1,
    start(random) {
      const speed = random.int(41) - 20;
      let at = random.int(100);
      return { facts: () => [['puck', at]], step: () => void (at += speed) };
    },
    any: () => ['watch'],
  },
  'a threshold with a slope': {
    predicates: { beam: ['beam', 'number', 'number'], snapped: ['beam'] },
    actions: { bend: ['beam'] },
    steps: 300,
    start(random, size) {
      const beams = named('b', 3 * size, random).map((id): Fact => [
        'beam',
        id,
        1 + random.int(30),
        1 + random.int(10),
      ]);
      const snapped = new Set<string>();
      return {
        facts: () => [...beams, ...[...snapped].map((id): Fact => ['snapped', id])],
        step(_, id) {
          if (beams.some(([, own, length, width]) => own === id && Number(length) > 3 * Number(width))) snapped.add(id);
        },
      };
    },
    any: (random, facts) => ['bend', some('beam', random, facts)],
  },
  'one law for four directions, and a follower that reacts to it': {
    predicates: { walker: ['number', 'number'], post: ['number', 'number'], shadow: ['number'] },
    actions: COMPASS,
    steps: 300,
    start(random, size) {
      const posts = indices(3 * size).map(() => [random.int(5) - 2, random.int(5) - 2]);
      let [at, shadow] = [[0, 0], random.int(9)];
      return {
        facts: () => [['walker', ...at], ['shadow', shadow], ...posts.map((post): Fact => ['post', ...post])],
        step(name) {
          const ahead = at.map((part, i) => part + WAYS[name][i]);
          if (!posts.some((post) => post.join() === ahead.join())) at = ahead;
          shadow += Math.sign(at[0] - shadow);
        },
      };
    },
    any: (random) => [random.pick(Object.keys(WAYS))],
  },
  'a reward by formula': {
    predicates: { dial: ['number'], mark: ['number'] },
    actions: { up: [], down: [] },
    steps: 150,
    start(random) {
      let dial = random.int(20);
      const mark = random.int(20);
      return {
        facts: () => [
          ['dial', dial],
          ['mark', mark],
        ],
        step: (name) => 0 - Math.abs((dial += name === 'up' ? 1 : -1) - mark),
      };
    },
    any: (random) => [random.pick(['up', 'down'])],
  },
  'rewards that add up': {
    predicates: { lamp: ['lamp'], lit: ['lamp'], fan: ['fan'], whirring: ['fan'] },
    actions: { flick: ['lamp'], pull: ['fan'] },
    steps: 250,
    start(random, size) {
      const [lamps, fans] = [named('l', size, random), named('f', size, random)];
      const on = new Set([...lamps, ...fans].filter(() => random.chance(0.5)));
      const facts = (kind: string, state: string, ids: string[]) =>
        ids.flatMap((id): Fact[] => [[kind, id], ...(on.has(id) ? [[state, id] as Fact] : [])]);
      return {
        facts: () => [...facts('lamp', 'lit', lamps), ...facts('fan', 'whirring', fans)],
        step(_, id) {
          if (!on.delete(id)) on.add(id);
          return 5 * lamps.filter((each) => on.has(each)).length - 2 * fans.filter((each) => on.has(each)).length;
        },
      };
    },
    any: (random, facts) =>
      random.chance(0.5) ? ['flick', some('lamp', random, facts)] : ['pull', some('fan', random, facts)],
  },
  'an equation for each regime': {
    predicates: { level: ['number'], sluice: [] },
    actions: { crank: [], rest: [] },
    steps: 200,
    start(random) {
      let [level, isOpen] = [50 + random.int(400), random.chance(0.5)];
      return {
        facts: () => [['level', level], ...(isOpen ? [['sluice'] as Fact] : [])],
        step(name) {
          if (name === 'crank') isOpen = !isOpen;
          else level = isOpen ? 2 * level - 7 : 900 - 2 * level;
        },
      };
    },
    any: (random) => [random.pick(['crank', 'rest'])],
  },
  'a bound that never varied from the reading that it equals': {
    predicates: { floor: ['number'], top: ['number'] },
    actions: { up: [], down: [] },
    steps: 150,
    start(random, size) {
      let floor = random.int(size);
      return {
        facts: () => [
          ['floor', floor],
          ['top', size],
        ],
        step: (name) => void (floor = Math.max(0, Math.min(size, floor + (name === 'up' ? 1 : -1)))),
      };
    },
    any: (random) => [random.chance(0.7) ? 'up' : 'down'],
  },
  'what was done last': {
    predicates: { door: ['door'], ajar: ['door'] },
    actions: { knock: ['door'], push: ['door'] },
    steps: 300,
    start(random, size) {
      const [doors, ajar] = [named('d', size - 1, random), new Set<string>()];
      let knocked = '';
      return {
        facts: () => [...doors.map((id): Fact => ['door', id]), ...[...ajar].map((id): Fact => ['ajar', id])],
        step(name, id) {
          if (name === 'push' && !ajar.delete(id) && knocked === id) ajar.add(id);
          knocked = name === 'knock' ? id : '';
        },
      };
    },
    any: (random, facts) => [random.pick(['knock', 'push']), facts[Number(random.chance(0.2))][1]],
  },
  'a late effect that has a condition': {
    predicates: { fuse: ['fuse'], dry: ['fuse'], burst: ['fuse'] },
    actions: { light: ['fuse'], rest: [] },
    steps: 350,
    start(random, size) {
      const fuses = named('f', 2 * size, random);
      const [dry, lit, burst] = [fuses.filter((_, i) => i % 3 > 0), [] as string[], new Set<string>()];
      const facts = (name: string, ids: Iterable<string>) => [...ids].map((id): Fact => [name, id]);
      return {
        facts: () => [...facts('fuse', fuses), ...facts('dry', dry), ...facts('burst', burst)],
        step(_, id) {
          if (lit.push(id) > 2 && dry.includes(lit.at(-3)!)) burst.add(lit.at(-3)!);
        },
      };
    },
    any: (random, facts) => (random.chance(0.4) ? ['rest'] : ['light', some('fuse', random, facts)]),
  },
};

test.each(Object.keys(DESIGNS))('learns %s', async (name) => {
  const design = DESIGNS[name];
  const run = await discover(worldOf(design, 3), { steps: design.steps });
  const { answers, messages } = await consult(run.theory);
  const random = new Random(5);
  let eventful = 0;
  for (let episode = 0; episode < 4; episode++) {
    const [scene, history] = [design.start(random, 5), [] as string[]];
    for (let time = 0; time < LENGTH; time++) {
      const [before, action] = [[...new Set(scene.facts().map(term))], design.any(random, scene.facts())];
      const reward = scene.step(action[0], ...action.slice(1)) ?? 0;
      const after = scene.facts().map(term);
      history.push(...before.map((fact) => `seen(${time}, ${fact})`));
      const next = `outcome(${term(action)}, _, Added, Deleted), subtract([${before.join()}], Deleted, Kept), append(Kept, Added, Next)`;
      const goal = `${next}, sort(Next, Due), sort([${after.join()}], Seen), reward(${term(action)}, Reward), ( Due == Seen, Reward =:= ${reward} -> X = right ; X = Due-Reward )`;
      if (time >= (design.blind ?? 0)) expect(answers(goal, [...before, ...history]), run.account).toEqual(['right']);
      history.push(`did(${time}, ${term(action)})`);
      eventful += Number(reward !== 0 || before.join() !== after.join());
    }
  }
  expect(messages).toEqual([]);
  expect(eventful).toBeGreaterThan(8);
  const scene = design.start(random, 3);
  const state = scene.facts().map(term).join();
  expect((await explain(run, { state, action: term(design.any(random, scene.facts())) })).expectation).toBeDefined();
});

test('controls towards a goal of many facts, and rests before a fatal step', async () => {
  const drill = (size: number): World => {
    let [heat, plates, holed] = [0, [] as string[], new Set<string>()];
    const facts = (): Fact[] => [
      ['heat', heat],
      ...plates.map((id): Fact => ['plate', id]),
      ...[...holed].map((id): Fact => ['holed', id]),
    ];
    let time = 0;
    return {
      describe: () => ({
        protocol: 1,
        name: 'drill',
        predicates: { heat: ['number'], plate: ['plate'], holed: ['plate'] },
        actions: { bore: ['plate'], cool: [] },
      }),
      reset(seed) {
        const random = new Random(seed);
        [heat, plates, holed, time] = [random.between(20, 50), named('p', size, random), new Set(), 0];
        return { facts: facts(), goal: plates.map((id): Fact => ['holed', id]) };
      },
      step([name, id]) {
        heat = name === 'cool' ? 8 + 0.6 * heat : heat + 18;
        if (name === 'bore' && heat <= 85) holed.add(String(id));
        return { facts: facts(), reward: heat > 85 ? -5 : 0, terminated: heat > 85, truncated: ++time >= 6 * size };
      },
    };
  };
  const run = await discover(drill(4), { steps: 400 });
  expect((await act(run, drill(10), { episodes: 4 })).solved, run.account).toBeGreaterThanOrEqual(3);
});

test('makes things with new names, uses them up, and plans through them', async () => {
  const kiln: Design = {
    predicates: { clay: ['lump'], jug: ['lump'], buyer: ['buyer'], served: ['buyer'] },
    actions: { dig: [], fire: ['lump', 'lump'], sell: ['lump', 'buyer'] },
    steps: 200,
    start(random, size) {
      const buyers = named('b', size - 2, random);
      const [things, served] = [new Map<string, string>(), new Set<string>()];
      const make = (kind: string) => things.set(`t${random.int(1e9)}`, kind);
      return {
        goal: buyers.map((buyer): Fact => ['served', buyer]),
        facts: () => [
          ...[...things].map(([id, kind]): Fact => [kind, id]),
          ...buyers.map((buyer): Fact => ['buyer', buyer]),
          ...[...served].map((buyer): Fact => ['served', buyer]),
        ],
        step(name, a, b) {
          if (name === 'dig') make('clay');
          if (name === 'fire' && a !== b && [a, b].every((id) => things.get(id) === 'clay')) {
            things.delete(a);
            things.delete(b);
            make('jug');
          }
          if (name === 'sell' && things.get(a) === 'jug' && things.delete(a)) served.add(b);
        },
      };
    },
    any: () => ['dig'],
  };
  const out = `${scratch()}/run`;
  const run = await discover(worldOf(kiln, 4), { steps: kiln.steps, out });
  const { answers } = await consult(run.theory);
  const made = 'outcome(fire(a, b), _, [jug(New)], Gone), \\+ member(New, [a, b, c]), X = Gone';
  expect(answers(made, ['clay(a)', 'clay(b)', 'clay(c)'])).toEqual(['[clay(a),clay(b)]']);
  expect((await exportPddl(out)).notes.join()).toMatch(/on jug is left out, since PDDL cannot make a new lump/);
  expect(await act(run, worldOf(kiln, 6), { episodes: 3 })).toMatchObject({ solved: 3, meanSteps: 16 });
});
