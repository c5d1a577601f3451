// Entities have new names in every episode, so an action is known by the concepts that hold of its arguments.
import { termKey } from '../../logic/canonical.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { kindOf, termOf } from '../vocabulary.js';
import type { Action, Description, Value } from '../world.js';
import type { Match } from './recogniser.js';

/** The part that an action's arguments play in a concept. */
export interface Role {
  readonly concept: Concept;
  /** For each of the concept's parameters, the action's argument that fills it, or -1. */
  readonly filledBy: readonly number[];
}

/** Actions that the agent's concepts do not tell apart. */
export interface Choice {
  readonly key: string;
  /** The action's name and values, and which of its entities are the same. */
  readonly kind: string;
  readonly roles: ReadonlyMap<string, Role>;
  readonly actions: Action[];
}

export function choicesOf(actions: readonly Action[], matches: readonly Match[], description: Description): Choice[] {
  const instancesOf = new Map<string, { concept: Concept; entities: string[] }[]>();
  for (const { concept, instances } of matches) {
    for (const instance of instances) {
      const entities = instance.map((entity) => termKey(entity));
      for (const entity of entities) {
        if (!instancesOf.has(entity)) instancesOf.set(entity, []);
        instancesOf.get(entity)!.push({ concept, entities });
      }
    }
  }
  const choices = new Map<string, Choice>();
  for (const action of actions) {
    const [name, ...values] = action;
    const types = description.actions[name];
    const args = values.map((value, i) => (kindOf(types[i]) === 'entity' ? termKey(termOf(value)) : undefined));
    const kind = JSON.stringify([
      name,
      ...values.map((value, i) => (args[i] === undefined ? coarse(value) : args.indexOf(args[i]))),
    ]);
    const roles = new Map<string, Role>();
    for (const { concept, entities } of args.flatMap((arg) => (arg !== undefined && instancesOf.get(arg)) || [])) {
      const filledBy = entities.map((entity) => args.indexOf(entity));
      roles.set(`${concept.id}(${filledBy.join()})`, { concept, filledBy });
    }
    const key = [kind, ...[...roles.keys()].sort()].join(' ');
    if (!choices.has(key)) choices.set(key, { key, kind, roles, actions: [] });
    choices.get(key)!.actions.push(action);
  }
  return [...choices.values()];
}

export function choiceOf(action: Action, choices: readonly Choice[]): Choice | undefined {
  const text = JSON.stringify(action);
  const isIt = (other: Action): boolean => other[0] === action[0] && JSON.stringify(other) === text;
  return choices.find(({ actions }) => actions.some(isIt));
}

/** Fractions count to two digits, so that an offer of fresh numbers on every step is not all new. */
function coarse(value: Value): Value {
  if (typeof value === 'object') return value.map((part) => coarse(part) as number);
  return typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(2)) : value;
}
