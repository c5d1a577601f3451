// A theory may put its misses down to misperception. Slips are rare, vary, and do not depend on what was done.
import { sequenceBits } from '../../logic/bits.js';
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { differences } from '../../theory/laws/changes.js';
import { likeliestStates } from '../../theory/noise/filter.js';
import type { Finding } from '../../agent/audit.js';
import { counted, listed, whole } from '../../views/words.js';
import { repetition, TELLING_BITS } from './chance.js';
import { nameIn, type Looks, type Predictor } from './predictor.js';

/** A predicate whose facts are wrong more often than this changes in ways of its own. */
const MOST_SLIPS = 0.25;

interface Look {
  readonly action: string;
  /** The predicates of the facts that were seen wrongly, one for each. */
  readonly slips: readonly string[];
}

export interface Correction {
  /** The likeliest course of states, if misperception holds up as an explanation. */
  readonly corrected?: Looks[];
  readonly finding: Finding;
}

export function correctionOf(seen: readonly Looks[], predictor: Predictor): Correction {
  const corrected = seen.map((looks) => ({
    ...looks,
    states: likeliestStates(looks.states, looks.actions, predictor.simulator),
  }));
  const steps = corrected.flatMap(({ states, actions }, i) =>
    actions.map((action, time) => ({
      before: states[time],
      action,
      after: states[time + 1],
      look: seen[i].states[time + 1],
    })),
  );
  const looks = steps.map(({ action, after, look }): Look => ({
    action: action.predicate,
    slips: differences(after, look).map(({ atom }) => atom.predicate),
  }));
  const predicates = [...new Set(looks.flatMap(({ slips }) => slips))];
  const isFrequent = (predicate: string): boolean =>
    sumBy(looks, ({ slips }) => slips.filter((each) => each === predicate).length) >
    MOST_SLIPS * sumBy(steps, ({ after }) => Math.max(1, after.facts(predicate).rows.length));
  const { repeats, differ } = repetition(steps, (place) => steps[place].look.hash);
  const [objection] = [
    ...(repeats > 0 && !differ ? ['the same state and action always gave the same look'] : []),
    ...predicates.filter(isFrequent).map((predicate) => `${nameIn(predicate)} is wrong too often for that`),
    ...predicates.flatMap((predicate) => dependenceOf(predicate, looks)),
  ];
  const slipped = looks.filter(({ slips }) => slips.length > 0).length;
  const names = predicates.length > 0 ? `, in ${listed(predicates.map(nameIn))}` : '';
  const claim = `What was seen after ${whole(slipped)} of ${counted(looks.length, 'step')} is put down to misperception${names}`;
  return {
    corrected: objection ? undefined : corrected,
    finding: { kind: 'misperception', stalls: false, text: objection ? `${claim}. But ${objection}.` : `${claim}.` },
  };
}

/** Slips that follow one action are an effect that has no law. */
function dependenceOf(predicate: string, looks: readonly Look[]): string[] {
  const hitsIn = (some: readonly Look[]): number => some.filter(({ slips }) => slips.includes(predicate)).length;
  const [all, byAction] = [hitsIn(looks), grouped(looks, ({ action }) => action)];
  return [...byAction].flatMap(([action, own]) => {
    const hits = hitsIn(own);
    const apart =
      sequenceBits(hits, own.length - hits) + sequenceBits(all - hits, looks.length - own.length - all + hits);
    const isTelling = apart + Math.log2(byAction.size) + TELLING_BITS < sequenceBits(all, looks.length - all);
    const isMostly = 2 * hits > own.length && hits / own.length > all / looks.length;
    return isTelling && isMostly ? [`${nameIn(predicate)} is wrong mostly after ${nameIn(action)}`] : [];
  });
}
