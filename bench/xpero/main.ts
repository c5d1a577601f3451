import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { seconds as secondsOption, wholeNumber } from '../../src/cli/options.js';
import { mean } from '../../src/logic/sums.js';
import { bareName } from '../../src/worlds/built-in.js';
import { inTurn, outOf, type Timed } from '../insight/runs.js';
import { printTable } from '../measure.js';
import { DISGUISED, PLAIN, type Disguise } from './agreement.js';
import { EXACT_WORLDS } from './exact-worlds.js';
import { exactness, findingOf, FULL_WORLDS, runIn, WORLDS } from './trials.js';

const TARGET_SECONDS = 30;
const PARTS = {
  plain: () => discoveries(chosen(WORLDS), PLAIN),
  disguised: () => discoveries(chosen(WORLDS), DISGUISED),
  full: () => discoveries(chosen(FULL_WORLDS), PLAIN, options.timeout),
  bare: () => discoveries(chosen([...WORLDS, ...FULL_WORLDS]).map(bareName), PLAIN, options.timeout),
  transfer,
  exact,
};

const options = new Command('npm run bench -- xpero')
  .option('--seeds <n>', 'runs of each world', wholeNumber(1), 20)
  .option('--first-seed <n>', 'the learners were developed on seeds below 100', wholeNumber(0), 101)
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(Object.keys(PARTS)))
  .addOption(
    new Option('--worlds <names...>', 'the worlds to run them on').choices([
      ...WORLDS,
      ...FULL_WORLDS,
      ...Object.keys(EXACT_WORLDS),
    ]),
  )
  .option('--timeout <seconds>', 'for learning, and again for play, in the parts full and bare', secondsOption, 60)
  .option('--theories <folder>', 'where to leave the theory of each undisguised run')
  .parse()
  .opts<{ seeds: number; firstSeed: number; timeout: number; only?: string[]; worlds?: string[]; theories?: string }>();
const seeds = Array.from({ length: options.seeds }, (_, i) => options.firstSeed + i);
const chosen = (names: readonly string[]): string[] => names.filter((name) => options.worlds?.includes(name) ?? true);
const plainRuns = new Map<string, Timed>();

async function discoveries(worlds: readonly string[], disguise: Disguise, timeoutSeconds?: number): Promise<void> {
  const rows = [];
  for (const world of worlds) {
    const results = await inTurn(seeds, async (seed) => {
      const run = await (disguise === PLAIN ? plainRun(world, seed, timeoutSeconds) : runIn(world, disguise, { seed }));
      const result = {
        ...(await findingOf(run, world, disguise, timeoutSeconds)),
        steps: run.summary.steps,
        seconds: run.seconds,
      };
      console.error(`${world}, seed ${seed}: ${JSON.stringify(result)}`);
      return result;
    });
    const of = (field: 'steps' | 'seconds' | 'agreement' | 'solved'): number[] =>
      results.flatMap((result) => result[field] ?? []);
    rows.push({
      world,
      discovered: outOf(results, ({ discovered }) => discovered),
      'least agreement': Math.min(...of('agreement')).toFixed(3),
      [`within ${TARGET_SECONDS} s`]: outOf(results, ({ seconds }) => seconds <= TARGET_SECONDS),
      'mean s': mean(of('seconds')).toFixed(1),
      'most s': Math.max(...of('seconds')).toFixed(1),
      'mean steps': mean(of('steps')).toFixed(0),
      'larger goals reached': of('solved').length > 0 ? mean(of('solved')).toFixed(2) : '',
    });
  }
  printTable(rows);
}

async function plainRun(name: string, seed: number, timeoutSeconds?: number): Promise<Timed> {
  const key = `${name}-${seed}`;
  if (!plainRuns.has(key)) plainRuns.set(key, await runIn(name, PLAIN, { seed, timeoutSeconds }));
  if (options.theories) writeFileSync(join(options.theories, `${key}.pl`), plainRuns.get(key)!.theory);
  return plainRuns.get(key)!;
}

async function transfer(): Promise<void> {
  const rows = [];
  for (const world of chosen(['obstacle', 'train'])) {
    const pairs = await inTurn(seeds, async (seed) => {
      const run = await runIn(world, PLAIN, { seed, from: await plainRun('movable', seed) });
      const [alone, after] = [await plainRun(world, seed), run].map(({ summary }) => summary.steps);
      const { agreement, discovered } = await findingOf(run, world, PLAIN);
      console.error(`${world}, seed ${seed}: ${alone} steps alone, ${after} after movable, agreement ${agreement}`);
      return { alone, after, discovered };
    });
    const [alone, after] = (['alone', 'after'] as const).map((side) => mean(pairs.map((pair) => pair[side])));
    rows.push({
      world,
      'steps to converge': `${after.toFixed(0)} of ${alone.toFixed(0)} (${(after / alone).toFixed(2)})`,
      discovered: outOf(pairs, ({ discovered }) => discovered),
    });
  }
  printTable(rows);
}

async function exact(): Promise<void> {
  const rows = [];
  for (const world of chosen(Object.keys(EXACT_WORLDS))) {
    const results = await inTurn(seeds, async (seed) => {
      const { run, share } = await exactness(world, seed);
      const result = { share, steps: run.summary.steps, seconds: run.seconds };
      console.error(`${world}, seed ${seed}: ${JSON.stringify(result)}`);
      return result;
    });
    rows.push({
      world,
      exact: outOf(results, ({ share }) => share === 1),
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
