/** An entity's name, an attribute's value, a number or a vector. */
export type Value = string | number | boolean | readonly number[];

/** A predicate's name, then its arguments: `['on', 'a', 'b']`. */
export type Fact = readonly [string, ...Value[]];

/** An action's name, then its arguments: `['grab', 'a']`. */
export type Action = readonly [string, ...Value[]];

export function isSameAction(action: Action, other: Action | undefined): boolean {
  return action[0] === other?.[0] && JSON.stringify(action) === JSON.stringify(other);
}

export type Range = readonly [low: number, high: number];

/** A kind of entity (`piece`), an attribute (`#shape`), `number` or `vector`. An action's numbers carry their range. */
export type ArgumentType = string | { readonly number: Range } | { readonly vector: readonly Range[] };

export interface Description {
  readonly protocol: 1;
  readonly name: string;
  readonly predicates: Readonly<Record<string, readonly ArgumentType[]>>;
  readonly actions: Readonly<Record<string, readonly ArgumentType[]>>;
  /** For an action, what its laws call its arguments. They are only for reading. */
  readonly argumentNames?: Readonly<Record<string, readonly string[]>>;
  /** By type, names that actions may take even where no fact has them. An observation's `objects` replace them. */
  readonly lasting?: Observation['objects'];
  /** Whether entities that the facts do not mention are out of sight rather than gone. */
  readonly partial?: boolean;
  /** Prolog text with the agent's prior knowledge. */
  readonly background?: string;
}

export interface Observation {
  /** All that is perceived now. */
  readonly facts: readonly Fact[];
  /** Facts to make true. It stands until the episode ends or another is given. */
  readonly goal?: readonly Fact[];
  /** The names that actions may take, by type, where these are not just the ones in the facts. */
  readonly objects?: Readonly<Record<string, readonly Value[]>>;
  /** The only actions on offer now. */
  readonly actions?: readonly Action[];
  readonly reward?: number;
  readonly terminated?: boolean;
  readonly truncated?: boolean;
}

export interface World {
  describe(): Description | Promise<Description>;
  reset(seed: number): Observation | Promise<Observation>;
  step(action: Action): Observation | Promise<Observation>;
}

/** The world exited, hung, threw or broke the protocol. */
export class WorldError extends Error {
  override readonly name = 'WorldError';
}
