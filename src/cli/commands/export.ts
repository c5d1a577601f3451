import type { Command } from 'commander';
import { InputError } from '../../logic/input-error.js';
import { EXIT } from '../exit-status.js';
import { examples, FIRST_RUN } from '../help.js';
import { warn } from '../progress.js';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description("write a run's laws as a PDDL domain, for other planners")
    .argument('<run>', 'a run folder')
    .option('--pddl', 'as PDDL, in which each chance goes its likeliest way and numbers are those of PDDL 2.1')
    .option('--ppddl', 'as PPDDL, which keeps the chances')
    .option('--unfold', 'write invented predicates out where they are used, for planners without derived ones')
    .addHelpText('after', examples(FIRST_RUN, 'wundt export first --pddl'))
    .action(run);
}

async function run(folder: string, { pddl, ppddl, unfold }: Record<string, true | undefined>): Promise<void> {
  if (!pddl && !ppddl) throw new InputError('give the format: --pddl, or --ppddl to keep chances');
  const { exportPddl } = await import('../../runs/export.js');
  const { domain, actions, notes } = await exportPddl(folder, { unfold, probabilistic: ppddl, onWarning: warn });
  for (const note of notes) console.error(`note: ${note}`);
  if (actions > 0) process.stdout.write(domain);
  else process.exitCode = EXIT.nothingFound;
}
