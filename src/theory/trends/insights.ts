// The thresholds of qualitative laws as concepts, each with what it saves.
import { goalsBits } from '../../logic/bits.js';
import { sum } from '../../logic/sums.js';
import { quantify } from '../../numeric/qualitative/q2.js';
import type { Signs } from '../../numeric/qualitative/sign-tree.js';
import { descriptionLength } from '../../numeric/score.js';
import { branchesOf, testsIn, withLeaves, type Tree } from '../../numeric/trees/tree.js';
import type { Concept, Insight } from '../theory.js';
import { conceptAt, conceptFor, landmarksIn, type Landmark } from './landmarks.js';
import { dataFor, type Question } from './learn-trends.js';
import type { Trend } from './trend.js';

export interface Naming {
  readonly known: readonly Concept[];
  readonly nameFor: (wanted: string, arity: number) => string;
  readonly step: number;
}

/** Those that shorten their trend's description of the steps that it was learned from. */
export function landmarkConcepts(
  trends: readonly Trend[],
  questions: readonly Question[],
  naming: Naming,
): { concepts: Concept[]; insights: Insight[] } {
  const [concepts, insights]: [Concept[], Insight[]] = [[], []];
  for (const trend of trends.filter(({ isRedundant }) => !isRedundant)) {
    const data = dataFor(trend, questions);
    if (!data) continue;
    const lengthOf = (tree: Trend['tree']): number =>
      descriptionLength({ ...data, body: { form: 'quantified', tree } }, data);
    for (const landmark of landmarksIn(testsIn(trend.tree), trend.inputs)) {
      if (conceptAt(landmark, [...naming.known, ...concepts])) continue;
      const concept = conceptFor(landmark, naming.nameFor);
      const signs = withLeaves(trend.tree, (leaf) => leaf.signs);
      const bitsBefore = Math.round(lengthOf(quantify(without(landmark, signs, trend), data)));
      const bitsAfter = Math.round(
        lengthOf(trend.tree) + goalsBits([concept.clauses[0].head, ...concept.clauses[0].body]),
      );
      if (bitsAfter >= bitsBefore) continue;
      concepts.push(concept);
      insights.push({
        predicate: `${concept.name}/${concept.sorts.length}`,
        origin: 'threshold',
        step: naming.step,
        bitsBefore,
        bitsAfter,
      });
    }
  }
  return { concepts, insights };
}

/** The tree with each fork at the landmark replaced by its larger side. */
function without(landmark: Landmark, tree: Tree<Signs>, trend: Trend): Tree<Signs> {
  if ('leaf' in tree) return tree;
  const { test } = tree;
  const [yes, no] = [tree.yes, tree.no].map((side) => without(landmark, side, trend));
  const isAtLandmark =
    'atMost' in test && test.atMost === landmark.threshold && trend.inputs[test.input] === landmark.measure;
  const rowsIn = (side: Tree<Signs>): number => sum(branchesOf(side).map(({ rows }) => rows));
  return isAtLandmark ? (rowsIn(yes) > rowsIn(no) ? yes : no) : { test, yes, no };
}
