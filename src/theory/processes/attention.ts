// Finds what goes on by itself, gives it laws of its own, and sets it aside for as long as nothing depends on it.
import { canonicalClause } from '../../logic/canonical.js';
import { cheapest, grouped } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { indicatorOf, nameOf, variablesOf } from '../../logic/term.js';
import { askedIn, DONE, NAME_DONE } from '../../planning/context.js';
import { effectsOf, isProcess, type Law } from '../../planning/model.js';
import type { Comparison } from '../comparison.js';
import { lengthOf, registersOf, type Findings } from '../edition.js';
import type { Entry } from '../evidence.js';
import type { Fit } from '../laws/inquiry.js';
import { weightOfPayoffs } from '../laws/payoffs.js';
import { LUCK_BITS } from '../priors.js';
import { Recollection } from '../recollection.js';
import { growthOf, Study, weightOf } from '../study.js';
import type { WorkingTheory } from '../working-theory.js';
import { Autonomy } from './autonomy.js';
import { type Division, ignoredBy, pooledIn, processTopics, topicOf, touches, unpredictableIn } from './division.js';

/** The latest steps, on which autonomy is judged. */
const WINDOW = 300;
/** Reviews come this many steps apart at first, and later ever more rarely. */
const REVIEW = { gap: 3, growth: 1.15, dear: 2 };
/** A move is tried again once the run has grown by this factor. */
const RETRY_GROWTH = { gained: 1.6, lost: 3 };
/** With nothing else to go by, it takes so many changes to say that no action matters. */
const CHANGES_ALONE = 12;
/** The changes that a process needs under misperception, in all and for each step. */
const BUSY = { changes: 20, share: 0.25 };
/** So many changes under several actions are reason to wait before inventing a cause for them. */
const SUSPECT = { changes: 3, steps: 100 };

/** The cases that a law needs to show that its effects belong together. */
const TIED = 8;
/** The share of the actions under which an effect must have come, where only their laws suggest a process. */
const MOST_ACTIONS = 0.6;

/** Where the laws that deny actions make fewer of the changes, they are only patches. */
const FORCED_SHARE = 0.3;

/** Predicates that become pooled, and others that cease to be. */
interface Move {
  readonly gained?: readonly string[];
  readonly lost?: readonly string[];
  /** Those that are then learned together. */
  readonly tied?: readonly string[];
  /** Those that counting has shown to be random, if it has been asked. Otherwise the theory must get shorter. */
  readonly random?: readonly string[];
  /** Whether it need not shorten the theory, since that tells one draw twice without it. */
  readonly isNeeded?: boolean;
}

export class Attention {
  private readonly entries: Entry[] = [];
  private readonly comparison: Comparison;
  private readonly plain: Recollection;
  private readonly wanted = new Set<string>();
  /** The step before which a predicate is not tried as a process. */
  private readonly barred = new Map<string, number>();
  /** What has once proved to have a cause is never called random again. */
  private readonly caused = new Set<string>();
  /** Processes that are left to chance though the past bears on them. A concept must be sought for those. */
  private delayed: readonly string[] = [];
  private due = 0;
  private hasAim = false;
  private wasNoisy = false;
  /** Whether something seems to go on by itself, and is not yet known to. */
  isUndecided = false;

  constructor(private readonly working: WorkingTheory) {
    this.comparison = working.options.comparison;
    this.plain = new Recollection([], working.options.language);
  }

  private get division(): Division {
    return this.working.study.division;
  }

  /** The pooled predicates whose laws leave something open. */
  private get doubtful(): string[] {
    return processTopics(this.division)
      .flatMap((topic) => (this.working.fitOf(topic).errorBits > 0 ? pooledIn(topic) : []))
      .filter((each) => !this.division.steered.has(each));
  }

  /** What a goal speaks of is never ignored. */
  want(predicates: readonly string[]): void {
    const { working, division } = this;
    for (const predicate of predicates) this.wanted.add(predicate);
    if (predicates.some((predicate) => division.ignored.has(predicate)))
      this.adopt(working.findings, division, this.wasNoisy);
  }

  note(entry: Entry, noisy: boolean, mustWait: boolean): void {
    const { isDear } = this.working.options.effort;
    if (this.entries.push(entry) > WINDOW) this.entries.shift();
    this.hasAim ||= this.wanted.size > 0 || entry.ends || entry.reward !== 0;
    // What changes for the first time must not be put down to the action that it came with.
    const isNews = this.working.study.isLively && this.changesUnpooled(entry);
    if (!isNews && (this.working.step < this.due || mustWait) && noisy === this.wasNoisy) return;
    this.wasNoisy = noisy;
    this.due = this.working.step * (isDear ? REVIEW.dear : REVIEW.growth) + REVIEW.gap;
    this.review(noisy);
  }

