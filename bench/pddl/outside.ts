// An outside planner, given the exported domain and the original problems.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pddlWorld } from '../../src/runs/pddl-files.js';
import { Task } from '../../src/worlds/pddl/task.js';
import { folderOf } from '../learn/process.js';
import { endOf } from './space.js';

export type Verdict = 'valid' | 'invalid' | 'no plan';

/** The command finds the three paths in `$DOMAIN`, `$PROBLEM` and `$PLAN`. Every step must be applicable in the true domain. */
export function tryOutside(command: string, exported: string, trueDomain: string, problem: string): Verdict {
  const cwd = folderOf({ 'domain.pddl': exported });
  const [DOMAIN, PROBLEM, PLAN] = [join(cwd, 'domain.pddl'), resolve(problem), join(cwd, 'plan')];
  spawnSync(command, { shell: true, cwd, env: { ...process.env, DOMAIN, PROBLEM, PLAN }, stdio: 'ignore' });
  if (!existsSync(PLAN)) return 'no plan';
  const { domain, problems } = pddlWorld({ pddl: [trueDomain, problem] });
  const task = new Task(domain, problems[0]);
  const steps = [...readFileSync(PLAN, 'utf8').matchAll(/^\((.*)\)/gm)].map(([, step]) =>
    step.trim().toLowerCase().split(/\s+/),
  );
  return endOf(task, steps)?.allHold(task.problem.goal) ? 'valid' : 'invalid';
}
