import { Command, Option } from 'commander';
import { benchDatabase } from './database.js';
import { benchFaults, benchScale } from './generated.js';
import { benchInvention } from './invention/bench.js';
import { benchDisguise, benchFolds, benchHeldOut, benchNoisy, benchOptimal } from './quality.js';
import type { Setup } from './setup.js';
import { benchSpeed } from './speed.js';
import { benchNopi, benchNumSynth, benchUnseen } from './tested.js';

const WITH_DATA = {
  speed: benchSpeed,
  optimal: benchOptimal,
  'held-out': benchHeldOut,
  disguise: benchDisguise,
  noisy: benchNoisy,
  mutagenesis: (setup: Setup) => benchFolds(setup, 'mutagenesis'),
  carcinogenesis: (setup: Setup) => benchFolds(setup, 'carcinogenesis'),
  unseen: benchUnseen,
  nopi: benchNopi,
  numsynth: benchNumSynth,
};
const GENERATED = { scale: benchScale, database: benchDatabase, faults: benchFaults };
const PARTS = [...Object.keys(WITH_DATA), 'invention', ...Object.keys(GENERATED)];

const { only, ...options } = new Command('npm run bench -- learn')
  .description('Measures `wundt learn` against its targets. With no options, on generated tasks alone.')
  .option('--data <folder>', 'holds popper/, aleph/, nopi/, numsynth/, unseen/ and popper-sizes.tsv')
  .option(
    '--judge <file>',
    'a module for `swipl -g program:main -t halt JUDGE -- BK PROGRAM EXAMPLES`, which prints JSON with tp, fn, tn, fp, size, memorised and accuracy',
  )
  .option('--popper <command>', "what starts Popper, such as 'python popper.py'")
  .option('--aleph <file>', "Aleph 5's source, for swipl")
  .option('--tasks <pattern>', 'only the Popper tasks whose names match')
  .option('--peer-cache <file>', "keeps the peers' scores between runs, and never their times")
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(PARTS).default(PARTS))
  .parse()
  .opts<Partial<Setup> & { only: string[] }>();

const { data, judge } = options;
for (const [name, part] of Object.entries(WITH_DATA).filter(([key]) => only.includes(key))) {
  console.log(`\n## ${name}\n`);
  if (data && judge) await part({ ...options, data, judge });
  else console.log('Skipped: needs --data and --judge.');
}
if (only.includes('invention')) {
  console.log('\n## invention\n');
  if (judge) await benchInvention({ ...options, data: data ?? '', judge });
  else console.log('Skipped: needs --judge.');
}
for (const [name, part] of Object.entries(GENERATED).filter(([key]) => only.includes(key))) {
  console.log(`\n## ${name}\n`);
  await part();
}
