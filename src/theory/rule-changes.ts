// Where sure laws held up to some step, and other sure laws have held since, the rules have changed. It is no chance.
import { sequenceBits } from '../logic/bits.js';
import { memo } from '../logic/collections.js';
import { sumBy } from '../logic/sums.js';
import type { Entry, Evidence } from './evidence.js';
import type { Fit } from './laws/inquiry.js';
import { arePlain, hasPaid } from './laws/credence.js';
import { RULE_CHANGE_BITS } from './priors.js';
import { weightOf, type Study } from './study.js';

/** A hidden state can fail an effect many times running, but seldom across episodes or for so long. */
const LEAST_SINCE = { episodes: 3, steps: 60, cases: 8 };
/** The first failures after a change are often patched with conditions, so it may lie many surprises back. */
const MOST_BREAKS = 12;
/** Laws that fit are searched for a change again once the evidence has grown by this factor. */
const GROWTH = 1.4;

/** A step that went against laws which had never failed. */
interface Break {
  readonly step: number;
  readonly earlier: Fit;
  /** Whether no sure laws explain the steps since. More steps cannot mend that. */
  isRefuted?: boolean;
}

export class RuleChanges {
  private readonly breaks = new Map<string, Break[]>();
  private readonly searched = new Map<string, number>();

  constructor(private readonly evidence: Evidence) {}

  /** A run of luck looks like a change, so one stands only for as long as the laws since do. It may be found again. */
  noteSurprise({ action, step }: Entry, earlier: Fit): void {
    if (this.evidence.recall(action.predicate)) this.searched.delete(action.predicate);
    if (earlier.laws.length === 0 || earlier.errorBits > 0) return;
    const own = memo(this.breaks, action.predicate, () => []);
    if (own.push({ step, earlier }) > MOST_BREAKS) own.shift();
  }

  /** The laws since a change that explains what this fit leaves to chance or only restates, if there was one. The earlier steps are then forgotten. */
  fitSinceChange(action: string, fit: Fit, study: Study): Fit | undefined {
    const entries = this.evidence.of(action);
    const luck = sumBy(fit.laws, ({ right, wrong }) => (wrong > 0 ? sequenceBits(right, wrong) : 0));
    const price = RULE_CHANGE_BITS + Math.log2(entries.length);
    const isPatched = (fit.laws.length > 1 && !fit.laws.every(hasPaid)) || (luck === 0 && fit.errorBits > 0);
    if (luck < price && (!isPatched || entries.length < GROWTH * (this.searched.get(action) ?? 0))) return undefined;
    this.searched.set(action, entries.length);
    let found: { step: number; later: Fit } | undefined;
    // The steps since an earlier break include those since a later one, so one refutation does for all before it.
    for (const each of this.breaks.get(action)?.toReversed() ?? []) {
      if (each.step <= (this.evidence.changes.get(action) ?? 0)) break;
      const isSince = ({ step }: Entry): boolean => step >= each.step;
      if (weightOf(each.earlier) + price > weightOf(fit) || !hasLasted(entries.filter(isSince))) continue;
      const later = each.isRefuted ? undefined : study.fit(action, false, { isKept: isSince, hasRival: true });
      each.isRefuted = !later || later.errorBits > 0;
      if (each.isRefuted) break;
      // Some patchwork fits any short stretch.
      if (!arePlain(later!.laws, luck < price ? LEAST_SINCE.cases : 0) || !later!.laws.every(hasPaid)) break;
      if (weightOf(each.earlier) + weightOf(later!) + RULE_CHANGE_BITS <= weightOf(fit))
        found = { step: each.step, later: later! };
    }
    if (!found) return undefined;
    this.evidence.forgetBefore(found.step, action);

    return found.later;
  }
}

function hasLasted(entries: readonly Entry[]): boolean {
  const steps = entries.map(({ step }) => step);
  const episodes = new Set(entries.map(({ trail }) => trail)).size;
  return episodes >= LEAST_SINCE.episodes || Math.max(...steps) - Math.min(...steps) >= LEAST_SINCE.steps;
}
