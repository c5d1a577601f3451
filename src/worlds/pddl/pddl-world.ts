// A PDDL domain as a world. The agent is told the names and types of predicates and actions, and nothing of what an
// action needs or does.
import { turnOf } from '../../agent/loop.js';
import { unmetFacts } from '../../agent/perception.js';
import { Names } from '../../agent/vocabulary.js';
import type { Action, Description, Fact, Observation, World } from '../../agent/world.js';
import { distinctBy, tuplesOf } from '../../logic/collections.js';
import { Random } from '../../logic/random.js';
import { MOST } from '../protocol.js';
import { contentsOf, factsIn, fluentsIn, objectsByType, outcomesIn, partsIn, staticIn } from './domain.js';
import type { Domain, Problem, Words } from './domain.js';
import { demandsOf, type Demand } from './goal.js';
import { withKinds } from './kinds.js';
import { keyOf, type State } from './state.js';
import { Task } from './task.js';

/** They would crowd out the facts. */
const MOST_DENIALS = MOST.items / 100;
/** Where no action can be done, so many tries show that, and any more would be wasted. */
const DEAD_END_STEPS = 3;

/** What a predicate that this world adds holds of: a constant, a type, or all that another does not hold of. */
type Mark = { readonly constant: string } | { readonly type: string } | { readonly denies: string };

/** What an exported domain must share with the original for the original's problems to fit it. Older runs lack some. */
export interface Declarations {
  /** Each type with its parents. */
  readonly types: Readonly<Record<string, readonly string[]>>;
  /** The types that are predicates in the original. */
  readonly kinds?: readonly string[];
  /** Each constant with its types. */
  readonly constants: Readonly<Record<string, readonly string[]>>;
  /** Each function with the types of its arguments. */
  readonly functions?: Readonly<Record<string, readonly string[]>>;
  /** The `:derived` sections. */
  readonly axioms?: readonly Words[];
  /** Names mean nothing to the agent, and its goals are facts. */
  readonly marks: Readonly<Record<string, Mark>>;
}

export interface PddlDescription extends Description {
  readonly pddl: Declarations;
}

export interface PddlSettings {
  readonly stepLimit?: number;
  /** Of the run that is to play here. Its laws may rest on other denials than these goals call for. */
  readonly learned?: Description;
}

interface Episode {
  readonly task: Task;
  readonly random: Random;
  readonly goal: readonly Fact[];
  state: State;
  stepsLeft: number;
  isGoalStated: boolean;
}

export class PddlWorld implements World {
  readonly domain: Domain;
  readonly problems: readonly Problem[];
  private readonly kinds: readonly string[];
  private readonly fixed: ReadonlySet<string>;
  /** The functions that are more than costs. */
  private readonly shown: ReadonlySet<string>;
  private readonly marks: Declarations['marks'];
  private episode?: Episode;

  /** The episodes of a run take the problems in turn. */
  constructor(
    written: Domain,
    problems: readonly Problem[],
    private readonly settings: PddlSettings = {},
  ) {
    ({ domain: this.domain, problems: this.problems, kinds: this.kinds } = withKinds(written, problems));
    const { predicates, constants, functions, operators, axioms } = this.domain;
    const { conditions, results } = contentsOf(operators);
    const amounts = [...conditions, ...partsIn(axioms.flat().flatMap((each) => each.conditions)), ...results].flatMap(
      (each) => (each.kind === 'comparison' ? each.sides : each.kind === 'update' ? [each.fluent, each.amount] : []),
    );
    this.shown = new Set(amounts.flatMap(fluentsIn).map(({ name }) => name));
    this.fixed = staticIn(this.domain);

    const names = new Names([...predicates.keys(), ...functions.keys(), ...operators.map(({ name }) => name)]);
    const ranged = [...operators.flatMap(({ outcomes }) => outcomesIn(outcomes)), ...conditions].flatMap((each) =>
      'variables' in each ? each.variables : [],
    );
    const denials = [...predicates].map(
      ([denies, { length }]) => [names.fresh(`not_${denies}`, length), { denies }] as const,
    );
    const denied = new Set(
      this.problems.flatMap(({ goal }) =>
        factsIn(goal).flatMap(({ predicate, positive }) => (positive ? [] : predicate)),
      ),
    );
    const { learned } = settings;
    this.marks = Object.fromEntries([
      ...[...constants.keys()].map((constant) => [names.fresh(`is_${constant}`, 1), { constant }]),
      ...[...new Set(ranged.map(({ type }) => type))].map((type) => [names.fresh(`is_${type}`, 1), { type }]),
      ...denials.filter(([mark, { denies }]) =>
        learned ? Object.hasOwn(learned.predicates, mark) : denied.has(denies) && this.isWorthDenying(denies),
      ),
    ]) as Declarations['marks'];
  }

