import type { Budget } from '../../logic/budget.js';
import { memo } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { indicatorOf } from '../../logic/term.js';
import type { Row } from '../facts.js';
import type { Language } from '../language.js';
import { Matcher, Template } from '../matcher.js';
import { atomHash, type Atom, type State } from '../state.js';
import { ordered, type Body, type Changes } from './body.js';
import { SOLUTION_WORK } from './reach.js';
import { affirmed, opposite, type Axiom, type Condition } from './task.js';

/** The conditions that one solution of a body leaves, or undefined if they can never hold. */
type Residue = (slots: Row) => Condition[] | undefined;

/** Numbers the facts that may change, and gives each negated conjunction a derived proposition. */
export class Propositions {
  size = 0;
  readonly axioms: Axiom[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly denials = new Map<Body, (inputs: Row) => Condition[] | undefined>();

  constructor(
    private readonly reachable: State,
    private readonly language: Language,
    private readonly changes: Changes,
    private readonly budget: Budget,
  ) {
    for (const [predicate, { rows }] of reachable.relations) {
      if (changes.has(predicate)) for (const row of rows) this.numbers.set(atomHash({ predicate, row }), this.fresh());
    }
  }

  fresh(): number {
    return this.size++;
  }

  /** The numbers of those facts that change and can be true. */
  numbersOf(atoms: readonly Atom[]): number[] {
    return atoms.map((atom) => this.numbers.get(atomHash(atom)) ?? -1).filter((number) => number >= 0);
  }

  residue({ joins, denials }: Body, matcher: Matcher): Residue {
    const facts = joins
      .filter((goal) => this.changes.has(indicatorOf(goal)))
      .map((goal) => new Template(goal, matcher));
    const denied = denials.map(({ body, needs }) => {
      const absence = memo(this.denials, body, () => this.denial(body, needs));
      return { absence, places: needs.map((name) => matcher.slotOf(name)) };
    });
    return (slots) => {
      const when = new Set(this.numbersOf(facts.map((fact) => fact.fill(slots))).map(affirmed));
      for (const { absence, places } of denied) {
        const conditions = absence(places.map((place) => slots[place]));
        if (!conditions || conditions.some((each) => when.has(opposite(each)))) return undefined;
        for (const each of conditions) when.add(each);
      }
      return [...when];
    };
  }

  private denial(body: Body, needs: readonly string[]): (inputs: Row) => Condition[] | undefined {
    const goals = ordered(body, needs, (predicate) => this.reachable.facts(predicate).rows.length);
    const matcher = new Matcher(this.language, goals, needs);
    const [residue, known] = [this.residue(body, matcher), new Map<number, Condition[] | undefined>()];
    return (inputs) => {
      const key = hashOf(inputs);
      if (!known.has(key)) {
        const ways: Condition[][] = [];
        matcher.some(this.reachable, inputs, (slots) => {
          const when = residue(slots);
          if (when) ways.push(when);
          return !this.budget.spend(SOLUTION_WORK);
        });
        known.set(key, this.noneOf(ways));
      }
      return known.get(key);
    };
  }

  private noneOf(ways: readonly Condition[][]): Condition[] | undefined {
    if (ways.length === 0) return [];
    if (ways.some((when) => when.length === 0)) return undefined;
    if (ways.length === 1 && ways[0].length === 1) return [opposite(ways[0][0])];
    const head = this.fresh();
    for (const when of ways) this.axioms.push({ head, when });
    return [opposite(affirmed(head))];
  }
}
