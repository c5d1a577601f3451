// Keeps a theory true to the evidence and as short as it can: revise on surprise, and now and then look for an insight.
import { cheapestFew, memo } from '../logic/collections.js';
import type { Law, Payoff } from '../planning/model.js';
import type { Simulator } from '../planning/simulator.js';
import type { Atom, State } from '../planning/state.js';
import { areFarFetched, byEffect } from './laws/credence.js';
import { simulatorOf } from './laws/simulation.js';
import { BLURRED, CLEAR_MARGIN } from './priors.js';
import { Attention } from './processes/attention.js';
import { processTopics, topicOf } from './processes/division.js';
import { RevisionSchedule } from './revision-schedule.js';
import type { Findings } from './edition.js';
import type { Entry } from './evidence.js';
import { invent } from './invention.js';
import { Showing } from './laws/changes.js';
import type { Experience, Trail } from './laws/experience.js';
import type { Fit, Source } from './laws/inquiry.js';
import { RuleChanges } from './rule-changes.js';
import { WorkingTheory, type TheoryOptions } from './working-theory.js';
import { Senses } from './noise/senses.js';
import { outlineOf } from './quantities/outline.js';
import { PAYOFFS, type Study, weightOf } from './study.js';
import { SupportCounts } from './support-counts.js';
import type { Support, Theory } from './theory.js';
import { verdictOnPayoff, verdictsOnState, type Verdict } from './verdicts.js';

/** Reflection is dear, so it comes at steps that lie ever further apart. */
const REFLECTION_GROWTH = 1.3;
const REFLECTION_GAP = 8;
const REFLECTION_SHARE = 0.5;
/** The cases and the rate that a law needs before it may overrule the senses. */
const FIRM = { support: 4, chance: 0.25 };
/** The cases without which a law is not relied on. A rate takes more, since it may hide a condition. */
const LEAST_SUPPORT = { sure: 3, chance: 100 };
const HASTY_MARGIN = 0.95;
const CALM_STEPS = 150;
const URGENT_PAYOFFS = 12;
const MOST_REVIEWS = 3;
const MOST_LOOKED_BACK = 100;
export interface TheoristOptions extends TheoryOptions {
  readonly sources: readonly Source[];
}

export type Result = Pick<Entry, 'reward' | 'ends' | 'reached'>;

export class Theorist {
  trail!: Trail;
  /** The last step that went against the theory. Where any law may fail now and then, the last that changed one. */
  lastSurprise = 0;
  /** The last step at which a concept nearly paid, so that more evidence is wanted. */
  lastNearInsight = -Infinity;
  /** The place in the record of the last step. A log that is studied out of order sets it. */
  place = 0;
  readonly senses: Senses;
  private readonly working: WorkingTheory;
  private readonly attention: Attention;
  private readonly ruleChanges: RuleChanges;
  private readonly schedules = new Map<string, RevisionSchedule>();
  private readonly support = new SupportCounts();
  private readonly unjudged: { entry: Entry; isNovel: boolean }[] = [];
  /** The latest steps of this episode that have been judged. */
  private readonly episode: Entry[] = [];
  private readonly missesBefore = new WeakMap<Fit, number>();
  private firm?: Simulator;
  /** A reflection that is spread over several steps. */
  private underWay?: Iterator<void>;
  /** The work that reflections have had. */
  private reflecting = 0;
  /** For each topic, when its turn last came. */
  private readonly turns = new Map<string, number>();
  private turn = 0;
  private reflected = { step: 0, vocabulary: '', isOpen: false, findings: undefined as Findings | undefined };

  constructor(readonly options: TheoristOptions) {
    this.ruleChanges = new RuleChanges(options.evidence);
    this.senses = new Senses(options.signature);

    this.working = new WorkingTheory(options, (earlier) => {
      if (this.isFallible && this.differsFrom(earlier)) this.lastSurprise = this.steps;
    });
    this.attention = new Attention(this.working);
  }

