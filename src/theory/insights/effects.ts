// The kinds of change that an action was seen to make, and the cases in which each could have been seen.
import { sumBy } from '../../logic/sums.js';
import type { Row } from '../../planning/facts.js';
import type { Firing } from '../../planning/firings.js';
import type { Law } from '../../planning/model.js';
import type { Atom } from '../../planning/state.js';
import { Showing } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import type { Fit, Inquiry } from '../laws/inquiry.js';
import { isEntity, type Sort } from '../laws/signature.js';
import { simulatorOf } from '../laws/simulation.js';
import { entitiesOfSort } from './vocabulary.js';

/** An effect that was seen less often is no ground for a new word. */
export const LEAST_SIGHTINGS = 3;
/** In an effect's pattern, a column that may hold anything. */
export const ANYTHING = -1;

export interface Effect {
  readonly predicate: string;
  readonly side: 'adds' | 'deletes';
  /** For each column, the subject that it holds, or `ANYTHING`. */
  readonly pattern: readonly number[];
  /** The sort of the last subject, if that is an entity which the action does not name. */
  readonly bystander?: Sort;
}

export interface Case {
  readonly experience: Experience;
  /** The action's arguments, and then any bystander. */
  readonly subjects: Row;
  readonly happened: boolean;
  /** Equal for cases in which the same present laws predict the effect. */
  readonly verdict: number;
}

interface Step extends Record<Effect['side'], readonly Atom[]> {
  readonly experience: Experience;
  readonly showing: Showing;
  readonly firings: readonly Firing[];
}

export class Sightings {
  private readonly steps: readonly Step[];

  constructor(private readonly inquiry: Inquiry & Fit) {
    const { laws, language, signature, evidence } = inquiry;
    const simulator = simulatorOf(laws, language);
    this.steps = evidence.map((experience) => {
      const showing = new Showing(experience, signature);
      const changes = showing.changes();
      return {
        experience,
        showing,
        adds: changes.flatMap(({ added, atom }) => (added ? [atom] : [])),
        deletes: changes.flatMap(({ added, atom }) => (added ? [] : [atom])),
        firings: simulator.firings(experience.before, experience.action),
      };
    });
  }

  effects(): Effect[] {
    const seen = new Map<string, { effect: Effect; steps: Set<Step> }>();
    for (const step of this.steps) {
      for (const effect of [...this.effectsIn(step, 'adds'), ...this.effectsIn(step, 'deletes')]) {
        const key = `${effect.side} ${effect.predicate} ${effect.pattern.join()}`;
        if (!seen.has(key)) seen.set(key, { effect, steps: new Set() });
        seen.get(key)!.steps.add(step);
      }
    }
    return [...seen.values()].filter(({ steps }) => steps.size >= LEAST_SIGHTINGS).map(({ effect }) => effect);
  }

  /** Adding a fact that is there already, or deleting one that is not, shows nothing. */
  casesOf({ predicate, side, pattern, bystander }: Effect): Case[] {
    const laws: readonly Law[] = this.inquiry.laws;
    const sorts = this.inquiry.signature.perceived.get(predicate)!;
    return this.steps.flatMap(({ experience, showing, firings, ...changes }) =>
      this.subjectsIn(experience, bystander).flatMap((subjects) => {
        if (
          pattern.some((subject, i) => subject !== ANYTHING && isEntity(sorts[i]) && !showing.sees(subjects[subject]))
        )
          return [];
        const matches = (row: Row): boolean =>
          pattern.every((subject, i) => subject === ANYTHING || row[i] === subjects[subject]);
        const present = experience.before.facts(predicate).rows.some(matches);
        if (side === 'deletes' ? !present : present && !pattern.includes(ANYTHING)) return [];
        const fits = (atom: Atom): boolean => atom.predicate === predicate && matches(atom.row);
        const predicting = firings.filter((firing) => firing[side === 'adds' ? 'added' : 'deleted'].some(fits));
        const verdict = sumBy(predicting, ({ law }) => 2 ** laws.indexOf(law));
        return [{ experience, subjects, happened: changes[side].some(fits), verdict }];
      }),
    );
  }

  /** Each change is seen as one of the action's arguments and, in turn, as one of each other entity in it. */
  private effectsIn(step: Step, side: Effect['side']): Effect[] {
    const args = step.experience.action.row;
    return step[side].flatMap(({ predicate, row }) => {
      const pattern = row.map((symbol) => args.indexOf(symbol));
      const others = this.inquiry.signature.perceived
        .get(predicate)!
        .flatMap((bystander, column) =>
          isEntity(bystander) && pattern[column] === ANYTHING
            ? [{ predicate, side, pattern: pattern.with(column, args.length), bystander }]
            : [],
        );
      return [{ predicate, side, pattern }, ...others];
    });
  }

  private subjectsIn({ before, action: { row } }: Experience, bystander?: Sort): Row[] {
    if (bystander === undefined) return [row];
    const others = entitiesOfSort(before, this.inquiry.signature, bystander).filter((other) => !row.includes(other));
    return others.map((other) => [...row, other]);
  }
}
