// One set of controls for the record and for a live agent: at the end of the record, going on means a new step.
import { useLayoutEffect, useState } from 'preact/hooks';

/** Steps a second. */
export const SPEEDS = [1, 4, 15, 60, 1000];
/** Above this speed a replay skips steps, and does not draw more often. */
const MOST_FRAMES_A_SECOND = 15;

/** An agent that can take more steps. */
export interface Live {
  readonly running: boolean;
  run(speed: number): void;
  pause(): void;
  step(): void;
}

export interface Playback {
  readonly cursor: number;
  readonly atEnd: boolean;
  readonly playing: boolean;
  readonly speed: number;
  readonly seek: (step: number) => void;
  readonly forward: () => void;
  readonly toggle: () => void;
  readonly setSpeed: (speed: number) => void;
}

export function usePlayback(steps: number, live?: Live): Playback {
  // Infinity keeps to the end as the run grows.
  const [wanted, setWanted] = useState(Infinity);
  const [replaying, setReplaying] = useState(false);
  const [speed, setSpeed] = useState(SPEEDS[1]);
  const cursor = Math.min(wanted, steps);
  const atEnd = cursor === steps;
  const playing = replaying || live?.running === true;
  const seek = (step: number): void => setWanted(step >= steps ? Infinity : Math.max(0, step));

  useLayoutEffect(() => {
    if (!replaying) return undefined;
    if (atEnd) return setReplaying(false);
    const frames = Math.min(speed, MOST_FRAMES_A_SECOND);
    const timer = setTimeout(() => seek(cursor + Math.round(speed / frames)), 1000 / frames);
    return () => clearTimeout(timer);
  }, [replaying, cursor, speed]);

  return {
    cursor,
    atEnd,
    playing,
    speed,
    seek,
    forward: () => (atEnd ? live?.step() : seek(cursor + 1)),
    toggle() {
      if (playing) {
        setReplaying(false);
        live?.pause();
      } else if (atEnd && live) live.run(speed);
      else {
        if (atEnd) seek(0);
        setReplaying(true);
      }
    },
    setSpeed(next) {
      setSpeed(next);
      if (live?.running) live.run(next);
    },
  };
}
