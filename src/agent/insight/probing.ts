// Acting on properties that only history shows: hope that an untried object has them, and remember what trying showed.
import type { Literal } from '../../logic/term.js';
import type { Simulator } from '../../planning/simulator.js';
import { atomHash, atomOf, literalOf, type Atom, type State } from '../../planning/state.js';
import { predicateOf } from '../../theory/edition.js';
import { entitiesOfSort } from '../../theory/insights/vocabulary.js';
import type { Experience } from '../../theory/laws/experience.js';
import type { Choice, Faculty, Outlook } from './faculty.js';
import { Planning } from './planning.js';
import { everyAction } from './actions.js';

/** Objects and pairs that may be hoped for at once. */
const MOST_OPEN = 2500;
const MOST_REMEMBERED = 5000;
/** Names last if objects were found as before in so many episodes, and hardly ever otherwise. */
const [LEAST_EPISODES, MOST_DISAGREEMENT] = [5, 0.05];
/** Episodes that convergence waits for that question to be settled. */
const MOST_WAIT = 10;

interface Finding {
  readonly atom: Atom;
  readonly holds: boolean;
}

export class Probing implements Faculty {
  /** By the hash of the fact: in this episode, and the latest from earlier ones. */
  private found = new Map<number, Finding>();
  private readonly earlier = new Map<number, Finding>();
  private readonly tally = { agreements: 0, disagreements: 0, episodes: 0 };
  /** With what is known of lasting objects, and with hope for all that are untried. */
  private readonly planners: readonly Planning[];
  private outlook?: Outlook;
  private namesRecur = false;
  private waited = 0;

  /** `objects` is what an earlier run knew of particular objects. */
  constructor(
    plays: boolean,
    private objects: readonly Literal[] = [],
  ) {
    this.planners = [new Planning(plays), new Planning(plays)];
  }

  get settled(): boolean {
    return !this.namesRecur || this.tally.disagreements > 0 || this.lasts || this.waited > MOST_WAIT;
  }

  begin(outlook: Outlook): void {
    for (const fact of this.objects) this.note(atomOf(fact, outlook.simulator.language.symbols), true);
    if (this.objects.length > 0) [this.objects, this.tally.episodes] = [[], LEAST_EPISODES];
    if ([...this.found.keys()].some((hash) => this.earlier.has(hash))) this.tally.episodes++;
    for (const [hash, finding] of this.found) {
      this.earlier.delete(hash);
      this.earlier.set(hash, finding);
    }
    for (const hash of this.earlier.keys()) if (this.earlier.size > MOST_REMEMBERED) this.earlier.delete(hash);
    this.found = new Map();
    const [last, classes] = [this.outlook, classesIn(outlook)];
    const known = new Set(last ? classesIn(last).map(atomHash) : []);
    this.namesRecur = classes.some((atom) => known.has(atomHash(atom)));
    this.waited += Number(this.namesRecur);
    this.outlook = outlook;
    for (const planner of this.planners) planner.begin();
  }

  observe(experience: Experience, outlook: Outlook): void {
    this.outlook = outlook;
    const classes = classesIn(outlook);
    if (classes.length === 0) return;
    const open = classes.filter((atom) => !outlook.state.has(atom));
    for (const atom of classes) if (outlook.state.has(atom)) this.note(atom, true);
    for (const atom of testedBy(experience, open, outlook.simulator)) this.note(atom, false);
    for (const planner of this.planners) planner.observe(experience, outlook);
  }

  pursue(outlook: Outlook): Choice | undefined {
    const untried = classesIn(outlook).filter((atom) => !outlook.state.has(atom) && !this.found.has(atomHash(atom)));
    const recalled = (atom: Atom): boolean | undefined =>
      this.lasts ? this.earlier.get(atomHash(atom))?.holds : undefined;
    const assuming = (atoms: readonly Atom[], planner: Planning): Choice | undefined =>
      atoms.length > 0 ? planner.pursue({ ...outlook, state: outlook.state.changed(atoms) }) : undefined;
    const sure = assuming(untried.filter(recalled), this.planners[0]);
    if (sure) return sure;
    const hopeful = assuming(
      untried.filter((atom) => recalled(atom) !== false),
      this.planners[1],
    );
    return hopeful && { ...hopeful, reason: `${hopeful.reason}, if untried objects behave as hoped` };
  }

  saved(): { objects: readonly Literal[] } {
    if (!this.outlook || !this.lasts) return { objects: this.objects };
    const { theory, simulator } = this.outlook;
    const predicates = new Set(theory.concepts.map(predicateOf));
    const findings = [...new Map([...this.earlier, ...this.found]).values()];
    const facts = findings.filter(({ atom, holds }) => holds && predicates.has(atom.predicate));
    return { objects: facts.map(({ atom }) => literalOf(atom, simulator.language.symbols)) };
  }

  /** Whether a name means the same object in every episode. A world may also reuse its names for new objects. */
  private get lasts(): boolean {
    const { agreements, disagreements, episodes } = this.tally;
    return episodes >= LEAST_EPISODES && disagreements <= MOST_DISAGREEMENT * agreements;
  }

  private note(atom: Atom, holds: boolean): void {
    const hash = atomHash(atom);
    const before = this.found.has(hash) ? undefined : this.earlier.get(hash);
    if (before) this.tally[before.holds === holds ? 'agreements' : 'disagreements']++;
    this.found.set(hash, { atom, holds });
  }
}

/** Every fact that a concept from history could have here. */
export function classesIn({ theory, state, signature }: Outlook): Atom[] {
  const remembered = theory.concepts.filter(({ origin }) => origin === 'history');
  const entitiesOf = (sorts: readonly string[]): number[][] =>
    sorts.map((sort) => entitiesOfSort(state, signature, sort));
  return everyAction(new Map(remembered.map((each) => [predicateOf(each), entitiesOf(each.sorts)])), MOST_OPEN) ?? [];
}

/** Those of the open facts on which the step's outcome would have hung, had they all been true. */
export function testedBy({ before, action }: Experience, open: readonly Atom[], simulator: Simulator): Atom[] {
  const outcome = (state: State): number => simulator.next(state, action).changed([], open).hash;
  const hopeful = before.changed(open);
  const hoped = outcome(hopeful);
  return hoped === outcome(before) ? [] : open.filter((atom) => outcome(hopeful.changed([], [atom])) !== hoped);
}
