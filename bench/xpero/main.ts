import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { act, type DiscoverOptions } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { builtInWorld } from '../../src/worlds/built-in.js';
import { judge } from '../insight/judge.js';
import { learn, type Timed } from '../insight/runs.js';
import { cluttered, nonsense, renamed } from '../insight/worlds/disguises.js';
import { printTable } from '../measure.js';
import { agreement, type Disguise } from './agreement.js';
import { DISCOVERIES } from './discoveries.js';
import { EXACT_WORLDS, exactWorld } from './exact-worlds.js';
import { tool } from './tool.js';

const TARGET = { agreement: 0.98, seconds: 30 };
/** A run that has not converged by then is judged as it stands. */
const MOST_STEPS = 1000;
const PLAYED_EPISODES = 10;
/** The worlds in which the insight serves a goal. */
const PLAYED = ['obstacle', 'towers'];
const WORLDS = [...new Set(DISCOVERIES.map(({ world }) => world)), 'tool'];

const PLAIN: Disguise = { world: (world) => world, name: (name) => name };
const DISGUISED: Disguise = { world: (world) => renamed(cluttered(world)), name: nonsense };
const PARTS = { plain: () => discoveries(PLAIN), disguised: () => discoveries(DISGUISED), transfer, exact };

const options = new Command('npm run bench -- xpero')
  .option('--seeds <n>', 'runs of each world', wholeNumber(1), 20)
  .option('--first-seed <n>', 'the learners were developed on seeds below 100', wholeNumber(0), 101)
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(Object.keys(PARTS)))
  .addOption(
    new Option('--worlds <names...>', 'the worlds to run them on').choices([...WORLDS, ...Object.keys(EXACT_WORLDS)]),
  )
  .option('--theories <folder>', 'where to leave the theory of each plain run')
  .parse()
  .opts<{ seeds: number; firstSeed: number; only?: string[]; worlds?: string[]; theories?: string }>();
const seeds = Array.from({ length: options.seeds }, (_, i) => options.firstSeed + i);
const chosen = (names: readonly string[]): string[] => names.filter((name) => options.worlds?.includes(name) ?? true);
const plainRuns = new Map<string, Timed>();

interface Result {
  readonly agreement: number;
  readonly shortens: boolean;
  readonly steps: number;
  readonly seconds: number;
  readonly solved?: number;
}

async function discoveries(disguise: Disguise): Promise<void> {
  const rows = [];
  for (const world of chosen(WORLDS)) {
    const results: Result[] = world === 'tool' ? await tool(seeds, disguise.world) : [];
    for (const seed of world === 'tool' ? [] : seeds) results.push(await resultOf(world, seed, disguise));
    const count = (holds: (result: Result) => boolean): string => `${results.filter(holds).length}/${results.length}`;
    const of = (field: 'steps' | 'seconds' | 'agreement' | 'solved'): number[] =>
      results.flatMap((result) => result[field] ?? []);
    rows.push({
      world,
      discovered: count((result) => result.agreement >= TARGET.agreement && result.shortens),
      'least agreement': Math.min(...of('agreement')).toFixed(3),
      'within 30 s': count(({ seconds }) => seconds <= TARGET.seconds),
      'mean s': mean(of('seconds')).toFixed(1),
      'most s': Math.max(...of('seconds')).toFixed(1),
      'mean steps': mean(of('steps')).toFixed(0),
      'larger goals reached': of('solved').length > 0 ? mean(of('solved')).toFixed(2) : '',
    });
  }
  printTable(rows);
}

