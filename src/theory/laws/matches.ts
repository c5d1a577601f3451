import type { Row } from '../../planning/state.js';
import type { Reference } from './reference.js';

const NOTHING: Row = [];

/** The facts that match a probe: `rows[k]` in case `cases[k]`, in order of case. */
export interface Matches {
  readonly cases: number[];
  readonly rows: Row[];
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
  for (let k = 0; k < rows.length;) {
    const [i, named] = [cases[k], [rows[k++][position]]];
    for (; cases[k] === i; k++) if (!named.includes(rows[k][position])) named.push(rows[k][position]);
    values[i] = named.length > 1 ? named.sort((a, b) => a - b) : named;
  }
  return values;
}
