import type { Action, Fact } from '../agent/world.js';
import { cutShort, tupleText } from './tuples.js';

const FACTS_SHOWN = 6;

export interface PlayedStep {
  /** Counted from 1, as is the step. */
  readonly episode: number;
  readonly step: number;
  readonly goal?: readonly Fact[];
  readonly action: Action;
  readonly reason: string;
  readonly added: readonly Fact[];
  readonly deleted: readonly Fact[];
  readonly reward: number;
  readonly solved: boolean;
}

export function stepLines({
  episode,
  step,
  goal,
  action,
  reason,
  added,
  deleted,
  reward,
  solved,
}: PlayedStep): string[] {
  const told = (facts: readonly Fact[]): string => cutShort(facts, FACTS_SHOWN, tupleText).join(', ');
  const results = [
    added.length > 0 && `added ${told(added)}`,
    deleted.length > 0 && `deleted ${told(deleted)}`,
    added.length + deleted.length === 0 && 'no change',
    reward !== 0 && `reward ${reward}`,
    solved && 'solved',
  ];
  return [
    ...(step === 1 ? [`Episode ${episode}${goal?.length ? `, with the goal ${told(goal)}` : ''}`] : []),
    `${String(step).padStart(4)}. ${tupleText(action)}, ${reason}`,
    `      ${results.filter(Boolean).join('; ')}`,
  ];
}
