import type { Accuracy } from '../../agent/audit.js';
import { increment } from '../../logic/collections.js';
import { parseIndicator } from '../../logic/term.js';
import { significant } from '../../numeric/statistics.js';
import type { Change } from '../../theory/laws/changes.js';
import { isExact } from '../../theory/quantities/noise.js';
import type { Judgement } from './judgement.js';
import type { Predictor } from './predictor.js';

/** How often the next state was predicted, in all and for each predicate. */
export function accuracyOf(judgements: readonly Judgement[], predictor: Predictor): Omit<Accuracy, 'rewardsRight'> {
  const { comparison, signature } = predictor;
  const tally = { steps: judgements.length, right: 0, allowed: 0, changing: 0, changingRight: 0 };
  const [missed, changed] = [new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, changes: readonly Change[]): void => {
    for (const predicate of new Set(changes.map(({ atom }) => atom.predicate))) increment(counts, predicate);
  };
  for (const { moment, errors, unexplained } of judgements) {
    const changes = comparison.differences(moment, moment.before);
    tally.right += Number(errors.length === 0);
    tally.allowed += Number(unexplained.length === 0);
    tally.changing += Number(changes.length > 0);
    tally.changingRight += Number(changes.length > 0 && errors.length === 0);
    count(missed, errors);
    count(changed, changes);
  }
  const columns = [...signature.perceived.keys()].map((predicate) => {
    const quantity = comparison.quantities.get(predicate);
    const tolerances = quantity ? comparison.noise.tolerances(quantity) : [];
    return {
      name: parseIndicator(predicate).name,
      right: tally.steps - (missed.get(predicate) ?? 0),
      unchanged: tally.steps - (changed.get(predicate) ?? 0),
      ...(!isExact(tolerances) && { noise: significant(Math.max(...tolerances), 2) }),
    };
  });
  return { ...tally, columns };
}
