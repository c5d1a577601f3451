// Why a try is made, for people.
import { negatedIn } from '../../../logic/goals.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { argsOf, isCompound, nameOf, substitute, variable, variablesOf, type Literal } from '../../../logic/term.js';
import type { Symbols } from '../../../logic/symbols.js';
import { literalOf, type State } from '../../../planning/state.js';
import { callOf } from '../../../theory/laws/phrasing.js';
import { EQUALITY } from '../../../theory/laws/reference.js';
import type { Ledger } from './ledger.js';
import type { Try } from './route-search.js';

export function purposeOf(
  { action, interest: { occasion, novelty } }: Try,
  state: State,
  ledger: Ledger,
  symbols: Symbols,
): string {
  const done = literalOf(action, symbols);
  const what = printTerm(done);
  if (occasion?.missing) {
    const parameters = [...variablesOf([occasion.law.action])];
    const condition = substitute(occasion.missing, (name) => argsOf(done)[parameters.indexOf(name)] ?? variable('_'));
    return `to see whether ${what} really needs ${needOf(condition)}`;
  }
  if (!novelty || novelty.predicate === EQUALITY)
    return occasion ? `to see whether ${what} works as its law says` : `to see what ${what} does`;
  const values = ledger.circumstances.valuesOf(novelty, state, action.row);
  const fact = callOf(
    novelty.predicate,
    values.map((symbol) => (symbol === undefined ? variable('_') : symbols.term(symbol))),
  );
  return `to see whether ${plainly(fact)} matters to ${what}`;
}

/** A condition that is more than one fact would read as a clause, so it is not spelled out. */
function needOf(condition: Literal): string {
  const denied = negatedIn(condition);
  const [fact, another] = denied ?? [condition];
  if (another || !/^\p{L}/u.test(nameOf(fact)) || argsOf(fact).some(isCompound)) return 'every condition of its law';
  return denied ? `${plainly(fact, 'anything')} to be false` : plainly(fact);
}

/** Each variable is shown as the word. */
function plainly(goal: Literal, word = 'something'): string {
  return printTerm(substitute(goal, () => word));
}
