// theory.pl, as SWI-Prolog reads it, against the simulator that the agent plans with.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { priorKnowledgeOf } from '../../../src/agent/prior-knowledge.js';
import { Symbols } from '../../../src/logic/symbols.js';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import type { Literal } from '../../../src/logic/term.js';
import { Language } from '../../../src/planning/language.js';
import { Simulator } from '../../../src/planning/simulator.js';
import { atomOf, literalOf, State, type Atom } from '../../../src/planning/state.js';
import type { Theory } from '../../../src/theory/theory.js';
import { editionOf } from '../../../src/views/insight/edition.js';
import { printTheory } from '../../../src/views/insight/prolog.js';
import { statementsOf } from '../../../src/views/insight/statements.js';
import { consult } from '../../consult.js';
import { concept, goals, law, theoryOf } from './notation.js';

/** Its names are also those of a library predicate and of the theory's own helpers. */
const WORLD = {
  protocol: 1,
  name: 'x\n:- halt.',
  predicates: { member: ['thing', 'thing'], law: ['thing'], after: ['thing', '#colour'], lit: [] },
  actions: { poke: ['thing'], halt: [] },
} as const;
const THINGS = ['a', 'b', "'C d'"];
const FACTS = [
  'lit',
  ...THINGS.flatMap((x) => [
    `law(${x})`,
    `after(${x}, red)`,
    `after(${x}, blue)`,
    ...THINGS.map((y) => `member(${x}, ${y})`),
  ]),
];
const CONCEPTS = [
  concept('free(A) :- after(A, _), \\+ member(_, A).'),
  concept('above(A, B) :- member(A, B). above(A, B) :- above(A, C), member(C, B).'),
];
const TESTS = [
  'lit',
  '\\+ lit',
  'law(Y)',
  'free(Y)',
  '\\+ free(Y)',
  '\\+ above(_, Y)',
  'after(Y, red)',
  '\\+ (member(Y, Z), law(Z))',
];

const laws = (chancy: boolean) =>
  fc.array(
    fc
      .record({
        start: fc.constantFrom(
          'poke(Y): true',
          'poke(X): above(X, Y)',
          'poke(X): member(Y, X)',
          'halt: \\+ law(Y), after(Y, _)',
        ),
        tests: fc.subarray(TESTS, { maxLength: 2 }),
        adds: fc.subarray(['lit', 'law(Y)', 'member(Y, Y)', 'after(Y, red)'], { minLength: 1, maxLength: 2 }),
        deletes: fc.subarray(['lit', 'law(Y)', 'after(Y, blue)'], { maxLength: 2 }),
        chance: chancy
          ? fc.option(fc.record({ choice: fc.nat(1), probability: fc.constantFrom(0.1, 0.2, 0.25) }), {
              nil: undefined,
            })
          : fc.constant(undefined),
      })
      .map(({ start, tests, adds, deletes, chance }) => ({
        ...law([start, ...tests].join(', '), adds.join(), deletes.join()),
        chance,
      })),
    { maxLength: 4 },
  );
const payoffs = fc.shuffledSubarray([
  { action: goals('poke(X)')[0], body: goals('free(X)'), reward: -1 },
  { body: goals('above(X, X)'), reward: 5 },
  { body: goals('lit, \\+ law(_)'), reward: 0.5 },
]);

let prolog: Awaited<ReturnType<typeof consult>>;
let modules = 0;
beforeAll(async () => void (prolog = await consult('')));

async function loaded(theory: Theory, extras: object = {}, renaming = {}) {
  const edition = editionOf({ theory, ...extras }, await priorKnowledgeOf(WORLD), renaming);
  const ask = prolog.load(`theory${++modules}`, printTheory(edition, statementsOf(edition)));
  expect(prolog.messages).toEqual([]);
  return ask;
}

