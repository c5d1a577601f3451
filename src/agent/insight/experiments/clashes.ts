// An action may take a fact away just as a process brings it, or the other way round. Only such a step tells which wins.
import { callsIn } from '../../../logic/goals.js';
import { indicatorOf, substitute, variable, type Literal } from '../../../logic/term.js';
import { isContext } from '../../../planning/context.js';
import { isProcess, type Law } from '../../../planning/model.js';
import { overlapOf } from '../../../theory/folding/overlap.js';

/** For each such pair of sure laws, the action's law under the conditions of both. */
export function clashesOf(own: readonly Law[], all: readonly Law[]): Law[] {
  const processes = all.filter((law) => isProcess(law) && !law.chance && !law.body.flatMap(callsIn).some(isContext));
  return own.flatMap((law) =>
    processes.flatMap((process) => {
      const opposed = [...pairs(law.deletes, law.adds, process.adds), ...pairs(law.adds, law.deletes, process.deletes)];
      return opposed.slice(0, 1).flatMap(([fact, other]) => {
        const overlap = overlapOf([other], [fact], true);
        if (!overlap) return [];
        const renamed = (goal: Literal): Literal =>
          substitute(goal, (name) => variable(overlap.names.get(name) ?? `P${name}`));
        return { ...law, body: [...law.body, ...process.body.map(renamed)] };
      });
    }),
  );
}

/** Of the same predicate, where the law does not just replace one such fact by another. */
function pairs(facts: readonly Literal[], opposite: readonly Literal[], others: readonly Literal[]): Literal[][] {
  return facts
    .filter((fact) => !opposite.some((each) => indicatorOf(each) === indicatorOf(fact)))
    .flatMap((fact) =>
      others.filter((other) => indicatorOf(other) === indicatorOf(fact)).map((other) => [fact, other]),
    );
}
