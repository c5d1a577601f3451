import { InputError, type Place } from '../../logic/input-error.js';
import { isConnected, MOST_PATTERN_EDGES, type Dataset, type Edge, type Graph, type Id } from '../graph.js';

/** The labels of vertices and edges that the input gives none. */
export const PLAIN_VERTEX = 'vertex';
export const PLAIN_EDGE = 'edge';

/** Vertices, and also edges. At this size mining takes over 2 GB. */
export const MOST_PARTS = 5_000_000;
const MOST_EXAMPLES = 1_000_000;

export interface ReadOptions {
  /** For messages. */
  readonly file?: string;
  /** Reads edges as undirected, unless the input states their direction. */
  readonly undirected?: boolean;
  /** The attributes or columns that make a vertex's label. An empty list gives no labels. */
  readonly vertexLabel?: readonly string[];
  readonly edgeLabel?: readonly string[];
  /** Is told of all that is assumed or passed over. */
  readonly notes?: string[];
}

/** Collects vertices under the user's ids, which count within one example, and refuses what is not a graph. */
export class DatasetBuilder {
  readonly vertices: string[] = [];
  private readonly edges: Edge[] = [];
  private readonly ids: Id[] = [];
  private readonly exampleOf: number[] = [];
  private readonly positive: boolean[] = [];
  /** For each example, the vertex with each id. Numbers are far faster to look up in an array. */
  private readonly indices: { numbered: number[]; named: Map<string, number> }[] = [];
  /** The example that is being added to. */
  example = -1;

  /** `place` tells where the reader is, and is asked only when something is wrong. */
  constructor(private readonly place: () => Place) {}

  fail(reason: string): never {
    throw new InputError(reason, this.place());
  }

  startExample(positive: boolean): void {
    if (this.positive.length === MOST_EXAMPLES) this.fail(`a file may have ${MOST_EXAMPLES} graphs at most`);
    this.example = this.positive.push(positive) - 1;
    this.indices.push({ numbered: [], named: new Map() });
  }

  indexOf(id: Id): number | undefined {
    if (this.example < 0) return undefined;
    const { numbered, named } = this.indices[this.example];
    return typeof id === 'number' ? numbered[id] : named.get(id);
  }

  addVertex(id: Id, label: string): number {
    if (this.indexOf(id) !== undefined) this.fail(`vertex ${id} is defined twice`);
    const vertex = this.addUnlisted(id, label);
    const { numbered, named } = this.indices[this.example];
    if (typeof id === 'number') numbered[id] = vertex;
    else named.set(id, vertex);
    return vertex;
  }

  /** Adds a vertex that cannot be looked up, so that its id need not be unique. */
  addUnlisted(id: Id, label: string): number {
    if (this.example < 0) this.startExample(true);
    if (this.vertices.length === MOST_PARTS) this.fail(`a graph may have ${MOST_PARTS} vertices at most`);
    this.ids.push(id);
    this.exampleOf.push(this.example);
    return this.vertices.push(label) - 1;
  }

  /** The index of a vertex that an edge names. */
  end(id: Id): number {
    const where = this.positive.length > 1 ? ' in this example' : '';
    return this.indexOf(id) ?? this.fail(`the edge names vertex ${id}, which is not defined${where}`);
  }

  addEdge(from: number, to: number, label: string, directed: boolean): void {
    if (this.edges.length === MOST_PARTS) this.fail(`a graph may have ${MOST_PARTS} edges at most`);
    this.edges.push({ from, to, label, directed });
  }

  build(): Required<Dataset> {
    const { vertices, edges, ids, exampleOf, positive } = this;
    if (vertices.length === 0) throw new InputError('there is no vertex', { file: this.place().file });
    return { vertices, edges, ids, examples: { of: exampleOf, positive } };
  }
}

/** Refuses a predefined pattern that cannot be matched. */
export function checkPattern(pattern: Graph, index: number, place: () => Place): void {
  if (pattern.edges.length > MOST_PATTERN_EDGES) {
    throw new InputError(`pattern ${index + 1} has more than ${MOST_PATTERN_EDGES} edges`, place());
  }
  if (!isConnected(pattern)) throw new InputError(`pattern ${index + 1} is empty or not connected`, place());
}

/** An id as it was written: a number if it is a plain whole one. */
export function idOf(text: string): Id {
  return /^(0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

const DIRECTIONS = new Map([
  ...['true', 'yes', '1', 'directed'].map((word) => [word, true] as const),
  ...['false', 'no', '0', 'undirected'].map((word) => [word, false] as const),
]);

/** Whether a word says directed or undirected, if it says either. */
export function directionOf(word: string): boolean | undefined {
  return DIRECTIONS.get(word.toLowerCase());
}
