// The commands as a user runs them, on a small and a large input. `experiment` and `studio` have figures of their own.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { reportFigure } from '../figures/report.js';
import { measureWundt, median, printTable } from '../measure.js';
import { DOMAIN, graph, problem, table, task } from './inputs.js';
import { predictionsPerSecond } from './serving.js';

const SIZES = {
  Small: { shirts: 3, steps: 200, facts: 1000, edges: 1000, rows: 200, towers: 4 },
  Large: { shirts: 30, steps: 10_000, facts: 400_000, edges: 200_000, rows: 50_000, towers: 12 },
};
type Size = (typeof SIZES)['Small'];

/** In order, since some read the run that `discover` makes. */
function commandsFor({ steps, towers }: Size): Record<string, string> {
  const world = '--pddl domain.pddl problem.pddl';
  return {
    check: `check ${world}`,
    discover: `discover ${world} --steps ${steps} --out run`,
    'discover --resume': `discover ${world} --steps ${steps + 1} --out run --resume`,
    'discover --log': 'discover --log run',
    'discover --method adc': `discover ${world} --steps ${steps} --method adc`,
    'discover towers': `discover towers:${towers} --steps 200`,
    explain: 'explain run',
    'explain --step': `explain run --step ${steps}`,
    act: `act run ${world}`,
    plan: 'plan run --step 1',
    export: 'export run --pddl',
    learn: 'learn task.pl',
    mine: 'mine graph.g',
    fit: 'fit table.csv',
  };
}

function writeInputs({ shirts, facts, edges, rows }: Size): void {
  const files = {
    'domain.pddl': DOMAIN,
    'problem.pddl': problem(shirts),
    'task.pl': task(facts),
    'graph.g': graph(edges),
    'table.csv': table(rows),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
}

async function timesFor(size: Size, isWanted: (name: string) => boolean): Promise<Map<string, string>> {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  process.chdir(folder);
  try {
    writeInputs(size);
    const commands = Object.entries(commandsFor(size)).filter(([name]) => isWanted(name));
    const times = new Map(
      commands.map(([name, line]) => {
        const { status, stderr, processorSeconds, megabytes } = measureWundt(line.split(' '));
        if (status !== 0) throw new Error(`wundt ${line} ended with status ${status}:\n${stderr}`);
        console.error(`wundt ${line}: ${processorSeconds.toFixed(2)} s`);
        return [name, `${processorSeconds.toFixed(2)} s, ${Math.round(megabytes)} MB`];
      }),
    );
    if (isWanted('serve')) times.set('serve', `${Math.round(await predictionsPerSecond('run'))} predictions a second`);
    return times;
  } finally {
    process.chdir(tmpdir());
    rmSync(folder, { recursive: true });
  }
}

const { only } = new Command('npm run bench -- commands')
  .option('--only <names...>', 'rows of the table; those that read a run need discover too')
  .parse()
  .opts<{ only?: string[] }>();

const help = median(Array.from({ length: 11 }, () => measureWundt(['--help']).seconds));
reportFigure('commands/help', { result: `${Math.round(1000 * help)} ms`, isMet: help <= 0.15 });
const isWanted = (name: string): boolean => only?.includes(name) ?? true;
const [small, large] = [await timesFor(SIZES.Small, isWanted), await timesFor(SIZES.Large, isWanted)];
printTable([...small].map(([name, time]) => ({ Command: name, Small: time, Large: large.get(name)! })));
if (isWanted('discover')) reportFigure('commands/discover', { result: large.get('discover')! });
const served = small.get('serve');
if (served) reportFigure('commands/serve', { result: served, isMet: Number.parseInt(served) >= 2000 });
