import { increment } from '../../logic/collections.js';
import { intArrays, type CodedGraph } from '../coded-graph.js';
import type { Pattern } from '../graph.js';
import { bucketSort, gather } from '../integers.js';

/** What Subdue's encoding needs to know of a graph. An undirected edge stands in the row of its lower end. */
export interface Matrix {
  readonly order: number;
  readonly edges: number;
  /** Cells of the adjacency matrix that hold an edge. */
  readonly cells: number;
  /** The most such cells in a row. */
  readonly widest: number;
  /** The most edges in a cell. */
  readonly deepest: number;
  /** Bits to say which cells of each row hold an edge, given how many do. */
  readonly rowBits: number;
}

export function lg(count: number): number {
  return count > 0 ? Math.log2(count) : 0;
}

/** Bits to write down the vertices' labels, the rows of the adjacency matrix, and the edges of each cell. */
export function descriptionLength({ order, edges, cells, widest, deepest, rowBits }: Matrix, labels: number): number {
  const vertexBits = lg(order) + order * lg(labels);
  const edgeBits = edges * (1 + lg(labels)) + (cells + 1) * lg(deepest);
  return vertexBits + (order + 1) * lg(widest + 1) + rowBits + edgeBits;
}

/** Calls `visit` for each row, with the columns that hold an edge and, by column, the number of edges. */
export function forEachRow(
  { vertexLabel, from, to, directed }: CodedGraph,
  visit: (row: number, columns: Int32Array, width: number, depths: Int32Array) => void,
): void {
  const [depths, columns] = intArrays(2, vertexLabel.length);
  const [rowOf, columnOf] = intArrays(2, from.length);
  for (let edge = 0; edge < from.length; edge++) {
    rowOf[edge] = directed[edge] || from[edge] <= to[edge] ? from[edge] : to[edge];
    columnOf[edge] = from[edge] + to[edge] - rowOf[edge];
  }
  const { items, start } = bucketSort(rowOf, vertexLabel.length);
  const sorted = gather(columnOf, items);
  for (let row = 0; row < vertexLabel.length; row++) {
    let width = 0;
    for (let i = start[row]; i < start[row + 1]; i++) if (depths[sorted[i]]++ === 0) columns[width++] = sorted[i];
    visit(row, columns, width, depths);
    for (let i = 0; i < width; i++) depths[columns[i]] = 0;
  }
}

/** The matrix of the positive examples, and that of the negative ones. */
export function matricesOf(graph: CodedGraph): Matrix[] {
  const { of, positive } = graph.examples;
  const sides = [0, 1].map(() => ({ order: 0, edges: 0, cells: 0, widest: 0, deepest: 0, rowBits: 0, rows: [0] }));
  forEachRow(graph, (row, columns, width, depths) => {
    const side = sides[positive[of[row]] ? 0 : 1];
    side.order++;
    side.cells += width;
    while (side.widest < width) side.rows[++side.widest] = 0;
    side.rows[width]++;
    for (let i = 0; i < width; i++) {
      side.edges += depths[columns[i]];
      side.deepest = Math.max(side.deepest, depths[columns[i]]);
    }
  });
  for (const side of sides) {
    for (let width = 1, choices = 0; width <= side.widest; width++) {
      choices += Math.log2((side.order - width + 1) / width);
      side.rowBits += side.rows[width] * choices;
    }
  }
  return sides;
}

/** The matrix of a small graph, without the cost of flat arrays. */
export function matrixOfPattern({ vertices, edges }: Pattern): Matrix {
  const order = vertices.length;
  const depths = new Map<number, number>();
  const widths = vertices.map(() => 0);
  let [deepest, widest, rowBits] = [0, 0, 0];
  for (const { from, to, directed } of edges) {
    const row = directed || from <= to ? from : to;
    const cell = row * order + from + to - row;
    const depth = increment(depths, cell);
    deepest = Math.max(deepest, depth);
    if (depth > 1) continue;
    widest = Math.max(widest, ++widths[row]);
    rowBits += Math.log2((order - widths[row] + 1) / widths[row]);
  }
  return { order, edges: edges.length, cells: depths.size, widest, deepest, rowBits };
}
