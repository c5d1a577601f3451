// Which attributes or columns make the labels, and which labels are probably meant to be one.
import { distinctBy, increment } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { isSameName } from '../../logic/layout.js';
import { isPlainNumber } from '../../logic/numerals.js';
import { lookalikes, slips } from '../../logic/spellings.js';
import { quote } from '../../logic/text.js';
import type { Graph } from '../graph.js';
import { PLAIN_EDGE, PLAIN_VERTEX, type ReadOptions } from './builder.js';

type Part = 'vertex' | 'edge';

const USUAL =
  /^((node|vertex|edge)_?)?(labels?|type|kind|class|category|group|relation(ship)?|predicate|interaction|element)$/i;
/** These say how a graph is drawn, or when, and not what is in it. */
const INCIDENTAL = /(^|_)(date|time|timestamp|pos|position|x|y|z|size|width|weight|font\w*)$/i;
const MOST_LISTED = 8;

/** The values that each attribute has, wherever it is given. */
export type Offered = ReadonlyMap<string, readonly string[]>;

/** Those that the user named. Else `label`, else the one that is named or filled like a label. */
export function labelAttributes(part: Part, offered: Offered, options: ReadOptions): readonly string[] {
  const { file, notes } = options;
  const names = [...offered.keys()];
  const listing = (some: readonly string[]): string => some.slice(0, MOST_LISTED).map(quote).join(', ');
  const wanted = part === 'vertex' ? options.vertexLabel : options.edgeLabel;
  if (wanted) {
    return wanted.flatMap((name) => {
      const found = offered.has(name) ? name : names.find((other) => isSameName(other, name));
      if (found !== undefined || name === 'none') return found ?? [];
      const others = names.length > 0 ? `They have ${listing(names)}` : 'They have no attributes';
      throw new InputError(`no ${part} has ${quote(name)} for a label. ${others}`, { file });
    });
  }
  const recurs = (name: string): boolean => new Set(offered.get(name)).size < offered.get(name)!.length;
  const recurring = names.length === 1 && names[0] === 'label' ? [] : names.filter(recurs);
  const [chosen = []] = [
    recurring.filter((name) => name === 'label'),
    recurring.filter((name) => USUAL.test(name)),
    recurring.filter((name) => !INCIDENTAL.test(name) && isWords(offered.get(name)!)),
    // A label that never recurs is a name, so it comes last.
    names.filter((name) => name === 'label'),
  ].filter((some) => some.length > 0);
  const option = `--${part}-label`;
  if (chosen.length > 1)
    throw new InputError(`which of ${listing(chosen)} labels each ${part}? Give ${option} with one, several or none`, {
      file,
    });
  const unread = names.filter((name) => name !== chosen[0]);
  if (unread.length > 0 || (chosen.length > 0 && chosen[0] !== 'label')) {
    const taken = chosen.length > 0 ? `Each ${part} is labelled by ${quote(chosen[0])}` : `No ${part} has a label`;
    notes?.push(`${taken}${unread.length > 0 ? `. Not read: ${listing(unread)}` : ''}. ${option} names another.`);
  }
  return chosen;
}

/** Text that recurs, and so sorts things into kinds. */
function isWords(values: readonly string[]): boolean {
  const kinds = [...new Set(values)];
  return (
    2 * kinds.length <= values.length && kinds.some((value) => !isPlainNumber(value) && !/^\d{4}-\d\d/.test(value))
  );
}

/** One attribute's value, or `name=value` for each of several. */
export function labelFrom(part: Part, names: readonly string[], valueOf: (name: string) => string | undefined): string {
  const plain = part === 'vertex' ? PLAIN_VERTEX : PLAIN_EDGE;
  if (names.length === 1) return valueOf(names[0]) ?? plain;
  return names.flatMap((name) => (valueOf(name) === undefined ? [] : [`${name}=${valueOf(name)}`])).join(',') || plain;
}

export function doubtfulLabels({ vertices, edges }: Graph): string[] {
  const [ofVertices, ofEdges] = [new Map<string, number>(), new Map<string, number>()];
  for (const label of vertices) increment(ofVertices, label);
  for (const { label } of edges) increment(ofEdges, label);
  return [ofVertices, ofEdges].flatMap((counts, i) => doubtsAmong(counts, i === 0 ? 'vertex labels' : 'edge labels'));
}

export function doubtsAmong(counts: ReadonlyMap<string, number>, what: string): string[] {
  const doubts = distinctBy([...lookalikes(counts), ...slips(counts)], ({ rare }) => rare);
  const pairs = doubts.slice(0, MOST_LISTED).map(({ rare, usual }) => `${quote(rare)} and ${quote(usual)}`);
  const others = doubts.length > MOST_LISTED ? `; and ${doubts.length - MOST_LISTED} more` : '';
  return doubts.length > 0 ? [`These ${what} look alike, but count as different: ${pairs.join('; ')}${others}.`] : [];
}
