// The kinds of occasion on which an action can be tried: a law applies, it just fails to, or nothing is expected.
import { negatedIn } from '../../../logic/goals.js';
import { indicatorOf, variablesOf, type Literal } from '../../../logic/term.js';
import type { Random } from '../../../logic/random.js';
import { connectedOrder } from '../../../logic/subsumption.js';
import type { Row } from '../../../planning/facts.js';
import type { Language } from '../../../planning/language.js';
import { Matcher, Template } from '../../../planning/matcher.js';
import type { Law } from '../../../planning/model.js';
import type { Atom, State } from '../../../planning/state.js';
import type { Sorts } from '../../../theory/laws/signature.js';

/** Solutions that are drawn from, for each that is wanted. */
const DRAWN_FROM = 8;

/** A law's body, whole or with one condition left out. */
export class Occasion {
  /** The kinds of change that the law makes. */
  readonly kinds: readonly string[];
  private readonly test: Matcher;
  private readonly adds: readonly Template[];
  private readonly deletes: readonly Template[];
  private readonly listing: Matcher;
  private readonly slots: readonly (number | undefined)[];

  constructor(
    readonly law: Law,
    /** The condition that fails. */
    readonly missing: Literal | undefined,
    predicates: Sorts,
    language: Language,
  ) {
    const parameters = [...variablesOf([law.action])];
    const goals = without(missing, law);
    const joins = connectedOrder(goals.filter((goal) => predicates.has(indicatorOf(goal))));
    const bound = variablesOf([law.action, ...goals]);
    this.kinds = [
      ...law.adds.map((fact) => `+${indicatorOf(fact)}`),
      ...law.deletes.map((fact) => `-${indicatorOf(fact)}`),
    ];
    this.test = new Matcher(language, goals, parameters);
    [this.adds, this.deletes] = [law.adds, law.deletes].map((facts) =>
      facts
        .filter((fact) => [...variablesOf([fact])].every((name) => bound.has(name)))
        .map((fact) => new Template(fact, this.test)),
    );
    this.listing = new Matcher(language, joins);
    this.slots = parameters.map((name) => (variablesOf(joins).has(name) ? this.listing.slotOf(name) : undefined));
  }

  /** Only where the law's effect would show: adding a fact that is already there tests nothing. */
  holds(state: State, args: Row): boolean {
    const shows = (slots: Row): boolean =>
      this.adds.some((fact) => !state.has(fact.fill(slots))) ||
      this.deletes.some((fact) => state.has(fact.fill(slots)));
    return this.test.some(state, args, shows);
  }

  /** The facts that it would add, if it holds. */
  addedIn(state: State, args: Row): Atom[] {
    const facts: Atom[] = [];
    this.test.each(state, args, (slots) => facts.push(...this.adds.map((fact) => fact.fill(slots))));
    return facts;
  }

  /** Up to so many choices of arguments for which it holds, found by a join, since there may be too many to try each. */
  instances(state: State, choices: readonly Row[], most: number, random: Random): Row[] {
    const found: Row[] = [];
    let tries = most * DRAWN_FROM;
    const complete = (args: readonly number[], slots: Row): void => {
      const slot = this.slots[args.length];
      if (args.length === this.slots.length) {
        if (tries-- > 0 && this.holds(state, args)) found.push(args);
      } else if (slot === undefined) {
        const options = choices[args.length];
        for (const value of options.length > most ? random.shuffled(options).slice(0, most) : options)
          if (tries > 0) complete([...args, value], slots);
      } else if (choices[args.length].includes(slots[slot])) complete([...args, slots[slot]], slots);
    };
    const done = new Set<string>();
    this.listing.some(state, [], (slots) => {
      const key = this.slots.map((slot) => (slot === undefined ? '' : slots[slot])).join();
      if (!done.has(key)) complete([], slots);
      done.add(key);
      return tries <= 0 || key.length < this.slots.length;
    });
    return found.length > most ? random.shuffled(found).slice(0, most) : found;
  }
}

/** The goals that can be left out, with those that hang on them, so that some effect remains. */
export function conditionsOf(law: Law): Literal[] {
  const operands = variablesOf(law.body.filter((goal) => indicatorOf(goal) === 'is/2'));
  return law.body.filter((goal, place) => {
    // What only gives a formula its numbers is no condition.
    const earlier = variablesOf([law.action, ...law.body.slice(0, place)]);
    if ([...variablesOf([goal])].some((name) => operands.has(name) && !earlier.has(name))) return false;
    const bound = variablesOf([law.action, ...without(goal, law).filter((each) => !negatedIn(each))]);
    return [...law.adds, ...law.deletes].some((fact) => [...variablesOf([fact])].every((name) => bound.has(name)));
  });
}

/** The body less one goal, and less those that need a variable that it binds. */
function without(missing: Literal | undefined, { action, body }: Law): Literal[] {
  const [bound, lost] = [variablesOf([action]), new Set<string>()];
  return body.filter((goal) => {
    const names = [...variablesOf([goal])];
    const isGone = goal === missing || names.some((name) => lost.has(name));
    for (const name of negatedIn(goal) ? [] : names) if (!bound.has(name)) (isGone ? lost : bound).add(name);
    return !isGone;
  });
}
