import { knowledgeOf } from '../agent/adc/knowledge.js';
import type { AdcLearner } from '../agent/adc/learner.js';
import type { Episode, Life } from '../agent/life.js';
import { account } from '../views/account.js';
import { reportPage } from '../views/report.js';
import type { Summary } from '../views/summary.js';
import { printTheory } from '../views/theory/prolog.js';
import { theoryOf } from '../views/theory/theory.js';
import { FORMAT, type Learned, type Plan, type RunFolder } from './run-folder.js';

export interface Run extends Learned {
  readonly summary: Summary;
  /** The text of theory.pl. */
  readonly theory: string;
  /** What was found, in a few lines for people. */
  readonly account: string;
  readonly episodes: readonly Episode[];
  /** Where it is saved, if it is. */
  readonly folder?: string;
}

export function runOf(plan: Plan, learner: AdcLearner, life: Life, ending: Pick<Summary, 'stopped' | 'error'>): Run {
  const skills = learner.skills();
  const theory = theoryOf(learner, skills);
  const trials = life.episodes.filter(({ trial }) => trial);
  const general = theory.concepts.filter(({ concept }) => concept.subgraphs > 1).length;
  const summary: Summary = {
    format: FORMAT,
    world: plan.description.name,
    method: plan.method,
    seed: plan.seed,
    ...ending,
    episodes: life.episodes.length,
    steps: life.steps,
    solved: life.episodes.filter(({ solved }) => solved).length,
    trials: { episodes: trials.length, steps: trials.reduce((sum, { steps }) => sum + steps, 0) },
    concepts: theory.concepts.length,
    conceptKinds: {
      general,
      singleton: theory.concepts.length - general,
      hierarchical: theory.concepts.filter(({ hierarchical }) => hierarchical).length,
    },
    states: theory.stateCount,
    skills: skills.length,
    insights: [],
  };
  const knowledge = knowledgeOf(learner, skills);
  return {
    plan,
    knowledge,
    summary,
    theory: printTheory(theory),
    account: account(summary, theory),
    episodes: life.episodes,
  };
}

export function save(run: Run, folder: RunFolder): void {
  folder.writeResults({
    'knowledge.json': `${JSON.stringify(run.knowledge)}\n`,
    'theory.pl': run.theory,
    'report.html': reportPage(run.summary, run.episodes, run.theory),
    'summary.json': `${JSON.stringify(run.summary, undefined, 2)}\n`,
  });
}
