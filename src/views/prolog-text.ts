// What every theory.pl is laid out with.
import type { PriorKnowledge } from '../agent/prior-knowledge.js';
import { clashes } from '../agent/vocabulary.js';
import { variableName } from '../logic/canonical.js';
import { negationOf } from '../logic/goals.js';
import { indicatorTerm } from '../logic/syntax/directives.js';
import { printClause, printTerm } from '../logic/syntax/printer.js';
import { nameVariables } from '../logic/syntax/variable-names.js';
import {
  argsOf,
  indicatorOf,
  list,
  literal,
  nameOf,
  variable,
  type Clause,
  type List,
  type Literal,
} from '../logic/term.js';
import { inertText, refuseUnlessInert } from './inert-prolog.js';

export const WIDTH = 100;

export function theoryText({ vocabulary }: PriorKnowledge, sections: readonly string[]): string {
  const title = `% A theory of the world ${JSON.stringify(vocabulary.description.name)}, discovered by wundt.`;
  const text = `${[`${title}\n:- encoding(utf8).`, ...sections].filter(Boolean).join('\n\n')}\n`;
  refuseUnlessInert(text);
  return text;
}

/** Nothing, if all parts are empty. */
export function section(title: string, parts: readonly string[]): string {
  return parts.some(Boolean) ? [`\n%%% ${title}`, ...parts.filter(Boolean)].join('\n\n') : '';
}

export function backgroundSection({ text, background }: PriorKnowledge): string {
  return section('Background knowledge, as the world gave it.', [text && borrowed(text, background.clauses)]);
}

/** For those among the `called` predicates that hold of a goal's facts that are not true yet. */
export function unmetClauses({ vocabulary }: PriorKnowledge, wanted: string, called: readonly string[]): string {
  const clauses = [...vocabulary.predicates.values()].flatMap(({ name, unmet, types }) => {
    const args = types.map((_, i) => variable(variableName(i)));
    const [head, fact] = [literal(unmet, args), literal(name, args)];
    return called.includes(indicatorOf(head)) ? [{ head, body: [literal(wanted, [fact]), negationOf([fact])] }] : [];
  });
  return clauses.map(printClause).join('\n');
}

/** `options` is the second argument of `dynamic/2`. */
export function dynamic(indicators: readonly string[], options?: string): string {
  const all = [...new Set(indicators)].map((each) => printTerm(indicatorTerm(each)));
  return all.length === 0 ? '' : `:- dynamic([${all.join(', ')}]${options ? `, ${options}` : ''}).`;
}

/** Someone else's text may be in any style. */
export function borrowed(text: string, loaded?: readonly Clause[]): string {
  return `:- style_check(-singleton), style_check(-discontiguous).\n\n${inertText(text, loaded)}`;
}

/** `skill(N, Steps)`. A long list has a line for each group of steps. */
export function skillFact(number: number, groups: readonly (readonly Literal[])[]): string {
  const fact = literal('skill', [number, list(groups.map((group) => list(group)))]);
  const named = argsOf(nameVariables(fact, true) as Literal)[1] as List;
  const lines = named.items.map((group) => printTerm(group).slice(1, -1));
  const oneLine = `skill(${number}, [${lines.join(', ')}]).`;
  return oneLine.length <= WIDTH ? oneLine : `skill(${number}, [\n    ${lines.join(',\n    ')}\n]).`;
}

/** An action named `halt` or `shell` must not become a call of the built-in. */
export function actionGoal(action: Literal): Literal {
  return clashes(nameOf(action), argsOf(action).length) ? literal(`world_${nameOf(action)}`, argsOf(action)) : action;
}
