// A stated chance explains an effect only if the effect really varies, and nothing at hand tells when it comes.
import { sequenceBits } from '../../logic/bits.js';
import { cheapest, grouped, indices, spread } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { nameOf } from '../../logic/term.js';
import { effectsOf, isProcess, type Law } from '../../planning/model.js';
import { ANY_STEP } from '../../planning/simulator.js';
import { atomHash, type Atom } from '../../planning/state.js';
import type { Finding } from '../../agent/audit.js';
import { isEntity } from '../../theory/laws/signature.js';
import { LONGEST_DELAY } from '../../theory/processes/autonomy.js';
import { counted, listed, whole } from '../../views/words.js';
import { conditionsIn } from './conditions.js';
import { nameIn, type Moment, type Predictor } from './predictor.js';
import { supportIn, type Trial, type Trials } from './trials.js';

/** Beyond the bits that name a pattern. Luck saves as many less than once in a hundred. */
export const TELLING_BITS = 7;

/** Earlier tries that are told apart. */
const MOST_COUNTED = 6;
const CONDITION_SAMPLE = 30;

/** A way to sort trials into kinds. */
interface Pattern {
  /** Follows "It depends on". */
  readonly text: string;
  readonly kindOf: (trial: Trial, place: number) => unknown;
}

export function chanceFindings(all: Trials, predictor: Predictor): Finding[] {
  return [...all].flatMap(([law, trials]): Finding[] => {
    const { right, wrong } = supportIn(trials);
    if (!law.chance || right + wrong === 0) return [];
    const cause = isProcess(law) ? 'a process' : printTerm(nameOf(law.action));
    const opening = `That ${cause} changes ${listed([...new Set(effectsOf(law))].map(nameIn))} is put down to chance`;
    const occasions = trials.map((trial) => occasionOf(trial, law, predictor));
    const outcomeOf = ({ came, changes }: Trial): unknown => came && (!law.chance!.one || atomHash(changes[0].atom));
    const objection = objectionTo(trials, occasions, predictor, otherDraws(law, all), outcomeOf);
    return objection ? [{ kind: 'chance', stalls: true, text: `${opening}, but ${objection}.` }] : [];
  });
}

/** Why chance does not explain how these trials went, if it does not. `occasions` has what each has to repeat. */
export function objectionTo(
  trials: readonly Trial[],
  occasions: readonly Pick<Moment, 'before' | 'action'>[],
  predictor: Predictor,
  more: readonly Pattern[] = [],
  outcomeOf = ({ came }: Trial): unknown => came,
): string | undefined {
  const pattern = patternIn(trials, predictor, more);
  if (pattern) return `it depends on ${pattern}`;
  const { repeats, differ } = repetition(occasions, (place) => outcomeOf(trials[place]));
  if (differ) return undefined;
  return repeats > 0
    ? `the same state and action always went the same way, in ${counted(repeats, 'repeat')}`
    : 'no state and action came twice, so it may have a cause';
}

/** What must come again for a trial to be repeated. A process is the same with any action. */
function occasionOf(trial: Trial, law: Law, predictor: Predictor): Pick<Moment, 'before' | 'action'> {
  const { before, action } = trial.moment;
  const { predicate, row } = isProcess(law) ? ANY_STEP : action;
  return {
    before: before.without(new Set(predictor.simulator.language.namings.map(({ name }) => `${name}/1`))),
    action: { predicate, row: law.chance!.each ? [...row, ...subjectOf(trial, predictor).row] : row },
  };
}

/** The first fact that the law would change, less the name of a thing that it makes, which tells whether it did. */
function subjectOf({ moment, changes: [{ atom }] }: Trial, { simulator: { language } }: Predictor): Atom {
  const isNew = (each: number): boolean =>
    language.namings.some(({ name }) => language.facts(moment.before, `${name}/1`).has([each]));
  return { ...atom, row: atom.row.filter((each) => !isNew(each)) };
}

/** How often a state and action came again, and whether they ever went two ways. */
export function repetition(
  moments: readonly Pick<Moment, 'before' | 'action'>[],
  outcomeOf: (place: number) => unknown,
): { repeats: number; differ: boolean } {
  const alike = grouped(moments.keys(), (place) => moments[place].before.hash + atomHash(moments[place].action));
  return {
    repeats: moments.length - alike.size,
    differ: [...alike.values()].some((places) => places.some((place) => outcomeOf(place) !== outcomeOf(places[0]))),
  };
}

