// What the law learner and the sources of concepts are asked, and what they answer.
import type { Language } from '../../planning/language.js';
import type { Law } from '../../planning/model.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Comparison } from '../comparison.js';

import type { Effort } from '../effort.js';
import type { Prices } from '../priors.js';
import type { EquationMemory } from '../quantities/equation-memory.js';
import type { Noise } from '../quantities/noise.js';
import type { Concept, Support } from '../theory.js';
import type { Experience } from './experience.js';
import type { Signature } from './signature.js';

/** The question of what one action does. */
export interface Inquiry {
  /** `name/arity`. */
  readonly action: string;
  /** Steps of that action: a few hundred at most, with every one that surprised. */
  readonly evidence: readonly Experience[];
  readonly signature: Signature;
  readonly language: Language;
  /** Of the readings. */
  readonly noise: Noise;
  /** What the equation search has answered in earlier revisions. Without it, that search is not asked. */
  readonly equations?: EquationMemory;
  /** It is charged for the work. */
  readonly effort?: Effort;
  /** Whether facts are sometimes misperceived, so that a few exceptions prove nothing. */
  readonly noisy?: boolean;

  /** In place of those that the evidence itself suggests. */
  readonly prices?: Prices;
  /** The last answer to this question. One that is as short needs no wide search. */
  readonly earlier?: Search;
  /** The same for each question about rewards. */
  readonly searches?: Map<string, Search>;
  /** For some steps, the hashes of the changes that other laws explain. */
  readonly explained?: ReadonlyMap<Experience, ReadonlySet<number>>;
  /** Whether a sound answer to a rival question is in hand, so that a wide search would be wasted. */
  readonly hasRival?: boolean;
}

/** How near the equations of one predicate come. */
export interface Closeness {
  /** For each value, how far off it may be. */
  readonly tolerances: readonly number[];
  /** Whether the errors are nothing but noise or rounding. */
  readonly isRight: boolean;
}

export interface Fit {
  /** The steps on which its bits were counted. */
  readonly steps?: number;
  readonly laws: readonly (Law & Support)[];
  /** The cost of what the laws get wrong or leave to chance. The laws themselves are priced by `lawBits`. */
  readonly errorBits: number;
  /** By predicate, where equations are off by more than the noise that the readings show by themselves. */
  readonly closeness?: ReadonlyMap<string, Closeness>;
  /** What it takes to state how far off they are. */
  readonly scatterBits?: number;
  readonly search?: Search;
}

/** How a fit was found. */
export interface Search {
  /** The steps on which the last wide search was made. */
  readonly steps: number;
  /** Of the laws alone, and the changes that they left unexplained for each step. */
  readonly bits: number;
  readonly unexplained: number;
  readonly isChancy: boolean;
  /** Whether the last wide search found shorter laws than the first cover. */
  readonly hasImproved?: boolean;
  /** Whether a limit ended it with changes left to explain. */
  readonly isCut: boolean;
  /** The searches that have gone without far references since those last failed to serve. */
  readonly sinceFar?: number;
  /** Whether a law ranges over other things than those that change. */
  readonly hasRanged: boolean;
  /** Whether a threshold with a slope or over a group served. */
  readonly isWide: boolean;
}

/** Concepts to be tried together, each after those that it calls. */
export interface Proposal {
  readonly concepts: readonly Concept[];
  /** Concepts that these make needless. */
  readonly replaces?: readonly Concept[];
  /** Predicates whose laws are then to be learned from all actions together, and those that are so as the actions' own work. */
  readonly pooled?: readonly string[];
  readonly steered?: readonly string[];
  /** The actions whose laws it may shorten. By default all, and the processes. */
  readonly actions?: readonly string[];
  /** The predicates whose laws it may shorten. By default all. */
  readonly effects?: readonly string[];
  /** Whether it was found for the laws alone, so that the payoffs need not be learned again to weigh it. */
  readonly isForLaws?: boolean;
}

export interface Survey {
  /** For each action that was tried, with its present laws. */
  readonly inquiries: readonly (Inquiry & Fit)[];
  readonly concepts: readonly Concept[];
  /** The predicates whose laws several actions share. */
  readonly steered?: ReadonlySet<string>;
  /** Runs all the present laws and payoffs. */
  readonly simulator: Simulator;
  readonly comparison: Comparison;
  /** Taken so far. */
  readonly steps: number;
  /** Of the whole theory. */
  readonly errorBits: number;
  /** A name like the wanted one that nothing else has. */
  readonly nameFor: (wanted: string, arity: number) => string;
}

/** Proposes concepts, the most promising first. The theorist relearns with each, and keeps what lowers the bits. */
export interface Source {
  (survey: Survey): Iterable<Proposal>;
  /** Whether it is asked even where learning can hardly keep up with a lively world, or has yet to tell what goes on by itself. */
  readonly isQuick?: boolean;
}
