// Questions about a domain, answered by its true operators: in this state, what does this action do?
import { Budget } from '../../src/logic/budget.js';
import { Random } from '../../src/logic/random.js';
import { planToGoal } from '../../src/planning/planner.js';
import type { Observation } from '../../src/agent/world.js';
import type { Formula, Operator } from '../../src/worlds/pddl/domain.js';
import { Episode } from '../../src/worlds/pddl/episode.js';
import { PddlWorld } from '../../src/worlds/pddl/pddl-world.js';
import { situationOf, trueSimulator, wordsOf } from './truth.js';

const PLANNING_WORK = 300_000_000;
const WALKS = 6;
const WALK_STEPS = 8;

export type Words = [string, ...string[]];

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
    const marks = start.facts.filter(([name]) => !world.domain.predicates.has(name));
    return Array.from({ length: WALKS }, () => {
      const episode = new Episode(world.domain, problem);
      for (const [name, ...args] of plan.slice(0, random.int(plan.length + 1))) episode.act(name, args);
      return walk(episode, world.domain.operators, marks, random);
    }).flat();
  });
}

function walk(episode: Episode, operators: readonly Operator[], marks: Question['facts'], random: Random): Question[] {
  const seen = (): Question['facts'] => [...[...episode.facts].map((fact) => fact.split(' ') as Words), ...marks];
  const anyOf = ({ type }: { type: string }): string => random.pick(episode.objects.get(type)!);
  const questions: Question[] = [];
  let earlier: Words[] = [];
  for (let step = 0; step < WALK_STEPS; step++) {
    const [facts, held] = [seen(), [...episode.facts]];
    const ask = (action: Words): Question => {
      if (!episode.act(action[0], action.slice(1))) return { facts, action };
      const after = seen();
      episode.facts.clear();
      for (const fact of held) episode.facts.add(fact);
      return { facts, action, after };
    };
    const usable = operators.filter(({ parameters }) =>
      parameters.every(({ type }) => episode.objects.get(type)!.length > 0),
    );
    const applicable = usable.flatMap((operator) => {
      const names = matching(operator.preconditions, random.shuffled(facts as Words[]), new Map());
      for (const binding of names) {
        const question = ask([
          operator.name,
          ...operator.parameters.map((each) => binding.get(each.name) ?? anyOf(each)),
        ]);
        if (question.after) return [{ operator, question }];
      }
      return [];
    });
    const nearMisses = applicable.flatMap(({ operator: { parameters }, question: { action } }) => {
      const place = random.int(parameters.length || 1);
      return parameters.length > 0 ? [action.with(place + 1, anyOf(parameters[place])) as Words] : [];
    });
    const { name, parameters } = random.pick(usable);
    const others: Words[] = [...nearMisses, ...earlier, [name, ...parameters.map(anyOf)]];
    questions.push(...applicable.map(({ question }) => question), ...others.map(ask).filter(({ after }) => !after));
    earlier = applicable.map(({ question }) => question.action);
    if (earlier.length === 0) break;
    const [next, ...args] = random.pick(earlier);
    episode.act(next, args);
  }
  return questions;
}

/** The ways to find the positive conditions among the facts. */
function* matching(
  [first, ...rest]: readonly Formula[],
  facts: readonly Words[],
  binding: ReadonlyMap<string, string>,
): Iterable<ReadonlyMap<string, string>> {
  if (!first) return yield binding;
  if (!first.positive || first.predicate === '=') return yield* matching(rest, facts, binding);
  for (const fact of facts) {
    if (fact[0] !== first.predicate) continue;
    if (first.args.some((arg, i) => (binding.get(arg) ?? (arg.startsWith('?') ? fact[i + 1] : arg)) !== fact[i + 1]))
      continue;
    yield* matching(rest, facts, new Map([...binding, ...first.args.map((arg, i) => [arg, fact[i + 1]] as const)]));
  }
}
