import { ABSENT, type Pattern } from '../graph.js';
import { linksOf, type Host, type Link } from '../host.js';
import { PairTable } from '../integers.js';
import type { Context } from './context.js';
import type { Embeddings } from './embeddings.js';
import type { Surprise } from './surprise.js';

/** Groups that are looked at to count extensions. An extension that these miss is too rare to matter. */
const SAMPLED_GROUPS = 3000;
/** One count may take this share of the effort. Around a hub it then sees only some embeddings of each group. */
const COUNTING = 0.05;
/** From this many arcs of one kind on, bisection is faster than walking them. */
const LONG_RUN = 16;

/** One more edge for a pattern. It leads to a new vertex if `to` is the pattern's number of vertices. */
export interface Extension extends Link {
  /** About how many positive groups, and how many negative ones, have it. */
  readonly support: readonly [number, number];
  /** How many of the embeddings that were looked at have it. */
  readonly hits: number;
  /** Whether that is all of them. */
  readonly universal: boolean;
  /** The mean degree of the new vertex, or 0. */
  readonly degree: number;
}

/** Every edge by which some embedding can grow. */
export function extensionsOf(
  context: Context,
  pattern: Pattern,
  embeddings: Embeddings,
  surprise?: Surprise,
): Extension[] {
  const { host, budget, effort } = context;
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
  const workPerGroup = (COUNTING * effort * stride) / groups;
  let looked = 0;
  for (let g = 0; g < groups && !budget.cancelled; g += stride) {
    let work = 0;
    for (let row = groupStart[g] * width; row < groupStart[g + 1] * width && work < workPerGroup; row += width) {
      looked++;
      surprise?.note(rows, row);
      for (let i = 0; i < width; i++) if (rows[row + i] !== ABSENT) marks[rows[row + i]] = i + 1;
      for (let from = 0; from < width; from++) {
        const vertex = rows[row + from];
        if (vertex === ABSENT) continue;
        const first = firstArc[vertex];
        const end = firstArc[vertex + 1];
        for (let arc = first, rank = 0, leftBy = -1; arc < end; arc++, work += 2) {
          const kind = arcKind[arc];
          const target = arcTarget[arc];
          rank = arc > first && arcKind[arc - 1] === kind && arcTarget[arc - 1] === target ? rank + 1 : 0;
          const leaves = marks[target] === 0;
          if (leaves && leftBy === kind && arc + LONG_RUN < end && arcKind[arc + LONG_RUN] === kind) {
            arc = skipRun(host, arc, rows.subarray(row, row + width)) - 1;
            work += LONG_RUN + width;
          }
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
    budget.spend(work);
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
      hits: tally[entry + HITS],
      universal: tally[entry + HITS] === looked,
      degree: tally[entry + DEGREES] / (tally[entry + POSITIVE] + tally[entry + NEGATIVE]),
    });
  }
  budget.spend(20 * table.size);
  return extensions;
}

/** The first arc after this one that is of another kind, or that leads to a vertex of the embedding. */
function skipRun(host: Host, arc: number, embedding: Int32Array): number {
  let next = host.order;
  for (const vertex of embedding) if (vertex > host.arcTarget[arc] && vertex < next) next = vertex;
  return host.seek(host.arcSource[arc], host.arcKind[arc], next);
}
