import { Budget } from '../logic/budget.js';

/** About a second and a half, and six milliseconds a step. */
const ALLOWANCE = { first: 6_000_000, eachStep: 25_000 };

/** The work of all learning. Past its allowance, the theorist learns in larger batches and searches less widely. */
export class Effort extends Budget {
  steps = 0;

  get isDear(): boolean {
    return this.spent > ALLOWANCE.first + ALLOWANCE.eachStep * this.steps;
  }
}
