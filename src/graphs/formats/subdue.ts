// Subdue's `.g` files: a stream of tokens with `%` comments.
import { isPlainNumber } from '../../logic/numerals.js';
import { lineAt, quote } from '../../logic/text.js';
import { splitExamples, type Dataset, type Graph } from '../graph.js';
import { checkPattern, DatasetBuilder, idOf, type ReadOptions } from './builder.js';

export function readSubdue(text: string, options: ReadOptions = {}): Dataset {
  return read(text, options, { xp: true, xn: false }).dataset;
}

/** The patterns of a file in which each follows `PS`, or `S` as in the files that `writePatterns` makes. */
export function readPatterns(text: string, options: ReadOptions = {}): Graph[] {
  const { dataset, starts } = read(text, options, { ps: true, s: true });
  const patterns = splitExamples(dataset);
  for (const [index, pattern] of patterns.entries()) {
    checkPattern(pattern, index, () => ({ file: options.file, line: lineAt(text, starts[index]) }));
  }
  return patterns;
}

/** `openers` are the words that start an example, each with whether that is positive. `starts` are their offsets. */
function read(
  text: string,
  { file, undirected }: ReadOptions,
  openers: Record<string, boolean>,
): { dataset: Dataset; starts: number[] } {
  const tokens = /"[^"\r\n]*"?|%[^\r\n]*|[^\s%]+/g;
  let [recordStart, previousStart, previousEnd] = [0, 0, 0];
  const builder: DatasetBuilder = new DatasetBuilder(() => ({ file, line: lineAt(text, recordStart) }));
  const labelOf = labelReader();
  const starts: number[] = [];

  const next = (): string | undefined => {
    for (let match; (match = tokens.exec(text));) if (match[0][0] !== '%') return match[0];
    return undefined;
  };
  const field = (what: string): string => {
    const token = next() ?? builder.fail(`the file ends where ${what} should be`);
    if (token[0] === '"' && (token.length === 1 || !token.endsWith('"')))
      builder.fail('a quotation mark is not closed');
    return token;
  };
  const refuse = (word: string): never => {
    if (lineAt(text, previousStart) < lineAt(text, previousEnd)) {
      // The record before ran on into this line, so it is that one which is short.
      recordStart = previousStart;
      builder.fail('a field is missing: expected "v ID LABEL" or "e FROM TO LABEL"');
    }
    const sameLine = previousEnd > 0 && lineAt(text, previousEnd) === lineAt(text, recordStart);
    const words = Object.keys(openers)
      .map((opener) => opener.toUpperCase())
      .join(' or ');
    const hint = sameLine ? 'a label with spaces needs double quotes' : 'a comment starts with %';
    builder.fail(`expected v, e, d, u, ${words}, but found ${quote(word)} (${hint})`);
  };

  for (let word; (word = next()) !== undefined; previousStart = recordStart, previousEnd = tokens.lastIndex) {
    recordStart = tokens.lastIndex;
    const kind = word.toLowerCase();
    if (kind === 'v') {
      builder.addVertex(idOf(field('a vertex id')), labelOf(field('a label')));
    } else if (kind === 'e' || kind === 'd' || kind === 'u') {
      const from = builder.end(idOf(field('a vertex id')));
      const to = builder.end(idOf(field('a vertex id')));
      builder.addEdge(from, to, labelOf(field('a label')), kind === 'd' || (kind === 'e' && !undirected));
    } else if (Object.hasOwn(openers, kind)) builder.startExample(openers[kind]);
    else refuse(word);
    starts[builder.example] ??= recordStart;
  }
  return { dataset: builder.build(), starts };
}

/** Turns tokens into labels. Equal numbers are one label, spelled as it first was. */
function labelReader(): (token: string) => string {
  const labels = new Map<string | number, string>();
  return (token) => {
    let label = labels.get(token);
    if (label !== undefined) return label;
    label = token[0] === '"' ? token.slice(1, -1) : token;
    if (isPlainNumber(token)) labels.set(Number(token), (label = labels.get(Number(token)) ?? label));
    labels.set(token, label);
    return label;
  };
}

/** Every example of the dataset, with vertices numbered from 1 in each. */
export function writeSubdue(dataset: Dataset): string {
  const positive = dataset.examples?.positive ?? [true];
  return splitExamples(dataset)
    .map((graph, example) => section(positive[example] ? 'XP' : 'XN', graph))
    .join('\n');
}

export function writePatterns(patterns: readonly Graph[]): string {
  return patterns.map((pattern) => section('S', pattern)).join('\n');
}

function section(opener: string, graph: Graph): string {
  return `${[opener, ...recordsOf(graph)].join('\n')}\n`;
}

/** A line for each vertex and each edge. */
export function recordsOf({ vertices, edges }: Graph): string[] {
  return [
    ...vertices.map((label, vertex) => `v ${vertex + 1} ${tokenOf(label)}`),
    ...edges.map(({ from, to, label, directed }) => `${directed ? 'd' : 'u'} ${from + 1} ${to + 1} ${tokenOf(label)}`),
  ];
}

/** The format has no escapes, so within quotes a quotation mark becomes an apostrophe and a control character a space. */
function tokenOf(label: string): string {
  if (/^[^\s%"\p{Cc}][^\s%\p{Cc}]*$/u.test(label)) return label;
  return `"${label.replaceAll('"', "'").replace(/\p{Cc}/gu, ' ')}"`;
}
