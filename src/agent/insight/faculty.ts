import type { Random } from '../../logic/random.js';
import { isProcess } from '../../planning/model.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Situation } from '../../planning/situation.js';
import type { Atom } from '../../planning/state.js';
import type { Experience, Trail } from '../../theory/laws/experience.js';
import { withoutMaps } from '../../theory/laws/maps.js';
import type { Signature } from '../../theory/laws/signature.js';
import type { Theory } from '../../theory/theory.js';
import type { Percept } from '../perception.js';
import type { Contribution } from './knowledge.js';

/** What the agent knows when it chooses. */
export interface Outlook extends Situation {
  readonly percept: Percept;
  readonly trail: Trail;
  readonly signature: Signature;
  readonly theory: Theory;
  /** Runs the theory. It is another object whenever the theory has changed. */
  readonly simulator: Simulator;
  readonly random: Random;
}

export interface Choice {
  readonly action: Atom;
  readonly purpose: 'experiment' | 'goal' | 'exploration';
  /** Why, as a phrase for people: "to see whether grab works on a round piece". */
  readonly reason: string;
  /** The actions that are meant to follow. */
  readonly plan?: readonly Atom[];
}

/**
 * One way of choosing actions. The agent asks its faculties in turn: first for an experiment, then for a way to the
 * goal, then for somewhere new. Each says nothing where it does not apply. One that only plays is not asked to experiment.
 */
export interface Faculty {
  begin?(outlook: Outlook): void;
  /** The action need not be one that this faculty chose. The outlook is the one after the step. */
  observe?(experience: Experience, outlook: Outlook): void;
  /** Asked first where the world runs ahead of learning, so that no planned experiment would last. */
  roam?(outlook: Outlook): Choice | undefined;
  experiment?(outlook: Outlook): Choice | undefined;
  pursue?(outlook: Outlook): Choice | undefined;
  explore?(outlook: Outlook): Choice | undefined;
  /** True, once it has been asked, where only a fresh start can serve it. The episode is then given up. */
  readonly resigns?: boolean;
  /** False holds off convergence. */
  readonly settled?: boolean;
  /** True where the laws cannot serve, so that this faculty's `settled` alone decides. */
  readonly sovereign?: boolean;
  /** True where what comes into view cannot be placed, so that remembering it misleads. */
  readonly adrift?: boolean;
  /** Its part of the knowledge. Asking changes nothing. */
  saved?(theory: Theory): Contribution;
}

/** Whether things move about a map by themselves. */
export function isLively({ simulator, signature, trail, state }: Outlook): boolean {
  return simulator.model.laws.some(isProcess) && withoutMaps(signature, [trail.states[0], state]) !== signature;
}
