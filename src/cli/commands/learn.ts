import type { Command } from 'commander';
import { exampleFile, examples } from '../help.js';
import { encodingOption, seconds, seed, wholeNumber } from '../options.js';
import type { LearnFlags } from '../learn/run.js';

export function addLearnCommand(program: Command): void {
  program
    .command('learn')
    .description('learn a Prolog program from examples and background knowledge')
    .argument(
      '<task>',
      'a folder with exs.pl, bk.pl and perhaps bias.pl, an Aleph or Progol file, CSV tables, a SQLite database, or triples',
    )
    .option('--target <table.column>', 'the column of a table, or the relation of triples, to explain')
    .option('--sql', 'with tables: print a query for SQLite, not a program')
    .option('--timeout <seconds>', 'stop after this long, with the best program so far', seconds)
    .option('--noisy', 'labels may be wrong: minimise size plus errors')
    .option('--optimal', 'go on until the program is proved smallest')
    .option('--test <file>', 'also score the program on the examples in this file')
    .option('--folds <n>', 'also cross-validate, with this many folds', wholeNumber(2, 1000))
    .option('--seed <n>', 'with --folds: how examples are dealt', seed, 1)
    .addOption(encodingOption())
    .option('--verbose', 'report each better program as it is found')
    .addHelpText('after', () => examples(`wundt learn ${exampleFile('courses.pl')}`))
    .action(async (task: string, flags: LearnFlags) => {
      const { runLearn } = await import('../learn/run.js');
      process.exitCode = await runLearn(task, flags);
    });
}
