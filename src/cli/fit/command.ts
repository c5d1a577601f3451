import { Option, type Command } from 'commander';
import { MODEL_KINDS } from '../../numeric/kinds.js';
import { wholeNumber } from '../options.js';
import type { FitFlags } from './flags.js';

export function addFitCommand(program: Command): void {
  program
    .command('fit')
    .summary('learn a tree, rules, a qualitative model or an equation from a table')
    .description('Learns a model of one column of a table from the others.')
    .argument('<table>', 'a CSV file with a header')
    .option('--target <column>', 'the column to explain (default: the last or, with --time, each in turn)')
    .addOption(
      new Option('--model <name>', 'the kind of model (default: compare them, and take the shortest)').choices(
        MODEL_KINDS,
      ),
    )
    .option('--time <column>', "the column of time: model the target's rate of change, by default as an equation")
    .option('--order <n>', 'with --time: 2 for the second derivative', wholeNumber(1, 2))
    .addOption(
      new Option('--predict <table>', 'print CSV with a prediction for each row of this file').conflicts('clauses'),
    )
    .option('--clauses', 'print the model as Prolog')
    .option('--svg <folder>', 'write pictures of the model, and of its fit against the data')
    .action(async (file: string, flags: FitFlags) => {
      const { runFit } = await import('./run.js');
      process.exitCode = await runFit(file, flags);
    });
}
