// Relaxed reachability: all that could ever be true if nothing were deleted and no negation stood in the way.
import type { Budget } from '../../logic/budget.js';
import { addNew } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { argsOf, indicatorOf, literal, nameOf, variablesOf, type Literal } from '../../logic/term.js';
import type { Row } from '../facts.js';
import type { Language } from '../language.js';
import { Matcher, Template } from '../matcher.js';
import { atomHash, State, type Atom } from '../state.js';
import { ordered, type Body } from './body.js';

/** The work of one solution of a body, where a test of one condition is 1. */
export const SOLUTION_WORK = 250;
/** Marks the copy of a predicate that holds only the rows of the last round. */
const FRESH = '$fresh ';

export interface Rule {
  readonly body: Body;
  readonly adds: readonly Literal[];
}

/** The solutions of a body, as the slots of a matcher. */
export interface Solutions {
  readonly matcher: Matcher;
  readonly rows: Row[];
}

/** Each round joins only what the last one added. Undefined if the budget runs out. */
export function reach(
  rules: readonly Rule[],
  start: State,
  stored: Language,
  budget: Budget,
): { state: State; solutions: Solutions[][] } | undefined {
  const growing = new Set(rules.flatMap(({ adds }) => adds.map(indicatorOf)));
  const language = stored.defining(
    [],
    [...growing].map((predicate) => FRESH + predicate),
  );
  const sizeOf = (predicate: string): number => start.facts(predicate).rows.length;
  const ways = rules.map(({ body, adds }) => {
    const leads = body.joins.filter((goal) => growing.has(indicatorOf(goal)));
    const names = [...variablesOf([...body.joins, ...adds]), ...body.denials.flatMap(({ needs }) => needs)];
    return [undefined, ...leads].map((lead) => {
      const first = lead === undefined ? [] : [literal(FRESH + nameOf(lead), argsOf(lead))];
      const rest = { joins: body.joins.filter((goal) => goal !== lead), tests: body.tests };
      const matcher = new Matcher(language, [...first, ...ordered(rest, variablesOf(first), sizeOf)]);
      const [heads, key] = [adds.map((add) => new Template(add, matcher)), names.map((name) => matcher.slotOf(name))];
      return { lead, matcher, heads, key, rows: [] as Row[] };
    });
  });

  const known = new Set(start.atoms().flatMap((atom) => (growing.has(atom.predicate) ? atomHash(atom) : [])));
  const found = new Set<number>();
  let [state, fresh]: [State, Atom[] | undefined] = [start, undefined];
  while (fresh?.length !== 0) {
    const lastRound = state.changed((fresh ?? []).map(({ predicate, row }) => ({ predicate: FRESH + predicate, row })));
    const added: Atom[] = [];
    ways.forEach((own, rule) => {
      for (const { lead, matcher, heads, key, rows } of own) {
        if ((lead === undefined) !== (fresh === undefined)) continue;
        matcher.some(lastRound, [], (slots) => {
          const hash = hashOf(
            key.map((slot) => slots[slot]),
            rule,
          );
          if (addNew(found, hash)) {
            rows.push([...slots]);
            for (const atom of heads.map((head) => head.fill(slots))) {
              if (addNew(known, atomHash(atom))) added.push(atom);
            }
          }
          return !budget.spend(SOLUTION_WORK);
        });
      }
    });
    if (!budget.spend(known.size * 10)) return undefined;
    [state, fresh] = [state.changed(added), added];
  }
  return { state, solutions: ways };
}
