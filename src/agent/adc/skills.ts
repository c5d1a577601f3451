// Algorithm 3: a learned policy, from a first state to a last, becomes one action.
import { grouped } from '../../logic/collections.js';
import type { Percept } from '../perception.js';
import type { Action } from '../world.js';
import { choiceOf, type Choice } from './choices.js';
import { stateKey, type Mode, type Representation, type Situation } from './representation.js';

/** New skills that one run keeps: the commonest ways in which its policy reached the goal. */
const MOST_NEW_SKILLS = 8;

/** A skill is kept as one occasion on which it worked, so that it outlasts any change of concepts and states. */
export interface Skill {
  /** One more than there are actions. */
  readonly percepts: readonly Percept[];
  readonly actions: readonly Action[];
  readonly rewards: readonly number[];
}

/** A skill in terms of today's states. */
export interface Outline {
  readonly skill: Skill;
  readonly steps: readonly { readonly situation: Situation; readonly choice: Choice }[];
  readonly last: Situation;
  readonly key: string;
}

/** The outlines of those skills whose every step starts in a state. */
export function outlinesOf(skills: readonly Skill[], representation: Representation, mode: Mode): Outline[] {
  return skills.flatMap((skill) => {
    const situations = skill.percepts.map((percept) => representation.read(percept, mode));
    const steps = skill.actions.flatMap((action, i) => {
      const choice = choiceOf(action, situations[i].choices);
      return choice && situations[i].state !== undefined ? [{ situation: situations[i], choice }] : [];
    });
    const key = steps.map(({ situation, choice }) => `${stateKey(situation)} ${choice.key};`).join('');
    return steps.length === skill.actions.length ? [{ skill, steps, last: situations.at(-1)!, key }] : [];
  });
}

/** The commonest of the successes that are not skills already, shortest first. */
export function newSkillsAmong(successes: readonly Outline[], known: readonly Outline[]): Outline[] {
  const commonest = [...grouped(successes, ({ key }) => key).values()]
    .map((alike) => ({ outline: alike.at(-1)!, count: alike.length }))
    .filter(({ outline }) => !known.some(({ key }) => key === outline.key))
    .sort((a, b) => b.count - a.count || a.outline.steps.length - b.outline.steps.length);
  return commonest
    .slice(0, MOST_NEW_SKILLS)
    .map(({ outline }) => outline)
    .sort((a, b) => a.steps.length - b.steps.length);
}
