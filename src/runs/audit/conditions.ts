// Simple conditions on an action's arguments, which the audit holds against what the laws ask for.
import { grouped, memo, pairsOf } from '../../logic/collections.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { variableName } from '../../logic/canonical.js';
import { literal, parseIndicator, substitute, variable, type Literal, type Term } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import type { Atom, State } from '../../planning/state.js';
import { isAttribute, isEntity, isQuantity, type Sort } from '../../theory/laws/signature.js';
import type { Predictor } from './predictor.js';

/** Of the facts about one thing, so many are paired. */
const MOST_LINKS = 12;

/** An action in a state, whether or not it was taken. */
export interface Occasion {
  readonly before: State;
  readonly action: Atom;
}

export interface Condition {
  /** Over `A`, `B` and so on for the action's arguments, and `_` for anything. */
  readonly text: string;
  /** The same to run, in which each of those has a number after its `_`. */
  readonly goals: readonly Literal[];
  readonly predicates: readonly string[];
  readonly holds: (occasion: Occasion) => boolean;
}

/** The action as its conditions speak of it. */
export function callText(action: string): string {
  const { name, arity } = parseIndicator(action);
  return printTerm(literal(name, parametersOf(arity).map(variable)));
}

/** The facts of these occasions that are about an argument or about no entity, with variables for the entities. */
export function conditionsIn(occasions: readonly Occasion[], predictor: Predictor): Condition[] {
  return conditionsOf(occasions, predictor, (facts) =>
    facts.filter(({ isNear, others }) => isNear || others.length === 0).map((fact) => [fact]),
  );
}

/** Those that go through a further thing: a fact about other things only, or two facts that share one of those. */
export function remoteConditionsIn(occasions: readonly Occasion[], predictor: Predictor): Condition[] {
  return conditionsOf(occasions, predictor, (facts) => {
    const linked = grouped(
      facts.filter(({ others }) => others.length === 1),
      ({ others }) => others[0],
    );
    const pairs = [...linked.values()].flatMap((own) => pairsOf(own.slice(0, MOST_LINKS)));
    return [
      ...facts.filter(({ isNear, others }) => !isNear && others.length > 0).map((fact) => [fact]),
      ...pairs.filter((pair) => pair.some(({ isNear }) => isNear)),
    ];
  });
}

interface Seen extends Atom {
  readonly sorts: readonly Sort[];
  /** Whether it names an argument. */
  readonly isNear: boolean;
  /** The entities that it names beside them. */
  readonly others: readonly number[];
}

function conditionsOf(
  occasions: readonly Occasion[],
  { signature, translator, simulator }: Predictor,
  choose: (facts: readonly Seen[]) => Seen[][],
): Condition[] {
  const found = new Map<string, Condition>();
  const symbolic = [...signature.perceived].filter(([, sorts]) => !sorts.some(isQuantity));
  for (const { before, action } of occasions) {
    const facts = symbolic.flatMap(([predicate, sorts]) =>
      before.facts(predicate).rows.map((row) => ({
        predicate,
        row,
        sorts,
        isNear: row.some((symbol) => action.row.includes(symbol)),
        others: row.filter((symbol, i) => isEntity(sorts[i]) && !action.row.includes(symbol)),
      })),
    );
    for (const chosen of choose(facts)) {
      // A variable's name, or the symbol of an attribute's value.
      const parts = chosen.map(({ row, sorts }) =>
        row.map((symbol, i) => {
          if (action.row.includes(symbol)) return variableName(action.row.indexOf(symbol));
          return isAttribute(sorts[i]) ? symbol : `_${chosen.length > 1 ? 0 : i}`;
        }),
      );
      memo(found, chosen.map(({ predicate }, i) => `${predicate} ${parts[i].join()}`).join(), () => {
        const termOf = (part: string | number): Term =>
          typeof part === 'string' ? variable(part) : translator.symbols.term(part);
        const goals = chosen.map(({ predicate }, i) => literal(parseIndicator(predicate).name, parts[i].map(termOf)));
        const matcher = new Matcher(simulator.language, goals, parametersOf(action.row.length));
        const blank = (name: string): Term | undefined => (name.startsWith('_') ? variable('_') : undefined);
        return {
          predicates: chosen.map(({ predicate }) => predicate),
          goals,
          text: goals.map((goal) => printTerm(substitute(goal, blank))).join(', '),
          holds: (occasion) => matcher.holds(occasion.before, occasion.action.row),
        };
      });
    }
  }
  return [...found.values()];
}

function parametersOf(arity: number): string[] {
  return Array.from({ length: arity }, (_, i) => variableName(i));
}
