import { withChanges } from '../settings.js';

export const DEFAULT_SETTINGS = {
  /** Whether it may add predicates of its own. */
  invention: true,
  /** For reaching a goal that the world does not reward itself. */
  goalReward: 10,
  /** Cuts an episode that neither the world nor the agent ends. */
  episodeSteps: 10_000,
};

export type Settings = Readonly<typeof DEFAULT_SETTINGS>;

/** The defaults with these changes, which may come from a user. */
export function settingsWith(changes: Readonly<Record<string, unknown>> = {}): Settings {
  return withChanges(DEFAULT_SETTINGS, changes, { leastCounts: { episodeSteps: 1 } });
}
