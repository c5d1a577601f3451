// The theory as it stands, and all that changes with it: the simulator, the words in hand, and the record of insights.
import { sumBy } from '../logic/sums.js';
import { indicatorOf } from '../logic/term.js';
import { askedIn, isShared, NEXT } from '../planning/context.js';

import { drawnIn, effectsOf } from '../planning/model.js';
import { Simulator } from '../planning/simulator.js';
import { editionOf, languageWith, lengthOf, predicateOf, registersOf, type Edition, type Findings } from './edition.js';
import type { Lexicon } from './folding/fold.js';
import { lexicons } from './folding/lexicon.js';
import { reusable } from './folding/unfold.js';
import { inherit, type Inheritance } from './inheritance.js';
import { widest } from './laws/closeness.js';
import type { Fit } from './laws/inquiry.js';
import type { Signature } from './laws/signature.js';
import { pooledIn, sharesOf, unpredictableIn } from './processes/division.js';
import { Study, type StudyOptions } from './study.js';
import type { Concept, Insight, Theory } from './theory.js';

const NO_FIT: Fit = { laws: [], errorBits: 0 };

export interface TheoryOptions extends StudyOptions {
  /** A name like the wanted one that is neither the world's nor among those taken. */
  readonly nameFor: (wanted: string, arity: number, taken: readonly string[]) => string;
  readonly invention: boolean;
  /** An earlier theory. Its laws stand until they fail. */
  readonly inherited?: Theory;
}

export class WorkingTheory {
  theory!: Theory;
  /** Runs the laws as they were learned, before folding, and leaves out what is ignored. */
  simulator!: Simulator;
  study: Study;
  findings: Findings;
  /** The step at which insights are now recorded. */
  step = 0;
  readonly inheritance: Inheritance;
  private readonly lexiconFor: (signature: Signature) => Lexicon;
  private readonly insights = new Map<string, Insight>();
  private readonly foldedNames: string[] = [];
  private goalReward?: number;

  constructor(
    readonly options: TheoryOptions,
    private readonly onRewrite: (earlier: Simulator) => void,
  ) {
    this.inheritance = inherit(options.inherited, options);
    this.lexiconFor = lexicons(options.evidence, (wanted, arity) => {
      const name = this.nameFor(wanted, arity);
      this.foldedNames.push(name);
      return name;
    });
    this.findings = this.inheritance.findings;
    this.goalReward = options.inherited?.goalReward;
    this.study = new Study(options, this.findings.concepts, this.inheritance.division, new Set());
    this.publish(this.findings);
  }

  fitOf(topic: string): Fit {
    return this.findings.fits.get(topic) ?? NO_FIT;
  }

  isInherited(concept: Concept): boolean {
    return this.inheritance.findings.concepts.includes(concept);
  }

  nameFor(wanted: string, arity: number, pending: readonly string[] = []): string {
    const held = this.findings.concepts.map(({ name }) => name);
    return this.options.nameFor(wanted, arity, [...this.foldedNames, ...held, ...pending]);
  }

  noteGoalReward(reward: number): void {
    if (this.goalReward === undefined) this.theory = { ...this.theory, goalReward: (this.goalReward = reward) };
  }

  editionOf(findings: Findings, study: Study): Edition {
    const lexicon = this.options.invention && !study.isLively ? this.lexiconFor(study.signature) : undefined;
    return editionOf(findings, lexicon, (concept, askers) => study.hindsight(concept, askers));
  }

  /** Makes these findings the theory. Concepts that it does not use are dropped. */
  publish(findings: Findings, study = this.study, edition = this.editionOf(findings, study)): void {
    const { folds, ...parts } = edition;
    let length = lengthOf(edition) + sumBy(folds, ({ savedBits }) => savedBits);
    for (const { concept, savedBits } of folds) this.record(concept, length, (length -= savedBits));
    const used = new Set(parts.concepts.map(predicateOf));
    const insights = [...this.insights.values()].filter(({ predicate }) => used.has(predicate));
    const [{ division }, { changes }] = [study, this.options.evidence];
    const unpredictable = [...unpredictableIn(division)];
    const cutShort = [...findings.fits].flatMap(([topic, { search }]) =>
      !search?.isCut ? [] : pooledIn(topic).length > 0 ? pooledIn(topic) : topic,
    );
    const closeness = [...widest([...findings.fits.values()].flatMap((fit) => [...(fit.closeness ?? [])]))];
    const tolerances = Object.fromEntries(closeness.map(([predicate, own]) => [predicate, own.tolerances]));
    const approximated = closeness.flatMap(([predicate, { isRight }]) => (isRight ? [] : predicate));
    this.options.comparison.noise.stated = { tolerances, approximated };
    this.options.comparison.drawn = drawnIn(parts.laws);
    this.theory = {
      ...parts,
      goalReward: this.goalReward,
      insights,
      ...(unpredictable.length > 0 && { unpredictable }),
      ...(cutShort.length > 0 && { cutShort }),
      ...(closeness.length > 0 && { tolerances }),
      ...(approximated.length > 0 && { approximated }),
      ...(changes.size > 0 && { changes: Object.fromEntries(changes) }),
    };

    const concepts = findings.concepts.filter((concept) => used.has(predicateOf(concept)) || this.isInherited(concept));
    const dropped = [...this.findings.concepts, ...findings.concepts].filter((concept) => !concepts.includes(concept));
    for (const concept of dropped) this.insights.delete(predicateOf(concept));
    const recollection = concepts.length === study.invented.length ? study.recollection : undefined;
    this.study = new Study(
      this.options,
      [...concepts, ...reusable(folds, this.options.language)],
      division,
      foreseenBy(findings),
      recollection,
    );
    this.findings = { ...findings, concepts };

    const [earlier, language] = [this.simulator, languageWith(concepts, this.options.language)];
    const laws = [...findings.fits.values()]
      .flatMap((fit) => fit.laws)
      .filter((law) => !effectsOf(law).some((each) => division.ignored.has(each)))
      .flatMap((law) => (isShared(law) ? sharesOf(law, this.options.signature.actions.keys(), language) : law));
    const counting = registersOf(concepts).flatMap((register) => register.laws);
    this.simulator = new Simulator(
      { laws, payoffs: findings.payoffs.payoffs, definitions: language.definitions, counting },
      language,
    );
    if (earlier) this.onRewrite(earlier);
  }

  record(concept: Concept, bitsBefore: number, bitsAfter: number): void {
    const [predicate, { origin }, { step }] = [predicateOf(concept), concept, this];
    if (origin === 'guard' || this.insights.has(predicate) || this.inheritance.predicates.has(predicate)) return;
    const tenths = (bits: number): number => Math.round(bits * 10) / 10;
    this.insights.set(predicate, {
      predicate,
      origin,
      step,
      bitsBefore: tenths(bitsBefore),
      bitsAfter: tenths(bitsAfter),
    });
  }
}

function foreseenBy({ fits }: Findings): Set<string> {
  const laws = [...fits.values()].flatMap((fit) => fit.laws);
  const doubtful = new Set(laws.filter((law) => askedIn([law], NEXT).length > 0).flatMap(effectsOf));
  // What was seen of a reading says more than an inexact formula can foresee.
  for (const { closeness = [], scatterBits } of fits.values())
    for (const [predicate] of scatterBits ? closeness : []) doubtful.add(predicate);
  return new Set(laws.flatMap(({ adds }) => adds.map(indicatorOf)).filter((predicate) => !doubtful.has(predicate)));
}
