import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { Action, Fact } from '../../../src/agent/world.js';
import { discoverFromLog, serve } from '../../../src/index.js';
import { indices, pairsOf, tuplesOf } from '../../../src/logic/collections.js';
import { Random } from '../../../src/logic/random.js';
import { scratch, wundt } from '../../command.js';

/** `next` gives nothing for a move that is not legal. */
interface Puzzle<State> {
  readonly start: State;
  readonly actions: readonly Action[];
  next(state: State, action: Action): State | undefined;
  facts(state: State): Fact[];
}

const termOf = ([name, ...args]: Fact) => (args.length > 0 ? `${name}(${args.join(', ')})` : name);

/** A log of legal moves only, and the states in it. */
function demonstration<State>(puzzle: Puzzle<State>, steps: number) {
  const [random, rows, states] = [new Random(3), ['facts,action'], new Map<string, State>()];
  let state = puzzle.start;
  for (let step = 1; step <= steps; step++) {
    const legal = puzzle.actions.filter((action) => puzzle.next(state, action));
    const action = step < steps && legal.length > 0 ? random.pick(legal) : undefined;
    rows.push(`"${puzzle.facts(state).map(termOf).join(' ')}","${action ? termOf(action) : ''}"`);
    states.set(JSON.stringify(state), state);
    state = action ? puzzle.next(state, action)! : puzzle.start;
  }
  return { file: join(scratch({ 'log.csv': `${rows.join('\n')}\n` }), 'log.csv'), states: [...states.values()] };
}

/** Of all moves in the recorded states, the share of the legal ones and the number of others that have an effect. */
async function licence<State>(puzzle: Puzzle<State>, steps: number, guards?: boolean) {
  const { file, states } = demonstration(puzzle, steps);
  const server = await serve(await discoverFromLog(file, { guards }));
  const counts = { legal: 0, allowed: 0, illegal: 0 };
  const keyOf = (facts: readonly Fact[]) => facts.map(termOf).sort().join();
  for (const state of states.slice(0, 40)) {
    const facts = puzzle.facts(state);
    for (const action of puzzle.actions) {
      const [outcome] = (await server.predict({ facts, action })).outcomes;
      const next = puzzle.next(state, action);
      if (next) counts.legal++;
      if (next && keyOf(outcome.facts) === keyOf(puzzle.facts(next))) counts.allowed++;
      if (!next && keyOf(outcome.facts) !== keyOf(facts)) counts.illegal++;
    }
  }
  return { legal: counts.allowed / counts.legal, illegal: counts.illegal };
}

const PEGS = ['left', 'mid', 'right'];
const DISCS = ['small', 'medium', 'large'];
/** The peg of each disc. A move names two pegs. */
const HANOI: Puzzle<string[]> = {
  start: ['left', 'left', 'left'],
  actions: tuplesOf([PEGS, PEGS]).map((pegs) => ['move', ...pegs]),
  next(pegs, [, from, to]) {
    const disc = pegs.indexOf(from as string);
    return disc >= 0 && !pegs.slice(0, disc + 1).includes(to as string) ? pegs.with(disc, to as string) : undefined;
  },
  facts: (pegs) => pegs.map((peg, disc) => [DISCS[disc], peg]),
};

/** The same, where a move names a disc and a peg that are mere values. */
const NAMED_HANOI: Puzzle<string[]> = {
  ...HANOI,
  actions: tuplesOf([DISCS, PEGS]).map((args) => ['put', ...args]),
  next(pegs, [, name, to]) {
    const disc = DISCS.indexOf(name as string);
    return pegs.indexOf(pegs[disc]) === disc ? HANOI.next(pegs, ['move', pegs[disc], to]) : undefined;
  },
};

/** The same as relations, in which a move is barred by a disc that it does not name. */
const RELATED_HANOI: Puzzle<string[]> = {
  ...NAMED_HANOI,
  facts: (pegs) => [
    ...pegs.map((peg, disc): Fact => ['on', DISCS[disc], peg]),
    ...pairsOf(DISCS).map((pair): Fact => ['smaller', ...pair]),
  ],
};

const BLOCKS = ['a', 'b', 'c', 'd'];
/** What each block stands on. */
const TOWERS: Puzzle<Record<string, string>> = {
  start: {},
  actions: [
    ...tuplesOf([BLOCKS, BLOCKS]).map((args): Action => ['stack', ...args]),
    ...BLOCKS.map((block): Action => ['lower', block]),
  ],
  next(on, action) {
    const [verb, block, onto] = action as string[];
    const { [block]: under, ...rest } = on;
    if ([block, onto].some((each) => Object.values(on).includes(each))) return undefined;
    if (verb === 'lower') return under ? rest : undefined;
    return under || block === onto ? undefined : { ...on, [block]: onto };
  },
  facts: (on) => [
    ...BLOCKS.map((block): Fact => ['block', block]),
    ...Object.entries(on).map((pair): Fact => ['on', ...pair]),
  ],
};

