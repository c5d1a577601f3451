// Learned values as statements: each state with its best action, and the routes that these make.
import { printClause, printTerm } from '../../logic/syntax/printer.js';
import { literal, substitute, variable, variablesOf, type Literal } from '../../logic/term.js';
import { actionGoal, skillFact } from '../prolog-text.js';
import type { Statement } from '../statement.js';
import { counted } from '../words.js';
import type { Edition } from './edition.js';

export function stateStatements({ states, narrator, helpers }: Edition): Statement[] {
  return states.map(({ body, best, value, visits }, i) => {
    const clause = { head: stateGoal(i), body };
    const policy = best && { head: literal(helpers.policy, [i + 1, best.action]), body: best.conditions };
    return {
      kind: 'state',
      code: [clause, ...(policy ? [policy] : [])].map(printClause).join('\n'),
      sentence: narrator.definition([clause]) + (best ? ` ${narrator.advice(best.action, best.conditions)}` : ''),
      evidence: `Worth ${Number(value.toPrecision(3))}, after ${counted(visits, 'step')} in it.`,
    };
  });
}

/** They are numbered after the skills that plans gave. */
export function routeStatements({ states, routes, skills }: Edition): Statement[] {
  return routes.map((route, i) => {
    const number = skills.length + i + 1;
    const taken = new Set<string>();
    const steps = route.map((state) => {
      const { action, conditions } = states[state].best!;
      const [own, ...goals] = withFreshVariables([action, ...conditions], taken);
      return { state: stateGoal(state), action: own, goals };
    });
    const body = steps.flatMap(({ state, goals, action }) => [state, ...goals, actionGoal(action)]);
    return {
      kind: 'skill',
      code: [
        skillFact(
          number,
          steps.map(({ state, action }) => [state, action]),
        ),
        printClause({ head: literal('do_action', [number]), body }),
      ].join('\n'),
      sentence: `A way to the reward: ${steps.map(({ state, action }) => `in ${printTerm(state)}, ${printTerm(action)}`).join('; then ')}.`,
    };
  });
}

function stateGoal(place: number): Literal {
  return literal('state', [place + 1]);
}

function withFreshVariables(goals: readonly Literal[], taken: Set<string>): Literal[] {
  const names = new Map<string, string>();
  for (const name of variablesOf(goals)) {
    let fresh = name;
    for (let n = 2; taken.has(fresh); n++) fresh = `${name.replace(/\d+$/, '')}${n}`;
    taken.add(fresh);
    names.set(name, fresh);
  }
  return goals.map((goal) => substitute(goal, (name) => variable(names.get(name)!)));
}
