import type { Knowledge } from '../../agent/insight/knowledge.js';
import { ANY_ACTION, isProcess, type Chance } from '../../planning/model.js';

/** Where nothing was ever done, what was learned as the laws of waiting goes on by itself. */
export function asProcesses(knowledge: Knowledge): Knowledge {
  const { laws, payoffs } = knowledge.theory;
  const lowest = Math.min(0, ...laws.map(({ chance }) => chance?.choice ?? 0));
  const drawn = (chance: Chance): Chance => ({ ...chance, choice: lowest - 1 - chance.choice });
  const theory = {
    ...knowledge.theory,
    laws: laws.map((law) =>
      isProcess(law) ? law : { ...law, action: ANY_ACTION, ...(law.chance && { chance: drawn(law.chance) }) },
    ),
    payoffs: payoffs.map((payoff) => (payoff.action ? { ...payoff, action: ANY_ACTION } : payoff)),
  };
  return { ...knowledge, theory };
}
