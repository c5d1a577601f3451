import { Budget } from '../logic/budget.js';

/** About three seconds, and ten milliseconds a step. */
const ALLOWANCE = { first: 12_000_000, eachStep: 35_000 };

/** The work of all learning. Past its allowance, the theorist learns in larger batches and searches less widely. */
export class Effort extends Budget {
  steps = 0;

  get isDear(): boolean {
    return this.spent > ALLOWANCE.first + ALLOWANCE.eachStep * this.steps;
  }
}
