// Measures `wundt fit` against functions and equations that are known.
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { benchLaws } from './equations.js';
import { benchRecovery, lawsIn } from './feynman.js';
import { DEVELOPMENT_LAWS, FRESH_FIELDS, FRESH_LAWS, OTHER_FIELDS } from './laws.js';
import { benchOdes } from './odes.js';
import { benchTables } from './public-tables.js';
import { benchSigns } from './signs.js';
import { benchSize } from './size.js';
import { benchWorlds } from './worlds.js';

const PARTS = {
  signs: () => benchSigns(flags.seeds),
  laws: () => benchLaws('fit/laws', DEVELOPMENT_LAWS, flags),
  fresh: () => benchLaws('fit/fresh', FRESH_LAWS, flags),
  odes: () =>
    flags.odebench === undefined
      ? console.log('No --odebench was given.\n')
      : benchOdes({ ...flags, file: flags.odebench }),
  feynman: () =>
    flags.feynman !== undefined && benchRecovery(basename(flags.feynman, '.csv'), lawsIn(flags.feynman), flags),
  fields: () => benchRecovery('fields', OTHER_FIELDS, flags),
  'fresh-fields': () => benchRecovery('fresh-fields', FRESH_FIELDS, flags),
  tables: () => flags.tables !== undefined && benchTables(flags.tables, flags.rscript),
  size: () => benchSize(flags.rows),
  worlds: () => benchWorlds(flags.seeds),
};

interface Flags {
  readonly seeds: number;
  readonly seed: number;
  readonly even: boolean;
  readonly odebench?: string;
  readonly feynman?: string;
  readonly tables?: string;
  readonly rscript?: string;
  readonly python?: string;
  readonly noise: number;
  readonly systems?: string;
  readonly timeout?: number;
  readonly rows: number;
  readonly only?: string[];
}

const flags: Flags = new Command('npm run bench -- fit')
  .option('--seeds <n>', 'signs and worlds: how many', Number, 10)
  .option('--seed <n>', 'laws: for the tables', Number, 1)
  .option('--even', "laws: noise in proportion to the target's deviation, not to each value", false)
  .option('--odebench <file>', "odes: ODEBench's JSON file, with its trajectories")
  .option('--python <command>', 'odes: a Python that has PySINDy, to compare with')
  .option('--noise <share>', "odes: noise in proportion to each value; feynman: to the target's deviation", Number, 0)
  .option('--systems <ids>', 'odes and feynman: only these, such as 1,56')
  .option('--feynman <file>', "feynman: AI Feynman's FeynmanEquations.csv or BonusEquations.csv")
  .option('--timeout <seconds>', 'feynman and fields: how long each search may go on', Number)
  .option(
    '--tables <folder>',
    "tables: CSV files whose last column is the target; the folder's name is that of the figure",
  )
  .option('--rscript <command>', 'tables: an Rscript that has C50 and Cubist, to compare with')
  .option('--rows <n>', 'size: the rows of the table', Number, 100_000)
  .addOption(new Option('--only <parts...>', 'run only these').choices(Object.keys(PARTS)))
  .parse()
  .opts();

for (const [name, part] of Object.entries(PARTS)) if (flags.only?.includes(name) ?? true) await part();
