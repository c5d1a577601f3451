// Generated graphs for the benchmark and the tests.
import type { Edge, Graph } from '../../src/graphs/graph.js';
import { Random } from '../../src/logic/random.js';

export interface Recipe {
  readonly seed: number;
  readonly edges: number;
  /** Vertices of the planted pattern. */
  readonly size: number;
  /** Edges of the pattern beyond a tree's. */
  readonly cycles?: number;
  /** The share of all edges that lie in copies. */
  readonly share?: number;
  readonly edgesPerVertex?: number;
  readonly vertexLabels?: number;
  readonly edgeLabels?: number;
  readonly directed?: boolean;
  /** Outside the copies, a few labels are far commoner than the rest. */
  readonly skewedLabels?: boolean;
  /** Outside the copies, a few vertices have far more edges than the rest. */
  readonly hubs?: boolean;
  /** The share of copies with one wrong label. */
  readonly damaged?: number;
}

export interface Planted {
  readonly graph: Graph;
  readonly pattern: Graph;
  /** The vertices of each copy. */
  readonly copies: number[][];
}

/** Copies of a random connected pattern, among random edges that also run through the copies. */
export function planted(recipe: Recipe): Planted {
  const {
    size,
    cycles = 2,
    share = 0.4,
    edgesPerVertex = 1.5,
    vertexLabels = 10,
    edgeLabels = 5,
    directed = true,
  } = recipe;
  const random = new Random(recipe.seed);
  const skewed = (count: number): number => Math.floor(count * random.between(0, 1) ** 3);
  const background = (count: number): number => (recipe.skewedLabels ? skewed(count) : random.int(count));

  const links = Array.from({ length: size - 1 }, (_, i) => random.shuffled([i + 1, random.int(i + 1)]));
  while (links.length < Math.min(size - 1 + cycles, (size * (size - 1)) / 2)) {
    const [a, b] = [random.int(size), random.int(size)];
    if (a !== b && !links.some((link) => link.includes(a) && link.includes(b))) links.push([a, b]);
  }
  const pattern = {
    vertices: Array.from({ length: size }, () => `v${random.int(vertexLabels)}`),
    edges: links.map(([from, to]) => ({ from, to, label: `e${random.int(edgeLabels)}`, directed })),
  };

  const count = Math.floor((share * recipe.edges) / links.length);
  const order = Math.max(count * size, Math.round(recipe.edges / edgesPerVertex));
  const vertices = Array.from({ length: order }, () => `v${background(vertexLabels)}`);
  const places = random.shuffled([...vertices.keys()]);
  const edges: Edge[] = [];
  const copies = Array.from({ length: count }, (_, n) => {
    const copy = places.slice(n * size, (n + 1) * size);
    const wrong = n < count * (recipe.damaged ?? 0) ? random.int(size + links.length) : -1;
    const another = (label: string, labels: number): string =>
      `${label[0]}${(Number(label.slice(1)) + 1 + random.int(labels - 1)) % labels}`;
    pattern.vertices.forEach((label, i) => (vertices[copy[i]] = i === wrong ? another(label, vertexLabels) : label));
    pattern.edges.forEach(({ from, to, label }, i) => {
      edges.push({
        from: copy[from],
        to: copy[to],
        label: size + i === wrong ? another(label, edgeLabels) : label,
        directed,
      });
    });
    return copy;
  });
  while (edges.length < recipe.edges) {
    const [from, to] = random.shuffled([recipe.hubs ? skewed(order) : random.int(order), random.int(order)]);
    if (from !== to) edges.push({ from, to, label: `e${background(edgeLabels)}`, directed });
  }
  return { graph: { vertices, edges: random.shuffled(edges) }, pattern, copies };
}

function unlabelled(order: number, links: readonly (readonly number[])[]): Graph {
  return {
    vertices: Array.from({ length: order }, () => 'a'),
    edges: links.map(([from, to]) => ({ from, to, label: 'b', directed: false })),
  };
}

export function star(leaves: number): Graph {
  return unlabelled(
    leaves + 1,
    Array.from({ length: leaves }, (_, leaf) => [0, leaf + 1]),
  );
}

export function clique(order: number): Graph {
  const links = [];
  for (let a = 0; a < order; a++) for (let b = a + 1; b < order; b++) links.push([a, b]);
  return unlabelled(order, links);
}

export function grid(side: number): Graph {
  const links = [];
  for (let cell = 0; cell < side * side; cell++) {
    if ((cell + 1) % side > 0) links.push([cell, cell + 1]);
    if (cell + side < side * side) links.push([cell, cell + side]);
  }
  return unlabelled(side * side, links);
}

export function repeated({ vertices, edges }: Graph, times: number): Graph {
  const offsets = Array.from({ length: times }, (_, copy) => copy * vertices.length);
  return {
    vertices: offsets.flatMap(() => vertices),
    edges: offsets.flatMap((offset) =>
      edges.map((edge) => ({ ...edge, from: edge.from + offset, to: edge.to + offset })),
    ),
  };
}
