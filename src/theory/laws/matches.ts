import { Facts, type Row, SCANNED_ROWS } from '../../planning/facts.js';
import type { Reference } from './reference.js';

/** A probe with more matches than this in the mean describes the map, not the moment. */
const MOST_MATCHES = 64;
const NOTHING: Row = [];
/** Most references name one thing in a case, and all share its row. */
const ALONE: Row[] = [];

/** The facts that match a probe: `rows[k]` in case `cases[k]`, in order of case. */
export interface Matches {
  readonly cases: number[];
  readonly rows: Row[];
}

/** Those that have at the position something that the reference names, or all. Nothing, if they are too many. */
export function matchesOf(facts: readonly Facts[], position = 0, reference?: Reference): Matches | undefined {
  const [cases, rows]: [number[], Row[]] = [[], []];
  for (let i = 0; i < facts.length; i++) {
    const own = facts[i].rows;
    const named = reference?.values[i];
    if (!named || own.length <= SCANNED_ROWS) {
      for (const row of own)
        if (!named || (named.length === 1 ? named[0] === row[position] : named.includes(row[position]))) {
          cases.push(i);
          rows.push(row);
        }
    } else {
      for (const value of named)
        for (const row of facts[i].having(position, value)) {
          cases.push(i);
          rows.push(row);
        }
    }
    if (rows.length > MOST_MATCHES * (i + 4)) return undefined;
  }
  return { cases, rows };
}

/** Those with something that the reference names at the position. */
export function narrowed({ cases, rows }: Matches, position: number, { values }: Reference): Matches {
  const kept: Matches = { cases: [], rows: [] };
  for (let k = 0; k < rows.length; k++) {
    const named = values[cases[k]];
    if (named.length === 1 ? named[0] !== rows[k][position] : !named.includes(rows[k][position])) continue;
    kept.cases.push(cases[k]);
    kept.rows.push(rows[k]);
  }
  return kept;
}

/** For each case, the distinct values at the position, in order. */
export function valuesAt({ cases, rows }: Matches, position: number, size: number): Row[] {
  const values: Row[] = [];
  for (let i = 0; i < size; i++) values.push(NOTHING);
  for (let k = 0; k < rows.length; k++) {
    const i = cases[k];
    const symbol = rows[k][position];
    const named = values[i];
    if (named.length === 0) values[i] = ALONE[symbol] ??= [symbol];
    else if (!named.includes(symbol)) values[i] = inserted(named, symbol);
  }
  return values;
}

function inserted(sorted: Row, symbol: number): Row {
  const longer = sorted.length === 1 ? [sorted[0]] : (sorted as number[]);
  let place = longer.length;
  for (; place > 0 && longer[place - 1] > symbol; place--) longer[place] = longer[place - 1];
  longer[place] = symbol;
  return longer;
}

/** The named things less some of them. It makes a new row only where it must. */
export function without(named: Row, some: Row): Row {
  if (some.length === 0) return named;
  return some.length === named.length ? NOTHING : named.filter((symbol) => !some.includes(symbol));
}
