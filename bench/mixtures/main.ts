// The agent in random worlds that mix traits: how many theories are right, and which pairs of traits fail.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { reportFigure } from '../figures/report.js';
import { outOf } from '../insight/runs.js';
import { printTable } from '../measure.js';
import { isFalseClaim, told, verdictsOf, withLimits, type Limits, type Verdict } from '../verdicts/verdict.js';
import { mixture } from './generate.js';
import { TRAIT_NAMES, type TraitName } from './traits.js';

const RIGHT_SHARE = 0.9;

const options = withLimits(new Command('npm run bench -- mixtures'))
  .option('--count <n>', 'worlds, with one run in each', wholeNumber(1), 200)
  .option('--first-seed <n>', 'the seed of the first world; take new ones for a held-out test', wholeNumber(0), 1)
  .addOption(new Option('--traits <names...>', 'give every world these, in this order').choices(TRAIT_NAMES))
  .parse()
  .opts<Limits & { count: number; firstSeed: number; traits?: TraitName[] }>();

const runs = Array.from({ length: options.count }, (_, i) => {
  const seed = options.firstSeed + i;
  const world = mixture(seed, options.traits);
  const subject = {
    name: world.traits.join('+'),
    open: () => world.open('learning'),
    openClean: () => world.open('judging'),
    examination: world.examination,
    countsRewards: true,
  };
  if (options.theories) {
    mkdirSync(options.theories, { recursive: true });
    writeFileSync(join(options.theories, `${subject.name}-${seed}.truth.pl`), world.truth);
  }
  return { subject, seed };
});
const rows = await verdictsOf(runs, options);

const having = (...traits: string[]): Verdict[] =>
  rows.filter(({ world }) => traits.every((trait) => world.split('+').includes(trait)));
const rightOf = (some: readonly Verdict[]): string => (some.length > 0 ? outOf(some, ({ right }) => right) : '');
const met = TRAIT_NAMES.filter((trait) => having(trait).length > 0);
console.log('Right, of the worlds that have both traits:\n');
printTable(
  met.map((trait) => ({
    trait,
    ...Object.fromEntries(met.map((other) => [other, rightOf(having(trait, other))])),
  })),
);

const falseClaims = rows.filter(isFalseClaim);
const right = rows.filter((row) => row.right).length;
const isMet = falseClaims.length === 0 && right >= RIGHT_SHARE * rows.length;
reportFigure('mixtures', { result: `${right} of ${rows.length}; ${falseClaims.length}`, isMet });
for (const row of falseClaims) console.log(`  ${told(row)}`);
if (!isMet) process.exitCode = 1;
