import type { Episode } from '../life.js';

/** The theory must have stood this long, and for this share of the run. */
const QUIET_STEPS = 30;
const QUIET_SHARE = 0.25;
const SOUND_EPISODES = 2;
/** Without a goal or reward ever reached, it goes on looking for this long after the last surprise. */
const FRUITLESS_STEPS = { stated: 2000, unknown: 200 };
/** Where surprises never cease, it stops once the laws have had this many steps. */
const RESTLESS_STEPS = 20_000;

export interface Standing {
  readonly steps: number;
  readonly lastSurprise: number;
  /** Whether no law is left to test and no action to guess at, as far as this episode could tell. */
  readonly isSatisfied: boolean;
  /** Whether the world states a goal, or has given a reward to aim for. */
  readonly hasAim: boolean;
}

/** The agent is done when, since its last surprise, episodes have left nothing to test and one has been solved. */
export class Convergence {
  converged = false;
  private sound = 0;
  private lastSolved = -1;

  end({ solved, steps: length }: Episode, { steps, lastSurprise, isSatisfied, hasAim }: Standing): void {
    const quiet = steps - lastSurprise;
    this.sound = (quiet < length ? 0 : this.sound) + Number(isSatisfied);
    if (solved) this.lastSolved = steps;
    const hasStood = this.sound >= SOUND_EPISODES && quiet >= Math.max(QUIET_STEPS, QUIET_SHARE * steps);
    const hasServed = this.lastSolved > lastSurprise || quiet >= FRUITLESS_STEPS[hasAim ? 'stated' : 'unknown'];
    this.converged = (hasStood && hasServed) || steps >= RESTLESS_STEPS;
  }
}
