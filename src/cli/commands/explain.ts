import type { Command } from 'commander';
import { textOrFile } from '../facts.js';
import { examples, FIRST_RUN } from '../help.js';
import { wholeNumber } from '../options.js';
import { warn } from '../progress.js';

interface Options {
  readonly state?: string;
  readonly step?: number;
  readonly action?: string;
  readonly json?: boolean;
}

export function addExplainCommand(program: Command): void {
  program
    .command('explain')
    .description('say what a run learned, or why it expects an action to work or fail')
    .argument('<run>', 'a run folder')
    .option('--state <facts>', 'facts in Prolog or JSON, or a file of them')
    .option('--step <n>', 'in place of --state: the state before this step of the run', wholeNumber(1))
    .option('--action <action>', 'the action to ask about, in Prolog or JSON (default: the one taken at --step)')
    .option('--json', 'print the result as JSON')
    .addHelpText(
      'after',
      examples(
        FIRST_RUN,
        'wundt explain first',
        'wundt explain first --step 12',
        "wundt explain first --action 'pick(a)' --state 'before(a, l1), facing(l2)'",
      ),
    )
    .action(run);
}

async function run(folder: string, { state, json, ...options }: Options): Promise<void> {
  const { explain } = await import('../../runs/explain/explain.js');
  const given = textOrFile(state);
  const { text, statements, open, expectation } = await explain(folder, {
    ...options,
    state: given.text,
    stateFile: given.file,
    onWarning: warn,
  });
  console.log(json ? JSON.stringify(expectation ?? { statements, open }) : text);
}
