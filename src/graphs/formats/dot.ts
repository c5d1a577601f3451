// Graphviz's DOT, read by Graphviz.
import { instance } from '@viz-js/viz';
import { InputError } from '../../logic/input-error.js';
import type { Dataset } from '../graph.js';
import { datasetOf, type Attributes } from './attributed.js';
import type { ReadOptions } from './builder.js';

/** Graphviz places every vertex before it hands a graph over. */
const MOST_MEGABYTES = 5;
/** What it adds in doing so, and what is no attribute. */
const ADDED = /^(_\w*|name|tail|head|pos|lp|xlp|head_lp|tail_lp|width|height|rects|dir|key|id)$/;

interface Parsed {
  readonly directed: boolean;
  /** Subgraphs come first among the objects. */
  readonly _subgraph_cnt: number;
  readonly objects?: readonly Attributes[];
  readonly edges?: readonly Attributes[];
}

export async function readDot(text: string, options: ReadOptions = {}): Promise<Dataset> {
  const { file, undirected } = options;
  if (text.length > MOST_MEGABYTES * 1e6) throw new InputError(`DOT may have ${MOST_MEGABYTES} MB at most`, { file });
  // The quickest layout, whichever the file asks for.
  const result = (await instance()).render(text, {
    format: 'dot_json',
    graphAttributes: { layout: 'osage', splines: 'none' },
  });
  if (result.status !== 'success') {
    const message = result.errors.find(({ level }) => level !== 'warning')?.message ?? 'there is no graph';
    const line = /in line (\d+)/.exec(message)?.[1];
    throw new InputError(`not valid DOT: ${message.replace(/ in line \d+/, '')}`, { file, line: Number(line ?? 1) });
  }
  const { directed, _subgraph_cnt: subgraphs, objects = [], edges = [] } = JSON.parse(result.output) as Parsed;
  const attributesOf = (item: Attributes): Attributes =>
    Object.fromEntries(
      Object.entries(item).filter(([name, value]) => !ADDED.test(name) && value !== '' && value !== '\\N'),
    );
  const graph = {
    vertices: objects.slice(subgraphs).map((node) => ({ id: node.name, attributes: attributesOf(node) })),
    edges: edges.map((edge) => {
      const [from, to] = (edge.dir === 'back' ? [edge.head, edge.tail] : [edge.tail, edge.head]).map(
        (end) => objects[Number(end)].name,
      );
      const isDirected = edge.dir ? ['forward', 'back'].includes(edge.dir) : directed && !undirected;
      return { from, to, directed: isDirected, attributes: attributesOf(edge) };
    }),
  };
  return datasetOf([graph], options);
}
