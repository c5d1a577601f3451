// A threshold that a tree finds becomes a predicate, which any law may then use.
import { termKey } from '../../logic/canonical.js';
import { argsOf, isVariable, literal, nameOf, substitute, type Literal, type Term } from '../../logic/term.js';
import { allRows } from '../../numeric/data.js';
import { decisionTree } from '../../numeric/trees/decision-tree.js';
import { testsIn, type Test } from '../../numeric/trees/tree.js';
import { Showing } from '../laws/changes.js';
import type { Inquiry, Source, Survey } from '../laws/inquiry.js';
import { isQuantity } from '../laws/signature.js';
import type { Concept } from '../theory.js';
import type { Gauges } from './gauges.js';
import { placeOf, VALUE, type Measure, type Trend } from './trend.js';
import { worksheetOf } from './worksheet.js';

const LEAST_STEPS = 8;
/** Of one action's tree, from the root on. */
const MOST_PROPOSED = 3;
/** An action's tree is grown again once its evidence, or the cost of its errors, has grown by this factor. */
const GROWTH = 1.3;

/** A value of a fact's number, above which things go otherwise. */
export interface Landmark {
  readonly measure: Measure;
  readonly threshold: number;
}

export function landmarksIn(tests: readonly Test[], inputs: readonly Measure[]): Landmark[] {
  const all = tests.flatMap((test) =>
    'atMost' in test && !inputs[test.input].isOfAction ? [{ measure: inputs[test.input], threshold: test.atMost }] : [],
  );
  return [...new Map(all.map((each) => [`${each.measure.key} ${each.threshold}`, each])).values()];
}

/** `weight_above_4_5(A0) :- weight(A0, Value), Value > 4.5`. */
export function conceptFor(landmark: Landmark, nameFor: Survey['nameFor']): Concept {
  const { pattern, sorts } = landmark.measure;
  const { part } = placeOf(landmark.measure);
  const isOwn = (_: unknown, column: number): boolean => isArgument(argsOf(pattern)[column]);
  const entities = argsOf(pattern).filter(isOwn);
  const number = String(landmark.threshold).replace(/^-/, 'minus_').replaceAll(/\W/g, '_');
  const words = [nameOf(pattern), ...(part === undefined ? [] : [part + 1]), 'above', number];
  const name = nameFor(words.join('_'), entities.length);
  const clauses = [{ head: literal(name, entities), body: bodyOf(landmark) }];
  return { name, sorts: sorts.filter(isOwn), clauses, origin: 'threshold' };
}

/** The concept that is defined by this landmark, if there is one. */
export function conceptAt<T extends Concept>({ measure, threshold }: Landmark, concepts: readonly T[]): T | undefined {
  return concepts.find((each) => isAbout(measure, each) && argsOf(each.clauses[0].body[1])[1] === threshold);
}

function isAbout({ pattern }: Measure, { origin, clauses }: Concept): boolean {
  const [reading, comparison, more] = clauses[0]?.body ?? [];
  if (origin !== 'threshold' || !comparison || more || nameOf(comparison) !== '>') return false;
  // Printing renames the variables.
  const [value] = argsOf(comparison);
  const shapeOf = (goal: Literal, marked: Term): string =>
    termKey(substitute(goal, (name) => (isVariable(marked) && name === marked.name ? '$value' : '_')));
  return shapeOf(reading, value) === shapeOf(pattern, VALUE);
}

function bodyOf({ measure, threshold }: Landmark): Literal[] {
  return [measure.pattern, literal('>', [VALUE, threshold])];
}

export function isArgument(term: Term): boolean {
  return isVariable(term) && /^A\d+$/.test(term.name);
}

/** Proposes the thresholds of a tree that tells each action's outcomes apart, and those of the qualitative laws. */
export function landmarkSource(gauges: Gauges, trendsNow: () => readonly Trend[]): Source {
  const sizes = new Map<string, readonly number[]>();
  return function* ({ inquiries, concepts, nameFor }) {
    for (const inquiry of inquiries) {
      const [now, last] = [[inquiry.evidence.length, inquiry.errorBits], sizes.get(inquiry.action) ?? [0, 0]];
      if (inquiry.evidence.length < LEAST_STEPS || now.every((size, i) => size <= GROWTH * last[i])) continue;
      sizes.set(inquiry.action, now);
      const own = outcomeLandmarks(inquiry, gauges);
      const known = own.length > 0 ? trendsNow().flatMap(({ tree, inputs }) => landmarksIn(testsIn(tree), inputs)) : [];
      for (const landmark of [...known, ...own].filter((each) => !conceptAt(each, concepts))) {
        // It may stand in for an earlier estimate of itself, or for a cause that was thought to be hidden.
        const rivals = concepts.filter((each) => each.origin === 'history' || isAbout(landmark.measure, each));
        for (const replaces of rivals.length > 0 ? [rivals, []] : [[]])
          yield { concepts: [conceptFor(landmark, nameFor)], replaces };
      }
    }
  };
}

/** An outcome is the set of predicates without numbers that a step adds to and deletes from. */
function outcomeLandmarks({ evidence, signature }: Inquiry, gauges: Gauges): Landmark[] {
  const outcomes = evidence.map((step) => {
    const plain = new Showing(step, signature)
      .changes()
      .filter(({ atom }) => !signature.perceived.get(atom.predicate)?.some(isQuantity));
    return [...new Set(plain.map(({ added, atom }) => `${added} ${atom.predicate}`))].sort().join();
  });
  const labels = [...new Set(outcomes)];
  if (labels.length < 2) return [];
  const entries = evidence.map(({ before, action }, i) => ({
    cells: gauges.before(before, action),
    value: labels.indexOf(outcomes[i]),
  }));
  const { inputs, data } = worksheetOf(entries, gauges.symbols);
  if (allRows(data).length < LEAST_STEPS) return [];
  return landmarksIn(testsIn(decisionTree({ ...data, target: { ...data.target, labels } })), inputs).slice(
    0,
    MOST_PROPOSED,
  );
}
