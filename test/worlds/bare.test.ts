import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { anyAction } from '../../bench/insight/judge.js';
import { AGREED, agreements } from '../../bench/judge/concepts.js';
import { isNear } from '../../bench/judge/likeness.js';
import type { Played } from '../../bench/judge/play.js';
import { agreement, PLAIN } from '../../bench/xpero/agreement.js';
import { sceneOf } from '../../bench/xpero/tool.js';
import { FULL_WORLDS, WORLDS } from '../../bench/xpero/trials.js';
import { act, check, discover } from '../../dist/index.js';
import type { Action, Fact } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { deviation } from '../../src/numeric/statistics.js';
import { afterStep } from '../../src/views/picture.js';
import { bareName, builtInWorld } from '../../src/worlds/built-in.js';
import type { BareWorld, Trackable } from '../../src/worlds/physics/bare.js';
import type { Stacks } from '../../src/worlds/physics/graspable.js';
import type { Reply } from '../../src/worlds/physics/physics-world.js';
import type { Tunnels } from '../../src/worlds/physics/tool.js';
import { scratch, wundt } from '../command.js';

const bare = <S extends Trackable>(name: string) => builtInWorld(bareName(name)) as Promise<BareWorld<S>>;

function play(world: BareWorld<Trackable>, seed: number, script: (start: Reply) => Action[]): Played {
  const start = world.reset(seed);
  return { seed, start, steps: script(start).map((action) => ({ action, reply: world.step(action) })), reward: 0 };
}

/** Whether it ended as solved, and the poses that the goal states were then read. */
function endOf({ start, steps }: Played) {
  const { terminated, facts } = steps.at(-1)!.reply;
  return { terminated, met: start.goal!.map((wanted) => facts.some((fact) => isNear(fact, wanted, 0.02))) };
}

test.each([...WORLDS, ...FULL_WORLDS])('bare %s is the same scene, read as poses and sizes only', async (name) => {
  const [world, plain, random] = [await bare(name), await builtInWorld(name), new Random(1)];
  const description = world.describe();
  expect(description.background).toBeUndefined();
  for (const predicate of Object.keys(description.predicates))
    expect(predicate).toMatch(/^((robot_|lane_)?(at|pointing|size|radius)|robot)$/);
  let seen = world.reset(3);
  let picture = seen.render;
  await plain.reset(3);
  for (let step = 0; step < 8; step++) {
    const action = anyAction(description, seen, random);
    seen = world.step(action);
    expect(await plain.step(action)).toMatchObject({ render: seen.render, reward: seen.reward });
    picture = afterStep(picture, seen.render);
  }
  const bodies = picture.bodies.filter((body) => !body.scenery && body.name !== picture.robot?.name);
  const vector = (triple: readonly number[]) => (world.scenario.lifts ? triple : [triple[0], triple[2]]);
  const due = bodies.flatMap(({ name: body, at, size, shape }): Fact[] => [
    ['at', body, vector(at)],
    shape === 'box' ? ['size', body, vector(size)] : ['radius', body, size[0] / 2],
  ]);
  expect(due.filter((fact) => !seen.facts.some((read) => isNear(read, fact, 0.005)))).toEqual([]);
});

test('readings are off by about a millimetre, and a seed repeats them', async () => {
  const world = await bare('graspable');
  const idle = () => play(world, 1, () => Array.from({ length: 100 }, (): Action => ['put_down']));
  const heights = idle().steps.map(({ reply }) => (reply.facts[0][2] as number[])[1]);
  expect(deviation(Float64Array.from(heights))).toBeCloseTo(0.001, 3);
  expect(idle()).toEqual(idle());
});

