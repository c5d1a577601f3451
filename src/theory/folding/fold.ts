// Gives a name to what several clauses say, and rewrites them with it, for as long as that shortens the theory.
import { goalsBits } from '../../logic/bits.js';
import { increment } from '../../logic/collections.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { argsOf, indicatorOf, isVariable, literal, nameOf, variable, variablesOf } from '../../logic/term.js';
import type { Clause, Literal } from '../../logic/term.js';
import { clauseBits } from '../laws/length.js';
import { isEntity, isQuantity, type Sort, type Sorts } from '../laws/signature.js';
import type { Concept } from '../theory.js';
import { distinguished, nameFor } from './names.js';
import { commonPart, overlapOf } from './overlap.js';

/** A body, with all that stands around it. */
export interface Passage {
  /** Its variables are bound before the body runs. */
  readonly action?: Literal;
  readonly effects: readonly Literal[];
  /** Those of the effects that add a fact. */
  readonly adds?: readonly Literal[];
  readonly body: readonly Literal[];
}

export interface Lexicon {
  /** Of actions, and of the predicates that can list their answers. */
  readonly actions: Sorts;
  readonly predicates: Sorts;
  /** A goal that lists every entity of a sort, if the world has one. */
  readonly listing: (sort: Sort, entity: string) => Literal | undefined;
  /** The same name whenever the same is wanted for the same time in a theory, so a concept keeps it through revisions. */
  readonly name: (wanted: string, repeat: number, arity: number) => string;
}

export interface Fold {
  readonly concept: Concept;
  readonly savedBits: number;
  /** The number of passages that call it. */
  readonly uses: number;
  readonly listable: boolean;
}

/** A place where a pattern stands: among a body's goals, or as all that one of them denies. */
interface Use {
  readonly passage: number;
  readonly places: readonly number[];
  readonly denied: boolean;
  readonly names: ReadonlyMap<string, string>;
}

interface Option {
  readonly clause: Clause;
  readonly sorts: readonly Sort[];
  readonly uses: readonly Use[];
  readonly savedBits: number;
}

const UNNAMED = 'concept';

/** Absences come first, then hindrances: they are the smallest words, and the larger ones are made of them. */
export function fold(given: readonly Passage[], lexicon: Lexicon): { bodies: (readonly Literal[])[]; folds: Fold[] } {
  const passages = [...given];
  const predicates = new Map(lexicon.predicates);
  const folding = new Folding(passages, { ...lexicon, predicates });
  const folds: Fold[] = [];
  const repeats = new Map<string, number>();
  const taken = new Map<string, readonly Literal[]>();
  const sharedIn = (): Literal[][] => conjunctionsIn(passages.map((each) => folding.conditionsOf(each)));
  for (const patternsIn of [absencesIn, hindrancesIn, sharedIn]) {
    for (;;) {
      const options = distinct(patternsIn(passages)).map((pattern) => folding.option(pattern));
      const best = options.reduce<Option | undefined>((a, b) => (b.savedBits > (a?.savedBits ?? 0) ? b : a), undefined);
      if (!best) break;
      const origin = patternsIn === absencesIn ? 'negation' : 'shared';
      const parameters = argsOf(best.clause.head);
      const users = best.uses.map(({ passage, denied }) => ({
        ...passages[passage],
        body: folding.conditionsOf(passages[passage]),
        denied,
      }));
      const plainest = nameFor(
        best.clause,
        origin,
        users,
        (name) =>
          passages.filter(({ action, effects }) => action && nameOf(action) === name && effects.length > 0).length > 1,
      );
      const wanted = distinguished(plainest, best.clause.body, taken);
      taken.set(wanted, best.clause.body);
      increment(repeats, wanted);
      const name = lexicon.name(wanted, repeats.get(wanted)!, parameters.length);
      const clause = { head: literal(name, parameters), body: best.clause.body };
      const listable = folding.isListable(clause);
      for (const use of best.uses)
        passages[use.passage] = { ...passages[use.passage], body: folding.rewritten(clause, use)! };
      if (listable) predicates.set(indicatorOf(clause.head), best.sorts);
      folds.push({
        concept: { name, sorts: best.sorts, clauses: [clause], origin },
        savedBits: best.savedBits,
        uses: best.uses.length,
        listable,
      });
    }
  }
  return { bodies: passages.map(({ body }) => body), folds };
}

