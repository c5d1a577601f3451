import { Labels } from './coded-graph.js';
import { ABSENT, incidentEdges, otherEnd, relabel, sizeOf, type Graph } from './graph.js';
import { twinClasses } from './matching/twins.js';

/** Placements after which the best mapping so far stands. Graphs of up to about 10 vertices never need as many. */
const MOST_STEPS = 50_000;

/**
 * The fewest edits that turn one small graph into the other, or `Infinity` if that is more than `limit`.
 * An edit adds, removes or relabels a vertex or an edge, or changes an edge's direction.
 * For large graphs that are far apart the result may be an upper bound.
 */
export function editDistance(first: Graph, second: Graph, limit: number = Infinity): number {
  const labels = new Labels();
  const [a, b] = [first, second]
    .map((graph) => relabel(graph, (name) => labels.code(name)))
    .sort((x, y) => x.vertices.length - y.vertices.length);
  const [cellsA, cellsB] = [cellsOf(a), cellsOf(b)];
  const order = connectedOrder(a);
  const image = a.vertices.map(() => ABSENT);
  const used = b.vertices.map(() => false);
  const vertexPool = new Pool(a.vertices, b.vertices, labels.names.length);
  const edgePool = new Pool(
    ...([a, b].map(({ edges }) => edges.map(({ label }) => label)) as [number[], number[]]),
    labels.names.length,
  );
  const bound = Math.min(Math.floor(limit), sizeOf(a) + sizeOf(b)) + 1;
  if (vertexPool.distance + edgePool.distance >= bound) return Infinity;
  const twins = twinClasses(b);
  let best = bound;
  let steps = 0;

  /** Takes a placement's vertices and edges out of the pools, or with `-1` puts them back. Returns what it costs. */
  function settle(depth: number, target: number, sign: 1 | -1): number {
    const vertex = order[depth];
    vertexPool.take(a.vertices[vertex], 0, sign);
    vertexPool.take(b.vertices[target], 1, sign);
    image[vertex] = target;
    let cost = a.vertices[vertex] === b.vertices[target] ? 0 : 1;
    for (let i = 0; i <= depth; i++) {
      const [here, there] = [cellsA[vertex][order[i]], cellsB[target][image[order[i]]]];
      if (here === EMPTY && there === EMPTY) continue;
      for (const code of here) edgePool.take(code >> 2, 0, sign);
      for (const code of there) edgePool.take(code >> 2, 1, sign);
      cost += cellDistance(here, there);
    }
    return cost;
  }

  // Every vertex of the smaller graph gets an image: relabelling never costs more than removing and adding.
  function extend(depth: number, cost: number): void {
    if (depth === order.length) {
      best = cost + vertexPool.distance + edgePool.distance;
      return;
    }
    const choices: { target: number; least: number }[] = [];
    for (let target = 0; target < used.length; target++) {
      if (used[target] || choices.some((choice) => twins[choice.target] === twins[target])) continue;
      choices.push({ target, least: cost + settle(depth, target, 1) + vertexPool.distance + edgePool.distance });
      settle(depth, target, -1);
      steps++;
    }
    for (const { target, least } of choices.sort((x, y) => x.least - y.least)) {
      if (least >= best || steps > MOST_STEPS) return;
      used[target] = true;
      extend(depth + 1, cost + settle(depth, target, 1));
      settle(depth, target, -1);
      used[target] = false;
    }
  }

  extend(0, 0);
  return best < bound ? best : Infinity;
}

/** The labels that are still unmatched on two sides. However they are matched, it takes `distance` edits. */
class Pool {
  private readonly counts: number[][];
  private readonly sizes = [0, 0];
  private common = 0;

  constructor(first: readonly number[], second: readonly number[], labelCount: number) {
    this.counts = [0, 1].map(() => Array.from({ length: labelCount }, () => 0));
    for (const label of first) this.take(label, 0, -1);
    for (const label of second) this.take(label, 1, -1);
  }

  get distance(): number {
    return Math.max(this.sizes[0], this.sizes[1]) - this.common;
  }

  take(label: number, side: 0 | 1, count: number): void {
    this.common -= Math.min(this.counts[0][label], this.counts[1][label]);
    this.counts[side][label] -= count;
    this.sizes[side] -= count;
    this.common += Math.min(this.counts[0][label], this.counts[1][label]);
  }
}

const EMPTY: readonly number[] = [];

/** The edges between each two vertices, each as four times its label plus its direction. */
function cellsOf({ vertices, edges }: Graph<number>): (readonly number[])[][] {
  const cells = vertices.map(() => vertices.map(() => EMPTY));
  for (const { from, to, label, directed } of edges) {
    cells[from][to] = [...cells[from][to], label * 4 + (directed ? 1 : 0)];
    if (from !== to) cells[to][from] = [...cells[to][from], label * 4 + (directed ? 2 : 0)];
  }
  return cells;
}

/** The fewest edits between two bundles of parallel edges. */
function cellDistance(here: readonly number[], there: readonly number[]): number {
  if (here.length === 0 || there.length === 0) return here.length + there.length;
  if (here.length === 1 && there.length === 1) return difference(here[0], there[0]);
  const spare = [...there];
  const unequal = here.filter((code) => !spare.includes(code) || !spare.splice(spare.indexOf(code), 1));

  // Against a removal and an addition, a pair that differs in one way saves one edit, and any other pair nothing.
  const partner = spare.map(() => -1);
  const pair = (i: number, asked: Set<number>): boolean =>
    spare.some((code, j) => {
      if (asked.has(j) || difference(unequal[i], code) > 1) return false;
      if (partner[j] >= 0 && !pair(partner[j], asked.add(j))) return false;
      partner[j] = i;
      return true;
    });
  return unequal.length + spare.length - unequal.filter((_, i) => pair(i, new Set())).length;
}

function difference(a: number, b: number): number {
  return (a >> 2 === b >> 2 ? 0 : 1) + ((a & 3) === (b & 3) ? 0 : 1);
}

/** Vertices with many edges first, each followed by those it reaches, so that a wrong placement shows early. */
function connectedOrder(graph: Graph<number>): number[] {
  const incident = incidentEdges(graph);
  const order = new Set<number>();
  for (const root of [...incident.keys()].sort((x, y) => incident[y].length - incident[x].length)) {
    order.add(root);
    for (const vertex of order) for (const edge of incident[vertex]) order.add(otherEnd(graph.edges[edge], vertex));
  }
  return [...order];
}