  get steps(): number {
    return this.working.step;
  }

  get theory(): Theory {
    return this.working.theory;
  }

  get simulator(): Simulator {
    return this.working.simulator;
  }

  get study(): Study {
    return this.working.study;
  }

  /** What is believed to hold now. */
  get state(): State {
    return this.study.recollection.stateAt(this.trail, this.trail.actions.length);
  }

  /** Whether learning can hardly keep up with a lively world, which goes on surprising it. */
  get isHurried(): boolean {
    return this.study.isHurried && this.steps < this.lastSurprise + CALM_STEPS;
  }

  get isReflecting(): boolean {
    return this.underWay !== undefined;
  }

  /** Whether no law rests on a case or two, or on far-fetched conditions, which any accident would explain as well. */
  get isSupported(): boolean {
    const laws = [...this.working.findings.fits.values()]
      .flatMap((fit) => fit.laws)
      .filter((law) => this.simulator.model.laws.includes(law));
    const hasCases = (law: Law & Support): boolean =>
      law.body.length === 0 || this.support.of(law) >= LEAST_SUPPORT[law.chance ? 'chance' : 'sure'];
    // Waiting can refute a lucky law only where one miss does.
    const isSeenOften = ({ body, right }: Payoff & Support): boolean => body.length < 3 || right >= LEAST_SUPPORT.sure;
    return (
      laws.every(hasCases) &&
      this.theory.payoffs.every(isSeenOften) &&
      (this.isFallible || !byEffect(laws).some(areFarFetched))
    );
  }

  /** Whether the action's laws come from an earlier run, and have not failed in this one. */
  trusts(action: string): boolean {
    return this.working.fitOf(action) === this.working.inheritance.findings.fits.get(action);
  }

  /** Under noise, how many of the action's steps did not go as the laws find likeliest. */
  excusedIn(action: string): number {
    return this.senses.noisy ? this.scheduleOf(action).unexpected : 0;
  }

  /** Tells it the goal. */
  want(goal: readonly Atom[]): void {
    this.attention.want(goal.map(({ predicate }) => predicate));
  }

  begin(seen: State): void {
    this.trail = this.senses.begin(seen);
  }

  /** Takes a step in without learning from it. */
  follow(action: Atom, seen: State, result: Result): Entry {
    const entry = { trail: this.trail, time: this.trail.actions.length, step: ++this.place, action, ...result };
    this.senses.extend(this.trail, action, seen, this.senses.noisy ? this.firmLaws() : this.simulator);
    return entry;
  }

  /** A novel step is kept as evidence even if it goes as expected. */
  learn(entry: Entry, isNovel: boolean): void {
    const { effort } = this.options;
    effort.beginStep();
    this.working.step++;
    this.unjudged.push({ entry, isNovel });
    this.judge(this.senses.lag);
    const growth = REFLECTION_GROWTH ** (effort.isDear && !this.study.isHurried ? 2 : 1);
    if (this.steps >= this.reflected.step * growth + REFLECTION_GAP) this.underWay ??= this.reflection(false);
    const { spent } = effort;
    while (this.underWay && !effort.mustWait) if (this.underWay.next().done) this.underWay = undefined;
    this.reflecting += effort.spent - spent;
  }

  end(): void {
    this.judge(0);
    this.lookBack(this.episode.splice(0));
  }

  /** Learns that these actions would do nothing now, since the world does not offer them. */
  refuse(actions: readonly Atom[]): void {
    const { trail } = this;
    for (const action of actions) {
      this.options.evidence.add(
        {
          trail,
          time: trail.actions.length,
          step: this.place + 1,
          action,
          reward: 0,
          ends: false,
          reached: false,
          refused: true,
        },
        true,
      );
      this.scheduleOf(action.predicate).note('surprising');
      this.lastSurprise = this.steps;
    }
    this.revise((schedule) => schedule.isDue(false));
  }

