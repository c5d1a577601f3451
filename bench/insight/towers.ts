// Blocks: laws from 4 pieces, judged on 12, and used to build towers from 12 and 50.
import type { World, WorldSource } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { ProcessWorld } from '../../src/worlds/process-world.js';
import { term } from '../../test/consult.js';
import { allOf, reportFigure } from '../figures/report.js';
import { AGREED, agreements, inventedIn } from '../judge/concepts.js';
import { libraryOf } from '../library.js';
import { printTable } from '../measure.js';
import { judgedOutside } from '../verdicts/verdict.js';
import { anyAction, judge, type Shares } from './judge.js';
import { inTurn, isRight, judgedOnce, learn, outOf, processorSeconds, spread, worst, type Timed } from './runs.js';
import { symbolicWorld } from './worlds/index.js';

const [STEPS, LEARNED_ON, JUDGED_ON] = [150, 4, 12];
const TOWERS = [
  { size: 12, episodes: 10 },
  { size: 50, episodes: 3 },
];
const [RANDOM_EPISODES, SCENES] = [100, 10];

export interface Outside {
  /** A command that serves a blocks world, and takes `--size N`. */
  readonly blocks?: string;
  /** A script that takes a theory's file and a world's command, and prints the two shares as JSON. */
  readonly judge?: string;
}

export async function towers(seeds: readonly number[], outside: Outside): Promise<void> {
  const runs = await inTurn(seeds, (seed) => learnedBlocks(seed, outside));
  const clear = await inTurn(runs, (run) => clearness(run, outside));
  const shares = await inTurn(runs, ({ theory }) => scored(theory, outside));
  reportFigure('insight/towers', allOf(shares, isRight));
  printTable([
    {
      blocks: `${LEARNED_ON} pieces`,
      converged: outOf(runs, ({ summary }) => summary.stopped === 'converged'),
      'steps (most)': spread(runs.map(({ summary }) => summary.steps)),
      [`right on ${JUDGED_ON}`]: outOf(shares, isRight),
      'worst shares': worst(shares),
      'invents clear': outOf(clear, (agreement) => agreement >= AGREED),
      'seconds (most)': spread(
        runs.map(({ seconds }) => seconds),
        1,
      ),
    },
  ]);
  printTable(
    await inTurn(TOWERS, async ({ size, episodes }) => {
      const plays = await inTurn(runs, (run) => built(run, sourceOf(size, outside), episodes));
      const [solved, tried] = [plays.reduce((sum, play) => sum + play.solved, 0), episodes * runs.length];
      const slowest = Math.max(...plays.flatMap(({ seconds }) => seconds));
      reportFigure(`insight/towers-${size}`, {
        result: `${solved} of ${tried}, each within ${slowest.toFixed(2)} s`,
        isMet: solved >= 0.95 * tried && slowest <= 2,
      });
      return {
        pieces: size,
        built: `${solved}/${tried}`,
        steps: mean(plays.map(({ meanSteps }) => meanSteps)).toFixed(0),
        'seconds a tower (most)': spread(
          plays.flatMap(({ seconds }) => seconds),
          2,
        ),
        'built at random': `${await using(size, outside, builtAtRandom)}/${RANDOM_EPISODES}`,
      };
    }),
  );
}

export function sourceOf(size: number, { blocks }: Outside): WorldSource {
  return blocks ? { exec: `${blocks} --size ${size}` } : symbolicWorld('blocks', size);
}

export function learnedBlocks(seed: number, outside: Outside): Promise<Timed> {
  return learn(sourceOf(LEARNED_ON, outside), STEPS, { seed });
}

/** How well some invented predicate tells the pieces that have nothing on them. */
export function clearness(run: Timed, outside: Outside): Promise<number> {
  return using(JUDGED_ON, outside, async (world) => {
    const scenes = await inTurn([...Array(SCENES).keys()], async (seed) => {
      const { facts } = await world.reset(seed);
      const isClear = (piece: string): boolean => !facts.some(([name, , base]) => name === 'on' && base === piece);
      const pieces = [...new Set(facts.map(([, piece]) => String(piece)))];
      return {
        facts: facts.map(term),
        cases: pieces.map((piece) => ({ args: [term([piece])], holds: isClear(piece) })),
      };
    });
    return (await agreements(inventedIn(run), [scenes]))[0];
  });
}

/** With the processor time of each episode, planning and acting together. */
export async function built(
  run: Timed,
  world: WorldSource,
  episodes: number,
): Promise<{ solved: number; meanSteps: number; seconds: number[] }> {
  const [{ act }, starts] = [await libraryOf(), [] as number[]];
  const onProgress = (begun: number): void => void (starts[begun + 1] = processorSeconds());
  starts[0] = processorSeconds();
  const performance = await act(run, world, { episodes, seed: run.summary.seed, onProgress });
  starts[episodes + 1] = processorSeconds();
  return { ...performance, seconds: starts.slice(2).map((end, i) => end - starts[i + 1]) };
}

export function scored(theory: string, outside: Outside): Promise<Shares> {
  return judgedOnce(theory, `towers ${outside.blocks}`, () =>
    outside.judge && outside.blocks
      ? judgedOutside(outside.judge, theory, `${outside.blocks} --size ${JUDGED_ON}`)
      : using(JUDGED_ON, outside, (world) => judge(theory, world)),
  );
}

async function builtAtRandom(world: World): Promise<number> {
  const [description, random] = [await world.describe(), new Random(1)];
  let count = 0;
  for (let episode = 0; episode < RANDOM_EPISODES; episode++) {
    let seen = await world.reset(episode);
    while (!seen.terminated && !seen.truncated) seen = await world.step(anyAction(description, seen, random));
    count += Number(seen.terminated === true);
  }
  return count;
}

async function using<T>(size: number, { blocks }: Outside, work: (world: World) => Promise<T>): Promise<T> {
  if (!blocks) return work(symbolicWorld('blocks', size));
  const world = new ProcessWorld(`${blocks} --size ${size}`);
  try {
    return await work(world as World);
  } finally {
    await world.close();
  }
}
