// A PDDL domain through the library, with the PDDL suite's exam put to theory.pl.
import { join } from 'node:path';
import type { Run } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { pddlWorld } from '../../src/runs/pddl-files.js';
import { learn } from '../insight/runs.js';
import { likeness } from '../judge/likeness.js';
import { forecaster } from '../judge/prolog.js';
import { libraryOf } from '../library.js';
import { examOf } from '../pddl/exam.js';

const MOST_STEPS = 1000;
const [QUESTIONS, PLAYED] = [200, 3];

/** `laws` is the lesser of the shares of applicable and of inapplicable actions, in states of the learning problems. */
export async function pddlTrial(folder: string, seed: number): Promise<{ run: Run; laws: number; solved: number }> {
  const [learning, solving] = ['learning', 'solving'].map((each) => ({
    pddl: [join(folder, 'domain.pddl'), join(folder, each)],
  }));
  const run = await learn(learning, MOST_STEPS, { seed });
  const [world, forecast] = [pddlWorld(learning), await forecaster(run.theory)];
  const exam = new Random(1).shuffled(examOf(world));
  const shares = [true, false].map((isApplicable) => {
    const questions = exam.filter(({ after }) => !!after === isApplicable).slice(0, QUESTIONS);
    const answers = questions.map(({ facts, action, after = facts }) => {
      const [{ outcomes }] = forecast([{ facts, action, isAsked: true }]);
      return outcomes.some(likeness(world.describe(), {}, { before: facts, action, after }));
    });
    return mean(answers.map(Number));
  });
  const { solved } = await (await libraryOf()).act(run, solving, { episodes: PLAYED });
  return { run, laws: Math.min(...shares), solved: solved / PLAYED };
}
