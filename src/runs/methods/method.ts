// All that runs know of a way of learning.
import type { Knowledge as InsightKnowledge } from '../../agent/insight/knowledge.js';
import type { StateDefinitions } from '../../agent/adc/given-states.js';
import type { Audit } from '../../agent/audit.js';
import type { Agent, EpisodeRules, Play } from '../../agent/life.js';
import type { Percept, Perception } from '../../agent/perception.js';
import type { Action, Description } from '../../agent/world.js';
import type { Literal } from '../../logic/term.js';
import type { Expectation } from '../../views/explanation/reason.js';
import type { Renaming, Statement } from '../../views/statement.js';
import type { Summary } from '../../views/summary.js';
import type { RecordSample } from '../audit/record.js';
import type { Watcher } from '../trace/watcher.js';

/** Raised when a later release can no longer read a folder as it stands. */
export const FORMAT = 1;

/** The default comes first. */
export const METHOD_NAMES = ['insight', 'adc'] as const;
export type MethodName = (typeof METHOD_NAMES)[number];

/** All that decides a run, apart from what its world replies. */
export interface Plan<Settings = EpisodeRules, Heritage = object> {
  readonly format: number;
  readonly method: MethodName;
  readonly seed: number;
  readonly settings: Settings;
  readonly description: Description;
  readonly states?: StateDefinitions;
  readonly heritage?: Heritage;
}

/** What `act` plays, and what a later run starts from. */
export interface Learned<Settings = EpisodeRules, Knowledge = object> {
  readonly plan: Plan<Settings>;
  readonly knowledge: Knowledge;
}

export interface Method<Settings = EpisodeRules, Knowledge = object, Heritage = object> {
  /** The names of its settings, and of any other option that it takes. */
  readonly options: readonly string[];
  /** The defaults with these changes, which may come from a user. */
  settingsWith(changes?: Readonly<Record<string, unknown>>): Settings;
  /** Checks what printing the knowledge does not touch, and a later step would stumble on. */
  isWhole(knowledge: Knowledge): boolean;
  heritageOf(knowledge: Knowledge): Heritage;
  learner(plan: Plan<Settings, Heritage>, perception: Perception, warn: (warning: string) => void): Promise<Learner>;
  player(learned: Learned<Settings, Knowledge>, perception: Perception): Promise<Agent>;
  /** Why one of its players chose as it just has, as a phrase. */
  reasonOf(player: Agent): string;
  /** The knowledge with its audit. Only a method whose theory predicts has one. */
  audited?(knowledge: Knowledge, perception: Perception, record: () => RecordSample): Knowledge;
  /** What a saved run found. */
  recall(learned: Learned<Settings, Knowledge>, perception: Perception, renaming: Renaming): Promise<Findings>;
  expect(
    learned: Learned<Settings, Knowledge>,
    perception: Perception,
    renaming: Renaming,
    question: Question,
  ): Promise<Expectation>;
}

/** What would the action do, at the end of this episode so far? */
export interface Question {
  /** Action `t` led from percept `t` to the next. */
  readonly percepts: readonly Percept[];
  readonly actions: readonly Action[];
  /** Facts of history and of concepts, which no world reports. */
  readonly others: readonly Literal[];
  /** Absent to ask about all. */
  readonly action?: Action;
}

export interface ResultOptions {
  readonly renaming?: Renaming;
  /** For a run that was told to stop. Its audit is done within a second. */
  readonly hurried?: boolean;
  /** Brings in what only the source of the record tells, before the audit. */
  readonly amend?: (knowledge: InsightKnowledge) => InsightKnowledge;
}

/** An agent, and the means to look into it. Looking changes nothing. */
export interface Learner {
  readonly agent: Agent;
  readonly watcher: Watcher;
  /** Cheap enough for every step. */
  counts(): Pick<Summary, 'laws' | 'concepts'> & { readonly states?: number };
  knowledge(): object;
  /** Quick ones may lack what takes a search of its own. */
  findings(renaming: Renaming, options?: { quick?: boolean }): Findings;
  /** Both, after an audit. */
  audited?(record: RecordSample, options: ResultOptions): { knowledge: object; findings: Findings };
  /** By default, its trials tell. */
  play?(): Play;
}

export interface Findings {
  readonly counts: Pick<Summary, 'laws' | 'concepts' | 'conceptKinds' | 'states' | 'skills' | 'insights' | 'bits'>;
  /** The text of theory.pl, which is made only when it is asked for. */
  readonly theory: () => string;
  readonly statements: readonly Statement[];
  /** Lines for the terminal. */
  readonly account: readonly string[];
  readonly audit?: Audit;
}
