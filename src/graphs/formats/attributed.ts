// What GraphML, GEXF, GML and DOT all hold: graphs whose vertices and edges have attributes.
import type { Dataset } from '../graph.js';
import { idOf, type ReadOptions } from './builder.js';
import { readObjects } from './objects.js';

export type Attributes = Record<string, string>;

export interface AttributedGraph {
  readonly line?: number;
  readonly vertices: { readonly id: string; readonly attributes: Attributes; readonly line?: number }[];
  readonly edges: {
    readonly from: string;
    readonly to: string;
    /** If the file states it. */
    readonly directed?: boolean;
    readonly attributes: Attributes;
    readonly line?: number;
  }[];
}

/** These formats also use `label` for a vertex's own name. Where no two share one, it labels nothing, and stands as the id. */
export function datasetOf(graphs: readonly AttributedGraph[], options: ReadOptions): Dataset {
  const { file, vertexLabel, notes } = options;
  const labels = graphs.flatMap(({ vertices }) => vertices.flatMap(({ attributes }) => attributes.label ?? []));
  const areNames = !vertexLabel?.includes('label') && labels.length > 0 && new Set(labels).size === labels.length;
  if (areNames) notes?.push('No two vertices have the same "label", so it is taken for their name.');
  const plain = graphs.map(({ vertices, edges }) => ({
    vertices: vertices.map(({ id, attributes }) => ({
      id: idOf(id),
      attributes: areNames ? { ...attributes, label: undefined } : attributes,
    })),
    edges: edges.map(({ from, to, directed, attributes }) => ({
      from: idOf(from),
      to: idOf(to),
      directed,
      attributes,
    })),
  }));
  const dataset = readObjects(plain, options, ([graph = 0, list, index]) => {
    const whole = graphs[graph as number];
    return { file, line: (whole?.[list as 'vertices' | 'edges']?.[index as number] ?? whole)?.line };
  });
  const names = graphs.flatMap(({ vertices }) => vertices.map(({ id, attributes }) => idOf(attributes.label ?? id)));
  return areNames ? { ...dataset, ids: names } : dataset;
}
