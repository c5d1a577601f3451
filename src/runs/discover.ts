import { GivenStates } from '../agent/adc/given-states.js';
import { inheritanceFrom } from '../agent/adc/knowledge.js';
import { AdcLearner } from '../agent/adc/learner.js';
import { Life } from '../agent/life.js';
import { episodeSeeds, live } from '../agent/loop.js';
import { Perception } from '../agent/perception.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import { WorldError } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { Random } from '../logic/random.js';
import { Connection, type WorldSource } from './connection.js';
import { Journal } from './journal.js';
import { checkCount, newPlan, resumedPlan, type PlanOptions } from './plan.js';
import { runOf, save, type Run } from './results.js';

import { RunFolder, type Plan } from './run-folder.js';

export interface DiscoverOptions extends PlanOptions {
  /** The run folder, or `true` for a new one under `runs/`. Without it, nothing is written. */
  readonly out?: string | true;
  /** Continues the run in `out`, or starts it if there is none. */
  readonly resume?: boolean;
  /** With either, the run is exactly that long in total. Otherwise it goes on until it converges. */
  readonly episodes?: number;
  readonly steps?: number;
  /** Ends the run early, with what it has learned so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: (warning: string) => void;
}

export interface Progress {
  readonly episodes: number;
  readonly steps: number;
  readonly concepts: number;
  readonly states: number;
  readonly onTrial: boolean;
}

/** Puts an agent into a world. If the world fails, the run so far is saved and a `WorldError` is thrown. */
export async function discover(source: WorldSource, options: DiscoverOptions = {}): Promise<Run> {
  checkCount('episodes', options.episodes, 1);
  checkCount('steps', options.steps, 1);
  const named = typeof options.out === 'string' ? new RunFolder(options.out) : undefined;
  if (options.resume && !named) throw new InputError('resuming needs the folder of the run, as --out');
  const resuming = options.resume && named?.hasPlan ? named : undefined;
  if (!resuming) named?.refuseIfUsed();

  const connection = await Connection.open(source, options.signal);
  let journal: Journal | undefined;
  try {
    const description = await connection.world.describe();
    const plan = resuming ? resumedPlan(resuming, description, options) : newPlan(description, options);
    const learner = await learnerFor(plan, options.onWarning);
    const life = new Life(learner, learner.perception, plan.settings);
    const proceed = (): Promise<boolean> => {
      options.onProgress?.(progressOf(learner, life));
      return connection.proceed();
    };

    const folder = options.out === true ? RunFolder.fresh(description.name) : named;
    journal = folder && new Journal(folder);
    if (!resuming) journal?.begin(plan);
    await journal?.relive(life, description, proceed);
    const { stopped, failure } = await connection.outcomeOf(async () => {
      await journal?.takeUp(connection.world, life, options.steps);
      return live(connection.world, life, { ...options, seedOf: episodeSeeds(plan.seed, 'learn'), proceed });
    });

    const run = { ...runOf(plan, learner, life, { stopped, error: failure?.message }), folder: folder?.path };
    if (folder) save(run, folder);
    if (!failure) return run;
    const saved = folder ? `\nThe run so far is saved in ${folder.path}.` : '';
    throw new WorldError(failure.message + saved, { cause: failure.cause });
  } finally {
    journal?.close();
    await connection.close();
  }
}

async function learnerFor(
  { description, settings, seed, states, heritage }: Plan,
  warn?: (warning: string) => void,
): Promise<AdcLearner> {
  const perception = new Perception(await priorKnowledgeOf(description));
  const givenStates = states && (await GivenStates.load(states, perception.prior));
  const inheritance = heritage && (await inheritanceFrom(heritage, perception));
  const learner = new AdcLearner(perception, { settings, random: new Random(seed), givenStates, inheritance });
  for (const warning of perception.prior.background.warnings) warn?.(warning);
  const [concepts, skills] = [learner.representation.concepts.length, learner.policy.skills.length];
  if (heritage && (concepts < heritage.concepts.length || skills < heritage.skills.length)) {
    warn?.(
      `of the earlier run, ${concepts} of ${heritage.concepts.length} concepts and ${skills} of ${heritage.skills.length} skills apply here`,
    );
  }
  return learner;
}

function progressOf({ representation, onTrial }: AdcLearner, { episodes, steps }: Life): Progress {
  return {
    episodes: episodes.length,
    steps,
    concepts: representation.conceptCount,
    states: representation.stateCount,
    onTrial,
  };
}
