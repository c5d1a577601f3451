import { printTerm } from '../../logic/syntax/printer.js';
import type { Term } from '../../logic/term.js';
import { isBare, type Concept } from '../../theory/concepts/concept.js';
import { availableActions } from '../available-actions.js';
import type { Percept } from '../perception.js';
import { kindOf, type Vocabulary } from '../vocabulary.js';
import { choicesOf, type Choice } from './choices.js';
import type { GivenStates } from './given-states.js';
import { LearnedStates, type State } from './learned-states.js';
import { isAboutGoal, Recogniser } from './recogniser.js';
import type { Settings } from './settings.js';
import type { Features, Values } from './values.js';

/** A percept in the agent's own terms. */
export interface Situation {
  readonly percept: Percept;
  /** Algorithm 5's answer: whether any concept or predefined state holds. */
  readonly recognised: boolean;
  /** Whether it is in no state that the agent had before. */
  readonly isNew: boolean;
  /** The argument of `state/1`. A recognised situation lacks one only while the agent makes no new states. */
  readonly state?: Term;
  readonly choices: readonly Choice[];
  /** Lines up with `choices`. */
  readonly features: readonly Features[];
}

export type Mode = 'create' | 'look';

export function stateKey({ state }: Pick<Situation, 'state'>): string | undefined {
  return state === undefined ? undefined : printTerm(state);
}

/** The agent's concepts and states, and how it sees a percept through them. */
export class Representation {
  concepts: readonly Concept[] = [];
  /** Those that have a clause of their own. */
  conceptCount = 0;
  readonly states: LearnedStates;
  private recogniser: Recogniser;
  private aboutGoal = new Set<Concept>();
  private readonly takesEntities: boolean;

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly settings: Settings,
    private readonly values: Values,
    readonly given?: GivenStates,
    stored?: { concepts: readonly Concept[]; states: readonly State[] },
  ) {
    this.takesEntities = Object.values(vocabulary.description.actions)
      .flat()
      .some((type) => kindOf(type) === 'entity');
    this.states = new LearnedStates(stored?.states);
    this.recogniser = this.adopt(stored?.concepts ?? []);
  }

  get stateCount(): number {
    return (this.given ?? this.states).size;
  }

  /** Takes up these concepts, refines the states, and returns the concepts that are new. */
  update(concepts: readonly Concept[]): Concept[] {
    const known = new Set(this.concepts);
    const added = concepts.filter((concept) => !known.has(concept));
    if (added.length === 0 && concepts.length === known.size) return added;
    this.recogniser = this.adopt(concepts);
    this.states.refine(
      concepts,
      added.filter((concept) => !this.aboutGoal.has(concept)),
    );
    return added;
  }

  /** With `create`, a situation that is in no state yet gets one. With `look`, nothing changes. */
  read(percept: Percept, mode: Mode): Situation {
    const { description } = this.vocabulary;
    const matches = this.recogniser.matches([...percept.facts, ...percept.unmet]);
    const choices = choicesOf(availableActions(description, percept.observation), matches, description);
    const holding = matches.map(({ concept }) => concept);
    // A state says how the world is. What the goal still lacks tells the entries of one state apart.
    const ofWorld = holding.filter((concept) => !this.aboutGoal.has(concept)).map(({ id }) => id);
    const ofGoal = holding.filter((concept) => this.aboutGoal.has(concept)).map(({ id }) => id);
    const identifiable = ofWorld.length > 0 || percept.facts.length === 0;
    const known = this.states.size;
    const learnedState = (): number | undefined => (identifiable ? this.stateOf(ofWorld, percept, mode) : undefined);
    const state = this.given ? this.given.of(percept.observation) : learnedState();
    const key = stateKey({ state });
    const common = this.given ? [`state ${key}`] : holding.map(({ id }) => String(id));
    const features = choices.map((choice) => ({
      state: key,
      entry: [choice.key, ...ofGoal].join(' '),
      kind: choice.kind,
      shared: this.settings.sharing ? [...common, ...choice.roles.map((role) => role.key)] : [],
    }));
    return {
      percept,
      recognised: this.given ? state !== undefined : identifiable,
      isNew: this.states.size > known,
      state,
      choices,
      features,
    };
  }

  private stateOf(concepts: readonly number[], percept: Percept, mode: Mode): number | undefined {
    let state = this.states.find(concepts);
    if (!state) {
      const origin = this.settings.refinement ? this.states.origin(concepts) : undefined;
      if (mode === 'look') return origin?.id;
      state = this.states.create(concepts, percept.facts);
      if (state && origin) this.values.copy(String(origin.id), String(state.id));
    }
    return state?.id;
  }

  private adopt(concepts: readonly Concept[]): Recogniser {
    this.concepts = concepts;
    this.conceptCount = concepts.filter((concept) => !isBare(concept)).length;
    this.aboutGoal = new Set(concepts.filter((concept) => isAboutGoal(concept, this.vocabulary)));
    return new Recogniser(concepts, this.takesEntities);
  }
}
