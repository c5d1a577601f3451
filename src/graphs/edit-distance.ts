import { Labels } from './coded-graph.js';
import { incidentEdges, otherEnd, relabel, sizeOf, type Graph } from './graph.js';
import { twinClasses } from './matching/twins.js';

/** Placements after which the best mapping so far stands. */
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
  const bound = Math.min(Math.floor(limit), sizeOf(a) + sizeOf(b)) + 1;
  const mapping = new Mapping(a, b, labels.names.length);
  if (mapping.leastTotal >= bound) return Infinity;
  const twins = twinClasses(b);
  let best = bound;
  let steps = 0;

  // Every vertex of the smaller graph gets an image: relabelling never costs more than removing and adding.
  function extend(ceiling: number): void {
    if (mapping.targets.length === a.vertices.length) {
      best = mapping.leastTotal;
      return;
    }
    const choices: { target: number; least: number }[] = [];
    for (let target = 0; target < b.vertices.length; target++) {
      if (mapping.targets.includes(target) || choices.some((choice) => twins[choice.target] === twins[target]))
        continue;
      mapping.push(target);
      choices.push({ target, least: mapping.leastTotal });
      mapping.pop();
      steps++;
    }
    for (const { target, least } of choices.sort((x, y) => x.least - y.least)) {
      if (least >= best || least > ceiling || steps > MOST_STEPS) return;
      mapping.push(target);
      extend(ceiling);
      mapping.pop();
      if (ceiling === Infinity) return;
    }
  }

  // One greedy descent gives an upper bound. Then close mappings are tried first, since they are far fewer.
  extend(Infinity);
  for (let ceiling = mapping.leastTotal; ceiling < best && steps <= MOST_STEPS; ceiling++) extend(ceiling);
  return best < bound ? best : Infinity;
}

/** Images in `b` for the first vertices of `a`, with the edits that these imply. */
class Mapping {
  readonly targets: number[] = [];
  private cost = 0;
  private readonly order: readonly number[];
  private readonly cells: (readonly number[])[][][];
  /** In each graph, how many edges of each vertex still have an end that is not mapped. */
  private readonly open: number[][];
  private readonly vertexLabels: Unmatched;
  private readonly edgeLabels: Unmatched;

  constructor(
    private readonly a: Graph<number>,
    private readonly b: Graph<number>,
    labelCount: number,
  ) {
    this.order = connectedOrder(a);
    this.cells = [a, b].map(cellsOf);
    this.open = [a, b].map((graph) => incidentEdges(graph).map(({ length }) => length));
    this.vertexLabels = new Unmatched([a.vertices, b.vertices], labelCount);
    this.edgeLabels = new Unmatched(
      [a, b].map(({ edges }) => edges.map(({ label }) => label)),
      labelCount,
    );
  }

  /** No completion costs less. An open edge of a mapped vertex can only match an open edge of its image. */
  get leastTotal(): number {
    const { order, targets, open, edgeLabels } = this;
    let [unmatched, elsewhere] = [0, edgeLabels.sizes[0] - edgeLabels.sizes[1]];
    for (let i = 0; i < targets.length; i++) {
      const surplus = open[0][order[i]] - open[1][targets[i]];
      unmatched += Math.abs(surplus);
      elsewhere -= surplus;
    }
    return this.cost + this.vertexLabels.distance + Math.max(edgeLabels.distance, unmatched + Math.abs(elsewhere));
  }

  push(target: number): void {
    this.targets.push(target);
    this.settleLast(1);
  }

  pop(): void {
    this.settleLast(-1);
    this.targets.pop();
  }

  /** Pays for the last vertex and its edges to mapped ones, or with `-1` takes that back. */
  private settleLast(sign: 1 | -1): void {
    const { order, targets, cells } = this;
    const vertex = order[targets.length - 1];
    const target = targets[targets.length - 1];
    this.vertexLabels.take(this.a.vertices[vertex], 0, sign);
    this.vertexLabels.take(this.b.vertices[target], 1, sign);
    if (this.a.vertices[vertex] !== this.b.vertices[target]) this.cost += sign;
    for (let i = 0; i < targets.length; i++) {
      this.close(0, vertex, order[i], sign);
      this.close(1, target, targets[i], sign);
      this.cost += sign * cellDistance(cells[0][vertex][order[i]], cells[1][target][targets[i]]);
    }
  }

  private close(side: number, vertex: number, other: number, sign: number): void {
    for (const code of this.cells[side][vertex][other]) {
      this.edgeLabels.take(code >> 2, side, sign);
      this.open[side][vertex] -= sign;
      if (other !== vertex) this.open[side][other] -= sign;
    }
  }
}

/** The labels that are still unmatched on two sides. However they are matched, it takes `distance` edits. */
class Unmatched {
  private readonly counts: number[][];
  readonly sizes = [0, 0];
  private common = 0;

  constructor(sides: readonly (readonly number[])[], labelCount: number) {
    this.counts = sides.map(() => Array.from({ length: labelCount }, () => 0));
    sides.forEach((labels, side) => labels.forEach((label) => this.take(label, side, -1)));
  }

  get distance(): number {
    return Math.max(this.sizes[0], this.sizes[1]) - this.common;
  }

  take(label: number, side: number, count: number): void {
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
