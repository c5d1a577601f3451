#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { WorldError } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { addActCommand } from './discover/act-command.js';
import { addCheckCommand } from './discover/check-command.js';
import { addDiscoverCommand } from './discover/discover-command.js';
import { addExplainCommand } from './discover/explain-command.js';
import { EXIT } from './exit-status.js';
import { addExperimentCommand } from './experiment/command.js';
import { addExportCommand } from './export/command.js';
import { addFitCommand } from './fit/command.js';
import { addLearnCommand } from './learn/command.js';
import { addMineCommand } from './mine/command.js';
import { addStudioCommand } from './studio/command.js';
import { addWorldsCommand } from './worlds/command.js';

const program = new Command('wundt')
  .description('Discovers short, readable, executable theories of worlds, tasks and graphs.')
  .exitOverride();
addDiscoverCommand(program);
addActCommand(program);
addExplainCommand(program);
addWorldsCommand(program);
addCheckCommand(program);
addExportCommand(program);
addExperimentCommand(program);
addLearnCommand(program);
addMineCommand(program);
addFitCommand(program);
addStudioCommand(program);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// No top-level await, which the CommonJS bundle of this file could not hold.
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  } else if (error instanceof InputError) {
    console.error(`error: ${error.message}`);
    process.exitCode = EXIT.badInput;
  } else if (error instanceof WorldError) {
    console.error(`error: the world failed: ${error.message}`);
    process.exitCode = EXIT.worldFailed;
  } else throw error;
});
