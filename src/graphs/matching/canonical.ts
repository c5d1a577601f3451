import { Budget } from '../../logic/budget.js';
import { mix } from '../../logic/hash.js';
import type { Pattern } from '../graph.js';
import { twinClasses } from './twins.js';

/** Work after which the least text so far stands. It takes hundreds of vertices and much symmetry to get there. */
const MOST_WORK = 3_000_000;

/** A text that two patterns share exactly if they are isomorphic. */
export function canonicalForm(pattern: Pattern, budget?: Budget): string {
  return canonicalOrder(pattern, budget).form;
}

/**
 * The canonical form, and the order of vertices that gives it. Vertices are coloured by their surroundings.
 * Where colours still tie, each tied vertex is singled out in turn, and the least resulting text wins.
 */
export function canonicalOrder(pattern: Pattern, budget = new Budget()): { form: string; order: readonly number[] } {
  const until = budget.spent + MOST_WORK;
  /** The choices that first led to each text. */
  const routes = new Map<string, readonly number[]>();
  let twins: readonly number[] | undefined;
  let least = { form: '', order: [0] };

  /** Returns the depth at which to go on. A text seen before shows a symmetry, and so that a whole branch is known. */
  function explore(colours: number[], route: readonly number[]): number {
    const order = refine(pattern, colours, budget);
    const tie = order.findIndex((vertex, i) => i > 0 && colours[vertex] === colours[order[i - 1]]);
    if (tie < 0) {
      const text = write(pattern, order);
      const earlier = routes.get(text);
      if (earlier) return route.findIndex((vertex, depth) => vertex !== earlier[depth]);
      routes.set(text, route);
      if (routes.size === 1 || text < least.form) least = { form: text, order };
      return route.length;
    }
    const classes = (twins ??= twinClasses(pattern));
    const tied = order.filter((vertex) => colours[vertex] === colours[order[tie]]);
    for (const twinClass of new Set(tied.map((vertex) => classes[vertex]))) {
      // Twins can trade places, so any order among them gives the same text.
      const chosen = tied.filter((vertex) => classes[vertex] === twinClass);
      const singled = [...colours];
      chosen.forEach((vertex, i) => (singled[vertex] = mix(colours[vertex], ~(i + route.length * order.length))));
      const depth = explore(singled, [...route, twinClass]);
      if (depth < route.length || budget.spent > until) return depth;
    }
    return route.length;
  }

  explore([...pattern.vertices], []);
  return least;
}

/** Mixes each vertex's neighbours into its colour until no class splits. Returns the vertices in order of colour. */
function refine({ edges }: Pattern, colours: number[], budget: Budget): number[] {
  const order = colours.map((_, vertex) => vertex);
  const around = colours.map(() => 0);
  for (let classes = 0, before = -1; classes > before && classes < order.length;) {
    for (const { from, to, label, directed } of edges) {
      const role = label * 4 + (from === to ? 3 : 0);
      around[from] = (around[from] + mix(colours[to], directed ? ~role : role)) | 0;
      around[to] = (around[to] + mix(colours[from], directed ? role + 1 : role)) | 0;
    }
    for (let vertex = 0; vertex < colours.length; vertex++) {
      colours[vertex] = mix(colours[vertex], around[vertex]) >> 1;
      around[vertex] = 0;
    }
    before = classes;
    classes = new Set(colours).size;
    budget.spend(4 * (edges.length + order.length));
  }
  return order.sort((a, b) => colours[a] - colours[b]);
}

function write({ vertices, edges }: Pattern, order: readonly number[]): string {
  const place = order.map(() => 0);
  order.forEach((vertex, i) => (place[vertex] = i));
  const codes = edges.map(({ from, to, label, directed }) => {
    const swap = !directed && place[from] > place[to];
    return (
      ((label * 2 + Number(directed)) * order.length + place[swap ? to : from]) * order.length + place[swap ? from : to]
    );
  });
  return `${order.map((vertex) => vertices[vertex]).join()};${codes.sort((a, b) => a - b).join()}`;
}
