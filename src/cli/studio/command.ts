import type { Command } from 'commander';
import type { ShelfOptions } from '../../studio/shelf.js';
import { namesWorld, sourceOf, withWorldOptions, type WorldOptions } from '../discover/world-options.js';
import { wholeNumber } from '../options.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function addStudioCommand(program: Command): void {
  withWorldOptions(program.command('studio'))
    .description('watch an agent think, in a page that is served to this machine only')
    .argument('[runs...]', 'run folders to open, or folders that hold them')
    .option(
      '--port <n>',
      'the port; 0 is any free one (default: 1879, or any if that is taken)',
      wholeNumber(0, 65_535),
    )
    .addHelpText('after', "\nExamples:\n  wundt studio\n  wundt studio runs/\n  wundt studio --exec 'python3 my.py'")
    .action(run);
}

async function run(runs: string[], options: WorldOptions & { port?: number }): Promise<void> {
  const outside = namesWorld(options) ? (sourceOf(undefined, options) as ShelfOptions['outside']) : undefined;
  const { serveStudio } = await import('../../studio/server.js');
  const studio = await serveStudio({ runs, outside, port: options.port });
  console.log(studio.url);
  console.error('Open that address in a browser. Ctrl-C saves the live runs and ends the studio.');
  // A second Ctrl-C finds no listener, and ends the process at once.
  await new Promise((resolve) => SIGNALS.forEach((name) => process.once(name, resolve)));
  for (const folder of await studio.close()) console.error(`Saved in ${folder}.`);
}
