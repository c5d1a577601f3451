// Numbers that a world does not show, but that follow from what it does: how many, how much in all, which is the
// nearest or the greatest, and how fast.
import { indices, pairsOf } from '../../../logic/collections.js';
import { callsIn, negatedIn, negationOf, totalOf } from '../../../logic/goals.js';
import {
  indicatorOf,
  list,
  literal,
  type Literal,
  nameOf,
  parseIndicator,
  substitute,
  type Term,
  variable,
  variablesOf,
} from '../../../logic/term.js';
import { isContext } from '../../../planning/context.js';
import { linkedGroups } from '../../../planning/firings.js';
import type { Payoff } from '../../../planning/model.js';
import { wordsOfCondition } from '../../folding/names.js';
import type { Inquiry } from '../../laws/inquiry.js';
import { callOf } from '../../laws/phrasing.js';
import { isAttribute, isEntity, type Signature, type Sort } from '../../laws/signature.js';
import { keySortsOf, quantitiesIn, readingsIn, type Quantity } from '../../quantities/quantity.js';
import type { Counter } from '../history/counter.js';
import { listingGoal, SELF, valuesIn, wordsFor, type Draft } from '../vocabulary.js';

/** What a speed calls the counter that it rests on, until that has a name. */
export const EARLIER = '$earlier';

/** A draft, and for a speed the counter that keeps the reading of the step before. */
export interface Measure extends Draft {
  readonly earlier?: { readonly words: readonly string[]; readonly sorts: readonly Sort[]; readonly counter: Counter };
}

/** Some things of one sort: those that meet the goals, perhaps for each owner apart. */
interface Group {
  readonly goals: readonly Literal[];
  readonly owner?: { readonly sort: Sort; readonly listing: Literal };
}

/** A quantity that has one fact for each key, and the length of each of its values. A number has none. */
interface Gauge {
  readonly quantity: Quantity;
  readonly lengths: readonly number[];
}

const [THING, OWNER, AMOUNT] = ['Thing', 'Owner', 'Amount'].map(variable);

/** The inquiry has the steps of all actions. */
export function measuresFor(inquiry: Inquiry): Measure[] {
  const gauges = gaugesOf(inquiry);
  const origins = gauges.filter(({ quantity }) => quantity.keyColumns.length === 0);
  const sorts = new Set([...inquiry.signature.perceived.values()].flat().filter(isEntity));
  const ofGroups = [...sorts].flatMap((sort) => {
    const own = gauges.filter(({ quantity }) => keySortsOf(quantity).filter(isEntity).join() === sort);
    const groups = groupsOf(sort, inquiry);
    const plain = [{ goals: [] }, ...groups.filter(({ goals }) => goals.length === 1)];
    return [
      ...groups.map((group) => total(group, ['count'], 1, [])),
      ...own.flatMap((gauge) =>
        plain.flatMap((group) => [...totalsOf(gauge, group), ...extremesOf(gauge, sort, group, origins)]),
      ),
    ];
  });
  const ahead = origins.flatMap((origin) =>
    quantitiesIn(inquiry.signature.perceived).flatMap((quantity) => firstAhead(origin, quantity)),
  );
  return [...ofGroups, ...ahead, ...gauges.map(speedOf)];
}

/** For each condition of the payoffs that several things may meet, how many do. Each may have brought its own share. */
export function talliesFor(
  payoffs: readonly Payoff[],
  { perceived }: Signature,
  holdsOfSeveral: (goals: readonly Literal[]) => boolean,
): Measure[] {
  const isOfThings = (goals: readonly Literal[]): boolean =>
    goals.some((goal) => perceived.get(indicatorOf(goal))?.some(isEntity)) && !goals.flatMap(callsIn).some(isContext);
  return payoffs.flatMap(({ action, body }) => {
    const given = variablesOf(action ? [action] : []);
    return linkedGroups(body, given)
      .map((group) => (group.length === 1 && negatedIn(group[0])) || group)
      .filter((goals) => isOfThings(goals) && ![...variablesOf(goals)].some((name) => given.has(name)))
      .filter(holdsOfSeveral)
      .map((goals) => ({ ...total({ goals }, [], 1, []), words: ['count', ...goals.flatMap(wordsOfCondition)] }));
  });
}

