import { EXPERIMENT_READER } from './experiment.js';
import type { Reader } from './fuzz.js';
import { GRAPH_READERS } from './graphs.js';
import { TABLE_READERS } from './tables.js';
import { TASK_READERS } from './tasks.js';

/** Every parser that the project wrote. */
export const READERS: readonly Reader[] = [EXPERIMENT_READER, ...TASK_READERS, ...GRAPH_READERS, ...TABLE_READERS];
