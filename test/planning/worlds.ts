// Models written as Prolog: `law(Action, Adds, Deletes) :- Body`, `payoff(Action | any, Reward, Ends) :- Body`, and
// clauses of invented predicates.
import { Program } from '../../src/logic/program.js';
import { Symbols } from '../../src/logic/symbols.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { indicatorOf, nameOf } from '../../src/logic/term.js';
import { Language } from '../../src/planning/language.js';
import { Simulator } from '../../src/planning/simulator.js';
import { atomOf, literalOf, State } from '../../src/planning/state.js';

export function modelled(stored, text, background = '') {
  const clauses = readClauses(text);
  const named = (name) => clauses.filter(({ head }) => nameOf(head) === name);
  const model = {
    laws: named('law').map(({ head: { args }, body }) => ({
      action: args[0],
      body,
      adds: args[1].items,
      deletes: args[2].items,
      chance: args[3] && { probability: args[3], choice: args[4] },
    })),
    payoffs: named('payoff').map(({ head: { args }, body }) => ({
      action: args[0] === 'any' ? undefined : args[0],
      body,
      reward: args[1],
      ends: args[2] === 'ends',
    })),
    definitions: clauses.filter(({ head }) => !['law', 'payoff'].includes(nameOf(head))),
  };
  const [symbols, open] = [new Symbols(), stored.split(' ')];
  const program = new Program(readClauses(background), { open });
  const simulator = new Simulator(model, new Language(symbols, new Set(open), program, model.definitions));
  const atoms = (facts) => readClauses(facts).map(({ head }) => atomOf(head, symbols));
  return {
    simulator,
    atoms,
    /** Every argument of every action ranges over `objects`. */
    situation: (facts, goal = '', objects = []) => ({
      state: State.of(atoms(facts)),
      goal: atoms(goal),
      choices: new Map(
        [...model.laws, ...model.payoffs]
          .filter(({ action }) => action)
          .map(({ action }) => [
            indicatorOf(action),
            (action.args ?? []).map(() => objects.map((it) => symbols.intern(it))),
          ]),
      ),
    }),
    shown: (all) => all?.map((atom) => printTerm(literalOf(atom, symbols)).replaceAll(' ', '')).join(' '),
  };
}

export const blocks = () =>
  modelled(
    'piece/2 on/2 on_floor/1 holding/1',
    `clear(X) :- \\+ on(_, X).
     law(grab(X), [holding(X)], [on_floor(X)]) :- \\+ holding(_), clear(X).
     law(grab(X), [], [on(X, Y)]) :- on(X, Y), \\+ holding(_), clear(X).
     law(put_on(Y), [], [holding(X)]) :- holding(X), clear(Y), \\+ holding(Y).
     law(put_on(Y), [on(X, Y)], []) :- holding(X), piece(Y, square), clear(Y), \\+ holding(Y).
     law(put_on(Y), [on_floor(X)], []) :- holding(X), piece(Y, round), clear(Y), \\+ holding(Y).
     law(put_down, [on_floor(X)], [holding(X)]) :- holding(X).`,
  );

/** Random stacks, and a tower of all the square pieces under a round one. */
export function towerProblem(world, size, random) {
  const pieces = Array.from({ length: size }, (_, i) => `p${i}`);
  const squares = pieces.filter((_, i) => i % 4 > 0);
  const free = [];
  const places = random.shuffled(pieces).map((piece) => {
    const base = random.chance(0.5) ? free.shift() : undefined;
    if (squares.includes(piece)) free.push(piece);
    return `piece(${piece}, ${squares.includes(piece) ? 'square' : 'round'}). ${base ? `on(${piece}, ${base})` : `on_floor(${piece})`}.`;
  });
  const tower = ['p0', ...random.shuffled(squares)];
  const goal = tower.slice(1).map((base, i) => `on(${tower[i]}, ${base}).`);
  return world.situation(places.join(' '), goal.join(' '), pieces);
}
