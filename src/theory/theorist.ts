// Keeps a theory true to the evidence and as short as it can: revise on surprise, and now and then look for an insight.
import { callsIn } from '../logic/goals.js';
import type { Law, Payoff } from '../planning/model.js';
import { Simulator, type Prospect } from '../planning/simulator.js';
import type { Atom, State } from '../planning/state.js';
import { Doubts, type Verdict } from './doubts.js';
import { dependents, editionOf, languageWith, lengthOf, predicateOf, type Edition, type Findings } from './edition.js';
import type { Entry } from './evidence.js';
import type { Lexicon } from './folding/fold.js';
import { lexicons, type Namer } from './folding/lexicon.js';
import { reusable } from './folding/unfold.js';
import { inherit, type Inheritance } from './heritage.js';
import { Showing } from './laws/changes.js';
import type { Experience, Trail } from './laws/experience.js';
import type { Fit, Proposal, Source } from './laws/inquiry.js';
import { total } from './laws/length.js';
import { isRound } from './laws/payoffs.js';
import type { Signature } from './laws/signature.js';
import { outlineOf } from './quantities/outline.js';
import { Senses } from './noise/senses.js';
import { Study, weightOf, type Means } from './study.js';
import { Tallies } from './tallies.js';
import type { Insight, Support, Theory } from './theory.js';

/** Reflection is dear, so it comes at steps that lie ever further apart. */
const REFLECTION_GROWTH = 1.3;
const REFLECTION_GAP = 8;
const PROPOSALS_PER_SOURCE = 4;
/** The best of many proposals saves a few bits by luck alone. */
const LEAST_INSIGHT_BITS = 6;
const FIRM_SUPPORT = 4;
const FIRM_CHANCE = 0.25;
const NO_FIT: Fit = { laws: [], errorBits: 0 };

export interface Charge extends Means {
  readonly sources: readonly Source[];
  /** A name like the wanted one that is neither the world's nor among those taken. */
  readonly nameFor: (wanted: string, arity: number, taken: readonly string[]) => string;
  readonly invention: boolean;
  /** An earlier theory. Its laws stand until they fail. */
  readonly heritage?: Theory;
}

export type Result = Pick<Entry, 'reward' | 'ends' | 'reached'>;

export class Theorist {
  theory!: Theory;
  /** Runs the laws as they were learned, before folding. */
  simulator!: Simulator;
  study: Study;
  trail!: Trail;
  steps = 0;
  /** The last step that went against the theory. */
  lastSurprise = 0;
  readonly senses: Senses;
  private readonly inheritance: Inheritance;
  private readonly lexiconFor: (signature: Signature) => Lexicon;
  private readonly doubts = new Map<string, Doubts>();
  private readonly payoffDoubts = new Doubts();
  private readonly insights = new Map<string, Insight>();
  private readonly unjudged: { entry: Entry; isNovel: boolean }[] = [];
  private readonly foldedNames: string[] = [];
  private readonly tallies = new Tallies();
  private firm?: Simulator;
  private findings: Findings;
  private goalReward?: number;
  private reflected = { step: 0, vocabulary: '', gained: false, findings: undefined as Findings | undefined };

  constructor(private readonly charge: Charge) {
    this.senses = new Senses(charge.signature);
    this.inheritance = inherit(charge.heritage, charge);
    this.lexiconFor = lexicons(charge.evidence, (wanted, arity) => {
      const name = this.nameFor(wanted, arity);
      this.foldedNames.push(name);
      return name;
    });
    this.findings = this.inheritance.findings;
    this.goalReward = charge.heritage?.goalReward;
    this.study = new Study(charge, this.findings.concepts);
    for (const action of charge.signature.actions.keys()) this.doubts.set(action, new Doubts());
    this.publish(this.findings);
  }

  /** What is believed to hold now. */
  get state(): State {
    return this.study.recollection.stateAt(this.trail, this.trail.actions.length);
  }

  /** The theory with the evidence of every step so far. */
  get supported(): Theory {
    const {
      theory,
      tallies,
      simulator: { model },
    } = this;
    return {
      ...theory,
      laws: theory.laws.map((law, i) => tallies.added(law, model.laws[i])),
      payoffs: theory.payoffs.map((payoff, i) => tallies.added(payoff, model.payoffs[i])),
    };
  }

