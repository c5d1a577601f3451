import { ABSENT, type Pattern } from '../graph.js';
import { linksOf, type Host, type Link } from '../host.js';
import { PairTable } from '../integers.js';
import type { Context } from './context.js';
import { capacity, group, type Embeddings } from './embeddings.js';

/** Groups that are looked at to count extensions. An extension that these miss is too rare to matter. */
const SAMPLED_GROUPS = 3000;

/** One more edge for a pattern. It leads to a new vertex if `to` is the pattern's number of vertices. */
export interface Extension extends Link {
  /** About how many positive groups, and how many negative ones, have it. */
  readonly support: readonly [number, number];
  /** How many embeddings have it. */
  readonly hits: number;
  /** The mean degree of the new vertex, or 0. */
  readonly degree: number;
}

/** Every edge by which some embedding can grow. */
export function extensionsOf({ host, budget }: Context, pattern: Pattern, embeddings: Embeddings): Extension[] {
  const { marks, firstArc, arcKind, arcTarget } = host;
  const { width, rows, groupStart, groups } = embeddings;
  const table = new PairTable();
  /** Six numbers for each entry of the table. */
  const tally: number[] = [];
  const [POSITIVE, NEGATIVE, HITS, DEGREES, RANK, LAST_GROUP] = [0, 1, 2, 3, 4, 5];
  const entryOf = (from: number, to: number, kind: number): number => {
    const entry = table.add(from * (width + 1) + to, kind) * 6;
    if (entry === tally.length) tally.push(0, 0, 0, 0, 0, -1);
    return entry;
  };
  for (const { from, to, kind } of linksOf(host, pattern)) tally[entryOf(from, to, kind) + RANK]++;

  const stride = Math.ceil(groups / SAMPLED_GROUPS);
  for (let g = 0; g < groups && !budget.cancelled; g += stride) {
    let work = 0;
    for (let row = groupStart[g] * width; row < groupStart[g + 1] * width; row += width) {
      for (let i = 0; i < width; i++) if (rows[row + i] !== ABSENT) marks[rows[row + i]] = i + 1;
      for (let from = 0; from < width; from++) {
        const vertex = rows[row + from];
        if (vertex === ABSENT) continue;
        const first = firstArc[vertex];
        const end = firstArc[vertex + 1];
        work += end - first;
        for (let arc = first, rank = 0, leftBy = -1; arc < end; arc++) {
          const kind = arcKind[arc];
          const target = arcTarget[arc];
          rank = arc > first && arcKind[arc - 1] === kind && arcTarget[arc - 1] === target ? rank + 1 : 0;
          const leaves = marks[target] === 0;
          if (leaves ? leftBy === kind : marks[target] <= from) continue;
          if (leaves) leftBy = kind;
          const entry = entryOf(from, leaves ? width : marks[target] - 1, kind);
          if (rank !== tally[entry + RANK]) continue;
          tally[entry + HITS]++;
          if (tally[entry + LAST_GROUP] === g) continue;
          tally[entry + LAST_GROUP] = g;
          tally[entry + (host.negative[vertex] ? NEGATIVE : POSITIVE)]++;
          if (leaves) tally[entry + DEGREES] += host.degree(target);
        }
      }
      for (let i = 0; i < width; i++) if (rows[row + i] !== ABSENT) marks[rows[row + i]] = 0;
    }
    budget.spend(2 * work);
  }

  const extensions: Extension[] = [];
  for (let id = 0, entry = 0; id < table.size; id++, entry += 6) {
    if (tally[entry + POSITIVE] === 0) continue;
    extensions.push({
      from: Math.floor(table.first[id] / (width + 1)),
      to: table.first[id] % (width + 1),
      kind: table.second[id],
      rank: tally[entry + RANK],
      support: [tally[entry + POSITIVE] * stride, tally[entry + NEGATIVE] * stride],
      hits: tally[entry + HITS] * stride,
      degree: tally[entry + DEGREES] / (tally[entry + POSITIVE] + tally[entry + NEGATIVE]),
    });
  }
  budget.spend(20 * table.size);
  return extensions;
}

export function extendPattern(host: Host, { vertices, edges }: Pattern, { from, to, kind }: Link): Pattern {
  const { farLabel, label, directed, incoming } = host.describe(kind);
  return {
    vertices: to === vertices.length ? [...vertices, farLabel] : vertices,
    edges: [...edges, incoming ? { from: to, to: from, label, directed } : { from, to, label, directed }],
  };
}

/** The embeddings of the pattern with one more edge. */
export function extendEmbeddings(context: Context, embeddings: Embeddings, link: Link): Embeddings {
  const { host } = context;
  const { width, rows } = embeddings;
  const { from, to, kind, rank } = link;
  const grown = new RowWriter(rows.length + rows.length / width);
  context.budget.spend((3 * rows.length) / width);
  if (to < width) {
    for (let row = 0; row < rows.length; row += width) {
      if (host.edgeBetween(rows[row + from], rows[row + to], kind, rank) >= 0) grown.copy(rows, row, width);
    }
    return group(context, grown.rows, width, embeddings.complete);
  }

  const fanOut = Math.max(3, Math.floor((2 * capacity(context) * width) / rows.length));
  let complete = embeddings.complete;
  for (let row = 0; row < rows.length; row += width) {
    const vertex = rows[row + from];
    const first = host.seek(vertex, kind);
    if (first === host.firstArc[vertex + 1] || host.arcKind[first] !== kind) continue;
    const run = host.seek(vertex, kind + 1) - first;
    // Where only some targets fit, each row starts elsewhere in the run, so that all are used.
    const offset = run > fanOut ? (row / width) * fanOut : 0;
    for (let i = 0, taken = 0; i < run; i++) {
      const arc = first + ((offset + i) % run);
      const target = host.arcTarget[arc];
      if (arc > first && host.arcTarget[arc - 1] === target) continue;
      let at = row;
      while (at < row + width && rows[at] !== target) at++;
      if (at < row + width) continue;
      if (taken++ === fanOut) {
        complete = false;
        break;
      }
      grown.copy(rows, row, width);
      grown.append(target);
    }
  }
  return group(context, grown.rows, width + 1, complete);
}

/** A list of integers that grows. */
class RowWriter {
  private data: Int32Array;
  private length = 0;

  constructor(expected: number) {
    this.data = new Int32Array(expected);
  }

  get rows(): Int32Array {
    return this.data.subarray(0, this.length);
  }

  /** Copies a row, and leaves room to append to it. */
  copy(source: Int32Array, start: number, width: number): void {
    if (this.length + width >= this.data.length) {
      const larger = new Int32Array(2 * (this.data.length + width));
      larger.set(this.data);
      this.data = larger;
    }
    for (let i = 0; i < width; i++) this.data[this.length++] = source[start + i];
  }

  append(value: number): void {
    this.data[this.length++] = value;
  }
}
