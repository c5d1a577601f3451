// What the help of all commands has in common.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

/** The first line of an example that needs a run. With `--resume`, it works whether or not the run is there. */
export const FIRST_RUN = 'wundt discover tool --out first --resume';

/** The end of a command's help. Typed in order, the lines work in any folder. */
export function examples(...lines: string[]): string {
  return ['', 'Examples:', ...lines.map((line) => `  ${line}`)].join('\n');
}

/** A file of the package's `examples/`, as one word for the shell. */
export function exampleFile(name: string): string {
  const path = shortPath(join('examples', name));
  return /^[\w@+./:\\-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}

function shortPath(inPackage: string): string {
  const path = join(PACKAGE, inPackage);
  const route = relative('', path);
  return route.startsWith('..') ? path : route;
}

/** To be called once the program has all its commands. */
export function describeProgram(program: Command): void {
  const { version } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8')) as { version: string };
  program
    .description('put an agent into an unknown world, and get a short theory of it that you can read and run')
    .version(version, '-V, --version', 'print the version')
    .commandsGroup('Help:')
    .helpCommand('help [command]', "print a command's options and examples")
    .addHelpText('after', examples('wundt discover graspable', 'wundt studio'))
    .addHelpText('after', () => `\nThe manual starts at ${shortPath('README.md')}`);
  for (const command of [program, ...program.commands]) {
    const name = command === program ? 'wundt' : `wundt ${command.name()}`;
    command
      .optionsGroup('Options:')
      .helpOption('-h, --help', 'print this help')
      .showHelpAfterError(`(See ${name} --help)`)
      .configureHelp({
        commandDescription: (each) => `${each.description().replace(/^./, (letter) => letter.toUpperCase())}.`,
        subcommandTerm: (each) => `${each.name()} ${each.usage().replace('[options]', '').trim()}`,
      });
  }
}
