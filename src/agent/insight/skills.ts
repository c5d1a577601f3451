import { Budget } from '../../logic/budget.js';
import { sumBy } from '../../logic/sums.js';
import { Symbols } from '../../logic/symbols.js';
import { planFor } from '../../planning/aims.js';
import { purposesOf, type Purpose } from '../../planning/means-ends.js';
import { EFFORT } from '../../planning/planner.js';
import { searchWork } from '../../planning/search-work.js';
import { macroOf } from '../../planning/search/macros.js';
import { Simulator } from '../../planning/simulator.js';
import type { Macro, Situation } from '../../planning/situation.js';
import { State } from '../../planning/state.js';
import type { Experience } from '../../theory/laws/experience.js';
import { roleIn } from '../../theory/plans/roles.js';
import { skillsAmong, subplansIn } from '../../theory/plans/skills.js';
import type { Skill } from '../../theory/theory.js';
import type { Names } from '../vocabulary.js';
import type { Faculty, Outlook } from './faculty.js';
import type { Contribution } from './knowledge.js';

/** Enough plans for the counts of subplans to mean something. */
const MOST_STARTS = 20;
/** For all the plans of one review, which is about half a second. */
const REVIEW_WORK = 5 * EFFORT.quick;
/** A skill must save this share of the search from so many starts. */
const [LEAST_SAVING, TRIED_STARTS] = [0.05, 8];

/**
 * Finds skills, and the roles of objects, in the agent's plans. Those that it made while its laws were wrong would
 * mislead, so it plans afresh from the starts of its episodes, and only when it is asked what it has learned.
 */
export class Skills implements Faculty {
  private readonly starts: Situation[] = [];
  private outlook?: Outlook;
  private review?: Contribution;
  private steps = 0;
  private readonly names: Names;

  constructor(names: Names) {
    this.names = names.with([]);
  }

  begin(outlook: Outlook): void {
    this.outlook = outlook;
    if (this.starts.length >= MOST_STARTS) return;
    const { state, goal, choices, offered } = outlook;
    const isKnown = this.starts.some(
      (each) => each.state.hash === state.hash && State.of(each.goal).hash === State.of(goal).hash,
    );
    if (isKnown) return;
    this.starts.push({ state, goal, choices, offered });
    this.review = undefined;
  }

  observe(_: Experience, outlook: Outlook): void {
    if (outlook.simulator !== this.outlook?.simulator) this.review = undefined;
    this.outlook = outlook;
    this.steps++;
  }

  saved(): Contribution {
    return this.outlook ? (this.review ??= this.reviewed(this.outlook)) : {};
  }

  private reviewed({ simulator, signature, theory }: Outlook): Contribution {
    const names = this.names.with(theory.concepts.map(({ name }) => name));
    const nameFor = (wanted: string, arity: number): string => names.fresh(wanted, arity);
    const setting = { signature, symbols: simulator.language.symbols, nameFor };
    const plans: Purpose[][] = [];
    for (let [i, left] = [0, REVIEW_WORK]; i < this.starts.length && left > 0; i++) {
      const budget = new Budget(EFFORT.quick);
      const plan = planFor(simulator, this.starts[i], budget);
      if (plan) plans.push(purposesOf(plan, this.starts[i].goal));
      left -= budget.spent;
    }
    const subplans = subplansIn(plans, setting);
    const skills = helpful(
      skillsAmong(subplans, setting),
      simulator,
      this.starts.slice(0, Math.min(plans.length, TRIED_STARTS)),
    );
    const role = roleIn(subplans, setting);
    if (!role) return { skills };
    const { concept, bitsBefore, bitsAfter } = role;
    const predicate = `${concept.name}/${concept.sorts.length}`;
    return {
      skills,
      concepts: [concept],
      insights: [{ predicate, origin: 'plans', step: this.steps, bitsBefore, bitsAfter }],
    };
  }
}

export function macrosOf(skills: readonly Skill[], symbols: Symbols): Macro[] {
  return skills.map(({ steps }) =>
    macroOf(
      steps.map(({ action }) => action),
      symbols,
    ),
  );
}

/** Each that shortens the search, beside those before it. */
function helpful(skills: readonly Skill[], simulator: Simulator, starts: readonly Situation[]): Skill[] {
  const tasks = skills.length > 0 ? starts.flatMap((start) => searchWork(simulator, start) ?? []) : [];
  const workWith = (some: readonly Skill[]): number =>
    sumBy(tasks, (work) => work(macrosOf(some, simulator.language.symbols)));
  let [kept, least]: [Skill[], number] = [[], workWith([])];
  for (const skill of skills) {
    const work = workWith([...kept, skill]);
    if (work < (1 - LEAST_SAVING) * least) [kept, least] = [[...kept, skill], work];
  }
  return kept;
}
