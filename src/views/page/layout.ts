// Places for the parts of a drawing: each connected part in layers, and the parts in rows.
import { Graph, graphlib, layout, type Point } from '@dagrejs/dagre';
import { cheapest } from '../../logic/collections.js';
import type { Size } from './hooks.js';

export type Direction = 'TB' | 'LR';

export interface Boxes {
  readonly nodes: ReadonlyMap<string, Size>;
  /** With the size of each one's label. */
  readonly edges: readonly (Size & { readonly from: string; readonly to: string })[];
}

export interface Layout extends Size {
  readonly nodes: ReadonlyMap<string, Point>;
  /** By index, with the place of the label. */
  readonly edges: ReadonlyMap<number, Point & { readonly points: readonly Point[] }>;
}

/** The one that needs to shrink least to fit the room. Without a room, the parts stand in one row. */
export function layoutOf(boxes: Boxes, directions: readonly Direction[], room?: Size): Layout {
  const layouts = directions.flatMap((direction) => {
    const parts = partsOf(boxes, direction);
    let total = 0;
    const widths = parts.map((part) => (total += part.graph().width!));
    return (room && parts.length > 0 ? widths : [total]).map((width) => inRows(parts, width));
  });
  return cheapest(layouts, ({ width, height }) => (room ? Math.max(1, width / room.width, height / room.height) : 1));
}

function partsOf({ nodes, edges }: Boxes, rankdir: Direction): Graph[] {
  const whole = new Graph();
  for (const id of nodes.keys()) whole.setNode(id);
  for (const { from, to } of edges) whole.setEdge(from, to);
  const ranksep = edges.some(({ height }) => height > 0) ? 26 : 34;
  return graphlib.alg.components(whole).map((ids) => {
    const graph = new Graph({ multigraph: true });
    graph.setGraph({ rankdir, nodesep: 10, edgesep: 10, ranksep, marginx: 6, marginy: 6 });
    for (const [id, size] of nodes) if (ids.includes(id)) graph.setNode(id, { ...size });
    edges.forEach(({ from, to, width, height }, i) => {
      if (graph.hasNode(from)) graph.setEdge(from, to, { width, height, labelpos: 'c' }, String(i));
    });
    layout(graph);
    return graph;
  });
}

function inRows(parts: readonly Graph[], widest: number): Layout {
  const [nodes, edges] = [new Map<string, Point>(), new Map<number, Point & { points: Point[] }>()];
  let [left, top, width, height] = [0, 0, 0, 0];
  for (const part of parts) {
    const size = part.graph() as Size;
    if (left > 0 && left + size.width > widest) [left, top] = [0, height];
    const shifted = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x: x + left, y: y + top });
    for (const id of part.nodes()) nodes.set(id, shifted(part.node(id)));
    for (const edge of part.edges())
      edges.set(Number(edge.name), { ...shifted(part.edge(edge)), points: part.edge(edge).points!.map(shifted) });
    left += size.width;
    [width, height] = [Math.max(width, left), Math.max(height, top + size.height)];
  }
  return { nodes, edges, width, height };
}
