import { Budget } from '../logic/budget.js';

/**
 * What learning may have spent after so many steps: about a second for each five million. Much work on few steps only
 * finds patches, so the allowance starts small.
 */
const ALLOWANCE = { first: 2_000_000, eachRoot: 1_000_000, eachStep: 25_000 };
/** Learning is dear once it has spent this much, and this share of its allowance. */
const DEAR = { least: 8_000_000, share: 0.8 };
/** Once a step has had this much, the rest waits for the next. */
const STEP_WORK = 3_000_000;

/** The work of all learning. */
export class Effort extends Budget {
  wasDear = false;
  private steps = 0;
  private spentBefore = 0;

  /** The theorist then learns in larger batches and searches less widely. */
  get isDear(): boolean {
    return this.spent > Math.max(DEAR.least, DEAR.share * this.allowance);
  }

  get mustWait(): boolean {
    return this.spent > Math.min(this.allowance, this.spentBefore + STEP_WORK);
  }

  beginStep(): void {
    this.wasDear ||= this.isDear;
    [this.steps, this.spentBefore] = [this.steps + 1, this.spent];
  }

  private get allowance(): number {
    return ALLOWANCE.first + ALLOWANCE.eachRoot * Math.sqrt(this.steps) + ALLOWANCE.eachStep * this.steps;
  }
}
