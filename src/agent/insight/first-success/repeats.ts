// A first success has all the facts that could be had, and so hides any effect that one of them already was.
import { termKey } from '../../../logic/canonical.js';
import { negationOf } from '../../../logic/goals.js';
import { indicatorOf } from '../../../logic/term.js';
import { planToTarget, type Plan, type Target } from '../../../planning/planner.js';
import type { State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Outlook } from '../faculty.js';
import { factOf, goalOf, type Feature } from './features.js';

/** Young laws are too general, so a plan by them may take a few goes. */
const MOST_SEARCHES = 8;

/** Repeats an action that has worked, without a fact that has held before and after it each time. */
export class Repeats {
  /** For each action, such facts with the searches that are left for them. */
  private readonly suspects = new Map<string, Map<Feature, number>>();

  succeeded({ before, action, after }: Experience, features: readonly Feature[]): void {
    const stayed = (feature: Feature): boolean => [before, after].every((it) => it.has(factOf(feature, action.row)));
    const earlier = this.suspects.get(action.predicate) ?? features.map((each) => [each, MOST_SEARCHES] as const);
    this.suspects.set(action.predicate, new Map([...earlier].filter(([feature]) => stayed(feature))));
  }

  /** A plan that ends with such a try, from the first of the states that has one. The newest action goes first. */
  next(outlook: Outlook, states: readonly State[]): Plan | undefined {
    const { simulator, choices } = outlook;
    for (const [action, suspects] of [...this.suspects].reverse()) {
      for (const [suspect, left] of suspects) {
        const targets = left > 0 ? targetsWithout(suspect, action, outlook) : [];
        if (targets.length === 0) continue;
        suspects.set(suspect, left - 1);
        for (const state of states) {
          const plan = planToTarget(simulator, { state, choices, goal: [] }, targets);
          if (plan) return plan;
        }
        suspects.set(suspect, 0);
      }
    }
    return undefined;
  }
}

/** None if no law adds such a fact, or the action's laws ask for it. */
function targetsWithout(feature: Feature, action: string, { simulator: { model } }: Outlook): Target[] {
  if (!model.laws.some(({ adds }) => adds.map(indicatorOf).includes(feature.predicate))) return [];
  return model.laws
    .filter((law) => indicatorOf(law.action) === action)
    .flatMap((law) => {
      const goal = goalOf(feature, law.action);
      const isAsked = law.body.some((each) => termKey(each) === termKey(goal));
      return isAsked ? [] : [{ action: law.action, body: [...law.body, negationOf([goal])] }];
    });
}
