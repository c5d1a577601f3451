// The states of a problem, and the ways between them.
import { addNew } from '../../src/logic/collections.js';
import type { Random } from '../../src/logic/random.js';
import type { State } from '../../src/worlds/pddl/state.js';
import type { Task } from '../../src/worlds/pddl/task.js';

const WALK_STEPS = 60;

export type Words = [string, ...string[]];

export function applicable(task: Task, state: State): Words[] {
  return task.domain.operators.flatMap(({ name, parameters, preconditions }) =>
    state
      .solutions(preconditions, parameters)
      .map((binding): Words => [name, ...parameters.map((each) => binding.get(each.name)!)]),
  );
}

/** Nothing, if a step cannot be done. */
export function endOf(task: Task, plan: readonly (readonly string[])[]): State | undefined {
  return plan.reduce<State | undefined>((state, action) => state && task.after(state, action), task.start);
}

/** How a state differs from another. Static facts would make a key of all facts long. */
export function changeTo({ basic, values }: State, from: State): string {
  return [
    ...[...basic].filter((fact) => !from.basic.has(fact)).map((fact) => `(${fact})`),
    ...[...from.basic].filter((fact) => !basic.has(fact)).map((fact) => `(not (${fact}))`),
    ...(values === from.values ? [] : [...values]).flatMap(([term, value]) =>
      from.values.get(term) === value ? [] : `(= (${term}) ${value})`,
    ),
  ]
    .sort()
    .join(' ');
}

/** Each state that an applicable action may lead to, with its probability, by how it differs from the start. */
export function outcomesOf(
  task: Task,
  state: State,
  action: Words,
): Map<string, { state: State; probability: number }> {
  const outcomes = new Map<string, { state: State; probability: number }>();
  // Each run of the action follows the ways that are given, and leaves those that it passes by for later runs.
  for (const pending: number[][] = [[]]; pending.length > 0;) {
    const ways = pending.pop()!;
    let [at, probability] = [0, 1];
    const next = task.after(state, action, (chances) => {
      if (at === ways.length) {
        pending.push(...chances.map((_, way) => [...ways, way + 1]));
        ways.push(0);
      }
      probability *= chances[ways[at]] ?? chances.reduce((rest, chance) => rest - chance, 1);
      return ways[at++];
    });
    if (!next || probability < 1e-9) continue;
    const key = changeTo(next, task.start);
    outcomes.set(key, { state: next, probability: probability + (outcomes.get(key)?.probability ?? 0) });
  }
  return outcomes;
}

/** All of them, if there are no more than `most`. Else the nearest half, and then those of random walks. No step follows the goal. */
export function reachable(task: Task, most: number, random: Random): { states: State[]; isAll: boolean } {
  const [states, seen] = [[task.start], new Set([''])];
  const actionsIn = (state: State): Words[] =>
    state !== task.start && state.allHold(task.problem.goal) ? [] : applicable(task, state);
  for (const state of states) {
    for (const action of actionsIn(state)) {
      for (const [key, outcome] of outcomesOf(task, state, action)) if (addNew(seen, key)) states.push(outcome.state);
      if (states.length > most) return { states: [...states.slice(0, most / 2), ...walked(most / 2)], isAll: false };
    }
  }
  return { states, isAll: true };

  function* walked(count: number): Iterable<State> {
    for (let [state, step] = [task.start, 0]; step < count; step++) {
      const actions = step % WALK_STEPS === 0 ? [] : actionsIn(state);
      state =
        actions.length > 0
          ? random.pick([...outcomesOf(task, state, evenly(actions, random)).values()]).state
          : task.start;
      yield state;
    }
  }
}

/** Each operator is as likely as any other. */
export function evenly(actions: readonly Words[], random: Random): Words {
  const name = random.pick([...new Set(actions.map(([each]) => each))]);
  return random.pick(actions.filter(([each]) => each === name));
}
