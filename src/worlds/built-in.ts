import type { World } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';

export interface ClosableWorld extends World {
  close(): unknown;
}

/** The physics engine loads only when one of these is asked for. */
const BUILT_IN = new Map<string, () => Promise<ClosableWorld>>([
  ['mobility', async () => (await import('./physics/mobility.js')).mobility()],
  ['stability', async () => (await import('./physics/stability.js')).stability()],
]);

export const WORLD_NAMES = [...BUILT_IN.keys()];

export function builtInWorld(name: string): Promise<ClosableWorld> {
  const create = BUILT_IN.get(name.toLowerCase());
  if (!create)
    throw new InputError(`there is no built-in world "${name}". The worlds are ${WORLD_NAMES.join(' and ')}`);
  return create();
}