  describe(): PddlDescription {
    const { name, types, constants, predicates, functions, operators, axioms } = this.domain;
    const typesOf = (of: Mark): readonly string[] =>
      'denies' in of ? predicates.get(of.denies)! : ['type' in of ? of.type : constants.get(of.constant)![0]];
    const marked = Object.entries(this.marks).map(([mark, of]) => [mark, typesOf(of)] as const);
    return {
      protocol: 1,
      name,
      predicates: Object.fromEntries([
        ...[...predicates, ...marked].map(([each, own]) => [each, own.map(protocolType)] as const),
        ...[...this.shown].map((each) => [each, [...functions.get(each)!.map(protocolType), 'number']] as const),
      ]),
      actions: Object.fromEntries(
        operators.map((each) => [each.name, each.parameters.map(({ type }) => protocolType(type))]),
      ),
      argumentNames: Object.fromEntries(
        operators.map((each) => [each.name, each.parameters.map((parameter) => parameter.name.replace('?', ''))]),
      ),
      pddl: {
        types: Object.fromEntries(types),
        kinds: this.kinds,
        constants: Object.fromEntries(constants),
        functions: Object.fromEntries(functions),
        axioms: axioms.flat().map(({ written }) => written),
        marks: this.marks,
      },
    };
  }

  reset(seed: number): Observation {
    const problem = this.problems[turnOf(seed) % this.problems.length];
    const [task, random] = [new Task(this.domain, problem), new Random(seed)];
    const goal = distinctBy(
      demandsOf(task, this.fixed, random).flatMap((each) => this.factsFor(each)),
      String,
    );
    // Room for a plan several times as long as the usual one.
    const stepsLeft = this.settings.stepLimit ?? 20 + 5 * (problem.objects.size + goal.length);
    this.episode = { task, random, goal, state: task.start, stepsLeft, isGoalStated: false };
    return this.observe(task.start.allHold(problem.goal));
  }

  step(action: Action): Observation {
    const episode = this.episode!;
    const draw = (probabilities: readonly number[]): number => {
      let left = episode.random.between(0, 1);
      return probabilities.findIndex((probability) => (left -= probability) < 0);
    };
    const next = episode.task.after(episode.state, action.map(String), draw);
    episode.state = next ?? episode.state;
    if (next && episode.task.isDeadEnd(next)) episode.stepsLeft = Math.min(episode.stepsLeft, 1 + DEAD_END_STEPS);
    const terminated = episode.state.allHold(episode.task.problem.goal);
    return {
      ...this.observe(terminated),
      reward: Number(terminated),
      terminated,
      truncated: --episode.stepsLeft <= 0 && !terminated,
    };
  }

  close(): void {
    this.episode = undefined;
  }

  /** All that the agent is shown of a state. */
  factsIn({ objects }: Task, { facts, values }: State): Fact[] {
    const holders = (of: Mark): string[][] => {
      if (!('denies' in of)) return 'type' in of ? [...objects.get(of.type)!].map((each) => [each]) : [[of.constant]];
      const all = tuplesOf(this.domain.predicates.get(of.denies)!.map((type) => [...objects.get(type)!]));
      return all.filter((args) => !facts.has(keyOf(of.denies, args)));
    };
    const wordsOf = (key: string): [string, ...string[]] => key.split(' ') as [string, ...string[]];
    const readings = this.shown.size > 0 ? [...values].map(([key, value]): Fact => [...wordsOf(key), value]) : [];
    return [
      ...[...facts].map(wordsOf),
      ...readings.filter(([name]) => this.shown.has(name)),
      ...Object.entries(this.marks).flatMap(([mark, of]) => holders(of).map((args): Fact => [mark, ...args])),
    ];
  }

  /** Facts that hold would end the episode, so they are withdrawn while only the rest of the goal is lacking. */
  private observe(isSolved: boolean): Observation {
    const episode = this.episode!;
    const { task, state, goal, isGoalStated } = episode;
    const facts = this.factsIn(task, state);
    episode.isGoalStated = isSolved || unmetFacts({ facts, goal }).length > 0;
    return {
      facts,
      objects: Object.fromEntries([...task.objects].map(([type, names]) => [protocolType(type), [...names]])),
      ...(episode.isGoalStated !== isGoalStated && { goal: isGoalStated ? [] : goal }),
    };
  }

  /** None, where no fact says it. */
  private factsFor(demand: Demand): Fact[] {
    if (demand.kind === 'fact') {
      const denial = Object.entries(this.marks).find(([, of]) => 'denies' in of && of.denies === demand.predicate);
      const name = demand.positive ? demand.predicate : denial?.[0];
      return name === undefined ? [] : [[name, ...demand.args]];
    }
    const [value] = demand.sides.filter((side) => typeof side === 'number');
    const [fluent] = demand.sides.filter((side) => typeof side === 'object' && 'name' in side);
    const isExact = demand.relation === '=' && demand.positive && value !== undefined && this.shown.has(fluent?.name);
    return isExact ? [[fluent.name, ...fluent.args, value]] : [];
  }

  private isWorthDenying(predicate: string): boolean {
    const types = this.domain.predicates.get(predicate);
    if (!types || this.fixed.has(predicate)) return false;
    return this.problems.every((problem) => {
      const objects = objectsByType(this.domain, problem.objects);
      return types.reduce((count, type) => count * objects.get(type)!.length, 1) <= MOST_DENIALS;
    });
  }
}

/** The protocol reserves a few names of types. No PDDL name has a capital. */
function protocolType(type: string): string {
  return /^(number$|vector$|#)/.test(type) ? `Type ${type}` : type;
}

export function typeOf(sort: string): string {
  return sort.replace(/^Type /, '');
}
