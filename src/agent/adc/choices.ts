// Entities have new names in every episode, so an action is known by the concepts that hold of its arguments.
import { memo } from '../../logic/collections.js';
import type { Term } from '../../logic/term.js';
import { significant } from '../../numeric/statistics.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { kindOf, termOf } from '../vocabulary.js';
import { isSameAction, type Action, type Description, type Value } from '../world.js';
import type { Match } from './recogniser.js';

/** The part that an action's arguments play in a concept. */
export interface Role {
  readonly key: string;
  readonly concept: Concept;
  /** For each of the concept's parameters, the action's argument that fills it, or -1. */
  readonly filledBy: readonly number[];
}

/** Actions that the agent's concepts do not tell apart. */
export interface Choice {
  readonly key: string;
  /** The action's name and values, and which of its entities are the same. */
  readonly kind: string;
  readonly roles: readonly Role[];
  readonly actions: Action[];
}

export function choicesOf(actions: readonly Action[], matches: readonly Match[], description: Description): Choice[] {
  const roles = new Roles(matches);
  const choices = new Map<string, Choice>();
  for (const action of actions) {
    const [name, ...values] = action;
    const types = description.actions[name];
    const args = values.map((value, i) => (kindOf(types[i]) === 'entity' ? termOf(value) : undefined));
    const kind = JSON.stringify([
      name,
      ...values.map((value, i) => (args[i] === undefined ? coarse(value) : args.indexOf(args[i]))),
    ]);
    const parts = [...args.map((entity, position) => roles.alone(entity, position)), roles.together(args)];
    const key = kind + parts.map((part) => part.key).join('');
    memo(choices, key, () => ({ key, kind, roles: parts.flatMap((part) => part.roles), actions: [] })).actions.push(
      action,
    );
  }
  return [...choices.values()];
}

interface Part {
  readonly key: string;
  readonly roles: readonly Role[];
}

interface Appearance {
  readonly concept: Concept;
  readonly entities: readonly Term[];
}

/** The roles of the entities of one moment. */
class Roles {
  private readonly appearances = new Map<Term | undefined, Appearance[]>();
  /** By position, then by entity. Many actions share an argument, so this is worked out once. */
  private readonly solos: Map<Term | undefined, Part>[] = [];

  constructor(matches: readonly Match[]) {
    for (const { concept, instances } of matches) {
      for (const entities of instances) {
        for (const entity of entities) memo(this.appearances, entity, () => []).push({ concept, entities });
      }
    }
  }

  /** What holds of one argument, whatever the others are. */
  alone(entity: Term | undefined, position: number): Part {
    return memo((this.solos[position] ??= new Map<Term | undefined, Part>()), entity, () =>
      partIn(this.appearances.get(entity) ?? [], (other) => (other === entity ? position : -1)),
    );
  }

  /** What relates two or more of the arguments. */
  together(args: readonly (Term | undefined)[]): Part {
    const joint = args
      .slice(0, -1)
      .flatMap((entity) =>
        (this.appearances.get(entity) ?? []).filter(({ entities }) =>
          entities.some((other) => other !== entity && args.includes(other)),
        ),
      );
    return partIn(joint, (entity) => args.indexOf(entity));
  }
}

function partIn(appearances: readonly Appearance[], positionOf: (entity: Term) => number): Part {
  const roles = new Map<string, Role>();
  for (const { concept, entities } of appearances) {
    const filledBy = entities.map(positionOf);
    const key = `${concept.id}(${filledBy.join()})`;
    roles.set(key, { key, concept, filledBy });
  }
  return { key: [...roles.keys()].sort().join(''), roles: [...roles.values()] };
}

export function choiceOf(action: Action, choices: readonly Choice[]): Choice | undefined {
  return choices.find(({ actions }) => actions.some((other) => isSameAction(other, action)));
}

/** Fractions count to two digits, so that an offer of fresh numbers on every step is not all new. */
function coarse(value: Value): Value {
  if (typeof value === 'object') return value.map((part) => coarse(part) as number);
  return typeof value === 'number' && !Number.isInteger(value) ? significant(value, 2) : value;
}
