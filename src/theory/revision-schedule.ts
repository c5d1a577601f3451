import type { Verdict } from './verdicts.js';

/** So many surprises each bring a revision at once. After them, one that keeps being wrong is revised ever more rarely. */
const PROMPT_REVISIONS = 12;
const GROWTH = 0.3;
/** Outcomes that a law left to chance may yet turn out to have a cause. */
const CHANCE_GROWTH = 0.4;
const [DEAR_GROWTH, DEAR_PROMPT] = [0.8, 3];
/** Under noise, even the right laws miss so many steps, and this share of the rest. */
const FLUKES = { least: 2, share: 0.1 };

/** Decides when the laws of one action, or the payoffs, are learned again. */
export class RevisionSchedule {
  private readonly seen = { expected: 0, unlikely: 0, surprising: 0 };
  private readonly weighed = { ...this.seen };

  /** Whether something has gone otherwise than expected since the last revision. */
  get open(): boolean {
    return this.seen.surprising > this.weighed.surprising || this.seen.unlikely > this.weighed.unlikely;
  }

  /** Whether so much has been seen since that it may show a shorter account. */
  get stale(): boolean {
    const { seen, weighed } = this;
    const isNews = seen.surprising > weighed.surprising || seen.unlikely > (1 + CHANCE_GROWTH / 2) * weighed.unlikely;
    return isNews || seen.expected > 2 * weighed.expected;
  }

  get unexpected(): number {
    return this.seen.surprising + this.seen.unlikely;
  }

  /** The same at the last revision. */
  get settledUnexpected(): number {
    return this.weighed.surprising + this.weighed.unlikely;
  }

  /** Whether noise could account for all that has gone otherwise than expected. */
  get isWithinNoise(): boolean {
    return this.unexpected <= FLUKES.least + FLUKES.share * this.seen.expected;
  }

  /** Under noise, surprises come without end, and one alone proves little. Where learning has been dear, it waits for more. */
  isDue(noisy: boolean, isDear = false): boolean {
    const { seen, weighed } = this;
    if (isDear) {
      const isNews = seen.surprising - weighed.surprising > DEAR_GROWTH * (weighed.surprising - DEAR_PROMPT);
      return (seen.surprising > weighed.surprising && isNews) || seen.unlikely > 2 * weighed.unlikely;
    }
    return (
      seen.surprising - weighed.surprising >
        Math.max(0, GROWTH * (weighed.surprising - (noisy ? 0 : PROMPT_REVISIONS))) ||
      seen.unlikely - weighed.unlikely > CHANCE_GROWTH * weighed.unlikely
    );
  }

  note(verdict: Verdict): void {
    this.seen[verdict]++;
  }

  settle(): void {
    Object.assign(this.weighed, this.seen);
  }
}
