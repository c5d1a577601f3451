// Learning with one set of concepts in hand.
import { sequenceBits } from '../logic/bits.js';
import { canonicalClause } from '../logic/canonical.js';
import { grouped, spread } from '../logic/collections.js';
import { callsIn } from '../logic/goals.js';
import { sumBy } from '../logic/sums.js';
import { indicatorOf, type Literal, variablesOf } from '../logic/term.js';
import { COMPARISONS } from '../planning/arithmetic.js';
import { askedIn, NEXT, withOwnAction } from '../planning/context.js';
import type { Facts } from '../planning/facts.js';
import type { Language } from '../planning/language.js';
import { type Law, type Payoff, PROCESS } from '../planning/model.js';
import type { Simulator } from '../planning/simulator.js';
import type { State } from '../planning/state.js';
import type { Comparison } from './comparison.js';
import { languageWith, predicateOf } from './edition.js';
import type { Effort } from './effort.js';
import type { Entry, Evidence } from './evidence.js';
import { tidied, withBriefDenials } from './folding/tidy.js';
import { isFolded, unfolder } from './folding/unfold.js';
import { hindsightBits, isRetested } from './insights/history/recall.js';
import { Showing } from './laws/changes.js';
import type { Experience } from './laws/experience.js';
import type { Fit, Inquiry } from './laws/inquiry.js';
import { learnLaws } from './laws/learn-laws.js';
import { lawBits } from './laws/length.js';
import { predictionBits } from './laws/likelihood.js';
import { hasSketch, withoutMaps } from './laws/maps.js';
import { nested } from './laws/nesting.js';
import { ordered } from './laws/order.js';
import { amountsOf, learnPayoffs, type PayoffFit } from './laws/payoffs.js';
import { pooled } from './laws/pooling.js';
import { callable, isQuantity, type Signature, type Sorts } from './laws/signature.js';
import { simulatorOf } from './laws/simulation.js';
import { standingOf } from './laws/standing.js';
import { CROWDED, EXACT, NOISY, type Prices } from './priors.js';
import { pooledIn, processTopics, unpredictableIn, type Division } from './processes/division.js';
import { Recollection } from './recollection.js';
import type { Concept } from './theory.js';
import { verdictsOnState } from './verdicts.js';

/** Payoffs are learned from all actions together, so from fewer steps of each where they are many. */
const PAYOFF_SAMPLE = { each: 60, all: 300 };
const UNFORESEEN_SHARE = 0.4;
const [ORDERING_STATES, SAMPLED_STATES] = [6, 8];

/** Stands beside the topics. No action or predicate can have this name. */
export const PAYOFFS = 'payoffs';

export interface StudyOptions {
  readonly signature: Signature;
  readonly language: Language;
  readonly evidence: Evidence;

  /** It gauges the noise of readings from every step. */
  readonly comparison: Comparison;
  readonly equations: Inquiry['equations'];
  readonly effort: Effort;
  readonly searches?: Inquiry['searches'];
}

const WEIGHTS = new WeakMap<Fit, number>();

/** The bits of a fit in the words with which it was found, before they were unfolded. */
export function weightOf(fit: Fit): number {
  return WEIGHTS.get(fit) ?? sumBy(fit.laws, lawBits) + fit.errorBits + (fit.scatterBits ?? 0);
}

/** How far the errors of an old fit would have grown with the steps on which its rival was made. */
export function growthOf<T extends Fit | PayoffFit>(old: T, rival: T): number {
  const growth = old.steps && rival.steps ? Math.max(0, rival.steps / old.steps - 1) : 0;
  return growth * (old.errorBits + (old.scatterBits ?? 0));
}

export class Study {
  readonly language: Language;
  readonly signature: Signature;
  readonly recollection: Recollection;
  private readonly unfolded: ReturnType<typeof unfolder>;
  /** With what is ignored, since that has processes too. */
  private wholeView?: Recollection;
  private mapless?: Signature;
  private sampled?: State[];

