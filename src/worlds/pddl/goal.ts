// A world states its goal as facts to make true, and PDDL as any condition.
import { cheapest, tuplesOf } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import { MOST } from '../protocol.js';
import type { Comparison, Condition, Formula } from './domain.js';
import type { Binding } from './state.js';
import type { Task } from './task.js';

/** A ground fact, its denial or a comparison. */
export type Demand = Formula | Comparison;

/**
 * What is asked by one of the ways to meet the goal that lack least at the start. What never changes is left out.
 * Nothing is asked where there is no way, or too many to look through.
 */
export function demandsOf(task: Task, fixed: ReadonlySet<string>, random: Random): Demand[] {
  let room = MOST.items;
  const unmet = (way: readonly Demand[]): number => way.filter((each) => !task.start.allHold([each])).length;
  const wayOf = (condition: Condition, binding: Binding): Demand[] | undefined => {
    if ('positive' in condition) {
      const demand = grounded(condition, binding);
      const isFixed = demand.kind === 'fact' && (demand.predicate === '=' || fixed.has(demand.predicate));
      return !isFixed ? [demand] : task.start.allHold([demand]) ? [] : undefined;
    }
    const ways =
      'parts' in condition ? condition.parts.map((part) => wayOf(part, binding)) : instances(condition, binding);
    const open = ways.filter((way) => way !== undefined);
    if (condition.kind === 'and' || condition.kind === 'forall')
      return open.length < ways.length ? undefined : open.flat();
    return open.length > 0 ? cheapest(random.shuffled(open), unmet) : undefined;
  };
  const instances = (
    { variables, body }: Condition & { kind: 'exists' | 'forall' },
    binding: Binding,
  ): (Demand[] | undefined)[] => {
    const ranges = variables.map(({ type }) => [...task.objects.get(type)!]);
    room -= ranges.reduce((count, { length }) => count * length, 1);
    if (room < 0) return [[]];
    return tuplesOf(ranges).map((objects) =>
      wayOf(body, new Map([...binding, ...variables.map(({ name }, i) => [name, objects[i]] as const)])),
    );
  };
  // A plain goal stands as it is written.
  const { goal } = task.problem;
  const isPlain = (each: Condition): each is Formula => each.kind === 'fact' && each.positive && each.predicate !== '=';
  const others = wayOf({ kind: 'and', parts: goal.filter((each) => !isPlain(each)) }, new Map());
  return [...goal.filter(isPlain), ...(room < 0 ? [] : (others ?? []))];
}

function grounded(demand: Demand, binding: Binding): Demand {
  const objects = (args: readonly string[]): string[] => args.map((arg) => binding.get(arg) ?? arg);
  if (demand.kind === 'fact') return { ...demand, args: objects(demand.args) };
  const amount = (each: Comparison['sides'][0]): Comparison['sides'][0] =>
    typeof each === 'number'
      ? each
      : 'name' in each
        ? { ...each, args: objects(each.args) }
        : { ...each, parts: each.parts.map(amount) };
  return { ...demand, sides: [amount(demand.sides[0]), amount(demand.sides[1])] };
}
