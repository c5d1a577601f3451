import { Command, CommanderError } from 'commander';
import { WorldError } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { addActCommand } from './commands/act.js';
import { addCheckCommand } from './commands/check.js';
import { addDiscoverCommand } from './commands/discover.js';
import { addExperimentCommand } from './commands/experiment.js';
import { addExplainCommand } from './commands/explain.js';
import { addExportCommand } from './commands/export.js';
import { addFitCommand } from './commands/fit.js';
import { addLearnCommand } from './commands/learn.js';
import { addMineCommand } from './commands/mine.js';
import { addPlanCommand } from './commands/plan.js';
import { addServeCommand } from './commands/serve.js';
import { addStudioCommand } from './commands/studio.js';
import { addWorldsCommand } from './commands/worlds.js';
import { EXIT } from './exit-status.js';
import { describeProgram } from './help.js';

const program = new Command('wundt').exitOverride();

program.commandsGroup('In a world:');
addDiscoverCommand(program);
addExplainCommand(program);
addActCommand(program);
addPlanCommand(program);
addServeCommand(program);
addExportCommand(program);
addStudioCommand(program);
addExperimentCommand(program);
addWorldsCommand(program);
addCheckCommand(program);

program.commandsGroup('On your own data:');
addLearnCommand(program);
addMineCommand(program);
addFitCommand(program);

describeProgram(program);

function fail(message: string, status: number): void {
  console.error(`error: ${message}`);
  process.exitCode = status;
}

// A reader such as `head` may close the pipe early, and a user the terminal. Neither is a fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || error.code === 'EIO') return;
  fail(`standard output cannot be written: ${error.message}`, EXIT.badInput);
  process.exit();
});
// With nowhere to send messages, the result is still wanted.
process.stderr.on('error', () => {});

// No top-level await, which the CommonJS bundle of this file could not hold.
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  else if (error instanceof InputError) fail(error.message, EXIT.badInput);
  else if (error instanceof WorldError) fail(`the world failed: ${error.message}`, EXIT.worldFailed);
  else throw error;
});
