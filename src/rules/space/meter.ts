import type { Budget } from '../../logic/budget.js';

/** Unwinds the whole search when the budget ends. */
export class OutOfBudget {}

/** Unwinds one attempt that has taken too long. */
class Overrun {}

/** Work between two reports to the budget: well under a millisecond. */
const BATCH = 10_000;

/** Counts work in units of about one index lookup, and ends whatever has had its share. */
export class Meter {
  work = 0;
  /** Clauses and programs whose coverage was computed. */
  tested = 0;
  private reported = 0;
  private due = 0;
  private deadline = Infinity;
  private budget: Budget | undefined;

  add(work: number): void {
    if ((this.work += work) >= this.due) this.report();
  }

  /** As `add`, but never unwinds. For work whose result must first be stored. */
  charge(work: number): void {
    this.work += work;
  }

  /** The action's result, or undefined if it needs more than that much work. */
  within<T>(limit: number, action: () => T): T | undefined {
    const outer = this.deadline;
    this.deadline = Math.min(outer, this.work + limit);
    this.due = Math.min(this.due, this.deadline);
    try {
      return action();
    } catch (thrown) {
      // A RangeError is the stack running out, which is one more way to take too much.
      if (thrown instanceof RangeError || (thrown instanceof Overrun && this.work < outer)) return undefined;
      throw thrown;
    } finally {
      this.deadline = outer;
    }
  }

  /** Ends the search if it has been told to stop. For a wait, which is no work. */
  poll(): void {
    if (this.budget?.spend(BATCH) === false) throw new OutOfBudget();
  }

  /** Only the search is limited, so that there is always an answer to write. */
  limitTo(budget: Budget | undefined): void {
    this.budget = budget;
    this.due = this.work;
  }

  private report(): void {
    const allowed = this.budget?.spend(this.work - this.reported) ?? true;
    this.reported = this.work;
    this.due = Math.min(this.work + BATCH, this.deadline);
    if (!allowed) throw new OutOfBudget();
    if (this.work >= this.deadline) throw new Overrun();
  }
}
