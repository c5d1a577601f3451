// Finds what goes on by itself, gives it laws of its own, and sets it aside for as long as nothing depends on it.
import { canonicalClause } from '../../logic/canonical.js';
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { indicatorOf, nameOf, variablesOf } from '../../logic/term.js';
import { PROCESS, type Law } from '../../planning/model.js';
import type { Comparison } from '../comparison.js';
import { lengthOf, registersOf, type Findings } from '../edition.js';
import type { Entry } from '../evidence.js';
import { payoffBits } from '../laws/length.js';
import type { PayoffFit } from '../laws/payoffs.js';
import { Recollection } from '../recollection.js';
import { Study, weightOf } from '../study.js';
import type { WorkingTheory } from '../working-theory.js';
import { Autonomy } from './autonomy.js';
import { effectsOf, ignoredBy, unpredictableIn, type Division } from './division.js';

/** The latest steps, on which autonomy is judged. */
const WINDOW = 300;
/** Reviews come this many steps apart at first, and later ever more rarely. */
const REVIEW = { gap: 3, growth: 1.15 };
/** A process that did not pay is tried again once the run has grown by this factor. */
const RETRY_GROWTH = 1.6;
/** The best of several ways to divide the world saves a few bits by luck alone. */
const LEAST_SAVING = 6;
/** With nothing else to go by, it takes so many changes to say that no action matters. */
const CHANGES_ALONE = 12;
/** An action that often slips looks like a process with a chance, until there are so many changes. */
const CHANGES_BY_CHANCE = 40;
/** The changes that a process needs under misperception, in all and for each step. */
const BUSY = { changes: 20, share: 0.25 };
/** So many changes under several actions are reason to wait before inventing a cause for them. */
const SUSPECT = { changes: 3, steps: 100 };

/** Predicates that become autonomous, and others that cease to be. */
interface Move {
  readonly gained?: readonly string[];
  readonly lost?: readonly string[];
  readonly areRandom?: boolean;
  /** Whether the processes must predict what they gain without fail. */
  readonly mustBeSure?: boolean;
  /** Whether it is made even if the theory gets no shorter. */
  readonly isForced?: boolean;
  /** One whose additions or, with false, deletions alone are to be left to processes. */
  readonly share?: readonly [predicate: string, added: boolean];
}

export class Attention {
  private readonly entries: Entry[] = [];
  private readonly comparison: Comparison;
  private readonly plain: Recollection;
  private readonly wanted = new Set<string>();
  /** The step before which a predicate is not tried as a process. One that proved to be driven never is. */
  private readonly barred = new Map<string, number>();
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

  /** What a goal speaks of is never ignored. */
  want(predicates: readonly string[]): void {
    const { working, division } = this;
    for (const predicate of predicates) this.wanted.add(predicate);
    if (predicates.some((predicate) => division.ignored.has(predicate)))
      working.publish(working.findings, this.studyFor(this.narrowed(division, working.findings)));
  }

  note(entry: Entry, noisy: boolean): void {
    if (this.entries.push(entry) > WINDOW) this.entries.shift();
    this.hasAim ||= this.wanted.size > 0 || entry.ends || entry.reward !== 0;
    if (this.working.step < this.due && noisy === this.wasNoisy) return;
    this.wasNoisy = noisy;
    this.due = this.working.step * REVIEW.growth + REVIEW.gap;
    this.review(noisy);
  }

  /** Ignores what no law reads any longer, and takes up again what one needs. */
  reconsider(noisy: boolean): void {
    const { working, division } = this;
    if (division.autonomous.size === 0) return;
    const narrowest = this.narrowed(division, working.findings);
    if (narrowest.ignored.size > division.ignored.size) working.publish(working.findings, this.studyFor(narrowest));
    if (narrowest.ignored.size > 0) this.widen(noisy);
  }

