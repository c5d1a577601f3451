// The clauses of one action's guard. Each has the conditions that held in all of a group of like steps.
import type { Description } from '../../agent/world.js';
import { termKey, variableName } from '../../logic/canonical.js';
import { distinctBy, grouped, indices, numberIn, pairsOf } from '../../logic/collections.js';
import { callsIn, negatedIn, negationOf } from '../../logic/goals.js';
import { extent } from '../../numeric/statistics.js';
import { Random } from '../../logic/random.js';
import { sumBy } from '../../logic/sums.js';
import { argsOf, indicatorOf, isGround, isVariable, literal, nameOf, parseIndicator } from '../../logic/term.js';
import { substitute, variable, variablesOf, type Literal, type Term } from '../../logic/term.js';
import { isContext } from '../../planning/context.js';
import { Matcher } from '../../planning/matcher.js';
import type { Law, Payoff } from '../../planning/model.js';
import { isAttribute, isEntity, isQuantity, type Sort } from '../../theory/laws/signature.js';
import { conditionsIn, type Occasion } from '../audit/conditions.js';
import type { Predictor } from '../audit/predictor.js';

/** With more groups than this, the steps are grouped more coarsely. */
const MOST_CLAUSES = 64;
/** The cases from whose facts the conditions are taken. */
const CONDITION_SAMPLE = 300;
/** Conditions that fail less often than `rare` may, by chance, be expected to bar this share of an action's uses. */
const COINCIDENCE = { rare: 0.2, mostBarred: 0.02 };
/** A count has a bound only if steps that paid it no heed would have kept within it less often than this. */
const LUCK = 0.001;

/** With the laws that change something there, and the payoffs that gain something. */
export interface Case extends Occasion {
  /** How often it was taken or, of one that only could have been, how often its state came. */
  readonly weight: number;
  readonly rules: readonly (Law | Payoff)[];
}

/** Its head has the action's arguments, but for numbers. */
export interface GuardClause {
  readonly args: readonly Term[];
  readonly body: readonly Literal[];
}

/** Goals over the action's arguments and the things that a law changes, which are `A`, `B` and so on. */
interface Test {
  readonly goals: readonly Literal[];
  readonly holds: (occasion: Occasion) => boolean;
}

/** `others` are cases that could have been. Nothing, if the shown ones support all of those. */
export function guardClauses(
  shown: readonly Case[],
  others: readonly Case[],
  lasting: NonNullable<Description['lasting']>,
  predictor: Predictor,
): GuardClause[] | undefined {
  const sorts = predictor.signature.actions.get(shown[0].action.predicate)!;
  const allowed = others.filter(({ rules }) => rules.length > 0);
  const known: Case['rules'][number][] = [];
  const rulesOf = ({ rules }: Case): string => rules.map((rule) => numberIn(known, rule)).join();
  const isUniform = new Set(shown.map(rulesOf)).size === 1;
  /** A clause for each choice of the arguments of these sorts, and perhaps for each set of rules too. */
  const groupedBy = (isNamed: (sort: Sort) => boolean, byRules: boolean): GuardClause[] | undefined => {
    const named = sorts.map(isNamed);
    const valuesOf = ({ action: { row } }: Case): string => row.filter((_, i) => named[i]).join();
    const [groups, alike] = [
      grouped(shown, (each) => `${valuesOf(each)} ${byRules ? rulesOf(each) : ''}`),
      grouped(others, valuesOf),
    ];
    if (groups.size > MOST_CLAUSES) return undefined;
    const clauses = [...groups.values()].map((group) =>
      clauseOf(group, alike.get(valuesOf(group[0])) ?? [], { named, isAlone: groups.size === 1 }, predictor),
    );
    return groups.size === 1 || clauses.every(listsItsAnswers) ? withoutSubsumed(clauses) : undefined;
  };
  const isLasting = (sort: Sort): boolean => isAttribute(sort) || Object.hasOwn(lasting, sort);
  const options = [
    isUniform ? undefined : (groupedBy(isAttribute, true) ?? groupedBy(isLasting, true)),
    sorts.some(isAttribute) ? groupedBy(isAttribute, false) : undefined,
    groupedBy(() => false, false),
  ]
    .filter((clauses) => clauses !== undefined)
    .map((clauses) => ({ clauses, supported: allowed.filter(testOf(clauses, sorts, predictor)).length }));
  const least = Math.min(...options.map(({ supported }) => supported));
  return least === allowed.length ? undefined : options.findLast(({ supported }) => supported === least)!.clauses;
}

