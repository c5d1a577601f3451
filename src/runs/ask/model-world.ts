// A theory as a world of its own. Its episodes start as those on record did.
import type { Action, Fact, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { Random } from '../../logic/random.js';
import type { State } from '../../planning/state.js';
import type { Forecast, Outcome } from './forecast.js';
import type { Precedents } from './precedents.js';
import type { Standpoint } from './standpoint.js';

const SEEDS = 2 ** 30;

export class ModelEpisode {
  readonly start: Observation;
  private state: State;
  private readonly random: Random;
  private readonly goal: readonly Fact[];
  private stepsLeft: number;

  /** Without a standpoint it draws a recorded start, and keeps to itself what that episode came to show of its objects. */
  constructor(
    private readonly forecast: Forecast,
    precedents: Precedents,
    { seed, stepLimit, from, goal }: { seed: number; stepLimit: number; from?: Standpoint; goal?: readonly Fact[] },
  ) {
    const { predictor } = forecast;
    this.random = new Random(seed);
    if (!from && precedents.episodes.length === 0)
      throw new InputError('the run has no record from which to draw a start, so give "facts"');
    const recorded = from ? undefined : this.random.pick(precedents.episodes);
    const standpoint = from ?? { observations: [recorded!.start], actions: [], assumed: [] };
    const hidden = recorded ? predictor.recalledIn(predictor.presentOf(predictor.looksAt(recorded))) : [];
    this.state = forecast.stateAt(standpoint).changed(hidden);
    const given = standpoint.observations.at(-1)!;
    const { facts, objects } = precedents.completed(given);
    this.start = { facts, objects, goal: goal ?? given.goal };
    this.goal = this.start.goal ?? [];
    this.stepsLeft = precedents.stepLimit ?? stepLimit;
  }

  /** A reading that no law foresees keeps its value. */
  step(given: Action): Observation & Pick<Outcome, 'unknown'> {
    const { forecast, state } = this;
    const action = forecast.predictor.translator.actionAtom(given);
    const next = forecast.simulator.drawn(state, action, this.random.int(SEEDS));
    const outcome = forecast.outcome(state, action, next, this.goal);
    const kept = forecast.lostReadings(state, next);
    this.state = next.changed(kept);
    return {
      ...outcome,
      facts: [...outcome.facts, ...forecast.factsOf(kept)],
      objects: this.start.objects,
      truncated: --this.stepsLeft <= 0 && !outcome.terminated,
    };
  }
}
