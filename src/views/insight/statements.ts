// Each part of the insight agent's knowledge, as Prolog and as a sentence.
import { callsIn, conjunctionOf, negatedIn, negationOf } from '../../logic/goals.js';
import { printClause, printTerm } from '../../logic/syntax/printer.js';
import {
  argsOf,
  indicatorOf,
  list,
  literal,
  nameOf,
  variable,
  variablesOf,
  type Clause,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { askedBy, DONE } from '../../planning/context.js';
import { isProcess, type Chance, type Law, type Payoff } from '../../planning/model.js';
import { bodyFor } from '../../theory/laws/length.js';
import type { Concept } from '../../theory/theory.js';
import { trendStatements } from '../models/trends.js';
import { actionGoal, skillFact } from '../prolog-text.js';
import type { Statement } from '../statement.js';
import { cutShort } from '../tuples.js';
import { counted, listed } from '../words.js';
import { withPlainArithmetic } from './arithmetic.js';
import type { Edition } from './edition.js';
import { routeStatements, stateStatements } from './policy.js';
import { withRemembered } from './remembered.js';
import { roleStatement } from './role.js';

/** Probabilities are printed to four places. */
const PARTS = 10_000;
const OBJECTS_SHOWN = 8;
const ANY_ACTION = variable('Action');

export function statementsOf(edition: Edition): Statement[] {
  return [
    ...concepts(edition),
    ...laws(edition),
    ...trendStatements(edition),
    ...payoffs(edition),
    ...stateStatements(edition),
    ...skills(edition),
    ...routeStatements(edition),
  ];
}

export function isChancy({ laws }: Edition): boolean {
  return laws.some(({ chance }) => chance);
}

/** A recursion must end, and a concept of history would otherwise hold once for every two moments that show it. */
export function isTabled({ clauses, origin }: Concept): boolean {
  return origin === 'history' || clauses.some(({ head, body }) => body.flatMap(callsIn).includes(indicatorOf(head)));
}

function concepts(edition: Edition): Statement[] {
  const { concepts, insights, objects, narrator } = edition;
  return concepts.map((concept) => {
    const { key, name, sorts, clauses } = concept;
    const insight = insights.find(({ predicate }) => predicate === `${name}/${sorts.length}`);
    const known = objects.filter((fact) => nameOf(fact) === name);
    const table = `:- table ${printTerm(literal('/', [name, sorts.length]))} as incremental.`;
    return {
      kind: 'concept',
      code: [
        ...(isTabled(concept) ? [table] : []),
        ...[
          ...clauses.map((clause) => withPlainArithmetic(withRemembered(clause, edition))),
          ...known.map((head) => ({ head, body: [] })),
        ].map(printClause),
      ].join('\n'),
      sentence:
        narrator.concept(concept) +
        (known.length > 0 ? ` It found that ${listed(cutShort(known, OBJECTS_SHOWN, printTerm))}.` : ''),
      ...(concept.origin === 'plans' && roleStatement(concept)),
      evidence: insight && narrator.insight(insight),
      concept: { key, name, arity: sorts.length, sorts },
    };
  });
}

/** Where any law has a chance, only a whole outcome can be likeliest, so laws are data for `outcome/4`. */
function laws(edition: Edition): Statement[] {
  const { narrator, helpers } = edition;
  const chances = chanceTerms(edition.laws);
  return edition.laws.map((law, i) => {
    const { adds, deletes } = law;
    const told = { kind: 'law', sentence: narrator.law(law), evidence: narrator.support(law) } as const;
    const { action, body } = runnable(law, helpers);
    const plain = (head: Literal): Clause =>
      withPlainArithmetic(withRemembered({ head, body: bodyFor(head, body) }, edition));
    if (law.chance?.one)
      return {
        ...told,
        code: printClause(
          oneOfClause(plain(literal('effect', [action, list(adds), list(deletes)])), law.chance, helpers),
        ),
      };
    const heads = isChancy(edition)
      ? [literal(helpers.law, [action, chances[i], list(adds), list(deletes)])]
      : [
          ...adds.map((fact) => literal('adds', [action, fact])),
          ...deletes.map((fact) => literal('deletes', [action, fact])),
        ];
    return { ...told, code: heads.map((head) => printClause(plain(head))).join('\n') };
  });
}

/** Each distinct effect is a way of one draw. The head binds no variable of the body, or a given way would seem the only one. */
function oneOfClause({ head, body }: Clause, chance: Chance, helpers: Edition['helpers']): Clause {
  const [action, ...changes] = argsOf(head);
  const [ways, count, share] = ['AllWays', 'WayCount', 'WayChance'].map(variable);
  const [added, deleted] = ['AddedFacts', 'DeletedFacts'].map(variable);
  const way = literal('-', [added, deleted]);
  const effect = literal('-', changes);
  const probability = Math.round(chance.probability * PARTS) / PARTS;
  return {
    head: literal(helpers.law, [action, literal('chance', [chance.choice, way, share]), added, deleted]),
    body: [
      literal('aggregate_all', [literal('set', [effect]), conjunctionOf(body), ways]),
      literal('length', [ways, count]),
      literal(':', ['lists', literal('member', [way, ways])]),
      literal('is', [share, literal('/', [probability, count])]),
    ],
  };
}

/** With what the body asks about the action as plain Prolog. */
function runnable(rule: Pick<Law, 'action' | 'body'>, helpers: Edition['helpers']): { action: Term; body: Literal[] } {
  const action = isProcess(rule) ? ANY_ACTION : rule.action;
  const plain = (goals: readonly Literal[]): Literal[] =>
    goals.flatMap((goal): Literal[] => {
      const [denied, asked] = [negatedIn(goal), askedBy(goal)];
      if (!asked) return [denied ? negationOf(plain(denied)) : goal];
      return [literal(asked.prefix === DONE ? '=' : helpers.leaves, [action, asked.what])];
    });
  return { action, body: plain(rule.body) };
}

/** Running totals are rounded, not each probability, so that rivals that add up to 1 still do. */
function chanceTerms(laws: readonly Law[]): Term[] {
  const draws = new Map<string, { ways: number; total: number }>();
  return laws.map(({ action, body, adds, deletes, chance }) => {
    if (!chance) return 'always';
    const key = `${chance.choice} ${chance.choice < 0 ? '' : indicatorOf(action)}`;
    const { ways, total } = draws.get(key) ?? { ways: 0, total: 0 };
    draws.set(key, { ways: ways + 1, total: total + chance.probability });
    const parts = Math.round((total + chance.probability) * PARTS) - Math.round(total * PARTS);
    const draw = chance.each ? literal('each', [chance.choice, deletes[0] ?? list(adds)]) : chance.choice;
    // A thing may go several ways by one law.
    const settled = variablesOf([
      action,
      ...deletes.slice(0, 1),
      ...body.filter((goal) => indicatorOf(goal) === 'is/2'),
    ]);
    const isOpen = chance.each && deletes.length > 0 && [...variablesOf(adds)].some((name) => !settled.has(name));
    return literal('chance', [draw, isOpen ? literal('-', [ways + 1, list(adds)]) : ways + 1, parts / PARTS]);
  });
}

function payoffs(edition: Edition): Statement[] {
  const { payoffs, goalPayoff, narrator, helpers } = edition;
  const clause = (action: Term | undefined, reward: Term, goals: readonly Literal[], name = helpers.payoff): string => {
    const { head, body } = withRemembered(
      { head: literal(name, [action ?? ANY_ACTION, reward]), body: goals },
      edition,
    );
    return printClause({
      head,
      body: action || body.length === 0 ? body : [literal(helpers.after, [ANY_ACTION, conjunctionOf(body)])],
    });
  };
  const clauseFor = ({ action: own, body: goals, amount, reward, each }: Payoff): string => {
    const { action, body } = own ? runnable({ action: own, body: goals }, helpers) : { action: own, body: goals };
    return clause(action, amount ? variable(amount.variable) : reward, body, each && helpers.bonus);
  };
  const [fact, wanted] = [variable('Fact'), (term: Term): Literal => literal(helpers.wanted, [term])];
  const ofGoal = (payoff: Edition['payoffs'][number]): Statement => ({
    kind: 'payoff',
    code: clause(undefined, payoff.reward, [wanted(variable('Any')), literal('forall', [wanted(fact), fact])]),
    sentence: narrator.goalPayoff(payoff),
    evidence: narrator.support(payoff),
  });
  return [
    ...(goalPayoff ? [ofGoal(goalPayoff)] : []),
    ...payoffs.map((payoff): Statement => ({
      kind: 'payoff',
      code: clauseFor(payoff),
      sentence: narrator.payoff(payoff, { payoffs, goalPayoff }),
      evidence: narrator.support(payoff),
    })),
  ];
}

function skills({ skills, narrator }: Edition): Statement[] {
  return skills.map((skill, i) => {
    const reached = (goals: readonly Literal[]): Literal[] =>
      goals.length > 0 ? [literal('state', [list(goals)])] : [];
    const steps = skill.steps.map(({ action, goals }) => [action, ...reached(goals)]);
    const body = skill.steps.flatMap(({ action, goals }) => [actionGoal(action), ...goals]);
    return {
      kind: 'skill',
      code: [skillFact(i + 1, steps), printClause({ head: literal('do_action', [i + 1]), body })].join('\n'),
      sentence: narrator.skill(skill, i + 1),
      evidence: `It recurred ${counted(skill.count, 'time')} in plans.`,
    };
  });
}