test.each([false, true])('it predicts as the simulator does, with chance: %s', async (chancy) => {
  const { background, vocabulary } = await priorKnowledgeOf(WORLD);
  const cases = fc.array(fc.tuple(fc.subarray(FACTS), fc.constantFrom('halt', ...THINGS.map((x) => `poke(${x})`))), {
    minLength: 5,
    maxLength: 5,
  });
  let [changes, gambles] = [0, 0];
  const property = fc.asyncProperty(laws(chancy), payoffs, cases, async (ownLaws, ownPayoffs, moments) => {
    const theory = theoryOf({
      laws: ownLaws,
      concepts: CONCEPTS,
      payoffs: ownPayoffs.map((each) => ({ ...each, ends: false, right: 1, wrong: 0 })),
    });
    const ask = await loaded(theory);
    const [symbols, definitions] = [new Symbols(), CONCEPTS.flatMap(({ clauses }) => clauses)];
    const simulator = new Simulator(
      { ...theory, definitions },
      new Language(symbols, new Set(vocabulary.indicators), background.program, definitions),
    );
    const atoms = (text: string) => goals(text).map((fact) => atomOf(fact, symbols));
    const shown = (all: Atom[]) => all.map((atom) => printTerm(literalOf(atom, symbols))).sort();

    for (const [facts, action] of moments) {
      const [state, [atom]] = [State.of(atoms(facts.join())), atoms(action)];
      const prospects = simulator.prospects(state, atom);
      const after = (added: string, deleted: string) => state.changed(atoms(added), atoms(deleted));
      const chanceOf = (next: State) => prospects.find((each) => each.state.hash === next.hash)?.probability;

      const added = ask(`adds(${action}, X)`, facts);
      const next = after(added.join(), ask(`deletes(${action}, X)`, facts).join());
      expect(chanceOf(next), shown(next.atoms()).join()).toBeCloseTo(prospects[0].probability, 9);
      const confirmed = ask(`lists:member(X, [${FACTS.join()}]), adds(${action}, X)`, facts);
      expect(confirmed.sort()).toEqual(added.sort());
      expect(ask(`reward(${action}, X)`, facts)).toEqual([String(simulator.payoff(state, atom, next)?.reward ?? 0)]);

      const outcomes = ask(`outcome(${action}, _P, _A, _D), format(string(X), '~q;~q;~q', [_P, _A, _D])`, facts);
      expect(outcomes).toHaveLength(prospects.length);
      for (const [probability, gained, lost] of outcomes.map((each) => each.slice(1, -1).split(';')))
        expect(chanceOf(after(gained.slice(1, -1), lost.slice(1, -1)))).toBeCloseTo(Number(probability), 9);
      changes += Number(next.hash !== state.hash);
      gambles += Number(prospects.length > 1);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
  expect(chancy ? gambles : changes).toBeGreaterThan(15);
});

test('rivals that add up to 1 still do when they are rounded', async () => {
  const rivals = ['lit', 'law(a)', 'law(b)'].map((fact) => ({
    ...law('halt: true', fact),
    chance: { choice: 0, probability: 1 / 3 },
  }));
  const ask = await loaded(theoryOf({ laws: rivals }));
  expect(ask('outcome(halt, _, X, _)').sort()).toEqual(['[law(a)]', '[law(b)]', '[lit]']);
});

test('a table follows the facts as they are asserted and retracted', async () => {
  const ask = await loaded(theoryOf({ concepts: CONCEPTS }));
  const steps =
    'findall(_Y, above(a, _Y), _Ys), assertz(member(b, c)), above(a, c), retract(member(a, b)), \\+ above(a, _), X = _Ys';
  expect(ask(steps, ['member(a, b)'])).toEqual(['[b]']);
});

test('history classifies a new object, under the name that the user chose, and known objects need none', async () => {
  const loose = { ...concept('loose(A) :- did(T, poke(A)), U is T + 1, seen(U, law(A)).'), origin: 'history' as const };
  const theory = theoryOf({ concepts: [loose], laws: [law('poke(A): loose(A)', 'law(A)')] });
  const ask = await loaded(theory, { objects: goals('loose(old)') }, { loose: 'movable' });
  expect(ask('movable(X)', ['did(3, poke(new))', 'seen(4, law(new))', 'did(5, poke(stuck))']).sort()).toEqual([
    'new',
    'old',
  ]);
  expect(ask('adds(poke(old), X)')).toEqual(['law(old)']);
});

test('the goal brings its reward only when all of it would hold', async () => {
  const ask = await loaded(
    theoryOf({
      laws: [law('poke(A): true', 'law(A)')],
      goalPayoff: { body: [], reward: 10, ends: true, right: 1, wrong: 0 },
    }),
  );
  const goal = ['wanted(law(a))', 'wanted(law(b))'];
  expect([[], goal, [...goal, 'law(b)']].flatMap((facts) => ask('reward(poke(a), X)', facts))).toEqual([
    '0',
    '0',
    '10',
  ]);
});

test('an empty theory answers everything, and a skill calls no built-in', async () => {
  const empty = await loaded(theoryOf({}));
  expect(empty('adds(halt, X) ; deletes(halt, X) ; state(X) ; skill(X, _) ; do_action(X) ; reward(halt, X)')).toEqual([
    '0',
  ]);
  const [head, poke, law] = goals('prod(A), poke(A), law(A)') as [Literal, Literal, Literal];
  const steps = [
    { action: 'halt', goals: [] },
    { action: poke, goals: [law] },
  ];
  const ask = await loaded(theoryOf({}), { skills: [{ head, steps, count: 3, score: 1 }] });
  expect(ask('skill(1, X), X = [_, poke(a) | _]')).toEqual(['[halt,poke(a),state([law(a)])]']);
  expect(ask('do_action(X)')).toEqual([]);
});
