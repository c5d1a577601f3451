import type { Command } from 'commander';
import { examples, FIRST_RUN } from '../help.js';
import { SIGNALS } from '../interruption.js';
import { wholeNumber } from '../options.js';
import { warn } from '../progress.js';
import { outsideWorldOf, withOutsideWorld, type WorldOptions } from '../world-options.js';

export function addStudioCommand(program: Command): void {
  const command = program
    .command('studio')
    .description('watch an agent learn, in a page that only you can open')
    .argument('[runs...]', 'run folders to open, or folders that hold them')
    .option('--port <n>', '0 is any free one (default: 1879, or any if that is taken)', wholeNumber(0, 65_535));
  withOutsideWorld(command).addHelpText('after', examples(FIRST_RUN, 'wundt studio first')).action(run);
}

async function run(runs: string[], options: WorldOptions & { port?: number }): Promise<void> {
  const outside = outsideWorldOf(options);
  const { serveStudio } = await import('../../studio/server.js');
  const studio = await serveStudio({ runs, outside, port: options.port, onWarning: warn });
  // It listens before it gives its address. A second Ctrl-C finds no listener, and ends the process at once.
  const stopped = new Promise((resolve) => SIGNALS.forEach((name) => process.once(name, resolve)));
  console.log(studio.url);
  console.error('Open that address in a browser. Ctrl-C saves the live runs and ends the studio.');
  await stopped;
  for (const folder of await studio.close()) console.error(`Saved in ${folder}.`);
}
