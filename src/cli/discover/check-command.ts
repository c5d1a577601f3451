import type { Command } from 'commander';
import { counted } from '../../views/words.js';
import { interruptibly, sourceOf, withWorld, type WorldOptions } from './world-options.js';

export function addCheckCommand(program: Command): void {
  withWorld(program.command('check'))
    .description('try a world at random, and say what is wrong with it')
    .addHelpText('after', "\nExamples:\n  wundt check stability\n  wundt check --exec 'python3 my_world.py'")
    .action(run);
}

async function run(world: string | undefined, options: WorldOptions): Promise<void> {
  const source = sourceOf(world, options);
  const { check } = await import('../../runs/check.js');
  const result = await interruptibly((signal) => check(source, { signal }));
  if (!result) return;
  const { name, episodes, steps, warnings } = result;
  console.log(
    `The world ${JSON.stringify(name)} kept to the protocol for ${counted(episodes, 'episode')} and ${counted(steps, 'step')}.`,
  );
  for (const warning of warnings) console.log(`warning: ${warning}`);
}