/** Denials of one fact that leave an argument open, such as "nothing is on it". */
function absencesIn(passages: readonly Passage[]): Literal[][] {
  return passages.flatMap((passage) =>
    passage.body.flatMap((goal, place) => {
      const outer = variablesOutside(passage, [place]);
      return negatedIn(goal)?.length === 1 && [...variablesOf([goal])].some((name) => !outer.has(name)) ? [[goal]] : [];
    }),
  );
}

/** Conjunctions that a body denies, such as "something is in the way, and has never moved". */
function hindrancesIn(passages: readonly Passage[]): Literal[][] {
  return passages.flatMap(({ body }) => body.map((goal) => negatedIn(goal) ?? [])).filter(({ length }) => length > 1);
}

/** Whole conditions, and what any two have in common. */
function conjunctionsIn(conditions: readonly Literal[][]): Literal[][] {
  const bodies = distinct(conditions);
  const common = bodies.flatMap((a, i) => bodies.slice(0, i).map((b) => commonPart(a, b)));
  return [...bodies, ...common].filter((goals) => goals.length > 1);
}

function distinct(patterns: readonly Literal[][]): Literal[][] {
  const kept: Literal[][] = [];
  for (const pattern of patterns) {
    if (!kept.some((other) => other.length === pattern.length && overlapOf(pattern, other, true))) kept.push(pattern);
  }
  return kept;
}

function variablesOutside({ action, effects, body }: Passage, places: readonly number[]): Set<string> {
  return variablesOf([...(action ? [action] : []), ...effects, ...body.filter((_, i) => !places.includes(i))]);
}

class Folding {
  constructor(
    private readonly passages: readonly Passage[],
    private readonly lexicon: Lexicon,
  ) {}

  /** The concept that a pattern would be. Its parameters are the variables that the first use shares with its clause. */
  option(pattern: readonly Literal[]): Option {
    const found = this.passages.flatMap((_, passage) => this.useIn(passage, pattern) ?? []);
    const sharedIn = (use: Use): string[] => {
      const outer = variablesOutside(this.passages[use.passage], use.places);
      return [...use.names.keys()].filter((name) => outer.has(use.names.get(name)!));
    };
    // A variable that only negations mention means "anything" unless it is bound outside, so all uses must agree on it.
    const bound = variablesOf(pattern.filter((goal) => !negatedIn(goal)));
    const loose = (use: Use): string =>
      sharedIn(use)
        .filter((name) => !bound.has(name))
        .join();
    const ways = [...new Set(found.map(loose))].map((way) => found.filter((use) => loose(use) === way));
    const options = ways.map((uses) => {
      const shared = new Set([...uses.flatMap(sharedIn), ...this.culpritIn(pattern, uses)]);
      return this.priced(
        pattern,
        [...variablesOf(pattern)].filter((name) => shared.has(name)),
        uses,
      );
    });
    const none = { clause: { head: UNNAMED, body: pattern }, sorts: [], uses: [], savedBits: 0 };
    return options.reduce((a, b) => (b.savedBits > a.savedBits ? b : a), none);
  }

  /** The body with a call in place of the pattern, unless no place for the call keeps what each goal finds bound. */
  rewritten({ head }: Clause, { passage, places, denied, names }: Use): Literal[] | undefined {
    const { action, body } = this.passages[passage];
    const call = literal(
      typeof head === 'string' ? head : head.name,
      [...variablesOf([head])].map((name) => variable(names.get(name)!)),
    );
    if (denied) return body.with(places[0], negationOf([call]));
    const rest = body.filter((_, i) => !places.includes(i));
    const inputs = (order: readonly Literal[]): string[] =>
      body.map((goal) => {
        if (this.lexicon.predicates.has(indicatorOf(goal))) return '';
        const bound = variablesOf([
          action ?? '',
          ...order.slice(0, order.indexOf(goal)).filter((each) => !negatedIn(each)),
        ]);
        return [...variablesOf([goal])].filter((name) => bound.has(name)).join();
      });
    const wanted = inputs(body).join(';');
    for (let at = Math.min(...places); at <= rest.length; at++) {
      if (inputs(rest.toSpliced(at, 0, ...places.map((i) => body[i]))).join(';') === wanted)
        return rest.toSpliced(at, 0, call);
    }
    return undefined;
  }

