// Which features matter to the task.
import { Abstraction } from './abstraction.js';
import type { Features } from './features.js';
import { guardOf } from './guard.js';
import { sightsIn, type Transition } from './tally.js';
import { trialsIn } from './trials.js';
import { Valuation } from './valuation.js';

/** Each further feature may double the states, and the evidence that they need. */
const MOST_RELEVANT = 16;

/**
 * The relevant features begin as those that wins need, and take in whatever predicts the outcome of a best move, until
 * nothing more does. The result has the fewest of them that act about as well as all.
 */
export function valuationOf(transitions: readonly Transition[], features: Features): Valuation {
  const [trials, sights] = [trialsIn(transitions), sightsIn(transitions)];
  const guards = new Map([...trials].map(([kind, own]) => [kind, guardOf(own, sights, features)]));
  const through = (relevant: readonly number[], open: boolean): Valuation =>
    new Valuation(transitions, new Abstraction(relevant, trials, guards, features, open));
  const plain = (ids: readonly number[]): number[] =>
    [...new Set(ids.map((id) => features.plainOf(id)))].slice(0, MOST_RELEVANT);

  const stages = [plain([...guards.values()].flatMap((guard) => guard ?? []))];
  let finest = through(stages[0], true);
  for (;;) {
    const wider = plain([...stages.at(-1)!, ...testsOfPolicy(finest)]);
    if (wider.length === stages.at(-1)!.length) break;
    stages.push(wider);
    finest = through(wider, true);
  }
  for (const relevant of stages) {
    const valuation = through(relevant, false);
    if (finest.approves(valuation)) return valuation;
  }
  return finest;
}

function testsOfPolicy(valuation: Valuation): number[] {
  const { abstraction, states } = valuation;
  return states
    .flat()
    .flatMap((sight) => valuation.best(sight).flatMap((place) => abstraction.testsFor(sight, sight.moves[place])));
}