/** The pattern with which the outcomes take the fewest bits, if it saves more than luck would. */
function patternIn(trials: readonly Trial[], predictor: Predictor, more: readonly Pattern[]): string | undefined {
  const bitsOf = (some: readonly Trial[]): number => {
    const { right, wrong } = supportIn(some);
    return sequenceBits(right, wrong);
  };
  const conditions = conditionsIn(
    spread(trials, CONDITION_SAMPLE).map(({ moment }) => moment),
    predictor,
  );
  const patterns: Pattern[] = [
    ...conditions.map((condition): Pattern => ({
      text: `whether ${condition.text} holds`,
      kindOf: ({ moment }) => condition.holds(moment),
    })),
    ...earlierTries(trials, predictor),
    ...earlierActions(trials),
    ...marksOf(trials, predictor),
    ...more,
    { text: 'how far the episode has gone', kindOf: ({ moment }) => Math.floor(Math.log2(1 + moment.time)) },
  ];
  const naming = Math.log2(patterns.length);
  const accounts = patterns.map(({ text, kindOf }) => {
    const kinds = grouped(trials.keys(), (place) => kindOf(trials[place], place));
    return { text, bits: naming + sumBy(kinds.values(), (places) => bitsOf(places.map((place) => trials[place]))) };
  });
  const best = cheapest([...accounts, changePoint(trials)], ({ bits }) => bits);
  return best.bits + TELLING_BITS < bitsOf(trials) ? best.text : undefined;
}

/** The theory says that its draws are independent. */
function otherDraws(law: Law, all: Trials): Pattern[] {
  return [...all].flatMap(([other, trials]): Pattern[] => {
    if (!other.chance || other.chance.choice === law.chance!.choice) return [];
    const cameAt = new Map(trials.map(({ moment, came }) => [moment, came]));
    return [
      {
        text: `whether chance changes ${listed([...new Set(effectsOf(other))].map(nameIn))} in the same step`,
        kindOf: ({ moment }) => cameAt.get(moment) ?? false,
      },
    ];
  });
}

/** The properties of the things that gain and lose a fact, which need not be arguments. */
function marksOf(trials: readonly Trial[], { signature }: Predictor): Pattern[] {
  const marks = [...signature.perceived].filter(([, sorts]) => sorts.length === 1 && isEntity(sorts[0]));
  return [true, false].flatMap((added) => {
    const thingOf = ({ changes }: Trial): number | undefined =>
      changes.find((change) => change.added === added)?.atom.row[0];
    return (trials.some((trial) => thingOf(trial) !== undefined) ? marks : []).map(([predicate]): Pattern => ({
      text: `whether ${nameIn(predicate)} holds of the thing that ${added ? 'gains' : 'loses'} a fact`,
      kindOf: (trial) => trial.moment.before.has({ predicate, row: [thingOf(trial) ?? -1] }),
    }));
  });
}

/** Counters, wear and hidden properties show in the same episode's earlier tries at the same effect. */
function earlierTries(trials: readonly Trial[], predictor: Predictor): Pattern[] {
  const previous: { count: number; came?: boolean }[] = [];
  for (const places of grouped(trials.keys(), (place) => trials[place].moment.trail).values()) {
    for (const same of grouped(places, (place) => atomHash(subjectOf(trials[place], predictor))).values())
      same.forEach((place, count) => (previous[place] = { count, came: trials[same[count - 1]]?.came }));
  }
  return [
    {
      text: 'how often it was tried before in the episode',
      kindOf: (_, place) => Math.min(MOST_COUNTED, previous[place].count),
    },
    { text: 'how it went the last time in the episode', kindOf: (_, place) => previous[place].came },
  ];
}

/** An effect that comes late is blamed on whatever was done just then, and one of an action may be taken for a process. */
function earlierActions(trials: readonly Trial[]): Pattern[] {
  return indices(LONGEST_DELAY + 1).flatMap((lag) => {
    const earlierOf = ({ moment: { trail, time } }: Trial) => trail.actions[time - lag];
    return [...new Set(trials.flatMap((trial) => earlierOf(trial)?.predicate ?? []))].map((name): Pattern => ({
      text: `whether ${nameIn(name)} ${lag > 0 ? `was done ${counted(lag, 'step')} earlier` : 'is done'}`,
      kindOf: (trial) => {
        const earlier = earlierOf(trial);
        return (
          earlier?.predicate === name && earlier.row.map((symbol) => trial.changes[0].atom.row.includes(symbol)).join()
        );
      },
    }));
  });
}

/** The best place at which the rate may have changed for good. */
function changePoint(trials: readonly Trial[]): { text: string; bits: number } {
  const { right, wrong } = supportIn(trials);
  let [hits, best] = [0, { text: '', bits: Infinity }];
  trials.forEach(({ came, moment }, place) => {
    const misses = place - hits;
    const bits = Math.log2(trials.length) + sequenceBits(hits, misses) + sequenceBits(right - hits, wrong - misses);
    if (bits < best.bits) best = { text: `the time: its rate changes near step ${whole(moment.number)}`, bits };
    hits += Number(came);
  });
  return best;
}
