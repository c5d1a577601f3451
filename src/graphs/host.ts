import { intArrays, type CodedGraph } from './coded-graph.js';
import type { Edge, Pattern } from './graph.js';
import { bucketSort, gather, PairTable, type Buckets } from './integers.js';

const DIRECTED = 1;
const LOOP = 2;

/** An edge as seen from one end. */
export interface Kind {
  readonly nearLabel: number;
  readonly farLabel: number;
  readonly label: number;
  readonly directed: boolean;
  readonly loop: boolean;
  /** Whether the near end is the edge's `to`. */
  readonly incoming: boolean;
}

/**
 * The graph that is searched, indexed for matching. An edge is an arc at each of its ends, and a loop is one arc.
 * The arcs of vertex `v` lie from `firstArc[v]` up to `firstArc[v + 1]`, sorted by kind and then by target,
 * so that all ways to follow a pattern's edge are one run, and parallel edges are neighbours in it.
 */
export class Host {
  readonly order: number;
  readonly firstArc: Int32Array;
  readonly arcKind: Int32Array;
  readonly arcTarget: Int32Array;
  readonly arcEdge: Int32Array;
  readonly arcSource: Int32Array;
  readonly arcsByKind: Buckets;
  /** By label, the sum of degrees of the vertices that have it. */
  readonly arcsAtLabel: Int32Array;
  /** 1 for each vertex of a negative example. */
  readonly negative: Uint8Array;
  /** A number for each vertex or example, for any step to use. Each step leaves it all zeros. */
  readonly marks: Int32Array;
  private readonly endLabels = new PairTable();
  /** Kind `2n` is edge type `n` seen from its start, and `2n + 1` from its end, unless the two look the same. */
  private readonly edgeTypes = new PairTable();

  constructor(readonly graph: CodedGraph) {
    const { vertexLabel, examples } = graph;
    this.order = vertexLabel.length;
    this.marks = new Int32Array(Math.max(this.order, examples.positive.length));
    this.negative = new Uint8Array(this.order);
    this.arcsAtLabel = new Int32Array(graph.labelCount);

    const [source, target, kind] = this.unsortedArcs();
    const byKind = bucketSort(kind, this.kindCount, bucketSort(target, this.order).items);
    const { items, start } = bucketSort(source, this.order, byKind.items);
    this.firstArc = start;
    this.arcKind = gather(kind, items);
    this.arcTarget = gather(target, items);
    this.arcSource = gather(source, items);
    this.arcEdge = items.map((arc) => arc >> 1);
    this.arcsByKind = bucketSort(this.arcKind, this.kindCount);
    vertexLabel.forEach((label, vertex) => {
      this.negative[vertex] = examples.positive[examples.of[vertex]] ? 0 : 1;
      this.arcsAtLabel[label] += this.degree(vertex);
    });
  }

  get kindCount(): number {
    return this.edgeTypes.size * 2;
  }

  degree(vertex: number): number {
    return this.firstArc[vertex + 1] - this.firstArc[vertex];
  }

  arcsOfKind(kind: number): Int32Array {
    const { items, start } = this.arcsByKind;
    return items.subarray(start[kind], start[kind + 1]);
  }

  frequency(kind: number): number {
    return kind < 0 ? 0 : this.arcsByKind.start[kind + 1] - this.arcsByKind.start[kind];
  }

  /** The first arc of `vertex` that does not sort before this kind and target. */
  seek(vertex: number, kind: number, target = 0): number {
    const { arcKind, arcTarget } = this;
    let low = this.firstArc[vertex];
    let high = this.firstArc[vertex + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (arcKind[middle] < kind || (arcKind[middle] === kind && arcTarget[middle] < target)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The edge of this kind from `vertex` to `target`, after skipping `rank` parallel ones, or -1. */
  edgeBetween(vertex: number, target: number, kind: number, rank: number): number {
    const arc = this.seek(vertex, kind, target) + rank;
    const found = arc < this.firstArc[vertex + 1] && this.arcKind[arc] === kind && this.arcTarget[arc] === target;
    return found ? this.arcEdge[arc] : -1;
  }

  /** The kind of a pattern's edge as seen from its `from`, or -1 if the graph has no such edge. */
  kindOf({ vertices }: Pattern, { from, to, label, directed }: Edge<number>): number {
    const flags = (directed ? DIRECTED : 0) + (from === to ? LOOP : 0);
    return this.kindCode(vertices[from], vertices[to], label * 4 + flags, 'find');
  }

  /** The same edge as seen from its other end. */
  reverse(kind: number): number {
    if (kind < 0) return kind;
    const ends = this.edgeTypes.first[kind >> 1];
    const flags = this.edgeTypes.second[kind >> 1];
    const alike = flags & LOOP || (!(flags & DIRECTED) && this.endLabels.first[ends] === this.endLabels.second[ends]);
    return alike ? kind : kind ^ 1;
  }

  describe(kind: number): Kind {
    const ends = this.edgeTypes.first[kind >> 1];
    const flags = this.edgeTypes.second[kind >> 1];
    const incoming = (kind & 1) === 1;
    const { first, second } = this.endLabels;
    return {
      nearLabel: incoming ? second[ends] : first[ends],
      farLabel: incoming ? first[ends] : second[ends],
      label: flags >> 2,
      directed: (flags & DIRECTED) !== 0,
      loop: (flags & LOOP) !== 0,
      incoming,
    };
  }

  /** Sources, targets and kinds. Edge `e` has the arcs `2e` and `2e + 1`, and a loop's second has no kind. */
  private unsortedArcs(): Int32Array[] {
    const { vertexLabel, from, to, edgeLabel, directed } = this.graph;
    const arcs = intArrays(3, from.length * 2);
    const [source, target, kind] = arcs;
    for (let edge = 0; edge < from.length; edge++) {
      const a = from[edge];
      const b = to[edge];
      const flags = directed[edge] * DIRECTED + (a === b ? LOOP : 0);
      source[2 * edge] = target[2 * edge + 1] = a;
      target[2 * edge] = source[2 * edge + 1] = b;
      kind[2 * edge] = this.kindCode(vertexLabel[a], vertexLabel[b], edgeLabel[edge] * 4 + flags, 'add');
      kind[2 * edge + 1] = a === b ? -1 : this.reverse(kind[2 * edge]);
    }
    return arcs;
  }

  private kindCode(fromLabel: number, toLabel: number, labelAndFlags: number, how: 'add' | 'find'): number {
    const swapped = !(labelAndFlags & DIRECTED) && fromLabel > toLabel;
    const ends = swapped ? this.endLabels[how](toLabel, fromLabel) : this.endLabels[how](fromLabel, toLabel);
    const type = this.edgeTypes[how](ends, labelAndFlags);
    return type < 0 ? -1 : type * 2 + (swapped ? 1 : 0);
  }
}

/** A pattern's edge in the host's terms. `rank` counts the parallel edges of its kind before it. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly kind: number;
  readonly rank: number;
}

/** A link for each edge of the pattern, in order, running from the lower vertex to the higher. */
export function linksOf(host: Host, pattern: Pattern): Link[] {
  const linksTo = pattern.vertices.map((): Link[] => []);
  return pattern.edges.map((edge) => {
    const forward = host.kindOf(pattern, edge);
    const kind = edge.from <= edge.to ? forward : host.reverse(forward);
    const from = Math.min(edge.from, edge.to);
    const to = Math.max(edge.from, edge.to);
    let rank = 0;
    for (const other of linksTo[to]) if (other.from === from && other.kind === kind) rank++;
    const link = { from, to, kind, rank };
    linksTo[to].push(link);
    return link;
  });
}
