import { callsIn } from '../../logic/goals.js';
import type { Law } from '../../planning/model.js';

/** Equal for laws that differ only in their constants, their rates and the order of their goals. One that adds
 * nothing is left out: it may only say that a value changes somehow, and such laws come and go. */
export function outlineOf(laws: readonly Law[]): string {
  const outlines = laws
    .filter(({ adds }) => adds.length > 0)
    .map(({ action, body, adds, deletes }) => [action, ...body, ...adds, ...deletes].flatMap(callsIn).sort().join());
  return outlines.sort().join('\n');
}
