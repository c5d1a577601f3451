// One agent learns one domain, and is examined.
import { InsightAgent } from '../../src/agent/insight/agent.js';
import type { Knowledge } from '../../src/agent/insight/knowledge.js';
import { settingsWith } from '../../src/agent/insight/settings.js';
import { Life } from '../../src/agent/life.js';
import { episodeSeeds, live } from '../../src/agent/loop.js';
import { Perception } from '../../src/agent/perception.js';
import { priorKnowledgeOf } from '../../src/agent/prior-knowledge.js';
import { Random } from '../../src/logic/random.js';
import type { Simulator } from '../../src/planning/simulator.js';
import { State } from '../../src/planning/state.js';
import { pddlOf } from '../../src/views/pddl/domain.js';
import { CheckedWorld } from '../../src/worlds/checked-world.js';
import type { PddlWorld } from '../../src/worlds/pddl/pddl-world.js';
import type { Question } from './exam.js';

export const MOST_STEPS = 1000;
export const RIGHT_SHARE = 0.99;

export interface Marks {
  /** The share of applicable actions whose outcome is predicted exactly, for the operator where that is least. */
  readonly applicable: number;
  readonly inapplicable: number;
  /** Actions that were predicted wrongly, one for each operator. */
  readonly mistakes: readonly string[];
}

export interface Trial extends Marks {
  readonly steps: number;
  /** The step from which on the laws passed the exam. Infinite if the last ones fail it. */
  readonly stepsToRight: number;
  readonly processorSeconds: number;
  readonly knowledge: Knowledge;
  readonly exported: string;
}

export async function learn(world: PddlWorld, exam: readonly Question[], seed: number): Promise<Trial> {
  const { agent, life, perception } = await agentFor(world, seed);
  const editions: { step: number; simulator: Simulator }[] = [];
  const note = (): boolean => {
    if (agent.simulator !== editions.at(-1)?.simulator) editions.push({ step: life.steps, simulator: agent.simulator });
    return life.steps < MOST_STEPS;
  };
  const start = process.cpuUsage();
  await live(new CheckedWorld(world), life, { seedOf: episodeSeeds(seed, 'learn'), proceed: note });
  note();
  const knowledge = agent.knowledge();
  const processorSeconds = process.cpuUsage(start).user / 1e6;

  const mark = marker(exam, agent);
  const lastWrong = editions.findLastIndex(({ simulator }) => !passes(mark(simulator)));
  return {
    ...mark(agent.simulator),
    steps: life.steps,
    stepsToRight: editions[lastWrong + 1]?.step ?? Infinity,
    processorSeconds,
    knowledge,
    exported: pddlOf(knowledge.theory, perception.prior, { declarations: world.describe().pddl }).domain,
  };
}

/** The share of the world's problems that are solved, each in one episode, with no more learning. */
export async function play(world: PddlWorld, knowledge: Knowledge, seed: number): Promise<number> {
  const { life } = await agentFor(world, seed, knowledge);
  const episodes = world.problems.length;
  await live(new CheckedWorld(world), life, { episodes, seedOf: episodeSeeds(seed, 'play'), proceed: () => true });
  return life.episodes.filter(({ solved }) => solved).length / episodes;
}

export function passes({ applicable, inapplicable }: Marks): boolean {
  return Math.min(applicable, inapplicable) >= RIGHT_SHARE;
}

async function agentFor(
  world: PddlWorld,
  seed: number,
  knowledge?: Knowledge,
): Promise<{ agent: InsightAgent; life: Life; perception: Perception }> {
  const [perception, settings] = [new Perception(await priorKnowledgeOf(world.describe())), settingsWith()];
  const agent = new InsightAgent(perception, { settings, random: new Random(seed), knowledge, plays: !!knowledge });
  return { agent, life: new Life(agent, perception, settings), perception };
}

function marker(exam: readonly Question[], { translator }: InsightAgent): (simulator: Simulator) => Marks {
  const states = new Map<Question['facts'], State>();
  const stateOf = (facts: Question['facts']): State => {
    if (!states.has(facts)) states.set(facts, State.of(facts.map((fact) => translator.factAtom(fact))));
    return states.get(facts)!;
  };
  const asked = exam.map(({ facts, action, after }) => ({
    words: action,
    group: after ? action[0] : '',
    before: stateOf(facts),
    action: translator.actionAtom(action),
    after: stateOf(after ?? facts),
  }));
  return (simulator) => {
    const wrong = asked.filter(({ before, action, after }) => simulator.next(before, action).hash !== after.hash);
    const shareIn = (name: string): number =>
      1 - wrong.filter(({ group }) => group === name).length / asked.filter(({ group }) => group === name).length;
    const operators = [...new Set(asked.map(({ group }) => group))].filter(Boolean);
    const mistakes = wrong.map(
      ({ words, group }) => [words[0], `${words.join(' ')} (${group ? '' : 'in'}applicable)`] as const,
    );
    return {
      applicable: Math.min(...operators.map(shareIn)),
      inapplicable: shareIn(''),
      mistakes: [...new Map(mistakes).values()],
    };
  };
}