  /** For when the laws have been brought up to date. */
  reconsider(noisy: boolean): void {
    if (this.working.study.isLively) return;
    this.reconsiderIgnored(noisy);
    const lost = forcedIn(this.working.findings);
    if (lost.length > 0) this.divide({ lost }, noisy);
  }

  private changesUnpooled({ trail: { states }, time }: Entry): boolean {
    return [...this.comparison.signature.perceived.keys()].some(
      (each) => !this.division.pooled.has(each) && states[time].facts(each).hash !== states[time + 1].facts(each).hash,
    );
  }

  /** Ignores what no law reads any longer, and takes up again what one needs. */
  private reconsiderIgnored(noisy: boolean): void {
    const { working, division } = this;
    if (division.pooled.size === 0) return;
    const narrowest = this.narrowed(division, working.findings);
    if (narrowest.ignored.size !== division.ignored.size) this.adopt(working.findings, division, noisy);
    if (narrowest.ignored.size > 0) this.widen(noisy);
  }

  /** Where laws are in doubt, tries whether what is ignored would help. Then brings the processes up to date. */
  private widen(noisy: boolean): void {
    const { working, division } = this;
    const wide = this.studyFor({ ...division, ignored: new Set() });
    const fits = new Map(working.findings.fits);
    for (const [action, fit] of fits) {
      const rival = pooledIn(action).length === 0 && fit.errorBits > 0 ? wide.fit(action, noisy) : fit;
      if (weightOf(rival) + LUCK_BITS < weightOf(fit)) fits.set(action, rival);
    }
    const own = working.findings.payoffs;
    const rival =
      own.errorBits > 0 || own.scatterBits || own.payoffs.some(({ body }) => body.length > 0)
        ? wide.payoffs(noisy)
        : own;
    const payoffs = weightOfPayoffs(rival) + LUCK_BITS < weightOfPayoffs(own) ? rival : own;
    const study = this.studyFor(this.narrowed(division, { ...working.findings, fits, payoffs }));
    for (const topic of processTopics(study.division)) {
      const [earlier, isUnwatched] = [working.fitOf(topic), pooledIn(topic).some((each) => division.ignored.has(each))];
      if (isUnwatched && !study.bearsOut(topic, earlier)) fits.set(topic, study.fit(topic, noisy, { earlier }));
    }
    const findings = { ...working.findings, fits, payoffs };
    if (payoffs !== own || [...fits].some(([action, fit]) => fit !== working.fitOf(action)))
      this.adopt(findings, division, noisy);
  }

  private review(noisy: boolean): void {
    const steps = this.entries.map((entry) => this.plain.experienceOf(entry));
    const autonomy = new Autonomy(steps, this.comparison);
    if (this.working.study.isLively) return this.poolAll(autonomy, noisy);
    // Slips that got past the filter look like a rare process, so under misperception only a busy one counts.
    const least = noisy ? Math.max(BUSY.changes, BUSY.share * steps.length) : 1;
    const changing = autonomy.changing.filter((each) => autonomy.changesOf(each) >= least);

    const faint = noisy ? [...this.division.pooled].filter((each) => !changing.includes(each)) : [];
    this.reviewChance(changing, faint, autonomy, noisy);
    this.reviewProcesses(changing, autonomy, noisy);
    if (this.working.study.isLively) return this.poolAll(autonomy, noisy);
    this.reviewTies(autonomy, noisy);
    this.delayed = this.doubtful.filter((each) => autonomy.isDelayed(each));
    this.isUndecided =
      this.working.step < SUSPECT.steps &&
      changing.some((each) => !this.division.pooled.has(each) && autonomy.isIndifferent(each, SUSPECT.changes));
  }