  /** The body less the goals that only read or compute numbers for the effects. A formula reads best in its law. */
  conditionsOf(passage: Passage): Literal[] {
    const { action, body } = passage;
    const needed = new Set<string>();
    const isCondition = (goal: Literal, place: number): boolean => {
      const bound = variablesOf([action ?? '', ...body.slice(0, place).filter((each) => !negatedIn(each))]);
      const made = negatedIn(goal) ? [] : [...variablesOf([goal])].filter((name) => !bound.has(name));
      const isFormula =
        made.length > 0 && made.every((name) => !needed.has(name) && isQuantity(this.sortOf(name, passage)));
      if (!isFormula) variablesOf([goal], needed);
      return !isFormula;
    };
    return body.reduceRight<Literal[]>((kept, goal, place) => (isCondition(goal, place) ? [goal, ...kept] : kept), []);
  }

  isListable({ head, body }: Clause): boolean {
    const joins = body.filter((goal) => this.lexicon.predicates.has(indicatorOf(goal)));
    const bound = variablesOf(joins);
    const isTest = (goal: Literal): boolean => negatedIn(goal) !== undefined || /^\\?==\/2$/.test(indicatorOf(goal));
    return (
      [...variablesOf([head])].every((name) => bound.has(name)) &&
      body.every((goal) => joins.includes(goal) || isTest(goal))
    );
  }

  /** The first thing that a hindrance speaks of and its clause does not. As a parameter, it lets the concept say which. */
  private culpritIn(pattern: readonly Literal[], uses: readonly Use[]): string[] {
    if (!uses.every(({ denied }) => denied)) return [];
    const [{ names, passage, places }] = uses;
    const outer = variablesOutside(this.passages[passage], places);
    const isCulprit = (name: string): boolean =>
      !outer.has(name) && isEntity(this.sortOf(name, this.passages[passage]));
    return [...variablesOf(pattern.filter((goal) => !negatedIn(goal)))]
      .filter((name) => isCulprit(names.get(name)!))
      .slice(0, 1);
  }

  private priced(pattern: readonly Literal[], parameters: readonly string[], found: readonly Use[]): Option {
    const head = literal(UNNAMED, parameters.map(variable));
    const [first] = found;
    const sorts = parameters.map((name) => this.sortOf(first.names.get(name)!, this.passages[first.passage]));
    const listings =
      pattern.length > 1 ? [] : parameters.flatMap((name, i) => this.lexicon.listing(sorts[i], name) ?? []);
    const clause = { head, body: [...listings, ...pattern] };
    const uses = found.filter((use) => this.rewritten(clause, use));
    const copies = sumBy(uses, ({ passage }) => Math.max(1, this.passages[passage].effects.length));
    return { clause, sorts, uses, savedBits: copies * (goalsBits(pattern) - goalsBits([head])) - clauseBits(clause) };
  }

  private useIn(passage: number, pattern: readonly Literal[]): Use | undefined {
    const { body } = this.passages[passage];
    const among = overlapOf(pattern, body, true);
    if (among) return { passage, denied: false, ...among };
    for (const [place, goal] of body.entries()) {
      const denied = negatedIn(goal);
      const under = denied?.length === pattern.length && overlapOf(pattern, denied, true);
      if (under && under.places.every((at, i) => at === i))
        return { passage, places: [place], denied: true, names: under.names };
    }
    return undefined;
  }

  private sortOf(name: string, { action, effects, body }: Passage): Sort {
    const flat = (goal: Literal): Literal[] => negatedIn(goal)?.flatMap(flat) ?? [goal];
    const sortIn = (goal: Literal, sorts: Sorts): Sort[] =>
      (sorts.get(indicatorOf(goal)) ?? []).filter((_, i) => {
        const arg = argsOf(goal)[i];
        return isVariable(arg) && arg.name === name;
      });
    const stated = [...body.flatMap(flat), ...effects].flatMap((goal) => sortIn(goal, this.lexicon.predicates));
    return [...stated, ...(action ? sortIn(action, this.lexicon.actions) : []), 'number'][0];
  }
}
