import { choiceOf } from '../../agent/adc/choices.js';
import type { AdcLearner } from '../../agent/adc/learner.js';
import type { Decision } from '../../agent/adc/policy.js';
import { stateKey } from '../../agent/adc/representation.js';
import type { Outcome } from '../../agent/life.js';
import { goalBits, goalsBits } from '../../logic/bits.js';
import { sumBy } from '../../logic/sums.js';
import { isBare, type Concept } from '../../theory/concepts/concept.js';
import type { Reasoning, Thought } from '../../views/trace.js';
import { rounded, type Watcher } from './watcher.js';

export const REASONS: Record<Decision['by'], Reasoning> = {
  value: { purpose: 'policy', reason: 'it has the highest value in this state' },
  skill: { purpose: 'policy', reason: 'it is the next step of a skill' },
  tie: { purpose: 'exploration', reason: 'no action has a higher value here yet' },
  chance: { purpose: 'exploration', reason: 'a share of the actions is chosen at random' },
  bias: { purpose: 'exploration', reason: 'the situation is new, and this action has most often led somewhere' },
};

/** ADC predicts the value of an action, and no facts. */
export class AdcWatcher implements Watcher {
  private measured?: { concepts: readonly Concept[]; states: number; bits: number };

  constructor(private readonly agent: AdcLearner) {}

  watch({ action, reward, final }: Outcome): () => Thought {
    const { values, curiosity, settings, decision, situation: from } = this.agent;
    const taken = choiceOf(action, from.choices);
    const expected = taken && from.recognised ? values.of(from.features[from.choices.indexOf(taken)]) : undefined;
    return () => {
      const state = stateKey(this.agent.situation);
      const choice = decision && REASONS[decision.by];
      const novelty = state === undefined ? undefined : rounded(curiosity.noveltyOf(state));
      if (expected === undefined) return { choice, novelty };
      const found = reward + (final ? 0 : settings.gamma * values.best(this.agent.situation.features));
      const value = { expected: rounded(expected), found: rounded(found) };
      return { choice, novelty, value, error: rounded(Math.abs(found - expected)) };
    };
  }

  /** ADC does not weigh its theory. This prices each concept's goals, and each state as a list of its concepts. */
  bits(): readonly [number, number] {
    const { concepts, states } = this.agent.representation;
    if (this.measured?.concepts !== concepts || this.measured.states !== states.size) {
      const named = concepts.filter((concept) => !isBare(concept));
      const mentions = sumBy(states.all, (state) => state.concepts.length);
      const bits = goalsBits(named.flatMap(({ body }) => body)) + mentions * goalBits('concept');
      this.measured = { concepts, states: states.size, bits };
    }
    return [this.measured.bits, 0];
  }

  insights(): [] {
    return [];
  }
}