  /** Settles every doubt, then looks for insights. What comes or goes at the last moment has yet to stand. */
  reflect(isLast = false): void {
    const work = this.reflection(isLast);
    this.underWay = undefined;
    while (!work.next().done);
  }

  /** It yields wherever the rest can wait. */
  private *reflection(isLast: boolean): Generator<void> {
    const { working, reflected, options, turn, steps } = this;
    const { vocabulary } = this.study;
    const isHurried = this.study.isHurried && !isLast;
    const isStale = (schedule: RevisionSchedule, topic: string): boolean =>
      (this.turns.get(topic) ?? 0) <= turn && !isHurried && (schedule.stale || vocabulary !== reflected.vocabulary);
    if (this.senses.noisy) this.reviewUntilSteady();
    else while (!this.revise(isStale)) yield;
    yield;
    this.attention.reconsider(this.senses.noisy);
    // Hindsight never surprises, but its price rises with each episode, until a visible cause may be the shorter.
    if (working.findings.concepts.some(({ origin }) => origin === 'history')) working.publish(working.findings);
    const known = working.findings.concepts.length;
    const { isUndecided } = this.attention;
    const sources = options.sources.filter(({ isQuick }) => options.invention && (isQuick || !isUndecided));
    const hasReason = this.lastSurprise > reflected.step || this.theory.bits.errors > 0 || reflected.isOpen;
    const { gained = false, isNear = false } =
      hasReason && reflected.findings !== working.findings ? yield* invent(working, sources, this.senses.noisy) : {};
    if (isNear) this.lastNearInsight = this.steps;
    // The sources that were left out have their turn next time.
    const isOwed = hasReason && isUndecided;
    this.reflected = {
      step: steps,
      vocabulary,
      findings: isOwed ? undefined : working.findings,
      isOpen: gained || isOwed,
    };
    if (isLast && (gained || working.findings.concepts.length < known)) this.lastSurprise = this.steps;
  }

  /** For the action, each topic of processes that it follows, and the payoffs. */
  verdictsOn(
    step: Experience,
    onState = verdictsOnState(
      step,
      this.simulator.prospects(step.before, step.action, step.after),
      this.options.comparison,
    ),
  ): Map<string, Verdict> {
    const { division } = this.study;
    const topics = [step.action.predicate, ...processTopics(division)];
    const verdicts = new Map<string, Verdict>(topics.map((topic) => [topic, 'expected']));
    for (const [predicate, verdict] of onState) {
      const topic = topicOf(predicate, step.action.predicate, division);
      if (verdicts.get(topic) !== 'surprising' && !division.ignored.has(predicate)) verdicts.set(topic, verdict);
    }
    return verdicts.set(PAYOFFS, verdictOnPayoff(step, this.simulator, this.working.findings.payoffs));
  }

  private scheduleOf(topic: string): RevisionSchedule {
    return memo(this.schedules, topic, () => new RevisionSchedule());
  }

  /** A reflection has its share of the work first. Without the concept that they lack, laws would be revised for ever. */
  private get mustWait(): boolean {
    const { mustWait, spent } = this.options.effort;
    return mustWait || (this.isReflecting && this.reflecting < REFLECTION_SHARE * spent);
  }

  private get isFallible(): boolean {
    return this.senses.noisy || this.options.comparison.noise.isPresent;
  }

  /** Under noise, laws are often reworded to no effect. */
  private differsFrom(earlier: Simulator): boolean {
    const { simulator, study, options } = this;
    if (outlineOf(earlier.model.laws) === outlineOf(simulator.model.laws)) return false;
    const disagree = ({ before, action }: Experience): boolean =>
      earlier.next(before, action).hash !== simulator.next(before, action).hash;
    return (
      !this.senses.noisy || options.evidence.all().some((entry) => disagree(study.recollection.experienceOf(entry)))
    );
  }

