import { InsightAgent } from '../../agent/insight/agent.js';
import type { Settings } from '../../agent/insight/settings.js';
import { Life } from '../../agent/life.js';
import { Random } from '../../logic/random.js';
import type { HeldOut } from '../../views/log-findings.js';
import { relive } from './relive.js';
import type { Stretch } from './stretches.js';

/** How well the agent's present theory predicts steps that it has not seen. A copy is scored, which learns nothing. */
export async function accuracyOn(
  stretches: readonly Stretch[],
  learner: InsightAgent,
  settings: Settings,
): Promise<HeldOut> {
  const { perception } = learner;
  const player = new InsightAgent(perception, {
    settings,
    random: new Random(0),
    knowledge: learner.knowledge(),
    plays: true,
  });
  const life = new Life(player, perception, settings);
  const tally = { steps: 0, right: 0, allowed: 0, changing: 0, changingRight: 0, rewardsRight: 0 };
  for (const stretch of stretches) {
    await relive(life, stretch, (_, action) => {
      if (!action) return;
      const step = player.lastStep!;
      const [state, reward] = player.theorist.verdictsOn(step);
      const changes = step.before.hash !== step.after.hash;
      tally.steps++;
      tally.right += Number(state === 'expected');
      tally.allowed += Number(state !== 'surprising');
      tally.changing += Number(changes);
      tally.changingRight += Number(changes && state === 'expected');
      tally.rewardsRight += Number(reward === 'expected');
    });
  }
  return { episodes: new Set(stretches.map(({ episode }) => episode)).size, ...tally };
}