  /** Where things move about a map, anything may meet anything. So all is learned from all steps, what the agent moves first. */
  private poolAll(autonomy: Autonomy, noisy: boolean): void {
    const { working, division } = this;
    const pooled = new Set([...division.pooled, ...autonomy.changing]);
    const isSole = (each: string): boolean =>
      this.entries.every(({ trail, time }) => trail.states[time].facts(each).rows.length === 1);
    const driven = [...pooled].filter(
      (each) => division.steered.has(each) || (isSole(each) && autonomy.isDriven(each)),
    );
    // What the agent chases goes with its actions too. Of things that are placed alike, it steers the one that does so most.
    const alike = grouped(driven, (each) =>
      this.comparison.quantities.has(each) ? each : this.comparison.signature.perceived.get(each)!.join(),
    );
    const steered = new Set([...alike.values()].map((own) => cheapest(own, (each) => -autonomy.dependenceOf(each))));
    const [tied, none] = [this.withReadings([], pooled), new Set<string>()];
    const next = { pooled, steered, tied, random: none, ignored: none };
    [this.isUndecided, this.delayed] = [false, []];
    if (division.ignored.size === 0 && processTopics(next).join() === processTopics(division).join()) return;
    const study = this.studyFor(next);
    const fits = [...working.findings.fits].filter(([topic]) => pooledIn(topic).length > 0);
    working.publish({ ...working.findings, fits: study.completed(new Map(fits), noisy) }, study);
  }

  /** Counting decides what is random. What is so no longer stays a process, until the actions' own laws are shorter. */
  private reviewChance(
    eligible: readonly string[],
    faint: readonly string[],
    autonomy: Autonomy,
    noisy: boolean,
  ): void {
    const { random, ignored } = this.division;
    const hasOthers = autonomy.changing.some((each) => !random.has(each) && autonomy.isDriven(each, 'hint'));
    // What changes together with something that matters is part of the same law.
    const isTied = (each: string): boolean =>
      [...random].some((other) => other !== each && !ignored.has(other) && autonomy.goTogether(each, other));
    const gained = eligible.filter(
      (each) =>
        !random.has(each) &&
        !this.caused.has(each) &&
        !isTied(each) &&
        !this.wanted.has(each) &&
        (hasOthers || (!this.hasAim && autonomy.changesOf(each) >= CHANGES_ALONE)) &&
        autonomy.isIndifferent(each) &&
        autonomy.isRandom(each) &&
        !autonomy.hasConditions(each),
    );
    // That nothing is the agent's doing is a bold claim, so a hint refutes it.
    for (const each of random) if (autonomy.isDriven(each, hasOthers ? 'proof' : 'hint')) this.caused.add(each);
    const unpredictable = unpredictableIn(this.division);
    const kept = [...random].filter(
      (each) => !this.caused.has(each) && !(unpredictable.has(each) && (isTied(each) || autonomy.hasConditions(each))),
    );
    if (gained.length + faint.length > 0 || kept.length < random.size)
      this.divide({ gained, lost: faint, random: [...kept, ...gained] }, noisy);
  }

  /** The agent's own choices can make a process seem to depend on them, so here the shorter theory decides. */
  private reviewProcesses(eligible: readonly string[], autonomy: Autonomy, noisy: boolean): void {
    const { working } = this;
    const { laws } = working.simulator.model;
    const [repeated, copied] = [repeatedIn(laws), copiedIn(laws)];
    for (const predicate of eligible) {
      if (working.step < (this.barred.get(predicate) ?? 0) || working.study.isLively) continue;
      const move = this.moveOf(predicate, autonomy, repeated, copied);
      for (const each of move?.gained ?? move?.lost ?? [])
        this.barred.set(each, RETRY_GROWTH[move?.lost ? 'lost' : 'gained'] * working.step);
      if (move) this.divide(move, noisy);
    }
  }

  /** Sure laws lose nothing by being learned apart. Where chance is left, one draw may account for several predicates. */
  private reviewTies(autonomy: Autonomy, noisy: boolean): void {
    const { working, division, doubtful } = this;

    const tied = doubtful.filter((each) =>
      doubtful.some((other) => other !== each && autonomy.goTogether(each, other)),
    );
    const key = JSON.stringify([...this.withReadings(tied, division.pooled)].sort());
    if (key === JSON.stringify([...division.tied].sort()) || working.step < (this.barred.get(key) ?? 0)) return;
    this.barred.set(key, RETRY_GROWTH.gained * working.step);
    this.divide({ tied }, noisy);
  }

