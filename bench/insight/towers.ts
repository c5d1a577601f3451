// Blocks: laws from 4 pieces, judged on 12, and used to build towers from 12 and 50.
import { act, type World, type WorldSource } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { printClause } from '../../src/logic/syntax/printer.js';
import { ProcessWorld } from '../../src/worlds/process-world.js';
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
const RANDOM_EPISODES = 100;

export interface Outside {
  /** A command that serves a blocks world, and takes `--size N`. */
  readonly blocks?: string;
  /** A script that takes a theory's file and a world's command, and prints the two shares as JSON. */
  readonly judge?: string;
}

export async function towers(seeds: readonly number[], outside: Outside): Promise<void> {
  const source = (size: number): WorldSource =>
    outside.blocks ? { exec: `${outside.blocks} --size ${size}` } : symbolicWorld('blocks', size);
  const runs = await inTurn(seeds, (seed) => learn(source(LEARNED_ON), STEPS, { seed }));
  const shares = await inTurn(runs, ({ theory }) => judgedOnce(theory, 'towers', () => scored(theory, outside)));
  printTable([
    {
      blocks: `${LEARNED_ON} pieces`,
      converged: outOf(runs, ({ summary }) => summary.stopped === 'converged'),
      'steps (most)': spread(runs.map(({ summary }) => summary.steps)),
      [`right on ${JUDGED_ON}`]: outOf(shares, isRight),
      'worst shares': worst(shares),
      'invents clear': outOf(runs, hasClear),
      'seconds (most)': spread(
        runs.map(({ seconds }) => seconds),
        1,
      ),
    },
  ]);
  printTable(
    await inTurn(TOWERS, async ({ size, episodes }) => {
      const plays = await inTurn(runs, (run) => played(run, source(size), episodes));
      return {
        pieces: size,
        built: `${plays.reduce((sum, { solved }) => sum + solved, 0)}/${episodes * runs.length}`,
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

/** A concept of one piece that holds only if nothing is on it, whatever its name. */
function hasClear({ learned }: Timed): boolean {
  const clauses = learned.concepts.flatMap((concept) => concept.clauses.map(printClause));
  return clauses.some((clause) => /^\w+\((\w+)\) :-.*\\\+ on\(_, \1\)/s.test(clause));
}

/** With the processor time of each episode, planning and acting together. */
async function played(
  run: Timed,
  world: WorldSource,
  episodes: number,
): Promise<{ solved: number; meanSteps: number; seconds: number[] }> {
  const starts: number[] = [];
  const onProgress = (begun: number): void => void (starts[begun + 1] = processorSeconds());
  starts[0] = processorSeconds();
  const performance = await act(run, world, { episodes, seed: run.summary.seed, onProgress });
  starts[episodes + 1] = processorSeconds();
  return { ...performance, seconds: starts.slice(2).map((end, i) => end - starts[i + 1]) };
}

async function scored(theory: string, outside: Outside): Promise<Shares> {
  if (!outside.judge || !outside.blocks) return using(JUDGED_ON, outside, (world) => judge(theory, world));
  return judgedOutside(outside.judge, theory, `${outside.blocks} --size ${JUDGED_ON}`);
}

async function builtAtRandom(world: World): Promise<number> {
  const [description, random] = [await world.describe(), new Random(1)];
  let built = 0;
  for (let episode = 0; episode < RANDOM_EPISODES; episode++) {
    let seen = await world.reset(episode);
    while (!seen.terminated && !seen.truncated) seen = await world.step(anyAction(description, seen, random));
    built += Number(seen.terminated === true);
  }
  return built;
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
