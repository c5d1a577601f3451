/** Whether a reward is in twentieths. A finer one is a measurement. */
export function isRound(reward: number): boolean {
  return Number.isInteger(Math.round(reward * 2e6) / 1e5);
}
