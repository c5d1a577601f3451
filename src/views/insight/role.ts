// A concept about plans. Its first clause defines it, and the rest are `appears` and the descriptions that use it.
import { negatedIn } from '../../logic/goals.js';
import { printClause, printTerm } from '../../logic/syntax/printer.js';
import { argsOf, nameOf, substitute, variable, variablesOf, type Literal } from '../../logic/term.js';
import type { Concept } from '../../theory/theory.js';
import type { Statement } from '../statement.js';
import { listed } from '../words.js';

export function roleStatement({ clauses: [own, ...context] }: Concept): Pick<Statement, 'code' | 'sentence'> {
  const steps = own.body.filter((goal) => nameOf(goal) === 'member').map((goal) => [...variablesOf([goal])]);
  const names = new Map(
    steps.flatMap(([action, goals], i) => [[action, `Action${i || ''}`] as const, [goals, `Goals${i || ''}`] as const]),
  );
  const named = (goal: Literal): Literal => substitute(goal, (name) => variable(names.get(name) ?? name));
  const [head, body] = [named(own.head), own.body.map(named)];
  return {
    code: [{ head, body }, ...context].map(printClause).join('\n'),
    sentence: `${printTerm(head)} means that ${listed(body.map(phrase))}.`,
  };
}

function phrase(goal: Literal): string {
  const [denied] = negatedIn(goal) ?? [];
  const [first, second] = argsOf(denied ?? goal).map(printTerm);
  if (nameOf(goal) === 'member') return `${second} has a step ${first}`;
  if (nameOf(goal) === 'length') return `${first} has ${second} steps`;
  return `${first} ${denied ? 'does not appear' : 'appears'} in ${second}`;
}
