import type { Command } from 'commander';
import { EXIT } from '../exit-status.js';
import { textOrFile } from '../facts.js';
import { examples, FIRST_RUN } from '../help.js';
import { notEmpty, wholeNumber } from '../options.js';
import { say, warn } from '../progress.js';

interface Options {
  readonly state?: string;
  readonly step?: number;
  readonly goal?: string;
  readonly json?: boolean;
}

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .description("find a way to a goal by a run's laws, and say what each action is for")
    .argument('<run>', 'a run folder')
    .option('--state <facts>', 'all that holds now, in Prolog or JSON, or a file of it')
    .option('--step <n>', 'in place of --state: the state before this step of the run', wholeNumber(1))
    .option('--goal <facts>', "what to make true, likewise (default: the state's goal, or the best reward)", notEmpty)
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        FIRST_RUN,
        'wundt plan first --step 1',
        "wundt plan first --state 'before(a, l1), facing(l1)' --goal 'holding(a)'",
      ),
    )
    .action(run);
}

async function run(folder: string, { state, step, goal, json }: Options): Promise<void> {
  const { plan } = await import('../../runs/ask/server.js');
  const { planText } = await import('../../views/explanation/plan.js');
  const { text, file } = textOrFile(state);
  const planned = await plan(folder, {
    state: text,
    stateFile: file,
    step,
    goal: textOrFile(goal).text,
    onWarning: warn,
  });
  console.log(json ? JSON.stringify(planned) : planText(planned));
  say(...planned.notes.map((note) => `note: ${note}`));
  if (!planned.plan) process.exitCode = EXIT.nothingFound;
}