  constructor(
    private readonly options: StudyOptions,
    readonly concepts: readonly Concept[],
    readonly division: Division,
    /** The predicates none of whose laws reacts to another. */
    readonly foreseen: ReadonlySet<string>,
    /** That of a study with the same division and concepts from history, whose states and indexes this one can reuse. */
    recollection?: Recollection,
  ) {
    const { signature, language } = options;
    const listable = concepts.filter(
      ({ sorts, origin }) => origin === 'offsets' || origin === 'measure' || !sorts.some(isQuantity),
    );
    this.language = languageWith(concepts, language);
    this.signature = {
      ...signature,
      perceived: without(signature.perceived, division.ignored),
      given: division.pooled,
      derived: new Map([
        ...signature.derived,
        ...listable.map((concept) => [predicateOf(concept), concept.sorts] as const),
      ]),
    };
    this.recollection = recollection ?? new Recollection(concepts, this.language, division.ignored);
    this.unfolded = unfolder(concepts, language);
  }

  /** The concepts that did not come from folding. */
  get invented(): Concept[] {
    return this.concepts.filter((concept) => !isFolded(concept));
  }

  /** Equal for studies that can say the same things. */
  get vocabulary(): string {
    return this.concepts
      .flatMap(({ clauses }) => clauses.map((clause) => canonicalClause(clause).key))
      .sort()
      .join();
  }

  /** Whether the predicate came from folding, and so says nothing that the laws do not. */
  isWord(predicate: string): boolean {
    return this.concepts.some((concept) => isFolded(concept) && predicateOf(concept) === predicate);
  }

  /** Whether things move about a map by themselves. What they do then lies with their neighbours, which laws reach unaided. */
  get isLively(): boolean {
    return this.hasMovers && this.withoutMaps !== this.signature;
  }

  /** Whether learning can hardly keep up with such a world, or with one whose map is partly seen. */
  get isHurried(): boolean {
    return (
      this.options.effort.wasDear &&
      (this.isLively ||
        (this.signature.partial && this.hasMovers && this.samples.some((state) => hasSketch(state, this.signature))))
    );
  }

  get withoutMaps(): Signature {
    return (this.mapless ??= withoutMaps(this.signature, this.samples));
  }

  private get hasMovers(): boolean {
    const { pooled: all, steered, ignored } = this.division;
    return [...all].some((each) => !ignored.has(each) && !steered.has(each));
  }

  private get samples(): readonly State[] {
    return (this.sampled ??= spread(this.options.evidence.overall, SAMPLED_STATES).map(
      ({ trail, time }) => trail.states[time],
    ));
  }

  /** The actions that have been tried, and the processes. */
  get topics(): string[] {
    return [...this.options.evidence.actions, ...processTopics(this.division)];
  }

  inquiry(topic: string, noisy: boolean, isKept = (_entry: Entry): boolean => true): Inquiry {
    if (pooledIn(topic).length > 0) return this.processInquiry(noisy, pooledIn(topic));
    const sample = this.options.evidence.sampleOf([topic]);
    const evidence = this.options.evidence
      .of(topic)
      .filter(isKept)
      .map((entry) => ({ ...this.recollection.experienceOf(entry), isPicked: !sample.has(entry) }));
    return { ...this.setting, action: topic, evidence, noisy };
  }

