import { memo } from '../../logic/collections.js';
import type { Settings } from './settings.js';

/** Equation 6. The symmetric curve gives both sides the mean of the two slopes. */
export function wundtCurve(novelty: number, settings: Settings): number {
  const mean = (settings.c1 + settings.c2) / 2;
  const [rise, fall] = settings.curiosity === 'symmetric' ? [mean, mean] : [settings.c1, settings.c2];
  return (
    settings.maxReward / (1 + Math.exp(rise * (settings.minNoveltyReward - novelty))) +
    settings.maxPunish / (1 + Math.exp(fall * (settings.minNoveltyPunish - novelty)))
  );
}

/** The intrinsic reward, and the counts of Algorithm 6 and Equation 7 behind it. */
export class Curiosity {
  private readonly records = new Map<string, { visits: number; tried: Set<string> }>();
  private mostVisits = 1;
  private allVisits = 0;

  constructor(private readonly settings: Settings) {}

  /** Counts a visit to a state with these actions, and gives its reward. Without a state the situation is unknown. */
  visit(state: string | undefined, actions: readonly string[]): number {
    const { settings } = this;
    if (settings.curiosity === 'none') return 0;
    if (state === undefined) return settings.curiosity === 'entropy' ? 0 : wundtCurve(settings.maxNovelty, settings);
    const record = this.recordOf(state);
    const enough = actions.length * settings.minVisitsPerAction;
    if (record.visits < enough) {
      this.mostVisits = Math.max(this.mostVisits, ++record.visits);
      this.allVisits++;
    }
    // The curve gives 0.083 at novelty 0, which would make loitering pay better than a distant goal.
    if (record.visits >= enough || actions.every((action) => record.tried.has(action))) return 0;
    if (settings.curiosity !== 'entropy') return wundtCurve(this.noveltyOf(state), settings);
    // The state's term in the entropy of all visits, which peaks at 1/e.
    const share = record.visits / this.allVisits;
    return settings.maxReward * Math.E * share * Math.log(1 / share);
  }

  /** Equation 7. It grows with the visits. */
  noveltyOf(state: string): number {
    return ((this.records.get(state)?.visits ?? 0) * this.settings.noveltyMostVisited) / this.mostVisits;
  }

  tried(state: string, action: string): void {
    this.recordOf(state).tried.add(action);
  }

  private recordOf(state: string): { visits: number; tried: Set<string> } {
    return memo(this.records, state, () => ({ visits: 0, tried: new Set<string>() }));
  }
}
