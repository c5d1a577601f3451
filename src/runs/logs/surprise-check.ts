import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Fact, Observation } from '../../agent/world.js';
import { memo } from '../../logic/collections.js';
import { State, type Atom } from '../../planning/state.js';
import type { Stretch } from '../audit/record.js';

/** Checks steps against the theory, which takes a small part of the time that learning from them does. */
export class SurpriseCheck {
  /** A reader gives equal facts the same list, where it can. */
  private readonly states = new WeakMap<readonly Fact[], State>();

  constructor(private readonly agent: InsightAgent) {}

  /** Whether a step goes against the theory, or needs more than its own facts to judge. */
  hasSurprise({ start, steps }: Stretch): boolean {
    const { theorist, translator } = this.agent;
    let before = this.stateOf(start);
    let goal = start.goal?.map((fact) => translator.factAtom(fact)) ?? [];
    for (const { action: done, observation } of steps) {
      const [action, after] = [translator.actionAtom(done), this.stateOf(observation, before)];
      const { reward = 0, terminated: ends = false } = observation;
      const reached = goal.length > 0 && goal.every((fact) => after.has(fact));
      const step = {
        trail: { states: [before, after], actions: [action] },
        time: 0,
        before,
        action,
        after,
        reward,
        ends,
        reached,
      };
      if ([...theorist.verdictsOn(step).values()].includes('surprising')) return true;
      before = after;
      goal = observation.goal?.map((fact) => translator.factAtom(fact)) ?? goal;
    }
    return false;
  }

  private stateOf({ facts }: Observation, like?: State): State {
    const atomsOf = (): Atom[] => facts.map((fact) => this.agent.translator.factAtom(fact));
    return memo(this.states, facts, () => State.of(atomsOf(), like));
  }
}
