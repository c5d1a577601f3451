import type { World } from '../../src/index.js';
import type { Examination } from '../insight/judge.js';

export type OpenWorld = World & { close?(): unknown };

/** A world, and how to tell whether a theory of it is right. */
export interface Subject {
  readonly name: string;
  readonly open: () => OpenWorld | Promise<OpenWorld>;
  /** The world in which it is judged, where that is another: larger, or without misperception. */
  readonly openClean?: () => OpenWorld | Promise<OpenWorld>;
  readonly examination?: Examination | ((world: World) => Examination);
  /** Whether wrong rewards make a theory wrong. They are reported in any case. */
  readonly countsRewards?: boolean;
  /** The share that the true laws reach, where readings are wrong at random and cannot be had clean. */
  readonly ceiling?: number;
  /** Where no law can foresee what comes into view, play is judged instead: this is the best mean reward. */
  readonly bestReward?: () => number | Promise<number>;
  /** The command that serves it, if an outside judge of exact laws applies. */
  readonly exact?: string;
  /** Whether a run takes more than a few seconds. */
  readonly slow?: boolean;
}

export async function using<T>(open: Subject['open'], work: (world: World) => Promise<T>): Promise<T> {
  const world = await open();
  try {
    return await work(world);
  } finally {
    await world.close?.();
  }
}