  fit(
    topic: string,
    noisy: boolean,
    { isKept, earlier, hasRival }: { isKept?: (entry: Entry) => boolean; earlier?: Fit; hasRival?: boolean } = {},
  ): Fit {
    const inquiry = { ...this.inquiry(topic, noisy, isKept), earlier: earlier?.search, hasRival };
    const isAfresh = !earlier || noisy || !this.options.effort.isDear || isKept;
    const { laws: standing = [], explained } = isAfresh
      ? {}
      : standingOf(
          earlier.laws.filter((law) => askedIn([law], NEXT).every((each) => this.mayAwait(each, pooledIn(topic)))),
          inquiry,
        );
    const found = learnLaws({ ...inquiry, explained });
    const states = inquiry.evidence.map(({ before }) => before);
    const full = found.laws.map((law) =>
      this.inFull(law, [law.action, ...law.adds, ...law.deletes], states, inquiry.signature),
    );
    const laws = [
      ...standing.map((law, i) => inDraw(law, () => i)),
      ...(isAfresh ? nested(full, inquiry) : full).map((law) => inDraw(law, (choice) => standing.length + choice)),
    ];
    const [predicates, [first]] = [[...this.options.signature.perceived.keys()], pooledIn(topic)];
    // A process is drawn apart from the laws of whatever action is taken, and from those of the other topics.
    const ownDraw = (choice: number): number => ~(choice * predicates.length + predicates.indexOf(first));
    const doubt = sumBy(standing, ({ right, wrong }) => (wrong > 0 ? sequenceBits(right, wrong) : 0));
    const fit = {
      ...found,
      errorBits: found.errorBits + doubt,
      steps: states.length,
      laws: first ? laws.map((law) => withOwnAction(inDraw(law, ownDraw))) : laws,
    };
    WEIGHTS.set(fit, weightOf(found) + sumBy(standing, lawBits) + doubt);
    return fit;
  }

  /** These fits, with a new one for each topic of processes that has none, and none for a topic that is no more. */
  completed(fits: ReadonlyMap<string, Fit>, noisy: boolean): Map<string, Fit> {
    return new Map([
      ...[...fits].filter(([topic]) => pooledIn(topic).length === 0),
      ...processTopics(this.division).map((topic) => [topic, fits.get(topic) ?? this.fit(topic, noisy)] as const),
    ]);
  }

  /** Under noise, whether sure laws account for the evidence as briefly as their rivals and nearly as well, and so need not give way. */
  holdsUp(topic: string, old: Fit, rival: Fit): boolean {
    if (
      pooledIn(topic).length > 0 ||
      old.laws.length === 0 ||
      [...old.laws, ...rival.laws].some(({ chance }) => chance)
    )
      return false;
    const { evidence, signature } = this.inquiry(topic, true);
    const errorsOf = ({ laws }: Fit): number => {
      const simulator = simulatorOf(laws, this.language);
      return sumBy(
        evidence,
        (step) => new Showing(step, signature).changes(simulator.next(step.before, step.action)).length,
      );
    };
    const moreErrors = errorsOf(old) - errorsOf(rival);
    const fewerBits = sumBy(rival.laws, lawBits) - sumBy(old.laws, lawBits);
    return moreErrors < NOISY.leastCases && moreErrors * NOISY.unexplained <= fewerBits;
  }

  /**
   * What an old fit would cost more, had it been made on the same steps as its rival. In a lively world, fits read only
   * some of the steps, so there both are run on the rest.
   */
  arrearsOf(topic: string, old: Fit, rival: Fit): number {
    if (
      !this.isLively ||
      pooledIn(topic).length === 0 ||
      pooledIn(topic).some((each) => this.options.comparison.quantities.has(each))
    )
      return growthOf(old, rival);
    const inquiry = this.inquiry(topic, false);
    const [was, is] = [old, rival].map(
      (fit) => sumBy(fit.laws, lawBits) + predictionBits(fit.laws, inquiry) - weightOf(fit),
    );
    return was - is;
  }

  /** Whether these processes predict their topic in all the evidence. */
  bearsOut(topic: string, { laws }: Fit): boolean {
    const [simulator, asked] = [simulatorOf(laws, this.language), pooledIn(topic)];
    return this.inquiry(topic, false).evidence.every((step) => {
      const next = simulator.next(step.before, step.trail.actions[step.time]);
      return this.options.comparison.agrees(step, step.after.taking(asked, next));
    });
  }

