// Graphs as JavaScript values, whether a caller built them or they came from JSON.
import { ascending, memo } from '../../logic/collections.js';
import type { Place } from '../../logic/input-error.js';
import type { Dataset, Id } from '../graph.js';
import { DatasetBuilder, directionOf, type ReadOptions } from './builder.js';
import { labelAttributes, labelFrom } from './labels.js';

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

/** Fields that give a graph its shape, and are no attributes. */
const STRUCTURE = {
  vertex: new Set(['id', 'key', 'attributes']),
  edge: new Set(['id', 'key', 'attributes', 'from', 'to', 'source', 'target', 'directed', 'undirected']),
};

/** `locate` says where a part of the value is, for messages. */
export function readObjects(input: unknown, options: ReadOptions, locate: (path: Path) => Place): Dataset {
  const { undirected } = options;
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
  const addGraphs = (given: readonly { value: unknown; at: Path; positive: boolean }[]): void => {
    const graphs = given.map(({ value, at, positive }) => {
      path = at;
      const graph = fieldsOf(isExportable(value) ? value.export() : value, 'a graph with vertices and edges');
      const lists = { vertex: 'nodes' in graph ? 'nodes' : 'vertices', edge: 'links' in graph ? 'links' : 'edges' };
      return { graph, lists, at, positive };
    });
    const labelsOf = (part: 'vertex' | 'edge'): ((item: Fields) => string) => {
      const items = graphs.flatMap(({ graph, lists }) => graph[lists[part]]);
      const names = labelAttributes(part, attributesIn(items.filter(isObject), STRUCTURE[part]), options);
      return (item) =>
        labelFrom(part, names, (name) => {
          const value = valueIn(item, name);
          return value === undefined ? undefined : textOf(value, 'a label');
        });
    };
    const [vertexLabel, edgeLabel] = [labelsOf('vertex'), labelsOf('edge')];
    for (const { graph, lists, at, positive } of graphs) {
      const isUndirected =
        undirected || graph.directed === false || (isObject(graph.options) && graph.options.type === 'undirected');
      path = at;
      builder.startExample(positive);
      each(graph[lists.vertex], [...at, lists.vertex], (vertex, index) => {
        if (isObject(vertex)) builder.addVertex(idOf(vertex.id ?? vertex.key ?? index, 'an id'), vertexLabel(vertex));
        else builder.addVertex(index, textOf(vertex, 'a label'));
      });
      each(graph[lists.edge], [...at, lists.edge], (item) => {
        const edge = fieldsOf(item, 'an edge');
        addEdge(edge, edgeLabel(edge), !isUndirected);
      });
    }
  };
  const listed = (list: unknown, at: Path, positive: boolean): Parameters<typeof addGraphs>[0] => {
    const found: { value: unknown; at: Path; positive: boolean }[] = [];
    each(list, at, (value) => found.push({ value, at: path, positive }));
    return found;
  };

  /** Subdue's JSON: one list of `{"vertex": …}` and `{"edge": …}`. Two of them match if all their attributes do. */
  const addRecords = (records: unknown[]): void => {
    const labelOf = ({ attributes = {} }: Fields, part: 'vertex' | 'edge'): string => {
      const fields = fieldsOf(attributes, 'attributes as names and values');
      const wanted = part === 'vertex' ? options.vertexLabel : options.edgeLabel;
      const names = Object.keys(fields).filter((name) => wanted?.includes(name) ?? true);
      if (names.length === 1 && names[0] === 'label') return textOf(fields.label, 'a label');
      const pairs = names.sort(ascending).map((name) => `${name}=${textOf(fields[name], 'an attribute')}`);
      return pairs.join(',') || labelFrom(part, [], String);
    };
    for (const part of ['vertex', 'edge'] as const) {
      const items = records.flatMap((record) => (isObject(record) && isObject(record[part]) ? [record[part]] : []));
      // Only to refuse a name that nothing has.
      if (options[`${part}Label`]) labelAttributes(part, attributesIn(items, STRUCTURE[part]), options);
    }
    each(records, [], (item) => {
      const record = fieldsOf(item, 'a vertex or an edge');
      if ('edge' in record) return;
      const vertex = fieldsOf(record.vertex, 'a vertex or an edge');
      const [id, label] = [idOf(vertex.id, 'an id'), labelOf(vertex, 'vertex')];
      // Files that were merged from several streams repeat vertices.
      if (builder.vertices[builder.indexOf(id) ?? -1] !== label) builder.addVertex(id, label);
    });
    each(records, [], (item) => {
      if (!isObject(item) || !('edge' in item)) return;
      const edge = fieldsOf(item.edge, 'an edge');
      addEdge(edge, labelOf(edge, 'edge'), !undirected);
    });
  };

  if (
    Array.isArray(input) &&
    isObject(input[0]) &&
    !isExportable(input[0]) &&
    ('vertex' in input[0] || 'edge' in input[0])
  )
    addRecords(input);
  else if (Array.isArray(input)) addGraphs(listed(input, [], true));
  else if (isObject(input) && 'positive' in input)
    addGraphs([...listed(input.positive, ['positive'], true), ...listed(input.negative ?? [], ['negative'], false)]);
  else addGraphs([{ value: input, at: [], positive: true }]);
  path = [];
  return builder.build();
}

/** An attribute stands among the item's own fields, or under `attributes`. */
function valueIn(item: Fields, name: string): unknown {
  const own = (fields: unknown): unknown =>
    isObject(fields) && Object.hasOwn(fields, name) ? fields[name] : undefined;
  return own(item) ?? own(item.attributes) ?? undefined;
}

function attributesIn(items: readonly Fields[], structure: ReadonlySet<string>): Map<string, string[]> {
  const offered = new Map<string, string[]>();
  const offer = (name: string, value: unknown): void => {
    if (value !== undefined && value !== null)
      // A list or an object counts as a number does: it is listed, but not chosen unasked.
      memo(offered, name, () => []).push(typeof value === 'object' ? '0' : String(value as Label));
  };
  for (const item of items) {
    for (const name in item) if (!structure.has(name)) offer(name, item[name]);
    if (isObject(item.attributes)) for (const name in item.attributes) offer(name, item.attributes[name]);
  }
  return offered;
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isExportable(value: unknown): value is Exportable {
  return isObject(value) && typeof value.export === 'function';
}
