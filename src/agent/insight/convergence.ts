import type { Play } from '../life.js';

/** The theory must have stood this long, and for this share of the run. Inherited laws have stood elsewhere already. */
const QUIET_STEPS = { learned: 80, inherited: 20 };
const QUIET_SHARE = 0.3;
/** It waits this many times as long where the theory is not complete. */
const INCOMPLETE_PATIENCE = 4;
/** Once it has stood this long, reaching the goal with it is the next test. */
const STEADY_STEPS = 15;
const LONGEST_WAIT = 500;
/** Without a goal or reward ever reached, it goes on looking for this long after the last surprise. */
const FRUITLESS_STEPS = 3000;
/** Or this long, where nothing hints at one. An earlier run has looked for a reward already. */
const AIMLESS_STEPS = { learned: 200, inherited: 80 };
/** Where surprises never cease, it stops once the laws have had this many steps. */
const RESTLESS_STEPS = 20_000;

export interface Standing {
  readonly steps: number;
  readonly lastSurprise: number;
  /** Whether no law is left to test and no action to guess at, as far as this episode can tell. */
  readonly isSatisfied: boolean;
  /** Whether the world states a goal, has given a reward, or may hide one out of sight. */
  readonly mayAttain: boolean;
  /** Whether every action has a law, every law a few cases, and every predicate a fact. */
  readonly isComplete: boolean;
}

/** The agent is done when, since its last surprise, a new episode has begun, one has left nothing to test, and the aim was reached. */
export class Convergence {
  private lastSatisfied = -1;
  /** Of the first episode that ended after a surprise. */
  private firstEnd = -1;
  private lastEnd = 0;
  private lastAttained = -1;
  private readonly plays: { step: number; solved: boolean }[] = [];
  private readonly patience: { readonly quiet: number; readonly aimless: number };

  /** `inherited` is the share of the actions that have laws from an earlier run, if there was one. */
  constructor(
    private readonly standing: () => Standing,
    inherited?: number,
  ) {
    const { learned, inherited: least } = QUIET_STEPS;
    this.patience = {
      quiet: learned - (learned - least) * (inherited ?? 0),
      aimless: AIMLESS_STEPS[inherited === undefined ? 'learned' : 'inherited'],
    };
  }

  /** Whether the theory is steady, and has yet to be shown to reach the aim. After a failure, experiments have a turn. */
  get wantsProof(): boolean {
    const { steps, lastSurprise } = this.standing();
    const hasJustFailed = this.plays.at(-1)?.step === this.lastEnd && !this.plays.at(-1)!.solved;
    return this.lastAttained <= lastSurprise && steps - lastSurprise >= STEADY_STEPS && !hasJustFailed;
  }

  /** Whether the theory has stood for as long as a complete one must, and has reached any aim. */
  get hasProved(): boolean {
    const { steps, lastSurprise, mayAttain } = this.standing();
    return (!mayAttain || this.lastAttained > lastSurprise) && steps - lastSurprise >= this.patience.quiet;
  }

  get isWaitingForAnEnd(): boolean {
    const { steps, lastSurprise, isSatisfied } = this.standing();
    return isSatisfied && this.firstEnd <= lastSurprise && steps - Math.max(lastSurprise, this.lastEnd) >= LONGEST_WAIT;
  }

  get converged(): boolean {
    const { steps, lastSurprise, isSatisfied, mayAttain, isComplete } = this.standing();
    const quiet = steps - lastSurprise;
    const isTested =
      (isSatisfied || this.lastSatisfied > lastSurprise) && this.firstEnd > lastSurprise && this.firstEnd < steps;
    const hasStood =
      isTested && quiet >= Math.max(this.patience.quiet * (isComplete ? 1 : INCOMPLETE_PATIENCE), QUIET_SHARE * steps);
    const hasServed =
      this.lastAttained > lastSurprise || quiet >= (mayAttain ? FRUITLESS_STEPS : this.patience.aimless);
    return (hasStood && hasServed) || steps >= RESTLESS_STEPS;
  }

  /** Since the last surprise. */
  get play(): Play {
    const { lastSurprise } = this.standing();
    const since = this.plays.filter(({ step }) => step > lastSurprise);
    const solved = since.filter((each) => each.solved).length;
    return { episodes: since.length, solved, attains: solved > 0 || this.lastAttained > lastSurprise };
  }

  /** An episode has ended in which it made no experiment. */
  played(solved: boolean): void {
    this.plays.push({ step: this.standing().steps, solved });
  }

  /** The goal was reached, or a reward came. */
  attained(): void {
    this.lastAttained = this.standing().steps;
  }

  end(): void {
    const { steps, lastSurprise, isSatisfied } = this.standing();
    this.lastEnd = steps;
    if (this.firstEnd <= lastSurprise) this.firstEnd = steps;
    if (isSatisfied) this.lastSatisfied = steps;
  }
}
