// The audit runs a theory over the record as the world sent it, and predicts each step from what came before only.
// Every count and rate that people are shown comes from here, and so does the verdict.
import type { Accuracy, Finding } from '../../agent/audit.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import type { Perception } from '../../agent/perception.js';
import { distinctBy, grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { accuracyOf } from './accuracy.js';
import { chanceFindings } from './chance.js';
import {
  changedRules,
  changesBorneOut,
  cutSearches,
  drawnNumbers,
  excuses,
  lawlessActions,
  unexplainedChanges,
} from './changes.js';
import { isMissed, Judge, MOST_FLUKES, type Judgement } from './judgement.js';
import { correctionOf } from './misperception.js';
import { Predictor, type Looks, type Moment } from './predictor.js';
import { MOST_WEIGHT, type RecordSample, type Stretch } from './record.js';
import { auditRewards, type RewardAudit } from './rewards.js';
import { measuredTrends } from './trends.js';
import { measured, trialsIn, type Trials } from './trials.js';
import { mereRates, setAside, type SetAside } from './unpredictable.js';
import { guardedActions, patchworks, untestedConditions } from './untested.js';

/** Telling slips from changes costs this many times as much as predicting. */
const FILTER_COST = 5;
/** By so many, one action's misses must exceed its share of the flukes. */
const DEVIATIONS = 4;

/** The theory, set beside one reading of the record. */
interface Reading {
  readonly moments: readonly Moment[];
  readonly judgements: readonly Judgement[];
  readonly trials: Trials;
  readonly rewards: RewardAudit;
  /** By action, the step since which its laws hold. Its earlier steps are left out. */
  readonly changes: Readonly<Record<string, number>>;
}

/** The knowledge with the record's counts and rates, and with what it leaves open. */
export function audited(
  knowledge: Knowledge,
  perception: Perception,
  record: RecordSample,
  mostWeight = MOST_WEIGHT,
): Knowledge {
  const predictor = new Predictor(knowledge, perception);
  const stretches = record.stretches(knowledge.misperceives ? mostWeight / FILTER_COST : mostWeight);
  const aside = setAside(
    stretches.map((stretch) => predictor.looksAt(stretch)),
    predictor,
  );
  const { looks } = aside;
  const seen = readingOf(looks, predictor);
  const correction = knowledge.misperceives ? correctionOf(looks, predictor) : undefined;
  const believed = correction?.corrected ? readingOf(correction.corrected, predictor) : seen;

  const open = [
    ...guardedActions(knowledge.theory),
    ...aside.findings,
    ...cutSearches(knowledge.theory),
    ...drawnNumbers(knowledge.theory),
    ...changedRules(believed.changes),
    ...findingsIn(believed, predictor, believed !== seen),
    ...(correction ? [correction.finding] : []),
  ];
  const { payoffs, goalPayoff } = seen.rewards;
  return {
    ...knowledge,
    theory: { ...knowledge.theory, laws: measured(seen.trials, believed.trials), payoffs, goalPayoff },
    ...(knowledge.trends && { trends: measuredTrends(knowledge.trends, seen.moments, predictor) }),
    audit: {
      ...accuracyIn(seen, aside, predictor),
      recorded: record.steps,
      isSample: sumBy(stretches, ({ steps }) => steps.length) < record.steps,
      open: distinctBy(open, ({ text }) => text).sort((a, b) => Number(b.stalls) - Number(a.stalls)),
    },
  };
}

/** On steps that the theory was not learned from. The others help to tell how noisy the readings are. */
export function heldOutAccuracy(
  knowledge: Knowledge,
  perception: Perception,
  held: readonly Stretch[],
  others: readonly Stretch[],
): Accuracy {
  const predictor = new Predictor(knowledge, perception);
  for (const stretch of predictor.comparison.quantities.size > 0 ? others : [])
    predictor.momentsOf(predictor.looksAt(stretch));
  const aside = setAside(
    held.map((stretch) => predictor.looksAt(stretch)),
    predictor,
  );
  return accuracyIn(readingOf(aside.looks, predictor), aside, predictor);
}

function readingOf(looks: readonly Looks[], predictor: Predictor): Reading {
  const stretches = looks.map((each) => predictor.momentsOf(each));
  const judgements = new Judge(predictor).judgementsOf(stretches);
  const changes = changesBorneOut(judgements, predictor.knowledge.theory);
  const isPresent = ({ number, action }: Moment): boolean => !(number < changes[action.predicate]);
  const moments = stretches.flat().filter(isPresent);
  return {
    moments,
    judgements: judgements.filter(({ moment }) => isPresent(moment)),
    trials: trialsIn(moments, predictor),
    rewards: auditRewards(moments, predictor),
    changes,
  };
}

function accuracyIn({ judgements, rewards }: Reading, aside: SetAside, predictor: Predictor): Accuracy {
  const accuracy = accuracyOf(judgements, predictor);
  const columns = accuracy.columns.map((column) => aside.columns.find(({ name }) => name === column.name) ?? column);
  return { ...accuracy, columns, rewardsRight: rewards.right };
}

function findingsIn(
  { moments, judgements, trials, rewards }: Reading,
  predictor: Predictor,
  misperceives: boolean,
): Finding[] {
  const { noise, quantities } = predictor.comparison;
  const misses = judgements.filter(isMissed);
  const ofFacts = misses.filter(({ unexplained }) => unexplained.some(({ atom }) => !quantities.has(atom.predicate)));
  // Noisy readings now and then fall outside their tolerance. But they change a plain fact only at a threshold, which is excused.
  const mayBeFlukes = misperceives || (noise.isPresent && ofFacts.length <= 1);
  const stalls =
    misses.length > (mayBeFlukes ? MOST_FLUKES * judgements.length : 0) || isOfOneAction(misses, judgements);
  return [
    ...unexplainedChanges(judgements, predictor, stalls),
    ...lawlessActions(judgements, predictor),
    ...rewards.findings,
    ...chanceFindings(trials, predictor),
    ...mereRates(moments, predictor),
    ...excuses(judgements, predictor),
    ...patchworks(trials, predictor),
    ...untestedConditions(moments, trials, predictor),
  ];
}

/** Noise befalls all actions alike, so misses that gather at a rare one have a cause. */
function isOfOneAction(misses: readonly Judgement[], all: readonly Judgement[]): boolean {
  const [missed, taken] = [misses, all].map((some) => grouped(some, ({ moment }) => moment.action.predicate));
  return [...missed].some(([action, { length }]) => {
    const due = MOST_FLUKES * taken.get(action)!.length;
    return length > 1 + due + DEVIATIONS * Math.sqrt(due);
  });
}
