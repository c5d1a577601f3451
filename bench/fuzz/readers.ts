import { EXPERIMENT_READER } from './experiment.js';
import type { Reader } from './fuzz.js';
import { GRAPH_READERS } from './graphs.js';
import { RUN_FOLDER_READERS } from './run-folders.js';
import { TABLE_READERS } from './tables.js';
import { TASK_READERS } from './tasks.js';
import { WORLD_READERS } from './worlds.js';

/** Every parser that the project wrote. */
export const READERS: readonly Reader[] = [
  EXPERIMENT_READER,
  ...TASK_READERS,
  ...GRAPH_READERS,
  ...TABLE_READERS,
  ...WORLD_READERS,
  ...RUN_FOLDER_READERS,
];
