// Questions about a domain, answered by its true operators: in this state, what does this action do?
import { Budget } from '../../src/logic/budget.js';
import { grouped } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { planToGoal } from '../../src/planning/planner.js';
import type { Observation } from '../../src/agent/world.js';
import { PddlWorld } from '../../src/worlds/pddl/pddl-world.js';
import type { State } from '../../src/worlds/pddl/state.js';
import { Task } from '../../src/worlds/pddl/task.js';
import { applicable, endOf, type Words } from './space.js';
import { situationOf, trueSimulator, wordsOf } from './truth.js';

const PLANNING_WORK = 300_000_000;
const WALKS = 6;
const WALK_STEPS = 8;

export interface Question {
  readonly facts: Observation['facts'];
  readonly action: Words;
  /** Undefined where the action is not applicable. */
  readonly after?: Observation['facts'];
}

/**
 * States come from short random walks that leave a true plan of each problem. Each is asked about one applicable action
 * of every operator that has one, about that action with one argument changed or one precondition undone by the last
 * step, and about one action drawn at random.
 */
export function examOf(world: PddlWorld): Question[] {
  const random = new Random(1);
  return world.problems.flatMap((problem) => {
    const own = new PddlWorld(world.domain, [problem]);
    const [simulator, start] = [trueSimulator(own), own.reset(0)];
    const { symbols } = simulator.language;
    const found = planToGoal(simulator, situationOf(own, start, symbols), new Budget(PLANNING_WORK));
    const plan = found?.actions.map((action) => wordsOf(action, symbols)) ?? [];
    const task = new Task(world.domain, problem);
    return Array.from({ length: WALKS }, () =>
      walk(world, task, endOf(task, plan.slice(0, random.int(plan.length + 1)))!, random),
    ).flat();
  });
}

function walk(world: PddlWorld, task: Task, start: State, random: Random): Question[] {
  const anyOf = ({ type }: { type: string }): string => random.pick([...task.objects.get(type)!]);
  const usable = task.domain.operators.filter(({ parameters }) =>
    parameters.every(({ type }) => task.objects.get(type)!.size > 0),
  );
  const questions: Question[] = [];
  let [state, earlier] = [start, [] as Words[]];
  for (let step = 0; step < WALK_STEPS; step++) {
    const facts = world.factsIn(task, state);
    const ask = (action: Words): Question => {
      const after = task.after(state, action);
      return { facts, action, after: after && world.factsIn(task, after) };
    };
    const chosen = [...grouped(applicable(task, state), ([name]) => name).values()].map((own) => random.pick(own));
    const nearMisses = chosen.flatMap((action) => {
      const { parameters } = usable.find(({ name }) => name === action[0])!;
      const place = random.int(parameters.length || 1);
      return parameters.length > 0 ? [action.with(place + 1, anyOf(parameters[place])) as Words] : [];
    });
    const { name, parameters } = random.pick(usable);
    const others: Words[] = [...nearMisses, ...earlier, [name, ...parameters.map(anyOf)]];
    questions.push(...chosen.map(ask), ...others.map(ask).filter(({ after }) => !after));
    earlier = chosen;
    if (earlier.length === 0) break;
    state = task.after(state, random.pick(earlier)) ?? state;
  }
  return questions;
}
