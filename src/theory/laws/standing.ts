// Where learning is dear, a revision keeps the laws that have not failed, and seeks only what they leave unexplained.
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { indicatorOf } from '../../logic/term.js';
import { effectsOf, type Law } from '../../planning/model.js';
import { atomHash, State } from '../../planning/state.js';
import type { Support } from '../theory.js';
import { Showing } from './changes.js';
import { hasPaid } from './credence.js';
import type { Experience } from './experience.js';
import type { Inquiry } from './inquiry.js';
import { LAW_WORK, takenIn } from './likelihood.js';
import { isQuantity } from './signature.js';
import { simulatorOf } from './simulation.js';
import { PICKED_WEIGHT } from './steps.js';

const NEARLY_SURE = 0.85;

export interface Standing {
  readonly laws: readonly (Law & Support)[];
  /** For each step, the hashes of the facts that they change. */
  readonly explained: ReadonlyMap<Experience, ReadonlySet<number>>;
}

/** Those that have no formula and no rival, are as right as they claim, and have more cases than it takes to state them. */
export function standingOf(earlier: readonly (Law & Support)[], inquiry: Inquiry): Standing {
  const { evidence, signature, language } = inquiry;
  const hasRival = ({ chance }: Law): boolean =>
    !!chance && earlier.some((other) => other.chance !== chance && other.chance?.choice === chance.choice);
  const isPlain = (law: Law): boolean =>
    // A going that is kept by itself would part the moves that are still to be learned from it.
    (law.adds.length > 0 ||
      !earlier.some(({ adds }) => adds.some((fact) => effectsOf(law).includes(indicatorOf(fact))))) &&
    !hasRival(law) &&
    effectsOf(law).every(
      (each) => signature.perceived.get(each)?.some(isQuantity) === false && !signature.given?.has(each),
    );
  const simulator = simulatorOf(earlier.filter(isPlain), language);
  inquiry.effort?.spend(evidence.length * simulator.model.laws.length * LAW_WORK);
  const cases = evidence.flatMap((step) => {
    const { before, after } = step;
    const firings = simulator.allFirings(before, takenIn(step, inquiry), after);
    const [showing, restored] = [new Showing(step, signature), State.of(firings.flatMap(({ added }) => added))];
    return firings.map(({ law, added, deleted }) => ({
      step,
      law,
      made: [
        ...added.filter((fact) => !before.has(fact)),
        ...deleted.filter((fact) => before.has(fact) && !after.has(fact)),
      ],
      isWrong: [
        ...added.filter((fact) => !after.has(fact)),
        ...deleted.filter((fact) => after.has(fact) && !restored.has(fact)),
      ].some((fact) => showing.shows(fact)),
    }));
  });
  const kept = [...grouped(cases, ({ law }) => law)].flatMap(([law, own]) => {
    const [right, wrong] = [
      own.filter(({ made, isWrong }) => made.length > 0 && !isWrong),
      own.filter(({ isWrong }) => isWrong),
    ];
    const [came, failed] = [right, wrong].map((some) => sumBy(some, ({ step }) => (step.isPicked ? PICKED_WEIGHT : 1)));
    const probability = came / (came + failed);
    const chance = law.chance && wrong.length > 0 ? { ...law.chance, probability } : undefined;
    const supported = { ...law, chance, right: right.length, wrong: wrong.length };
    return probability >= (chance ? NEARLY_SURE : 1) && hasPaid(supported) ? { law: supported, own: right } : [];
  });
  const byStep = grouped(
    kept.flatMap(({ own }) => own),
    ({ step }) => step,
  );
  return {
    laws: kept.map(({ law }) => law),
    explained: new Map(
      [...byStep].map(([step, own]) => [step, new Set(own.flatMap(({ made }) => made.map(atomHash)))]),
    ),
  };
}
