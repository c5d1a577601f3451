// Facts and actions as they are written in a cell: `on(a, b) clear(a)`.
import type { Fact } from '../../agent/world.js';

const TUPLE = /([^\s(),;|]+)(?:\(([^()]*)\))?(?:\.(?=\s|$))?|([()])/g;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** A longer row of digits is an id, and as a number would merge with its neighbours. */
const isNumeral = (text: string): boolean =>
  NUMBER.test(text) && Number.isFinite(Number(text)) && !/^\d{16,}$/.test(text);

export const UNREADABLE = 'Write it like on(a, b) clear(a)';

/** Spaces, commas, semicolons, bars or full stops may stand between them. Nothing, if a bracket is out of place. */
export function readTuples(text: string): Fact[] | undefined {
  const tuples: Fact[] = [];
  for (const [, word, args, stray] of text.matchAll(TUPLE)) {
    if (word === '.' && args === undefined) continue;
    if (stray || word === '.') return undefined;
    const values = args?.trim() ? args.split(/[,;]/).map((arg) => arg.trim()) : [];
    if (values.includes('')) return undefined;
    tuples.push([word.replace(/\.$/, ''), ...values.map((value) => (isNumeral(value) ? Number(value) : value))]);
  }
  return tuples;
}
