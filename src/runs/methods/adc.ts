import { GivenStates } from '../../agent/adc/given-states.js';
import { inheritanceFrom, knowledgeOf, playerOf, type Heritage, type Knowledge } from '../../agent/adc/knowledge.js';
import { AdcLearner, type LearnerOptions } from '../../agent/adc/learner.js';
import { DEFAULT_SETTINGS, settingsWith, type Settings } from '../../agent/adc/settings.js';
import type { Perception } from '../../agent/perception.js';
import { Random } from '../../logic/random.js';
import { account } from '../../views/adc/account.js';
import { printTheory } from '../../views/adc/prolog.js';
import { theoryOf } from '../../views/adc/theory.js';
import type { Findings, Method, Plan } from './method.js';

export const adc: Method<Settings, Knowledge, Heritage> = {
  options: [...Object.keys(DEFAULT_SETTINGS), 'states'],
  knowledgeFields: ['concepts', 'skills', 'states', 'values'],
  settingsWith,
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
      counts: () => ({ concepts: representation.conceptCount, states: representation.stateCount }),
      findings: () => findingsOf(agent),
    };
  },

  player: async ({ plan, knowledge }, perception) => playerOf(knowledge, perception, await optionsOf(plan, perception)),
};

async function optionsOf({ settings, seed, states }: Plan<Settings>, { prior }: Perception): Promise<LearnerOptions> {
  return { settings, random: new Random(seed), givenStates: states && (await GivenStates.load(states, prior)) };
}

function findingsOf(learner: AdcLearner): Findings {
  const skills = learner.skills();
  const theory = theoryOf(learner, skills);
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
      skills: skills.length,
      insights: [],
    },
    knowledge: knowledgeOf(learner, skills),
    theory: printTheory(theory),
    account: account(theory),
  };
}
