import { Option, type Command } from 'commander';
import { MODEL_KINDS } from '../../numeric/kinds.js';
import { listed } from '../../views/words.js';
import { exampleFile, examples } from '../help.js';
import { encodingOption, nameList, notEmpty, oneOf, seconds, sheetOption, wholeNumber } from '../options.js';
import { runWorker } from '../run-worker.js';
import type { FitFlags } from '../workers/fit.js';

export function addFitCommand(program: Command): void {
  program
    .command('fit')
    .description('learn a tree, rules, a qualitative model or an equation from a table')
    .argument('<table>', 'a CSV file or an .xlsx workbook')
    .option('--target <column>', 'the column to explain (default: the last or, with --time, each in turn)')
    .option('--inputs <columns>', 'explain it by these columns only, such as age,weight', nameList)
    .option('--ignore <columns>', 'leave these columns out', nameList)
    .option('--model <name>', `${listed(MODEL_KINDS, 'or')} (default: the shortest of the best)`, oneOf(MODEL_KINDS))
    .option('--time <column>', "the column of time: model the target's rate of change, by default as an equation")
    .option('--run <column>', 'with --time: the column that names the runs (default: found if the rows need sorting)')
    .option('--order <n>', 'with --time: 2 for the second derivative (default: 1)', wholeNumber(1, 2))
    .option(
      '--timeout <seconds>',
      'search this long for an equation, on every core, unless the law is found sooner',
      seconds,
    )
    .option('--header', 'the first row names the columns (default: unless it is like the rows below)')
    .option('--no-header', 'the first row is data')
    .addOption(sheetOption())
    .addOption(encodingOption())
    .optionsGroup('Output:')
    .addOption(
      new Option('--predict <table>', 'print CSV with a prediction for each row of this file').conflicts('clauses'),
    )
    .option('--probabilities', 'with --predict: add a column for the probability of each class')
    .option('--clauses', 'print the model as Prolog')
    .option('--svg <folder>', 'write pictures of the model, and of its fit against the data', notEmpty)
    .addHelpText('after', () => examples(`wundt fit ${exampleFile('tables/throws.csv')} --target range --model m5`))
    .action((file: string, flags: FitFlags) => runWorker('fit', file, flags));
}
