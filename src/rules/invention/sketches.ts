import { indices, memo } from '../../logic/collections.js';
import { bitsIn, fullMask, has, maskOf } from '../../logic/mask.js';
import { Groundings } from '../space/groundings.js';
import { modesFor, settledBy, type Problem, type Target } from '../space/problem.js';
import {
  isSame,
  leadsTo,
  modeOf,
  typesOf,
  variablesIn,
  variablesOf,
  type Atom,
  type Mode,
  type Predicate,
  type Rule,
} from '../space/rule.js';
import { Templates } from '../space/templates.js';

/** A predicate that a sketch defines: the target, or an invented one. */
export interface Role {
  /** Its calls, plain and negated. */
  readonly call: Mode;
  readonly negatedCall: Mode;
  /** Whether it lies under an odd number of negations, so that the program covers more where it holds less. */
  readonly isContrary: boolean;
}

/** A whole program in the making. Only the clause at the cursor may be unfinished. */
export interface Sketch {
  readonly rules: readonly Rule[];
  /** The target comes first. */
  readonly roles: readonly Role[];
  readonly cursor: number;
}

/** Enough for an input, an accumulator and a result. */
const MOST_ARGUMENTS = 3;

/** The ways in which a sketch can grow. Between them they reach every shape of program. */
export class Sketcher {
  private readonly groundings: Groundings;
  private readonly variables: number;
  private readonly templates = new Map<Predicate | Mode, Templates>();
  private readonly roles = new Map<string, Role>();
  /** The types that a literal can bring in. */
  private readonly results: readonly string[];
  private readonly modes: readonly Mode[];

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
  ) {
    this.groundings = new Groundings(problem);
    this.variables = problem.limits.partVariables;
    this.modes = modesFor(target, problem.modes);
    const outputs = this.modes.flatMap(({ types, inputs, constants, negated, headOnly }) =>
      negated || headOnly ? [] : types.filter((_, i) => !has(inputs | constants, i)),
    );
    this.results = [...new Set(outputs)].filter((type) => !problem.limits.singleTypes.has(type));
  }

  /** The program that covers everything. */
  first(): Sketch {
    const { predicate, types, outputs } = this.target;
    const role = roleOf(predicate, types, fullMask(predicate.arity) & ~outputs, false);
    return { rules: [{ head: predicate, body: [] }], roles: [role], cursor: 0 };
  }

  /**
   * The literals that could follow a clause's body: of the background, and calls to the sketch's own predicates. Those
   * with fewer new variables come first, since the first program of a size is the one that is kept.
   */
  literals(sketch: Sketch, clause: number): Atom[] {
    const { head, body } = sketch.rules[clause];
    const { call, isContrary } = roleAt(sketch, clause);
    const types = typesOf(body, call.types);
    const bound = call.inputs | variablesOf(body);
    const calls = sketch.roles.flatMap((role) => {
      const isNegated = role.isContrary !== isContrary;
      const closesCycle = reaches(sketch, role.call.predicate, head);
      // A cycle through a negation has no meaning.
      const isAllowed = !closesCycle || (this.problem.limits.recursion && !hasNegationBetween(sketch, role, clause));
      return isAllowed ? [isNegated ? role.negatedCall : role.call] : [];
    });
    const templates = [head, ...calls].flatMap((source) => this.templatesOf(source).after(types));
    this.problem.meter.add(3 * templates.length);
    return templates
      .filter(({ inputs, uses, fresh }) => !(inputs & ~bound) && (uses !== 0 || fresh === 1))
      .sort((a, b) => a.fresh - b.fresh)
      .flatMap((template) => this.groundings.of(template))
      .filter((atom) => !body.some((other) => isSame(other, atom)) && !repeatsHead(atom, head));
  }

  /** The sketches in which the clause calls a new predicate, whose first clause is at the cursor. */
  inventions(sketch: Sketch, clause: number): Sketch[] {
    const { body } = sketch.rules[clause];
    const { call, isContrary } = roleAt(sketch, clause);
    const types = typesOf(body, call.types);
    const bound = call.inputs | variablesOf(body);
    const results: [variable: number, type: string][] = [
      ...bitsIn(fullMask(call.types.length) & ~bound).map((variable): [number, string] => [variable, types[variable]]),
      ...(types.length < this.variables ? this.results.map((type): [number, string] => [types.length, type]) : []),
    ];
    const invent = (given: readonly number[], isNegated: boolean, result?: [number, string]): Sketch => {
      const args = result ? [...given, result[0]] : given;
      const own = [...given.map((variable) => types[variable]), ...(result ? [result[1]] : [])];
      const role = this.inventedRole(sketch.roles.length, own, fullMask(given.length), isContrary !== isNegated);
      const { rules } = extended(sketch, clause, { mode: isNegated ? role.negatedCall : role.call, args });
      return withClause({ ...sketch, rules, roles: [...sketch.roles, role] }, role);
    };
    return indices(bound + 1)
      .filter((subset) => subset !== 0 && !(subset & ~bound))
      .map(bitsIn)
      .filter(({ length }) => length <= MOST_ARGUMENTS)
      .flatMap((given) => [
        invent(given, false),
        ...(this.problem.limits.negation ? [invent(given, true)] : []),
        ...(given.length < MOST_ARGUMENTS ? results.map((result) => invent(given, false, result)) : []),
      ]);
  }

  /** Whether the clause at the cursor accounts for the arguments of its head. */
  isFinished({ rules, cursor }: Sketch): boolean {
    const { head, body } = rules[cursor];
    const isTarget = head === this.target.predicate;
    const wanted = isTarget ? this.target.required : fullMask(head.arity);
    return body.length > 0 && !(wanted & ~(isTarget ? settledBy(body, this.target) : variablesOf(body)));
  }

  /** Of the background's literals in the clauses of a predicate, or of the calls in one mode. */
  private templatesOf(source: Predicate | Mode): Templates {
    return memo(this.templates, source, () => {
      if ('predicate' in source) return new Templates([source], 0, this.variables, this.problem);
      // The head of an invented predicate may repeat a variable, but has no constant and no free variable.
      const isAllowed = ({ headOnly, constants, predicate }: Mode): boolean =>
        source === this.target.predicate || !headOnly || (predicate === this.problem.vocabulary.equal && !constants);
      return new Templates(this.modes.filter(isAllowed), source.arity, this.variables, this.problem);
    });
  }

  /** Sketches share their roles, so that equal ones have equal hashes. */
  private inventedRole(place: number, types: readonly string[], inputs: number, isContrary: boolean): Role {
    return memo(this.roles, JSON.stringify([place, types, inputs, isContrary]), () =>
      roleOf(this.problem.vocabulary.target('', types.length), types, inputs, isContrary),
    );
  }
}

