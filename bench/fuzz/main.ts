// Feeds each parser mutated inputs, and fails on anything but a result or an error with its place.
import { Command, Option } from 'commander';
import { allOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { fuzz } from './fuzz.js';
import { READERS } from './readers.js';

const flags: { inputs: number; seed: number; only?: string[] } = new Command('npm run bench -- fuzz')
  .option('--inputs <n>', 'for each reader', Number, 100_000)
  .option('--seed <n>', 'for the mutations', Number, 1)
  .addOption(new Option('--only <readers...>', 'run only these').choices(READERS.map(({ name }) => name)))
  .parse()
  .opts();

const rows = [];
for (const reader of READERS.filter(({ name }) => flags.only?.includes(name) ?? true)) {
  const start = process.cpuUsage();
  const { read, refused, faults } = await fuzz(reader, flags);
  const { user, system } = process.cpuUsage(start);
  for (const [fault, input] of faults) console.error(`${reader.name}: ${fault}\n  ${JSON.stringify(input)}`);
  if (faults.size > 0) process.exitCode = 1;
  rows.push({
    reader: reader.name,
    read,
    refused,
    faults: faults.size,
    'processor s': ((user + system) / 1e6).toFixed(1),
  });
}
printTable(rows);
reportFigure(
  'fuzz',
  allOf(rows, ({ faults }) => faults === 0),
);
