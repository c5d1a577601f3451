import type { Budget } from '../../logic/budget.js';
import { encode, Labels } from '../coded-graph.js';
import { relabel, type Edge, type Pattern } from '../graph.js';
import { Host } from '../host.js';
import { Matcher } from './exact.js';

/** One pattern is asked about many others, so it is indexed once. */
const indexed = new WeakMap<Pattern, { host: Host; labels: Labels }>();

/** Whether `part` is a subgraph of `whole`. */
export function contains(whole: Pattern, part: Pattern, budget: Budget): boolean {
  if (part.vertices.length > whole.vertices.length || part.edges.length > whole.edges.length) return false;
  const endsOf = ({ vertices }: Pattern, { from, to }: Edge<number>): number => vertices[from] + vertices[to];
  const hasItsLike = (edge: Edge<number>): boolean =>
    whole.edges.some((other) => other.label === edge.label && endsOf(whole, other) === endsOf(part, edge));
  budget.spend(whole.edges.length);
  if (!part.edges.every(hasItsLike)) return false;

  let index = indexed.get(whole);
  if (!index) {
    const labels = new Labels();
    indexed.set(whole, (index = { host: new Host(encode(relabel(whole, String), labels)), labels }));
  }
  const { host, labels } = index;
  const matcher = new Matcher(
    host,
    relabel(part, (label) => labels.code(String(label))),
    budget,
  );
  return matcher.roots.some((root) => matcher.search(root));
}
