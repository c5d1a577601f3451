import { checkpoint } from './halting.js';

/** Work between two looks at `shouldStop`, which may read a clock and so is kept out of inner loops. */
const WORK_PER_POLL = 2000;

/** A limit counted in work, not seconds, so that a search gives the same result on a loaded machine. */
export class Budget {
  spent = 0;
  /** Whether `shouldStop` ended the search, as a timeout or Ctrl-C does. */
  cancelled = false;
  private nextPoll = 0;

  constructor(
    readonly limit: number = Infinity,
    private readonly shouldStop: () => boolean = () => false,
  ) {}

  get exhausted(): boolean {
    return this.cancelled || this.spent >= this.limit;
  }

  /** Records work, and tells whether more is allowed. */
  spend(work: number): boolean {
    this.spent += work;
    if (this.spent >= this.nextPoll) {
      this.nextPoll = this.spent + WORK_PER_POLL;
      checkpoint(WORK_PER_POLL);
      this.cancelled ||= this.shouldStop();
    }
    return !this.exhausted;
  }
}
