// A pattern in molecules as SMILES. A library would refuse or complete one that holds only a part of an aromatic ring.
import { addNew } from '../../logic/collections.js';
import { incidentEdges, otherEnd, type Graph } from '../graph.js';

/** By order, from 1. */
export const BONDS = [
  { label: 'single', sign: '' },
  { label: 'double', sign: '=' },
  { label: 'triple', sign: '#' },
  { label: 'quadruple', sign: '$' },
];
const NEEDS_NO_BRACKETS = /^([BCNOPSFI]|Cl|Br|[bcnops])$/;

/** Of a connected pattern. A vertex that stands for an earlier pattern is `*`. */
export function smilesOf(pattern: Graph): string {
  const { vertices, edges } = pattern;
  const incident = incidentEdges(pattern);
  const isAromatic = (vertex: number): boolean => incident[vertex].some((edge) => edges[edge].label === 'aromatic');
  const atomText = (vertex: number): string => {
    const [, element, rest] = /^([A-Z][a-z]?)(H?[-+]*)$/.exec(vertices[vertex]) ?? [];
    if (element === undefined) return '*';
    const text =
      (isAromatic(vertex) ? element.toLowerCase() : element) +
      rest.replace(/([-+])\1+/, (signs) => `${signs[0]}${signs.length}`);
    return NEEDS_NO_BRACKETS.test(text) ? text : `[${text}]`;
  };
  const bondText = (edge: number): string => {
    const { from, to, label } = edges[edge];
    if (label === 'single' && isAromatic(from) && isAromatic(to)) return '-';
    return BONDS.find((bond) => bond.label === label)?.sign ?? '';
  };

  // The first walk finds the branches, and the edges that close rings.
  const [branches, closings] = [vertices.map((): number[] => []), vertices.map(() => '')];
  const [reached, walked] = [new Set<number>(), new Set<number>()];
  let rings = 0;
  const walk = (vertex: number): void => {
    reached.add(vertex);
    for (const edge of incident[vertex]) {
      if (!addNew(walked, edge)) continue;
      const other = otherEnd(edges[edge], vertex);
      if (reached.has(other)) {
        const number = ++rings < 10 ? String(rings) : rings < 100 ? `%${rings}` : `%(${rings})`;
        closings[other] += number;
        closings[vertex] += bondText(edge) + number;
      } else {
        branches[vertex].push(edge);
        walk(other);
      }
    }
  };
  const write = (vertex: number): string => {
    const parts = branches[vertex].map((edge) => bondText(edge) + write(otherEnd(edges[edge], vertex)));
    return (
      atomText(vertex) + closings[vertex] + parts.map((part, i) => (i + 1 < parts.length ? `(${part})` : part)).join('')
    );
  };
  const start = Math.max(
    0,
    incident.findIndex((own) => own.length === 1),
  );
  walk(start);
  return write(start);
}
