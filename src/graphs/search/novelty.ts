import type { Pattern } from '../graph.js';
import { contains } from '../matching/contains.js';
import { instancesAt } from '../matching/instances.js';
import { coveredEdges } from '../measure/compress.js';
import type { Candidate } from './candidate.js';
import type { Context } from './context.js';
import type { Scored } from './score.js';

/** Instances that are looked at to tell whether a pattern mostly repeats better ones. */
const SAMPLED_INSTANCES = 32;

/** Tells whether a candidate is neither part nor extension of a chosen pattern, and lies mostly on other edges. */
export function noveltyTest(
  context: Context,
  chosen: readonly Scored[],
): (candidate: Pick<Candidate, 'pattern' | 'rows'>) => boolean {
  const { host } = context;
  const covered = coveredEdges(
    host.graph,
    chosen.flatMap(({ instances }) => instances),
  );
  return ({ pattern, rows }) => {
    const width = pattern.vertices.length;
    const stride = width * Math.ceil(rows.length / width / SAMPLED_INSTANCES);
    const sample: number[] = [];
    for (let row = 0; row < rows.length; row += stride) sample.push(...rows.subarray(row, row + width));
    const edges = instancesAt(host, pattern, sample).flatMap((instance) => instance.edges);
    if (2 * edges.filter((edge) => covered[edge]).length > edges.length) return false;
    return !chosen.some((other) => areNested(context, other.pattern, pattern));
  };
}

function areNested({ budget }: Context, a: Pattern, b: Pattern): boolean {
  return contains(a, b, budget) || contains(b, a, budget);
}
