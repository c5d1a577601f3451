import { addNew, spread } from '../../logic/collections.js';
import type { Field, Table } from './tables.js';

/** The columns that name rows, and those that join tables. */
export interface Keys {
  readonly primary: ReadonlyMap<Table, Field>;
  /** For each key, primary or foreign, the table whose rows it names. */
  readonly domains: ReadonlyMap<Field, Table>;
}

/** A few references to rows that are gone do not undo a join. */
const LEAST_FOUND = 0.9;
/** Enough to tell that share to within a point. */
const COMPARED_ROWS = 10_000;
const [SPARSE, LEAST_VALUES] = [4, 5];
/** The usual names of a reference to another row of the same table. */
const NAMES_A_KIN = /^(?:parent|mother|father|manager|mgr|boss|supervisor|reportsto)(?:id|key|no|nr|code)?$/;
const NAMES_A_KEY = /(?:^|[\W_])(?:id|key|no|nr|code)$|[a-z]Id$|[a-z]ID$/;

const lettersOf = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');
const looksLikeKey = ({ name }: Field): boolean => NAMES_A_KEY.test(name) || NAMES_A_KEY.test(name.toLowerCase());

export function isUnique({ values }: Field): boolean {
  const seen = new Set();
  return values.every((value) => value !== undefined && addNew(seen, value));
}

/** `predicted` is never a key. */
export function keysOf(tables: readonly Table[], predicted: Field): Keys {
  const primary = new Map<Table, Field>();
  for (const table of tables) {
    const unique = table.fields.filter((field) => field !== predicted && isUnique(field));
    // A number that is not called a key is a quantity, unless it counts the rows.
    const isName = ({ isNumeric, values }: Field): boolean =>
      !isNumeric || values.every((value, row) => value === Number(values[0]) + row);
    const key =
      unique.find(({ name }) => name === table.primary) ??
      unique.find(looksLikeKey) ??
      unique.find((field) => field === table.fields[0] && isName(field));
    if (key) primary.set(table, key);
  }
  const known = new Map([...primary].map(([table, { values }]) => [table, new Set(values.map(String))]));
  const referred = new Map<Field, Table>();
  for (const [place, table] of tables.entries()) {
    for (const field of table.fields.filter((each) => each !== predicted)) {
      const isPrimary = primary.get(table) === field;
      // Of two tables with a row for each thing, the one that has all the things, or else the first, names them.
      const mayOwn = (other: Table): boolean =>
        !isPrimary || (known.get(other)!.size - field.values.length || place - tables.indexOf(other)) > 0;
      const holders = [...known]
        .filter(([other, keys]) => mayOwn(other) && isWithin(field, keys))
        .map(([other]) => other);
      const declared = table.references?.get(field.name)?.toLowerCase();
      const named =
        holders.find(({ name }) => name.toLowerCase() === declared) ??
        holders.find((other) => isNamedAfter(field, other, primary.get(other)!));
      const owner = named ?? (field.isNumeric ? !isPrimary && byNumbers(field, table, holders, primary) : holders[0]);
      if (owner) referred.set(field, owner);
    }
  }
  const rootOf = (table: Table): Table => {
    const owner = referred.get(primary.get(table)!);
    return owner ? rootOf(owner) : table;
  };
  const all = [...[...primary].map(([table, field]) => [field, table] as const), ...referred];
  return { primary, domains: new Map(all.map(([field, table]) => [field, rootOf(table)])) };
}

/**
 * Small numbers lie among any table's keys by chance. So a column of them has to be named like a reference, or the keys
 * have to be so few among the numbers up to the largest that no quantity would keep to them.
 */
function byNumbers(field: Field, own: Table, holders: readonly Table[], primary: Keys['primary']): Table | undefined {
  if (NAMES_A_KIN.test(lettersOf(field.name)) && holders.includes(own)) return own;
  const isSparse = (table: Table): boolean => {
    const { values } = primary.get(table)!;
    return values.some((value) => Number(value) > SPARSE * values.length);
  };
  const isVaried = new Set(field.values).size >= LEAST_VALUES;
  const likely = looksLikeKey(field) ? holders : holders.filter((table) => isVaried && isSparse(table));
  return likely.length === 1 ? likely[0] : undefined;
}

function isWithin({ values }: Field, keys: ReadonlySet<string>): boolean {
  const given = spread(
    values.filter((value) => value !== undefined),
    COMPARED_ROWS,
  );
  return given.length > 0 && given.filter((value) => keys.has(String(value))).length >= LEAST_FOUND * given.length;
}

/** As `customer`, `customer_id` or `billedCustomer` is after `customers`. A bare `id` names no table. */
function isNamedAfter(field: Field, table: Table, key: Field): boolean {
  const own = lettersOf(field.name);
  const singular = lettersOf(table.name).replace(/(?:ie|e)?s$/, '');
  const namesThing = own.replace(/(?:id|key|no|nr|code)$/, '').replace(/(?:y|e|s)$/, '');
  return (
    (own === lettersOf(key.name) && own !== 'id') ||
    (singular !== '' && namesThing.endsWith(singular.replace(/(?:y|e|s)$/, '')))
  );
}
