import { affirmed, indexed, opposite, type Task } from '../ground/task.js';

/**
 * The actions that give up nothing: no other action needs what they delete, and nothing minds what they add. The
 * relaxation cannot see that supplies run out, so it would walk past them.
 */
export function harmlessIn({ size, effects, axioms, goal, actions }: Task): Set<number> {
  const askers = indexed<{ when: readonly number[]; action?: number }>(
    affirmed(size),
    [...effects, ...axioms, { when: goal }],
    ({ when }) => when,
  );
  const isHarmless = (action: number, adds: readonly number[], deletes: readonly number[]): boolean =>
    adds.every((fact) => askers[opposite(affirmed(fact))].length === 0) &&
    deletes.every((fact) => askers[affirmed(fact)].every((asker) => asker.action === action));
  const harmless = new Set(actions.keys());
  for (const { action, adds, deletes } of effects) if (!isHarmless(action, adds, deletes)) harmless.delete(action);
  return harmless;
}
