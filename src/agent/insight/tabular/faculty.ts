import { sum } from '../../../logic/sums.js';

import { indicatorOf } from '../../../logic/term.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { isAttribute } from '../../../theory/laws/signature.js';
import { isContinuous } from '../../../theory/quantities/quantity.js';
import { objectiveOf } from '../control/faculty.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import type { Contribution } from '../knowledge.js';
import { everyAction } from '../actions.js';
import type { Workshop } from '../workshop.js';
import { cellOf, type PolicyTable, type Reading } from './grid.js';
import { Table, type Transition } from './table.js';

/** Past these, no grid is both fine enough and small enough. */
const MOST_READINGS = 8;
const MOST_ACTIONS = 32;
/** Laws, or equations, have this long to explain the world. The table then takes a fixed budget, having no test of being done. */
const STEPS = { forLaws: 300, forEquations: 2000, inAll: 30_000 };
/** The grid is cut anew, and solved, when experience has grown by this factor. */
const GROWTH = 1.06;
/** Tries of an action in a cell before its outcomes there are believed. */
const KNOWN = 3;
/** The count of misses keeps within this, so that young laws are not held against later ones. */
const MEMORY = 50;

/** The last resort for a world of a few bare readings and a reward, which the laws cannot explain: a table of values. */
export class TableFaculty implements Faculty {
  private readonly transitions: Transition[] = [];
  private stage: 'watching' | 'in charge' | 'aside';
  private table?: Table;
  private policy?: PolicyTable;
  private watched = 0;
  private solvedAt = 0;
  private actions = 0;
  /** The steps that changed something otherwise than the laws thought likeliest, less those that did as they thought. */
  private misses = 0;
  private isRewarded = false;
  /** Whether any reading has had one, so that the others may yet. */
  private hasFormula = false;

  constructor(private readonly workshop: Workshop) {
    const { signature, knowledge, plays } = workshop;
    const sorts = [...signature.perceived.values()];
    const isBare = sorts.every(([sort, other]) => !other && (!sort || sort === 'number' || isAttribute(sort)));
    const fits = isBare && sorts.length <= MOST_READINGS && !signature.partial;
    this.policy = plays && knowledge?.table?.cuts.length === sorts.length ? knowledge.table : undefined;
    this.stage = !fits || (plays && !this.policy) ? 'aside' : plays ? 'in charge' : 'watching';
  }

  get sovereign(): boolean {
    return this.stage === 'in charge';
  }

  get settled(): boolean {
    return this.sovereign ? this.transitions.length >= STEPS.inAll : !this.isNeeded;
  }

  private get isNeeded(): boolean {
    return this.stage === 'watching' && this.isRewarded && this.misses > 0;
  }

  observe({ trail, time, before, action, after, reward, ends }: Experience, outlook: Outlook): void {
    const { transitions } = this;
    if (this.stage === 'aside' || this.workshop.plays || transitions.length >= STEPS.inAll) return;
    const actions = outlook.goal.length > 0 || outlook.offered ? undefined : everyAction(outlook.choices, MOST_ACTIONS);
    if (!actions || actions.length !== (this.actions ||= actions.length)) return void (this.stage = 'aside');
    const place = actions.findIndex((each) => atomHash(each) === atomHash(action));
    if (place >= 0) {
      transitions.push({
        before: this.readingOf(trail.states[time]),
        action: place,
        reward,
        after: ends ? undefined : this.readingOf(trail.states[time + 1]),
      });
      this.table?.add(transitions.at(-1)!);
    }
    // Equations for smooth readings may come late, or fail late.
    const isOpen = isContinuous(after, outlook.signature, outlook.simulator.language.symbols);
    if (this.stage !== 'watching' && !isOpen) return;
    this.isRewarded ||= reward !== 0;
    this.hasFormula ||= outlook.theory.laws.some(({ body }) => body.some((goal) => indicatorOf(goal) === 'is/2'));
    const miss = before.hash === after.hash ? 0 : foresees(outlook, before, action, after) ? -1 : 1;
    // Equations that have come are not held to account for the laws before them.
    this.misses = Math.max(-MEMORY, Math.min(isOpen && miss < 0 ? 0 : MEMORY, this.misses + miss));
    if (++this.watched < (isOpen && this.hasFormula ? STEPS.forEquations : STEPS.forLaws) || transitions.length === 0)
      return;
    if (this.isNeeded) this.stage = 'in charge';
    else if (!isOpen) this.stage = 'aside';
    else if (this.misses === -MEMORY) this.stage = 'watching';
  }

  /** In charge, it makes every choice, at whichever stage it is asked. */
  experiment(outlook: Outlook): Choice | undefined {
    const actions = this.sovereign ? everyAction(outlook.choices, MOST_ACTIONS) : undefined;
    if (!actions) return undefined;
    const reading = this.readingOf(outlook.trail.states.at(-1)!);
    if (!this.workshop.plays && this.transitions.length > GROWTH * this.solvedAt) this.solve();
    if (!this.workshop.plays && !this.settled) {
      const tries = this.table!.triesAt(reading);
      const [fewest, visits] = [Math.min(...tries), sum(tries)];
      // A rival keeps being tried, ever more rarely, in case it was unlucky.
      if (fewest < Math.max(KNOWN, Math.sqrt(visits)))
        return {
          action: actions[tries.indexOf(fewest)],
          purpose: 'experiment',
          reason: 'to try it at readings like these',
        };
    }
    const action = actions[this.policy!.best[cellOf(reading, this.policy!.cuts)]];
    if (action) return { action, purpose: 'goal', reason: 'because it has the highest value in its table' };
    return {
      action: outlook.random.pick(actions),
      purpose: 'exploration',
      reason: 'at random, since its table has no entry',
    };
  }

  pursue(outlook: Outlook): Choice | undefined {
    return this.experiment(outlook);
  }

  saved(): Contribution {
    if (!this.sovereign || !this.table) return { table: this.workshop.plays ? this.policy : undefined };
    return { table: { cuts: this.table.cuts, best: this.table.policy(0) } };
  }

  private solve(): void {
    this.table = new Table(this.transitions, this.actions);
    this.policy = { cuts: this.table.cuts, best: this.table.policy(KNOWN) };
    this.solvedAt = this.transitions.length;
  }

  private readingOf(state: State): Reading {
    const { signature, translator } = this.workshop;
    return [...signature.perceived].map(([predicate, [sort]]) => {
      const [row] = state.facts(predicate).rows;
      const value = row && (sort ? translator.symbols.term(row[0]) : 'true');
      return value === undefined ? null : sort === 'number' ? (value as number) : JSON.stringify(value);
    });
  }
}

/** Numbers are never foreseen to the last digit, so for them it is enough that it can control by laws that give each. */
function foresees(outlook: Outlook, before: State, action: Atom, after: State): boolean {
  const expected = outlook.simulator.next(before, action);
  const isGiven = ({ predicate }: Atom): boolean =>
    outlook.signature.perceived.get(predicate)?.[0] === 'number' &&
    expected.facts(predicate).rows.length > 0 &&
    expected.facts(predicate).hash !== before.facts(predicate).hash;
  const unforeseen = after.minus(before).filter((fact) => !expected.has(fact));

  return unforeseen.length === 0 || (unforeseen.every(isGiven) && objectiveOf(outlook) !== undefined);
}