  /** What the `simulator` cannot foresee in the steps that pay is no cause that a plan could go by. */
  payoffs(noisy: boolean, simulator?: Simulator): PayoffFit {
    const { evidence } = this.options;
    const usual = evidence.all(Math.max(PAYOFF_SAMPLE.each, PAYOFF_SAMPLE.all / evidence.actions.length));
    const seen = [...new Set([...usual, ...evidence.missesOf([PAYOFFS])])]
      .filter(({ reached, refused }) => !reached && !refused)
      .map((entry) => this.recollection.experienceOf(entry));
    const paying = seen.filter(({ reward }) => reward > 0);
    const hidden = simulator && this.isHurried ? this.unforeseenIn(paying, simulator) : [];
    const steps =
      hidden.length > 0 ? seen.map((step) => ({ ...step, after: step.after.taking(hidden, step.before) })) : seen;
    // Ages would betray a step by whatever came with it, which no law may foresee.
    const ages = this.concepts.filter(({ counter }) => counter?.kind === 'age' && this.isLively).map(predicateOf);
    // A payoff comes last, so it may ask about any fact after the step.
    const isForeseen = (each: string): boolean =>
      this.foreseen.has(each) && (!this.division.pooled.has(each) || this.division.steered.has(each));
    const isUsedUp = (each: string): boolean =>
      paying.some(({ before, after }) => after.facts(each).rows.length < before.facts(each).rows.length);
    const facts = [...this.signature.perceived].flatMap(([predicate, sorts]) =>
      !sorts.some(isQuantity) || isForeseen(predicate) || isUsedUp(predicate) ? predicate : [],
    );
    const { payoffs, ...bits } = learnPayoffs(
      {
        ...this.setting,
        signature: { ...this.signature, derived: without(this.signature.derived, new Set(ages)) },
        evidence: steps,
        searches: this.options.searches,
        noisy,
        // The first rewards are worth a guess.
        prices: paying.length > 2 * CROWDED.leastCases ? this.pricesIn(noisy) : undefined,
      },
      changingIn(steps, facts),
    );
    return {
      payoffs: payoffs.map((each) =>
        this.inFull(
          each,
          [...(each.action ? [each.action] : []), ...amountsOf(each)],
          steps.flatMap(({ before, after }) => (each.action ? before : [before, after])),
        ),
      ),
      ...bits,
      steps: steps.length,
    };
  }

  /** `askers` are the rules that call it. */
  hindsight(concept: Concept, askers: readonly (Law | Payoff)[]): number {
    const { evidence } = this.options;
    const actions = [...new Set(askers.map(({ action }) => (action ? indicatorOf(action) : PROCESS)))];
    const entries = actions.includes(PROCESS) ? evidence.all() : actions.flatMap((action) => evidence.of(action));
    const steps = entries.map((entry) => this.recollection.experienceOf(entry));
    const isChance = !actions.includes(PROCESS) && !isRetested(askers, steps, this.signature, this.language);
    const isDrawn = askers.some((rule) => 'chance' in rule && rule.chance?.one);
    return hindsightBits(concept, steps, this.signature, this.language, isDrawn) + (isChance ? EXACT.chance : 0);
  }

  /** Nothing, where the evidence is to suggest them. */
  private pricesIn(noisy: boolean): Prices | undefined {
    return this.isHurried && !noisy ? CROWDED : undefined;
  }

  private get setting(): Pick<Inquiry, 'signature' | 'language' | 'noise' | 'equations' | 'effort'> {
    const [{ signature, language }, { comparison, equations, effort }] = [this, this.options];
    return { signature, language, noise: comparison.noise, equations, effort };
  }