function gaugesOf({ evidence, signature, language }: Inquiry): Gauge[] {
  return quantitiesIn(signature.perceived).flatMap((quantity) => {
    const found = evidence.flatMap(({ before }) => [...readingsIn(before, quantity, language.symbols).values()]);
    if (found.length === 0 || found.some(({ length }) => length > 1)) return [];
    const isVector = (i: number): boolean => quantity.sorts[quantity.valueColumns[i]] === 'vector';
    return { quantity, lengths: found[0][0].values.map(({ length }, i) => (isVector(i) ? length : 0)) };
  });
}

/** By one mark or two, and by a relation to something else. */
function groupsOf(sort: Sort, inquiry: Inquiry): Group[] {
  const [marks, owned]: [Literal[], Group[]] = [[], []];
  for (const [predicate, sorts] of inquiry.signature.perceived) {
    for (const place of indices(sorts.length).filter((i) => sorts[i] === sort)) {
      const goal = (others: Record<number, Term> = {}): Literal =>
        callOf(predicate, { [place]: THING, ...others }, `m${marks.length}_`);
      marks.push(goal());
      sorts.forEach((other, i) => {
        if (isAttribute(other)) for (const value of valuesIn(inquiry, predicate, i)) marks.push(goal({ [i]: value }));
        const listing = i !== place && isEntity(other) ? listingGoal(inquiry, other, OWNER) : undefined;
        if (listing) owned.push({ goals: [goal({ [i]: OWNER })], owner: { sort: other, listing } });
      });
    }
  }
  const pairs = pairsOf(marks).filter(([a, b]) => nameOf(a) !== nameOf(b));
  return [...[...marks.map((mark) => [mark]), ...pairs].map((goals) => ({ goals })), ...owned];
}

function total({ goals, owner }: Group, words: readonly string[], amount: Term, more: readonly Literal[]): Measure {
  const result = amount === 1 ? 'Count' : 'Total';
  const head = literal(SELF, [...(owner ? [OWNER] : []), variable(result)]);
  const body = [...(owner ? [owner.listing] : []), totalOf({ goals: [...goals, ...more], amount, result })];
  return {
    words: [...words, ...goals.flatMap(wordsFor)],
    sorts: [...(owner ? [owner.sort] : []), 'number'],
    clauses: [{ head, body }],
  };
}

function totalsOf(gauge: Gauge, group: Group): Measure[] {
  if (gauge.lengths.join() !== '0') return [];
  const { goal, parts } = read(gauge, 'Amount');
  return [total(group, ['total', nameOf(goal)], parts[0], [goal])];
}

/** The thing with the least and with the greatest number, and the one that is nearest to each place of the same form. */
function extremesOf(gauge: Gauge, sort: Sort, { goals, owner }: Group, origins: readonly Gauge[]): Measure[] {
  if (owner) return [];
  const { goal, parts } = read(gauge, 'Own');
  const extreme = (word: string, start: readonly Literal[], value: Term, beats: string): Measure => {
    const own = [...goals, goal, literal('is', [AMOUNT, value])];
    const rival = own.map((each) =>
      substitute(each, (name) => (name.startsWith('From') ? undefined : variable(`${name}2`))),
    );
    const isUnbeaten = negationOf([...rival, literal(beats, [variable('Amount2'), AMOUNT])]);
    return {
      words: [word, ...goals.flatMap(wordsFor), nameOf(goal)],
      sorts: [sort, 'number'],
      clauses: [{ head: literal(SELF, [THING, AMOUNT]), body: [...start, ...own, isUnbeaten] }],
    };
  };
  const nearest = origins
    .filter(({ lengths }) => lengths.join() === gauge.lengths.join())
    .map((origin) => {
      const from = read(origin, 'From');
      const gaps = parts.map((part, i) => literal('-', [part, from.parts[i]]));
      const sum = (terms: Term[]): Term => terms.reduce((a, b) => literal('+', [a, b]));
      // Separate numbers are those of a grid, on which the way goes by steps.
      const distance = origin.lengths.every((length) => length === 0)
        ? sum(gaps.map((gap) => literal('abs', [gap])))
        : literal('sqrt', [sum(gaps.map((gap) => literal('**', [gap, 2])))]);
      return extreme('nearest', [from.goal], distance, '<');
    });
  return parts.length > 1
    ? nearest
    : [extreme('least', [], parts[0], '<'), extreme('greatest', [], parts[0], '>'), ...nearest];
}

