import { mix } from '../../logic/hash.js';
import { ABSENT, type Pattern } from '../graph.js';
import { linksOf, type Host } from '../host.js';
import { concatenate, PairTable, RowWriter } from '../integers.js';
import type { Matcher } from './exact.js';

/** Overlapping instances that are listed for each edge of the graph, at most. A star alone has astronomically many. */
const OVERLAPPING_PER_EDGE = 4;
const OVERLAPPING_AT_LEAST = 10_000;

/** One place where a pattern occurs. */
export interface Instance {
  /** The input vertex that plays each vertex of the pattern, or -1 where an inexact instance has none. */
  readonly vertices: readonly number[];
  /** The same for edges. */
  readonly edges: readonly number[];
  /** How many labels and directions differ from the pattern's, plus how many vertices and edges are absent. */
  readonly cost: number;
}

/** Some vertex of the instance. */
export function anchorOf({ vertices }: Instance): number {
  return vertices.find((vertex) => vertex !== ABSENT) ?? ABSENT;
}

/** The exact instances whose vertices are the rows of `rows`. */
export function instancesAt(host: Host, pattern: Pattern, rows: ArrayLike<number>): Instance[] {
  const links = linksOf(host, pattern);
  const width = pattern.vertices.length;
  const instances: Instance[] = [];
  for (let row = 0; row < rows.length; row += width) {
    const vertices: number[] = [];
    const edges: number[] = [];
    for (let i = 0; i < width; i++) vertices.push(rows[row + i]);
    for (const { from, to, kind, rank } of links)
      edges.push(host.edgeBetween(vertices[from], vertices[to], kind, rank));
    instances.push({ vertices, edges, cost: 0 });
  }
  return instances;
}

/** The vertices of the instances, a row each. */
export function rowsOf(instances: readonly Instance[]): Int32Array {
  const width = instances[0]?.vertices.length ?? 0;
  const rows = new Int32Array(instances.length * width);
  instances.forEach(({ vertices }, n) => rows.set(vertices, n * width));
  return rows;
}

export function mark(host: Host, vertices: ArrayLike<number>, value: number): void {
  for (let i = 0; i < vertices.length; i++) if (vertices[i] !== ABSENT) host.marks[vertices[i]] = value;
}

/** Adds to the disjoint matches in `rows` until no other fits. */
export function fillDisjoint(matcher: Matcher, rows: Int32Array): Int32Array {
  const { host, budget, image, roots } = matcher;
  const filled = Array.from(rows);
  mark(host, rows, 1);
  for (const root of roots) {
    if (budget.exhausted) break;
    if (host.marks[root] !== 0 || !matcher.search(root)) continue;
    for (const vertex of image) filled.push(vertex);
    mark(host, image, 1);
  }
  mark(host, filled, 0);
  return new Int32Array(filled);
}

/** Adds to `rows` the other matches, overlapping or not, each once. */
export function fillOverlapping(matcher: Matcher, rows: Int32Array): Int32Array {
  const { host, pattern } = matcher;
  const matches = matchesOf(matcher, Math.max(OVERLAPPING_AT_LEAST, OVERLAPPING_PER_EDGE * host.graph.from.length));
  return withoutRepeats(host, pattern, concatenate(rows, matches));
}

/** The first `most` matches. A symmetric pattern may match the same edges several times. */
export function matchesOf(matcher: Matcher, most: number): Int32Array {
  const { roots, image, budget } = matcher;
  const found = new RowWriter(roots.length);
  const isFull = (): boolean => found.size >= most * image.length;
  for (const root of roots) {
    if (budget.exhausted || isFull()) break;
    matcher.search(root, () => (found.copy(image, 0, image.length), isFull()));
  }
  return found.rows;
}

/** Keeps one of the matches that a symmetry of the pattern turns into each other. */
export function withoutRepeats(host: Host, pattern: Pattern, rows: Int32Array): Int32Array {
  const links = linksOf(host, pattern);
  const width = pattern.vertices.length;
  const seen = new PairTable();
  const kept: number[] = [];
  for (let row = 0; row < rows.length; row += width) {
    // A 64-bit sum names the set of edges, whatever their order.
    let low = links.length === 0 ? rows[row] : 0;
    let high = 0;
    for (const { from, to, kind, rank } of links) {
      const edge = host.edgeBetween(rows[row + from], rows[row + to], kind, rank);
      low = (low + mix(edge, 1)) | 0;
      high = (high + mix(2, edge)) | 0;
    }
    const known = seen.size;
    if (seen.add(low, high) === known) for (let i = 0; i < width; i++) kept.push(rows[row + i]);
  }
  return Int32Array.from(kept);
}
