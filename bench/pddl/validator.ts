// Reads every problem of a domain, and compares the simulator with VAL on plans for the smallest.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { addNew, takeCheapest } from '../../src/logic/collections.js';
import { InputError } from '../../src/logic/input-error.js';
import { Random } from '../../src/logic/random.js';
import { readPddl } from '../../src/runs/pddl-files.js';
import type { State } from '../../src/worlds/pddl/state.js';
import { headOf, readDefinitions, wordsOf } from '../../src/worlds/pddl/syntax.js';
import { Task } from '../../src/worlds/pddl/task.js';
import { staticIn, type Words as Nested } from '../../src/worlds/pddl/domain.js';
import { folderOf } from '../learn/process.js';
import { filesIn } from './collection.js';
import { applicable, changeTo, endOf, evenly, type Words } from './space.js';

const [WALK_STEPS, NEAR_MISSES] = [30, 6];
/** Facts that the search for a plan may copy, which bounds its time. */
const SEARCH_WORK = 1_000_000;
const SECONDS = 20;

export interface Agreement {
  readonly domain: string;
  readonly problems: number;
  readonly refused: string;
  readonly plans: number;
  /** Of a plan that reaches the problem's own goal. */
  readonly 'steps to the goal': number | string;
  readonly differences: string;
}

type Verdict = 'valid' | 'goal not met' | 'cannot be done';

/**
 * A random walk must end in the state that VAL finds, which is put to it as the goal. The walk with one step changed,
 * and a plan for the true goal where a short search finds one, must get the same verdict from both.
 */
export function agreementOn(folder: string, validator: string): Agreement {
  const files = filesIn(folder);
  const refusals = files.flatMap(({ domain, problems }) => problems.map((each) => refusalOf([domain, each])));
  const reasons = refusals.filter((reason) => reason !== undefined);
  const [
    {
      domain,
      problems: [problem],
    },
  ] = files;
  const read = readPddl([domain, problem]);
  const [task, random] = [new Task(read.domain, read.problems[0]), new Random(1)];
  const walk: Words[] = [];
  let end = task.start;
  for (
    let actions;
    walk.length < WALK_STEPS && (actions = applicable(task, end)).length > 0;
    end = task.after(end, walk.at(-1)!)!
  )
    walk.push(evenly(actions, random));
  const nearMisses = Array.from({ length: NEAR_MISSES }, (): Words[] => {
    const [at, action] = [random.int(walk.length), random.pick(walk)];
    const { parameters } = task.domain.operators.find(({ name }) => name === walk[at][0])!;
    if (parameters.length === 0 || random.chance(0.5)) return [...walk.slice(0, at), action];
    const place = random.int(parameters.length);
    return [
      ...walk.slice(0, at),
      walk[at].with(place + 1, random.pick([...task.objects.get(parameters[place].type)!])) as Words,
    ];
  });
  const found = planFor(task);
  const verdictOn = (plan: readonly Words[]): Verdict => {
    const state = endOf(task, plan);
    return !state ? 'cannot be done' : state.allHold(task.problem.goal) ? 'valid' : 'goal not met';
  };
  const cases = [
    { plan: walk, problem: withGoal(problem, task, end), ours: 'valid' },
    ...[walk, ...nearMisses, ...(found ? [found] : [])].map((plan) => ({ plan, problem, ours: verdictOn(plan) })),
  ];
  const differences = cases.flatMap(({ plan, problem: own, ours }) => {
    const theirs = validated(validator, domain, own, plan);
    return theirs === ours ? [] : `${theirs}, not ${ours}`;
  });
  return {
    domain: basename(folder),
    problems: refusals.length,
    refused: reasons.length > 0 ? `${reasons.length}: ${reasons[0]}` : '',
    plans: cases.length,
    'steps to the goal': found?.length ?? '-',
    differences: [...new Set(differences)].join('; '),
  };
}

function refusalOf(files: readonly string[]): string | undefined {
  try {
    readPddl(files);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}

/** The goal is all that holds in the state and may change, derived facts too, and the denial of all that held only at first. */
function withGoal(problem: string, task: Task, { facts }: State): string {
  const text = (words: Nested): string => (typeof words === 'string' ? words : `(${words.map(text).join(' ')})`);
  const [{ name, sections }] = readDefinitions(readFileSync(problem, 'utf8'));
  const fixed = staticIn(task.domain);
  const holding = [...facts].filter((fact) => !fixed.has(fact.split(' ')[0])).map((fact) => `(${fact})`);
  const gone = [...task.start.facts].filter((fact) => !facts.has(fact)).map((fact) => `(not (${fact}))`);
  const parts = sections.map((each) =>
    headOf(each) === ':goal' ? `(:goal (and ${[...holding, ...gone].join(' ')}))` : text(wordsOf(each)),
  );
  return join(folderOf({ 'problem.pddl': `(define (problem ${name}) ${parts.join('\n')})` }), 'problem.pddl');
}

function validated(validator: string, domain: string, problem: string, plan: readonly Words[]): string {
  const file = join(folderOf({ plan: plan.map((step) => `(${step.join(' ')})\n`).join('') }), 'plan');
  const { stdout, stderr, error } = spawnSync(validator, [domain, problem, file], {
    encoding: 'utf8',
    timeout: SECONDS * 1000,
  });
  if (error) return `VAL: ${error.message}`;
  if (stdout.includes('Plan valid')) return 'valid';
  if (stdout.includes('Goal not satisfied')) return 'goal not met';
  if (stdout.includes('Plan failed to execute')) return 'cannot be done';
  return `VAL: ${`${stdout}${stderr}`.trim().split('\n').at(-1)}`;
}

/** Greedy, by the goals that are lacking. A state with a fact that none has had comes first. */
function planFor(task: Task): Words[] | undefined {
  const [seen, had] = [new Set(['']), new Set(task.start.basic)];
  const open = [{ state: task.start, plan: [] as Words[], cost: 0 }];
  for (let work = 0; open.length > 0 && work < SEARCH_WORK;) {
    const { state, plan } = takeCheapest(open, ({ cost }) => cost);
    for (const action of applicable(task, state)) {
      if ((work += state.facts.size + open.length / 10) > SEARCH_WORK) break;
      const next = task.after(state, action)!;
      const lacking = task.problem.goal.filter((each) => !next.allHold([each])).length;
      if (lacking === 0) return [...plan, action];
      const isNovel = [...next.basic].filter((fact) => addNew(had, fact)).length > 0;
      if (addNew(seen, changeTo(next, task.start)))
        open.push({ state: next, plan: [...plan, action], cost: lacking - Number(isNovel) });
    }
  }
  return undefined;
}
