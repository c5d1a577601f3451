import { ABSENT, type Edge } from '../../graphs/graph.js';
import { mine } from '../../graphs/mine.js';
import type { MineOptions } from '../../graphs/options.js';
import { memo } from '../../logic/collections.js';
import type { Link, Vertex } from './fragment.js';

/** A substructure, as the links of each of its instances. */
export type Substructure = readonly (readonly Link[])[];

/** Mines links of any arity, best first. One with neither one end nor two becomes a vertex, with a numbered arc to each end. */
export function substructuresOf(links: readonly Link[], options: MineOptions): Substructure[] {
  const vertices: string[] = [];
  const edges: Edge[] = [];
  const owners: Link[] = [];
  const indices = new Map<Vertex, number>();
  const indexOf = (vertex: Vertex): number => memo(indices, vertex, () => vertices.push(vertex.label) - 1);
  for (const link of links) {
    const ends = link.ends.map(indexOf);
    const connect = (from: number, to: number, label: string): void => {
      edges.push({ from, to, label, directed: true });
      owners.push(link);
    };
    if (ends.length === 1 || ends.length === 2) connect(ends[0], ends[ends.length - 1], link.label);
    else {
      const relation = vertices.push(link.label) - 1;
      (ends.length > 0 ? ends : [relation]).forEach((end, position) => connect(relation, end, String(position)));
    }
  }
  if (edges.length === 0) return [];
  const { patterns } = mine({ vertices, edges }, { ...options, quick: true });
  return patterns.map(({ instances }) =>
    instances.map((instance) => [
      ...new Set(instance.edges.filter((edge) => edge !== ABSENT).map((edge) => owners[edge])),
    ]),
  );
}

/** Replaces each instance that is still whole by one link, which keeps the instance's entities as its ends. */
export function compressed(links: readonly Link[], substructure: Substructure, rank: number): Link[] {
  const left = new Set(links);
  for (const instance of substructure) {
    if (!instance.every((link) => left.has(link))) continue;
    for (const link of instance) left.delete(link);
    left.add({
      label: `${rank}(${instance.map(({ label }) => label).join()})`,
      ends: [...new Set(instance.flatMap(({ ends }) => ends))],
      facts: instance.flatMap(({ facts }) => facts),
    });
  }
  return [...left];
}
