// Why a try is made, for people.
import { printTerm } from '../../../logic/syntax/printer.js';
import { argsOf, substitute, variable, variablesOf, type Literal } from '../../../logic/term.js';
import type { Symbols } from '../../../logic/symbols.js';
import { literalOf, type State } from '../../../planning/state.js';
import { callOf } from '../../../theory/laws/phrasing.js';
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
    return `to see whether ${what} really needs ${plainly(condition)}`;
  }
  if (!novelty) return occasion ? `to see whether ${what} works as its law says` : `to see what ${what} does`;
  const values = ledger.circumstances.valuesOf(novelty, state, action.row);
  const fact = callOf(
    novelty.predicate,
    values.map((symbol) => (symbol === undefined ? variable('_') : symbols.term(symbol))),
  );
  return `to see whether ${plainly(fact)} matters to ${what}`;
}

/** Each variable is shown as `_`. */
function plainly(goal: Literal): string {
  return printTerm(substitute(goal, () => '\0')).replaceAll(printTerm('\0'), '_');
}
