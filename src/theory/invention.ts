// An insight is a new predicate with which the whole theory, learned again, comes out shorter.
import { cheapestFew, distinctBy } from '../logic/collections.js';
import { callsIn } from '../logic/goals.js';
import { sumBy } from '../logic/sums.js';
import { effectsOf, type Law, type Payoff } from '../planning/model.js';
import { dependents, lengthOf, predicateOf, type Edition } from './edition.js';
import type { Namer } from './folding/lexicon.js';
import { arePlain, hasPaid } from './laws/credence.js';
import type { Fit, Proposal, Source, Survey } from './laws/inquiry.js';
import { payoffBits } from './laws/length.js';
import { CLEAR_MARGIN, LUCK_BITS } from './priors.js';
import { touches } from './processes/division.js';
import type { WorkingTheory } from './working-theory.js';
import { growthOf, Study, weightOf } from './study.js';
import type { Concept } from './theory.js';

const PROPOSALS_PER_SOURCE = 4;

/** The theory's length when it was last learned without the concept, and all the concepts that it had then. */
const RIVALS = new WeakMap<Concept, { bits: number; among: readonly Concept[] }>();

/** A concept that falls short of paying by no more than this may do so with a few more steps. */
const NEAR_MISS_BITS = 12;
/** Rewards that are always right and this short are not learned again for each proposal. */
const PLAIN_PAYOFF_BITS = 120;

/** A longer body may spell out what a concept would say. */
const SETTLED_GOALS = 6;

export interface Invention {
  /** Whether a concept was gained. */
  readonly gained: boolean;
  /** Whether one that leaves less to chance nearly paid. */
  readonly isNear: boolean;
}

/** Drops the concepts that no longer pay, then tries what each source proposes. It yields after each trial. */
export function* invent(
  working: WorkingTheory,
  sources: readonly Source[],
  noisy: boolean,
): Generator<void, Invention> {
  let isNear = false;
  const known = working.findings.concepts;
  const { isHurried } = working.study;
  for (const concept of isHurried ? [] : known) {
    const isOwn = working.findings.concepts.includes(concept) && !working.isInherited(concept);
    if (!isOwn || clearlyPays(concept, working)) continue;
    const bits = lengthOf(weigh({ concepts: [], replaces: [concept], actions: [] }, working, noisy));
    RIVALS.set(concept, { bits, among: working.findings.concepts });
    yield;
  }
  const unpaid: (Pick<Proposal, 'concepts'> & { bits: number })[] = [];
  for (const source of sources.filter(({ isQuick }) => isQuick || !isHurried)) {
    let pending: string[] = [];
    const nameFor: Namer = (wanted, arity) => pending[pending.push(working.nameFor(wanted, arity, pending)) - 1];
    let tried = 0;
    for (const proposal of source(surveyOf(working, noisy, nameFor))) {
      if (proposal.concepts.some((concept) => working.findings.concepts.includes(concept))) continue;
      const earlier = working.theory;
      const [rival, { theory }] = [weigh(proposal, working, noisy), working];
      if (theory !== earlier) unpaid.length = 0;
      else if (standsAlone(proposal, rival)) unpaid.push({ concepts: proposal.concepts, bits: lengthOf(rival) });
      isNear ||= 2 * rival.bits.errors < theory.bits.errors && lengthOf(rival) < lengthOf(theory) + NEAR_MISS_BITS;
      pending = [];
      yield;
      if (++tried === PROPOSALS_PER_SOURCE) break;
    }
  }
  // Two concepts that each serve, and do not pay alone, may pay together.
  const pair = distinctBy(
    cheapestFew(unpaid, unpaid.length, ({ bits }) => bits),
    ({ concepts }) => concepts[0]?.origin,
  ).slice(0, 2);
  if (pair.length === 2) weigh({ concepts: pair.flatMap(({ concepts }) => concepts) }, working, noisy);
  return { gained: working.findings.concepts.some((concept) => !known.includes(concept)), isNear };
}

function surveyOf(working: WorkingTheory, noisy: boolean, nameFor: Namer): Survey {
  const { study, options, simulator, step: steps, theory } = working;
  const { comparison, evidence } = options;
  const signature = study.isLively ? study.withoutMaps : study.signature;
  const inquiries = evidence.actions.map((action) => ({
    ...study.inquiry(action, noisy),
    ...working.fitOf(action),
    signature,
  }));
  const { steered } = study.division;
  return {
    inquiries,
    steered,
    concepts: study.concepts,
    simulator,
    comparison,
    steps,
    errorBits: theory.bits.errors,
    nameFor,
  };
}