  private processInquiry(noisy: boolean, asked: readonly string[]): Inquiry {
    const { options, division, language } = this;
    const unpredictable = unpredictableIn(division);
    const perceived = without(options.signature.perceived, unpredictable);
    const given = new Set([...perceived.keys()].filter((each) => !asked.includes(each)));
    const recollection = (this.wholeView ??= new Recollection(this.concepts, language, unpredictable));
    const [sample, missed] = [
      new Set([...options.evidence.sampleOf(options.evidence.actions), ...options.evidence.overall]),
      new Set(options.evidence.missesOf(asked)),
    ];
    const all = [...new Set([...options.evidence.all(), ...sample, ...missed])].filter(({ refused }) => !refused);
    const evidence = all.map((entry) => ({
      ...recollection.experienceOf(entry),
      isPicked: !sample.has(entry),
      isMissed: missed.has(entry),
    }));
    const signature = { ...this.signature, perceived, given };

    const awaited = changingIn(evidence, [...this.foreseen]).filter((each) => this.mayAwait(each, asked));
    return pooled({ ...this.setting, evidence, signature, noisy, prices: this.pricesIn(noisy) }, awaited);
  }

  /** The predicates that most of these steps change against the laws. */
  private unforeseenIn(steps: readonly Experience[], simulator: Simulator): string[] {
    const verdicts = steps.flatMap((step) => [
      ...verdictsOnState(step, simulator.prospects(step.before, step.action, step.after), this.options.comparison),
    ]);
    const surprises = grouped(
      verdicts.filter(([, verdict]) => verdict === 'surprising'),
      ([predicate]) => predicate,
    );
    return [...surprises].flatMap(([predicate, { length }]) =>
      length > UNFORESEEN_SHARE * steps.length ? predicate : [],
    );
  }

  /** Whether the processes of these predicates may ask what becomes of another. The agent's own come first, unless something runs into it, and then the rest in order. */
  private mayAwait(predicate: string, asked: readonly string[]): boolean {
    const { pooled: all, steered } = this.division;
    const { perceived } = this.options.signature;
    const [order, isPlain] = [[...perceived.keys()], !perceived.get(predicate)!.some(isQuantity)];
    const isEarlier = (each: string): boolean =>
      steered.has(each)
        ? this.isLively && !steered.has(predicate) && isPlain
        : steered.has(predicate) || (isPlain && order.indexOf(predicate) < order.indexOf(each));
    return this.foreseen.has(predicate) && (!all.has(predicate) || asked.every(isEarlier));
  }

  /** The rule with no call of a folded concept, and its body tidy and in order. */
  private inFull<T extends Law | Payoff>(
    rule: T,
    around: readonly Literal[],
    states: readonly State[],
    signature = this.signature,
  ): T {
    const listed = callable(signature);
    const samplesOf = (predicate: string, among = states): Facts[] | undefined =>
      listed.has(predicate) ? [...new Set(among.map((state) => this.language.facts(state, predicate)))] : undefined;
    const hasWords = rule.body.flatMap(callsIn).some((predicate) => this.isWord(predicate));
    const inputs = variablesOf(rule.action ? [rule.action] : []);
    const whole = tidied(hasWords ? this.unfolded(rule.body, around) : rule.body, variablesOf(around), samplesOf);
    // A denial that compares numbers stays whole, so that it may become a concept.
    const body = whole.flatMap(callsIn).some((each) => COMPARISONS.has(each))
      ? whole
      : withBriefDenials(whole, inputs, samplesOf);
    const few = states.filter((_, i) => i % Math.ceil(states.length / ORDERING_STATES) === 0);
    return {
      ...rule,
      body: ordered(body, inputs, (predicate) => samplesOf(predicate, few)),
    };
  }
}

function changingIn(evidence: readonly Experience[], predicates: readonly string[]): string[] {
  return predicates.filter((each) =>
    evidence.some(({ before, after }) => before.facts(each).hash !== after.facts(each).hash),
  );
}

function without(sorts: Sorts, predicates: ReadonlySet<string>): Sorts {
  return predicates.size === 0 ? sorts : new Map([...sorts].filter(([predicate]) => !predicates.has(predicate)));
}

function inDraw<T extends Law>(law: T, choiceOf: (choice: number) => number): T {
  return law.chance ? { ...law, chance: { ...law.chance, choice: choiceOf(law.chance.choice) } } : law;
}
