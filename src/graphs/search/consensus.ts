import type { Pattern } from '../graph.js';
import { instancesAt, rowsOf, type Instance } from '../matching/instances.js';
import { coversOf } from '../measure/cover.js';
import type { Context } from './context.js';
import { extensionsOf } from './extensions.js';
import { extendPattern } from './grow.js';
import { completed, scoreInstances, withNearInstances, type Scored } from './score.js';

/** The share of instances that must have an edge before it joins the pattern. Half may be damaged, and counts vary. */
const QUORUM = 1 / 3;
/** Edges that may be added in a row without a gain: a pattern must reach some size before the threshold allows anything. */
const SETBACKS = 4;
/** Inexact matching may take this many times the effort of the exact search. */
const EFFORT_FACTOR = 8;

/**
 * Exact search sees only fragments of a pattern whose copies are damaged. This matches a fragment inexactly,
 * adds the edge on which most instances agree, matches again, and so on. It returns the best pattern on the way.
 */
export function growByConsensus(context: Context, start: Scored): Scored {
  const { host, measure, settings, budget } = context;
  if (settings.threshold === 0 || settings.quick) return start;
  const until = budget.spent + EFFORT_FACTOR * context.effort;
  const assess = (pattern: Pattern, exact: readonly Instance[]) => {
    const instances = withNearInstances(context, pattern, exact);
    const covers = coversOf(host, instances);
    const estimate =
      settings.measure === 'setcover'
        ? measure.value(pattern, instances)
        : measure.estimate(pattern.vertices.length, pattern.edges.length, covers);
    return { pattern, instances, estimate: covers[0].instances < settings.minInstances ? 0 : estimate };
  };

  let best = assess(start.pattern, start.instances);
  for (let last = best, setbacks = 0; setbacks <= SETBACKS && budget.spent < until && !budget.exhausted; setbacks++) {
    const pattern = agreedExtension(context, last.pattern, last.instances);
    if (!pattern) break;
    const next = assess(pattern, instancesAt(host, pattern, completed(context, pattern, new Int32Array())));
    if (next.estimate > last.estimate) setbacks = -1;
    if (next.estimate > best.estimate) best = next;
    last = next;
  }
  return scoreInstances(context, best.pattern, best.instances);
}

/** The pattern with the edge that most of these instances have, if enough do. */
function agreedExtension(context: Context, pattern: Pattern, instances: readonly Instance[]): Pattern | undefined {
  const { host, settings } = context;
  const width = pattern.vertices.length;
  if (pattern.edges.length >= settings.maxEdges) return undefined;
  const groupStart = Int32Array.from({ length: instances.length + 1 }, (_, n) => n);
  const embeddings = { width, rows: rowsOf(instances), groupStart, groups: instances.length, complete: false };
  const quorum = Math.max(2, QUORUM * coversOf(host, instances)[0].instances);
  const [agreed] = extensionsOf(context, pattern, embeddings)
    .filter(({ from, to, kind, support }) => {
      if (support[0] < quorum) return false;
      const { nearLabel, farLabel } = host.describe(kind);
      if (nearLabel !== pattern.vertices[from]) return false;
      if (to === width) return width < settings.maxsize;
      // Between two joined vertices it may be a damaged copy of their edge, unless exact instances have it too.
      const joined = pattern.edges.some(
        (edge) => Math.min(edge.from, edge.to) === from && Math.max(edge.from, edge.to) === to,
      );
      return (
        farLabel === pattern.vertices[to] && (!joined || support[0] > instances.filter(({ cost }) => cost > 0).length)
      );
    })
    .sort((a, b) => b.support[0] - a.support[0]);
  return agreed && extendPattern(host, pattern, agreed);
}
