// A PDDL domain's true operators as laws, for measuring the planner alone and for finding states worth testing.
import type { Observation } from '../../src/agent/world.js';
import { negationOf } from '../../src/logic/goals.js';
import { Program } from '../../src/logic/program.js';
import { Symbols } from '../../src/logic/symbols.js';
import { literal, variable, type Literal } from '../../src/logic/term.js';
import { Language } from '../../src/planning/language.js';
import type { Law } from '../../src/planning/model.js';
import { Simulator } from '../../src/planning/simulator.js';
import type { Situation } from '../../src/planning/situation.js';
import { atomOf, State, type Atom } from '../../src/planning/state.js';
import type { Condition, Formula, Outcome } from '../../src/worlds/pddl/domain.js';
import type { PddlWorld } from '../../src/worlds/pddl/pddl-world.js';

/** For a domain whose conditions and effects are all facts and their denials. */
export function trueSimulator(world: PddlWorld): Simulator {
  const { predicates, pddl } = world.describe();
  const markOf = (type: string): string =>
    Object.entries(pddl.marks).find(([, of]) => 'type' in of && of.type === type)![0];
  const termOf = (predicate: string, args: readonly string[]): Literal =>
    literal(
      predicate,
      args.map((arg) => (arg.startsWith('?') ? variable(arg) : arg)),
    );
  const goalOf = ({ predicate, args, positive }: Formula): Literal =>
    positive ? termOf(predicate, args) : negationOf([termOf(predicate, args)]);
  const laws = world.domain.operators.flatMap(({ name, parameters, preconditions, outcomes }) =>
    outcomes.map(({ variables, conditions, results }): Law => {
      const [adds, deletes] = [true, false].map((sign) =>
        results
          .map(plain)
          .filter(({ positive }) => positive === sign)
          .map(({ predicate, args }) => termOf(predicate, args)),
      );
      const action = termOf(
        name,
        parameters.map((each) => each.name),
      );
      const ranges = variables.map((each) => termOf(markOf(each.type), [each.name]));
      return { action, body: [...ranges, ...[...preconditions, ...conditions].map(plain).map(goalOf)], adds, deletes };
    }),
  );
  const stored = new Set(Object.entries(predicates).map(([name, types]) => `${name}/${types.length}`));
  return new Simulator({ laws, payoffs: [], definitions: [] }, new Language(new Symbols(), stored, new Program([])));
}

function plain(part: Condition | Outcome['results'][number]): Formula {
  if (part.kind !== 'fact') throw new Error(`the true laws cannot hold a formula of the kind "${part.kind}"`);
  return part;
}

export function situationOf(world: PddlWorld, { facts, goal = [], objects }: Observation, symbols: Symbols): Situation {
  const atoms = (all: Observation['facts']): Atom[] =>
    all.map(([name, ...args]) => atomOf(literal(name, args.map(String)), symbols));
  const choices = Object.entries(world.describe().actions).map(([name, types]): [string, number[][]] => [
    `${name}/${types.length}`,
    types.map((type) => objects![type as string].map((object) => symbols.intern(String(object)))),
  ]);
  return { state: State.of(atoms(facts)), goal: atoms(goal), choices: new Map(choices) };
}

export function wordsOf({ predicate, row }: Atom, symbols: Symbols): [string, ...string[]] {
  return [predicate.slice(0, predicate.lastIndexOf('/')), ...row.map((each) => symbols.term(each) as string)];
}
