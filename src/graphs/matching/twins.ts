import { incidentEdges, otherEnd, type Pattern } from '../graph.js';

/** For each vertex, the first one that it can trade places with while all others stay put, as the leaves of a star can. */
export function twinClasses(pattern: Pattern): number[] {
  const { vertices, edges } = pattern;
  const incident = incidentEdges(pattern);

  /** The edges of `vertex` as sorted numbers, in which it and its supposed twin have fixed names. */
  const view = (vertex: number, twin: number): number[] =>
    incident[vertex]
      .map((index) => {
        const edge = edges[index];
        const far = otherEnd(edge, vertex);
        const direction = edge.directed ? (edge.from === vertex ? 1 : 2) : 0;
        return (edge.label * 3 + direction) * (vertices.length + 2) + (far === vertex ? 0 : far === twin ? 1 : far + 2);
      })
      .sort((a, b) => a - b);

  const areTwins = (a: number, b: number): boolean => {
    if (vertices[a] !== vertices[b] || incident[a].length !== incident[b].length) return false;
    if (incident[a].length > 0) {
      const far = otherEnd(edges[incident[a][0]], a);
      if (far !== a && far !== b && !incident[b].some((edge) => otherEnd(edges[edge], b) === far)) return false;
    }
    const other = view(b, a);
    return view(a, b).every((code, i) => code === other[i]);
  };

  const firsts: number[] = [];
  return vertices.map((_, vertex) => {
    const first = firsts.find((other) => areTwins(other, vertex));
    if (first === undefined) firsts.push(vertex);
    return first ?? vertex;
  });
}
