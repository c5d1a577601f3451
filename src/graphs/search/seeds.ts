import { bucketSort } from '../integers.js';
import { disjointCover } from '../measure/cover.js';
import type { Context } from './context.js';
import { group } from './embeddings.js';
import { extendPattern } from './grow.js';
import { byPromise, type Proposal } from './proposals.js';

/** The patterns of one edge, most promising first. */
export function edgeSeeds(context: Context, labels?: ReadonlySet<number>): Proposal[] {
  const { host, measure, settings } = context;
  const { arcSource, arcTarget } = host;
  const sites = settings.measure === 'setcover' ? host.graph.examples.of : undefined;
  const seeds: Proposal[] = [];
  for (let kind = 0; kind < host.kindCount; kind += 2) {
    if (host.frequency(kind) < settings.minInstances) continue;
    const { nearLabel, label, loop } = host.describe(kind);
    const width = loop ? 1 : 2;
    if ((labels && !labels.has(label)) || width > settings.maxsize) continue;

    // Disjoint instances are no more than the distinct vertices at either end.
    const ends = [kind, host.reverse(kind)].map((side) => {
      const counts = [0, 0];
      let last = -1;
      for (const arc of host.arcsOfKind(side)) {
        const site = sites ? sites[arcSource[arc]] : arcSource[arc];
        if (site !== last || (settings.overlap && !sites)) counts[host.negative[arcSource[arc]]]++;
        last = site;
      }
      return counts;
    });
    const share = !loop && !sites && host.reverse(kind) === kind ? 2 : 1;
    const covers = [0, 1].map((side) => disjointCover(Math.min(ends[0][side], ends[1][side]) / share, width, 1, 0));
    if (covers[0].instances < settings.minInstances / share) continue;
    seeds.push({
      promise: measure.estimate(width, 1, covers),
      cycles: 2 - width,
      pattern: () =>
        extendPattern(host, { vertices: [nearLabel], edges: [] }, { from: 0, to: width - 1, kind, rank: 0 }),
      embeddings() {
        const rows: number[] = [];
        for (const arc of host.arcsOfKind(kind)) {
          if (rows.at(-width) === arcSource[arc] && rows.at(-1) === arcTarget[arc]) continue;
          rows.push(arcSource[arc]);
          if (!loop) rows.push(arcTarget[arc]);
        }
        return group(context, new Int32Array(rows), width, true);
      },
    });
  }
  return seeds.sort(byPromise);
}

/** The patterns of one vertex, most promising first. */
export function vertexSeeds(context: Context): Proposal[] {
  const { host, measure, settings } = context;
  const { vertexLabel, examples } = host.graph;
  const { items, start } = bucketSort(vertexLabel, host.graph.labelCount);
  const seeds: Proposal[] = [];
  for (let label = 0; label < host.graph.labelCount; label++) {
    const vertices = items.subarray(start[label], start[label + 1]);
    if (vertices.length < settings.minInstances) continue;
    const holders = [new Set<number>(), new Set<number>()];
    for (const vertex of vertices)
      holders[host.negative[vertex]].add(settings.measure === 'setcover' ? examples.of[vertex] : vertex);
    seeds.push({
      promise: measure.estimate(
        1,
        0,
        holders.map(({ size }) => disjointCover(size, 1, 0, 0)),
      ),
      cycles: 0,
      pattern: () => ({ vertices: [label], edges: [] }),
      embeddings: () => group(context, vertices, 1, true),
    });
  }
  return seeds.sort(byPromise);
}
