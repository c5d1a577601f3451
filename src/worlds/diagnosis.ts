// Tries a world at random, and tells its author what breaks the protocol and what will keep an agent from learning.
import { randomAction, whyTooMany } from '../agent/available-actions.js';
import { Perception, unmetFacts } from '../agent/perception.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import { kindOf } from '../agent/vocabulary.js';
import { WorldError, type Action, type Description, type Observation } from '../agent/world.js';
import { Random } from '../logic/random.js';
import { sumBy } from '../logic/sums.js';
import type { CheckedWorld } from './checked-world.js';

const EPISODES = 10;
const EPISODE_STEPS = 200;

export interface Diagnosis {
  readonly name: string;
  readonly episodes: number;
  readonly steps: number;
  readonly warnings: readonly string[];
}

interface Trace {
  readonly observations: Observation[];
  readonly actions: Action[];
}

/** Throws `WorldError` at the first breach of the protocol. */
export async function diagnose(world: CheckedWorld): Promise<Diagnosis> {
  const description = await world.describe();
  const perception = new Perception(await priorKnowledgeOf(description));
  const traces: Trace[] = [];
  for (let seed = 0; seed < EPISODES; seed++) traces.push(await wander(world, perception, seed));
  const again = await wander(world, perception, 0);
  const warnings = [
    ...aboutDescription(perception),
    ...aboutBehaviour(description, traces),
    ...(JSON.stringify(again) === JSON.stringify(traces[0])
      ? []
      : ['The same seed and actions gave other replies, so runs will not repeat.']),
  ];
  const steps = sumBy([...traces, again], ({ actions }) => actions.length);
  return { name: description.name, episodes: EPISODES + 1, steps, warnings };
}

async function wander(world: CheckedWorld, perception: Perception, seed: number): Promise<Trace> {
  const random = new Random(seed);
  const trace: Trace = { observations: [], actions: [] };
  let observation = await world.reset(seed);
  for (;;) {
    await perception.perceive(observation);
    trace.observations.push(observation);
    const action = randomAction(perception.vocabulary.description, observation, random);
    if (!action && trace.actions.length === 0)
      throw new WorldError(`no action is possible after the reset with seed ${seed}`);
    const over = trace.actions.length > 0 && (observation.terminated || observation.truncated);
    if (over || !action || trace.actions.length === EPISODE_STEPS) return trace;
    trace.actions.push(action);
    observation = await world.step(action);
  }
}

function aboutDescription({ prior, vocabulary }: Perception): string[] {
  return [
    ...prior.background.warnings,
    ...[...vocabulary.renamed].map(
      ([predicate, name]) => `${predicate} is a name that Prolog or the theory needs, so it becomes ${name}.`,
    ),
    ...prior.unlistable.map(
      (predicate) => `The agent will not perceive ${predicate}: a variable in its head is bound by no positive goal.`,
    ),
  ];
}

function aboutBehaviour(description: Description, traces: readonly Trace[]): string[] {
  const observations = traces.flatMap((trace) => trace.observations);
  const stated = new Set(observations.flatMap(({ facts }) => facts.map(([name]) => name)));
  const factsKey = ({ facts }: Observation): string =>
    facts
      .map((fact) => JSON.stringify(fact))
      .sort()
      .join();
  const steps = traces.flatMap(({ actions, observations: seen }) =>
    actions.map(([name], i) => ({
      name,
      changed: factsKey(seen[i]) !== factsKey(seen[i + 1]) || Boolean(seen[i + 1].reward),
      reply: seen[i + 1],
    })),
  );
  const warnings: string[] = [];
  const warn = (holds: boolean, warning: string): void => {
    if (holds) warnings.push(warning);
  };
  for (const name of Object.keys(description.predicates)) warn(!stated.has(name), `No fact of "${name}" was seen.`);
  for (const [name, types] of Object.entries(description.actions)) {
    const tries = steps.filter((step) => step.name === name);
    const unbounded = types.some((type) => typeof type === 'string' && ['number', 'vector'].includes(kindOf(type)));
    warn(
      unbounded,
      `"${name}" takes a number with no range, so only numbers in the facts are tried. Write {"number":[low,high]}.`,
    );
    warn(
      tries.length === 0,
      `"${name}" was never possible: it was not on offer, or no fact had an argument of each of its types.`,
    );
    warn(
      tries.length > 0 && !tries.some(({ changed }) => changed),
      `"${name}" changed nothing in ${tries.length} tries.`,
    );
  }
  let excess: string | undefined;
  for (const observation of observations) excess ??= whyTooMany(description, observation);
  warn(
    excess !== undefined,
    `There are too many actions to weigh them all, as --method adc does: ${excess}. Random tries say little of so many. A program can list the useful ones in "actions".`,
  );
  const hasGoal = observations.some(({ goal }) => goal?.length);
  const solvedAtStart = traces.some(
    ({ observations: [first] }) => Boolean(first.goal?.length) && unmetFacts(first).length === 0,
  );
  warn(solvedAtStart, 'An episode began with its goal already true.');
  warn(
    !hasGoal && !steps.some(({ reply }) => reply.reward),
    'No goal or reward was seen, so only curiosity may drive the agent.',
  );
  warn(
    steps.some(({ reply }) => reply.terminated === undefined),
    'A step had no "terminated". It counts as false, and a missing "reward" as 0.',
  );
  warn(
    !steps.some(({ reply }) => reply.terminated || reply.truncated),
    `No episode ended within ${EPISODE_STEPS} steps.`,
  );
  return warnings;
}
