// Goals as English. A name's part of speech can only be guessed from its spelling, so where the guess is unsafe the
// fact stands as it is: "next(Cell, east, Cell2) is true".
import { negatedIn, totalIn } from '../../logic/goals.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isLiteral, isVariable, nameOf, substitute, variable } from '../../logic/term.js';
import { variablesOf, type Literal, type Term } from '../../logic/term.js';
import { askedBy, DONE } from '../../planning/context.js';
import { stemOfName } from '../../theory/concepts/fragment.js';
import { isEntity, type Sort } from '../../theory/laws/signature.js';
import { listed } from '../words.js';
import { isAboutHistory, PREPOSITION, type Glossary } from './glossary.js';

export type Mood = 'so' | 'not' | 'no longer';

const BE = { so: 'is', not: 'is not', 'no longer': 'is no longer' };
const HAVE = { so: 'has', not: 'does not have', 'no longer': 'no longer has' };
const PARTICIPLE = /^\p{L}{2,}ing$/u;
const VERB = /^(?:can|has|\p{L}{2,}[^\P{L}su]s)(?:[ _]|$)/u;
const PLAIN = /^\p{L}[\p{L}\p{N}_ -]*$/u;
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
    // An invented name stays whole, so that the reader can look it up.
    const isWords = PLAIN.test(name) && !(this.glossary.isInvented(goal) && name.includes('_'));
    const said = sorts
      ? isWords && this.fact(name.replaceAll('_', ' '), args, sorts, mood)
      : this.comparison(goal, mood);
    if (said) return said;
    if (args.length === 1 && this.isLonely(args[0]) && PLAIN.test(name))
      return `${name} is true of ${mood === 'so' ? 'some' : 'no'} ${nounOf(args[0])}`;
    return `${this.term(goal)} ${BE[mood]} true`;
  }

  term(term: Term): string {
    return printTerm(substitute(term, (name) => (this.lonely.has(name) ? variable('_') : undefined)));
  }

  private denial(goals: readonly Literal[], bound: ReadonlySet<string>): string {
    const own = [...variablesOf(goals)].filter((name) => !bound.has(name) && !this.lonely.has(name));
    if (own.length > 0) return `there is no ${listed(own)} such that (${this.all(goals, bound)})`;
    if (goals.length === 1 && !negatedIn(goals[0])) return this.of(goals[0], 'not');
    return `it is not the case that (${this.all(goals, bound)})`;
  }

  private fact(words: string, args: readonly Term[], sorts: readonly Sort[], mood: Mood): string | undefined {
    if (args.length === 0 || args.length > 2 + Number(words === sorts[0]) * args.length) return undefined;
    const [first, ...rest] = args;
    if (!isEntity(sorts[0])) {
      return rest.length > 0 || this.isLonely(first) ? undefined : `${words} ${BE[mood]} ${this.term(first)}`;
    }
    // "No piece is on it" says the negation in its subject.
    const isNobody = mood !== 'so' && this.isLonely(first);
    const subject = this.mention(first, isNobody ? 'no' : 'some');
    const objects = rest.map((arg) => this.mention(arg, mood === 'so' ? 'some' : 'any'));
    const said =
      words === sorts[0].replaceAll('_', ' ')
        ? this.description(words, rest, sorts.slice(1), isNobody ? 'so' : mood)
        : this.predication(words, objects, sorts[1], isNobody ? 'so' : mood);
    return said && `${subject} ${said}`;
  }

  /** `piece(X, round, _)` is "has shape round". */
  private description(kind: string, values: readonly Term[], sorts: readonly Sort[], mood: Mood): string | undefined {
    if (!sorts.every((sort) => PLAIN.test(sort.replace('#', '')))) return undefined;
    const told = values.flatMap((value, i) =>
      this.isLonely(value) ? [] : [`${sorts[i].replace('#', '').replaceAll('_', ' ')} ${this.term(value)}`],
    );
    return told.length > 0
      ? `${HAVE[mood]} ${listed(told)}`
      : `${BE[mood]} ${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind}`;
  }

  private predication(words: string, [object]: readonly string[], sort: Sort, mood: Mood): string | undefined {
    const takesObject = PREPOSITION.test(words) || PARTICIPLE.test(words);
    const bare = words.replace(/^is /, '');
    const phrase = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' ');
    if (words.startsWith('has ')) return phrase(HAVE[mood], words.slice(4), object);
    if (VERB.test(words)) return mood === 'so' ? phrase(words, object) : undefined;
    if (object === undefined) return takesObject ? undefined : phrase(BE[mood], bare);
    if (takesObject) return phrase(BE[mood], bare, object);
    return isEntity(sort) ? undefined : phrase(HAVE[mood], words, object.replace(/^(?:some|any) .*/, ''));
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
