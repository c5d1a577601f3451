// A world that shows only noisy places. SWI-Prolog says what the invented relation means, and the world scores the play.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, discover, plan, type World } from '../../../src/index.js';
import { indices } from '../../../src/logic/collections.js';
import { Random } from '../../../src/logic/random.js';
import { scratch } from '../../command.js';
import { consult } from '../../consult.js';

const [LENGTH, TRACK_GAP, CRANE] = [1.2, 3, 40];

/** Wagons stand in rows on tracks. A crane lifts the last of a row, and couples it behind the last of any. */
function yard(count: number): World {
  let [rows, lifted, goal, time, random] = [
    [] as string[][],
    undefined as string | undefined,
    [] as string[],
    0,
    new Random(0),
  ];
  let origin = 0;
  const placeAt = (track: number, place: number) => [LENGTH * place, origin + TRACK_GAP * track];
  const blurred = (place: number[]) => place.map((part) => part + random.noise(0.01));
  const facts = () => [
    ...rows.flatMap((row, track) => row.map((wagon, place) => ['at', wagon, blurred(placeAt(track, place))] as const)),
    ...(lifted ? [['at', lifted, blurred([CRANE, 0])] as const] : []),
  ];
  return {
    describe: () => ({
      protocol: 1,
      name: 'yard',
      predicates: { at: ['wagon', 'vector'] },
      actions: { lift: ['wagon'], couple: ['wagon'] },
    }),
    reset(seed) {
      [random, time, lifted] = [new Random(seed), 0, undefined];
      origin = random.between(1, 9);
      const wagons = random.shuffled(indices(count).map((i) => `w${seed}_${i}`));
      rows = indices(3).map((track) => [wagons[track]]);
      for (const wagon of wagons.slice(3)) random.pick(rows).push(wagon);
      goal = [wagons[0], ...random.shuffled(wagons.slice(3))];
      if (rows[0].join() === goal.join()) rows[1].push(rows[0].pop()!);
      return { facts: facts(), goal: goal.map((wagon, place) => ['at', wagon, placeAt(0, place)] as const) };
    },
    step([action, wagon]) {
      const row = rows.find((each) => each.at(-1) === wagon);
      if (row && action === 'lift' && !lifted) lifted = row.pop();
      else if (row && action === 'couple' && lifted) [lifted] = [undefined, row.push(lifted)];
      const terminated = goal.every((each, place) => rows[0][place] === each);
      return { facts: facts(), reward: Number(terminated), terminated, truncated: ++time === 6 * count };
    },
  };
}

test('it invents "right behind" from places, and plans with it among more wagons', async () => {
  const run = await discover(yard(5), { steps: 300, out: join(scratch(), 'run') });
  const name = /^(at_\w+_from)\(/m.exec(run.theory)?.[1];
  const places = ['at(a, [7, 2])', 'at(b, [8.2, 2])', 'at(c, [9.4, 2])', 'at(d, [8.2, 5])', 'at(e, [11.8, 2])'];
  const pairs = (await consult(run.theory)).answers(`${name}(A, B), msort([A, B], X)`, places);
  expect(pairs).toEqual(['[a,b]', '[b,c]']);
  expect((await act(run, yard(7), { episodes: 5 })).solved).toBe(5);

  // To swap b and c, both have to be moved away first.
  const asked = { state: places.join(), goal: 'at(c, [8.2, 2]), at(b, [9.4, 2])' };
  const { plan: steps } = await plan(run.folder!, asked);
  expect(steps!.slice(-2)).toEqual([
    ['lift', 'b'],
    ['couple', 'c'],
  ]);
}, 60_000);