  /** Where laws are in doubt, tries whether what is ignored would help. Then brings the processes up to date. */
  private widen(noisy: boolean): void {
    const { working, division } = this;
    const wide = this.studyFor({ ...division, ignored: new Set() });
    const fits = new Map(working.findings.fits);
    for (const [action, fit] of fits) {
      const rival = action !== PROCESS && fit.errorBits > 0 ? wide.fit(action, noisy) : fit;
      if (weightOf(rival) + LEAST_SAVING < weightOf(fit)) fits.set(action, rival);
    }
    const own = working.findings.payoffs;
    const rival = own.errorBits > 0 || own.payoffs.some(({ body }) => body.length > 0) ? wide.payoffs(noisy) : own;
    const payoffs = bitsOf(rival) + LEAST_SAVING < bitsOf(own) ? rival : own;
    const study = this.studyFor(this.narrowed(division, { ...working.findings, fits, payoffs }));
    if (study.division.ignored.size < division.ignored.size || !study.bearsOut(working.fitOf(PROCESS)))
      fits.set(PROCESS, study.fit(PROCESS, noisy));
    const findings = { ...working.findings, fits, payoffs };
    if (payoffs !== own || [...fits].some(([action, fit]) => fit !== working.fitOf(action)))
      working.publish(findings, this.studyFor(this.narrowed(division, findings)));
  }

  private review(noisy: boolean): void {
    const steps = this.entries.map((entry) => this.plain.experienceOf(entry));
    const autonomy = new Autonomy(steps, this.comparison);
    // Slips that got past the filter look like a rare process, so under misperception only a busy one counts.
    const least = noisy ? Math.max(BUSY.changes, BUSY.share * steps.length) : 1;
    const changing = autonomy.changing.filter((each) => autonomy.changesOf(each) >= least);
    const eligible = changing.filter((each) => this.barred.get(each) !== Infinity);
    const faint = noisy ? [...this.division.autonomous].filter((each) => !changing.includes(each)) : [];
    this.reviewChance(eligible, faint, autonomy, noisy);
    this.reviewProcesses(eligible, autonomy, noisy);
    this.isUndecided =
      this.working.step < SUSPECT.steps &&
      eligible.some((each) => !this.division.autonomous.has(each) && autonomy.isIndifferent(each, SUSPECT.changes));
  }

  /** Counting decides what is random. What proves to depend on the actions after all is never called so again. */
  private reviewChance(
    eligible: readonly string[],
    faint: readonly string[],
    autonomy: Autonomy,
    noisy: boolean,
  ): void {
    const hasOthers = autonomy.changing.some((each) => autonomy.isDriven(each, 'hint'));
    const gained = eligible.filter(
      (each) =>
        !this.division.random.has(each) &&
        !this.wanted.has(each) &&
        (hasOthers || (!this.hasAim && autonomy.changesOf(each) >= CHANGES_ALONE)) &&
        autonomy.isIndifferent(each) &&
        autonomy.isRandom(each) &&
        !autonomy.hasConditions(each),
    );
    const driven = [...unpredictableIn(this.division)].filter((each) => autonomy.isDriven(each));
    for (const predicate of driven) this.barred.set(predicate, Infinity);
    const lost = [
      ...driven,
      ...faint,
      ...[...unpredictableIn(this.division)].filter((each) => autonomy.hasConditions(each)),
    ];
    if (gained.length + lost.length > 0) this.divide({ gained, lost, areRandom: true }, noisy);
  }

  /** The agent's own choices can make a process seem to depend on them, so here the shorter theory decides. */
  private reviewProcesses(eligible: readonly string[], autonomy: Autonomy, noisy: boolean): void {
    const { working } = this;
    const repeated = repeatedIn(working.simulator.model.laws);
    for (const predicate of eligible.filter((each) => working.step >= (this.barred.get(each) ?? 0))) {
      for (const move of this.movesOf(predicate, autonomy, repeated.has(predicate))) {
        this.barred.set(predicate, RETRY_GROWTH * working.step);
        if (this.divide(move, noisy)) break;
      }
    }
  }

  /** The other ways to account for a predicate that the counts suggest, the likeliest first. */
  private *movesOf(predicate: string, autonomy: Autonomy, isRepeated: boolean): Iterable<Move> {
    const { autonomous, shared } = this.division;
    const added = shared.get(predicate);
    const share = added === undefined && this.shareOf(predicate, autonomy);
    const isFew = autonomy.changesOf(predicate) < CHANGES_BY_CHANCE;
    if (share) yield { lost: [predicate], share, mustBeSure: isFew };
    if (!autonomous.has(predicate))
      if (autonomy.isIndifferent(predicate) || (isRepeated && autonomy.isWidespread(predicate)))
        yield { gained: [predicate], mustBeSure: isFew || !autonomy.isIndifferent(predicate) };
    if (this.working.fitOf(PROCESS).errorBits === 0 || !(autonomous.has(predicate) || added !== undefined)) return;
    const hasChance = this.working.fitOf(PROCESS).laws.some((law) => law.chance && effectsOf(law).includes(predicate));
    if (isFew && hasChance && !this.division.random.has(predicate)) yield { lost: [predicate], isForced: true };
    if ((added === undefined ? autonomy : autonomy.only(predicate, added)).isDriven(predicate))
      yield { lost: [predicate] };
  }