  /** Whether the action's laws come from an earlier run, and have not failed in this one. */
  trusts(action: string): boolean {
    const fit = this.findings.fits.get(action);
    return fit !== undefined && fit === this.inheritance.findings.fits.get(action);
  }

  begin(seen: State): void {
    this.trail = this.senses.begin(seen);
  }

  /** Takes a step in without learning from it. */
  follow(action: Atom, seen: State, result: Result): Entry {
    const entry = { trail: this.trail, time: this.trail.actions.length, action, ...result };
    this.senses.extend(this.trail, action, seen, this.senses.noisy ? this.firmLaws() : this.simulator);
    return entry;
  }

  /** A novel step is kept as evidence even if it goes as expected. */
  learn(entry: Entry, isNovel: boolean): void {
    this.steps++;
    this.unjudged.push({ entry, isNovel });
    this.judge(this.senses.lag);
    if (this.steps >= this.reflected.step * REFLECTION_GROWTH + REFLECTION_GAP) this.reflect();
  }

  end(): void {
    this.judge(0);
  }

  /** Learns that these actions would do nothing now, since the world does not offer them. */
  refuse(actions: readonly Atom[]): void {
    const { trail } = this;
    for (const action of actions) {
      this.charge.evidence.add(
        { trail, time: trail.actions.length, action, reward: 0, ends: false, reached: false, refused: true },
        true,
      );
      this.doubts.get(action.predicate)!.note('surprising');
      this.lastSurprise = this.steps;
    }
    this.revise((doubts) => doubts.isDue(false));
  }

  /** Settles every doubt, then tries the sources of insight. An insight at the last moment has yet to stand. */
  reflect(isLast = false): void {
    const { evidence, sources, invention } = this.charge;
    const { vocabulary } = this.study;
    if (this.senses.noisy) this.review();
    else this.revise((doubts) => doubts.stale || vocabulary !== this.reflected.vocabulary);
    // Hindsight never surprises, but its price rises with each episode, until a visible cause may be the shorter.
    if (this.findings.concepts.some(({ origin }) => origin === 'history')) this.publish(this.findings);
    const isStale =
      this.reflected.findings !== this.findings &&
      (this.lastSurprise > this.reflected.step || this.theory.bits.errors > 0 || this.reflected.gained);
    const known = this.findings.concepts;
    for (const concept of isStale ? this.findings.concepts : []) {
      const isOwn = this.findings.concepts.includes(concept) && !this.inheritance.findings.concepts.includes(concept);
      if (isOwn) this.weigh({ concepts: [], replaces: [concept], actions: [] });
    }
    for (const source of invention && isStale ? sources : []) {
      let pending: string[] = [];
      const nameFor: Namer = (wanted, arity) => pending[pending.push(this.nameFor(wanted, arity, pending)) - 1];
      const inquiries = evidence.actions.map((action) => ({
        ...this.study.inquiry(action, this.senses.noisy),
        ...(this.findings.fits.get(action) ?? NO_FIT),
      }));
      let tried = 0;
      for (const proposal of source({ inquiries, concepts: this.study.concepts, nameFor })) {
        this.weigh(proposal);
        pending = [];
        if (++tried === PROPOSALS_PER_SOURCE) break;
      }
    }
    this.reflected = {
      step: this.steps,
      vocabulary,
      findings: this.findings,
      gained: this.findings.concepts.some((concept) => !known.includes(concept)),
    };
    if (isLast && this.reflected.gained) this.lastSurprise = this.steps;
  }

  private get isFallible(): boolean {
    return this.senses.noisy || this.charge.lawgivers.some(({ fallible }) => fallible);
  }

