// The insight agent: perceive, revise the theory, then experiment, pursue the goal or explore.
import { Random } from '../../logic/random.js';
import { nameOf } from '../../logic/term.js';
import { Language } from '../../planning/language.js';
import { isProcess } from '../../planning/model.js';
import type { Prospect } from '../../planning/outcomes.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Macro } from '../../planning/situation.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import { Comparison } from '../../theory/comparison.js';
import { Effort } from '../../theory/effort.js';
import { Evidence } from '../../theory/evidence.js';
import type { Experience } from '../../theory/laws/experience.js';
import { isQuantity, type Signature } from '../../theory/laws/signature.js';

import { EquationMemory } from '../../theory/quantities/equation-memory.js';
import { Theorist } from '../../theory/theorist.js';
import type { Theory } from '../../theory/theory.js';
import type { Agent, Episode, Outcome, Play } from '../life.js';
import type { Percept, Perception } from '../perception.js';
import type { Action } from '../world.js';
import { assemble } from './assembly.js';
import { Convergence, type Standing } from './convergence.js';
import { Experimenter } from './experiments/experimenter.js';
import { Notebook } from './experiments/notebook.js';
import type { Choice, Faculty, Outlook } from './faculty.js';
import { Memory } from './frontier/memory.js';
import { knowledgeOf, type Knowledge } from './knowledge.js';
import { Dials } from './quantities/dials.js';
import { SecondLook } from './second-look.js';
import type { Settings } from './settings.js';
import { signatureOf } from './signature.js';
import { macrosOf, Skills } from './skills.js';
import { Translator } from './translator.js';
import { Wanderer } from './wanderer.js';

const SEEDS = 2 ** 30;
/** Revisions in one state to bring the laws in line with the actions on offer. */
const MOST_REFUSALS = 3;
const REFUSED_EACH = 8;
const MOST_REPEATS = 2;
/** After a concept that nearly paid, the run goes on to this many times its length, but not past that step. */
const [WAIT_FOR_INSIGHT, LAST_WAIT] = [2, 2000];

type Stage = 'roam' | 'experiment' | 'pursue' | 'explore';
const STAGES = {
  learning: ['experiment', 'pursue', 'explore'],
  proving: ['pursue', 'experiment', 'explore'],
  hurried: ['roam', 'pursue', 'explore'],
  restless: ['experiment', 'explore'],
  playing: ['pursue', 'explore'],
} as const;

export interface InsightOptions {
  readonly settings: Settings;
  readonly random: Random;
  /** From an earlier run, to start from or to play with. */
  readonly knowledge?: Knowledge;
  /** Whether it only plays, and learns nothing. */
  readonly plays?: boolean;
}

export class InsightAgent implements Agent {
  readonly signature: Signature;
  readonly translator: Translator;
  readonly theorist: Theorist;
  readonly notebook: Notebook;
  outlook!: Outlook;
  /** The choice for the coming step, once it is made. */
  choice?: Choice;
  lastStep?: Experience;
  /** The last look, filled out from memory and corrected by no law. */
  seen!: State;
  private readonly experimenter: Experimenter;
  private readonly wanderer: Wanderer;
  private readonly secondLook: SecondLook;
  private readonly faculties: readonly Faculty[];
  private readonly convergence: Convergence;
  private hasConverged = false;
  private readonly memory?: Memory;
  private readonly plays: boolean;
  private readonly macros: readonly Macro[];
  private random: Random;
  private awaitsChoice = false;
  private hasChosen = false;
  /** Only what it attains as it would in play shows that the theory serves. */
  private isPursuing = false;
  private isRoaming = false;
  private hasStrayed = false;
  private hasExperimented = false;

  constructor(
    readonly perception: Perception,
    private readonly options: InsightOptions,
  ) {
    const { settings, random, knowledge, plays = false } = options;
    const { prior, vocabulary } = perception;
    const signature = (this.signature = signatureOf(prior));
    const translator = (this.translator = new Translator(prior, signature));
    const language = new Language(translator.symbols, new Set(signature.perceived.keys()), prior.background.program);
    language.onPrologNeeded = perception.askForProlog;
    const comparison = new Comparison(signature, translator.symbols, knowledge?.theory);
    const { sources, faculties } = assemble({
      perception,
      signature,
      language,
      comparison,
      translator,
      settings,
      knowledge,
      plays,
      hasConverged: () => this.hasConverged,
    });
    this.theorist = new Theorist({
      signature,
      language,
      evidence: new Evidence(new Random(random.int(SEEDS))),

      comparison,
      equations: new EquationMemory(),
      effort: new Effort(),
      searches: new Map(),
      sources,
      nameFor: (wanted, arity, taken) => vocabulary.names.with(taken).fresh(wanted, arity),
      invention: settings.invention,
      inherited: knowledge?.theory,
    });
    this.notebook = new Notebook(
      this.theorist,
      new Set(knowledge && [...knowledge.predicates, '==/2', ...this.theorist.study.signature.derived.keys()]),
    );
    this.experimenter = new Experimenter(this.notebook, comparison);
    this.wanderer = new Wanderer(this.experimenter, Dials.of(vocabulary.description, language.symbols), plays);
    this.secondLook = new SecondLook(this.theorist.senses);
    this.faculties = faculties(plays ? {} : this.experimenter);
    this.memory = signature.partial ? new Memory(signature.perceived) : undefined;
    this.convergence = new Convergence(() => this.standing(), knowledge && this.shareWithLaws);
    this.macros = macrosOf(knowledge?.skills ?? [], language.symbols);
    [this.random, this.plays] = [random, plays];
  }

