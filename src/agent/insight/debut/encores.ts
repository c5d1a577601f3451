// A first success has all the facts that could be had, and so hides any effect that one of them already was.
import { Budget } from '../../../logic/budget.js';
import { negationOf } from '../../../logic/goals.js';
import { indicatorOf } from '../../../logic/term.js';
import { planToTarget, type Plan } from '../../../planning/planner.js';
import type { State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Outlook } from '../faculty.js';
import { factOf, goalOf, type Feature } from './features.js';

/** Repeats an action that has worked, without a fact that has held before and after it each time. */
export class Encores {
  private readonly suspects = new Map<string, Set<Feature>>();

  constructor(private readonly work: number) {}

  succeeded({ before, action, after }: Experience, features: readonly Feature[]): void {
    const stayed = (feature: Feature): boolean => [before, after].every((it) => it.has(factOf(feature, action.row)));
    this.suspects.set(action.predicate, new Set([...(this.suspects.get(action.predicate) ?? features)].filter(stayed)));
  }

  /** A plan that ends with such a try, from the first of the states that has one. A fact is cleared once it is planned for from the first, or cannot be. */
  next({ simulator, choices }: Outlook, states: readonly State[]): Plan | undefined {
    const { laws } = simulator.model;
    const added = new Set(laws.flatMap(({ adds }) => adds.map(indicatorOf)));
    for (const [action, suspects] of [...this.suspects].reverse()) {
      for (const suspect of suspects) {
        if (!added.has(suspect.predicate)) continue;
        const targets = laws
          .filter((law) => indicatorOf(law.action) === action)
          .map((law) => ({ action: law.action, body: [...law.body, negationOf([goalOf(suspect, law.action)])] }));
        for (const state of states) {
          const plan = planToTarget(simulator, { state, choices, goal: [] }, targets, new Budget(this.work));
          if (plan && state === states[0]) suspects.delete(suspect);
          if (plan) return plan;
        }
        suspects.delete(suspect);
      }
    }
    return undefined;
  }
}
