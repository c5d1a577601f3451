// In a partial world, the agent's laws also go by what it saw earlier in the episode. theory.pl has to say so.
import { grouped } from '../../logic/collections.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import { argsOf, indicatorOf, isVariable, literal, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { effectsOf } from '../../planning/model.js';
import { isEntity } from '../../theory/laws/signature.js';
import type { Edition } from './edition.js';

/** A fact that never changes, about things which nothing else in the clause speaks of, need not be in sight. */
export function withRemembered({ head, body }: Clause, { prior, laws, glossary, helpers }: Edition): Clause {
  if (!prior.vocabulary.description.partial) return { head, body };
  const plain = (goal: Literal): Literal[] => negatedIn(goal)?.flatMap(plain) ?? [goal];
  const uses = grouped(
    [head, ...body].flatMap(plain).flatMap((goal) => [...variablesOf([goal])]),
    (name) => name,
  );
  const changing = new Set(laws.flatMap(effectsOf));
  const fixed = prior.vocabulary.indicators.filter((predicate) => !changing.has(predicate));
  const marked = (goal: Literal): Literal => {
    const denied = negatedIn(goal);
    if (denied) return negationOf(denied.map(marked));
    if (!fixed.includes(indicatorOf(goal))) return goal;
    const things = argsOf(goal).filter((_, i) => isEntity(glossary.sortsOf(goal)![i]));
    const isAnywhere =
      things.length > 0 && things.every((each) => isVariable(each) && uses.get(each.name)!.length === 1);
    return isAnywhere ? literal(helpers.remembered, [goal]) : goal;
  };
  return { head, body: body.map(marked) };
}
