// Simple conditions on an action's arguments, which the audit holds against what the laws ask for.
import { memo } from '../../logic/collections.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { variableName } from '../../logic/canonical.js';
import { literal, parseIndicator, variable, type Literal } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import type { Atom, State } from '../../planning/state.js';
import { isAttribute, isEntity, isQuantity } from '../../theory/laws/signature.js';
import type { Predictor } from './predictor.js';

/** An action in a state, whether or not it was taken. */
export interface Occasion {
  readonly before: State;
  readonly action: Atom;
}

export interface Condition {
  /** Over `A`, `B` and so on for the action's arguments, and `_` for anything. */
  readonly text: string;
  /** The same as a literal, in which each of those has a number after its `_`. */
  readonly goal: Literal;
  readonly predicate: string;
  readonly holds: (occasion: Occasion) => boolean;
}

/** The action as its conditions speak of it. */
export function callText(action: string): string {
  const { name, arity } = parseIndicator(action);
  return printTerm(literal(name, parametersOf(arity).map(variable)));
}

/** The facts of these occasions that are about an argument or about no entity, with variables for the entities. */
export function conditionsIn(occasions: readonly Occasion[], predictor: Predictor): Condition[] {
  const { signature, translator } = predictor;
  const found = new Map<string, Condition>();
  const symbolic = [...signature.perceived].filter(([, sorts]) => !sorts.some(isQuantity));
  for (const { before, action } of occasions) {
    for (const [predicate, sorts] of symbolic) {
      for (const row of before.facts(predicate).rows) {
        if (sorts.some(isEntity) && !row.some((symbol) => action.row.includes(symbol))) continue;
        const places = row.map((symbol) => action.row.indexOf(symbol));
        const constants = row.map((symbol, i) => (places[i] < 0 && isAttribute(sorts[i]) ? symbol : -1));
        memo(found, `${predicate} ${places.join()} ${constants.join()}`, () => {
          const goal = (other: (i: number) => string): Literal =>
            literal(
              parseIndicator(predicate).name,
              row.map((symbol, i) =>
                constants[i] >= 0
                  ? translator.symbols.term(symbol)
                  : variable(places[i] < 0 ? other(i) : variableName(places[i])),
              ),
            );
          const inputs = parametersOf(action.row.length);
          const matcher = new Matcher(predictor.simulator.language, [goal((i) => `_${i}`)], inputs);
          return {
            predicate,
            goal: goal((i) => `_${i}`),
            text: printTerm(goal(() => '_')),
            holds: (occasion) => matcher.holds(occasion.before, occasion.action.row),
          };
        });
      }
    }
  }
  return [...found.values()];
}

function parametersOf(arity: number): string[] {
  return Array.from({ length: arity }, (_, i) => variableName(i));
}
