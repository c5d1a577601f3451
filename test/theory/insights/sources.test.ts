import { describe, expect, it } from 'vitest';
import { freshNames, worldOf, type Design } from '../../../bench/insight/worlds/design.js';
import { cluttered } from '../../../bench/insight/worlds/disguises.js';
import { symbolicWorld } from '../../../bench/insight/worlds/index.js';
import { readClauses } from '../../../src/logic/syntax/reader.js';
import { argsOf, literal } from '../../../src/logic/term.js';
import { graphConcepts } from '../../../src/theory/insights/graph.js';
import { hiddenProperties } from '../../../src/theory/insights/history/hidden.js';
import { closures } from '../../../src/theory/insights/recursion/closures.js';
import { unrolledChains } from '../../../src/theory/insights/recursion/unrolled.js';
import { inducedConcepts } from '../../../src/theory/insights/rules/induced.js';
import { sources } from '../../../src/theory/insights/sources.js';
import { graspable } from '../../../src/worlds/physics/graspable.js';
import { meaningOf, proposed, walk } from './walk.js';

/** A puck slides along a lane until a rock or the lane's end stops it. */
const ice: Design = {
  name: 'ice',
  size: 7,
  patience: 1,
  predicates: { next: ['cell', 'cell', '#way'], puck: ['cell'], rock: ['cell'] },
  actions: { slide: ['#way'] },
  start(board, random, size) {
    const cells = freshNames(random, 'c', size);
    cells
      .slice(1)
      .forEach((cell, i) => (board.add('next', cells[i], cell, 'east'), board.add('next', cell, cells[i], 'west')));
    const [puck, rock] = random.shuffled(cells);
    board.add('puck', puck);
    board.add('rock', rock);
    const slide = (way: string): void => {
      const from = board.one('puck', '?')!;
      const to = board.one('next', from, '?', way);
      if (!to || to === rock) return;
      board.remove('puck', from);
      board.add('puck', to);
      slide(way);
    };
    return { rules: { slide } };
  },
};

describe('chains in effects', () => {
  it('stop at a link with some property', async () => {
    const holds = await meaningOf(await proposed(closures, symbolicWorld('dominoes'), 300), [
      'faces/2',
      'standing/1',
      'braced/1',
    ]);
    const row = ['faces(a,b)', 'faces(b,c)', 'faces(c,d)', 'faces(d,e)'];
    const standing = ['a', 'b', 'c', 'd', 'e'].map((name) => `standing(${name})`);
    const fromFirst = (facts: string[]) => holds([...row, ...facts]).filter((pair) => pair.startsWith('a'));
    expect(fromFirst(standing)).toEqual(['a-a', 'a-b', 'a-c', 'a-d', 'a-e']);
    expect(fromFirst([...standing, 'braced(d)'])).toEqual(['a-a', 'a-b', 'a-c']);
    expect(fromFirst(standing.toSpliced(2, 1))).toEqual(['a-a', 'a-b']);
  });

  it('run either way, and pass over a relation that does not matter', async () => {
    const concepts = await proposed(closures, cluttered(symbolicWorld('pipes')), 45);
    const holds = await meaningOf(concepts, ['pipe/2', 'tank/1']);
    const tanks = ['a', 'b', 'c', 'd'].map((name) => `tank(${name})`);
    expect(holds([...tanks, 'pipe(b,a)', 'pipe(b,c)']).filter((pair) => pair.startsWith('a'))).toEqual([
      'a-a',
      'a-b',
      'a-c',
    ]);
  });

  it('follow the direction that the action names, to their end', async () => {
    const holds = await meaningOf(await proposed(closures, worldOf(ice), 80), ['next/3', 'rock/1']);
    const lane = ['next(a,b,east)', 'next(b,c,east)', 'next(c,d,east)', 'next(b,e,north)', 'rock(d)'];
    expect(holds(lane)).toEqual(['a-c-east', 'b-c-east', 'b-e-north']);
  });
});

it('offers a law that follows a relation link by link the chain of any length', async () => {
  const survey = (await walk(symbolicWorld('dominoes'), 60)).survey();
  const [{ head, body }] = readClauses('standing(A0) :- faces(A0, B), faces(B, C), faces(C, _).', 'law');
  const law = { action: literal('raise', argsOf(head)), body, adds: [head], deletes: [], right: 9, wrong: 0 };
  const raising = survey.inquiries.find(({ action }) => action === 'raise/1')!;
  const [{ concepts }] = unrolledChains()({ ...survey, inquiries: [{ ...raising, laws: [law] }] });
  const holds = await meaningOf(concepts, ['faces/2']);
  expect(holds(['faces(a,b)', 'faces(b,c)', 'faces(c,d)'])).toEqual(['a-b', 'a-c', 'a-d', 'b-c', 'b-d', 'c-d']);
});

it('finds in the graph a loop that no path of facts tells', async () => {
  const concepts = await proposed(graphConcepts(), symbolicWorld('workshop'), 200);
  const holds = await meaningOf(concepts, ['belt/2', 'lead/2', 'guards/2', 'feeds/2']);
  const drives = [1, 2].flatMap((i) => [`belt(m,o${i})`, `lead(o${i},f${i})`, `guards(f${i},b${i})`]);
  expect(holds([...drives, 'feeds(b2,o2)'])).toEqual(['m']);
  expect(holds([...drives, 'feeds(b1,o2)', 'feeds(b2,o1)'])).toEqual([]);
});

it("has the rule learner invent the talk's `above`, which holds across towers", async () => {
  const world = graspable(9);
  const holds = await meaningOf(await proposed(inducedConcepts(), world, 700), ['on/2', 'on_floor/1']);
  world.close();
  const scene = ['on(a,b)', 'on(c,d)', 'on(d,e)', 'on_floor(b)', 'on_floor(e)'];
  expect(holds(scene)).toEqual(['a-b', 'a-e', 'c-a', 'c-b', 'c-d', 'c-e', 'd-b', 'd-e']);
});

it('classifies a new object by its history', async () => {
  const holds = await meaningOf(await proposed(hiddenProperties, symbolicWorld('cellar'), 200), ['seen/2', 'did/2']);
  const casks = [0, 1, 2].flatMap((time) => [`seen(${time},cask(a,oak))`, `seen(${time},cask(b,oak))`]);
  expect(holds([...casks, 'did(0,turn(a))', 'did(1,turn(b))', 'seen(2,upright(b))'])).toEqual(['b']);
});

it.each(['blocks', 'house', 'orchard'])('proposes nothing in %s, which needs no source', async (name) => {
  const survey = (await walk(symbolicWorld(name), 400)).survey();
  expect(sources().flatMap((source) => [...source(survey)])).toEqual([]);
});
