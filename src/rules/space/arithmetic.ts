import { addNew, indices, memo, spreadIndices, tuplesOf } from '../../logic/collections.js';
import { add, FUNCTIONS, quantityOf, termOf, type Quantity } from '../../logic/engine/arithmetic.js';
import { Unsupported } from '../../logic/engine/signals.js';
import { conjunctionOf, conjunctsOf } from '../../logic/goals.js';
import { Relation } from '../../logic/relation.js';
import { bitsIn, fullMask, has } from '../../logic/mask.js';
import { argsOf, literal, variable, type Literal, type Term } from '../../logic/term.js';
import type { Problem } from './problem.js';
import { modeOf, type Mode } from './rule.js';
import type { Family } from './vocabulary.js';

/** More would crowd each other out. */
const MAX_MODES = 120;
/** The least of a column's numbers as a share of its greatest, on so many rows. */
const [FAR_FROM_ZERO, SAMPLED_ROWS] = [0.8, 500];
/** The type of a count that is compared, and that is no argument of the target. */
const COUNT = 'count';

/** What `aggregate_all/3` makes of some numbers. There is no greatest of none. */
const AGGREGATES: Record<string, (values: Quantity[]) => Quantity | undefined> = {
  sum: (values) => values.reduce(add, 0n),
  max: (values) => (values.length > 0 ? values.reduce(FUNCTIONS.get('max/2')!) : undefined),
  min: (values) => (values.length > 0 ? values.reduce(FUNCTIONS.get('min/2')!) : undefined),
};

/** An aggregate over the rows of a table that agree on some columns. */
interface Grouping {
  readonly table: Mode;
  readonly keys: readonly number[];
  /** A column that holds a constant. */
  readonly filter?: number;
}

const FAMILIES = { aggregates: aggregateModes, joinedAggregates: joinedAggregateModes, formulas: formulaModes };

export function computingModes(family: Family, problem: Problem): Mode[] {
  return memo(problem.vocabulary.computing, family, () => FAMILIES[family](problem));
}

/** The literals that count, sum or take the least or greatest over the rows of a table that belong to one thing. */
function aggregateModes(problem: Problem): Mode[] {
  return aggregatesOver(
    tablesOf(problem).flatMap((table) => groupingsOf(table, problem)),
    problem,
  );
}

/** The same over a table whose rows refer to those of another, where that says more than either table alone. */
function joinedAggregateModes(problem: Problem): Mode[] {
  const tables = tablesOf(problem);
  const wanted = new Set(problem.targets.flatMap(({ types }) => types));
  const keyed = tables.filter((table) => !has(table.measures, 0) && !repeats(table, 0));
  const groupings = tuplesOf([tables, keyed]).flatMap(([child, parent]) =>
    indices(child.types.length).flatMap((column) => {
      if (child.types[column] !== parent.types[0] || (child === parent && column === 0)) return [];
      // Two tables with one key would be joined both ways round.
      const isSideways = column === 0 && keyed.includes(child);
      const types = isSideways ? child.types : [...child.types, ...parent.types.slice(1)];
      const isKey = (place: number): boolean => place !== column && wanted.has(types[place]);
      if (!indices(types.length).some(isKey)) return [];
      return groupingsOf(joined(child, column, parent, problem), problem, isKey).filter(({ keys }) =>
        keys.every(isKey),
      );
    }),
  );
  return aggregatesOver(groupings, problem);
}

/** Each of the child's rows, and then the parent's row that the column names, less its key. */
function joined(child: Mode, column: number, parent: Mode, { vocabulary, meter }: Problem): Mode {
  const [rows, others] = [child.predicate.facts!, parent.predicate.facts!];
  const { arity } = rows;
  const facts = new Relation(arity + others.arity - 1);
  const index = others.index(1);
  for (let row = 0; row < rows.size; row++) {
    const other = index.first(rows.data, row * arity, [column]);
    if (other >= 0) facts.add([...rows.row(row), ...others.row(other).slice(1)]);
  }
  meter.add(rows.size * facts.arity);
  const render = (args: readonly Term[]): Literal =>
    conjunctionOf([
      child.predicate.render(args.slice(0, arity)),
      parent.predicate.render([args[column], ...args.slice(arity)]),
    ]);
  return modeOf({ ...vocabulary.table('', facts), render }, [...child.types, ...parent.types.slice(1)], {
    optional: child.optional | ((parent.optional >> 1) << arity),
    measures: child.measures | ((parent.measures >> 1) << arity),
    allows: (place, symbol) =>
      (place < arity ? child.allows?.(place, symbol) : parent.allows?.(place - arity + 1, symbol)) ?? true,
  });
}

