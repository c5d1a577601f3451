// The names that a table's columns, actions and values get as predicates and atoms.
import { grouped } from '../../logic/collections.js';
import { quote } from '../../logic/text.js';
import type { Warn } from './log.js';

const MOST_LISTED = 6;

/** In lower case, with an underscore for each run of other signs than letters and digits. */
function nameOf(text: string): string {
  return (
    lowered(text)
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)
      ?.join('_') ?? ''
  );
}

export function lowered(text: string): string {
  return text.normalize().toLowerCase();
}

/** A name for each text. Texts that would share one keep their signs, so only letter case and spacing merge them. */
export function namesFor(texts: Iterable<string>): Map<string, string> {
  const spelled = (text: string): string => lowered(text).replaceAll(/\s+/g, ' ');
  return new Map(
    [...grouped(texts, nameOf)].flatMap(([name, alike]) => {
      const isOwn = name !== '' && new Set(alike.map(spelled)).size === 1;
      return alike.map((text) => [text, isOwn ? name : spelled(text)] as const);
    }),
  );
}

/** Whether two of these different cells would be one number, as `007` and `7` or two long serial numbers would. */
export function areCodes(cells: readonly string[]): boolean {
  const digits = cells.filter((cell) => /^\d+$/.test(cell));
  return new Set(digits.map(Number)).size < digits.length;
}

/** `what` are the things that were named, such as "actions". */
export function sayRenamed(what: string, names: ReadonlyMap<string, string>, warn: Warn): void {
  const changed = [...grouped(names.keys(), (text) => names.get(text)!)]
    .filter(([name, texts]) => texts.some((text) => text !== name))
    .sort(([, a], [, b]) => b.length - a.length);
  if (changed.length === 0) return;
  const parts = changed
    .slice(0, MOST_LISTED)
    .map(
      ([name, texts]) =>
        `${texts.slice(0, MOST_LISTED).map(quote).join(' and ')} as ${texts.length > 1 ? 'one, ' : ''}${quote(name)}`,
    );
  const others = changed.length > MOST_LISTED ? `; and ${changed.length - MOST_LISTED} more` : '';
  warn(`among the ${what}, it reads ${parts.join('; ')}${others}`);
}