  private judge(lag: number): void {
    while (this.unjudged.length > lag) {
      const { entry, isNovel } = this.unjudged.shift()!;
      const experience = this.study.recollection.experienceOf(entry);
      const { states } = entry.trail;
      const whole = { ...experience, before: states[entry.time], after: states[entry.time + 1] };
      this.options.comparison.notice(whole);
      if (this.episode.push(entry) > MOST_LOOKED_BACK) this.episode.shift();
      const prospects = this.simulator.prospects(experience.before, experience.action, experience.after);
      const onState = verdictsOnState(experience, prospects, this.options.comparison);
      for (const [predicate, verdict] of onState)
        if (verdict === 'surprising') this.options.evidence.miss(entry, predicate);
      const verdicts = this.verdictsOn(experience, onState);
      if (verdicts.get(PAYOFFS) !== 'expected' && this.study.isLively) this.options.evidence.miss(entry, PAYOFFS);
      const surprises = [...verdicts.keys()].filter((topic) => verdicts.get(topic) === 'surprising');
      const [isSurprise, isOwn] = [surprises.length > 0, surprises.includes(entry.action.predicate)];
      this.options.evidence.add(entry, isNovel || isSurprise || (entry.ends && !entry.reached));
      this.support.note(
        experience,
        this.simulator,
        surprises.every((topic) => topic === PAYOFFS),
      );
      for (const [topic, verdict] of verdicts) this.scheduleOf(topic).note(verdict);
      if (isOwn) this.ruleChanges.noteSurprise(entry, this.working.fitOf(entry.action.predicate));

      if (isSurprise && !this.isFallible) this.lastSurprise = this.steps;
      if (entry.reached) this.working.noteGoalReward(entry.reward);
      const unforeseen = isOwn ? new Showing(experience, this.study.signature).changes(prospects[0].state) : [];
      if (this.senses.suspect(entry.trail, unforeseen) || this.senses.isRefuted) this.review(true);
      this.attention.note(entry, this.senses.noisy, this.mustWait);
    }
    const { mustWait } = this;
    const { isDear } = this.options.effort;
    // All that the agent does hangs on its first rewards, so those never wait.
    const mayGo = (topic: string, { unexpected }: RevisionSchedule): boolean =>
      !mustWait || (topic === PAYOFFS && unexpected <= URGENT_PAYOFFS);
    this.revise((schedule, topic) => mayGo(topic, schedule) && schedule.isDue(this.senses.noisy, isDear));
  }

  /** A step that went as expected may contradict the laws once a later one has shown what its objects are like. */
  private lookBack(entries: readonly Entry[]): void {
    const { concepts, recollection } = this.study;
    if (this.senses.noisy || !concepts.some(({ origin }) => origin === 'history')) return;
    for (const entry of entries) {
      const { predicate } = entry.action;
      const isBelied =
        this.working.fitOf(predicate).errorBits === 0 &&
        this.verdictsOn(recollection.experienceOf(entry)).get(predicate) === 'surprising';
      if (!isBelied) continue;
      this.options.evidence.tell(entry);
      this.scheduleOf(predicate).note('surprising');
    }
    this.revise((schedule) => schedule.isDue(false, this.options.effort.isDear));
  }

  /** A wrong law bends the record towards itself, so each new set of laws reads the record again. */
  private reviewUntilSteady(): void {
    for (let round = 0; round < MOST_REVIEWS && this.senses.noisy; round++) {
      const earlier = this.simulator;
      this.review();
      if (!this.differsFrom(earlier)) return;
    }
  }

  /** Corrects the record by the laws, and the laws by the record. Laws that were fitted to raw noise correct nothing. */
  private review(distrust = false): void {
    const trails = new Set([this.trail, ...this.options.evidence.all().map(({ trail }) => trail)]);
    this.senses.review([...trails], this.firmLaws(distrust));
    const { turn } = this;
    while (!this.revise((_, topic) => (this.turns.get(topic) ?? 0) <= turn));
  }

