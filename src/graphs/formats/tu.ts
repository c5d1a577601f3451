// The TU collection's format: https://chrsmrrs.github.io/datasets/docs/format/
import { memo } from '../../logic/collections.js';
import { InputError, type Place } from '../../logic/input-error.js';
import { limitRows, linesOf, quote } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import { DatasetBuilder, MOST_PARTS, PLAIN_EDGE, PLAIN_VERTEX } from './builder.js';

export interface TuOptions {
  /** The path up to `_A.txt`. */
  readonly prefix: string;
  /** The class of the positive examples. Without it, all are positive. */
  readonly positive?: string;
  readonly undirected?: boolean;
}

/** The lines of one file that hold something. */
interface Column {
  readonly file: string;
  readonly rows: readonly { readonly text: string; readonly line: number }[];
}

/** `textOf` gives the text of a file, or nothing if there is none. */
export function readTu(textOf: (file: string) => string | undefined, options: TuOptions): Dataset {
  const optional = (part: string, like?: Column): Column | undefined =>
    columnOf(`${options.prefix}_${part}.txt`, textOf, like);
  const required = (part: string): Column => {
    const column = optional(part);
    if (!column)
      throw new InputError('no such file, and this dataset needs it', { file: `${options.prefix}_${part}.txt` });
    return column;
  };
  const arcs = required('A');
  const graphs = required('graph_indicator');
  const vertexLabels = optional('node_labels', graphs);
  const edgeLabels = optional('edge_labels', arcs);
  const classes = options.positive === undefined ? undefined : required('graph_labels');
  if (classes && !classes.rows.some(({ text }) => text === options.positive)) {
    throw new InputError(`no graph has the class ${quote(options.positive ?? '')}`, { file: classes.file });
  }

  let place: Place = { file: graphs.file };
  const builder: DatasetBuilder = new DatasetBuilder(() => place);
  const examples = new Map<string, number>();
  graphs.rows.forEach(({ text, line }, vertex) => {
    place = { file: graphs.file, line };
    if (!/^\d+$/.test(text)) builder.fail(`expected the number of a graph, but found ${quote(text)}`);
    if (!examples.has(text)) {
      if (classes && !classes.rows[Number(text) - 1]) builder.fail(`${classes.file} has no class for graph ${text}`);
      builder.startExample(classes?.rows[Number(text) - 1].text === options.positive);
      examples.set(text, builder.example);
    }
    builder.example = examples.get(text) ?? 0;
    builder.addUnlisted(vertex + 1, vertexLabels?.rows[vertex].text ?? PLAIN_VERTEX);
  });

  // An undirected edge is listed once each way.
  const edges: { from: number; to: number; label: string; paired: boolean }[] = [];
  const unpaired = new Map<string, number[]>();
  arcs.rows.forEach(({ text, line }, arc) => {
    place = { file: arcs.file, line };
    const ends =
      /^(\d+)[\s,;]+(\d+)$/.exec(text) ?? builder.fail(`expected two node numbers, but found ${quote(text)}`);
    const [from, to] = [Number(ends[1]) - 1, Number(ends[2]) - 1];
    for (const end of [from, to])
      if (!graphs.rows[end]) builder.fail(`there is no node ${end + 1}: they count from 1 to ${graphs.rows.length}`);
    if (graphs.rows[from].text !== graphs.rows[to].text) builder.fail('the edge joins two different graphs');
    const label = edgeLabels?.rows[arc].text ?? PLAIN_EDGE;
    const mate = unpaired.get(`${to} ${from} ${label}`)?.pop();
    if (mate !== undefined) edges[mate].paired = true;
    else
      memo(unpaired, `${from} ${to} ${label}`, () => []).push(edges.push({ from, to, label, paired: from === to }) - 1);
  });
  for (const { from, to, label, paired } of edges) builder.addEdge(from, to, label, !paired && !options.undirected);
  return builder.build();
}

function columnOf(file: string, textOf: (file: string) => string | undefined, like?: Column): Column | undefined {
  const content = textOf(file);
  if (content === undefined) return undefined;
  // An undirected edge has two lines.
  limitRows(content, 2 * MOST_PARTS, `a graph may have ${MOST_PARTS} vertices and as many edges at most`, file);
  const rows = linesOf(content)
    .map((text, i) => ({ text: text.trim(), line: i + 1 }))
    .filter(({ text }) => text !== '');
  if (like && rows.length !== like.rows.length) {
    throw new InputError(`has ${rows.length} lines, but ${like.file} has ${like.rows.length}`, { file });
  }
  return { file, rows };
}
