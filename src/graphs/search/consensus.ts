import type { Pattern } from '../graph.js';
import { anchorOf, instancesAt, rowsOf, type Instance } from '../matching/instances.js';
import { coversOf } from '../measure/cover.js';
import type { Context } from './context.js';
import { disjointRows, type Embeddings } from './embeddings.js';
import { extensionsOf, type Extension } from './extensions.js';
import { extendPattern, withEdges, withVertex } from './grow.js';
import { completed, scoreInstances, withNearInstances, type Scored } from './score.js';
import { Surprise } from './surprise.js';

/** The share of instances that must have an edge before it joins the pattern. Half may be damaged, and counts vary. */
const INEXACT = { quorum: 1 / 3, setbacks: 4 };
/** Without a threshold the instances that lack the edge are lost, so nearly all must have it. */
const EXACT = { quorum: 0.85, setbacks: 1 };
/** Nats by which an edge that only a minority has must beat chance. Two of five instances often agree by accident. */
const MINORITY_SURPRISE = 8;
/** This may take several times the effort of the search, since it goes on only while it gains. */
const EFFORT_FACTOR = 8;

interface Grown extends Omit<Scored, 'value'> {
  readonly estimate: number;
}

/**
 * Adds the edge on which most instances agree, matches again, and so on, and returns the best pattern on the way.
 * This completes a pattern that the search had no work left for. With a threshold it also puts together a pattern
 * whose copies are damaged, of which exact search sees only fragments.
 */
export function growByConsensus(context: Context, start: Scored): Scored {
  const { host, settings, budget } = context;
  const isExact = settings.threshold === 0;
  if (settings.quick || (isExact && (settings.overlap || settings.measure === 'setcover'))) return start;
  const rule = isExact ? EXACT : INEXACT;
  const until = budget.spent + EFFORT_FACTOR * context.effort;

  let best = matched(context, start.pattern, start.instances);
  for (let last = best, setbacks = 0; setbacks <= rule.setbacks && budget.spent < until && !budget.exhausted;) {
    const extension = agreedExtension(context, last, rule.quorum);
    if (!extension) break;
    const pattern = extendPattern(host, last.pattern, extension);
    const exact = asEmbeddings(
      last.pattern,
      last.instances.filter(({ cost }) => cost === 0),
    );
    const grown =
      extension.to < exact.width ? withEdges(context, exact, [extension]) : withVertex(context, exact, extension);
    const next = matched(
      context,
      pattern,
      instancesAt(host, pattern, completed(context, pattern, disjointRows(grown))),
    );
    setbacks = next.estimate > last.estimate ? 0 : setbacks + 1;
    if (next.estimate > best.estimate) best = next;
    last = next;
  }
  if (best.instances === start.instances) return start;
  const scored = scoreInstances(context, best.pattern, best.instances);
  return isExact && scored.value < start.value ? start : scored;
}

function matched(context: Context, pattern: Pattern, exact: readonly Instance[]): Grown {
  const { host, measure, settings } = context;
  const instances = withNearInstances(context, pattern, exact);
  const covers = coversOf(host, instances);
  if (covers[0].instances < settings.minInstances) return { pattern, instances, estimate: 0 };
  const estimate =
    settings.measure === 'setcover'
      ? measure.value(pattern, instances)
      : measure.estimate(pattern.vertices.length, pattern.edges.length, covers);
  return { pattern, instances, estimate };
}

function asEmbeddings({ vertices }: Pattern, instances: readonly Instance[]): Embeddings {
  const groupStart = Int32Array.from({ length: instances.length + 1 }, (_, n) => n);
  return { width: vertices.length, rows: rowsOf(instances), groupStart, groups: instances.length, complete: false };
}

/** The further edge that most instances have, if enough do. */
function agreedExtension(context: Context, { pattern, instances }: Grown, quorum: number): Extension | undefined {
  const { host, settings } = context;
  if (pattern.edges.length >= settings.maxEdges) return undefined;
  const positive = instances.filter((instance) => !host.negative[anchorOf(instance)]);
  const damaged = positive.filter(({ cost }) => cost > 0).length;
  const isFurther = ({ from, to, kind, support }: Extension): boolean => {
    const { nearLabel, farLabel } = host.describe(kind);
    if (nearLabel !== pattern.vertices[from]) return false;
    if (to === pattern.vertices.length) return to < settings.maxsize;
    // Between two joined vertices it may be a damaged copy of their edge, unless exact instances have it too.
    const joined = pattern.edges.some(
      (edge) => Math.min(edge.from, edge.to) === from && Math.max(edge.from, edge.to) === to,
    );
    return farLabel === pattern.vertices[to] && (!joined || support[0] > damaged);
  };
  const surprise = new Surprise(host, pattern);
  const isAgreed = (extension: Extension): boolean => {
    const share = extension.support[0] / positive.length;
    return share >= quorum && (share > 0.5 || surprise.of(extension, extension.hits) >= MINORITY_SURPRISE);
  };
  return extensionsOf(context, pattern, asEmbeddings(pattern, positive), surprise)
    .filter((extension) => isAgreed(extension) && isFurther(extension))
    .sort((a, b) => b.support[0] - a.support[0] || a.to - b.to)[0];
}