  /** The laws that may overrule the senses. A doubtful one would make the record agree with itself. */
  private firmLaws(none = false): Simulator {
    const { language } = this.simulator;
    const isFirm = (law: Law & Support): boolean =>
      (law.chance?.probability ?? 1) >= FIRM.chance && this.support.of(law) >= FIRM.support;
    const laws = none ? [] : [...this.working.findings.fits.values()].flatMap((fit) => fit.laws.filter(isFirm));
    const known = this.firm?.language === language && this.firm.model.laws.length === laws.length;
    return known ? this.firm! : (this.firm = simulatorOf(laws, language));
  }

  /** Of the steps since the action's rules last changed. */
  private presentFit(action: string): Fit {
    const { study, senses } = this;
    const fit = study.fit(action, senses.noisy, { earlier: this.working.fitOf(action) });
    const later = this.isFallible ? undefined : this.ruleChanges.fitSinceChange(action, fit, study);
    if (later) this.lastSurprise = this.steps;
    return later ?? fit;
  }

  /** A new search may fail to find the old laws again. Inexact ones need a margin, since their errors now are only an estimate. */
  private outweighs(topic: string, old: Fit, rival: Fit): boolean {
    const arrears = (): number => this.study.arrearsOf(topic, old, rival);
    // Laws that are a little worse may be a step towards better ones.
    if (this.study.isHurried) return old.laws.length > 0 && weightOf(old) + arrears() < HASTY_MARGIN * weightOf(rival);
    const doubt = old.errorBits + (old.scatterBits ?? 0);
    if (doubt > 0 && !(this.isFallible && old.steps && rival.steps)) return false;
    const bits = weightOf(old) + this.missedBits(old, this.scheduleOf(topic), rival);
    return (doubt > 0 ? CLEAR_MARGIN * (bits + arrears()) : bits) <= weightOf(rival);
  }

  /** What the steps cost that these laws have missed. Only noisy readings excuse any, and only if the rival misses some too. */
  private missedBits(old: Fit, schedule: RevisionSchedule, rival: Fit): number {
    const misses = schedule.unexpected - memo(this.missesBefore, old, () => schedule.settledUnexpected);
    if (!this.isFallible || rival.errorBits === 0 || old.laws.length === 0) return schedule.open ? Infinity : 0;
    return misses * BLURRED.unexplained;
  }

  /** Those that have waited longest go first. False if the step's work ran out before all had their turn. */
  private revise(isWanted: (schedule: RevisionSchedule, topic: string) => boolean): boolean {
    const {
      working,
      study,
      turns,
      senses: { noisy },
    } = this;
    const { findings, inheritance } = working;
    let { fits, payoffs } = findings;
    const hasOwnPayoffs = payoffs.payoffs.length > 0 && payoffs !== inheritance.findings.payoffs;
    const isDue = (topic: string): boolean => {
      const schedule = this.scheduleOf(topic);
      const isExcused = !schedule.open || (this.isFallible && schedule.isWithinNoise);
      return (
        isWanted(schedule, topic) &&
        (topic === PAYOFFS ? schedule.open || hasOwnPayoffs : !(this.trusts(topic) && isExcused))
      );
    };
    const due = cheapestFew([...study.topics, PAYOFFS].filter(isDue), Infinity, (topic) => turns.get(topic) ?? 0);
    while (due.length > 0) {
      const topic = due.shift()!;
      const schedule = this.scheduleOf(topic);
      if (topic === PAYOFFS) payoffs = study.payoffs(noisy, this.simulator);
      else {
        const [old, fit] = [working.fitOf(topic), inheritance.completed(topic, this.presentFit(topic), study)];
        const stands = noisy ? study.holdsUp(topic, old, fit) : this.outweighs(topic, old, fit);
        if (!stands) fits = new Map(fits).set(topic, fit);
      }
      schedule.settle();
      turns.set(topic, ++this.turn);
      if (this.options.effort.mustWait) break;
    }
    if (fits !== findings.fits || payoffs !== findings.payoffs) working.publish({ ...findings, fits, payoffs });
    return due.length === 0;
  }
}