function roleOf(predicate: Predicate, types: readonly string[], inputs: number, isContrary: boolean): Role {
  const call = modeOf(predicate, types, { inputs });
  return { call, negatedCall: { ...call, inputs: fullMask(types.length), negated: true }, isContrary };
}

export function roleAt({ rules, roles }: Sketch, clause: number): Role {
  return roles.find(({ call }) => call.predicate === rules[clause].head)!;
}

export function extended({ rules, roles }: Sketch, clause: number, ...atoms: readonly Atom[]): Sketch {
  const { head, body } = rules[clause];
  return { rules: rules.with(clause, { head, body: [...body, ...atoms] }), roles, cursor: clause };
}

/** With one more clause for the role, which is empty and at the cursor. */
export function withClause({ rules, roles }: Sketch, { call }: Role): Sketch {
  return { rules: [...rules, { head: call.predicate, body: [] }], roles, cursor: rules.length };
}

/** Whether the clause at the cursor gives a value to each output, without which its callers cannot run. */
export function bindsOutputs(sketch: Sketch): boolean {
  const { head, body } = sketch.rules[sketch.cursor];
  const bound = body.reduce((mask, atom) => mask | variablesIn(atom), roleAt(sketch, sketch.cursor).call.inputs);
  return !(fullMask(head.arity) & ~bound);
}

/** Whether the one is the other, or leads to it. */
export function reaches({ rules }: Sketch, from: Predicate, to: Predicate): boolean {
  return from === to || leadsTo(rules, from, to);
}

function hasNegationBetween(sketch: Sketch, callee: Role, clause: number): boolean {
  const { head } = sketch.rules[clause];
  const { isContrary } = roleAt(sketch, clause);
  return sketch.roles.some(
    ({ call: { predicate }, isContrary: other }) =>
      other !== isContrary && reaches(sketch, callee.call.predicate, predicate) && reaches(sketch, predicate, head),
  );
}

function repeatsHead({ mode, args }: Atom, head: Predicate): boolean {
  return mode.predicate === head && !(mode.inputs & ~maskOf(args, (arg, i) => arg === i));
}
