import type { Law, Payoff } from '../planning/model.js';
import type { Simulator } from '../planning/simulator.js';
import type { Experience } from './laws/experience.js';
import type { Support } from './theory.js';

/** Adds to each law's and payoff's support the steps since it was learned. */
export class SupportCounts {
  private readonly counts = new WeakMap<Law | Payoff, { right: number; wrong: number }>();

  /** `agreed` tells whether the next state, and the payoff, were as some outcome of the laws says. */
  note(
    { before, action, after, reached }: Experience,
    simulator: Simulator,
    agreed: { state: boolean; payoff: boolean },
  ): void {
    for (const { law, added, deleted } of simulator.firings(before, action)) {
      const [gained, lost] = [added.filter((fact) => !before.has(fact)), deleted.filter((fact) => before.has(fact))];
      if (gained.length + lost.length === 0) continue;
      const happened = (): boolean => gained.every((fact) => after.has(fact)) && lost.every((fact) => !after.has(fact));
      this.count(law, (agreed.state && !law.chance) || happened());
    }
    const payoff = reached ? undefined : simulator.payoff(before, action, after);
    if (payoff) this.count(payoff, agreed.payoff);
  }

  /** `learned` is the same rule as it runs in the simulator. */
  added<T extends Support>(rule: T, learned: Law | Payoff): T {
    const { right = 0, wrong = 0 } = this.counts.get(learned) ?? {};
    return { ...rule, right: rule.right + right, wrong: rule.wrong + wrong };
  }

  private count(rule: Law | Payoff, isRight: boolean): void {
    const counts = this.counts.get(rule) ?? { right: 0, wrong: 0 };
    this.counts.set(rule, counts);
    counts[isRight ? 'right' : 'wrong']++;
  }
}
