// Proposes thresholds: those of trees that tell outcomes apart, and those of the qualitative laws.
import { decisionTree } from '../../numeric/trees/decision-tree.js';
import { testsIn } from '../../numeric/trees/tree.js';
import { Showing } from '../laws/changes.js';
import type { Inquiry, Source } from '../laws/inquiry.js';
import { isQuantity } from '../laws/signature.js';
import type { Cells, Gauges } from './gauges.js';
import { conceptAt, conceptFor, isAbout, landmarksIn, type Landmark } from './landmarks.js';
import type { Trend } from './trend.js';
import { worksheetOf } from './worksheet.js';

const LEAST_STEPS = 8;
/** Of one tree, from the root on. */
const MOST_PROPOSED = 3;
/** An action's trees are grown again once its evidence, or the cost of its errors, has grown by this factor. */
const GROWTH = 1.3;

export function landmarkSource(gauges: Gauges, trendsNow: () => readonly Trend[]): Source {
  const sizes = new Map<string, readonly number[]>();
  const hasGrown = ({ action, evidence, errorBits }: Inquiry & { errorBits: number }): boolean => {
    const [now, last] = [[evidence.length, errorBits], sizes.get(action) ?? [0, 0]];
    if (now.every((size, i) => size <= GROWTH * last[i])) return false;
    sizes.set(action, now);
    return true;
  };
  return function* ({ inquiries, concepts, nameFor }) {
    const grown = inquiries.filter(hasGrown);
    const found = grown.flatMap((each) => outcomeLandmarks(each, gauges));
    // A trend's threshold can serve another law only where some law depends on a number.
    const known = found.length > 0 ? trendsNow().flatMap(({ tree, inputs }) => landmarksIn(testsIn(tree), inputs)) : [];
    for (const landmark of [...known, ...found].filter((each) => !conceptAt(each, concepts))) {
      // It may stand in for an earlier estimate of itself, or for a cause that was thought to be hidden.
      const rivals = concepts.filter((each) => each.origin === 'history' || isAbout(landmark.measure, each));
      for (const replaces of rivals.length > 0 ? [rivals, []] : [[]])
        yield { concepts: [conceptFor(landmark, nameFor)], replaces };
    }
  };
}

/** An outcome is the set of predicates without numbers that a step adds to and deletes from. */
function outcomeLandmarks({ evidence, signature }: Inquiry, gauges: Gauges): Landmark[] {
  const outcomes = evidence.map((step) => {
    const changes = new Showing(step, signature).changes();
    const plain = changes.filter(({ atom }) => !signature.perceived.get(atom.predicate)?.some(isQuantity));
    return [...new Set(plain.map(({ added, atom }) => `${added} ${atom.predicate}`))].sort().join();
  });
  return landmarksBetween(outcomes, (i) => gauges.before(evidence[i].before, evidence[i].action), gauges);
}

/** The thresholds of a decision tree for these classes. */
function landmarksBetween(classes: readonly string[], cellsAt: (index: number) => Cells, gauges: Gauges): Landmark[] {
  const labels = [...new Set(classes)];
  if (labels.length < 2) return [];
  const { inputs, data } = worksheetOf(
    classes.map((each, i) => ({ cells: cellsAt(i), value: labels.indexOf(each) })),
    gauges.symbols,
  );
  if (data.target.values.length < LEAST_STEPS) return [];
  const tree = decisionTree({ ...data, target: { ...data.target, labels } });
  return landmarksIn(testsIn(tree), inputs).slice(0, MOST_PROPOSED);
}
