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

// The fields of an extension's tally: groups and embeddings that have it on each side, the sum of the new vertex's
// degrees, the parallel edges that the pattern has already, and the last group that was counted.
const [GROUPS, HITS, DEGREES, RANK, LAST_GROUP, FIELDS] = [0, 2, 4, 5, 6, 7];

/** One more edge for a pattern. It leads to a new vertex if `to` is the pattern's number of vertices. */
export interface Extension extends Link {
  /** About how many positive groups, and how many negative ones, have it. */
  readonly support: readonly [number, number];
  /** How many of the embeddings that were looked at have it. */
  readonly hits: number;
  /** The share of those that are positive. */
  readonly purity: number;
  /** Whether all that were looked at have it. */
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
  /** The fields of each entry of the table. */
  const tally: number[] = [];
  const entryOf = (from: number, to: number, kind: number): number => {
    const entry = table.add(from * (width + 1) + to, kind) * FIELDS;
    if (entry === tally.length) tally.push(0, 0, 0, 0, 0, 0, -1);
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
        const side = host.negative[vertex];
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
          tally[entry + HITS + side]++;
          if (tally[entry + LAST_GROUP] === g) continue;
          tally[entry + LAST_GROUP] = g;
          tally[entry + GROUPS + side]++;
          if (leaves) tally[entry + DEGREES] += host.degree(target);
        }
      }
      for (let i = 0; i < width; i++) if (rows[row + i] !== ABSENT) marks[rows[row + i]] = 0;
    }
    budget.spend(work);
  }

  const extensions: Extension[] = [];
  for (let id = 0, entry = 0; id < table.size; id++, entry += FIELDS) {
    if (tally[entry + GROUPS] === 0) continue;
    const hits = tally[entry + HITS] + tally[entry + HITS + 1];
    extensions.push({
      from: Math.floor(table.first[id] / (width + 1)),
      to: table.first[id] % (width + 1),
      kind: table.second[id],
      rank: tally[entry + RANK],
      support: [tally[entry + GROUPS] * stride, tally[entry + GROUPS + 1] * stride],
      hits,
      purity: tally[entry + HITS] / hits,
      universal: hits === looked,
      degree: tally[entry + DEGREES] / (tally[entry + GROUPS] + tally[entry + GROUPS + 1]),
    });
  }
  budget.spend(150 * table.size);
  return extensions;
}

/** The first arc after this one that is of another kind, or that leads to a vertex of the embedding. */
function skipRun(host: Host, arc: number, embedding: Int32Array): number {
  let next = host.order;
  for (const vertex of embedding) if (vertex > host.arcTarget[arc] && vertex < next) next = vertex;
  return host.seek(host.arcSource[arc], host.arcKind[arc], next);
}