  private judge(lag: number): void {
    while (this.unjudged.length > lag) {
      const { entry, isNovel } = this.unjudged.shift()!;
      const experience = this.study.recollection.experienceOf(entry);
      for (const lawgiver of this.charge.lawgivers) lawgiver.notice?.(experience);
      const prospects = this.simulator.prospects(experience.before, experience.action);
      const verdicts = this.verdictsOn(experience, prospects);
      const isSurprise = verdicts.includes('surprising');
      this.charge.evidence.add(entry, isNovel || isSurprise || (entry.ends && !entry.reached));
      this.tallies.note(experience, this.simulator, {
        state: verdicts[0] !== 'surprising',
        payoff: verdicts[1] === 'expected',
      });
      this.doubts.get(entry.action.predicate)!.note(verdicts[0]);
      this.payoffDoubts.note(verdicts[1]);
      if (isSurprise && !this.isFallible) this.lastSurprise = this.steps;
      if (entry.reached && this.goalReward === undefined) {
        this.theory = { ...this.theory, goalReward: (this.goalReward = entry.reward) };
      }
      const unforeseen =
        verdicts[0] === 'surprising' ? new Showing(experience, this.charge.signature).changes(prospects[0].state) : [];
      if (this.senses.suspect(entry.trail, unforeseen)) this.review(true);
    }
    this.revise((doubts) => doubts.isDue(this.senses.noisy));
  }

  /** On the next state, and on the payoff. */
  verdictsOn(step: Experience, prospects = this.simulator.prospects(step.before, step.action)): Verdict[] {
    return [this.verdictOnLaws(step, prospects), this.verdictOnPayoff(step)];
  }

  private verdictOnLaws(experience: Experience, prospects: readonly Prospect[]): Verdict {
    const place = prospects.findIndex((prospect) =>
      this.charge.lawgivers.every((lawgiver) => lawgiver.agrees(experience, prospect)),
    );
    return place < 0 ? 'surprising' : place === 0 ? 'expected' : 'unlikely';
  }

  private verdictOnPayoff({ before, action, after, reward, ends, reached }: Experience): Verdict {
    if (reached) return 'expected';
    const payoff = this.simulator.payoff(before, action, after);
    const expected = payoff?.reward ?? 0;
    const isAlike =
      isRound(reward) && isRound(expected) ? reward === expected : Math.sign(reward) === Math.sign(expected);
    if (isAlike && ends === (payoff?.ends ?? false)) return 'expected';
    return this.findings.payoffs.payoffs.some((each) => each === payoff && each.wrong > 0) ? 'unlikely' : 'surprising';
  }

  /** Corrects the record by the laws, and the laws by the record. Laws that were fitted to raw noise correct nothing. */
  private review(distrust = false): void {
    const trails = new Set([this.trail, ...this.charge.evidence.all().map(({ trail }) => trail)]);
    this.senses.review([...trails], this.firmLaws(distrust));
    this.revise(() => true);
  }

  /** The laws that may overrule the senses. A doubtful one would make the record agree with itself. */
  private firmLaws(none = false): Simulator {
    const { language } = this.simulator;
    const isFirm = (law: Law & Support): boolean =>
      (law.chance?.probability ?? 1) >= FIRM_CHANCE && this.tallies.added(law, law).right >= FIRM_SUPPORT;
    const laws = none ? [] : [...this.findings.fits.values()].flatMap((fit) => fit.laws.filter(isFirm));
    const known = this.firm?.language === language && this.firm.model.laws.length === laws.length;
    return known
      ? this.firm!
      : (this.firm = new Simulator({ laws, payoffs: [], definitions: language.definitions }, language));
  }

  private revise(isWanted: (doubts: Doubts) => boolean): void {
    const { noisy } = this.senses;
    let { fits, payoffs } = this.findings;
    for (const [action, doubts] of this.doubts) {
      if (!isWanted(doubts) || (this.trusts(action) && !doubts.open)) continue;
      const [old, fit] = [
        fits.get(action) ?? NO_FIT,
        this.inheritance.completed(action, this.study.fit(action, noisy), this.study),
      ];
      const stands = noisy
        ? this.study.holdsUp(action, old, fit)
        : !doubts.open && old.errorBits === 0 && weightOf(old) <= weightOf(fit);
      if (!stands) fits = new Map(fits).set(action, fit);
      doubts.settle();
    }
    if (
      isWanted(this.payoffDoubts) &&
      (this.payoffDoubts.open || (payoffs.payoffs.length > 0 && payoffs !== this.inheritance.findings.payoffs))
    ) {
      payoffs = this.study.payoffs(noisy);
      this.payoffDoubts.settle();
    }
    if (fits !== this.findings.fits || payoffs !== this.findings.payoffs)
      this.publish({ ...this.findings, fits, payoffs });
  }

