// Features as Prolog goals.
import { negationOf } from '../../../logic/goals.js';
import { subsumes } from '../../../logic/subsumption.js';
import { argsOf, indicatorOf, literal, nameOf, substitute, variable } from '../../../logic/term.js';
import type { Literal, Term } from '../../../logic/term.js';
import { snakeCase, valueWords } from '../../../theory/concepts/naming.js';
import type { Signature } from '../../../theory/laws/signature.js';
import type { Concept } from '../../../theory/theory.js';
import type { Names } from '../../vocabulary.js';
import type { Features } from './features.js';
import { BLANK, SUBJECT } from './patterns.js';
import type { Move } from './sights.js';

const TESTS = new Map(Object.entries({ '\\==': 'match', '>': 'above', '=<': 'at most' }));

export class Wording {
  /** By feature. */
  readonly concepts = new Map<number, Concept>();
  private marks = 0;

  constructor(
    private readonly features: Features,
    private readonly relevant: readonly number[],
  ) {}

  /** Makes a concept of each relevant feature that takes several goals to say. */
  invent(signature: Signature, names: Names): void {
    for (const id of this.relevant) {
      if (this.features.size(id) > 1) this.concepts.set(id, conceptOf(this.bodyOf(id, SUBJECT), signature, names));
    }
  }

  /** Which relevant features hold and which do not, less what the others imply. */
  state(holding: ReadonlySet<number>): Literal[] {
    const implies = (specific: number, general: number): boolean =>
      specific !== general && subsumes(this.bodyOf(general), this.bodyOf(specific));
    const [present, absent] = [true, false].map((holds) => this.relevant.filter((id) => holding.has(id) === holds));
    return [
      ...present.filter((id) => !present.some((other) => implies(other, id))).flatMap((id) => this.goalsOf(id)),
      ...absent.filter((id) => !absent.some((other) => implies(id, other))).map((id) => negationOf(this.goalsOf(id))),
    ];
  }

  /** The move's action, and the conditions on its entities that the tested traits make. */
  advice(move: Move, tested: readonly number[]): { action: Literal; conditions: Literal[] } {
    const [action] = this.apart([move.action]);
    const goalsOf = (id: number): Literal[] => this.bodyOf(id, argsOf(action)[this.features.all[id].argument!]);
    const [had, lacked] = [true, false].map((has) => tested.filter((id) => move.traits.includes(id) === has));
    return { action, conditions: [...had.flatMap(goalsOf), ...lacked.map((id) => negationOf(goalsOf(id)))] };
  }

  private goalsOf(id: number): Literal[] {
    const concept = this.concepts.get(id);
    return concept ? this.apart([concept.clauses[0].head]) : this.bodyOf(id);
  }

  private bodyOf(id: number, subject?: Term): Literal[] {
    return this.apart(this.features.all[id].body, subject);
  }

  /** Each blank becomes a variable of its own, and the other variables are shared among these goals alone. */
  private apart(goals: readonly Literal[], subject?: Term): Literal[] {
    const mark = this.marks++;
    const valueOf = (name: string): Term =>
      name === SUBJECT.name && subject ? subject : variable(`${name}${name === BLANK.name ? this.marks++ : mark}`);
    return goals.map((goal) => substitute(goal, valueOf));
  }
}

/** Named by its values, and where a goal has none by its predicate: `facing_square`. */
function conceptOf(body: readonly Literal[], { perceived, derived }: Signature, names: Names): Concept {
  const words = body.flatMap((goal) => {
    const values = valueWords(goal);
    return [TESTS.get(nameOf(goal)) ?? (values.length > 0 ? '' : nameOf(goal)), ...values];
  });
  const sortsOfSubject = (goal: Literal): string[] =>
    (perceived.get(indicatorOf(goal)) ?? derived.get(indicatorOf(goal)) ?? []).filter(
      (_, i) => argsOf(goal)[i] === SUBJECT,
    );
  const sorts = body.flatMap(sortsOfSubject).slice(0, 1);
  const name = names.fresh(snakeCase(words) || 'pattern', sorts.length);
  return { name, sorts, clauses: [{ head: literal(name, sorts.length > 0 ? [SUBJECT] : []), body }], origin: 'graph' };
}
