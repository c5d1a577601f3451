import type { Command } from 'commander';
import type { PddlOptions } from '../../views/pddl/rules.js';
import { EXIT } from '../exit-status.js';
import { examples, FIRST_RUN } from '../help.js';
import { warn } from '../progress.js';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description("write a run's laws as a PDDL domain, for other planners")
    .argument('<run>', 'a run folder')
    .requiredOption('--pddl', 'the format: a PDDL domain, with invented predicates as derived ones')
    .option('--unfold', 'write invented predicates out where they are used, for planners without derived ones')
    .option('--probabilistic', 'keep chances, as PPDDL; otherwise each goes its likeliest way')
    .addHelpText('after', examples(FIRST_RUN, 'wundt export first --pddl'))
    .action(run);
}

async function run(folder: string, { unfold, probabilistic }: PddlOptions): Promise<void> {
  const { exportPddl } = await import('../../runs/export.js');
  const { domain, actions, notes } = await exportPddl(folder, { unfold, probabilistic, onWarning: warn });
  for (const note of notes) console.error(`note: ${note}`);
  if (actions > 0) process.stdout.write(domain);
  else process.exitCode = EXIT.nothingFound;
}
