// Plays as `act` does, for a caller who runs the world and reports what it shows.
import type { Agent } from '../../agent/life.js';
import { unmetFacts, type Perception } from '../../agent/perception.js';
import type { Action, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { Method } from '../methods/method.js';
import { perceived } from './standpoint.js';

export interface Advice {
  readonly action: Action;
  readonly reason: string;
}

export class Adviser {
  /** Of the episode under way. Without an action, the last request had no answer. */
  private last?: Pick<Observation, 'goal'> & { action?: Action };

  constructor(
    private readonly player: Agent,
    private readonly method: Method,
    private readonly perception: Perception,
  ) {}

  /** The goal that stands, unless the next request begins an episode or gives another. */
  get goal(): Observation['goal'] {
    return this.last?.goal;
  }

  /** `done` is what led here, if it was not the last advice. */
  async advise(observation: Observation, first: boolean, done = this.last?.action): Promise<Advice> {
    const { player } = this;
    const [percept] = await perceived([observation], this.perception);
    const begin = (): void => {
      if (this.last) player.end({ steps: 0, reward: 0, solved: false, trial: true });
      player.begin(percept);
    };
    if (first || !this.last || !done) begin();
    else player.observe({ action: done, percept, reward: observation.reward ?? 0, final: false });
    const { goal } = observation;
    this.last = { goal };
    if (goal?.length && unmetFacts(observation).length === 0)
      throw new InputError('the goal holds already, so there is nothing to do');
    // Where it would give the episode up, the caller's world still goes on.
    const action = player.choose() ?? (begin(), player.choose());
    if (!action) throw new InputError('no action is possible: none is on offer, or none has entities of its types');
    this.last.action = action;
    return { action, reason: this.method.reasonOf(player) };
  }
}