async function resultOf(world: string, seed: number, disguise: Disguise): Promise<Result> {
  const run = await runIn(world, seed, disguise);
  const larger = await builtInWorld(`${world}:${DISCOVERIES.find((each) => each.world === world)!.larger}`);
  const played = PLAYED.includes(world)
    ? await act(run, disguise.world(larger), { episodes: PLAYED_EPISODES, seed })
    : undefined;
  larger.close();
  const result = {
    agreement: await agreement(run, world, disguise, seed),
    shortens: run.summary.insights.some(({ bitsBefore, bitsAfter }) => bitsAfter < bitsBefore),
    steps: run.summary.steps,
    seconds: run.seconds,
    solved: played && played.solved / played.episodes,
  };
  console.error(
    `${world}, seed ${seed}: agreement ${result.agreement.toFixed(3)}, ${result.steps} steps, ${result.seconds.toFixed(1)} s${played ? `, solved ${played.solved}` : ''}`,
  );
  return result;
}

async function runIn(name: string, seed: number, disguise = PLAIN, more: DiscoverOptions = {}): Promise<Timed> {
  const key = disguise === PLAIN && !more.from ? `${name} ${seed}` : undefined;
  if (key && plainRuns.has(key)) return plainRuns.get(key)!;
  const world = await builtInWorld(name);
  const run = await learn(disguise.world(world), MOST_STEPS, { seed, ...more });
  world.close();
  if (key) plainRuns.set(key, run);
  if (key && options.theories) writeFileSync(join(options.theories, `${name}-${seed}.pl`), run.theory);
  return run;
}

async function transfer(): Promise<void> {
  const lastInsight = ({ learned }: Timed): number => Math.max(0, ...learned.insights.map(({ step }) => step));
  const rows = [];
  for (const world of chosen(['obstacle', 'train'])) {
    const pairs: { alone: Timed; after: Timed; agreed: number }[] = [];
    for (const seed of seeds) {
      const [alone, after] = [
        await runIn(world, seed),
        await runIn(world, seed, PLAIN, { from: await runIn('movable', seed) }),
      ];
      const agreed = await agreement(after, world, PLAIN, seed);
      pairs.push({ alone, after, agreed });
      console.error(
        `${world}, seed ${seed}: ${alone.summary.steps} steps alone, ${after.summary.steps} after movable, agreement ${agreed.toFixed(3)}`,
      );
    }
    const compared = (count: (run: Timed) => number): string => {
      const [alone, after] = (['alone', 'after'] as const).map((side) => mean(pairs.map((pair) => count(pair[side]))));
      return `${after.toFixed(0)} of ${alone.toFixed(0)} (${(after / alone).toFixed(2)})`;
    };
    rows.push({
      world,
      'steps to converge': compared(({ summary }) => summary.steps),
      'steps to the last insight': compared(lastInsight),
      discovered: `${pairs.filter(({ agreed }) => agreed >= TARGET.agreement).length}/${seeds.length}`,
    });
  }
  printTable(rows);
}

async function exact(): Promise<void> {
  const rows = [];
  for (const world of chosen(Object.keys(EXACT_WORLDS))) {
    const results = [];
    for (const seed of seeds) {
      const run = await learn(exactWorld(world), MOST_STEPS, { seed });
      const { changed, unchanged } = await judge(run.theory, exactWorld(world, true));
      results.push({ share: Math.min(changed, unchanged), steps: run.summary.steps, seconds: run.seconds });
      console.error(
        `${world}, seed ${seed}: ${changed.toFixed(3)} and ${unchanged.toFixed(3)}, ${run.summary.steps} steps, ${run.seconds.toFixed(1)} s`,
      );
    }
    rows.push({
      world,
      exact: `${results.filter(({ share }) => share === 1).length}/${results.length}`,
      'least share': Math.min(...results.map(({ share }) => share)).toFixed(3),
      'mean steps': mean(results.map(({ steps }) => steps)).toFixed(0),
      'mean s': mean(results.map(({ seconds }) => seconds)).toFixed(1),
    });
  }
  printTable(rows);
}

for (const [name, part] of Object.entries(PARTS)) {
  if (!(options.only?.includes(name) ?? true)) continue;
  console.log(`## ${name}\n`);
  await part();
}
