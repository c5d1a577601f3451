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
  'a bound that is a part of a vector': {
    predicates: { rook: ['number'], corner: ['vector'] },
    actions: { east: [], west: [] },
    steps: 40,
    start(random, size) {
      const corner = [size, 6 + random.int(20)];
      let rook = size - 1;
      return {
        facts: () => [
          ['rook', rook],
          ['corner', corner],
        ],
        step: (name) => void (rook = Math.max(0, Math.min(size, rook + (name === 'east' ? 1 : -1)))),
      };
    },
    any: (random) => [random.chance(0.7) ? 'east' : 'west'],
  },
  'a count since another action': {
    predicates: { gong: [] },
    actions: { wind: [], release: [], rest: [] },
    steps: 300,
    start() {
      let [turns, isRinging] = [0, false];
      return {
        facts: () => (isRinging ? [['gong']] : []),
        step(name) {
          isRinging = name === 'release' && turns >= 2;
          turns = name === 'release' ? 0 : turns + Number(name === 'wind');
        },
      };
    },
    any: (random) => [random.pick(['wind', 'wind', 'wind', 'release', 'release', 'rest'])],
  },
  'a reward for each thing that goes, beside the cost of an action': {
    predicates: { fish: ['fish', '#pool'], pool: ['#pool'] },
    actions: { drain: ['#pool'], rest: [] },
    steps: 250,
    start(random, size) {
      const pools = ['north', 'south', 'east', 'west'];
      let fish = named('f', size * size, random).map((id): Fact => ['fish', id, random.pick(pools)]);
      return {
        facts: () => [...fish, ...pools.map((pool): Fact => ['pool', pool])],
        step(name, pool) {
          const before = fish.length;
          fish = fish.filter(([, , own]) => own !== pool);
          return 2 * (before - fish.length) - (name === 'drain' ? 0.5 : 0);
        },
      };
    },
    any: (random, facts) => (random.chance(0.3) ? ['rest'] : ['drain', some('pool', random, facts)]),
  },
  'the thing that an action was last done to': {
    predicates: { follows: ['stone', 'stone'], humming: [] },
    actions: { tap: ['stone'], rest: [] },
    steps: 250,
    start(random, size) {
      const stones = named('s', size, random);
      const ring = stones.map((id, i): Fact => ['follows', id, stones.at(i - 1)!]);
      let [last, isHumming] = [-1, false];
      return {
        facts: () => [...ring, ...(isHumming ? [['humming'] as Fact] : [])],
        step(name, id) {
          if (name === 'rest') return void (isHumming = false);
          isHumming ||= last >= 0 && stones[(last + 1) % size] === id;
          last = stones.indexOf(id);
        },
      };
    },
    any: (random, facts) => (random.chance(0.35) ? ['rest'] : ['tap', some('follows', random, facts.slice(0, 2))]),
  },
  'a cost for each action, beside what the step pays': {
    predicates: { bell: ['bell'], wound: ['bell'], cracked: ['bell'] },
    actions: { walk: ['bell'], run: ['bell'], crawl: ['bell'] },
    steps: 200,
    start(random, size) {
      const bells = named('b', 3 * size, random);
      const marks = new Map(bells.map((id) => [id, random.pick(['wound', 'cracked', 'bell'])]));
      return {
        facts: () => bells.flatMap((id): Fact[] => [...new Set(['bell', marks.get(id)!])].map((mark) => [mark, id])),
        step: (name, id) =>
          ({ walk: -0.5, run: -0.25, crawl: 0 })[name] + { wound: 4, cracked: -2, bell: 0 }[marks.get(id)!],
      };
    },
    any: (random, facts) => [random.pick(['walk', 'run', 'crawl']), some('bell', random, facts)],
  },
  'a gap in units of a size': {
    predicates: {
      hoop: ['hoop', 'number'],
      width: ['hoop', 'number'],
      peg: ['peg', 'number'],
      ringed: ['peg', 'hoop'],
    },
    actions: { drop: ['hoop', 'peg'] },
    steps: 400,
    start(random, size) {
      const hoops = named('h', size, random).map((id) => ({ id, at: random.int(20), width: 1 + 4 * random.int(8) }));
      const pegs = named('p', size, random).map((id) => ({ id, at: random.int(20) }));
      const ringed = new Map<string, Fact>();
      return {
        facts: () => [
          ...hoops.flatMap(({ id, at, width }): Fact[] => [
            ['hoop', id, at],
            ['width', id, width],
          ]),
          ...pegs.map(({ id, at }): Fact => ['peg', id, at]),
          ...ringed.values(),
        ],
        step(_, hoopId, pegId) {
          const [hoop, peg] = [hoops.find(({ id }) => id === hoopId)!, pegs.find(({ id }) => id === pegId)!];
          if (Math.abs(hoop.at - peg.at) < hoop.width / 2) ringed.set(hoopId + pegId, ['ringed', pegId, hoopId]);
        },
      };
    },
    any: (random, facts) => ['drop', some('hoop', random, facts), some('peg', random, facts)],
  },
  'what happens as a count runs out': {
    predicates: { order: ['order', '#dish'], due: ['order', 'number'], ready: ['#dish'], dish: ['#dish'] },
    actions: { swap: ['#dish'] },
    steps: 300,
    start(random, size) {
      const dishes = ['soup', 'pie', 'rice'];
      const ready = new Set(dishes.filter(() => random.chance(0.5)));
      const orders = named('o', size, random).map((id, i) => ({ id, dish: random.pick(dishes), due: i + 1 }));
      return {
        facts: () => [
          ...dishes.flatMap((dish): Fact[] => [['dish', dish], ...(ready.has(dish) ? [['ready', dish] as Fact] : [])]),
          ...orders.flatMap(({ id, dish, due }): Fact[] => [
            ['order', id, dish],
            ['due', id, due],
          ]),
        ],
        step(_, dish) {
          const isServed = orders.some((order) => order.due === 1 && ready.has(order.dish));
          for (const order of orders) order.due = order.due === 1 ? 5 : order.due - 1;
          if (!ready.delete(dish)) ready.add(dish);
          return 3 * Number(isServed);
        },
      };
    },
    any: (random, facts) => ['swap', some('dish', random, facts)],
  },
  'the first thing ahead': {
    predicates: { puck: ['number', 'number'], rock: ['number', 'number'] },
    actions: { east: [], west: [], north: [] },
    steps: 300,
    start(random, size) {
      const columnsIn = () => [
        -1 - random.int(4),
        20 + random.int(4),
        ...indices(size - 2).map(() => 2 * random.int(10)),
      ];
      const rocks = indices(LENGTH + 1).flatMap((y) => [...new Set(columnsIn())].map((x) => [x, y]));
      let [x, y] = [1 + 2 * random.int(9), 0];
      const isFree = (at: number) => !rocks.some(([a, b]) => a === at && b === y) && at > -9 && at < 29;
      return {
        facts: () => [['puck', x, y], ...rocks.map((rock): Fact => ['rock', ...rock])],
        step(name) {
          if (name === 'north') y++;
          else while (isFree(x + WAYS[name][0])) x += WAYS[name][0];
        },
      };
    },
    any: (random) => [random.pick(['east', 'west'])],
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

test('names what one law asks and another denies', async () => {
  const stamps: Design = {
    predicates: {
      form: ['form'],
      signed: ['form'],
      dated: ['form'],
      sealed: ['form'],
      filed: ['form'],
      binned: ['form'],
    },
    actions: { submit: ['form'] },
    steps: 200,
    start(random, size) {
      const forms = named('f', 4 * size, random);
      const facts = forms.flatMap((id) =>
        ['form', 'signed', 'dated', 'sealed'].flatMap((mark): Fact[] =>
          mark === 'form' || random.chance(0.75) ? [[mark, id]] : [],
        ),
      );
      const has = (mark: string, id: string) => facts.some((fact) => fact.join() === `${mark},${id}`);
      return {
        facts: () => [...facts],
        step(_, id) {
          const place = ['signed', 'dated', 'sealed'].every((mark) => has(mark, id)) ? 'filed' : 'binned';
          if (!has(place, id)) facts.push([place, id]);
        },
      };
    },
    any: (random, facts) => ['submit', some('form', random, facts)],
  };
  const run = await discover(worldOf(stamps, 3), { steps: stamps.steps });
  const { answers } = await consult(run.theory);
  const marks = ['signed(a)', 'dated(a)', 'sealed(a)'];
  expect(answers('adds(submit(a), X)', ['form(a)', ...marks])).toEqual(['filed(a)']);
  for (const i of marks.keys())
    expect(answers('adds(submit(a), X)', ['form(a)', ...marks.toSpliced(i, 1)])).toEqual(['binned(a)']);
  expect(run.summary.laws, run.account).toBe(2);
});

test('remembers a value that a thing has shown', async () => {
  const cups: Design = {
    predicates: { cup: ['cup'], shows: ['cup', '#colour'] },
    actions: { lift: ['cup'] },
    steps: 250,
    start(random, size) {
      const colours = new Map(named('c', size, random).map((id) => [id, random.pick(['red', 'blue', 'gold', 'grey'])]));
      let shown: Fact[] = [];
      return {
        facts: () => [...[...colours.keys()].map((id): Fact => ['cup', id]), ...shown],
        step: (_, id) => void (shown = [['shows', id, colours.get(id)!]]),
      };
    },
    any: (random, facts) => ['lift', some('cup', random, facts)],
  };
  const run = await discover(worldOf(cups, 4), { steps: cups.steps });
  const { answers } = await consult(run.theory);
  for (const colour of ['red', 'grey']) {
    const facts = ['cup(a)', 'cup(b)', 'shows(b, blue)', `seen(0, shows(a, ${colour}))`, 'did(0, lift(b))'];
    expect(answers('adds(lift(a), X)', facts), run.account).toEqual([`shows(a,${colour})`]);
  }
});

test('gives each of many things just one of its rival outcomes', async () => {
  const eggs: Design = {
    predicates: { egg: ['bird'], hen: ['bird'], cock: ['bird'] },
    actions: { warm: [] },
    steps: 300,
    start(random, size) {
      const birds = new Map(named('b', 2 * size, random).map((id) => [id, 'egg']));
      return {
        facts: () => [...birds].map(([id, kind]): Fact => [kind, id]),
        step() {
          for (const [id, kind] of birds)
            if (kind === 'egg' && random.chance(0.3)) birds.set(id, random.pick(['hen', 'cock']));
        },
      };
    },
    any: () => ['warm'],
  };
  const run = await discover(worldOf(eggs, 3), { steps: eggs.steps });
  const { answers } = await consult(run.theory);
  const hatched = answers('outcome(warm, _, Added, _), msort(Added, X)', ['egg(a)']);
  expect([...new Set(hatched)].sort(), run.account).toEqual(['[]', '[cock(a)]', '[hen(a)]']);
});

test('pays now for several rewards that fall due later', async () => {
  const mill: Design = {
    predicates: { bin: ['bin'], order: ['bin', 'number'], filling: ['bin'], full: ['bin'] },
    actions: { fill: ['bin'], rest: [] },
    steps: 400,
    start(random, size) {
      const bins = named('b', size, random);
      const [orders, filled] = [new Map(bins.map((id, i) => [id, 1 + ((2 * i) % 7)])), [] as string[]];
      return {
        facts: () =>
          bins.flatMap((id): Fact[] => [
            ['bin', id],
            ['order', id, orders.get(id)!],
            ...['filling', 'full'].flatMap((stage, i): Fact[] => (filled.at(-1 - i) === id ? [[stage, id]] : [])),
          ]),
        step(name, id) {
          const isMet = orders.get(filled.at(-2)!) === 1;
          for (const [bin, due] of orders) orders.set(bin, due === 1 ? 7 : due - 1);
          filled.push(id);
          return 3 * Number(isMet) - (name === 'fill' ? 0.5 : 0);
        },
      };
    },
    any: () => ['rest'],
  };
  const run = await discover(worldOf(mill, 3), { steps: mill.steps });
  // Of the 12 orders that fall due in 14 steps, 10 are late enough to be met.
  expect((await act(run, worldOf(mill, 6), { episodes: 2 })).meanReward, run.account).toBeGreaterThan(0.85 * 10 * 2.5);
});

test('gives a new thing a usual number where its numbers are drawn, and says so', async () => {
  const nursery: Design = {
    predicates: { chick: ['chick', 'number'] },
    actions: { hatch: [], sell: ['chick'] },
    steps: 120,
    start(random) {
      let chicks: Fact[] = [['chick', 'first', 40]];
      return {
        facts: () => [...chicks],
        step(name, id) {
          if (name === 'hatch') chicks.push(['chick', `c${random.int(1e9)}`, 30 + random.int(21)]);
          else chicks = chicks.filter(([, own]) => own !== id);
        },
      };
    },
    any: () => ['hatch'],
  };
  const run = await discover(worldOf(nursery, 3), { steps: nursery.steps });
  const { answers } = await consult(run.theory);
  const [weight] = answers('adds(hatch, chick(_, X))', ['chick(first, 40)']).map(Number);
  expect(Math.abs(weight - 40)).toBeLessThanOrEqual(10);
  expect(JSON.stringify(run.summary.open)).toMatch(/No formula was found for the chick of a new thing/);
  const counts = [...run.theory.matchAll(/Right in (\d+) of (\d+)/g)];
  expect(counts.length).toBeGreaterThan(1);
  for (const [, right, all] of counts) expect(right).toBe(all);
});

test('keeps the condition of a likely chance, though a rare one does the same anywhere', async () => {
  const lamps: Design = {
    predicates: { lamp: ['lamp'], wired: ['lamp'], lit: ['lamp'] },
    actions: { press: ['lamp'] },
    steps: 500,
    start(random, size) {
      const ids = named('l', 4 * size, random);
      const [wired, lit] = [ids.filter(() => random.chance(0.3)), new Set<string>()];
      const all = (name: string, some: Iterable<string>) => [...some].map((id): Fact => [name, id]);
      return {
        facts: () => [...all('lamp', ids), ...all('wired', wired), ...all('lit', lit)],
        step(_, id) {
          if (random.chance(wired.includes(id) ? 0.85 : 0.04)) lit.add(id);
        },
      };
    },
    any: () => ['press'],
  };
  const run = await discover(worldOf(lamps, 3), { steps: lamps.steps });
  const { answers } = await consult(run.theory);
  const chanceIn = (facts: string[]) => Number(answers('outcome(press(a), X, [lit(a)], _)', facts)[0]);
  expect(chanceIn(['lamp(a)', 'wired(a)']), run.account).toBeGreaterThan(0.7);
  expect(chanceIn(['lamp(a)']), run.account).toBeLessThan(0.1);
});

test('sets a number aside that is drawn anew at each step, and finds a bound on a noisy reading that rests at 0', async () => {
  const well: Design = {
    predicates: { depth: ['number'], static: ['number'] },
    actions: { pump: [], fill: [] },
    steps: 300,
    start(random) {
      let depth = random.int(4);
      return {
        facts: () => [
          ['depth', depth + random.noise(0.02)],
          ['static', random.int(10)],
        ],
        step(name) {
          depth = Math.max(0, depth + (name === 'pump' ? -2 : 1));
          return depth === 0 ? -1 : 0;
        },
      };
    },
    any: () => ['pump'],
  };
  const run = await discover(worldOf(well, 3), { steps: well.steps });
  expect(JSON.stringify(run.summary.open)).toMatch(/left out of the counts: static/);
  const { answers } = await consult(run.theory);
  const rewards = [0.01, 1.99, 2.01, 3].map((depth) => answers('reward(pump, X)', [`depth(${depth})`, 'static(3)'])[0]);
  expect(rewards.map(Number), run.account).toEqual([-1, -1, -1, 0]);
});
