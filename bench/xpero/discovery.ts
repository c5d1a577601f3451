import type { Action, Value } from '../../src/agent/world.js';
import type { Random } from '../../src/logic/random.js';
import type { Scenario } from '../../src/worlds/physics/physics-world.js';

/** Whether the concept holds of these entities and numbers, according to the simulator. */
export interface Case {
  readonly args: readonly Value[];
  readonly holds: boolean;
}

/** What the agent should discover in one built-in world, and how to tell. */
export interface Discovery<S extends Scenario = Scenario> {
  readonly world: string;
  /** Where a world has several. */
  readonly concept?: string;
  /** The size of the scenes that it is tested on. */
  readonly larger: number;
  /** Actions that give a fresh scene a history, at most three for each object. */
  probes?(scenario: S, random: Random): Action[];
  /** Asked after the probes. An invented predicate may take the arguments in any order. */
  cases(scenario: S, random: Random): Case[];
}
