// Answers questions with what a run learned. It changes nothing in the run.
import type { Knowledge } from '../../agent/insight/knowledge.js';
import type { Action, Description, Fact, Observation } from '../../agent/world.js';
import { once } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import type { Planned } from '../../views/explanation/plan.js';
import { methodNamed } from '../methods/index.js';
import type { Learned } from '../methods/method.js';
import { checkCount } from '../plan.js';
import { drawingOn, recall, type Recalled, type RecallOptions } from '../recall.js';
import { Adviser, type Advice } from './adviser.js';
import { Forecast, type Outcome } from './forecast.js';
import { actionIn, stateIn, type Facts } from './given.js';
import { ModelEpisode } from './model-world.js';
import { planned } from './plan.js';
import { Precedents } from './precedents.js';
import { folderOf, recordedUpTo } from './recorded.js';
import { perceived, standpointIn, type Standpoint, type StateRequest } from './standpoint.js';

/** Every new number or name takes a place in a table, which is dropped at this size. */
const MOST_SYMBOLS = 200_000;

type RunOrFolder = string | (Learned & { folder?: string });

interface Request extends StateRequest {
  readonly goal?: Facts;
}

interface ActRequest extends Omit<Request, 'history'> {
  /** Begins an episode. */
  readonly first?: boolean;
  /** Of the step that led here. */
  readonly reward?: number;
  /** What was done in that step, if it was not what `act` advised. */
  readonly action?: string | Action;
}

export interface PlanOptions extends RecallOptions {
  /** Facts, as Prolog or JSON text or as data. */
  readonly state?: Facts | Observation;
  /** Names that text in messages. */
  readonly stateFile?: string;
  /** In place of `state`: the one before this step of a saved run, counted from 1. */
  readonly step?: number;
  /** In Prolog it may hold variables, negations, comparisons and concepts. By default the state's, or else the best reward. */
  readonly goal?: Facts;
}

/** Opens a run for any number of questions. */
export async function serve(run: RunOrFolder, options: RecallOptions = {}): Promise<Server> {
  return new Server(await recall(run, options), run);
}

/** A plan from a state, with each action's purpose, or why there is none. */
export async function plan(run: RunOrFolder, options: PlanOptions): Promise<Planned> {
  const { state, step, goal, stateFile } = options ?? {};
  checkCount('the step', step, 1);
  if ((state === undefined) === (step === undefined)) throw new InputError('give either a state or a step');
  const learned = await recall(run, options);
  const server = new Server(learned, run);
  if (state !== undefined) {
    const request = typeof state === 'string' || Array.isArray(state) ? { facts: state } : (state as Observation);
    return server.plan({ ...request, ...(goal !== undefined && { goal }) }, stateFile);
  }
  const { observations, actions } = recordedUpTo(step!, folderOf(run), learned.plan.description);
  const history = actions.slice(0, -1).map((action, i) => ({ facts: observations[i].facts, action }));
  return server.plan({ ...observations.at(-2)!, history, ...(goal !== undefined && { goal }) });
}

/** It is also a `World`, in which things go as the theory says. */
export class Server {
  private readonly precedents: () => Precedents;
  private forecaster?: Forecast;
  private adviser?: Adviser;
  private episode?: ModelEpisode;

  constructor(
    private readonly run: Recalled,
    private readonly source: RunOrFolder,
  ) {
    const folder = typeof source === 'string' ? source : source.folder;
    this.precedents = once(() => new Precedents(run.plan.description, folder));
  }

  /** All that may come of an action, the likeliest first. With a goal, reaching it ends the episode. */
  predict(request: Request & { action: string | Action }): Promise<{ outcomes: Outcome[]; notes?: string[] }> {
    return this.answering(async () => {
      const { perception } = this.lawful;
      const [given, action] = [this.standpointIn(request), actionIn(request.action, perception.vocabulary)];
      // Text was typed by a person.
      const precedents = typeof request.facts === 'string' ? this.precedents() : undefined;
      const standpoint = {
        ...given,
        observations: given.observations.map((each) => precedents?.completed(each) ?? each),
      };
      const now = standpoint.observations.at(-1)!;
      const goal = this.goalIn(request) ?? now.goal ?? [];
      if (perception.prior.derived.length > 0) await perceived(standpoint.observations, perception);
      const outcomes = await perception.withProlog(() => {
        const forecast = this.forecast();
        return forecast.outcomes(forecast.stateAt(standpoint), action, goal);
      });
      const notes = precedents?.doubtsAbout(now) ?? [];
      return { outcomes, ...(notes.length > 0 && { notes }) };
    });
  }