describe('a goal is the poses in which the task is done', () => {
  test('towers', async () => {
    const episode = play(await bare('towers'), 1, ({ goal }) =>
      goal!.slice(1).flatMap(([, top], i): Action[] => [
        ['grab', top],
        ['put_on', goal![i][1], 0],
      ]),
    );
    expect(endOf(episode)).toEqual({ terminated: true, met: [true, true, true, true] });
  });

  test('graspable', async () => {
    const world = await bare<Stacks>('graspable');
    const episode = play(world, 1, ({ goal }) => {
      const blocks = world.scenario.towers.flat().sort((a, b) => b.at.y - a.at.y);
      const wanted = blocks.find(({ name }) => name === goal![0][1])!;
      const higher = blocks.filter(({ at }) => at.y > wanted.at.y);
      return [...higher.flatMap(({ name }): Action[] => [['grasp', name], ['put_down']]), ['grasp', wanted.name]];
    });
    expect(endOf(episode)).toEqual({ terminated: true, met: [true] });
  });

  test('tool, whose judge then finds the block that was pushed in', async () => {
    const world = await bare<Tunnels>('tool:3');
    const episode = play(world, 1, ({ facts, goal }) => {
      const laneAt = (place: unknown) =>
        facts.find(
          ([name, , at]) => name === 'lane_at' && isNear((at as number[])[2], (place as number[])[2], 0.02),
        )![1];
      const blocks = facts.filter(([name]) => name === 'at');
      const [[, stuck, exit], [, parcel, address]] = goal!;
      const [, spare, home] = blocks.find(([, name]) => name !== stuck && name !== parcel)!;
      const carry = (block: Fact[number], from: unknown, to: unknown): Action[] => [
        ['go', laneAt(from)],
        ['pick', block],
        ['go', laneAt(to)],
        ['put', block],
      ];
      return [
        ...carry(spare, home, exit),
        ['push', spare],
        ...carry(parcel, blocks.find(([, name]) => name === parcel)![2], address),
      ];
    });
    expect(endOf(episode)).toEqual({ terminated: true, met: [true, true] });

    const scoreOf = async (body: string) => {
      const theory = `zork(X, Plan) :- member(Action-Goals, Plan), arg(_, Action, X), ${body}.`;
      const scene = sceneOf(episode, world.scenario.tools, true);
      return (await agreements({ theory, concepts: [{ name: 'zork', arity: 2 }] }, [[scene]]))[0];
    };
    expect(await scoreOf('\\+ (member(Goal, Goals), arg(_, Goal, X))')).toBe(1);
    expect(await scoreOf('true')).toBeLessThan(0.9);
  });
});

test.each([
  ['graspable', 'at(A, [_, High, _]), at(B, [_, Low, _]), High > Low + 0.05'],
  ['towers', 'size(A, [Width, _, _]), abs(B) < Width / 2'],
])('the concept of %s can be stated in poses and sizes', async (name, body) => {
  const theory = `:- dynamic([at/2, size/2]). zork(A, B) :- ${body}.`;
  const score = await agreement({ theory, concepts: [{ name: 'zork', arity: 2 }] }, bareName(name), PLAIN, 1);
  expect(score).toBeGreaterThanOrEqual(AGREED);
});

describe('the option', () => {
  test('is kept by a run, for resuming and for play', async () => {
    const out = join(scratch(), 'run');
    expect(wundt(['discover', 'graspable:5', '--bare', '--steps', '2', '--out', out]).status).toBe(0);
    const { summary } = await discover('graspable:5', { out, resume: true, steps: 4 });
    expect(summary).toMatchObject({ world: 'bare-graspable', steps: 4 });
    expect(readFileSync(join(out, 'experience.jsonl'), 'utf8')).not.toContain('on_floor');
    const goalIn = async (options: { bare?: boolean }) => {
      const [stop, goals] = [new AbortController(), [] as unknown[]];
      const onStep = ({ goal }: { goal?: readonly Fact[] }) => (goals.push(goal![0][0]), stop.abort());
      await act(out, 'graspable:5', { ...options, onStep, signal: stop.signal });
      return goals[0];
    };
    expect([await goalIn({}), await goalIn({ bare: false })]).toEqual(['at', 'holding']);
  });

  test('is refused where there is no bare form', async () => {
    await expect(check('mobility', { bare: true })).rejects.toThrow('mobility has no bare form');
    await expect(discover({ exec: 'true' }, { bare: true })).rejects.toThrow('only a built-in world');
    expect(wundt(['discover', '--log', 'log.csv', '--bare']).stderr).toContain('does not go with --log');
  });
});
