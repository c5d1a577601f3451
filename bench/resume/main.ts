// Kills, interrupts, starves and races runs. Each folder must then open, and resume to the files of an unbroken run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { increment } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { fullDisk, interrupt, kill, race, type Mishap } from './mishaps.js';
import { DESIGNS, Scenario } from './scenarios.js';

/** So many in a row befall one folder at most, which puts the later ones into a resumed run. */
const MOST_IN_A_ROW = 4;

const flags: Record<'kills' | 'signals' | 'fills' | 'races' | 'seed', number> & { smallDisk?: string } = new Command(
  'npm run bench -- resume',
)
  .option('--kills <n>', 'by SIGKILL', wholeNumber(0), 100)
  .option('--signals <n>', 'by SIGINT, SIGTERM or SIGHUP', wholeNumber(0), 15)
  .option('--fills <n>', 'of the disk', wholeNumber(0), 15)
  .option('--races <n>', 'of two runs for one folder', wholeNumber(0), 5)
  .option('--small-disk <folder>', 'an empty file system of about 10 MB to fill, in place of ulimit -f')
  .option('--seed <n>', 'for the moments', wholeNumber(0), 1)
  .parse()
  .opts();

const [root, random] = [mkdtempSync(join(tmpdir(), 'wundt-resume-')), new Random(flags.seed)];
const scenarios: Scenario[] = [];
for (const [i, design] of DESIGNS.entries()) scenarios.push(await Scenario.prepare(design, join(root, String(i))));
const rows = [
  await endure('killed', kill, flags.kills),
  await endure('interrupted', interrupt, flags.signals),
  await endure('out of room', fullDisk(flags.smallDisk !== undefined), flags.fills, flags.smallDisk),
  await endure('two runs', race, flags.races),
];
printTable(rows);
const total = (column: string): number => rows.reduce((sum, row) => sum + Number(row[column]), 0);
reportFigure('resume', { result: `${total('failures')} in ${total('times')}`, isMet: total('failures') === 0 });
rmSync(root, { recursive: true });

async function endure(
  name: string,
  mishap: Mishap,
  count: number,
  disk?: string,
): Promise<Record<string, string | number>> {
  const outcomes = new Map<string, number>();
  let [done, folders, failures] = [0, 0, 0];
  while (done + failures < count) {
    const scenario = scenarios[folders++ % scenarios.length];
    const folder = scenario.freshFolder(disk);
    try {
      for (let left = 1 + random.int(MOST_IN_A_ROW); left > 0 && done < count; left--) {
        const outcome = await mishap({ scenario, folder, random });
        if (outcome === undefined) break;
        increment(outcomes, outcome);
        done++;
        await scenario.open(folder);
      }
      scenario.finish(folder);
    } catch (error) {
      console.error(`${name}, ${scenario.name}:`, error);
      [failures, process.exitCode] = [failures + 1, 1];
    }
    rmSync(folder, { recursive: true, force: true });
  }
  const when = [...outcomes].map(([outcome, times]) => `${outcome}: ${times}`).sort();
  return { mishap: name, times: done, folders, failures, when: when.join('; ') };
}
