import { callsIn } from '../../logic/goals.js';
import type { Law } from '../../planning/model.js';

/**
 * Equal for laws that differ only in their constants, their rates, the order of their goals and how their effects are
 * grouped. Deletions are left out: one may only say that a value changes somehow, and such laws come and go.
 */
export function outlineOf(laws: readonly Law[]): string {
  const outlines = laws.flatMap(({ action, body, adds }) =>
    adds.map((effect) => [action, ...body, effect].flatMap(callsIn).sort().join()),
  );
  return outlines.sort().join('\n');
}