/** Whether the laws took up all its concepts, and it asks for no other change. */
function standsAlone({ concepts, replaces = [], pooled, steered }: Proposal, rival: Edition): boolean {
  return replaces.length === 0 && !pooled && !steered && concepts.every((each) => rival.concepts.includes(each));
}

/** Right laws that are short already, and that their cases have paid for, have no use for a new concept. */
function isSettled({ laws, errorBits, scatterBits }: Fit): boolean {
  return (
    errorBits === 0 &&
    !scatterBits &&
    arePlain(laws, 1) &&
    laws.every((law) => hasPaid(law) && law.body.length <= SETTLED_GOALS)
  );
}

function clearlyPays(concept: Concept, { findings, theory }: WorkingTheory): boolean {
  const { bits = 0, among = [] } = RIVALS.get(concept) ?? {};
  return bits > CLEAR_MARGIN * lengthOf(theory) && findings.concepts.every((each) => among.includes(each));
}

/** Takes the proposal up if it pays, and gives the theory with it. */
function weigh(
  { concepts, replaces = [], actions, effects, isForLaws, pooled: moved = [], steered = [] }: Proposal,
  working: WorkingTheory,
  noisy: boolean,
): Edition {
  const { options, findings: present } = working;
  const gone = dependents(replaces, working.study.concepts);
  const kept = working.study.concepts.filter((concept) => !gone.has(predicateOf(concept)));
  const { division, foreseen } = working.study;
  // One draw must not be told twice, by an action's law and by a process.
  const draws = working.simulator.model.laws.flatMap((law) => (law.chance ? [effectsOf(law)] : []));
  const pooled = [...new Set([...moved, ...draws.filter((own) => own.some((each) => moved.includes(each))).flat()])];
  const unsteered = (some: ReadonlySet<string>): Set<string> =>
    new Set([...some].filter((each) => !steered.includes(each)));
  const study = new Study(
    options,
    [...kept, ...concepts],
    {
      pooled: new Set([...division.pooled, ...pooled, ...steered]),
      steered: new Set([...[...division.steered].filter((each) => !moved.includes(each)), ...steered]),
      tied: unsteered(new Set([...division.tied, ...(pooled.length > 1 ? pooled : [])])),
      random: unsteered(division.random),
      ignored: unsteered(division.ignored),
    },
    foreseen,
  );
  const isOrphan = ({ body }: Law | Payoff): boolean => body.flatMap(callsIn).some((predicate) => gone.has(predicate));

  const mayServe = (topic: string, old: Fit): boolean =>
    (actions?.includes(topic) ?? !isSettled(old)) && (!effects || touches(topic, old, effects));
  // Only a visible cause in place of hindsight is worth a wide search that no new concept guides.
  const hasRival = concepts.length + steered.length === 0 && replaces.every(({ origin }) => origin !== 'history');
  const fits = new Map(present.fits);
  let arrears = 0;
  for (const topic of study.topics) {
    const old = working.fitOf(topic);
    const isVoid = old.laws.some(isOrphan) || steered.length > 0 || (pooled.length > 0 && touches(topic, old, pooled));
    const fit =
      isVoid || mayServe(topic, old) ? study.fit(topic, noisy, { earlier: isVoid ? undefined : old, hasRival }) : old;
    const owed = fit === old ? 0 : isVoid ? growthOf(old, fit) : study.arrearsOf(topic, old, fit);
    if (!isVoid && weightOf(fit) >= weightOf(old) + owed) continue;
    fits.set(topic, fit);
    arrears += owed;
  }
  const mayShorten = present.payoffs.errorBits > 0 || sumBy(present.payoffs.payoffs, payoffBits) > PLAIN_PAYOFF_BITS;
  const payoffs =
    (!actions && !isForLaws && mayShorten) || present.payoffs.payoffs.some(isOrphan)
      ? study.payoffs(noisy)
      : present.payoffs;
  arrears += growthOf(present.payoffs, payoffs);
  const findings = { fits: study.completed(fits, noisy), payoffs, concepts: study.invented };

  const edition = working.editionOf(findings, study);
  const [bitsBefore, bitsAfter] = [lengthOf(working.theory) + arrears, lengthOf(edition)];
  const gained = concepts.filter((concept) => edition.concepts.includes(concept));
  const pays =
    concepts.length === 0 ? bitsAfter <= bitsBefore : gained.length > 0 && bitsAfter < bitsBefore - LUCK_BITS;
  if (!pays) return edition;
  for (const concept of gained) working.record(concept, bitsBefore, bitsAfter);
  working.publish(findings, study, edition);
  return edition;
}
