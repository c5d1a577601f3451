import { FAMILIES } from './families.js';
import { LIST_PUZZLES } from './lists.js';
import { NETWORKS } from './networks.js';
import type { Puzzle } from './scene.js';
import { TOWERS } from './towers.js';
import { UNTUNED } from './untuned.js';

/** Tasks that need invention, negation or recursion. All but one come with no bias. The learner was tuned on all but the last group. */
export const PUZZLES: readonly Puzzle[] = [...TOWERS, ...FAMILIES, ...NETWORKS, ...LIST_PUZZLES, ...UNTUNED];