/** A sum of numbers that all lie far from zero, as dates do, is a count in disguise. */
function isAdditive({ predicate }: Mode, column: number, { vocabulary }: Problem): boolean {
  const { data, arity, size } = predicate.facts!;
  const values = spreadIndices(size, SAMPLED_ROWS).map((row) => vocabulary.numberOf(data[row * arity + column]));
  return Math.min(...values) < FAR_FROM_ZERO * Math.max(...values);
}

function repeats({ predicate }: Mode, column: number): boolean {
  const { data, arity, size } = predicate.facts!;
  const seen = new Set<number>();
  for (let row = 0; row < size; row++) if (!addNew(seen, data[row * arity + column])) return true;
  return false;
}

function aggregatesOver(groupings: Grouping[], problem: Problem): Mode[] {
  const counts = new Set([COUNT, ...problem.targets.flatMap(quantitiesOf)]);
  return groupings
    .sort((a, b) => Number('filter' in a) - Number('filter' in b))
    .flatMap((grouping) => {
      const { types, measures } = grouping.table;
      const columns = bitsIn(measures).filter((column) => column !== grouping.filter);
      return [
        ...[...counts].map((type) => aggregate(grouping, 'count', 0, type, problem)),
        ...columns.flatMap((column) =>
          Object.keys(AGGREGATES)
            .filter((name) => name !== 'sum' || isAdditive(grouping.table, column, problem))
            .map((name) => aggregate(grouping, name, column, types[column], problem)),
        ),
      ];
    })
    .slice(0, MAX_MODES);
}

/** The literals that compute one quantity from others. Under noise there are none, since they can be made to fit any. */
function formulaModes(problem: Problem): Mode[] {
  const types = new Set(problem.noisy ? [] : [...problem.targets, ...tablesOf(problem)].flatMap(quantitiesOf));
  return [...types].flatMap((type) => formulasFor(type, problem)).slice(0, MAX_MODES);
}

function tablesOf({ modes }: Problem): Mode[] {
  return modes.filter(
    ({ predicate: { facts, members, arity }, negated }) => facts && !members && !negated && arity > 1,
  );
}

function quantitiesOf({ types, measures }: Pick<Mode, 'types' | 'measures'>): string[] {
  return bitsIn(measures).map((column) => types[column]);
}

/**
 * By each column of things that have several rows, within the scene if there is one. The size of an attribute's group
 * would only name the attribute in disguise.
 */
function groupingsOf(
  table: Mode,
  { limits, targets }: Problem,
  mayGroup: (column: number) => boolean = () => true,
): Grouping[] {
  const { types, measures, optional, constants, predicate } = table;
  const { arity } = predicate;
  const scene = limits.singleTypes.has(types[0]) ? [0] : [];
  const isAttribute = (column: number): boolean =>
    has(optional, column) && !targets.some((target) => target.types.includes(types[column]));
  const things = indices(arity).filter(
    (column) =>
      !has(measures | constants, column) && !isAttribute(column) && mayGroup(column) && repeats(table, column),
  );
  return things.flatMap((column) => {
    const keys = [...new Set([...scene, column])];
    const filters = indices(arity).filter((other) => has(optional | constants, other) && !keys.includes(other));
    return [{ table, keys }, ...filters.map((filter) => ({ table, keys, filter }))];
  });
}

