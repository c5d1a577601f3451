import { variableName } from '../../logic/canonical.js';
import { indices } from '../../logic/collections.js';
import {
  argsOf,
  isVariable,
  literal,
  substitute,
  variable,
  variablesOf,
  type Clause,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { BLANK, inventionsIn, type Predicate, type Rule } from './rule.js';
import type { Vocabulary } from './vocabulary.js';

/** Names for the rules' invented predicates, `inv1`, `inv2`..., that are not taken. */
export function nameInventions(rules: readonly Rule[], taken: (indicator: string) => boolean): Map<Predicate, string> {
  const names = new Map<Predicate, string>();
  let count = 0;
  for (const predicate of inventionsIn(rules.flatMap(({ body }) => body))) {
    do count++;
    while (taken(`inv${count}/${predicate.arity}`));
    names.set(predicate, `inv${count}`);
  }
  return names;
}

export function clauseOf({ head, body }: Rule, names: ReadonlyMap<Predicate, string>, { symbols }: Vocabulary): Clause {
  let blanks = 0;
  const termOf = (arg: number): Term =>
    arg === BLANK ? variable(`_${blanks++}`) : arg < 0 ? symbols.term(~arg) : variable(`V${arg}`);
  const render = (predicate: Predicate, args: readonly number[]): Literal =>
    names.has(predicate) ? literal(names.get(predicate)!, args.map(termOf)) : predicate.render(args.map(termOf));

  let goals = [render(head, indices(head.arity))];
  for (const { mode, args } of body) {
    const goal = render(mode.predicate, args);
    goals.push(
      !mode.negated ? goal : mode.predicate.kind === 'equality' ? literal('\\=', argsOf(goal)) : literal('\\+', [goal]),
    );
  }
  // From the last, so that the positions of those before it stay as they are.
  for (let i = body.length; i > 0; i--) if (body[i - 1].mode.headOnly) goals = withoutEquality(goals, i);

  const order = [...variablesOf(goals)];
  const [first, ...rest] = goals.map((goal) => substitute(goal, (name) => variable(variableName(order.indexOf(name)))));
  return { head: first, body: rest };
}

/** Puts the right side of `X = Term` in the place of X. */
function withoutEquality(goals: readonly Literal[], index: number): Literal[] {
  const [left, right] = argsOf(goals[index]);
  if (!isVariable(left) || variablesOf([right]).has(left.name)) return [...goals];
  return goals.toSpliced(index, 1).map((goal) => substitute(goal, (name) => (name === left.name ? right : undefined)));
}
