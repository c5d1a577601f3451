// Why conditions hold or fail in one state, down through invented concepts to the facts.
import { termKey } from '../../logic/canonical.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isGround, literal, substitute, variablesOf, type Literal } from '../../logic/term.js';
import type { Language } from '../../planning/language.js';
import { Matcher } from '../../planning/matcher.js';
import type { State } from '../../planning/state.js';
import { lonelyIn, type Glossary } from '../sentences/glossary.js';
import { Phrases } from '../sentences/phrases.js';
import { claim, type Reason } from './reason.js';

/** A chain may be any length, and a reader's patience is not. */
const MOST_DEPTH = 8;
/** The solutions that are looked at, for one that is not circular. */
const MOST_SOLUTIONS = 50;

/** The keys of the calls that are being explained. */
type Path = readonly string[];

export class Reasoner {
  constructor(
    private readonly language: Language,
    private readonly state: State,
    private readonly glossary: Glossary,
  ) {}

  /** The goals with the values of each solution. `given` comes first, and only binds variables. */
  solutions(goals: readonly Literal[], given: readonly Literal[] = [], shown = goals): Literal[][] {
    const matcher = new Matcher(this.language, [...given, ...goals]);
    const bound = variablesOf([...given, ...goals].filter((goal) => !negatedIn(goal)));
    const found: Literal[][] = [];
    matcher.some(this.state, [], (slots) => {
      const valueOf = (name: string): ReturnType<Language['symbols']['term']> | undefined =>
        bound.has(name) && slots[matcher.slotOf(name)] >= 0
          ? matcher.symbols.term(slots[matcher.slotOf(name)])
          : undefined;
      return found.push(shown.map((goal) => substitute(goal, valueOf))) >= MOST_SOLUTIONS;
    });
    return found;
  }

  fits(head: Literal, call: Literal): boolean {
    return indicatorOf(head) === indicatorOf(call) && this.solutions([], matching(head, call)).length > 0;
  }

  /** Why the body holds where its head is this call. Nothing, if it does not. */
  proof(head: Literal, body: readonly Literal[], call: Literal, path: Path = []): Reason[] | undefined {
    const isSound = (goals: readonly Literal[]): boolean => !goals.some((goal) => path.includes(termKey(goal)));
    return this.solutions(body, matching(head, call))
      .find(isSound)
      ?.map((goal) => this.holding(goal, path));
  }

  /** The conditions of the body that fail where its head is this call. */
  obstacles(head: Literal, body: readonly Literal[], call: Literal, path: Path = []): Reason[] {
    const [met, found] = [matching(head, call), [] as Reason[]];
    if (!this.fits(head, call)) return [];
    for (const [i, goal] of body.entries()) {
      if (this.solutions([goal], met).length > 0) {
        met.push(goal);
        continue;
      }
      const tries = this.solutions([], met, [goal]).flat();
      const reason = this.failing(tries[0], path);
      const hasRivals = tries.some((each) => termKey(each) !== termKey(tries[0]));
      found.push(hasRivals ? { ...reason, claim: `${reason.claim}, and no other choice does better` } : reason);
      // Later conditions cannot be judged without the values that this one would have given.
      const later = variablesOf(body.slice(i + 1));
      if ([...variablesOf([tries[0]])].some((name) => later.has(name))) break;
    }
    return found;
  }

  private holding(goal: Literal, path: Path): Reason {
    const denied = negatedIn(goal);
    if (denied?.length === 1 && !negatedIn(denied[0])) return this.failing(denied[0], path);
    const onward = [...path, termKey(goal)];
    for (const { head, body } of this.definitionOf(goal, path)) {
      const proof = this.proof(head, body, goal, onward);
      if (proof) return claim(this.phrasesFor(goal).all([goal]), proof);
    }
    return claim(this.phrasesFor(goal).all([goal]));
  }

  private failing(goal: Literal, path: Path): Reason {
    const denied = negatedIn(goal);
    if (denied) {
      const [witness] = this.solutions(denied);
      const reasons = witness.map((each) => this.holding(each, path));
      if (reasons.length === 1) return reasons[0];
      return claim(
        new Phrases(this.glossary, lonelyIn(witness)).all(witness),
        reasons.filter(({ because }) => because.length > 0),
      );
    }
    const onward = [...path, termKey(goal)];
    const reasons = this.definitionOf(goal, path).flatMap(({ head, body }) => this.obstacles(head, body, goal, onward));
    return claim(this.phrasesFor(goal).all([literal('\\+', [goal])]), distinct(reasons));
  }

  private definitionOf(goal: Literal, path: Path): ReturnType<Language['definitionOf']> {
    return path.length < MOST_DEPTH && !path.includes(termKey(goal))
      ? this.language.definitionOf(indicatorOf(goal))
      : [];
  }

  private phrasesFor(goal: Literal): Phrases {
    return new Phrases(this.glossary, lonelyIn([goal]));
  }
}

function distinct(reasons: readonly Reason[]): Reason[] {
  return [...new Map(reasons.map((reason) => [reason.claim, reason])).values()];
}

/** Goals that give the head's variables the call's values. */
function matching(head: Literal, call: Literal): Literal[] {
  return argsOf(call).flatMap((arg, i) => (isGround(arg) ? [literal('=', [argsOf(head)[i], arg])] : []));
}
