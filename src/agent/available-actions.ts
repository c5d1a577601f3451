import { distinctBy, tuplesOf } from '../logic/collections.js';
import {
  WorldError,
  type Action,
  type ArgumentType,
  type Description,
  type Observation,
  type Range,
  type Value,
} from './world.js';

/** Each is weighed on every step. A world with more should list the sensible ones in `actions`. */
const MOST_ACTIONS = 100_000;
const MOST_IN_ALL = 1_000_000;
/** Where a numeric argument is tried within its range, and each dimension of a vector. */
const NUMBER_STOPS = [0, 0.25, 0.5, 0.75, 1];
const VECTOR_STOPS = [0, 0.5, 1];

/** The actions on offer or, if the world lists none, each action with every choice of arguments. */
export function availableActions(description: Description, observation: Observation): readonly Action[] {
  if (observation.actions) return observation.actions;
  const actions: Action[] = [];
  for (const [name, types] of Object.entries(description.actions)) {
    for (const values of product(types.map((type) => valuesOf(type, description, observation))))
      actions.push([name, ...values]);
    if (actions.length > MOST_IN_ALL)
      throw new WorldError(`more than ${MOST_IN_ALL} actions are possible. List the useful ones in "actions"`);
  }
  return actions;
}

export function valuesOf(
  type: ArgumentType,
  description: Description,
  { facts, objects }: Observation,
): readonly Value[] {
  const within = (stops: number[], [low, high]: Range): number[] => [
    ...new Set(stops.map((stop) => low + stop * (high - low))),
  ];
  if (typeof type !== 'string') {
    return 'number' in type
      ? within(NUMBER_STOPS, type.number)
      : product(type.vector.map((range) => within(VECTOR_STOPS, range)));
  }
  if (objects && Object.hasOwn(objects, type)) return objects[type];
  const present = facts.flatMap(([name, ...values]) =>
    values.filter((_, i) => description.predicates[name][i] === type),
  );
  return distinctBy(present, (value) => (typeof value === 'object' ? String(value) : value));
}

function product<T>(options: readonly (readonly T[])[]): T[][] {
  const count = options.reduce((total, { length }) => total * length, 1);
  if (count > MOST_ACTIONS) {
    throw new WorldError(
      `an action has ${count} choices of arguments, and the limit is ${MOST_ACTIONS}. List the useful ones in "actions"`,
    );
  }
  return tuplesOf(options);
}
