import {
  isVariable,
  literal,
  substitute,
  variable,
  variablesOf,
  type Clause,
  type Literal,
  type Term,
} from '../../logic/term.js';
import type { Argument, Mode as DeclaredMode } from '../task.js';

/** A declared mode whose arguments are all plain. One that had structures or fixed terms calls a wrapper instead. */
export interface FlatMode extends DeclaredMode {
  readonly wrapper?: Clause;
  /** For a wrapper, the goal that the user declared. */
  readonly render?: (args: readonly Term[]) => Literal;
  /** It gives a head argument its declared structure. */
  readonly shapesHead?: boolean;
}

/** Makes the wrappers, under names that no program has. */
export class Flattener {
  private count = 0;

  flatten(mode: DeclaredMode): FlatMode {
    if (mode.args.every(({ fixed, structure }) => fixed === undefined && !structure)) return mode;
    const parts = new Map<string, Argument>();
    const termOf = (argument: Argument): Term => {
      const { fixed, structure } = argument;
      if (fixed !== undefined) return fixed;
      if (structure) return substitute(structure.term, (name) => termOf(structure.parts[name]));
      const name = `V${parts.size}`;
      parts.set(name, argument);
      return variable(name);
    };
    const goal = literal(mode.name, mode.args.map(termOf));
    const names = [...variablesOf([goal])];
    const name = `$mode${this.count++}`;
    return {
      ...mode,
      name,
      args: names.map((each) => parts.get(each)!),
      wrapper: { head: literal(name, names.map(variable)), body: [goal] },
      render: (args) => substitute(goal, (each) => args[names.indexOf(each)]),
    };
  }

  /** Equalities that take a structured or fixed head argument apart, or build it. */
  headShapes(head: DeclaredMode, types: readonly string[]): FlatMode[] {
    const targets = [`${head.name}/${head.args.length}`];
    return head.args.flatMap((argument, i) => {
      if (argument.fixed === undefined && (!argument.structure || isVariable(argument.structure.term))) return [];
      const directions = argument.structure ? (['in', 'out'] as const) : (['out'] as const);
      return directions.map((role) => {
        const mode = this.flatten({ name: '=', args: [{ type: types[i], role }, argument], targets });
        const turn = (part: Argument): Argument =>
          part.role === 'constant' ? part : { ...part, role: role === 'in' ? 'out' : 'in' };
        return { ...mode, args: [mode.args[0], ...mode.args.slice(1).map(turn)], shapesHead: true };
      });
    });
  }
}

/** One argument list for all the head modes of a target: where they differ, it leaves the matter open. */
export function mergedHead(heads: readonly DeclaredMode[], arity: number): Argument[] {
  const agreed = <T>(values: (T | undefined)[]): T | undefined => {
    const distinct = new Set(values.filter((value) => value !== undefined));
    return distinct.size === 1 ? [...distinct][0] : undefined;
  };
  return Array.from({ length: arity }, (_, i) => {
    const args = heads.map((head) => head.args[i]);
    return { type: agreed(args.map(({ type }) => type)), role: agreed(args.map(roleOf)) };
  });
}

function roleOf({ role, structure }: Argument): Argument['role'] {
  if (!structure) return role;
  return Object.values(structure.parts).some((part) => roleOf(part) === 'out') ? 'out' : 'in';
}
