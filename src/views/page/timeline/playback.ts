// One set of controls for the record and for a live agent: at the end of the record, going on means a new step.
import { useLayoutEffect, useState } from 'preact/hooks';
import { cheapest } from '../../../logic/collections.js';
import { REEL_STEPS } from '../../trace.js';
import type { RunSource } from './frames.js';

/** Steps a second. */
export const SPEEDS = [1, 4, 15, 60, 1000];
export const USUAL_SPEED = SPEEDS[1];
/** Above this speed a replay skips steps, and does not draw more often. */
const MOST_FRAMES_A_SECOND = 15;

/** An agent that can take more steps. */
export interface Live {
  /** 0 while it is paused. */
  readonly speed: number;
  run(speed: number): void;
  pause(): void;
  step(): void;
}

export interface Playback {
  readonly cursor: number;
  /** Whether the cursor was sent to a step that is not kept. */
  readonly hasSkipped: boolean;
  readonly atEnd: boolean;
  readonly playing: boolean;
  readonly speed: number;
  readonly seek: (step: number) => void;
  readonly back: () => void;
  readonly forward: () => void;
  readonly toggle: () => void;
  readonly setSpeed: (speed: number) => void;
}

export function usePlayback(steps: number, { kept = [] }: RunSource, live?: Live): Playback {
  // Infinity keeps to the end as the run grows.
  const [wanted, setWanted] = useState(Infinity);
  const [replaying, setReplaying] = useState(false);
  const [hasSkipped, setSkipped] = useState(false);
  const [chosenSpeed, setSpeed] = useState(USUAL_SPEED);
  const speed = live?.speed || chosenSpeed;
  const cursor = Math.min(wanted, steps);
  const atEnd = cursor === steps;
  const playing = replaying || Boolean(live?.speed);
  /** To the nearest step that is kept, among those that `suits` allows. */
  const go = (target: number, suits: (step: number) => boolean = () => true): void => {
    const step = Math.max(0, Math.min(target, steps));
    const near = kept
      .map((reel) => Math.max(reel * REEL_STEPS, Math.min(step, (reel + 1) * REEL_STEPS - 1)))
      .filter(suits);
    const reached = near.length > 0 ? cheapest(near, (each) => Math.abs(each - step)) : step;
    setSkipped(reached !== step);
    setWanted(reached >= steps ? Infinity : reached);
  };
  const move = (by: number): void => go(cursor + by, (step) => Math.sign(step - cursor) === Math.sign(by));

  useLayoutEffect(() => {
    if (!replaying) return undefined;
    if (atEnd) return setReplaying(false);
    const frames = Math.min(speed, MOST_FRAMES_A_SECOND);
    const timer = setTimeout(() => move(Math.round(speed / frames)), 1000 / frames);
    return () => clearTimeout(timer);
  }, [replaying, cursor, speed]);

  return {
    cursor,
    atEnd,
    playing,
    speed,
    hasSkipped,
    seek: (step) => go(step),
    back: () => move(-1),
    forward: () => (atEnd ? live?.step() : move(1)),
    toggle() {
      if (playing) {
        setReplaying(false);
        live?.pause();
      } else if (atEnd && live) live.run(speed);
      else {
        if (atEnd) go(0);
        setReplaying(true);
      }
    },
    setSpeed(next) {
      setSpeed(next);
      if (live?.speed) live.run(next);
    },
  };
}
