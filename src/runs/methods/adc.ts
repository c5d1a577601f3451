import { GivenStates } from '../../agent/adc/given-states.js';
import { inheritanceFrom, knowledgeOf, playerOf, restored } from '../../agent/adc/knowledge.js';
import type { Heritage, Knowledge } from '../../agent/adc/knowledge.js';
import { AdcLearner, type LearnerOptions } from '../../agent/adc/learner.js';
import type { AdcPlayer } from '../../agent/adc/player.js';
import { DEFAULT_SETTINGS, settingsWith, type Settings } from '../../agent/adc/settings.js';
import type { Perception } from '../../agent/perception.js';
import { Random } from '../../logic/random.js';
import { account } from '../../views/adc/account.js';
import { printTheory } from '../../views/adc/prolog.js';
import { statementsOf } from '../../views/adc/statements.js';
import { theoryOf, type Theory } from '../../views/adc/theory.js';
import { policyIn } from '../../views/explanation/policy.js';
import type { Renaming } from '../../views/statement.js';
import { literalOf } from '../../views/tuples.js';
import { AdcWatcher, REASONS } from '../trace/adc-watcher.js';
import type { Findings, Learned, Method, Plan } from './method.js';

export const adc: Method<Settings, Knowledge, Heritage> = {
  options: [...Object.keys(DEFAULT_SETTINGS), 'states'],
  settingsWith,
  isWhole: ({ concepts, skills }) =>
    concepts.every(({ parameters }) => Array.isArray(parameters)) &&
    skills.every(({ actions, rewards }) => rewards.length === actions.length),
  heritageOf: ({ concepts, skills }) => ({ concepts, skills }),

  async learner(plan, perception, warn) {
    const { heritage } = plan;
    const inheritance = heritage && (await inheritanceFrom(heritage, perception));
    const agent = new AdcLearner(perception, { ...(await optionsOf(plan, perception)), inheritance });
    const { representation, policy } = agent;
    const [concepts, skills] = [representation.concepts.length, policy.skills.length];
    if (heritage && (concepts < heritage.concepts.length || skills < heritage.skills.length)) {
      warn(
        `of the earlier run, ${concepts} of ${heritage.concepts.length} concepts and ${skills} of ${heritage.skills.length} skills apply here`,
      );
    }
    return {
      agent,
      watcher: new AdcWatcher(agent),
      counts: () => ({ concepts: representation.conceptCount, states: representation.stateCount }),
      knowledge: () => knowledgeOf(agent, agent.skills()),
      findings: (renaming) => findingsOf(theoryOf(perception, representation, agent.skills(), renaming)),
    };
  },

  player: async ({ plan, knowledge }, perception) => playerOf(knowledge, perception, await optionsOf(plan, perception)),

  reasonOf: (player) => `because ${REASONS[(player as AdcPlayer).decision!.by].reason}`,

  recall: async (learned, perception, renaming) => findingsOf(await savedTheory(learned, perception, renaming)),

  async expect(learned, perception, renaming, { percepts, action }) {
    const [player, percept] = [await adc.player(learned, perception), percepts.at(-1)!];
    player.begin(percept);
    const chosen = player.choose();
    return policyIn(await savedTheory(learned, perception, renaming), {
      facts: [...percept.facts, ...percept.unmet],
      chosen: chosen && literalOf(chosen),
      action: action && literalOf(action),
    });
  },
};

async function savedTheory(
  { plan, knowledge }: Learned<Settings, Knowledge>,
  perception: Perception,
  renaming: Renaming,
): Promise<Theory> {
  const { representation, skills } = await restored(knowledge, perception, await optionsOf(plan, perception));
  return theoryOf(perception, representation, skills, renaming);
}

async function optionsOf({ settings, seed, states }: Plan<Settings>, { prior }: Perception): Promise<LearnerOptions> {
  return { settings, random: new Random(seed), givenStates: states && (await GivenStates.load(states, prior)) };
}

function findingsOf(theory: Theory): Findings {
  const general = theory.concepts.filter(({ concept }) => concept.subgraphs > 1).length;
  return {
    counts: {
      concepts: theory.concepts.length,
      conceptKinds: {
        general,
        singleton: theory.concepts.length - general,
        hierarchical: theory.concepts.filter(({ hierarchical }) => hierarchical).length,
      },
      states: theory.stateCount,
      skills: theory.skills.length,
      insights: [],
    },
    statements: statementsOf(theory),
    theory: () => printTheory(theory),
    account: account(theory),
  };
}
