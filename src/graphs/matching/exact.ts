import type { Budget } from '../../logic/budget.js';
import { cheapest, increment } from '../../logic/collections.js';
import { incidentEdges, otherEnd, type Pattern } from '../graph.js';
import { linksOf, type Host, type Link } from '../host.js';
import { twinClasses } from './twins.js';

/** Steps after which one root is given up, for each pattern vertex. Only near-regular graphs come close. */
const STEPS_PER_VERTEX = 2000;
/** Each root that is given up lowers that, down to this, since the next is likely to be as hopeless. */
const LEAST_STEPS_PER_VERTEX = 30;

/** How to place one vertex, given those placed before it. */
interface Step {
  readonly vertex: number;
  readonly degree: number;
  /** Its edges to placed vertices and to itself, each running to `vertex`. The first is followed, the rest checked. */
  readonly links: readonly Link[];
  /** A placed twin. Only the lower of two host vertices plays it, so that a match is not found again in another order. */
  readonly twin?: number;
}

/** Finds a connected pattern in a host by backtracking. It never uses a vertex whose entry in `host.marks` is set. */
export class Matcher {
  /** The host vertex that plays each pattern vertex, when a match is reported. */
  readonly image: Int32Array;
  /** Every vertex at which a match can start. */
  readonly roots: readonly number[];
  private readonly steps: readonly Step[];
  private stepsPerVertex = STEPS_PER_VERTEX;
  private stepsLeft = 0;

  constructor(
    readonly host: Host,
    readonly pattern: Pattern,
    readonly budget: Budget,
    twins: 'one order' | 'every order' = 'one order',
  ) {
    const links = linksOf(host, pattern);
    const rarest = cheapest(links, ({ kind }) => host.frequency(kind));
    this.image = new Int32Array(pattern.vertices.length);
    const classes = twins === 'one order' ? twinClasses(pattern) : [...pattern.vertices.keys()];
    this.steps = plan(host, pattern, links, { root: rarest?.from ?? 0, twins: classes });
    this.roots = rarest ? sourcesOf(host, rarest.kind) : verticesLabelled(host, pattern.vertices[0]);
    budget.spend(this.roots.length + 100 * links.length);
  }

  /** Whether some root was given up before all its matches were seen. */
  get gaveUp(): boolean {
    return this.stepsPerVertex < STEPS_PER_VERTEX;
  }

  /** Reports the matches from `root` until `wanted` accepts one, and tells whether it did. */
  search(root: number, wanted: () => boolean = () => true): boolean {
    const allowance = Math.ceil(this.stepsPerVertex) * this.steps.length + this.host.degree(root);
    this.stepsLeft = allowance;
    const found = this.place(0, root, wanted);
    if (this.stepsLeft <= 0) this.stepsPerVertex = Math.max(LEAST_STEPS_PER_VERTEX, 0.9 * this.stepsPerVertex);
    this.budget.spend(5 * (allowance - this.stepsLeft));
    return found;
  }

  private place(depth: number, candidate: number, wanted: () => boolean): boolean {
    const { host, image } = this;
    const { vertex, degree, links, twin } = this.steps[depth];
    this.stepsLeft--;
    if (host.marks[candidate] !== 0 || host.degree(candidate) < degree) return false;
    if (twin !== undefined && candidate < image[twin]) return false;
    image[vertex] = candidate;
    for (let i = depth === 0 ? 0 : 1; i < links.length; i++) {
      if (host.edgeBetween(image[links[i].from], candidate, links[i].kind, links[i].rank) < 0) return false;
    }
    if (depth + 1 === this.steps.length) return wanted();

    const { from, kind } = this.steps[depth + 1].links[0];
    const end = host.firstArc[image[from] + 1];
    let found = false;
    host.marks[candidate] = -1;
    for (let arc = host.seek(image[from], kind), last = -1; arc < end && host.arcKind[arc] === kind; arc++) {
      if (host.arcTarget[arc] === last) continue;
      last = host.arcTarget[arc];
      found = this.place(depth + 1, last, wanted);
      if (found || this.stepsLeft <= 0) break;
    }
    host.marks[candidate] = 0;
    return found;
  }
}

/** Orders the vertices so that each is as constrained as can be: by its edges to placed ones, then by its degree. */
function plan(
  host: Host,
  pattern: Pattern,
  links: readonly Link[],
  { root, twins }: { root: number; twins: readonly number[] },
): Step[] {
  const incident = incidentEdges(pattern);
  const lastOfClass = new Map<number, number>();
  const placed = new Set<number>();
  const pull = new Map([[root, 0]]);
  const steps: Step[] = [];
  while (pull.size > 0) {
    let vertex = -1;
    let strongest = -1;
    for (const [other, edges] of pull) {
      const strength = edges * (links.length + 1) + incident[other].length;
      if (strength > strongest) [vertex, strongest] = [other, strength];
    }
    pull.delete(vertex);
    placed.add(vertex);
    const toVertex: Link[] = [];
    for (const edge of incident[vertex]) {
      const from = otherEnd(pattern.edges[edge], vertex);
      const link = links[edge];
      if (!placed.has(from)) increment(pull, from);
      else toVertex.push(link.to === vertex ? link : { ...link, from, to: vertex, kind: host.reverse(link.kind) });
    }
    const cost = ({ from, rank }: Link): number => (from === vertex || rank > 0 ? 1 : 0);
    toVertex.sort((a, b) => cost(a) - cost(b));
    steps.push({ vertex, degree: incident[vertex].length, links: toVertex, twin: lastOfClass.get(twins[vertex]) });
    if (vertex !== root) lastOfClass.set(twins[vertex], vertex);
  }
  return steps;
}

function sourcesOf(host: Host, kind: number): number[] {
  const sources: number[] = [];
  if (kind < 0) return sources;
  for (const arc of host.arcsOfKind(kind))
    if (sources.at(-1) !== host.arcSource[arc]) sources.push(host.arcSource[arc]);
  return sources;
}

export function verticesLabelled({ graph }: Host, label: number): number[] {
  const vertices: number[] = [];
  for (let vertex = 0; vertex < graph.vertexLabel.length; vertex++) {
    if (graph.vertexLabel[vertex] === label) vertices.push(vertex);
  }
  return vertices;
}