  /** The other way to account for a predicate, if the counts or its laws suggest it. */
  private moveOf(
    predicate: string,
    autonomy: Autonomy,
    repeated: ReadonlySet<string>,
    copied: ReadonlySet<string>,
  ): Move | undefined {
    const { pooled, steered, random } = this.division;
    const laws = [...this.working.findings.fits.values()].flatMap((fit) => fit.laws);
    const isDoubtful = (each: string): boolean => {
      const hasProcess = laws.some((law) => isProcess(law) && effectsOf(law).includes(each));
      const strength =
        this.working.fitOf(topicOf(each, '', this.division)).errorBits > 0
          ? 'hint'
          : steered.has(each)
            ? undefined
            : 'proof';

      return !random.has(each) && (!hasProcess || (strength !== undefined && autonomy.isDriven(each, strength)));
    };
    const isChancy = (each: string): boolean => laws.some((law) => law.chance && effectsOf(law).includes(each));
    // One draw must not be told twice, by an action's law and by a process.
    const drawnWith = (each: string): string[] =>
      isChancy(each) ? [...pooled].filter((other) => isChancy(other) && autonomy.goTogether(each, other)) : [];
    const isFree = (each: string): boolean => {
      const sides = [true, false].map((added) => autonomy.only(each, added));
      // What a few actions give and others take is theirs, however briefly a process could restate it.
      const isCommon = (share?: number): boolean => sides.some((side) => side.isCommon(each, share));
      const views = [autonomy, ...sides];
      const isRestated = copied.has(each) || (repeated.has(each) && views.some((view) => view.isWidespread(each)));
      // If it would take along all else that the actions do, a process would only say their laws again.
      const whole = tiedTo(each, laws, () => true);
      const isAll = laws
        .flatMap(effectsOf)
        .every((other) => whole.has(other) && !this.comparison.quantities.has(other));
      return (
        drawnWith(each).length > 0 ||
        (isCommon() && views.some((view) => view.isIndifferent(each))) ||
        (isRestated && isCommon(MOST_ACTIONS) && !(isAll && whole.size > 1))
      );
    };
    const mayMove = pooled.has(predicate) ? isDoubtful : isFree;
    if (!mayMove(predicate)) return undefined;
    // What one law changes together goes together, unless only a young law ties them.
    const moved = tiedTo(
      predicate,
      laws,
      (other, { right }) => pooled.has(other) === pooled.has(predicate) && (right >= TIED || mayMove(other)),
    );
    // Apart, each state of a thing would only be told by the others.
    const states = [...autonomy.statesLike(predicate)];
    for (const each of states) if (pooled.has(each) === pooled.has(predicate)) moved.add(each);
    if (pooled.has(predicate)) return { lost: [...moved] };
    const drawn = drawnWith(predicate);
    const together = [...new Set([...moved, ...states, ...drawn])];
    return {
      gained: [...moved],
      tied: [...this.division.tied, ...(together.length > 1 && together.some(isChancy) ? together : [])],
      isNeeded: drawn.length > 0,
    };
  }

  /** Learns again with other predicates pooled. Chance needs no law to pay, and all else does. */
  private divide(
    { gained = [], lost = [], tied = [...this.division.tied], random: counted, isNeeded }: Move,
    noisy: boolean,
  ): void {
    const { working } = this;
    const { pooled, steered, random, ignored } = this.division;
    const after = (some: ReadonlySet<string>, more: readonly string[]): Set<string> =>
      new Set([...some, ...more].filter((predicate) => !lost.includes(predicate)));
    const areRandom = counted !== undefined;
    const division = {
      pooled: after(pooled, gained),
      steered: after(steered, []),
      tied: this.withReadings(after(new Set(), tied), after(pooled, gained)),
      random: after(new Set(counted ?? random), []),
      ignored: after(ignored, areRandom ? gained : []),
    };
    const study = this.studyFor(division);
    const fits = study.completed(working.findings.fits, noisy);
    for (const action of working.options.evidence.actions) {
      const earlier = working.fitOf(action);
      if (lost.length > 0 || (gained.length > 0 && (areRandom || touches(action, earlier, gained))))
        fits.set(action, study.fit(action, noisy, { earlier }));
    }
    const findings = {
      ...working.findings,
      fits,
      payoffs: areRandom && gained.length > 0 ? study.payoffs(noisy) : working.findings.payoffs,
    };
    const [was, is] = [working.findings, findings].map((each) => forcedIn(each).length);
    // A pool that holds no process is only the dearer way to learn the actions' own laws.
    const isIdle =
      lost.length > 0 &&
      !working.theory.laws.some((law) => isProcess(law) && effectsOf(law).some((each) => lost.includes(each)));
    const steps = working.options.evidence.all().length;
    const isShorter = (): boolean =>
      lengthOf(working.editionOf(findings, study)) - surplusIn(findings, steps) + (isIdle ? -LUCK_BITS : LUCK_BITS) <
      lengthOf(working.theory) -
        surplusIn(working.findings, steps) +
        sumBy(fits, ([topic, fit]) => growthOf(working.fitOf(topic), fit));
    if (!areRandom && (is === was ? !isNeeded && !isShorter() : is > was)) return;
    this.adopt(findings, division, noisy);
  }

