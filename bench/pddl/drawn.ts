// Learns domains that a seed draws, each on its smallest problems, and judges the laws on those problems' reachable states.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { WorldError } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { exportPddl } from '../../src/runs/export.js';
import { pddlWorld } from '../../src/runs/pddl-files.js';
import { State } from '../../src/worlds/pddl/state.js';
import { Task } from '../../src/worlds/pddl/task.js';
import { likeness } from '../judge/likeness.js';
import { forecaster } from '../judge/prolog.js';
import { familiesIn, filesIn } from './collection.js';
import { learn, readBack, summaryOf } from './learning.js';
import { applicable, changeTo, reachable, type Words } from './space.js';

export const [DRAWN, LEAST_RIGHT] = [20, 17];
const [PROBLEMS, STEPS] = [3, 3000];
/** Of each problem, and the actions in each. */
const [MOST_STATES, MOST_ACTIONS] = [400, 60];
const PROLOG_QUESTIONS = 60;

export interface Judgement {
  readonly domain: string;
  readonly steps: number;
  /** Of those that change a reachable state. */
  readonly 'operators right': string;
  readonly states: string;
  readonly 'theory.pl': string;
  readonly 'open as untested': number;
  readonly laws: 'right' | 'WRONG';
  readonly 'first mistake': string;
}

export function drawnIn(benchmarks: string, seed: number): string[] {
  return new Random(seed).shuffled(familiesIn(benchmarks)).slice(0, DRAWN).sort();
}

/** The export is read back and compared with the true domain. SWI-Prolog answers a sample of questions from theory.pl. */
export async function judged(folder: string, runs: string, seconds: number): Promise<Judgement> {
  const [{ domain, problems: all }] = filesIn(folder);
  const [problems, out, random] = [all.slice(0, PROBLEMS), join(runs, basename(folder)), new Random(1)];
  if (!existsSync(out)) learn([domain, ...problems], out, { steps: STEPS, seconds });
  const [world, exported, { steps, open }] = [
    pddlWorld({ pddl: [domain, ...problems] }),
    await exportPddl(out),
    summaryOf(out),
  ];
  const [used, mistakes, questions] = [new Set<string>(), new Map<string, string>(), [] as [Task, State, Words][]];
  const counts = problems.map((file, i) => {
    const [task, learned] = [
      new Task(world.domain, world.problems[i]),
      exported.actions > 0 ? readBack(exported.domain, file) : undefined,
    ];
    const { states, isAll } = reachable(task, MOST_STATES, random);
    for (const state of states.filter((each) => each === task.start || !each.allHold(task.problem.goal))) {
      const twin = learned && new State(learned, state.basic, state.values);
      const believed = (learned && believedIn(learned, twin!, mistakes)) ?? [];
      for (const action of [applicable(task, state), believed].flatMap((some) =>
        random.shuffled(some).slice(0, MOST_ACTIONS),
      )) {
        const [came, expected] = [task.after(state, action), learned?.after(twin!, action)].map((next) =>
          next ? changeTo(next, state) : '',
        );
        questions.push([task, state, action]);
        if (came || expected) used.add(action[0]);
        if (came !== expected && !mistakes.has(action[0]))
          mistakes.set(action[0], `${action.join(' ')}: ${came || 'nothing'}, not ${expected || 'nothing'}`);
      }
    }
    return `${states.length}${isAll ? '' : '+'}`;
  });
  const forecast = await forecaster(readFileSync(join(out, 'theory.pl'), 'utf8'));
  const asked = random.shuffled(questions).slice(0, PROLOG_QUESTIONS);
  const right = asked.filter(([task, state, action]) => {
    const [before, after] = [state, task.after(state, action) ?? state].map((each) => world.factsIn(task, each));
    const [{ outcomes }] = forecast([{ facts: before, action, isAsked: true }]);
    return outcomes.some(likeness(world.describe(), {}, { before, action, after }));
  });
  return {
    domain: basename(folder),
    steps,
    'operators right': `${[...used].filter((name) => !mistakes.has(name)).length}/${used.size}`,
    states: counts.join(' '),
    'theory.pl': `${right.length}/${asked.length}`,
    'open as untested': open.filter(({ kind }) => kind === 'untested').length,
    laws: mistakes.size === 0 && right.length === asked.length ? 'right' : 'WRONG',
    'first mistake': [...mistakes.values()][0]?.slice(0, 200) ?? '',
  };
}

/** Laws that ask too little may allow more actions than can be listed. */
function believedIn(learned: Task, state: State, mistakes: Map<string, string>): Words[] {
  try {
    return mistakes.has('') ? [] : applicable(learned, state);
  } catch (error) {
    if (!(error instanceof WorldError)) throw error;
    mistakes.set('', error.message);
    return [];
  }
}