/** Its arguments are the keys, the filter's constant if it has one, and the result. */
function aggregate(
  { table, keys, filter }: Grouping,
  name: string,
  column: number,
  type: string,
  { vocabulary, meter }: Problem,
): Mode {
  const { symbols } = vocabulary;
  const facts = table.predicate.facts!;
  const given = filter === undefined ? keys : [...keys, filter];
  let constants: number[] | undefined;
  const constantsOf = (place: number): number[] =>
    (constants ??= [...new Set(facts.data.filter((_, at) => at % facts.arity === place))].filter(
      (symbol) => table.allows?.(place, symbol) ?? true,
    ));
  const resultOf = (values: readonly number[]): Quantity | undefined => {
    const key = Array<number>(facts.arity);
    for (const [i, place] of given.entries()) key[place] = values[i];
    const places = given.toSorted((a, b) => a - b);
    const index = facts.index(places.reduce((mask, place) => mask | (1 << place), 0));
    const cells: number[] = [];
    for (let row = index.first(key, 0, places); row >= 0; row = index.next[row])
      cells.push(facts.data[row * facts.arity + column]);
    meter.charge(20 + 5 * cells.length);
    return name === 'count'
      ? BigInt(cells.length)
      : AGGREGATES[name](cells.map((cell) => quantityOf(symbols.term(cell))!));
  };
  let calls = 0;
  const render = (args: readonly Term[]): Literal => {
    const own = indices(facts.arity).map((place) => variable(`Aggregated${predicate.id}_${calls}_${place}`));
    calls++;
    const goal = table.predicate.render(
      own.map((local, place) => (given.includes(place) ? args[given.indexOf(place)] : local)),
    );
    // Of two tables, Prolog has to start from the one that has the keys.
    const goals = conjunctsOf(goal);
    if (!argsOf(goals[0]).includes(args[0])) goals.reverse();
    const result = name === 'count' ? name : literal(name, [own[column]]);
    return literal('aggregate_all', [result, conjunctionOf(goals), args.at(-1)!]);
  };
  const predicate = vocabulary.derived('aggregate', given.length + 1, render, (call) => {
    const values = call.slice(0, -1);
    const isOpen = filter !== undefined && values.at(-1)! < 0;
    const all = isOpen ? constantsOf(filter).map((symbol) => values.with(-1, symbol)) : [values];
    return rowsOf(all, call.at(-1)!, resultOf, vocabulary.symbols);
  });
  return modeOf(predicate, [...given.map((place) => table.types[place]), type], {
    inputs: fullMask(keys.length),
    constants: filter === undefined ? 0 : 1 << keys.length,
    measures: 1 << given.length,
    targets: table.targets,
  });
}

/** The next number, a sum and a product. */
function formulasFor(type: string, { vocabulary, meter }: Problem): Mode[] {
  const formula = (operator: string, operands: number): Mode => {
    const render = (args: readonly Term[]): Literal =>
      literal('is', [args.at(-1)!, literal(operator, [args[0], operands === 1 ? 1 : args[1]])]);
    const resultOf = (values: readonly number[]): Quantity | undefined => {
      const [x, y = 1n] = values.map((symbol) => quantityOf(vocabulary.symbols.term(symbol)) ?? NaN);
      meter.charge(40);
      return FUNCTIONS.get(`${operator}/2`)!(x, y);
    };
    const predicate = vocabulary.derived('formula', operands + 1, render, (call) =>
      rowsOf([call.slice(0, -1)], call.at(-1)!, resultOf, vocabulary.symbols),
    );
    return modeOf(predicate, Array<string>(operands + 1).fill(type), {
      inputs: fullMask(operands),
      measures: 1 << operands,
    });
  };
  return [formula('+', 1), formula('+', 2), formula('*', 2)];
}

/** Each list of values with its result, where that is the one wanted, or -1 is. Undefined if Prolog might throw. */
function rowsOf(
  all: readonly (readonly number[])[],
  wanted: number,
  resultOf: (values: readonly number[]) => Quantity | undefined,
  symbols: Problem['vocabulary']['symbols'],
): number[][] | undefined {
  try {
    const results = all.map(resultOf);
    if (results.some((result) => result !== undefined && !Number.isFinite(Number(result)))) return undefined;
    const rows = results.flatMap((result, i) =>
      result === undefined ? [] : [[...all[i], symbols.intern(termOf(result))]],
    );
    return rows.filter((row) => wanted < 0 || row.at(-1) === wanted);
  } catch (thrown) {
    if (thrown instanceof Unsupported) return undefined;
    throw thrown;
  }
}
