// The process that a Runner starts. It answers each job with a run's record, or with how a replay went.
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { Finished } from '../../views/experiment/results.js';
import { act } from '../act.js';
import { optimiseLess } from '../compiler-flags.js';
import type { WorldSource } from '../connection.js';
import { discover } from '../discover.js';
import type { Task } from './design.js';
import { recording, repeats, type Dialogue } from './dialogue.js';
import { buildDigest } from './digest.js';
import type { RunRecord } from './folder.js';
import type { Job, Replayed } from './runner.js';
import { isProgram } from './worlds.js';

optimiseLess();
const controller = new AbortController();
const { signal } = controller;
let underway: Promise<unknown> = Promise.resolve();

// The experiment may have been killed while this process was loading.
if (!process.connected) process.exit(1);

process.on('message', (job: Job) => {
  // What was cut short is no outcome.
  underway = replyTo(job).then((reply) => signal.aborted || process.send!(reply, () => {}));
});

// A world's program is closed first, also when the experiment itself was killed.
for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) {
  process.on(event, () => {
    controller.abort();
    void underway.then(() => process.exit(1));
  });
}

async function replyTo({ task, dialogues, build }: Job): Promise<RunRecord | Replayed> {
  try {
    if (build !== buildDigest()) throw new InputError('wundt changed while the experiment ran');
    if (dialogues) return { repeats: await allRepeat(task, dialogues) };
    const said: Dialogue[] = [];
    return { outcome: await perform(task, said), dialogues: said.length > 0 ? said : undefined };
  } catch (error) {
    return { outcome: { stopped: 'failed', error: causeOf(error) } };
  }
}

function causeOf(error: unknown): string {
  if (error instanceof WorldError) return `the world failed: ${error.message}`;
  if (error instanceof InputError) return error.message;
  console.error(error);
  return `it crashed: ${String(error)}`;
}

async function allRepeat({ source }: Task, dialogues: readonly Dialogue[]): Promise<boolean> {
  for (const dialogue of dialogues) if (!(await repeats(source, dialogue, signal))) return false;
  return true;
}

async function perform({ source, seed, options: { play, ...options } }: Task, said: Dialogue[]): Promise<Finished> {
  const inWorld = <T>(work: (world: WorldSource) => Promise<T>): Promise<T> => {
    if (!isProgram(source)) return work(source);
    said.push([]);
    return recording(source, said.at(-1)!, signal, work);
  };
  const run = await inWorld((world) => discover(world, { ...options, seed, signal }));
  const played =
    play && !signal.aborted ? await inWorld((world) => act(run, world, { episodes: play, seed, signal })) : undefined;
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
