// A bound that equals a reading which has never varied, such as the width of a board, is seldom a coincidence. The
// steps cannot tell the two apart, but only the reading carries over to a larger board.
import { distinctBy } from '../../logic/collections.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import {
  argsOf,
  isCompound,
  list,
  literal,
  nameOf,
  variable,
  variablesOf,
  type Literal,
  type Term,
} from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import type { Inquiry } from '../laws/inquiry.js';
import { callOf } from '../laws/phrasing.js';
import { amountIn, isContinuous, quantitiesIn } from './quantity.js';

/** Smaller numbers come up everywhere. */
const LEAST_SIZE = 2;
/** The operators whose last argument is a bound. */
const BOUNDS = new Set(['<', '=<', '>', '>=', 'min', 'max', 'mod']);
/** Of whole numbers, `X =< 3` is `X < 4`. */
const WITH_NEXT: Readonly<Record<string, string>> = { '=<': '<', '>': '>=' };

interface Parameter {
  readonly value: number;
  readonly term: Term;
  /** The goal that reads it. */
  readonly goal: Literal;
}

/** Rewrites a law's bounds with the readings that they equal. */
export function parameterising(inquiry: Inquiry): <T extends Law>(law: T) => T {
  const { evidence, signature, language } = inquiry;
  const parameters = parametersIn(inquiry);
  const isWhole =
    parameters.length > 0 && evidence.every(({ before }) => !isContinuous(before, signature, language.symbols));
  const termFor = (value: number): Term | undefined => parameters.find((each) => each.value === value)?.term;
  const rewritten = (term: Term): Term => {
    if (!isCompound(term)) return term;
    const denied = negatedIn(term);
    if (denied) return negationOf(denied.map(rewritten) as Literal[]);
    const [name, args] = [nameOf(term), argsOf(term).map(rewritten)];
    const bound = args[1];
    if (!BOUNDS.has(name) || typeof bound !== 'number') return literal(name, args);
    const [own, next] = [termFor(bound), isWhole && name in WITH_NEXT && termFor(bound + 1)];
    return own || !next ? literal(name, [args[0], own ?? bound]) : literal(WITH_NEXT[name], [args[0], next]);
  };
  return (law) => {
    const body = law.body.map(rewritten) as Literal[];
    const used = variablesOf(body);
    const goals = parameters.flatMap(({ term, goal }) => (used.has([...variablesOf([term])][0]) ? goal : []));
    return goals.length > 0 ? { ...law, body: [...new Set(goals), ...body] } : law;
  };
}

/** The numbers that belong to no thing, and are the same in every step. A wrong one is refuted when it varies. */
function parametersIn({ evidence, signature, language: { symbols } }: Inquiry): Parameter[] {
  const states = evidence.flatMap(({ before, after }) => [before, after]);
  return quantitiesIn(signature.perceived).flatMap(({ predicate, sorts, keyColumns }, place) => {
    if (keyColumns.length > 0 || states.some((state) => state.facts(predicate).rows.length !== 1)) return [];
    const seen = distinctBy(
      states.map((state) => state.facts(predicate)),
      ({ hash }) => hash,
    );
    const amounts = seen.map(({ rows: [row] }) => row.map((symbol) => amountIn(symbol, symbols)));
    const parts = amounts[0].map((amount, column) => amount.map((_, i) => variable(`P${place}_${column}_${i}`)));
    const goal = callOf(
      predicate,
      parts.map((own, column) => (sorts[column] === 'vector' ? list(own) : own[0])),
    );
    return amounts[0].flatMap((amount, column) =>
      amount.flatMap((value, i) =>
        Math.abs(value) >= LEAST_SIZE && amounts.every((each) => each[column][i] === value)
          ? { value, term: parts[column][i], goal }
          : [],
      ),
    );
  });
}
