// Learns PDDLGym's probabilistic domains, and compares rates and play with those of the true domain.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { memo } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { mean, sumBy } from '../../src/logic/sums.js';
import { act } from '../../src/runs/act.js';
import { exportPddl } from '../../src/runs/export.js';
import { pddlWorld } from '../../src/runs/pddl-files.js';
import { State } from '../../src/worlds/pddl/state.js';
import { Task } from '../../src/worlds/pddl/task.js';
import { filesIn } from './collection.js';
import { learn, readBack, summaryOf } from './learning.js';
import { applicable, changeTo, outcomesOf, reachable } from './space.js';

const [PROBLEMS, STEPS] = [3, 3000];
const [JUDGED_STATES, SOLVED_STATES] = [400, 20_000];
const EPISODES = 600;
const POINTS = 5;

export interface Comparison {
  readonly domain: string;
  readonly steps: number;
  /** The most by which the probability of a next state is off, in points. */
  readonly 'worst rate': string;
  readonly rates: 'met' | 'MISSED';
  readonly 'solved %': string;
  readonly 'best %': string;
  readonly play: 'met' | 'MISSED' | 'no peer';
}

/** Each is a file `NAME.pddl` beside a folder `NAME` of problems. */
export function probabilisticIn(folder: string): string[] {
  const isChancy = (file: string): boolean => readFileSync(join(folder, file), 'utf8').includes('(probabilistic');
  return readdirSync(folder).flatMap((file) =>
    file.endsWith('.pddl') && isChancy(file) ? basename(file, '.pddl') : [],
  );
}

export async function ratesAndPlay(folder: string, runs: string, seconds: number): Promise<Comparison> {
  const problems = filesIn(folder)[0].problems.slice(0, PROBLEMS);
  const [source, out] = [{ pddl: [`${folder}.pddl`, ...problems] }, join(runs, basename(folder))];
  if (!existsSync(out)) learn(source.pddl, out, { steps: STEPS, seconds });
  const [world, { domain }] = [pddlWorld(source), await exportPddl(out, { probabilistic: true })];
  const tasks = world.problems.map((problem) => new Task(world.domain, problem));
  const [worst] = tasks
    .flatMap((task, i) => worstRate(task, readBack(domain, problems[i])))
    .sort((a, b) => b.points - a.points);
  const best = 100 * mean(tasks.map(bestChance));
  const played = await act(out, source, { episodes: EPISODES, signal: AbortSignal.timeout(seconds * 1000) });
  const solved = (100 * played.solved) / played.episodes;
  return {
    domain: basename(folder),
    steps: summaryOf(out).steps,
    'worst rate': `${worst.points.toFixed(1)} (${worst.action})`,
    rates: worst.points <= POINTS ? 'met' : 'MISSED',
    'solved %': `${solved.toFixed(1)} of ${played.episodes}`,
    'best %': Number.isNaN(best) ? '-' : best.toFixed(1),
    play: Number.isNaN(best) ? 'no peer' : solved >= best - POINTS ? 'met' : 'MISSED',
  };
}

/** Over the reachable states, and the actions that either domain allows there. */
function worstRate(task: Task, learned: Task): { points: number; action: string } {
  let worst = { points: 0, action: '' };
  for (const state of reachable(task, JUDGED_STATES, new Random(1)).states) {
    if (state.allHold(task.problem.goal)) continue;
    const twin = new State(learned, state.basic, state.values);
    const stays = new Map([[changeTo(state, task.start), { probability: 1 }]]);
    for (const action of [...applicable(task, state), ...applicable(learned, twin)]) {
      const [real, told] = [outcomesOf(task, state, action), outcomesOf(learned, twin, action)].map((own) =>
        own.size > 0 ? own : stays,
      );
      for (const key of [...real.keys(), ...told.keys()]) {
        const points = 100 * Math.abs((real.get(key)?.probability ?? 0) - (told.get(key)?.probability ?? 0));
        if (points > worst.points) worst = { points, action: action[0] };
      }
    }
  }
  return worst;
}

/** Of reaching the goal by the best policy, with no limit on steps, by value iteration. NaN where the states are too many. */
function bestChance(task: Task): number {
  const nodes = new Map<string, { state: State; value: number; choices: { to: string; probability: number }[][] }>();
  const visit = (key: string, state: State): unknown =>
    memo(nodes, key, () => ({ state, value: Number(state.allHold(task.problem.goal)), choices: [] }));
  visit('', task.start);
  for (const node of nodes.values()) {
    if (nodes.size > SOLVED_STATES) return NaN;
    for (const action of node.value === 1 ? [] : applicable(task, node.state)) {
      const outcomes = [...outcomesOf(task, node.state, action)];
      for (const [key, { state }] of outcomes) visit(key, state);
      node.choices.push(outcomes.map(([to, { probability }]) => ({ to, probability })));
    }
  }
  for (let gain = 1; gain > 1e-7;) {
    gain = 0;
    for (const node of [...nodes.values()].reverse()) {
      const worth = node.choices.map((ways) =>
        sumBy(ways, ({ to, probability }) => probability * nodes.get(to)!.value),
      );
      const value = Math.max(node.value, ...worth);
      [gain, node.value] = [Math.max(gain, value - node.value), value];
    }
  }
  return nodes.get('')!.value;
}
