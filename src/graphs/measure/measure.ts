import type { CodedGraph } from '../coded-graph.js';
import { sizeOf, type Pattern } from '../graph.js';
import { anchorOf, type Instance } from '../matching/instances.js';
import { compress } from './compress.js';
import type { Cover } from './cover.js';
import { descriptionLength, lg, matricesOf, matrixOfPattern, type Matrix } from './description-length.js';

/** In the order in which Subdue numbers them. */
export const MEASURES = ['mdl', 'size', 'setcover'] as const;
export type MeasureName = (typeof MEASURES)[number];

/** Says how good a pattern is. Higher is better. */
export interface Measure {
  /** The value of a pattern that achieves nothing. */
  readonly baseline: number;
  /** Subdue's value. It takes a pass over the graph. */
  value(pattern: Pattern, instances: readonly Instance[]): number;
  /** Close to the value, in constant time, from the positive cover and the negative one. */
  estimate(vertices: number, edges: number, covers: readonly Cover[]): number;
}

export function measureFor(name: MeasureName, graph: CodedGraph): Measure {
  if (name === 'setcover') return setCover(graph);
  return compression(graph, name === 'mdl' ? BITS : PARTS);
}

/** The share of examples that the pattern's presence classifies rightly. */
function setCover({ examples }: CodedGraph): Measure {
  const negatives = examples.positive.filter((positive) => !positive).length;
  const accuracy = (gain: number): number => (negatives + gain) / examples.positive.length;
  return {
    baseline: accuracy(0),
    value(_, instances) {
      const covered = new Set(instances.map((instance) => examples.of[anchorOf(instance)]));
      return accuracy([...covered].reduce((gain, example) => gain + (examples.positive[example] ? 1 : -1), 0));
    },
    estimate: (_vertices, _edges, [positive, negative]) => accuracy(positive.instances - negative.instances),
  };
}

/** A way to count the length of a description. */
interface Units {
  graph(matrix: Matrix, labels: number): number;
  /** To say at which of a pattern's vertices an edge ends. */
  end(patternVertices: number): number;
  /** To say where one of the instances differs from the pattern, and how. */
  difference(places: number, labels: number): number;
}

const BITS: Units = {
  graph: descriptionLength,
  end: lg,
  difference: (places, labels) => lg(places) + lg(labels + 1),
};

const PARTS: Units = { graph: ({ order, edges }) => order + edges, end: () => 0, difference: () => 1 };

/** The graph's length over that of the pattern and the compressed graph. What it saves on negatives counts against it. */
function compression(graph: CodedGraph, units: Units): Measure {
  const labels = graph.labelCount;
  const before = matricesOf(graph);
  const [positive, negative] = before.map((matrix) => units.graph(matrix, labels));
  const hasNegatives = before[1].order > 0;
  const ratio = (pattern: number, after: (side: number) => number): number => {
    const rest = pattern + after(0) + (hasNegatives ? negative - after(1) : 0);
    // Subdue's formula turns negative if the negatives grow by more than all that is left of the positives.
    return (positive + negative) / Math.max(rest, pattern, 1);
  };
  return {
    baseline: (positive + negative) / Math.max(positive, 1),
    value(pattern, instances) {
      const compressed = compress(graph, instances);
      const { ends, differences } = extrasOf(compressed, instances);
      const differenceLength = units.difference(instances.length * sizeOf(pattern), labels);
      const extra = (side: number): number =>
        ends[side] * units.end(pattern.vertices.length) + differences[side] * differenceLength;
      const after = matricesOf(compressed);
      const patternLength = units.graph(matrixOfPattern(pattern), labels);
      return ratio(patternLength, (side) => units.graph(after[side], compressed.labelCount) + extra(side));
    },
    estimate(order, edges, covers) {
      const shape = { order, edges, cells: edges, widest: Math.min(edges, 2), deepest: 1, rowBits: edges * lg(order) };
      return ratio(units.graph(shape, labels), (side) => {
        const cover = covers[side];
        const differences =
          cover.differences && cover.differences * units.difference(cover.instances * (order + edges), labels);
        return units.graph(shrink(before[side], cover), labels + 1) + cover.ends * units.end(order) + differences;
      });
    },
  };
}

/** What the compressed graph does not show, for positive and for negative examples: where edges end, and what differs. */
function extrasOf(
  { from, to, examples }: CodedGraph,
  instances: readonly Instance[],
): { ends: number[]; differences: number[] } {
  const extras = { ends: [0, 0], differences: [0, 0] };
  const sides = instances.map((_, vertex) => (examples.positive[examples.of[vertex]] ? 0 : 1));
  instances.forEach(({ cost }, n) => (extras.differences[sides[n]] += cost));
  for (let edge = 0; edge < from.length; edge++) {
    if (from[edge] < sides.length) extras.ends[sides[from[edge]]]++;
    if (to[edge] < sides.length) extras.ends[sides[to[edge]]]++;
  }
  return extras;
}

/** The matrix after compression, supposing that its widest row and deepest cell stay as they are. */
function shrink(matrix: Matrix, cover: Cover): Matrix {
  const order = Math.max(1, matrix.order - cover.vertices + cover.instances);
  const edges = Math.max(0, matrix.edges - cover.edges);
  const share = edges / Math.max(1, matrix.edges);
  const cells = matrix.cells * share;
  const rowBits = Math.max(0, matrix.rowBits * share + cells * Math.log2(order / matrix.order));
  return { order, edges, cells, widest: Math.min(matrix.widest, edges), deepest: matrix.deepest, rowBits };
}