/** All the cases agree in the arguments that are `named`, and the head has their values. */
function clauseOf(
  shown: readonly Case[],
  others: readonly Case[],
  { named, isAlone }: { named: readonly boolean[]; isAlone: boolean },
  predictor: Predictor,
): GuardClause {
  const { predicate, row } = shown[0].action;
  const sorts = predictor.signature.actions.get(predicate)!;
  const reach = reachOf(shown, sorts, predictor);
  const [steps, cases] = [shown.map(reach.widened), others.map(reach.widened)];
  const allowed = cases.filter(({ rules }) => rules.length > 0);
  const things = indices(steps[0].action.row.length).filter((i) => i >= sorts.length || isEntity(sorts[i]));
  const names = [...sorts.keys()].filter((i) => !isQuantity(sorts[i]) && !named[i]);

  const sample = new Random(0).shuffled(allowed).slice(0, CONDITION_SAMPLE);
  const tests = [...factTests([steps[0], ...sample], predictor), ...differenceTests(names)];
  const constant = tests.filter((test) => steps.every(test.holds));
  const telling = [
    ...beyondCoincidence(tests, steps.length, sample).filter(
      (test) => constant.includes(test) && !allowed.every(test.holds),
    ),
    ...countTests(steps, allowed, things, predictor),
  ];
  const implies = (a: Test, b: Test): boolean => a !== b && cases.every((each) => b.holds(each) || !a.holds(each));
  const kept = new Set(telling);
  for (const test of telling.toReversed()) if ([...kept].some((other) => implies(other, test))) kept.delete(test);

  const asked = [...kept].flatMap(({ goals }) => goals);
  const isAbout = (goals: readonly Literal[], i: number): boolean => variablesOf(goals).has(variableName(i));
  const way = things.some((i) => i >= sorts.length && isAbout(asked, i)) ? reach.goals : [];
  // Several clauses are run without their arguments, so each must find them.
  const finders = constant
    .flatMap(({ goals }) => goals.filter(binds))
    .filter((goal) => !things.some((i) => i >= sorts.length && isAbout([goal], i)));
  const lost = names.filter((i) => !isAlone && !isAbout([...way, ...asked].filter(binds), i));
  const found = lost.flatMap((i) => finders.find((goal) => isAbout([goal], i)) ?? []);
  const args = sorts.map((_, i) => (named[i] ? predictor.translator.symbols.term(row[i]) : parameter(i)));
  const fixed = (goal: Literal): Literal => substitute(goal, (name) => args.find((_, i) => variableName(i) === name));
  const body = [...found, ...way, ...asked.filter(binds), ...asked.filter((goal) => !binds(goal))].map(fixed);
  const open = body.filter((goal) => nameOf(goal) !== '==' || !isGround(goal));
  return { args: args.filter((_, i) => !isQuantity(sorts[i])), body: distinctBy(open, (goal) => termKey(goal)) };
}

/** The goals of a law of all these steps that lead to further things that it changes, as from a direction to a cell. */
function reachOf(shown: readonly Case[], sorts: readonly Sort[], { signature, simulator }: Predictor) {
  const further = ({ action, adds, deletes }: Law): string[] => {
    const things = [...adds, ...deletes].flatMap((fact) =>
      argsOf(fact).filter((_, i) => !isQuantity(signature.perceived.get(indicatorOf(fact))![i])),
    );
    return [...variablesOf(things)].filter((name) => !variablesOf([action]).has(name));
  };
  const law = shown[0].rules
    .filter((rule) => 'adds' in rule)
    .filter((each) => !sorts.some(isQuantity) && !each.body.flatMap(callsIn).some(isContext))
    .find((each) => further(each).length > 0 && shown.every(({ rules }) => rules.includes(each)));
  if (!law) return { goals: [], widened: (each: Case): Case => each };
  const order = [...variablesOf([law.action]), ...further(law)];
  const matcher = new Matcher(simulator.language, law.body, order.slice(0, sorts.length));
  const renamed = (name: string): Term =>
    order.includes(name) ? parameter(order.indexOf(name)) : variable(`Law${name}`);
  return {
    goals: law.body.map((goal) => substitute(goal, renamed)),
    widened: (each: Case): Case => {
      // Where the law does not apply, the further things are none that a fact names.
      let row = order.map((_, i) => each.action.row[i] ?? -1);
      matcher.some(
        each.before,
        each.action.row,
        (slots) => ((row = order.map((name) => slots[matcher.slotOf(name)])), true),
      );
      return { ...each, action: { ...each.action, row } };
    },
  };
}

/** Each as it is in the first case. */
function factTests(cases: readonly Case[], predictor: Predictor): Test[] {
  const { unpredictable } = predictor.knowledge.theory;
  return conditionsIn(cases, predictor)
    .filter(({ predicate }) => !unpredictable?.includes(predicate))
    .map((condition, n) => {
      const goal = substitute(condition.goal, (name) =>
        name.startsWith('_') ? variable(`Any${n}${name}`) : undefined,
      );
      const held = condition.holds(cases[0]);
      return { goals: [held ? goal : negationOf([goal])], holds: (each: Occasion) => condition.holds(each) === held };
    });
}

