import type { Budget } from '../../logic/budget.js';
import { ABSENT, incidentEdges, otherEnd, reachedFrom, type Edge, type Pattern } from '../graph.js';
import type { Host } from '../host.js';
import { verticesLabelled } from './exact.js';
import { mark, type Instance } from './instances.js';

/** Steps after which one root is given up, for each pattern vertex. */
const STEPS_PER_VERTEX = 500;

/**
 * Finds instances that differ from the pattern in exactly `cost` ways or fewer, and that share no vertex with `taken`
 * or with each other. A difference is a wrong label, a wrong direction, or an absent vertex or edge.
 */
export function nearInstances(
  host: Host,
  pattern: Pattern,
  { cost, taken, budget }: { cost: number; taken: readonly Instance[]; budget: Budget },
): Instance[] {
  const incident = incidentEdges(pattern);
  // One of any `cost + 1` vertices is right. Those with many edges fail soonest where there is no instance.
  const anchors = [...pattern.vertices.keys()]
    .sort((a, b) => incident[b].length - incident[a].length)
    .slice(0, cost + 1);
  const found: Instance[] = [];
  for (const { vertices } of taken) mark(host, vertices, 1);
  for (const anchor of anchors) {
    const matcher = new NearMatcher(host, pattern, anchor);
    for (const root of verticesLabelled(host, pattern.vertices[anchor])) {
      if (budget.exhausted) break;
      const instance = host.marks[root] === 0 ? matcher.search(root, cost, budget) : undefined;
      if (!instance) continue;
      found.push(instance);
      mark(host, instance.vertices, 1);
    }
  }
  for (const { vertices } of [...taken, ...found]) mark(host, vertices, 0);
  return found;
}

class NearMatcher {
  private readonly order: readonly number[];
  /** For each depth, the pattern's edges from that vertex to itself and to those placed before it. */
  private readonly backEdges: readonly (readonly number[])[];
  private readonly vertices: number[];
  private readonly edges: number[];
  private stepsLeft = 0;

  constructor(
    private readonly host: Host,
    private readonly pattern: Pattern,
    anchor: number,
  ) {
    const incident = incidentEdges(pattern);
    this.order = reachedFrom(pattern, anchor);
    this.backEdges = this.order.map((vertex, depth) =>
      incident[vertex].filter((edge) => this.order.indexOf(otherEnd(pattern.edges[edge], vertex)) <= depth),
    );
    this.vertices = pattern.vertices.map(() => ABSENT);
    this.edges = pattern.edges.map(() => ABSENT);
  }

  search(root: number, slack: number, budget: Budget): Instance | undefined {
    const allowance = STEPS_PER_VERTEX * this.order.length;
    this.stepsLeft = allowance;
    const left = this.place(0, root, slack);
    budget.spend(4 * (allowance - this.stepsLeft));
    return left < 0 ? undefined : { vertices: [...this.vertices], edges: [...this.edges], cost: slack - left };
  }

  /** Lets `candidate` play the vertex at this depth, and places the rest. Returns the slack left, negative on failure. */
  private place(depth: number, candidate: number, slack: number): number {
    const { host, pattern } = this;
    const vertex = this.order[depth];
    this.stepsLeft--;
    this.vertices[vertex] = candidate;
    if (candidate === ABSENT || host.graph.vertexLabel[candidate] !== pattern.vertices[vertex]) slack--;
    if (slack >= 0) slack -= this.matchEdges(this.backEdges[depth]);
    if (slack < 0 || depth + 1 === this.order.length) return slack;

    if (candidate !== ABSENT) host.marks[candidate] = -1;
    const left = this.placeNext(depth + 1, slack);
    if (candidate !== ABSENT) host.marks[candidate] = 0;
    return left;
  }

  /** Tries the free neighbours of placed vertices, then no vertex. Each edge that is not followed costs slack. */
  private placeNext(depth: number, slack: number): number {
    const { host, pattern } = this;
    const vertex = this.order[depth];
    let skipped = 0;
    for (const edge of this.backEdges[depth]) {
      const neighbour = otherEnd(pattern.edges[edge], vertex);
      if (neighbour === vertex) continue;
      if (skipped++ > slack) break;
      const source = this.vertices[neighbour];
      if (source === ABSENT) continue;
      for (let arc = host.firstArc[source]; arc < host.firstArc[source + 1] && this.stepsLeft > 0; arc++) {
        const left = host.marks[host.arcTarget[arc]] === 0 ? this.place(depth, host.arcTarget[arc], slack) : -1;
        if (left >= 0) return left;
      }
    }
    return this.stepsLeft > 0 ? this.place(depth, ABSENT, slack) : -1;
  }

  /** Gives each of these edges a host edge of its own, equal ones first. Returns the number of differences. */
  private matchEdges(edges: readonly number[]): number {
    let differences = 0;
    for (const edge of edges) this.edges[edge] = ABSENT;
    for (const edge of edges) this.edges[edge] = this.spareEdge(this.pattern.edges[edge], edges, 0);
    for (const allowed of [1, 2]) {
      for (const edge of edges) {
        if (this.edges[edge] !== ABSENT) continue;
        this.edges[edge] = this.spareEdge(this.pattern.edges[edge], edges, allowed);
        if (this.edges[edge] !== ABSENT) differences += allowed;
      }
      if (edges.every((edge) => this.edges[edge] !== ABSENT)) return differences;
    }
    return differences + edges.filter((edge) => this.edges[edge] === ABSENT).length;
  }

  /** A host edge between the images of the ends that no rival has, and that differs in no more ways than allowed. */
  private spareEdge({ from, to, label, directed }: Edge<number>, rivals: readonly number[], allowed: number): number {
    const { host } = this;
    const { graph } = host;
    const [a, b] = [this.vertices[from], this.vertices[to]];
    if (a === ABSENT || b === ABSENT) return ABSENT;
    const near = host.degree(a) <= host.degree(b) ? a : b;
    this.stepsLeft -= host.degree(near) >> 3;
    for (let arc = host.firstArc[near]; arc < host.firstArc[near + 1]; arc++) {
      if (host.arcTarget[arc] !== a + b - near) continue;
      const edge = host.arcEdge[arc];
      const sameWay = directed ? graph.directed[edge] === 1 && graph.from[edge] === a : graph.directed[edge] === 0;
      const differences = (graph.edgeLabel[edge] === label ? 0 : 1) + (sameWay ? 0 : 1);
      if (differences <= allowed && !rivals.some((rival) => this.edges[rival] === edge)) return edge;
    }
    return ABSENT;
  }
}
