// Goals as English. Where a name's part of speech is unclear, the fact stands as it is: "next(Cell, east, Cell2) holds".
import { negatedIn, totalIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isLiteral, isVariable, nameOf, substitute, variable } from '../../logic/term.js';
import { variablesOf, type Literal, type Term } from '../../logic/term.js';
import { askedBy, DONE } from '../../planning/context.js';
import { stemOfName } from '../../theory/concepts/fragment.js';
import { isEntity, isQuantity, type Sort } from '../../theory/laws/signature.js';
import { listed } from '../words.js';
import { BE, HAVE, hiddenSubject, HOLD, PLAIN, property, relation, stateOfAffairs } from './english.js';
import { withArticle, wordsOf, type Mood } from './english.js';
import { formulaText } from './formula.js';
import { isAboutHistory, isPlace, type Glossary } from './glossary.js';

const COMPARISONS = new Map(
  Object.entries({
    '=': '',
    '==': '',
    is: '',
    '=:=': '',
    '<': 'below',
    '>': 'above',
    '=<': 'at most',
    '>=': 'at least',
  }),
);
const DIFFERENCES = new Set(['\\=', '\\==', '=\\=', 'dif']);

/** Says the goals of one clause. */
export class Phrases {
  constructor(
    private readonly glossary: Glossary,
    /** Variables that occur once in the clause. */
    private readonly lonely: ReadonlySet<string> = new Set(),
  ) {}

  /** `bound` holds the variables that have a value before the first goal. */
  all(goals: readonly Literal[], bound: Iterable<string> = []): string {
    const known = new Set(bound);
    return listed(
      goals.map((goal) => {
        const denied = negatedIn(goal);
        if (denied) return this.denial(denied, known);
        variablesOf([goal], known);
        return this.of(goal);
      }),
    );
  }

  of(goal: Literal, mood: Mood = 'so'): string {
    const [name, args, sorts] = [nameOf(goal), argsOf(goal), this.glossary.sortsOf(goal)];
    const asked = askedBy(goal);
    if (asked?.prefix === DONE) return `the action ${BE[mood]} ${this.term(asked.what)}`;
    if (asked) return `${this.of(asked.what as Literal, mood)} after the action`;
    const total = totalIn(goal);
    if (total) {
      const what = total.amount === 1 ? 'the number of cases' : `the sum of ${this.term(total.amount)} over the cases`;
      return `${total.result} ${BE[mood]} ${what} in which (${this.all(total.goals)})`;
    }
    if (isAboutHistory(goal)) return this.remembered(goal, mood);
    if (indicatorOf(goal) === 'arg/3' && this.isLonely(args[0]))
      return `${this.term(args[1])} ${BE[mood]} about ${this.term(args[2])}`;
    const said = sorts ? this.fact(goal, sorts, mood) : this.comparison(goal, mood);
    if (said) return said;
    if (args.length === 1 && this.isLonely(args[0]) && PLAIN.test(name))
      return `${name} holds for ${mood === 'so' ? 'some' : 'no'} ${nounOf(args[0])}`;
    return `${this.term(goal)} ${HOLD[mood]}`;
  }

  term(term: Term): string {
    return formulaText(this.blanked(term));
  }

  /** With `_` for each variable that occurs once. */
  blanked(term: Term): Term {
    return substitute(term, (name) => (this.lonely.has(name) ? variable('_') : undefined));
  }

  /** Who is somewhere, if the fact says where. */
  moverOf(fact: Literal): string | undefined {
    if (!isPlace(fact)) return undefined;
    const [first, second] = argsOf(fact);
    return second === undefined ? hiddenSubject(wordsOf(nameOf(fact))!)?.subject : this.term(first);
  }

  private denial(goals: readonly Literal[], bound: ReadonlySet<string>): string {
    const own = [...variablesOf(goals)].filter((name) => !bound.has(name) && !this.lonely.has(name));
    if (own.length > 0)
      return `there is no ${listed(own)} such that ${goals.length > 1 ? `(${this.all(goals, bound)})` : this.all(goals, bound)}`;
    if (goals.length === 1 && !negatedIn(goals[0])) return this.of(goals[0], 'not');
    return `it is not the case that (${this.all(goals, bound)})`;
  }