  /** Equations may read each other, so readings are always learned together. */
  private withReadings(tied: Iterable<string>, pooled: ReadonlySet<string>): Set<string> {
    const readings = [...pooled].filter((each) => this.comparison.quantities.has(each));
    return new Set([...tied, ...(readings.length > 1 ? readings : [])]);
  }

  private adopt(findings: Findings, division: Division, noisy: boolean): void {
    const study = this.studyFor(this.narrowed(division, findings));
    this.working.publish({ ...findings, fits: study.completed(findings.fits, noisy) }, study);
  }

  /** With all ignored that these findings do not read. */
  private narrowed(division: Division, { fits, payoffs: { payoffs } }: Findings): Division {
    if (this.working.study.isLively) return division;
    const laws = [...fits.values()].flatMap((fit) => fit.laws);
    const counting = registersOf(this.working.study.concepts).flatMap((register) => register.laws);
    return {
      ...division,
      ignored: ignoredBy({ laws, payoffs, counting }, this.working.study.language, division.pooled, [
        ...this.wanted,
        ...this.delayed,
      ]),
    };
  }

  private studyFor(division: Division): Study {
    return new Study(this.working.options, this.working.study.concepts, division, this.working.study.foreseen);
  }
}

/** Processes are learned from more steps than the actions' own laws, and so have more errors. These are the ones beyond so many steps, or short of them. */
function surplusIn({ fits }: Findings, steps: number): number {
  return sumBy(fits, ([topic, fit]) =>
    pooledIn(topic).length > 0 && fit.steps ? fit.errorBits * (1 - steps / fit.steps) : 0,
  );
}

/** The predicate, and those that one law changes together with it or with any of them. */
function tiedTo(
  predicate: string,
  laws: Fit['laws'],
  ties: (other: string, law: Fit['laws'][number]) => boolean,
): Set<string> {
  const tied = new Set([predicate]);
  for (const each of tied)
    for (const law of laws.filter((own) => effectsOf(own).includes(each)))
      for (const other of effectsOf(law)) if (ties(other, law)) tied.add(other);
  return tied;
}

/** The predicates whose processes have to deny several actions. They are the work of the rest, however short that is to say. */
function forcedIn({ fits }: Findings): string[] {
  const laws = [...fits].flatMap(([topic, fit]) => (pooledIn(topic).length > 0 ? fit.laws : []));
  return [...new Set(laws.flatMap(effectsOf))].filter((predicate) => {
    const own = laws.filter((law) => effectsOf(law).includes(predicate));
    const deniedIn = (some: Fit['laws']): string[] =>
      askedIn(
        some.map(({ body }) => ({ body: body.filter(negatedIn) })),
        DONE,
      ).filter((each) => DONE + each !== NAME_DONE);
    const denying = own.filter((law) => deniedIn([law]).length > 0);
    return (
      deniedIn(own).length > 1 && sumBy(denying, ({ right }) => right) > FORCED_SHARE * sumBy(own, ({ right }) => right)
    );
  });
}

/** The predicates that the laws of two actions change alike, whatever their arguments. */
function repeatedIn(laws: readonly Law[]): Set<string> {
  const apart = laws.filter(({ action, adds, deletes }) => {
    const changed = variablesOf([...adds, ...deletes]);
    return [...variablesOf([action])].every((name) => !changed.has(name));
  });
  return twinsAmong(apart.map((law) => ({ ...law, body: law.body.filter((goal) => nameOf(goal) === 'is') })));
}

/** The same under the very same conditions, whatever the things. */
function copiedIn(laws: readonly Law[]): Set<string> {
  return twinsAmong(laws.filter(({ body, deletes }) => body.length > deletes.length));
}

function twinsAmong(laws: readonly Law[]): Set<string> {
  const effects = laws.flatMap(({ action, body, adds, deletes }) =>
    (adds.length > 0 ? adds : deletes).map((head) => ({ action, head, body, isAdded: adds.length > 0 })),
  );
  const twins = [...grouped(effects, (each) => `${each.isAdded} ${canonicalClause(each).key}`).values()];
  return new Set(
    twins.flatMap((own) => (new Set(own.map(({ action }) => nameOf(action))).size > 1 ? indicatorOf(own[0].head) : [])),
  );
}
