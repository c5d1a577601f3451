#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../logic/input-error.js';
import { EXIT } from './exit-status.js';
import { addLearnCommand } from './learn/command.js';
import { addMineCommand } from './mine/command.js';

const program = new Command('wundt')
  .description('Discovers short, readable, executable theories of worlds, tasks and graphs.')
  .exitOverride();
addLearnCommand(program);
addMineCommand(program);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else if (error instanceof InputError) {
    console.error(`error: ${error.message}`);
    process.exitCode = EXIT.badInput;
  } else throw error;
}
