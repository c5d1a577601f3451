export interface Edge<Label = string> {
  /** An index into the graph's vertices, as is `to`. */
  readonly from: number;
  readonly to: number;
  readonly label: Label;
  readonly directed: boolean;
}

/** A labelled graph, with loops and parallel edges allowed. Each vertex is given by its label. */
export interface Graph<Label = string> {
  readonly vertices: readonly Label[];
  readonly edges: readonly Edge<Label>[];
}

/** How one graph falls into many. No edge joins two examples. */
export interface Examples {
  /** The example of each vertex. */
  readonly of: ArrayLike<number>;
  /** Whether each example is positive. */
  readonly positive: readonly boolean[];
}

/** What is mined. Without `examples` it is one positive example. */
export interface Dataset extends Graph {
  readonly examples?: Examples;
  /** The user's own name for each vertex. */
  readonly ids?: readonly Id[];
}

export type Id = string | number;

/** A connected graph whose labels are those of a `CodedGraph`. */
export type Pattern = Graph<number>;

/** Of a pattern that is taken whole, not grown. Matching recurses once for each vertex. */
export const MOST_PATTERN_EDGES = 3000;

/** Stands for a vertex or an edge that an inexact instance lacks. */
export const ABSENT = -1;

export function relabel<From, To>(graph: Graph<From>, labelOf: (label: From) => To): Graph<To> {
  return {
    vertices: graph.vertices.map((label) => labelOf(label)),
    edges: graph.edges.map(({ from, to, label, directed }) => ({ from, to, label: labelOf(label), directed })),
  };
}

/** Each example as a graph of its own. */
export function splitExamples({ vertices, edges, examples }: Dataset): Graph[] {
  if (!examples) return [{ vertices, edges }];
  const graphs = examples.positive.map(() => ({ vertices: [] as string[], edges: [] as Edge[] }));
  const place = vertices.map((label, vertex) => graphs[examples.of[vertex]].vertices.push(label) - 1);
  for (const edge of edges)
    graphs[examples.of[edge.from]].edges.push({ ...edge, from: place[edge.from], to: place[edge.to] });
  return graphs;
}

/** Vertices plus edges. */
export function sizeOf(graph: Graph<unknown>): number {
  return graph.vertices.length + graph.edges.length;
}

/** The edges at each vertex, as indices. A loop is listed once. */
export function incidentEdges(graph: Graph<unknown>): number[][] {
  const incident = graph.vertices.map((): number[] => []);
  graph.edges.forEach(({ from, to }, edge) => {
    incident[from].push(edge);
    if (to !== from) incident[to].push(edge);
  });
  return incident;
}

export function otherEnd(edge: Edge<unknown>, vertex: number): number {
  return edge.from === vertex ? edge.to : edge.from;
}

export function isConnected(graph: Graph<unknown>): boolean {
  return graph.vertices.length > 0 && reachedFrom(graph, 0).length === graph.vertices.length;
}

/** The vertices that can be reached from `root`, nearest first. */
export function reachedFrom(graph: Graph<unknown>, root: number): number[] {
  const incident = incidentEdges(graph);
  const reached = new Set([root]);
  for (const vertex of reached) for (const edge of incident[vertex]) reached.add(otherEnd(graph.edges[edge], vertex));
  return [...reached];
}
