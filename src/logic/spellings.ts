// Names that are probably meant to be one. Readers keep them apart, and point them out.
import { grouped } from './collections.js';

/** A slip occurs once, and what was meant at least so often. */
const LEAST_USUAL = 8;
/** Among more names that occur once, one that resembles another is chance. */
const MOST_SINGLES = 5;
/** Among more, some are bound to look alike. */
const MOST_NAMES = 100_000;
const MOST_CHARACTERS = 100;

/** How often each name occurs. */
export type Counts = ReadonlyMap<string, number>;

export interface Doubt {
  readonly rare: string;
  readonly usual: string;
}

/** Names that differ only in letter case, spacing, invisible characters or a last full stop. */
export function lookalikes(counts: Counts): Doubt[] {
  if (counts.size > MOST_NAMES) return [];
  const plain = (name: string): string =>
    name
      .normalize('NFKC')
      .toLowerCase()
      .replaceAll(/[\s_\p{Cf}]|(?<=\p{L})\p{Pd}(?=\p{L})|\.$/gu, '');
  return [...grouped(counts.keys(), plain).values()].flatMap((names) => {
    const [usual, ...rest] = names.sort((a, b) => counts.get(b)! - counts.get(a)!);
    return rest.map((rare) => ({ rare, usual }));
  });
}

/** Names that occur once, and are one keystroke from a common name. */
export function slips(counts: Counts): Doubt[] {
  const singles = [...counts.keys()].filter((name) => counts.get(name) === 1);
  if (singles.length > MOST_SINGLES) return [];
  const common = [...counts.keys()].filter((name) => counts.get(name)! >= LEAST_USUAL);
  return singles.flatMap((rare) => {
    const usual = common.find((name) => isKeystrokeApart(rare, name));
    return usual === undefined ? [] : [{ rare, usual }];
  });
}

/** A letter is added, lost, changed or swapped. Short names, numbers and last letters, as in `box_a`, tell things apart. */
function isKeystrokeApart(a: string, b: string): boolean {
  if (b.length < 3 || b.length > MOST_CHARACTERS || a === b) return false;
  let [start, end] = [0, 0];
  while (a[start] === b[start]) start++;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [typed, meant] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  if (!/^\p{L}+$/u.test(typed + meant)) return false;
  if (typed.length === 2) return meant === typed[1] + typed[0];
  if (typed.length + meant.length === 1) return true;
  return typed.length === 1 && meant.length === 1 && b.length > 3 && (end > 0 || /^\p{Ll}+$/u.test(b));
}