  /** `file` names the facts in messages. */
  plan(request: Request, file?: string): Promise<Planned> {
    return this.answering(() =>
      planned(this.lawful, this.precedents(), this.standpointIn(request, file), request.goal ?? undefined),
    );
  }

  /** The next action in an episode that the caller runs. It remembers the episode. */
  act(request: ActRequest): Promise<Advice> {
    return this.answering(async () => {
      const { perception, plan: stored } = this.run;
      const { facts, objects, actions, first, reward, action } = request;
      if (typeof (first ?? false) !== 'boolean') throw new InputError('"first" must be true or false');
      if (!Number.isFinite(reward ?? 0)) throw new InputError('"reward" must be a number');
      const method = methodNamed(stored.method);
      const adviser = (this.adviser ??= new Adviser(await method.player(this.run, perception), method, perception));
      const terms = { vocabulary: perception.vocabulary, concepts: [], names: {} };
      const now = standpointIn({ facts, objects, actions }, terms).observations.at(-1)!;
      const goal = this.goalIn(request) ?? now.goal ?? (first ? undefined : adviser.goal);
      const done = action ? actionIn(action, perception.vocabulary) : undefined;
      return adviser.advise(this.precedents().completed({ ...now, goal, reward }), first ?? false, done);
    });
  }

  describe(): Description {
    return this.run.plan.description;
  }

  /** Begins an episode in the theory: from a recorded start that the seed draws, or from the given facts. */
  reset(seed: number, request: Partial<Request> = {}): Promise<Observation> {
    return this.answering(() => {
      const { perception, plan: stored } = this.lawful;
      checkCount('the seed', seed, 0);
      const forecast = this.forecast();
      const { perceived: foreseen } = forecast.predictor.signature;
      if (perception.vocabulary.indicators.some((predicate) => !foreseen.has(predicate)))
        throw new InputError('the theory foresees only what the background makes of the readings, so it is no world');
      const from = request.facts ? this.standpointIn({ ...request, facts: request.facts }) : undefined;
      const options = { seed, from, goal: this.goalIn(request), stepLimit: stored.settings.episodeSteps };
      return (this.episode = new ModelEpisode(forecast, this.precedents(), options)).start;
    });
  }

  step(action: string | Action): Promise<Observation> {
    return this.answering(() => {
      const { episode, run } = this;
      if (!episode) throw new InputError('a step needs a reset before it');
      return episode.step(actionIn(action, run.perception.vocabulary));
    });
  }

  private get lawful(): Recalled & { knowledge: Knowledge } {
    const { method } = this.run.plan;
    if (method === 'insight') return this.run as Recalled & { knowledge: Knowledge };
    throw new InputError(
      `the method ${method} learns a policy and no laws, so this run can act, but not predict or plan`,
    );
  }

  private forecast(): Forecast {
    const { knowledge, perception } = this.lawful;
    if (!this.forecaster || this.forecaster.predictor.translator.symbols.size > MOST_SYMBOLS)
      this.forecaster = new Forecast(knowledge, perception, this.precedents);
    return this.forecaster;
  }

  private standpointIn(request: StateRequest, file?: string): Standpoint {
    const { perception, knowledge, names } = this.lawful;
    const { concepts } = knowledge.theory;
    return standpointIn(request, { vocabulary: perception.vocabulary, concepts, names }, file);
  }

  private goalIn({ goal }: Pick<Request, 'goal'>): readonly Fact[] | undefined {
    return goal ? stateIn(goal, this.run.perception.vocabulary, [], 'the goal').observation.facts : undefined;
  }

  private answering<T>(work: () => T | Promise<T>): Promise<T> {
    return drawingOn(this.source, async () => work());
  }
}
