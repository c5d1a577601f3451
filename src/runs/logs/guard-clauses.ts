// The clauses of one action's guard. Each has the conditions that held in all of a group of like steps.
import type { Description } from '../../agent/world.js';
import { termKey, variableName } from '../../logic/canonical.js';
import { distinctBy, grouped, indices, numberIn } from '../../logic/collections.js';
import { callsIn, negatedIn } from '../../logic/goals.js';
import { Random } from '../../logic/random.js';
import { argsOf, indicatorOf, isGround, isVariable, literal, nameOf } from '../../logic/term.js';
import { substitute, variable, variablesOf, type Literal, type Term } from '../../logic/term.js';
import { isContext } from '../../planning/context.js';
import { Matcher } from '../../planning/matcher.js';
import type { Law } from '../../planning/model.js';
import { bodyFor } from '../../theory/laws/length.js';
import { isAttribute, isEntity, isQuantity, type Sort } from '../../theory/laws/signature.js';
import { conditionsIn, remoteConditionsIn, type Occasion } from '../audit/conditions.js';
import type { Predictor } from '../audit/predictor.js';
import { beyondCoincidence, countTests, differenceTests, factTests, parameter } from './guard-tests.js';
import type { Case, Test } from './guard-tests.js';

/** With more groups than this, the steps are grouped more coarsely. */
const MOST_CLAUSES = 64;
/** The cases from whose facts the conditions are taken. */
const SAMPLE = { near: 300, remote: 100 };
/** The share of an action's uses that rare conditions may be expected to bar by chance. */
const MOST_BARRED = { near: 0.02, remote: 0.002 };

/** Its head has the action's arguments, but for numbers. */
export interface GuardClause {
  readonly args: readonly Term[];
  readonly body: readonly Literal[];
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

  const sample = new Random(0).shuffled(allowed).slice(0, SAMPLE.near);
  const near = [
    ...factTests(conditionsIn([steps[0], ...sample], predictor), steps[0], 'Any', predictor),
    ...differenceTests(names),
  ];
  const remote = factTests(
    remoteConditionsIn([steps[0], ...sample.slice(0, SAMPLE.remote)], predictor),
    steps[0],
    'Far',
    predictor,
  );
  const isConstant = (test: Test): boolean => steps.every(test.holds);
  const isTelling = (test: Test): boolean => isConstant(test) && !allowed.every(test.holds);
  const telling = [
    ...beyondCoincidence(near, steps.length, sample, MOST_BARRED.near).filter(isTelling),
    ...countTests(steps, allowed, things, predictor),
  ];
  const implies = (a: Test, b: Test): boolean => a !== b && cases.every((each) => b.holds(each) || !a.holds(each));
  const kept = new Set(telling);
  for (const test of telling.toReversed()) if ([...kept].some((other) => implies(other, test))) kept.delete(test);
  // There are many remote conditions, so one counts only where it bars what the others let through.
  let passing = allowed.filter((each) => [...kept].every((test) => test.holds(each)));
  const tried = new Random(0).shuffled(passing).slice(0, SAMPLE.remote);
  const further = remote.some(isConstant)
    ? beyondCoincidence(remote, steps.length, tried, MOST_BARRED.remote).filter(isConstant)
    : [];
  const passes = new Map(further.map((test) => [test, tried.filter(test.holds).length]));
  for (const test of further.toSorted((a, b) => passes.get(a)! - passes.get(b)!)) {
    const left = passing.filter(test.holds);
    if (left.length < passing.length) kept.add(test);
    passing = left;
  }

  const asked = [...kept].flatMap(({ goals }) => goals);
  const isAbout = (goals: readonly Literal[], i: number): boolean => variablesOf(goals).has(variableName(i));
  const way = things.some((i) => i >= sorts.length && isAbout(asked, i)) ? reach.goals : [];
  // Several clauses are run without their arguments, so each must find them.
  const finders = near
    .filter(isConstant)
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
    goals: bodyFor(literal('things', order.map(variable)), law.body).map((goal) => substitute(goal, renamed)),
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
