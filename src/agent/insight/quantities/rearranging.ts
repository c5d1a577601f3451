// A goal of places may need things moved away from it first. The relations that the agent invented show what is in the way.
import { Budget } from '../../../logic/budget.js';
import { indices } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import { EFFORT, planToGoal } from '../../../planning/planner.js';

import type { Atom, State } from '../../../planning/state.js';
import type { Comparison } from '../../../theory/comparison.js';
import { predicateOf } from '../../../theory/edition.js';
import { toleranceIn } from '../../../theory/insights/arrangements.js';
import { distanceOf, readingOf, readingsIn } from '../../../theory/quantities/quantity.js';
import type { Concept } from '../../../theory/theory.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Dials } from './dials.js';

/** The settings of an action's numbers that a search is given, and those that are tried for a step that has failed. */
const SETTINGS = { searched: 2, retried: 8 };

const WORK = { learning: EFFORT.quick / 2, playing: EFFORT.quick * 2 };
/** The errors of laws add up along a plan, so a place counts as reached within so many tolerances. */
const SLACK = 2;

export class Rearranging implements Faculty {
  /** From the action that was last chosen. */
  private plan: readonly Atom[] = [];
  /** The step of the episode before which it does not search again. */
  private resting = 0;

  constructor(
    private readonly dials: readonly Dials[],
    private readonly comparison: Comparison,
    private readonly plays: boolean,
  ) {}

  begin(): void {
    [this.plan, this.resting] = [[], 0];
  }

  pursue(outlook: Outlook): Choice | undefined {
    const { goal, theory, offered } = outlook;
    const relations = theory.concepts.filter(({ origin }) => origin === 'arrangement');
    if (offered || relations.length === 0 || !goal.some(({ predicate }) => this.comparison.quantities.has(predicate)))
      return undefined;
    const lacking = this.lackingFor(outlook, relations);
    this.plan = this.continued(outlook, lacking) ?? this.searched(outlook, lacking) ?? [];
    const [action, ...plan] = this.plan;
    const reason = `to reach the goal in ${this.plan.length} ${plan.length === 0 ? 'step' : 'steps'}`;
    return action && { action, plan, purpose: 'goal', reason };
  }

  /** The goal's facts that are unmet, and the relations that hold though they will not in the end. */
  private lackingFor(
    { goal, state: now, simulator }: Outlook,
    relations: readonly Concept[],
  ): (state: State) => number {
    const { comparison } = this;
    const tolerance = SLACK * Math.max(...relations.map(toleranceIn));
    const subjects = new Set(goal.map((fact) => comparison.subjectOf(fact)));
    const end = now
      .changed(
        [],
        now.atoms().filter((fact) => subjects.has(comparison.subjectOf(fact))),
      )
      .changed(goal);
    const named = new Set(goal.flatMap(({ row }) => row));
    const strayIn = (state: State, relation: Concept): number => {
      const [present, wanted] = [state, end].map((each) => simulator.language.facts(each, predicateOf(relation)));
      return present.rows.filter((row) => row.length > 1 && row.some((each) => named.has(each)) && !wanted.has(row))
        .length;
    };
    return (state) => {
      const unmet = goal.filter((fact) => !this.meets(state, fact, tolerance)).length;
      return unmet && unmet + sumBy(relations, (relation) => strayIn(state, relation));
    };
  }

  private meets(state: State, fact: Atom, tolerance: number): boolean {
    const { quantities, symbols } = this.comparison;
    const quantity = quantities.get(fact.predicate);
    if (!quantity) return state.has(fact);
    const { key, values } = readingOf(quantity, fact.row, symbols);

    const readings = readingsIn(state, quantity, symbols).get(key.join()) ?? [];
    return readings.some((reading) => distanceOf(reading.values.flat(), values.flat()) <= tolerance);
  }

  /** The rest of the plan if the laws say that it still serves, or else the plan with its last step tried at other numbers. */
  private continued({ simulator, state, random }: Outlook, lacking: (state: State) => number): Atom[] | undefined {
    const [last, ...rest] = this.plan;
    const dials = this.dials.find(({ predicate, ranges }) => predicate === last?.predicate && ranges.length > 0);
    const retries = dials ? indices(SETTINGS.retried).map(() => [dials.set(last, dials.any(random)), ...rest]) : [];
    return [rest, ...retries].find(
      (actions) => actions.length > 0 && lacking(actions.reduce((at, each) => simulator.next(at, each), state)) === 0,
    );
  }

  private searched(outlook: Outlook, lacking: (state: State) => number): readonly Atom[] | undefined {
    const { simulator, state, goal, trail } = outlook;
    if (trail.actions.length < this.resting) return undefined;
    const situation = { state, goal, lacking, choices: this.choicesIn(outlook) };
    const plan = planToGoal(simulator, situation, new Budget(WORK[this.plays ? 'playing' : 'learning']));
    if (!plan) this.resting = 2 * trail.actions.length + 1;
    return plan?.actions;
  }

  /** Each number is drawn a few times, and is also set to each place that the goal has for a thing that is not there. */
  private choicesIn(outlook: Outlook): Outlook['choices'] {
    return new Map(
      this.dials.map((dials) => {
        const drawn = indices(SETTINGS.searched).flatMap(() => dials.sampled(outlook) ?? []);
        const actions = [...drawn, ...drawn.slice(0, 1).flatMap((action) => this.aimed(action, dials, outlook))];
        return [dials.predicate, dials.choicesAmong(actions, outlook)];
      }),
    );
  }

  private aimed(action: Atom, dials: Dials, { goal }: Outlook): Atom[] {
    const { quantities, symbols } = this.comparison;
    return goal.flatMap(({ predicate, row }) => {
      const wanted = quantities.has(predicate) ? readingOf(quantities.get(predicate)!, row, symbols).values.flat() : [];
      return dials.ranges.length > 0 && wanted.length >= dials.ranges.length ? dials.set(action, wanted) : [];
    });
  }
}
