import type { Law } from '../planning/model.js';
import type { Simulator } from '../planning/simulator.js';
import type { Experience } from './laws/experience.js';
import type { Support } from './theory.js';

/** Counts the steps that have borne each law out since it was learned. The learner relies on a law by these. */
export class SupportCounts {
  private readonly counts = new WeakMap<Law, number>();

  /** `agreed` tells whether the next state was as some outcome of the laws says. */
  note({ before, action, after }: Experience, simulator: Simulator, agreed: boolean): void {
    for (const { law, added, deleted } of simulator.allFirings(before, action, after)) {
      const [gained, lost] = [added.filter((fact) => !before.has(fact)), deleted.filter((fact) => before.has(fact))];
      if (gained.length + lost.length === 0) continue;
      const happened = (): boolean => gained.every((fact) => after.has(fact)) && lost.every((fact) => !after.has(fact));
      if ((agreed && !law.chance) || happened()) this.counts.set(law, (this.counts.get(law) ?? 0) + 1);
    }
  }

  of(law: Law & Support): number {
    return law.right + (this.counts.get(law) ?? 0);
  }
}