  private fact(goal: Literal, sorts: readonly Sort[], mood: Mood): string | undefined {
    const [words, args, reading] = [wordsOf(nameOf(goal)), argsOf(goal), this.glossary.readingIn(goal)];
    if (reading && !args.some((arg) => this.isLonely(arg)))
      return `${this.term(reading.subject)} ${BE[mood]} ${this.term(reading.value)}`;
    if (this.glossary.isNaming(goal)) return `${this.term(args[0])} ${BE[mood]} new`;
    // An invented name stays whole, so that the reader can look it up.
    if (!words || (this.glossary.isInvented(goal) && words.includes(' '))) return undefined;
    if (args.length === 0) return stateOfAffairs(words, mood);
    const [first, ...rest] = args;
    const object = (arg: Term): string => this.mention(arg, mood === 'so' ? 'some' : 'any');
    const hidden = rest.length === 0 && hiddenSubject(words);
    if (hidden) return `${hidden.subject} ${BE[mood]} ${hidden.relation} ${object(first)}`;
    if (!isEntity(sorts[0])) {
      if (rest.length > 0 || !this.glossary.isReported(goal)) return undefined;
      const told = this.isLonely(first) ? `${HAVE[mood]} a value` : `${BE[mood]} ${this.term(first)}`;
      return `${this.term(nameOf(goal))} ${told}`;
    }
    const kind = this.glossary.isKind(goal) && words.replace(/^is /, '');
    if (kind && args.every((arg) => this.isLonely(arg)))
      return `there is ${mood === 'so' ? withArticle(kind) : `no ${kind}`}`;
    // "No piece is on it" says the negation in its subject.
    const isNobody = mood !== 'so' && this.isLonely(first);
    const own = isNobody ? 'so' : mood;
    let said: string | undefined;
    if (kind) said = this.description(kind, rest, sorts.slice(1), own);
    else if (rest.length === 0) said = property(words, own);
    else if (rest.length === 1) {
      const verb = relation(words, own);
      const value = this.isLonely(rest[0]) ? withArticle(words) : `${words} ${this.term(rest[0])}`;
      said = verb ? `${verb} ${object(rest[0])}` : isEntity(sorts[1]) ? undefined : `${HAVE[own]} ${value}`;
    }
    return said && `${this.mention(first, isNobody ? 'no' : 'some')} ${said}`;
  }

  /** `piece(X, round, _)` is "has shape round". A number has no such word. */
  private description(kind: string, values: readonly Term[], sorts: readonly Sort[], mood: Mood): string | undefined {
    const given = [...values.keys()].filter((i) => !this.isLonely(values[i]));
    const labels = given.map((i) => (isQuantity(sorts[i]) ? undefined : wordsOf(sorts[i].replace('#', ''))));
    if (labels.includes(undefined)) return undefined;
    const told = given.map((column, i) => `${labels[i]} ${this.term(values[column])}`);
    return told.length > 0 ? `${HAVE[mood]} ${listed(told)}` : `${BE[mood]} ${withArticle(kind)}`;
  }

  private comparison(goal: Literal, mood: Mood): string | undefined {
    const [name, args] = [nameOf(goal), argsOf(goal).map((arg) => this.term(arg))];
    if (args.length !== 2) return undefined;
    if (DIFFERENCES.has(name)) return `${args[0]} ${BE[mood === 'so' ? 'not' : 'so']} ${args[1]}`;
    return COMPARISONS.has(name)
      ? [args[0], BE[mood], COMPARISONS.get(name), args[1]].filter(Boolean).join(' ')
      : undefined;
  }

  private remembered(goal: Literal, mood: Mood): string {
    const [time, what] = argsOf(goal);
    const when = `at ${this.mention(time, mood === 'so' ? 'some' : 'any')}`;
    if (indicatorOf(goal) === 'did/2') return `${this.term(what)} ${BE[mood]} done ${when}`;
    return `${isLiteral(what) ? this.of(what, mood) : `${this.term(what)} ${BE[mood]} seen`} ${when}`;
  }

  private mention(term: Term, article: string): string {
    return this.isLonely(term) ? `${article} ${nounOf(term)}` : this.term(term);
  }

  private isLonely(term: Term): boolean {
    return isVariable(term) && this.lonely.has(term.name);
  }
}

/** `FuelTank2` gives "fuel tank". */
function nounOf(term: Term): string {
  const name = isVariable(term) && /^[A-Z]/.test(term.name) ? stemOfName(term.name) : 'thing';
  return name.replaceAll(/\B[A-Z]/g, ' $&').toLowerCase();
}
