import { distinctBy } from '../../../logic/collections.js';
import { termKey } from '../../../logic/canonical.js';
import { callsIn } from '../../../logic/goals.js';
import { sumBy } from '../../../logic/sums.js';
import { indicatorOf, literal, list } from '../../../logic/term.js';
import { isContext } from '../../../planning/context.js';
import type { Law, Payoff } from '../../../planning/model.js';
import type { Simulator } from '../../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { callable, isQuantity, type Sort } from '../../../theory/laws/signature.js';
import { hasQuantities } from '../../../theory/quantities/quantity.js';
import type { Theorist } from '../../../theory/theorist.js';
import type { Outlook } from '../faculty.js';
import { analoguesOf } from './analogues.js';
import { Circumstances } from './circumstances.js';
import { clashesOf } from './clashes.js';
import { landmarksOf } from './landmarks.js';
import { Ledger } from './ledger.js';
import { conditionsOf, Occasion } from './occasions.js';
import { Rota } from './rota.js';

/** Where chance or noise may hide an answer, each thing is tried this often. */
const REPEATS = 3;
/** A fact that no state has. */
const PAID = '$paid';
/** The actions whose moves are followed from one state, and the choices of arguments for each. */
const [MOST_LAWFUL, MOST_INSTANCES] = [32, 24];
/** So many unexplained steps of an action would have made a law, if there were one. */
const MOST_RETRIED = 24;

/** What a predicate's facts have been like so far. */
interface Habit {
  most: number;
  always: boolean;
  moved: boolean;
}

/** Whether it marks one thing at a time, such as where the agent is or what it holds. */
function isToken({ most, always, moved }: Habit): boolean {
  return most === 1 && (always || moved);
}

/** Whether its facts have a vector, or several numbers. */
function isPlace(sorts: readonly Sort[]): boolean {
  return sorts.includes('vector') || sorts.filter(isQuantity).length > 1;
}

/** So that the conditions of what an action brings are tested as those of what it does. One bad end must not bar it for good. */
function asLaws(payoffs: readonly Payoff[]): Law[] {
  return payoffs.flatMap(({ action, body }) =>
    action && body.length > 0 && !body.flatMap(callsIn).some(isContext)
      ? { action, body, adds: [PAID], deletes: [] }
      : [],
  );
}

/** A ledger for each action, written anew from the evidence when the laws that it rests on change. */
export class Notebook {
  private readonly ledgers = new Map<string, { key: string; ledger: Ledger; excused: number }>();
  private readonly habits = new Map<string, Habit>();
  private readonly unseen: Set<string>;
  /** The theory with which each ledger was last compared. */
  private readonly checked = new Map<string, Simulator>();
  readonly rota: Rota;
  /** The latest step at which a predicate had its first fact. */
  lastFirstSight = 0;

  constructor(
    private readonly theorist: Theorist,
    /** The predicates of the world in which inherited laws were tested. */
    private readonly familiar: ReadonlySet<string>,
  ) {
    const { perceived } = theorist.study.signature;
    this.unseen = new Set(perceived.keys());
    this.rota = new Rota([...theorist.study.signature.actions.keys()]);
    for (const [predicate, sorts] of perceived)
      if (!sorts.every(isQuantity)) this.habits.set(predicate, { most: 0, always: true, moved: false });
  }

  /** The steps that were put down to misperception. */
  get excused(): number {
    return this.theorist.senses.noisy ? sumBy(this.ledgers.keys(), (action) => this.theorist.excusedIn(action)) : 0;
  }

  /** Whether each predicate has had a fact. One that has not may be rare, and a condition. */
  get hasSeenAll(): boolean {
    return this.unseen.size === 0;
  }

  look(state: State, before?: State): void {
    for (const predicate of this.unseen)
      if (state.facts(predicate).rows.length > 0 && this.unseen.delete(predicate))
        this.lastFirstSight = this.theorist.steps;
    for (const [predicate, habit] of this.habits) {
      const { rows, hash } = state.facts(predicate);
      const wasToken = isToken(habit);
      habit.most = Math.max(habit.most, rows.length);
      habit.always &&= rows.length > 0;
      habit.moved ||=
        before !== undefined && before.facts(predicate).rows.length > 0 && before.facts(predicate).hash !== hash;
      if (isToken(habit) !== wasToken) this.checked.clear();
    }
  }

  /** Returns whether the try was of any interest. */
  record(state: State, { predicate, row }: Atom): boolean {
    return this.ledger(predicate).record(state, row);
  }