  get theory(): Theory {
    return this.theorist.theory;
  }

  get simulator(): Simulator {
    return this.theorist.simulator;
  }

  /** What the laws expect of the chosen action. */
  get expected(): Prospect[] | undefined {
    return this.choice && this.outlook.simulator.prospects(this.outlook.state, this.choice.action);
  }

  get onTrial(): boolean {
    return false;
  }

  get converged(): boolean {
    const { steps, lastNearInsight } = this.theorist;
    if (this.theorist.isReflecting || steps < Math.min(LAST_WAIT, WAIT_FOR_INSIGHT * lastNearInsight)) return false;
    const sovereign = this.faculties.find((faculty) => faculty.sovereign);
    if (sovereign) return sovereign.settled === true;
    return this.convergence.converged && this.faculties.every(({ settled }) => settled !== false);
  }

  get play(): Play {
    return this.convergence.play;
  }

  /** A quick one lacks the skills from plans, which take a search to find. */
  knowledge({ quick = false } = {}): Knowledge {
    const faculties = this.faculties.filter((faculty) => !(quick && faculty instanceof Skills));
    const { theory, senses } = this.theorist;
    return { ...knowledgeOf(theory, this.signature, faculties), ...(senses.noisy && { misperceives: true }) };
  }

  begin(percept: Percept): void {
    this.random = new Random(this.options.random.int(SEEDS));
    this.theorist.begin(this.see(percept));
    this.hasChosen = this.hasStrayed = this.hasExperimented = false;
    this.look(percept);
    this.wanderer.begin();
    for (const faculty of this.faculties) faculty.begin?.(this.outlook);
  }

  /** Nothing, where the episode has no more to offer. */
  choose(): Action | undefined {
    [this.awaitsChoice, this.hasChosen] = [false, true];
    if (!this.plays) this.heedOffers();
    if (this.hasJustConverged() || this.wantsFreshStart()) return undefined;
    const stages = this.plays ? STAGES.playing : this.convergence.wantsProof ? STAGES.proving : STAGES.learning;
    const first = this.consult(this.theorist.isHurried ? STAGES.hurried : stages);
    const { stage, wanted } =
      first.stage === 'pursue' && this.isInRut(first.wanted!) ? this.consult(STAGES.restless) : first;
    if (this.faculties.some(({ resigns }) => resigns)) return undefined;
    const retry = this.isOnlyWaiting && stage !== 'experiment' ? this.wanderer.retry(this.outlook) : undefined;
    const decided = retry ?? this.wanderer.decide(wanted, this.outlook);
    this.choice = this.secondLook.before(decided, this.outlook);
    this.isPursuing = (stage === 'pursue' || (stage === 'roam' && wanted!.purpose === 'goal')) && decided === wanted;
    this.hasStrayed ||= !this.isPursuing && this.choice !== undefined;
    this.isRoaming = stage === 'roam';
    this.hasExperimented ||= this.choice?.purpose === 'experiment';
    return this.choice && this.translator.actionOf(this.choice.action);
  }

  observe({ action: done, percept, reward, final }: Outcome): void {
    const { theorist, outlook: earlier } = this;
    const action = this.translator.actionAtom(done);
    const lastSeen = this.seen;
    const seen = this.see(percept, this.seen, action);
    const reached = this.isReached(earlier.goal, seen, final && reward > 0);
    this.secondLook.observe(action, earlier, lastSeen, seen);
    const isNovel = !this.plays && !this.isRoaming && this.notebook.record(earlier.state, action);
    const entry = theorist.follow(action, seen, { reward, ends: final, reached });
    if (!this.plays) theorist.learn(entry, isNovel);
    this.look(percept);
    this.awaitsChoice = !final;
    if (reward > 0 && !final && this.isPursuing && this.outlook.goal.length === 0) this.convergence.attained();
    const experience = (this.lastStep = theorist.study.recollection.experienceOf(entry));
    if (
      this.signature.partial &&
      this.hasChosen &&
      this.simulator.next(earlier.state, action).hash !== this.outlook.state.hash
    )
      this.experimenter.reopen();
    this.wanderer.observe(experience, theorist.lastSurprise === theorist.steps);
    for (const faculty of this.faculties) faculty.observe?.(experience, this.outlook);
  }

