import { callsIn } from '../../logic/goals.js';
import type { Law } from '../../planning/model.js';

/** Equal for laws that differ only in their constants, their rates and the order of their goals. */
export function outlineOf(laws: readonly Law[]): string {
  const outlines = laws.map(({ action, body, adds, deletes }) =>
    [action, ...body, ...adds, ...deletes].flatMap(callsIn).sort().join(),
  );
  return outlines.sort().join('\n');
}