  /** Where its facts come by the actions and go whatever is done, or the other way round. */
  private shareOf(predicate: string, autonomy: Autonomy): Move['share'] {
    if (this.comparison.quantities.has(predicate) || autonomy.isReplaced(predicate)) return undefined;
    const added = [true, false].find(
      (each) =>
        autonomy.only(predicate, each).isIndifferent(predicate) &&
        autonomy.only(predicate, !each).isDriven(predicate, 'hint'),
    );
    return added === undefined ? undefined : [predicate, added];
  }

  /** Learns everything again with other predicates left to processes. Chance needs no law to pay, and all else does. */
  private divide(
    { gained = [], lost = [], share, mustBeSure, areRandom, isForced = areRandom }: Move,
    noisy: boolean,
  ): boolean {
    const { working } = this;
    const { autonomous, shared, random, ignored } = this.division;
    const after = (some: ReadonlySet<string>, more: readonly string[]): Set<string> =>
      new Set([...some, ...more].filter((predicate) => !lost.includes(predicate)));
    const aside = areRandom ? gained : [];
    const division = {
      autonomous: after(autonomous, gained),
      shared: new Map([
        ...[...shared].filter(([each]) => ![...gained, ...lost].includes(each)),
        ...(share ? [share] : []),
      ]),
      random: after(random, aside),
      ignored: after(ignored, aside),
    };
    const study = this.studyFor(division);
    const fits = new Map([...working.options.evidence.actions, PROCESS].map((each) => [each, study.fit(each, noisy)]));
    const findings = {
      ...working.findings,
      fits: new Map([...working.findings.fits, ...fits]),
      payoffs: study.payoffs(noisy),
    };
    if (mustBeSure && findings.fits.get(PROCESS)!.errorBits > working.fitOf(PROCESS).errorBits) return false;
    if (!isForced && lengthOf(working.editionOf(findings, study)) + LEAST_SAVING >= lengthOf(working.theory))
      return false;
    working.publish(findings, this.studyFor(this.narrowed(division, findings)));
    return true;
  }

  /** With all ignored that these findings do not read. */
  private narrowed(division: Division, { fits, payoffs: { payoffs } }: Findings): Division {
    const laws = [...fits.values()].flatMap((fit) => fit.laws);
    const counting = registersOf(this.working.study.concepts).flatMap((register) => register.laws);
    return {
      ...division,
      ignored: ignoredBy({ laws, payoffs, counting }, this.working.study.language, division.autonomous, [
        ...this.wanted,
        ...division.shared.keys(),
      ]),
    };
  }

  private studyFor(division: Division): Study {
    return new Study(this.working.options, this.working.study.concepts, division);
  }
}

/** The predicates that the laws of two actions change alike, whatever their arguments. */
function repeatedIn(laws: readonly Law[]): Set<string> {
  const apart = laws.filter(({ action, adds, deletes }) => {
    const changed = variablesOf([...adds, ...deletes]);
    return [...variablesOf([action])].every((name) => !changed.has(name));
  });
  const effects = apart.flatMap(({ action, body, adds, deletes }) =>
    (adds.length > 0 ? adds : deletes).map((head) => ({
      action,
      head,
      body: body.filter((goal) => nameOf(goal) === 'is'),
    })),
  );
  const twins = [...grouped(effects, (each) => canonicalClause(each).key).values()];
  return new Set(
    twins.flatMap((own) => (new Set(own.map(({ action }) => nameOf(action))).size > 1 ? indicatorOf(own[0].head) : [])),
  );
}

function bitsOf({ payoffs, errorBits }: PayoffFit): number {
  return sumBy(payoffs, payoffBits) + errorBits;
}
