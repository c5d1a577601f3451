// A law from few cases is too general, and a plan by it fails on the way. The theory may take long to mend it.
import { indicatorOf } from '../../../logic/term.js';
import { Simulator } from '../../../planning/simulator.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { factOf, goalOf, type Feature } from './features.js';

/** Adds to an action's laws what all its successes had and a failure lacked. */
export class Cautions {
  /** For each action that has worked, the features that held every time. */
  private readonly constant = new Map<string, readonly Feature[]>();
  private readonly missed = new Set<Feature>();
  private cautious?: { plain: Simulator; simulator: Simulator };

  observe({ before, action, after }: Experience, features: readonly Feature[]): void {
    const held = (feature: Feature): boolean => before.has(factOf(feature, action.row));
    const constant = this.constant.get(action.predicate);
    if (before.hash !== after.hash) {
      const own = constant ?? features;
      if (own.some((feature) => this.missed.has(feature) && !held(feature))) this.cautious = undefined;
      this.constant.set(action.predicate, own.filter(held));
    } else if (constant && this.cautious && this.cautious.simulator.next(before, action).hash !== before.hash) {
      const lacking = constant.filter((feature) => !held(feature));
      for (const feature of lacking) this.missed.add(feature);
      if (lacking.length > 0) this.cautious = undefined;
    }
  }

  /** The same object until the laws or the cautions change. */
  appliedTo(plain: Simulator): Simulator {
    if (this.cautious?.plain !== plain) {
      const laws = plain.model.laws.map((law) => {
        const further = this.constant.get(indicatorOf(law.action))?.filter((each) => this.missed.has(each)) ?? [];
        return { ...law, body: [...further.map((feature) => goalOf(feature, law.action)), ...law.body] };
      });
      this.cautious = { plain, simulator: new Simulator({ ...plain.model, laws }, plain.language) };
    }
    return this.cautious.simulator;
  }
}
