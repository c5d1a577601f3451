import { Command, Option } from 'commander';
import { wholeNumber } from '../../src/cli/options.js';
import { disguises, invention, noise, transfer, worlds } from './laws.js';
import { speed } from './speed.js';
import { towers, type Outside } from './towers.js';
import { values } from './values.js';
import { designOf, DESIGNS } from './worlds/index.js';

const PARTS = {
  towers: () => towers(seeds, options),
  worlds: () => worlds(seeds, designs),
  invention: () => invention(seeds, designs),
  transfer: () => transfer(seeds),
  disguises: () => disguises(seeds, designs),
  noise: () => noise(seeds, designs),
  values: () => values(seeds),
  speed: () => speed(designs),
};

const options = new Command('npm run bench -- insight')
  .option('--seeds <n>', 'runs of each world', wholeNumber(1), 20)
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(Object.keys(PARTS)))
  .addOption(new Option('--worlds <names...>', 'the worlds to run them on').choices(DESIGNS.map(({ name }) => name)))
  .option('--blocks <command>', "serves a blocks world and takes --size N, for `towers` in place of the suite's own")
  .option('--judge <script>', "scores the laws of that world in place of the suite's own judge")
  .parse()
  .opts<Outside & { seeds: number; only?: string[]; worlds?: string[] }>();
const seeds = Array.from({ length: options.seeds }, (_, i) => i + 1);
const designs = options.worlds?.map(designOf) ?? DESIGNS;
for (const [name, part] of Object.entries(PARTS)) if (options.only?.includes(name) ?? true) await part();
