import { distinctBy, tuplesOf } from '../logic/collections.js';
import type { Random } from '../logic/random.js';
import { sum } from '../logic/sums.js';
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

/** One of the available actions, however many there are. Each name is as likely as any other. */
export function randomAction(description: Description, observation: Observation, random: Random): Action | undefined {
  if (observation.actions) return observation.actions.length > 0 ? random.pick(observation.actions) : undefined;
  for (const [name, types] of random.shuffled(Object.entries(description.actions))) {
    const options = types.map((type) => partsOf(type, description, observation));
    if (options.flat().some(({ length }) => length === 0)) continue;
    const values = options.map((parts) => parts.map((part) => random.pick(part)));
    return [name, ...values.map((parts, i) => (isVector(types[i]) ? (parts as number[]) : parts[0]))];
  }
  return undefined;
}

/** Why `availableActions` cannot list them here, if it cannot. */
export function whyTooMany(description: Description, observation: Observation): string | undefined {
  if (observation.actions) return undefined;
  const counts = Object.values(description.actions).map((types) =>
    countOf(types.map((type) => valuesOf(type, description, observation))),
  );
  const widest = counts.findIndex((count) => count > MOST_ACTIONS);
  const name = JSON.stringify(Object.keys(description.actions)[widest]);
  if (widest >= 0) return `${name} has ${counts[widest]} choices of arguments, and the limit is ${MOST_ACTIONS}`;
  return sum(counts) > MOST_IN_ALL ? `more than ${MOST_IN_ALL} actions are possible` : undefined;
}

export function valuesOf(
  type: ArgumentType,
  description: Description,
  { facts, objects }: Observation,
): readonly Value[] {
  if (typeof type !== 'string')
    return 'number' in type ? within(NUMBER_STOPS, type.number) : vectorsWithin(type.vector);
  if (objects && Object.hasOwn(objects, type)) return objects[type];
  const { lasting = {} } = description;
  const present = facts.flatMap(([name, ...values]) =>
    values.filter((_, i) => description.predicates[name][i] === type),
  );
  return distinctBy(Object.hasOwn(lasting, type) ? [...lasting[type], ...present] : present, (value) =>
    typeof value === 'object' ? String(value) : value,
  );
}

/** The values of each dimension of a vector, or else of the one argument. */
function partsOf(type: ArgumentType, description: Description, observation: Observation): (readonly Value[])[] {
  return isVector(type) ? dimensionsOf(type.vector) : [valuesOf(type, description, observation)];
}

function isVector(type: ArgumentType): type is { readonly vector: readonly Range[] } {
  return typeof type !== 'string' && 'vector' in type;
}

/** A grid, or where that would be too large, its middle and the ends of each axis through it. */
function vectorsWithin(ranges: readonly Range[]): number[][] {
  const dimensions = dimensionsOf(ranges);
  if (countOf(dimensions) <= MOST_ACTIONS) return product(dimensions);
  const middle = ranges.map(([low, high]) => (low + high) / 2);
  return [middle, ...ranges.flatMap((ends, i) => (ends[0] === ends[1] ? [] : ends.map((end) => middle.with(i, end))))];
}

function dimensionsOf(ranges: readonly Range[]): number[][] {
  return ranges.map((range) => within(VECTOR_STOPS, range));
}

function within(stops: readonly number[], [low, high]: Range): number[] {
  return [...new Set(stops.map((stop) => low + stop * (high - low)))];
}

function countOf(options: readonly (readonly unknown[])[]): number {
  return options.reduce((total, { length }) => total * length, 1);
}

function product<T>(options: readonly (readonly T[])[]): T[][] {
  const count = countOf(options);
  if (count > MOST_ACTIONS) {
    throw new WorldError(
      `an action has ${count} choices of arguments, and the limit is ${MOST_ACTIONS}. List the useful ones in "actions"`,
    );
  }
  return tuplesOf(options);
}