  end(episode: Episode): void {
    // A record does not show the choice to give an episode up, so a replay makes it here.
    const { hasStrayed, hasExperimented } = this;
    if (this.awaitsChoice && this.hasChosen) this.choose();
    if (this.plays) return;
    this.theorist.end();
    if (episode.solved && !hasStrayed) this.convergence.attained();
    if (!hasExperimented && (episode.solved || !this.hasConverged)) this.convergence.played(episode.solved);
    this.convergence.end();
    this.hasJustConverged();
  }

  /** Where a fact is a measurement or may be misperceived, the world's rewarding end says that it holds. */
  private isReached(goal: readonly Atom[], seen: State, isRewarded: boolean): boolean {
    const isUnsure = ({ predicate }: Atom): boolean =>
      this.theorist.senses.noisy || (this.signature.perceived.get(predicate)?.some(isQuantity) ?? false);
    return goal.length > 0 && goal.every((fact) => seen.has(fact) || (isRewarded && isUnsure(fact)));
  }

  private get isOnlyWaiting(): boolean {
    const isBusy = this.plays || this.hasConverged || this.faculties.some(({ sovereign }) => sovereign);
    return !isBusy && this.convergence.hasProved;
  }

  /** Whether it has earned the same in the same way often enough, and has yet to settle its laws. */
  private isInRut({ action }: Choice): boolean {
    return !this.plays && !this.hasConverged && this.wanderer.earningsBy(action, this.outlook.state) >= MOST_REPEATS;
  }

  private consult(stages: readonly Stage[]): { stage?: Stage; wanted?: Choice } {
    for (const stage of stages) {
      for (const faculty of this.faculties) {
        const wanted = faculty[stage]?.(this.outlook);
        if (wanted) return { stage, wanted };
      }
    }
    return {};
  }

  /** True once, after a last reflection. The episode then ends, so that the run can. */
  private hasJustConverged(): boolean {
    if (this.plays || this.hasConverged || !this.converged) return false;
    const { simulator } = this;
    this.theorist.reflect(true);
    if (this.simulator !== simulator) this.look(this.outlook.percept);
    return (this.hasConverged = this.converged && this.theorist.trail.actions.length > 0);
  }

  /** A world with no goal may never end an episode, and convergence needs a second one. */
  private wantsFreshStart(): boolean {
    const isOpenEnded = !this.plays && !this.signature.partial && this.outlook.goal.length === 0;
    return isOpenEnded && this.convergence.isWaitingForAnEnd && !this.faculties.some(({ sovereign }) => sovereign);
  }

  /** Of the actions. */
  private get shareWithLaws(): number {
    return (
      new Set(this.simulator.model.laws.flatMap((law) => (isProcess(law) ? [] : nameOf(law.action)))).size /
      this.signature.actions.size
    );
  }

  private standing(): Standing {
    const { steps, lastSurprise } = this.theorist;
    const { payoffs } = this.theory;
    return {
      steps,
      // Nothing is known yet of what a new kind of fact bears on.
      lastSurprise: Math.max(lastSurprise, this.notebook.lastFirstSight),
      isSatisfied: this.experimenter.isSatisfied,
      mayAttain:
        (this.outlook?.goal.length ?? 0) > 0 || this.signature.partial || payoffs.some(({ reward }) => reward !== 0),
      isComplete: this.shareWithLaws === 1 && this.theorist.isSupported && this.notebook.hasSeenAll,
    };
  }

  private see(percept: Percept, before?: State, action?: Atom): State {
    const view = this.translator.stateOf(percept, this.seen);
    // Where nothing can be placed, what was seen earlier says nothing of the present.
    const isAdrift = this.faculties.some((faculty) => faculty.adrift);
    return (this.seen = this.memory?.recalled(view, isAdrift ? undefined : before, action) ?? view);
  }

  private look(percept: Percept): void {
    const { theorist, translator, random } = this;
    const { observation } = percept;
    const isSameGoal = observation.goal === this.outlook?.percept.observation.goal;
    let choices: Outlook['choices'] | undefined;
    const goal = (isSameGoal ? this.outlook?.goal : observation.goal?.map((fact) => translator.factAtom(fact))) ?? [];
    if (!isSameGoal) theorist.want(goal);
    this.choice = undefined;
    this.notebook.look(theorist.state, theorist.trail.states.at(-2));
    this.outlook = {
      state: theorist.state,
      goal,
      get choices() {
        return (choices ??= translator.choicesIn(observation));
      },
      offered: observation.actions?.map((action) => translator.actionAtom(action)),
      macros: this.macros,
      percept,
      trail: theorist.trail,
      signature: theorist.study.signature,
      theory: theorist.theory,
      simulator: theorist.simulator,
      random,
    };
  }

  /** An action that is not on offer is evidence for free: its laws must not expect it to work. */
  private heedOffers(): void {
    for (let round = 0; round < MOST_REFUSALS && this.outlook.offered; round++) {
      const offered = new Set(this.outlook.offered.map(atomHash));
      const refused: Atom[] = this.notebook.applicable(this.outlook).filter((action) => !offered.has(atomHash(action)));
      if (refused.length === 0) return;
      this.theorist.refuse(this.random.shuffled(refused).slice(0, REFUSED_EACH));
      this.look(this.outlook.percept);
    }
  }
}
