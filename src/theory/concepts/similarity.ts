// The paper's two measures of how alike two subgraphs are.
import { editDistance } from '../../graphs/edit-distance.js';
import { sizeOf, type Edge, type Graph } from '../../graphs/graph.js';
import { termKey } from '../../logic/canonical.js';
import { memo } from '../../logic/collections.js';
import { argsOf, indicatorOf, isVariable, variablesOf } from '../../logic/term.js';
import type { Subgraph } from './subgraph.js';

/** The share of objects and relations that the two have in common, whatever their structure and size. */
export function overlap(a: Subgraph, b: Subgraph): number {
  const unmatched = [...b.parts];
  for (const part of a.parts) {
    const index = unmatched.indexOf(part);
    if (index >= 0) unmatched.splice(index, 1);
  }
  return (b.parts.length - unmatched.length) / (a.parts.length + unmatched.length);
}

/** Whether `most` edits make the two equal, and these touch at most `share` of the larger one's vertices and edges. */
export function withinEdits(a: Subgraph, b: Subgraph, { most, share }: { most: number; share: number }): boolean {
  const [first, second] = [a, b].map((each) => memo(GRAPHS, each, () => graphOf(each)));
  const limit = Math.min(most, Math.floor(share * Math.max(sizeOf(first), sizeOf(second))));
  return editDistance(first, second, limit) <= limit;
}

const GRAPHS = new WeakMap<Subgraph, Graph>();

/** A conceptual graph: entities, facts and values are all vertices. An entity's value is one vertex in both moments. */
function graphOf(subgraph: Subgraph): Graph {
  const vertices: string[] = [];
  const edges: Edge[] = [];
  const indices = new Map<string, number>();
  const vertexFor = (key: string, label: string): number => memo(indices, key, () => vertices.push(label) - 1);
  for (const fact of subgraph.body) {
    const from = vertices.push(indicatorOf(fact)) - 1;
    const owners = [...variablesOf([fact])].join();
    argsOf(fact).forEach((arg, position) => {
      const to = isVariable(arg) ? vertexFor(arg.name, '') : vertexFor(`${owners} ${termKey(arg)}`, termKey(arg));
      edges.push({ from, to, label: `${indicatorOf(fact)} ${position}`, directed: true });
    });
  }
  return { vertices, edges };
}
