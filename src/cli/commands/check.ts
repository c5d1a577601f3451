import type { Command } from 'commander';
import { counted } from '../../views/words.js';
import { exampleFile, examples } from '../help.js';
import { interruptibly } from '../interruption.js';
import { withWorld, worldOf, type WorldOptions } from '../world-options.js';

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('try a world at random, and say what is wrong with it')
    .option('--json', 'print the result as JSON');
  withWorld(command)
    .addHelpText('after', () => examples(`wundt check --exec "node ${exampleFile('locks.mjs')}"`))
    .action(run);
}

async function run(world: string | undefined, options: WorldOptions & { json?: boolean }): Promise<void> {
  const source = worldOf(world, options);
  const { check } = await import('../../runs/check.js');
  const result = await interruptibly((signal) => check(source, { signal, bare: options.bare }));
  if (!result) return;
  const { name, episodes, steps, warnings } = result;
  const lines = [
    `The world ${JSON.stringify(name)} kept to the protocol for ${counted(episodes, 'episode')} and ${counted(steps, 'step')}.`,
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  console.log(options.json ? JSON.stringify(result) : lines.join('\n'));
}