  /** Actions that some law expects to work in the state: all of them, or a sample where there are many. */
  applicable({ state, choices, random }: Pick<Outlook, 'state' | 'choices' | 'random'>): Atom[] {
    const { simulator } = this.theorist;
    const lawful = [...choices.keys()].filter((each) => simulator.hasLaws(each));
    const actions = (lawful.length > MOST_LAWFUL ? random.shuffled(lawful).slice(0, MOST_LAWFUL) : lawful).flatMap(
      (predicate) =>
        this.ledger(predicate)
          .occasions.flatMap((occasion) =>
            occasion.missing || occasion.law.adds.includes(PAID)
              ? []
              : occasion.instances(state, choices.get(predicate)!, MOST_INSTANCES, random),
          )
          .map((row) => ({ predicate, row })),
    );
    return distinctBy(actions, atomHash);
  }

  ledger(action: string): Ledger {
    const { simulator } = this.theorist;
    if (this.checked.get(action) !== simulator || this.ledgers.get(action)!.excused !== this.theorist.excusedIn(action))
      this.refresh(action);
    this.checked.set(action, simulator);
    return this.ledgers.get(action)!.ledger;
  }

  private refresh(action: string): void {
    const { simulator, study, senses } = this.theorist;
    const { language } = study;
    const own = [...simulator.model.laws, ...asLaws(simulator.model.payoffs)].filter(
      (law) => indicatorOf(law.action) === action,
    );
    const conjectures = [
      ...clashesOf(own, simulator.model.laws),
      ...own.flatMap((law) => analoguesOf(law, study.signature, () => study.inquiry(action, false))),
    ];
    const laws = [...own, ...conjectures];
    // What other actions need is a good guess at what an untried one does. To one with laws, folded concepts add nothing.
    const derived = [...study.signature.derived].filter(([predicate]) => laws.length === 0 || !study.isWord(predicate));
    const signature = { ...study.signature, derived: new Map(derived) };
    const landmarks = landmarksOf(
      action,
      signature,
      simulator,
      [...this.habits].flatMap(([predicate, habit]) =>
        isToken(habit) && signature.perceived.has(predicate) ? [predicate] : [],
      ),
    );
    const needed = senses.noisy || laws.some(({ chance }) => chance) ? REPEATS : 1;
    const changing = new Set(
      simulator.model.laws.flatMap(({ adds, deletes }) => [...adds, ...deletes].map(indicatorOf)),
    );
    const fixed = [...signature.perceived.keys()].filter((predicate) => !changing.has(predicate));
    const [trusted, excused] = [this.theorist.trusts(action), this.theorist.excusedIn(action)];
    const { counting = [], payoffs } = simulator.model;
    const serves = [...counting, ...payoffs].some((rule) => rule.action && indicatorOf(rule.action) === action);
    const bodies = laws.map(({ body, adds, deletes }) =>
      termKey(
        literal(
          'law',
          [body, adds, deletes].map((goals) => list(goals)),
        ),
      ),
    );
    const key = [
      bodies,
      landmarks.map((each) => `${each.key}${each.isOwn}`),
      laws.length === 0 ? study.vocabulary : [...signature.derived.keys()],
      needed,
      trusted,
      excused,
      fixed,
      serves,
    ].join(';');
    if (this.ledgers.get(action)?.key === key) return;

    const predicates = callable(signature);
    const occasions = laws.flatMap((law) =>
      [undefined, ...(conjectures.includes(law) ? [] : conditionsOf(law))].map(
        (missing) => new Occasion(law, missing, predicates, language),
      ),
    );
    const moving = occasions.filter(
      ({ law, missing }) => !missing && law.adds.some((fact) => isPlace(predicates.get(indicatorOf(fact)) ?? [])),
    );
    const isOpen = trusted
      ? ({ predicate }: { predicate: string }): boolean => !this.familiar.has(predicate)
      : undefined;
    const ledger = new Ledger(
      new Circumstances(landmarks, predicates, language, new Set(fixed), (state, args) =>
        moving.flatMap((each) => each.addedIn(state, args)),
      ),
      occasions,
      {
        needed,
        serves,
        hasNumbers: hasQuantities(signature),
        isOpen,
      },
    );
    for (const step of this.settledSteps(action)) ledger.record(step.before, step.action.row);
    this.ledgers.set(action, { key, ledger, excused });
  }

  /** What was put down to misperception may be a law that lacks cases, so such a step counts as not yet tried. */
  private settledSteps(action: string): Experience[] {
    const { study, senses } = this.theorist;
    const { evidence } = study.inquiry(action, false);
    let unexplained = 0;
    const isExplained = (step: Experience): boolean => this.theorist.verdictsOn(step).get(action) === 'expected';
    return evidence.filter((step) => !senses.noisy || isExplained(step) || ++unexplained > MOST_RETRIED);
  }
}
