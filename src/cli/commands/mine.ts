import { Command, Option, type ParseOptionsResult } from 'commander';
import { InputError } from '../../logic/input-error.js';
import { FORMATS } from '../../tools/graph-files.js';
import { listed } from '../../views/words.js';
import { exampleFile, examples } from '../help.js';
import { encodingOption, nameList, notEmpty, oneOf, seconds, share, sheetOption, wholeNumber } from '../options.js';
import { runWorker } from '../run-worker.js';
import type { MineFlags } from '../workers/mine.js';

/** Options of the C and the Python Subdue that have no counterpart here. */
const UNSUPPORTED = [
  'inc',
  'recursion',
  'variables',
  'relations',
  'temporal',
  'writecompressed',
  'writeinstances',
  'writepattern',
];
/** In the order in which Subdue numbers them. */
const MEASURES = ['mdl', 'size', 'setcover'];

/** Also takes long options with one dash, as Subdue writes them. */
class MineCommand extends Command {
  override parseOptions(args: string[]): ParseOptionsResult {
    const respelled = args.map((arg, i) => {
      const name = /^--?([a-z]{2,})$/.exec(arg)?.[1];
      if (name === undefined || args.slice(0, i).includes('--')) return arg;
      if (UNSUPPORTED.includes(name)) throw new InputError(`Subdue's option ${arg} is not supported`);
      return name === 'numbest' ? '--nsubs' : `--${name}`;
    });
    return super.parseOptions(respelled);
  }
}

function measure(text: string): string {
  return MEASURES[Number(text) - 1] ?? oneOf(MEASURES)(text);
}

export function addMineCommand(program: Command): void {
  const command = new MineCommand('mine')
    .copyInheritedSettings(program)
    .description('find the substructures that best describe a graph')
    .argument('<file>', 'a graph or molecules in one of the formats below, or the folder of a TU dataset')
    .optionsGroup('Input:')
    .option('--format <name>', `${listed(FORMATS, 'or')} (default: by the file's name and content)`, oneOf(FORMATS))
    .addOption(sheetOption())
    .addOption(encodingOption())
    .option('--undirected', 'read edges as undirected, unless the file states their direction')
    .option('--vertex-label <names>', 'the attributes that label a vertex, or none', nameList)
    .option('--edge-label <names>', 'the attributes or columns that label an edge, or none', nameList)
    .option(
      '--source <column>',
      "CSV: the column of an edge's source, by its name or, without a header, its number",
      notEmpty,
    )
    .option('--target <column>', 'CSV: the same for its target', notEmpty)
    .option(
      '--positive <class>',
      'TU, CSV and molecules: graphs of this class are positive examples, the others negative',
    )
    .option('--class <column>', 'CSV and molecules: the column or data field that holds it (default: class)', notEmpty)
    .option('--attributes <names>', 'Prolog: predicates whose last argument is a value, such as shape,colour', nameList)
    .option('--ps <file>', 'compress with these predefined patterns first')
    .optionsGroup('Search:')
    .option('--eval <measure>', 'mdl or 1, size or 2, setcover or 3 (default: mdl)', measure)
    .option('--iterations <n>', 'mine and compress this many times; 0: until nothing is gained', wholeNumber(0), 1)
    .option('--threshold <share>', 'the share of a pattern in which an instance may differ', share, 0)
    .option('--overlap', 'let instances share vertices and edges')
    .option('--minsize <n>', 'the fewest vertices of a pattern', wholeNumber(1))
    .option('--maxsize <n>', 'the most vertices of a pattern', wholeNumber(1))
    .option('--min-instances <n>', 'the fewest positive instances of a pattern (default: 2)', wholeNumber(1))
    .option('--beam <n>', 'patterns of each size that the first pass grows', wholeNumber(1), 4)
    .option('--valuebased', 'keep the best values in the beam, with all patterns that have them')
    .option('--limit <n>', "patterns to grow in each iteration (default: set by the graph's size)", wholeNumber(1))
    .option('--prune', 'drop a pattern that is worse than the one it grew from')
    .option('--timeout <seconds>', 'stop after this long, with the best patterns so far', seconds)
    .optionsGroup('Output:')
    .option('--nsubs <n>', 'how many patterns to give', wholeNumber(1), 3)
    .option('--no-distinct', 'also give fragments and variants of better patterns')
    .option('--output <level>', '1: the best pattern only; 3 and up: list every instance', wholeNumber(1, 5), 2)
    .addOption(new Option('--json', 'print JSON').conflicts('clauses'))
    .option('--clauses', 'print a Prolog clause for each pattern')
    .option('--out <file>', 'write the best pattern of each iteration as a .g file', notEmpty)
    .option('--svg <folder>', 'write a picture of each pattern', notEmpty)
    .option('--compress', 'write the compressed graph beside the input, as FILE.cmp')
    .addHelpText('after', '\nEach option also works with one dash, as in Subdue.')
    .addHelpText('after', () => examples(`wundt mine ${exampleFile('pets.csv')}`))
    .action((file: string, flags: MineFlags) => runWorker('mine', file, flags));
  program.addCommand(command);
}
