import type { Finding } from '../../agent/audit.js';
import type { Life, Play } from '../../agent/life.js';
import { counted, whole } from '../../views/words.js';

/** A goal that is reached more rarely than this may have been reached by luck. */
const LEAST_SOLVED = 1 / 3;
const LAST_TRIALS = 10;

/** Whether play reaches the goal or reward, where the world has one. Without `play`, the last trials tell. */
export function playFindings(life: Life, play = trialsOf(life)): Finding[] {
  const { episodes, solved, attains } = play;
  if (!life.hasAim || (attains && (solved === 0 || solved >= LEAST_SOLVED * episodes))) return [];
  const text =
    episodes === 0
      ? 'No episode shows that play by this theory reaches the goal or a reward.'
      : `Play by this theory solved ${whole(solved)} of ${counted(episodes, 'episode')}.`;
  return [{ kind: 'play', stalls: true, text }];
}

function trialsOf({ episodes }: Life): Play {
  const trials = episodes.filter(({ trial }) => trial);
  const last = (trials.length > 0 ? trials : episodes).slice(-LAST_TRIALS);
  return {
    episodes: last.length,
    solved: last.filter(({ solved }) => solved).length,
    attains: last.some(({ solved, reward }) => solved || reward > 0),
  };
}
