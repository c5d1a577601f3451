// What a law asks of an action's own arguments, where that includes a threshold, may be worth a name: another law can
// then say in one word that it fails.
import { bitsWhere, difference, holds } from '../../logic/bit-set.js';
import { callsIn, negatedIn } from '../../logic/goals.js';
import type { Symbols } from '../../logic/symbols.js';
import {
  argsOf,
  indicatorOf,
  isList,
  isVariable,
  literal,
  nameOf,
  variablesOf,
  type Literal,
} from '../../logic/term.js';
import { COMPARISONS } from '../../planning/arithmetic.js';
import type { Row } from '../../planning/facts.js';
import { Matcher } from '../../planning/matcher.js';
import { type Draft, SELF } from '../insights/vocabulary.js';
import type { Fit, Inquiry, Proposal, Survey } from '../laws/inquiry.js';
import { probeOf, type Test } from '../laws/reference.js';
import { isQuantity } from '../laws/signature.js';
import type { Table } from '../laws/table.js';
import { amountOf, termFor } from './quantity.js';

/** Each takes all the action's arguments. */
export function criteriaIn({ laws, action, signature }: Inquiry & Fit): Draft[] {
  const sorts = signature.actions.get(action)!;
  if (laws.length < 2 || !sorts.some(isQuantity)) return [];
  const predicates = new Map([...signature.perceived, ...signature.derived]);
  const isPlain = (goal: Literal): boolean =>
    predicates.get(indicatorOf(goal))?.every((sort) => !isQuantity(sort)) ?? false;
  return laws.flatMap((law) => {
    const known = variablesOf([law.action]);
    const body = law.body.filter((goal) => {
      const own = predicates.get(indicatorOf(goal));
      const inputs = own
        ? argsOf(goal).filter((_, i) => !isQuantity(own[i]))
        : COMPARISONS.has(indicatorOf(goal))
          ? argsOf(goal)
          : argsOf(goal).slice(0, -1);
      const isAbout =
        !negatedIn(goal) && indicatorOf(goal) !== 'is/2' && [...variablesOf(inputs)].every((name) => known.has(name));
      if (isAbout) variablesOf([goal], known);
      return isAbout;
    });
    const last = body.findLastIndex((goal) => COMPARISONS.has(indicatorOf(goal)));
    const kept = body.filter((goal, i) => i <= last || isPlain(goal));
    const [effect] = [...law.adds, ...law.deletes];
    const clauses = [{ head: literal(SELF, argsOf(law.action)), body: kept }];
    // One test alone has its own opposite, so only several are worth a name.
    const tests = kept.filter((goal) => COMPARISONS.has(indicatorOf(goal)) || isPlain(goal));
    return last < 0 || tests.length < 2 ? [] : [{ words: ['fit', 'for', nameOf(effect)], sorts, clauses }];
  });
}

/** A criterion is copied from a young law, and may have kept a mark that the first successes shared by accident. */
export function* loosenedCriteria(survey: Survey): Iterable<Proposal> {
  const doubtful = survey.inquiries.filter(({ errorBits }) => errorBits > 0);
  for (const concept of survey.concepts.filter(({ origin }) => origin === 'threshold')) {
    const [{ head, body }] = concept.clauses;
    const users = doubtful.filter(({ laws }) =>
      laws.some((law) => law.body.flatMap(callsIn).includes(indicatorOf(head))),
    );
    const bound = variablesOf([head]);
    const marks = body.filter(
      (goal) => !COMPARISONS.has(indicatorOf(goal)) && [...variablesOf([goal])].every((name) => bound.has(name)),
    );
    for (const mark of users.length > 0 && marks.length > 1 ? marks : []) {
      const looser = { ...concept, clauses: [{ head, body: body.filter((goal) => goal !== mark) }] };
      yield { concepts: [looser], replaces: [concept], actions: users.map(({ action }) => action) };
    }
  }
}

/** The concepts that take the same kinds of argument as the action, as tests of the table's cases. */
export function criteriaFor(table: Table, { action, signature, language, noise }: Inquiry): Test[] {
  const sorts = signature.actions.get(action)!;
  const predicates = new Map([...signature.perceived, ...signature.derived]);
  const isKey = (name: string, goal: Literal): boolean =>
    argsOf(goal).some(
      (arg, i) =>
        isVariable(arg) && arg.name === name && !isQuantity(predicates.get(indicatorOf(goal))?.[i] ?? 'number'),
    );
  return language.definitions.flatMap(({ head, body }): Test[] => {
    const names = [...variablesOf([head])];
    const fits =
      names.length === sorts.length &&
      names.every((name, i) => isQuantity(sorts[i]) !== body.some((goal) => isKey(name, goal)));
    if (signature.derived.has(indicatorOf(head)) || !sorts.some(isQuantity) || !fits) return [];
    const matcher = new Matcher(language, [head], names);
    const holdsFor = (i: number, row: Row): boolean => matcher.holds(table.stateAt(i), row);
    const argsAt = (i: number): Row => table.rootsAt(i).slice(0, sorts.length);
    const holding = bitsWhere(table.size, (i) => holdsFor(i, argsAt(i)));
    const close = bitsWhere(table.size, (i) =>
      nudged(argsAt(i), 2 * noise.wobble(), language.symbols).some((other) => holdsFor(i, other) !== holds(holding, i)),
    );
    const probe = probeOf(indicatorOf(head), table.roots.slice(0, sorts.length), true);
    return [
      { probe, negated: false, holds: holding, close },
      { probe, negated: true, holds: difference(table.everything, holding), close },
    ];
  });
}

/** The arguments with one of their numbers moved, each in turn and either way. */
function nudged(row: Row, distance: number, symbols: Symbols): Row[] {
  return row.flatMap((symbol, place) => {
    const term = symbols.term(symbol);
    const amount = distance > 0 ? (amountOf(term) ?? []) : [];
    return amount.flatMap((part, i) =>
      [part - distance, part + distance].map((moved) =>
        row.with(place, symbols.intern(termFor(amount.with(i, moved), isList(term)))),
      ),
    );
  });
}
