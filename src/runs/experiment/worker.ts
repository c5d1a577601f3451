// The process that a Runner starts. It answers each task with an outcome.
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { Finished, Outcome } from '../../views/experiment/results.js';
import { act } from '../act.js';
import { optimiseLess } from '../compiler-flags.js';
import { discover } from '../discover.js';
import type { Task } from './design.js';

optimiseLess();
const controller = new AbortController();
const { signal } = controller;
let underway: Promise<unknown> = Promise.resolve();

// The experiment may have been killed while this process was loading.
if (!process.connected) process.exit(1);

process.on('message', (task: Task) => {
  // What was cut short is no outcome.
  underway = outcomeOf(task).then((outcome) => signal.aborted || process.send!(outcome, () => {}));
});

// A world's program is closed first, also when the experiment itself was killed.
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) {
  process.on(event, () => {
    controller.abort();
    void underway.then(() => process.exit(1));
  });
}

async function outcomeOf(task: Task): Promise<Outcome> {
  try {
    return await perform(task);
  } catch (error) {
    if (error instanceof WorldError) return { stopped: 'failed', error: `the world failed: ${error.message}` };
    if (error instanceof InputError) return { stopped: 'failed', error: error.message };
    console.error(error);
    return { stopped: 'failed', error: `it crashed: ${String(error)}` };
  }
}

async function perform({ source, seed, options: { play, ...options } }: Task): Promise<Finished> {
  const run = await discover(source, { ...options, seed, signal });
  const played = play && !signal.aborted ? await act(run, source, { episodes: play, seed, signal }) : undefined;
  const { stopped, episodes, steps, trials, solved, laws, concepts, conceptKinds, states, skills, bits } = run.summary;
  // Convergence or a budget of steps may break off the last episode, which would show as a dip in every curve.
  const isBrokenOff = episodes !== options.episodes && !run.episodes.at(-1)?.solved;
  return {
    stopped,
    measures: {
      episodes,
      steps,
      learning_episodes: episodes - trials.episodes,
      learning_steps: steps - trials.steps,
      solved,
      laws,
      concepts,
      general_concepts: conceptKinds.general,
      singleton_concepts: conceptKinds.singleton,
      hierarchical_concepts: conceptKinds.hierarchical,
      states,
      skills,
      bits: bits && bits.theory + bits.errors,
      play_solved_percent: played && (100 * played.solved) / played.episodes,
      play_steps: played?.meanSteps,
      play_reward: played?.meanReward,
    },
    episodes: isBrokenOff ? run.episodes.slice(0, -1) : run.episodes,
    theory: run.theory,
  };
}