/** On a grid, where the first fact of the quantity lies along each axis from the origin, either way. */
function firstAhead(origin: Gauge, quantity: Quantity): Measure[] {
  const { sorts, valueColumns } = quantity;
  const isGrid =
    origin.lengths.join() === '0,0' && valueColumns.map((column) => sorts[column]).join() === 'number,number';
  if (!isGrid || quantity.predicate === origin.quantity.predicate) return [];
  const [from, keyed] = [read(origin, 'From'), sorts.find(isEntity)];
  return ['x', 'y'].flatMap((axis, i) =>
    Object.entries({ up: '>', down: '<' }).map(([way, beyond]) => {
      const at = (value: Term, tag: string, thing?: Term): Literal[] => [
        callOf(
          quantity.predicate,
          {
            ...(thing && { [sorts.indexOf(keyed!)]: thing }),
            [valueColumns[i]]: value,
            [valueColumns[1 - i]]: from.parts[1 - i],
          },
          tag,
        ),
        literal(beyond, [value, from.parts[i]]),
      ];
      const [rival, things] = [variable('Amount2'), keyed ? [THING] : []];
      const body = [
        from.goal,
        ...at(AMOUNT, 'own', things[0]),
        negationOf([...at(rival, 'rival'), literal(beyond, [AMOUNT, rival])]),
      ];
      return {
        words: ['first', parseIndicator(quantity.predicate).name, way, axis],
        sorts: [...(keyed ? [keyed] : []), 'number'],
        clauses: [{ head: literal(SELF, [...things, AMOUNT]), body }],
      };
    }),
  );
}

/** How far each number of the reading went in the last step. */
function speedOf(gauge: Gauge): Measure {
  const { predicate, sorts, valueColumns } = gauge.quantity;
  const [now, then, speed] = ['Now', 'Then', 'Speed'].map((stem) => valuesOf(gauge, stem));
  const argsWith = (values: readonly Term[]): Term[] =>
    sorts.map((_, i) => values[valueColumns.indexOf(i)] ?? variable(`Key${i || ''}`));
  const { name } = parseIndicator(predicate);
  const body = [
    literal(name, argsWith(now.values)),
    literal(EARLIER, argsWith(then.values)),
    ...speed.parts.map((part, i) => literal('is', [part, literal('-', [now.parts[i], then.parts[i]])])),
  ];
  const subjects = argsWith(valueColumns.map((_, i) => variable(`Value${i || ''}`)));
  const counter: Counter = { kind: 'ago', subjects, body: [literal(name, subjects)], least: 1, most: 1 };
  return {
    words: [name, 'speed'],
    sorts,
    clauses: [{ head: literal(SELF, argsWith(speed.values)), body }],
    earlier: { words: ['previous', name], sorts, counter },
  };
}

/** The goal that gives the thing's reading, and the variables for its numbers. */
function read(gauge: Gauge, stem: string): { goal: Literal; parts: Term[] } {
  const { predicate, sorts, valueColumns } = gauge.quantity;
  const { values, parts } = valuesOf(gauge, stem);
  const given = Object.fromEntries(valueColumns.map((column, i) => [column, values[i]]));
  return { goal: callOf(predicate, { ...given, [sorts.findIndex(isEntity)]: THING }, stem), parts };
}

function valuesOf({ lengths }: Gauge, stem: string): { values: Term[]; parts: Term[] } {
  const parts: Term[] = [];
  const fresh = (): Term => parts[parts.push(variable(`${stem}_${parts.length}`)) - 1];
  return { values: lengths.map((length) => (length === 0 ? fresh() : list(indices(length).map(fresh)))), parts };
}
