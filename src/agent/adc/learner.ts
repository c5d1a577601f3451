// Algorithms 1 and 4: ADC's agent.
import type { Random } from '../../logic/random.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { ConceptFormation } from '../../theory/concepts/formation.js';
import type { Agent, Episode, Outcome } from '../life.js';
import type { Percept, Perception } from '../perception.js';
import { isSameAction, type Action } from '../world.js';
import { ActionBias } from './action-bias.js';
import { choiceOf } from './choices.js';
import { Convergence } from './convergence.js';
import { Curiosity } from './curiosity.js';
import { GrowingGraph } from './experience-graph.js';
import type { GivenStates } from './given-states.js';
import { Policy, type Decision } from './policy.js';
import { Representation, stateKey, type Situation } from './representation.js';
import { Sarsa } from './sarsa.js';
import type { Settings } from './settings.js';
import { newSkillsAmong, outlinesOf, type Outline, type Skill } from './skills.js';
import { Successes } from './successes.js';
import { Values } from './values.js';

/** Before concepts count as settled. One graph may hold too few of a rare event to find it. */
const QUIET_GRAPHS = 2;

/** What an earlier run hands down. */
export interface Inheritance {
  readonly concepts: readonly Concept[];
  readonly skills: readonly Skill[];
}

export interface LearnerOptions {
  readonly settings: Settings;
  readonly random: Random;
  readonly givenStates?: GivenStates;
  readonly inheritance?: Inheritance;
}

export class AdcLearner implements Agent {
  readonly settings: Settings;
  readonly values: Values;
  readonly representation: Representation;
  readonly policy: Policy;
  readonly curiosity: Curiosity;
  situation!: Situation;
  decision?: Decision;
  private readonly inheritedSkills: readonly Skill[];
  private readonly graph: GrowingGraph;
  private readonly formation: ConceptFormation;
  private readonly sarsa: Sarsa;
  private readonly bias: ActionBias;
  private readonly convergence: Convergence;
  private readonly successes: Successes;
  /** Whether the last graph gave a concept that bears on states. */
  private discovering = true;
  /** Full graphs since the last new concept. */
  private quietGraphs = 0;

  constructor(
    readonly perception: Perception,
    { settings, random, givenStates, inheritance }: LearnerOptions,
  ) {
    this.settings = settings;
    this.values = new Values(settings);
    this.representation = new Representation(perception.vocabulary, settings, this.values, givenStates);
    this.policy = new Policy(this.values, settings.gamma, random);
    this.inheritedSkills = settings.skills ? (inheritance?.skills ?? []) : [];
    this.graph = new GrowingGraph(perception);
    this.formation = new ConceptFormation(settings, inheritance?.concepts);
    this.sarsa = new Sarsa(this.values, settings.gamma);
    this.curiosity = new Curiosity(settings);
    this.bias = new ActionBias(settings);
    this.convergence = new Convergence(settings);
    this.successes = new Successes(settings.trials);

    this.adopt(this.formation.update(this.graph.take()));
  }

  get converged(): boolean {
    return this.convergence.converged;
  }

  get onTrial(): boolean {
    return this.convergence.onTrial;
  }

  begin(percept: Percept): void {
    this.successes.begin(percept);
    if (!this.onTrial && this.settings.concepts) this.graph.add(percept);
    this.situation = this.representation.read(percept, this.onTrial ? 'look' : 'create');
    if (!this.onTrial) this.visit(this.situation);
  }

  choose(): Action | undefined {
    const { epsilon, biasedActions, biasedExploring } = this.settings;
    const bias = biasedActions ? this.bias : undefined;
    const exploration = this.onTrial ? undefined : { epsilon, bias, alwaysBiased: biasedActions && biasedExploring };
    this.decision = this.policy.decide(this.situation, exploration);
    return this.decision?.action;
  }

  observe(outcome: Outcome): void {
    const asChosen = isSameAction(outcome.action, this.decision?.action);
    if (!asChosen) this.policy.abandonSkill();
    this.successes.add(outcome, asChosen && this.decision?.deliberate === true);
    this.situation = this.onTrial ? this.representation.read(outcome.percept, 'look') : this.learn(outcome);
    this.policy.follow(outcome.reward, outcome.final ? undefined : this.situation, !this.onTrial);
  }

  end(episode: Episode): void {
    this.policy.abandonSkill();
    this.sarsa.cut(this.situation.features);
    this.successes.end(episode.solved);
    // Algorithm 1 also forms concepts at a goal. Once that stops paying, the graph grows on, so that rare events repeat in it.
    if (episode.solved && !episode.trial && this.discovering && this.graph.size > 0) this.formConcepts();
    const known = this.representation.states.size + this.representation.concepts.length;
    this.convergence.record(episode, {
      known,
      settled: !this.settings.concepts || this.quietGraphs >= QUIET_GRAPHS,
      hasGoal: Boolean(this.situation.percept.observation.goal?.length),
    });
    // The run may end here or with these trials, so what the graph still holds is used first.
    if ((this.onTrial || this.convergence.stopsOnReward) && this.graph.size > 0) this.formConcepts();
  }

  /** The inherited skills, then those that the policy has become. */
  skills(): Outline[] {
    const learned = this.settings.skills ? outlinesOf(this.successes.latest, this.representation, 'look') : [];
    return [...this.policy.skills, ...newSkillsAmong(learned, this.policy.skills)];
  }

  private learn({ action, percept, reward, final }: Outcome): Situation {
    const from = this.situation;
    if (this.settings.concepts) this.graph.add(percept, action);
    const newKnowledge = this.graph.size >= this.settings.graphSize && this.formConcepts();
    const to = this.representation.read(percept, 'create');
    const choice = choiceOf(action, from.choices);
    if (choice) {
      const moved = from.recognised && to.recognised && stateKey(from) !== stateKey(to);
      this.bias.record(choice.kind, moved || newKnowledge);
      if (from.state !== undefined) this.curiosity.tried(stateKey(from)!, choice.key);
      if (from.recognised) this.sarsa.take(from.features[from.choices.indexOf(choice)]);
    }
    this.sarsa.earn(reward + this.visit(to));
    if (final) this.sarsa.finish();
    return to;
  }

  private visit(situation: Situation): number {
    return this.curiosity.visit(
      stateKey(situation),
      situation.choices.map(({ key }) => key),
    );
  }

  /** Tells whether any concept was new. */
  private formConcepts(): boolean {
    const wasFull = this.graph.size >= this.settings.graphSize;
    const added = this.adopt(this.formation.update(this.graph.take()));
    this.discovering = added.some(({ span }) => span === 'moment');
    this.quietGraphs = added.length > 0 ? 0 : this.quietGraphs + Number(wasFull);
    return added.length > 0;
  }

  /** Returns those of the concepts that are new. */
  private adopt(concepts: readonly Concept[]): Concept[] {
    const added = this.representation.update(concepts);
    this.policy.abandonSkill();
    this.policy.skills = outlinesOf(this.inheritedSkills, this.representation, 'create');
    return added;
  }
}
