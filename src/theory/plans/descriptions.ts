// What tells one subplan from the others, in the talk's words: `length`, `member` and `appears`. While learning, a
// plan, an action and its goals are each a name with facts, and `appears` is `in_action` or `in_goals`.
import { Budget } from '../../logic/budget.js';
import { termKey } from '../../logic/canonical.js';
import { negatedIn } from '../../logic/goals.js';
import { Program } from '../../logic/program.js';
import { argsOf, isVariable, literal, nameOf, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Literal } from '../../logic/term.js';
import { learnRules } from '../../rules/learn-rules.js';
import type { Bias, Mode } from '../../rules/task.js';
import type { Subplan } from './skills.js';

/** The variable of the plan in every description. */
export const PLAN = 'Plan';
/** For one description. There are ten small examples, so what is not found soon is not there. */
const DESCRIPTION_WORK = 300_000;

const SORTS: Readonly<Record<string, readonly string[]>> = {
  pattern: ['plan'],
  length: ['plan', 'count'],
  member: ['action', 'goals', 'plan'],
  in_action: ['object', 'action'],
  in_goals: ['object', 'goals'],
};
/** The tables do not take the names of Prolog's own predicates. */
const TABLE = 'plan_';

const BIAS: Bias = {
  head: [mode('pattern', ['in'])],
  body: [
    mode('length', ['in', 'constant']),
    mode('member', ['out', 'out', 'in']),
    ...['in_action', 'in_goals'].flatMap((name) => [
      mode(name, ['out', 'in']),
      { ...mode(name, ['in', 'in']), negated: true },
    ]),
  ],
  maxClauses: 1,
  maxBody: 5,
  maxVariables: 6,
  recursion: false,
  invention: false,
  negation: false,
  thresholds: false,
};

export interface Description {
  /** Of the subplan, counted from 1. */
  readonly rank: number;
  readonly body: readonly Literal[];
}

/** Of those subplans that have one. */
export function describe(subplans: readonly Subplan[]): Description[] {
  const background = new Program(
    subplans.flatMap(factsOf).map((head) => ({ head, body: [] })),
    { open: BIAS.body!.map(({ name, args }) => `${name}/${args.length}`) },
  );
  const examples = subplans.map((_, i) => literal(`${TABLE}pattern`, [`plan${i}`]));
  return subplans.flatMap((_, i) => {
    const task = { background, positives: [examples[i]], negatives: examples.toSpliced(i, 1), bias: BIAS };
    const { fits, clauses } = learnRules(task, { budget: new Budget(DESCRIPTION_WORK) });
    if (!fits || clauses.length !== 1) return [];
    const [plan] = variablesOf([clauses[0].head]);
    const body = clauses[0].body.map((goal) =>
      plain(substitute(goal, (it) => (it === plan ? variable(PLAN) : undefined))),
    );
    return [{ rank: i + 1, body }];
  });
}

export function variablesOfSort(sort: string, goals: readonly Literal[]): string[] {
  const own = goals.flatMap((goal) => argsOf(goal).filter((_, i) => SORTS[nameOf(goal)]?.[i] === sort));
  return [...variablesOf(own)];
}

function factsOf({ steps }: Subplan, number: number): Literal[] {
  const plan = `plan${number}`;
  const objectsIn = (goal: Literal): string[] =>
    negatedIn(goal)?.flatMap(objectsIn) ??
    argsOf(goal).flatMap((arg) => (isVariable(arg) || typeof arg === 'string' ? `${plan} ${termKey(arg)}` : []));
  return [
    literal(`${TABLE}length`, [plan, steps.length]),
    ...steps.flatMap((step, i) => {
      const [action, goals] = [`${plan} action ${i}`, `${plan} goals ${i}`];
      return [
        literal(`${TABLE}member`, [action, goals, plan]),
        ...objectsIn(step.action).map((object) => literal(`${TABLE}in_action`, [object, action])),
        ...step.goals.flatMap(objectsIn).map((object) => literal(`${TABLE}in_goals`, [object, goals])),
      ];
    }),
  ];
}

function plain(goal: Literal): Literal {
  return literal(nameOf(goal).replace(TABLE, ''), negatedIn(goal)?.map(plain) ?? argsOf(goal));
}

function mode(name: string, roles: readonly ('in' | 'out' | 'constant')[]): Mode {
  return { name: TABLE + name, args: roles.map((role, i) => ({ role, type: SORTS[name][i] })) };
}
