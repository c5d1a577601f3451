// The record as the world sent it or, of a long one, a fair sample.
import type { Action, Fact, Observation } from '../../agent/world.js';
import { Random } from '../../logic/random.js';
import { sumBy } from '../../logic/sums.js';

/** In facts. It holds about 10,000 steps of a dozen facts. */
export const MOST_WEIGHT = 600_000;
/** What a run that was told to stop may audit. */
export const HURRIED_WEIGHT = 60_000;
/** What a step costs beside its facts. */
const STEP_WEIGHT = 50;
/** A long episode is sampled in pieces, of which a sample has at least this many. */
const LEAST_PIECES = 30;

interface Step {
  readonly action: Action;
  readonly observation: Observation;
}

/** An episode, or a part of a long one. */
export interface Stretch {
  /** Counted from 1. */
  readonly episode: number;
  /** The steps of its episode that came before it. */
  readonly offset: number;
  /** The steps of the whole record that came before it. */
  readonly earlier: number;
  /** With the goal that stood then. */
  readonly start: Observation;
  readonly steps: Step[];
}

interface Piece extends Stretch {
  /** The lowest lots are kept. */
  readonly lot: number;
  weight: number;
}

export class RecordSample {
  /** Of the whole record. */
  steps = 0;
  private pieces: Piece[] = [];
  private readonly random = new Random(0);
  private weight = 0;
  private open?: Piece;
  private goal?: readonly Fact[];

  get isEmpty(): boolean {
    return this.open === undefined;
  }

  /** Without an action, the observation begins an episode. */
  add(observation: Observation, action?: Action): void {
    const { open } = this;
    this.goal = observation.goal ?? (action && this.goal);
    if (!action) return this.begin((open?.episode ?? 0) + 1, 0, observation);
    open!.steps.push({ action, observation });
    open!.weight += observation.facts.length + STEP_WEIGHT;
    this.steps++;
    if (open!.weight > MOST_WEIGHT / LEAST_PIECES)
      this.begin(open!.episode, open!.offset + open!.steps.length, observation);
  }

  /** In the order of the record. Pieces that follow each other are joined, so that they share their history. */
  stretches(mostWeight = MOST_WEIGHT): Stretch[] {
    const stretches: Stretch[] = [];
    for (const piece of drawn([...this.pieces, ...(this.open ? [this.open] : [])], mostWeight)) {
      const last = stretches.at(-1);
      if (last?.episode === piece.episode && last.offset + last.steps.length === piece.offset)
        last.steps.push(...piece.steps);
      else if (piece.steps.length > 0) stretches.push({ ...piece, steps: [...piece.steps] });
    }
    return stretches;
  }

  private begin(episode: number, offset: number, observation: Observation): void {
    if (this.open) this.pieces.push(this.open);
    this.weight += this.open?.weight ?? 0;
    if (this.weight > 1.5 * MOST_WEIGHT) {
      this.pieces = drawn(this.pieces, 1.1 * MOST_WEIGHT);
      this.weight = 1.1 * MOST_WEIGHT;
    }
    const start = { ...observation, goal: this.goal };
    this.open = { episode, offset, earlier: this.steps, start, steps: [], lot: this.random.between(0, 1), weight: 0 };
  }
}

/** A measure of the time and memory that it takes, in facts. */
export function weightOf({ steps }: Stretch): number {
  return sumBy(steps, ({ observation }) => observation.facts.length + STEP_WEIGHT);
}

/** By lot, until they weigh enough. */
function drawn(pieces: readonly Piece[], mostWeight: number): Piece[] {
  let room = mostWeight;
  const kept = new Set(pieces.toSorted((a, b) => a.lot - b.lot).filter(({ weight }) => (room -= weight) + weight > 0));
  return pieces.filter((piece) => kept.has(piece));
}
