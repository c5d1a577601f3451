// What a run learned, as plain data that `act` plays and a later run inherits.
import { printTerm } from '../../logic/syntax/printer.js';
import { readTerm } from '../../logic/syntax/reader.js';
import { indicatorOf, list, type List, type Literal } from '../../logic/term.js';
import type { Concept } from '../../theory/concepts/concept.js';
import { factsIn } from '../../theory/concepts/transition.js';
import type { Perception } from '../perception.js';
import type { Action, Description, Observation } from '../world.js';
import type { State } from './learned-states.js';
import type { AdcLearner, Inheritance, LearnerOptions } from './learner.js';
import { AdcPlayer } from './player.js';
import { Policy } from './policy.js';
import { Representation } from './representation.js';
import { outlinesOf, type Outline, type Skill } from './skills.js';
import { Values, type StoredValues } from './values.js';

export interface Heritage {
  readonly concepts: readonly (Omit<Concept, 'body'> & { readonly body: string })[];
  readonly skills: readonly {
    observations: readonly Observation[];
    actions: readonly Action[];
    rewards: readonly number[];
  }[];
}

export interface Knowledge extends Heritage {
  readonly states: readonly State[];
  readonly values: StoredValues;
  /** How many of the skills, from the first, were among the agent's actions. */
  readonly skillsInUse: number;
}

export function knowledgeOf({ representation, values, policy }: AdcLearner, skills: readonly Outline[]): Knowledge {
  return {
    concepts: representation.concepts.map((concept) => ({ ...concept, body: printTerm(list(concept.body)) })),
    skills: skills.map(({ skill: { percepts, actions, rewards } }) => ({
      observations: percepts.map(({ observation: { facts, goal, objects, actions: offered } }) => ({
        facts,
        goal,
        objects,
        actions: offered,
      })),
      actions,
      rewards,
    })),
    skillsInUse: policy.skills.length,
    states: representation.states.all,
    values: values.stored(),
  };
}

/** Those of the concepts and skills that this world has the predicates and actions for. */
export async function inheritanceFrom(heritage: Heritage, perception: Perception): Promise<Inheritance> {
  const { vocabulary, prior } = perception;
  const { description } = vocabulary;
  const unmet = [...vocabulary.predicates.values()].map((each) => `${each.unmet}/${each.types.length}`);
  const perceivable = new Set([...vocabulary.indicators, ...unmet, ...prior.derived.map(indicatorOf)]);
  const doable = new Set(Object.entries(description.actions).map(([name, types]) => `${name}/${types.length}`));
  const within = (known: Set<string>, goals: readonly Literal[]): boolean =>
    goals.every((goal) => known.has(indicatorOf(goal)));
  const concepts = heritage.concepts
    .map((concept) => ({ ...concept, body: (readTerm(concept.body) as List).items as Literal[] }))
    .filter(({ span, body }) =>
      span === 'moment'
        ? within(perceivable, body)
        : within(doable, factsIn('did', body)) &&
          within(perceivable, [...factsIn('before', body), ...factsIn('then', body)]),
    );
  const skills: Skill[] = [];
  for (const { observations, actions, rewards } of heritage.skills) {
    if (!actions.every((action) => isDeclared(description.actions, action))) continue;
    const percepts = [];
    for (const observation of observations) percepts.push(await perception.perceive(seenIn(description, observation)));
    skills.push({ percepts, actions, rewards });
  }
  return { concepts, skills };
}

/** The concepts, states and values as they were saved, and the skills in their terms. */
export async function restored(
  knowledge: Knowledge,
  perception: Perception,
  { settings, givenStates }: Omit<LearnerOptions, 'random'>,
): Promise<{ representation: Representation; values: Values; skills: Outline[] }> {
  const { concepts, skills } = await inheritanceFrom(knowledge, perception);
  const values = new Values(settings, knowledge.values);
  const representation = new Representation(perception.vocabulary, settings, values, givenStates, {
    concepts,
    states: knowledge.states,
  });
  return { representation, values, skills: outlinesOf(skills, representation, 'look') };
}

export async function playerOf(
  knowledge: Knowledge,
  perception: Perception,
  options: LearnerOptions,
): Promise<AdcPlayer> {
  const inUse = { ...knowledge, skills: knowledge.skills.slice(0, knowledge.skillsInUse) };
  const { representation, values, skills } = await restored(inUse, perception, options);
  const policy = new Policy(values, options.settings.gamma, options.random);
  policy.skills = skills;
  return new AdcPlayer(representation, policy);
}

function isDeclared(declarations: Description['actions'], [name, ...values]: Action): boolean {
  return Object.hasOwn(declarations, name) && declarations[name].length === values.length;
}

/** The observation, less what this world has no word for. */
function seenIn({ predicates, actions }: Description, observation: Observation): Observation {
  return {
    ...observation,
    facts: observation.facts.filter((fact) => isDeclared(predicates, fact)),
    goal: observation.goal?.filter((fact) => isDeclared(predicates, fact)),
    actions: observation.actions?.filter((action) => isDeclared(actions, action)),
  };
}
