// A model of the world as counts between the cells of a grid, and the best action in each cell.
import { increment, indices, memo } from '../../../logic/collections.js';
import { extent } from '../../../numeric/statistics.js';
import { Solution, type Option } from '../../../planning/values.js';
import { cellOf, cutsFor, type Cuts, type Reading } from './grid.js';

/** Looks about fifty steps ahead. After this many sweeps, what lies further counts for under 1%. */
const DISCOUNT = 0.98;
const SWEEPS = 250;

export interface Transition {
  readonly before: Reading;
  /** By its place in the list of actions. */
  readonly action: number;
  readonly reward: number;
  /** Absent if the world ended the episode. */
  readonly after?: Reading;
}

interface Tally {
  tries: number;
  rewards: number;
  readonly next: Map<number, number>;
}

export class Table {
  readonly cuts: Cuts;
  private readonly numbers = new Map<string, number>();
  private readonly tallies: Tally[][] = [];

  constructor(
    transitions: readonly Transition[],
    private readonly actions: number,
  ) {
    this.cuts = cutsFor(transitions.map(({ before }) => before));
    for (const transition of transitions) this.add(transition);
  }

  add({ before, action, reward, after }: Transition): void {
    const tally = this.tallies[this.numberOf(before)][action];
    tally.tries++;
    tally.rewards += reward;
    if (after) increment(tally.next, this.numberOf(after));
  }

  /** How often each action has been tried in the reading's cell. */
  triesAt(reading: Reading): number[] {
    return this.tallies[this.numberOf(reading)].map(({ tries }) => tries);
  }

  /** An action with fewer tries than `known` counts as the best there could be. With `known` at 0, one with none is left out. */
  policy(known: number): Record<string, number> {
    const [worst, best] = extent([0, ...this.tallies.flat().map(({ tries, rewards }) => rewards / (tries || 1))]);
    const optionOf = ({ tries, rewards, next }: Tally): Option => {
      if (tries < Math.max(1, known)) return { reward: (known > 0 ? best : worst) / (1 - DISCOUNT), next: [] };
      return {
        reward: rewards / tries,
        next: [...next].map(([state, count]) => ({ state, probability: count / tries })),
      };
    };
    const graph = this.tallies.map((tallies) => tallies.map(optionOf));
    const solution = new Solution(graph, { discount: DISCOUNT, tolerance: 1e-3, mostSweeps: SWEEPS });
    return Object.fromEntries([...this.numbers].map(([cell, number]) => [cell, solution.best(number)[0]]));
  }

  private numberOf(reading: Reading): number {
    const untried = (): Tally => ({ tries: 0, rewards: 0, next: new Map() });
    return memo(
      this.numbers,
      cellOf(reading, this.cuts),
      () => this.tallies.push(indices(this.actions).map(untried)) - 1,
    );
  }
}
