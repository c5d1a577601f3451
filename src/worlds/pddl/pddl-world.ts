// A PDDL domain as a world. The agent is told the names and types of predicates and actions, and nothing of what an
// action needs or does.
import { turnOf } from '../../agent/loop.js';
import { Names } from '../../agent/vocabulary.js';
import type { Action, Description, Fact, Observation, World } from '../../agent/world.js';
import type { Domain, Problem } from './domain.js';
import { Episode } from './episode.js';

/** What an exported domain must share with the original for the original's problems to fit it. */
export interface Declarations {
  /** Each type with its parents. */
  readonly types: Readonly<Record<string, readonly string[]>>;
  /** Each constant with its types. */
  readonly constants: Readonly<Record<string, readonly string[]>>;
  /** Each function with the types of its arguments. A run of format 1 may lack them. */
  readonly functions?: Readonly<Record<string, readonly string[]>>;
  /** The predicates that this world adds, since names mean nothing to the agent, and what each one marks. */
  readonly marks: Readonly<Record<string, { readonly constant: string } | { readonly type: string }>>;
}

export interface PddlDescription extends Description {
  readonly pddl: Declarations;
}

export class PddlWorld implements World {
  private readonly marks: Declarations['marks'];
  private episode?: Episode;
  private stepsLeft = 0;

  /** The episodes of a run take the problems in turn. */
  constructor(
    readonly domain: Domain,
    readonly problems: readonly Problem[],
    private readonly stepLimit?: number,
  ) {
    const names = new Names([...domain.predicates.keys(), ...domain.operators.map(({ name }) => name)]);
    const ranged = domain.operators.flatMap(({ outcomes }) => outcomes.flatMap(({ variables }) => variables));
    this.marks = Object.fromEntries([
      ...[...domain.constants.keys()].map((constant) => [names.fresh(`is_${constant}`, 1), { constant }]),
      ...[...new Set(ranged.map(({ type }) => type))].map((type) => [names.fresh(`is_${type}`, 1), { type }]),
    ]) as Declarations['marks'];
  }

  describe(): PddlDescription {
    const { name, types, constants, predicates, functions, operators } = this.domain;
    const marked = Object.entries(this.marks).map(([mark, of]): [string, string[]] => [
      mark,
      ['type' in of ? of.type : constants.get(of.constant)![0]],
    ]);
    return {
      protocol: 1,
      name,
      predicates: Object.fromEntries([...predicates, ...marked].map(([each, own]) => [each, own.map(protocolType)])),
      actions: Object.fromEntries(
        operators.map((each) => [each.name, each.parameters.map(({ type }) => protocolType(type))]),
      ),
      pddl: {
        types: Object.fromEntries(types),
        constants: Object.fromEntries(constants),
        functions: Object.fromEntries(functions),
        marks: this.marks,
      },
    };
  }

  reset(seed: number): Observation {
    const problem = this.problems[turnOf(seed) % this.problems.length];
    this.episode = new Episode(this.domain, problem);
    // Room for a plan several times as long as the usual one, yet a dead end is soon left.
    this.stepsLeft = this.stepLimit ?? 20 + 5 * (problem.objects.size + problem.goal.length);
    return { ...this.observe(), goal: problem.goal.map(({ predicate, args }): Fact => [predicate, ...args]) };
  }

  step([name, ...args]: Action): Observation {
    this.episode!.act(name, args.map(String));
    const terminated = this.episode!.solved;
    return {
      ...this.observe(),
      reward: Number(terminated),
      terminated,
      truncated: --this.stepsLeft <= 0 && !terminated,
    };
  }

  close(): void {
    this.episode = undefined;
  }

  private observe(): Observation {
    const { facts, objects } = this.episode!;
    const marked = Object.entries(this.marks).flatMap(([mark, of]) =>
      ('type' in of ? objects.get(of.type)! : [of.constant]).map((object): Fact => [mark, object]),
    );
    return {
      facts: [...[...facts].map((fact) => fact.split(' ') as [string, ...string[]]), ...marked],
      objects: Object.fromEntries([...objects].map(([type, names]) => [protocolType(type), names])),
    };
  }
}

/** The protocol reserves a few names of types. No PDDL name has a capital. */
function protocolType(type: string): string {
  return /^(number$|vector$|#)/.test(type) ? `Type ${type}` : type;
}

export function typeOf(sort: string): string {
  return sort.replace(/^Type /, '');
}
