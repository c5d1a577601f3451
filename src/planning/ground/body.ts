// A body as grounding sees it: what can be joined at once, and what is left as a condition on the state.
import { cheapest } from '../../logic/collections.js';
import { callsIn, negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, isVariable, substitute, variable, variablesOf, type Literal } from '../../logic/term.js';
import type { Language } from '../language.js';
import { isFlat } from '../matcher.js';
import type { Law } from '../model.js';

/** A goal that is no join. It may run once the variables that it needs are bound. */
interface Test {
  readonly goal: Literal;
  readonly needs: readonly string[];
}

export interface Body {
  /** Positive goals of predicates that list their rows. */
  readonly joins: readonly Literal[];
  /** Comparisons, background knowledge, and negations of what never changes. */
  readonly tests: readonly Test[];
  /** Negations of what may change. */
  readonly denials: readonly { readonly body: Body; readonly needs: readonly string[] }[];
}

/** Knows which predicates a model can change, and splits bodies by that. */
export class Changes {
  /** Whether a body computes from changing facts, which grounding cannot follow. */
  opaque = false;
  /** The invented predicates that the bodies call. */
  readonly invented = new Set<string>();
  private readonly changing: Set<string>;

  constructor(
    private readonly language: Language,
    laws: readonly Law[],
  ) {
    this.changing = new Set(laws.flatMap(({ adds, deletes }) => [...adds, ...deletes]).map(indicatorOf));
    for (let size = -1; size < this.changing.size;) {
      size = this.changing.size;
      for (const { head, body } of language.definitions) {
        const predicate = indicatorOf(head);
        if (!language.stored.has(predicate) && body.some((goal) => this.touch(goal))) this.changing.add(predicate);
      }
    }
  }

  has(predicate: string): boolean {
    return this.changing.has(predicate);
  }

  split(goals: readonly Literal[], inputs: Iterable<string>): Body {
    const bound = new Set(inputs);
    const [joins, tests, denials]: [Literal[], Test[], Body['denials'][number][]] = [[], [], []];
    for (const goal of this.language.unfolded(goals)) {
      const needs = [...variablesOf([goal])].filter((name) => bound.has(name));
      const denied = negatedIn(goal);
      if (denied && this.touch(goal)) denials.push({ body: this.split(denied, needs), needs });
      else if (this.isJoin(goal)) joins.push(goal);
      else {
        // The primes keep a negation's own variables apart from later ones, wherever it is run.
        const own = denied ? substitute(goal, (name) => (bound.has(name) ? undefined : variable(`${name}'`))) : goal;
        tests.push({ goal: own, needs });
        this.opaque ||= this.touch(goal);
      }
      if (!denied) variablesOf([goal], bound);
      for (const call of callsIn(goal)) if (this.isInvented(call)) this.invented.add(call);
    }
    return { joins, tests, denials };
  }

  private isInvented(predicate: string): boolean {
    return !this.language.stored.has(predicate) && this.language.definitionOf(predicate).length > 0;
  }

  private isJoin(goal: Literal): boolean {
    return isFlat(goal) && (this.language.stored.has(indicatorOf(goal)) || this.isInvented(indicatorOf(goal)));
  }

  private touch(goal: Literal): boolean {
    const { background } = this.language;
    return callsIn(goal).some(
      (call) =>
        this.has(call) ||
        (background.defines(call) && [...background.reachedFrom(call)].some((each) => this.has(each))),
    );
  }
}

/** The goals in a good order: each test as soon as it can run, and the join that promises the fewest rows. */
export function ordered(
  { joins, tests }: Pick<Body, 'joins' | 'tests'>,
  inputs: Iterable<string>,
  sizeOf: (predicate: string) => number,
): Literal[] {
  const [bound, open, waiting, goals] = [new Set(inputs), new Set(joins), new Set(tests), [] as Literal[]];
  const rowsOf = (goal: Literal): number => {
    const free = argsOf(goal).filter((arg) => isVariable(arg) && !bound.has(arg.name)).length;
    const joined = [...variablesOf([goal])].some((name) => bound.has(name));
    return free === 0 ? 0 : (sizeOf(indicatorOf(goal)) + 2) ** (free / argsOf(goal).length / (joined ? 2 : 1));
  };
  while (open.size + waiting.size > 0) {
    const test = [...waiting].find(({ needs }) => open.size === 0 || needs.every((name) => bound.has(name)));
    const goal = test?.goal ?? cheapest([...open], rowsOf);
    if (test) waiting.delete(test);
    else open.delete(goal);
    if (!negatedIn(goal)) variablesOf([goal], bound);
    goals.push(goal);
  }
  return goals;
}