/** Of many tests that seldom fail, some will pass in all the steps by chance. Those that are likeliest to are left out. */
function beyondCoincidence(tests: readonly Test[], steps: number, sample: readonly Case[]): Test[] {
  const rare = tests
    .map((test) => ({ test, fails: sample.filter((each) => !test.holds(each)).length / sample.length }))
    .filter(({ fails }) => fails < COINCIDENCE.rare)
    .sort((a, b) => b.fails - a.fails);
  let barred = 0;
  const doubtful = new Set(
    rare
      .filter(({ fails }) => (barred += fails * (1 - fails) ** steps) > COINCIDENCE.mostBarred)
      .map(({ test }) => test),
  );
  return tests.filter((test) => !doubtful.has(test));
}

function differenceTests(places: readonly number[]): Test[] {
  return pairsOf(places).map(([i, k]) => ({
    goals: [literal('\\==', [parameter(i), parameter(k)])],
    holds: ({ action: { row } }) => row[i] !== row[k],
  }));
}

/** Bounds on whole numbers, such as a stock. Other readings have none, since a guard would stop what moves them. */
function countTests(
  steps: readonly Case[],
  allowed: readonly Case[],
  things: readonly number[],
  predictor: Predictor,
): Test[] {
  const { signature, simulator, translator } = predictor;
  const inputs = steps[0].action.row.map((_, i) => variableName(i));
  const counts = [...signature.perceived].flatMap(([predicate, sorts]) => {
    const isCount = sorts.at(-1) === 'number' && (sorts.length === 1 || (sorts.length === 2 && isEntity(sorts[0])));
    const keys = !isCount ? [] : sorts.length === 1 ? [[]] : things.map((i) => [parameter(i)]);
    return keys.map((key) => ({ name: parseIndicator(predicate).name, key }));
  });
  return counts.flatMap(({ name, key }, n) => {
    const count = variable(`Count${n}`);
    const reading = literal(name, [...key, count]);
    const matcher = new Matcher(simulator.language, [reading], inputs);
    const valueIn = ({ before, action }: Occasion): number => {
      const values: number[] = [];
      matcher.each(before, action.row, (slots) =>
        values.push(Number(translator.symbols.term(slots[matcher.slotOf(count.name)]))),
      );
      return values.length === 1 ? values[0] : NaN;
    };
    if (!steps.every((step) => Number.isInteger(valueIn(step)))) return [];
    const [low, high] = extent(steps.map(valueIn));
    const bounds: Test[] = [
      { goals: [reading, literal('>=', [count, low])], holds: (each) => valueIn(each) >= low },
      { goals: [reading, literal('=<', [count, high])], holds: (each) => valueIn(each) <= high },
    ];
    return bounds.filter(
      (test) => (weightOf(allowed.filter(test.holds)) / weightOf(allowed)) ** weightOf(steps) < LUCK,
    );
  });
}

function weightOf(cases: readonly Case[]): number {
  return sumBy(cases, ({ weight }) => weight);
}

function testOf(clauses: readonly GuardClause[], sorts: readonly Sort[], { simulator: { language } }: Predictor) {
  const inputs = sorts.map((_, i) => variableName(i));
  const parameters = [...sorts.keys()].filter((i) => !isQuantity(sorts[i])).map(parameter);
  const matchers = clauses.map(({ args, body }) => {
    const values = args.flatMap((arg, i) => (isVariable(arg) ? [] : [literal('==', [parameters[i], arg])]));
    return new Matcher(language, [...values, ...body], inputs);
  });
  return ({ before, action }: Occasion): boolean => matchers.some((matcher) => matcher.holds(before, action.row));
}

function withoutSubsumed(clauses: readonly GuardClause[]): GuardClause[] {
  const keysOf = ({ args, body }: GuardClause): string[] =>
    [literal('head', args), ...body].map((goal) => termKey(goal));
  const kept: GuardClause[] = [];
  for (const clause of clauses.toSorted((a, b) => a.body.length - b.body.length)) {
    const keys = new Set(keysOf(clause));
    if (!kept.some((other) => keysOf(other).every((key) => keys.has(key)))) kept.push(clause);
  }
  return kept;
}

function listsItsAnswers({ args, body }: GuardClause): boolean {
  const bound = variablesOf(body.filter(binds));
  return [...variablesOf(args)].every((name) => bound.has(name));
}

function binds(goal: Literal): boolean {
  return !negatedIn(goal) && !['\\==/2', '\\=/2', '>=/2', '=</2'].includes(indicatorOf(goal));
}

function parameter(place: number): Term {
  return variable(variableName(place));
}