  /** Learns again with the proposed concepts, and keeps them if the whole theory comes out shorter. */
  private weigh({ concepts, replaces = [], actions, bits = 0 }: Proposal): void {
    const { noisy } = this.senses;
    const gone = dependents(replaces, this.study.concepts);
    const study = new Study(this.charge, [
      ...this.study.concepts.filter((concept) => !gone.has(predicateOf(concept))),
      ...concepts,
    ]);
    const isOrphan = ({ body }: Law | Payoff): boolean =>
      body.flatMap(callsIn).some((predicate) => gone.has(predicate));
    const fits = new Map(this.findings.fits);
    for (const action of this.charge.evidence.actions) {
      const old = fits.get(action) ?? NO_FIT;
      const isVoid = old.laws.some(isOrphan);
      const fit = isVoid || (actions?.includes(action) ?? true) ? study.fit(action, noisy) : old;
      if (isVoid || weightOf(fit) < weightOf(old)) fits.set(action, fit);
    }
    const isPayoffOpen = !actions || this.findings.payoffs.payoffs.some(isOrphan);
    const findings = {
      fits,
      payoffs: isPayoffOpen ? study.payoffs(noisy) : this.findings.payoffs,
      concepts: study.invented,
    };
    const edition = this.editionOf(findings, study);
    const [bitsBefore, bitsAfter] = [lengthOf(this.theory), lengthOf(edition) + bits];
    const gained = concepts.filter((concept) => edition.concepts.includes(concept));
    const pays =
      concepts.length === 0
        ? bitsAfter <= bitsBefore
        : gained.length > 0 && bitsAfter < bitsBefore - LEAST_INSIGHT_BITS;
    if (!pays) return;
    for (const concept of gained) this.record(predicateOf(concept), concept.origin, bitsBefore, bitsAfter);
    this.study = study;
    this.publish(findings, edition);
  }

  private nameFor(wanted: string, arity: number, pending: readonly string[] = []): string {
    return this.charge.nameFor(wanted, arity, [
      ...this.foldedNames,
      ...this.findings.concepts.map(({ name }) => name),
      ...pending,
    ]);
  }

  private editionOf(findings: Findings, study: Study): Edition {
    const lexicon = this.charge.invention ? this.lexiconFor(study.signature) : undefined;
    return editionOf(findings, lexicon, (concept) => study.hindsight(concept));
  }

  private publish(findings: Findings, edition = this.editionOf(findings, this.study)): void {
    const { folds, ...parts } = edition;
    let length = lengthOf(edition) + total(folds, ({ savedBits }) => savedBits);
    for (const { concept, savedBits } of folds)
      this.record(predicateOf(concept), concept.origin, length, (length -= savedBits));
    const used = new Set(parts.concepts.map(predicateOf));
    const insights = [...this.insights.values()].filter(({ predicate }) => used.has(predicate));
    this.theory = { ...parts, goalReward: this.goalReward, insights };

    const concepts = findings.concepts.filter(
      (concept) => used.has(predicateOf(concept)) || this.inheritance.findings.concepts.includes(concept),
    );
    for (const concept of [...this.findings.concepts, ...findings.concepts])
      if (!concepts.includes(concept)) this.insights.delete(predicateOf(concept));
    const words = reusable(folds, this.charge.language);
    const isSameHistory = concepts.length === this.study.invented.length;
    this.study = new Study(this.charge, [...concepts, ...words], isSameHistory ? this.study.recollection : undefined);
    this.findings = { ...findings, concepts };
    const language = languageWith(concepts, this.charge.language);
    const laws = [...findings.fits.values()].flatMap((fit) => fit.laws);
    if (this.isFallible && outlineOf(laws) !== outlineOf(this.simulator.model.laws)) this.lastSurprise = this.steps;
    this.simulator = new Simulator(
      { laws, payoffs: findings.payoffs.payoffs, definitions: language.definitions },
      language,
    );
  }

  private record(predicate: string, origin: Insight['origin'], bitsBefore: number, bitsAfter: number): void {
    if (this.insights.has(predicate) || this.inheritance.predicates.has(predicate)) return;
    const tenths = (bits: number): number => Math.round(bits * 10) / 10;
    this.insights.set(predicate, {
      predicate,
      origin,
      step: this.steps,
      bitsBefore: tenths(bitsBefore),
      bitsAfter: tenths(bitsAfter),
    });
  }
}
