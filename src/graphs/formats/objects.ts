// Graphs as JavaScript values, whether a caller built them or they came from JSON.
import { ascending } from '../../logic/collections.js';
import type { Place } from '../../logic/input-error.js';
import type { Dataset, Id } from '../graph.js';
import { DatasetBuilder, directionOf, PLAIN_EDGE, PLAIN_VERTEX } from './builder.js';

type Label = string | number;

export interface PlainGraph {
  /** Labels, in which case a vertex's id is its index, or objects. */
  readonly vertices: readonly (Label | { readonly id?: Id; readonly label?: Label })[];
  /** `from` and `to` are ids. An edge is directed unless it says otherwise. */
  readonly edges: readonly {
    readonly from: Id;
    readonly to: Id;
    readonly label?: Label;
    readonly directed?: boolean;
  }[];
}

/** A graphology graph. Labels are its `label` attributes. */
export interface Exportable {
  export(): unknown;
}

type OneGraph = PlainGraph | Exportable;

/** One graph, many, or positive and negative examples. */
export type GraphInput =
  OneGraph | readonly OneGraph[] | { readonly positive: readonly OneGraph[]; readonly negative?: readonly OneGraph[] };

export type Path = readonly (string | number)[];
type Fields = Partial<Record<string, unknown>>;

/** `locate` says where a part of the value is, for messages. */
export function readObjects(input: unknown, undirected: boolean | undefined, locate: (path: Path) => Place): Dataset {
  let path: Path = [];
  const builder: DatasetBuilder = new DatasetBuilder(() => locate(path));

  const fieldsOf = (value: unknown, what: string): Fields =>
    isObject(value) ? value : builder.fail(`expected ${what}`);
  const textOf = (value: unknown, what: string): string =>
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
      ? String(value)
      : builder.fail(`${what} must be a text or a number`);
  const idOf = (value: unknown, what: string): Id => (typeof value === 'number' ? value : textOf(value, what));
  /** People write `1` in one place and `"1"` in another. */
  const endOf = (id: Id): number =>
    builder.indexOf(id) ?? builder.indexOf(typeof id === 'number' ? String(id) : Number(id || NaN)) ?? builder.end(id);
  const each = (list: unknown, at: Path, visit: (item: unknown, index: number) => void): void => {
    path = at;
    if (!Array.isArray(list)) builder.fail(`expected a list of ${at.at(-1)}`);
    for (const [index, item] of list.entries()) {
      path = [...at, index];
      visit(item, index);
    }
  };

  const addEdge = (edge: Fields, label: string, directedByDefault: boolean): void => {
    const from = endOf(idOf(edge.from ?? edge.source, "an edge's source"));
    const to = endOf(idOf(edge.to ?? edge.target, "an edge's target"));
    const stated = edge.directed ?? (edge.undirected === true ? false : undefined);
    const directed = stated === undefined ? directedByDefault : directionOf(textOf(stated, '"directed"'));
    builder.addEdge(from, to, label, directed ?? builder.fail('"directed" must be true or false'));
  };

  /** Ours, or what graphology and NetworkX export. */
  const addGraph = (value: unknown, at: Path, positive: boolean): void => {
    path = at;
    const graph = fieldsOf(isExportable(value) ? value.export() : value, 'a graph with vertices and edges');
    const labelOf = ({ label, attributes }: Fields, plain: string): string =>
      textOf(label ?? (isObject(attributes) ? attributes.label : undefined) ?? plain, 'a label');
    const isUndirected =
      undirected || graph.directed === false || (isObject(graph.options) && graph.options.type === 'undirected');
    const [vertices, edges] = ['nodes' in graph ? 'nodes' : 'vertices', 'links' in graph ? 'links' : 'edges'];
    builder.startExample(positive);
    each(graph[vertices], [...at, vertices], (vertex, index) => {
      if (isObject(vertex))
        builder.addVertex(idOf(vertex.id ?? vertex.key ?? index, 'an id'), labelOf(vertex, PLAIN_VERTEX));
      else builder.addVertex(index, textOf(vertex, 'a label'));
    });
    each(graph[edges], [...at, edges], (item) => {
      const edge = fieldsOf(item, 'an edge');
      addEdge(edge, labelOf(edge, PLAIN_EDGE), !isUndirected);
    });
  };

  /** Subdue's JSON: one list of `{"vertex": …}` and `{"edge": …}`. Two of them match if all their attributes do. */
  const addRecords = (records: unknown[]): void => {
    const labelOf = ({ attributes = {} }: Fields, plain: string): string => {
      const entries = Object.entries(fieldsOf(attributes, 'attributes as names and values')).sort(([a], [b]) =>
        ascending(a, b),
      );
      if (entries.length === 1 && entries[0][0] === 'label') return textOf(entries[0][1], 'a label');
      return entries.map(([name, value]) => `${name}=${textOf(value, 'an attribute')}`).join(',') || plain;
    };
    each(records, [], (item) => {
      const record = fieldsOf(item, 'a vertex or an edge');
      if ('edge' in record) return;
      const vertex = fieldsOf(record.vertex, 'a vertex or an edge');
      const [id, label] = [idOf(vertex.id, 'an id'), labelOf(vertex, PLAIN_VERTEX)];
      // Files that were merged from several streams repeat vertices.
      if (builder.vertices[builder.indexOf(id) ?? -1] !== label) builder.addVertex(id, label);
    });
    each(records, [], (item) => {
      if (!isObject(item) || !('edge' in item)) return;
      const edge = fieldsOf(item.edge, 'an edge');
      addEdge(edge, labelOf(edge, PLAIN_EDGE), !undirected);
    });
  };

  if (
    Array.isArray(input) &&
    isObject(input[0]) &&
    !isExportable(input[0]) &&
    ('vertex' in input[0] || 'edge' in input[0])
  )
    addRecords(input);
  else if (Array.isArray(input)) each(input, [], (graph) => addGraph(graph, path, true));
  else if (isObject(input) && 'positive' in input) {
    each(input.positive, ['positive'], (graph) => addGraph(graph, path, true));
    each(input.negative ?? [], ['negative'], (graph) => addGraph(graph, path, false));
  } else addGraph(input, [], true);
  path = [];
  return builder.build();
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isExportable(value: unknown): value is Exportable {
  return isObject(value) && typeof value.export === 'function';
}
