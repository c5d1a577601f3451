// Models written as Prolog: `law(Action, Adds, Deletes) :- Body`, `payoff(Action | any, Reward, Ends) :- Body`, and
// clauses of invented predicates.
import fc from 'fast-check';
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

export const OBJECTS = ['a', 'b', 'c'];
export const STORED = 'thing/1 link/2 on/2 lit/1 power/0';
export const DEFINITIONS = `
  above(X, Y) :- on(X, Y).
  above(X, Y) :- on(X, Z), above(Z, Y).
  free(X) :- thing(X), \\+ on(_, X).
  odd(X) :- lit(X), \\+ above(X, X).
  odd(X) :- link(X, Y), \\+ lit(Y).`;

const PAIRS = OBJECTS.flatMap((a) => OBJECTS.map((b) => `(${a}, ${b}).`));
export const CHANGING = ['power.', ...OBJECTS.map((a) => `lit(${a}).`), ...PAIRS.map((pair) => `on${pair}`)];
export const factSets = fc
  .subarray([...CHANGING, ...PAIRS.map((pair) => `link${pair}`)])
  .map((facts) => ['thing(a). thing(b). thing(c).', ...facts].join(' '));

/** Bodies that Prolog can run once the inputs are bound, with the variables that they bind. */
export function bodies(inputs: string[]) {
  const forms = ['on(1, 2)', 'link(1, 2)', 'lit(1)', 'power', 'above(1, 2)', 'free(1)', 'odd(1)'];
  const name = fc.constantFrom('X', 'Y', 'Z', 'a');
  const goal = fc
    .tuple(fc.constantFrom(...forms), name, name)
    .map(([form, a, b]) => form.replace('1', a).replace('2', b));
  const part = fc.tuple(fc.constantFrom('+', '+', '-', '--', '-+', '='), goal, goal);
  return fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => {
    const bound = new Set(inputs);
    const goals = parts.map(([kind, first, second]) => {
      if (kind === '+') for (const each of first.match(/[XYZ]/g) ?? []) bound.add(each);
      const forms = {
        '+': first,
        '-': `\\+ ${first}`,
        '--': `\\+ (${first}, ${second})`,
        '-+': `\\+ (${first}, \\+ ${second})`,
      };
      return forms[kind] ?? `${[...bound].at(-1)} \\== b`;
    });
    return { text: goals.join(', '), bound: [...bound] };
  });
}
