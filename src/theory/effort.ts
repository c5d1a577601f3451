import { Budget } from '../logic/budget.js';

/** About three seconds, and ten milliseconds a step. */
const ALLOWANCE = { first: 12_000_000, eachStep: 35_000 };
/** What it may overspend. */
const CREDIT = { usual: 36_000_000, hurried: 4_000_000 };
/** Once a step has had this much, the rest waits for the next. */
const STEP_WORK = 3_000_000;

/** The work of all learning. */
export class Effort extends Budget {
  wasDear = false;
  private steps = 0;
  private isHurried = false;
  private spentBefore = 0;

  /** Past its allowance, the theorist learns in larger batches and searches less widely. */
  get isDear(): boolean {
    return this.debt > 0;
  }

  get mustWait(): boolean {
    return this.spent - this.spentBefore > STEP_WORK || this.debt > CREDIT[this.isHurried ? 'hurried' : 'usual'];
  }

  beginStep(isHurried: boolean): void {
    this.isHurried = isHurried;
    this.wasDear ||= this.isDear;
    [this.steps, this.spentBefore] = [this.steps + 1, this.spent];
  }

  private get debt(): number {
    return this.spent - ALLOWANCE.first - ALLOWANCE.eachStep * this.steps;
  }
}