const RING = ['c0', 'c1', 'c2', 'c3', 'c4', 'c5'];
/** A walker on a ring never enters the wet cell, which no action names. */
const WALK: Puzzle<{ at: number; wet: number }> = {
  start: { at: 0, wet: 3 },
  actions: [['forth'], ['back'], ...RING.map((cell): Action => ['spill', cell])],
  next({ at, wet }, [verb, cell]) {
    const to = (at + (verb === 'forth' ? 1 : 5)) % 6;
    if (verb !== 'spill') return to === wet ? undefined : { at: to, wet };
    return [RING[at], RING[wet]].includes(cell as string) ? undefined : { at, wet: RING.indexOf(cell as string) };
  },
  facts: ({ at, wet }) => [
    ['at', RING[at]],
    ['wet', RING[wet]],
    ...RING.map((cell, i): Fact => ['link', cell, RING[(i + 1) % 6]]),
  ],
};

const MOVES: Record<string, number[]> = { north: [0, 1], south: [0, -1], east: [1, 0], west: [-1, 0] };
const FIELD: Puzzle<number[]> = {
  start: [0, 0],
  actions: Object.keys(MOVES).map((name) => [name]),
  next(place, [name]) {
    const to = place.map((each, i) => each + MOVES[name][i]);
    return to.every((each) => each >= 0 && each < 4) ? to : undefined;
  },
  facts: ([x, y]) => [
    ['x', x],
    ['y', y],
  ],
};

test.each<[string, Puzzle<unknown>, number]>([
  ['pegs', HANOI, 500],
  ['discs that are values', NAMED_HANOI, 500],
  ['discs that bar each other', RELATED_HANOI, 300],
  ['blocks', TOWERS, 150],
  ['a cell that no action names', WALK, 300],
  ['the edges of a field', FIELD, 250],
])('from legal moves over %s, the theory allows those and no others', async (_, puzzle, steps) => {
  expect(await licence(puzzle, steps)).toEqual({ legal: 1, illegal: 0 });
});

test('without guards the laws allow too much, and a run that starts from guarded ones drops the guards', async () => {
  expect((await licence(TOWERS, 150, false)).illegal).toBeGreaterThan(100);
  const { file } = demonstration(TOWERS, 150);
  const from = await discoverFromLog(file);
  expect(from.theory).toContain('supported_stack');
  expect((await discoverFromLog(file, { from, guards: false })).theory).not.toContain('supported_');
});

test('a plan makes legal moves only, and it and an export say that they are confined', () => {
  const folder = dirname(demonstration(HANOI, 500).file);
  expect(wundt(['discover', '--log', 'log.csv', '--out', 'run'], folder).stdout).toContain('only where the log');
  const on = (peg: string) => DISCS.map((disc) => `${disc}(${peg})`).join(', ');
  const planned = wundt(['plan', 'run', '--state', on('left'), '--goal', on('right'), '--json'], folder);
  const { plan } = JSON.parse(planned.stdout) as { plan: Action[] };
  const end = plan.reduce<string[] | undefined>((pegs, move) => pegs && HANOI.next(pegs, move), HANOI.start);
  expect(end).toEqual(['right', 'right', 'right']);
  const exported = wundt(['export', 'run', '--pddl'], folder);
  expect(exported.stdout).toMatch(/:precondition .*supported_move/s);
  for (const { stderr } of [planned, exported]) expect(stderr).toContain('use move only where the log supports it');
});

test('a log that tries everything everywhere gets no guard', async () => {
  const tries: Puzzle<string[]> = {
    ...HANOI,
    next: (pegs, move) => (move[1] === move[2] ? pegs : pegs.with(0, move[2] as string)),
  };
  const { theory } = await discoverFromLog(demonstration(tries, 200).file);
  expect(theory).toContain('adds(move');
  expect(theory).not.toContain('supported_');
});

test('of many rare facts, those that an action never met by chance do not bar it', async () => {
  const random = new Random(1);
  const rows = indices(150).flatMap(() => {
    const [marks, lamp] = [
      indices(2)
        .map(() => `mark${random.int(60)}`)
        .join(' '),
      random.int(5),
    ];
    return [`${marks},light${lamp}`, `${marks} lit${lamp},`];
  });
  const { summary } = await discoverFromLog(
    join(scratch({ 'log.csv': `facts,action\n${rows.join('\n')}\n` }), 'log.csv'),
  );
  expect(summary.log!.heldOut.right / summary.log!.heldOut.steps).toBeGreaterThan(0.9);
});

test('a step whose change is within the noise supports nothing', async () => {
  const [random, rows] = [new Random(2), ['episode,level,locked,action']];
  for (let episode = 0; episode < 30; episode++) {
    // Only a full tank is ever filled while it is locked.
    const [isLocked, isFull] = [episode % 2 === 0, episode % 10 === 0];
    let level = isFull ? 100 : 20 + random.int(60);
    for (const action of ['look', isLocked && !isFull ? 'look' : 'fill', 'look', '']) {
      rows.push(`${episode},${(level + random.noise(0.05)).toFixed(2)},${isLocked},${action}`);
      if (action === 'fill') level = 100;
    }
  }
  const server = await serve(await discoverFromLog(join(scratch({ 'log.csv': `${rows.join('\n')}\n` }), 'log.csv')));
  const filled = async (...others: Fact[]) =>
    (await server.predict({ facts: [['level', 50], ...others], action: ['fill'] })).outcomes[0].facts[0][1];
  expect(await filled()).toBeCloseTo(100, 0);
  expect(await filled(['locked'])).toBe(50);
});
