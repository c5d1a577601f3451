// Sights as seen through a few relevant features, and what each move is expected to do among them.
import { grouped, memo } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import type { Features } from './features.js';
import type { Transition } from './tally.js';
import type { Move, Sight } from './sights.js';
import { leafFor, testsIn, treeOf, type Leaf, type Tree } from './tree.js';
import { featuresOf, type Trial } from './trials.js';

/** With this much evidence from similar states, that from less similar ones is left out. */
const ENOUGH = 4;

export class Abstraction {
  private readonly trees = new Map<string, Tree>();
  private readonly states = new WeakMap<Sight, string>();
  private readonly known = new Map<Leaf, Map<string, Transition[]>>();
  private readonly tested = new Map<string, ReadonlySet<number>>();

  constructor(
    /** Features of sights. Those that agree in these are in one state. */
    readonly relevant: readonly number[],
    /** By the kind of move, as are the guards. */
    readonly trials: ReadonlyMap<string, readonly Trial[]>,
    private readonly guards: ReadonlyMap<string, readonly number[] | undefined>,
    private readonly features: Features,
    /** Whether outcomes may be predicted by other features too. */
    open = false,
  ) {
    for (const [kind, own] of trials) {
      const testable = [...new Set(own.flatMap(({ before }) => [...before]))]
        .filter((id) => open || relevant.includes(features.plainOf(id)))
        .sort((a, b) => features.size(a) - features.size(b) || a - b);
      const tree = treeOf(own, { relevant, testable, size: (id) => features.size(id) }, guards.get(kind));
      this.trees.set(kind, tree);
      this.tested.set(kind, new Set([...(guards.get(kind) ?? []), ...testsIn(tree)]));
    }
  }

  /** The features by which the move's outcome is predicted in this sight. */
  testsFor(sight: Sight, move: Move): number[] {
    const tree = this.trees.get(move.kind);
    return tree ? testsIn(tree, featuresOf(sight, move)) : [];
  }

  stateOf(sight: Sight): string {
    return memo(this.states, sight, () => this.relevant.map((id) => Number(featuresOf(sight).has(id))).join(''));
  }

  /** The move with only those traits that bear on its outcome. */
  plain(move: Move): Move {
    return { ...move, traits: move.traits.filter((id) => this.tested.get(move.kind)?.has(id)) };
  }

  traitsTested(kind: string): number[] {
    return [...(this.tested.get(kind) ?? [])].filter((id) => this.features.all[id].argument !== undefined);
  }

  /** Nothing, for a kind of move that was never made. */
  leafFor(sight: Sight, move: Move): Leaf | undefined {
    const tree = this.trees.get(move.kind);
    return tree && leafFor(tree, featuresOf(sight, move));
  }

  /** The transitions that say best what the move will do. It is one array for all sights that it cannot tell apart. */
  precedents(sight: Sight, move: Move): readonly Transition[] {
    const [leaf, features] = [this.leafFor(sight, move), featuresOf(sight, move)];
    if (!leaf) return [];
    const mayWin = this.guards.get(move.kind)?.every((id) => features.has(id)) ?? false;
    const known = memo(this.known, leaf, () => new Map<string, Transition[]>());
    return memo(known, `${mayWin} ${this.stateOf(sight)}`, () => this.nearest(leaf, features, mayWin));
  }

  /** Of the leaf's trials, those that agree most in what it keeps, and among them in the other relevant features. */
  private nearest({ trials, kept }: Leaf, features: ReadonlySet<number>, mayWin: boolean): Transition[] {
    const distance = (ids: readonly number[], { before }: Trial): number =>
      ids.filter((id) => before.has(id) !== features.has(id)).length;
    const possible = trials.filter(({ transition }) => mayWin || !transition.wins);
    const [agreeing = []] = inOrderOf(possible, (trial) => distance(kept, trial));
    const found: Transition[] = [];
    for (const alike of inOrderOf(agreeing, (trial) => distance(this.relevant, trial))) {
      found.push(...alike.map(({ transition }) => transition));
      if (sumBy(found, ({ episodes }) => episodes) >= ENOUGH) break;
    }
    return found;
  }
}

/** Groups of equal measure, the least first. */
function inOrderOf<T>(items: readonly T[], measure: (item: T) => number): T[][] {
  return [...grouped(items, measure)].sort(([a], [b]) => a - b).map(([, alike]) => alike);
}
