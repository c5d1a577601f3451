// A theory may set predicates aside as random. The audit checks that they are, and then leaves them out of all else.
import type { ColumnAccuracy, Finding } from '../../agent/audit.js';
import { indicatorOf, parseIndicator } from '../../logic/term.js';
import { effectsOf } from '../../planning/model.js';
import { Autonomy } from '../../theory/processes/autonomy.js';
import { cutShort } from '../../views/tuples.js';
import { listed } from '../../views/words.js';
import { nameIn, type Looks, type Moment, type Predictor } from './predictor.js';

const NAMES_SHOWN = 8;
/** The steps on which the claim is tested. */
const MOST_TESTED = 1000;

export interface SetAside {
  /** Without those predicates. */
  readonly looks: readonly Looks[];
  readonly columns: readonly ColumnAccuracy[];
  readonly findings: readonly Finding[];
}

export function setAside(looks: readonly Looks[], predictor: Predictor): SetAside {
  const { unpredictable = [], laws, payoffs } = predictor.knowledge.theory;
  const given = new Set(laws.flatMap(({ adds }) => adds.map(indicatorOf)));
  // A reading that laws need may be drawn anew at each step all the same. They then only take its value away.
  const redrawn = [...new Set(laws.flatMap(effectsOf))].filter(
    (each) => predictor.comparison.quantities.has(each) && !given.has(each),
  );
  if (unpredictable.length + redrawn.length === 0) return { looks, columns: [], findings: [] };
  const moments = looks.flatMap((each) => predictor.momentsOf(each));
  const [whole, tested] = [moments, moments.slice(0, MOST_TESTED)].map(
    (some) => new Autonomy(some, predictor.comparison),
  );
  // With no law at all, there is nothing that they could fail to matter to.
  const isChance = (each: string): boolean =>
    !tested.isDriven(each) && !tested.hasConditions(each) && tested.isRandom(each);
  const hasLaws = given.size > 0 || laws.length > redrawn.length || payoffs.some(({ body }) => body.length > 0);
  const [needless, needed] = [unpredictable, redrawn].map((some) => (hasLaws ? some.filter(isChance) : []));
  for (const predicate of needed) predictor.comparison.leftOut.add(predicate);
  const findingOf = (some: readonly string[], rest: (them: string) => string): Finding[] => {
    const names = listed(cutShort(some, NAMES_SHOWN, nameIn));
    const [they, them] = some.length > 1 ? ['They change', 'them'] : ['It changes', 'it'];
    const text = `Not predicted, and left out of the counts: ${names}. ${they} at random whatever is done, and ${rest(them)}.`;
    return some.length > 0 ? [{ kind: 'unpredictable', stalls: false, text }] : [];
  };
  return {
    looks: looks.map((each) => ({ ...each, states: each.states.map((state) => state.without(new Set(needless))) })),
    columns: [...needless, ...needed].map((predicate) => {
      const unchanged = moments.length - whole.changesOf(predicate);
      return { name: parseIndicator(predicate).name, right: unchanged, unchanged };
    }),
    findings: [
      ...findingOf(needless, (them) => `no law needs ${them}`),
      ...findingOf(needed, (them) => `the theory can only go by ${them} once seen`),
    ],
  };
}

/** Laws that only restate how often things change, whatever holds and whatever is done, explain nothing. */
export function mereRates(moments: readonly Moment[], { knowledge, comparison }: Predictor): Finding[] {
  const { laws } = knowledge.theory;
  if (laws.length === 0 || laws.some(({ chance }) => !chance)) return [];
  const tested = new Autonomy(moments.slice(0, MOST_TESTED), comparison);
  const changed = [...new Set(laws.flatMap(effectsOf))];
  if (changed.some((each) => tested.isDriven(each, 'hint') || tested.hasConditions(each) || !tested.isRandom(each)))
    return [];
  const text = `The laws only give rates: no action and no other fact helps to predict ${listed(cutShort(changed, NAMES_SHOWN, nameIn), 'or')}.`;
  return [{ kind: 'chance', stalls: true, text }];
}
