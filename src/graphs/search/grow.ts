// From the embeddings of a pattern to those of a larger one.
import type { Pattern } from '../graph.js';
import type { Host, Link } from '../host.js';
import { RowWriter } from '../integers.js';
import type { Context } from './context.js';
import { capacity, group, type Embeddings } from './embeddings.js';

/** New vertices that one embedding may grow to, however many embeddings there are. */
const LEAST_FAN_OUT = 3;

export function extendPattern(host: Host, { vertices, edges }: Pattern, { from, to, kind }: Link): Pattern {
  const { farLabel, label, directed, incoming } = host.describe(kind);
  return {
    vertices: to === vertices.length ? [...vertices, farLabel] : vertices,
    edges: [...edges, incoming ? { from: to, to: from, label, directed } : { from, to, label, directed }],
  };
}

/** The embeddings that have all these further edges between their vertices. */
export function withEdges(context: Context, { width, rows, complete }: Embeddings, links: readonly Link[]): Embeddings {
  const { host, budget } = context;
  const kept = new RowWriter(rows.length + 1);
  budget.spend((3 * links.length * rows.length) / width);
  for (let row = 0; row < rows.length; row += width) {
    let fits = true;
    for (const { from, to, kind, rank } of links)
      fits &&= host.edgeBetween(rows[row + from], rows[row + to], kind, rank) >= 0;
    if (fits) kept.copy(rows, row, width);
  }
  return group(context, kept.rows, width, complete);
}

/** The embeddings with a new vertex at the end of this edge. */
export function withVertex(context: Context, embeddings: Embeddings, { from, kind }: Link): Embeddings {
  const { host, budget } = context;
  const { width, rows } = embeddings;
  const grown = new RowWriter(rows.length + rows.length / width);
  budget.spend((3 * rows.length) / width);
  const fanOut = Math.max(LEAST_FAN_OUT, Math.floor((2 * capacity(context, width) * width) / rows.length));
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
