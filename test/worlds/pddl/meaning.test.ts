import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applied } from '../../../bench/judge/likeness.js';
import { outcomesOf } from '../../../bench/pddl/space.js';
import { pddlWorld } from '../../../src/runs/pddl-files.js';
import { Task } from '../../../src/worlds/pddl/task.js';
import { scratch } from '../../command.js';
import { waysIn } from '../../runs/agreement/ppddl.js';
import { read, worldOf } from './texts.js';

const OBJECTS = { t: ['a', 'b', 'c'], u: ['b', 'c'] };
const FACTS = OBJECTS.t.flatMap((x) => [`p ${x}`, ...OBJECTS.t.map((y) => `r ${x} ${y}`)]);

/** Inner variables reuse the names of outer ones. */
function formulas(
  names: string[],
  predicates: string[],
  depth: number,
  recursive: string[] = [],
): fc.Arbitrary<string> {
  const name = fc.constantFrom('a', ...names, ...names);
  const fact = fc
    .tuple(fc.constantFrom(...predicates, ...recursive), name, name)
    .map(([predicate, x, y]) => (predicate === 'p' ? `(p ${x})` : `(${predicate} ${x} ${y})`));
  if (depth === 0) return fact;
  const [part, deniable] = [recursive, []].map((own) => formulas(names, predicates, depth - 1, own));
  const quantified = fc
    .tuple(fc.constantFrom('exists', 'forall'), fc.constantFrom('?y', '?z'), fc.constantFrom('t', 'u'))
    .chain(([word, own, type]) =>
      formulas([...names, own], predicates, depth - 1, recursive).map((body) => `(${word} (${own} - ${type}) ${body})`),
    );
  return fc.oneof(
    fact,
    quantified,
    deniable.map((each) => `(not ${each})`),
    fc.tuple(deniable, part).map(([given, then]) => `(imply ${given} ${then})`),
    ...['and', 'or'].map((word) => fc.tuple(part, part).map((parts) => `(${word} ${parts.join(' ')})`)),
  );
}

describe('the simulator of PDDL', () => {
  it('agrees with a reading of the text that tries every object', () => {
    const BASIC = ['p', 'r', '='];
    const parts = [
      formulas(['?x', '?y'], BASIC, 2),
      formulas(['?x', '?y', '?z'], BASIC, 2, ['d', 'd']),
      formulas(['?x'], [...BASIC, 'd'], 2),
      formulas(['?x', '?y'], [...BASIC, 'd'], 2),
    ];
    fc.assert(
      fc.property(fc.tuple(...parts), fc.subarray(FACTS), ([base, step, precondition, condition], facts) => {
        const text = `(define (domain d) (:types u - t) (:constants a - t)
          (:predicates (p ?x - t) (r ?x ?y - t) (d ?x ?y - t) (seen ?x ?y - t))
          (:derived (d ?x ?y - t) (and (r ?x ?y) ${base}))
          (:derived (d ?x ?y - t) (exists (?z - t) (and (r ?z ?y) (d ?x ?z) ${step})))
          (:action act :parameters (?x - t) :precondition ${precondition} :effect (and
            (forall (?y - t) (when (d ?x ?y) (seen ?x ?y)))
            (probabilistic 0.5 (not (p ?x))
              0.25 (forall (?y - u) (when ${condition} (and (not (r ?x ?y)) (probabilistic 0.5 (r ?x ?y)))))))))`;
        const init = facts.map((fact) => `(${fact})`).join(' ');
        const { domain, problems } = read(`${text} (define (problem e) (:objects b c - u) (:init ${init}) (:goal ()))`);
        const [task, before] = [new Task(domain, problems[0]), facts.map((fact) => fact.split(' '))];
        for (const object of OBJECTS.t) {
          const expected = {};
          for (const way of waysIn(text, (type) => OBJECTS[type], before, ['act', object])) {
            const key = String(
              applied(before, way)
                .map((fact) => fact.join(' '))
                .sort(),
            );
            if (way.probability > 0) expected[key] = (expected[key] ?? 0) + way.probability;
          }
          const outcomes = [...outcomesOf(task, task.start, ['act', object]).values()];
          const found = (outcomes.length > 0 ? outcomes : [{ state: task.start, probability: 1 }]).map(
            ({ state, probability }) => [String([...state.basic].sort()), probability],
          );
          expect(Object.fromEntries(found)).toEqual(expected);
        }
      }),
      { seed: 1, numRuns: Number(process.env.RUNS ?? 80) },
    );
  });

  it('computes from the values before the action, and does nothing where one is missing', () => {
    const world =
      worldOf(`(define (domain jugs) (:types jug) (:functions (held ?j - jug) (size ?j - jug) (pours) (total-cost))
        (:action pour :parameters (?a ?b - jug) :precondition (not (> (+ (held ?a) (held ?b)) (size ?b)))
          :effect (and (assign (held ?a) 0) (increase (held ?b) (held ?a)) (scale-up pours 2) (increase (total-cost) 3))))
      (define (problem p) (:objects a b c - jug)
        (:init (= (held a) 1.5) (= (held b) 2) (= (held c) 0) (= (size a) 3) (= (size b) 4) (= (pours) 1))
        (:goal (= (held b) 3.5)))`);
    const { facts, goal } = world.reset(0);
    expect(goal).toEqual([['held', 'b', 3.5]]);
    for (const jugs of ['ba', 'ac']) expect(world.step(['pour', jugs[0], jugs[1]]).facts).toEqual(facts);
    const last = world.step(['pour', 'a', 'b']);
    expect(last.facts.join(' ')).toBe('held,a,0 held,b,3.5 held,c,0 size,a,3 size,b,4 pours,2');
    expect(last.terminated).toBe(true);
  });

  it('draws each chance at its rate, and alike for one seed', () => {
    const world = worldOf(`(define (domain coin) (:predicates (heads) (tails) (won))
        (:action toss :effect (probabilistic 1/2 (heads) 0.3 (tails))))
      (define (problem p) (:goal (won)))`);
    const tosses = () =>
      Array.from({ length: 2000 }, (_, seed) => world.reset(seed) && String(world.step(['toss']).facts));
    const shares = ['heads', 'tails', ''].map((side) => tosses().filter((each) => each === side).length / 2000);
    expect(shares).toEqual([0.5, 0.3, 0.2].map((share) => expect.closeTo(share, 1.2)));
    expect(tosses()).toEqual(tosses());
  });
});

describe('a goal of PDDL', () => {
  const lamps = (goal: string, init = '(lit a) (spare c)') =>
    worldOf(`(define (domain lamps) (:predicates (lit ?x) (spare ?x)) (:functions (flips))
        (:action on :parameters (?x) :effect (and (lit ?x) (increase (flips) 1)))
        (:action off :parameters (?x) :effect (not (lit ?x))))
      (define (problem p) (:objects a b c) (:init ${init} (= (flips) 0)) (:goal ${goal}))`);

  it.each([
    ['(and (not (lit a)) (lit b))', 'lit,b not_lit,a'],
    ['(forall (?x) (imply (not (spare ?x)) (lit ?x)))', 'lit,a lit,b'],
    ['(or (and (lit b) (lit c)) (and (lit a) (lit c)))', 'lit,a lit,c'],
    ['(exists (?x) (and (spare ?x) (lit ?x)))', 'lit,c'],
  ])('%s is told as %s', (goal, told) => expect(lamps(goal).reset(0).goal.join(' ')).toBe(told));

  it('is met by any of its alternatives', () => {
    const world = lamps('(or (lit b) (and (lit c) (not (lit a))))');
    world.reset(0);
    expect([world.step(['on', 'c']).terminated, world.step(['off', 'a']).terminated]).toEqual([false, true]);
  });

  it('is withdrawn while only what cannot be told is lacking', () => {
    const world = lamps('(and (lit b) (> (flips) 1))');
    world.reset(0);
    expect(world.step(['on', 'b'])).toMatchObject({ goal: [], terminated: false });
    expect(world.step(['on', 'b'])).toMatchObject({ goal: [['lit', 'b']], terminated: true });
  });
});

it('tells of an untyped domain which objects share a place, and not which of them an action needs', () => {
  const world = worldOf(`(define (domain trip) (:predicates (at ?x ?c) (jet ?x) (bus ?x) (city ?c) (red ?x) (worn ?x))
      (:action fly :parameters (?j ?c) :precondition (and (jet ?j) (city ?c)) :effect (at ?j ?c))
      (:action ride :parameters (?b ?c) :precondition (and (bus ?b) (city ?c)) :effect (at ?b ?c))
      (:action wear :parameters (?x) :precondition (red ?x) :effect (worn ?x))
      (:action doff :parameters (?x) :effect (not (worn ?x))))
    (define (problem p) (:objects j b rome hat) (:init (jet j) (bus b) (city rome) (red hat)) (:goal (at j rome)))`);
  const vehicle = ['bus or jet', 'city'];
  expect(world.describe().actions).toEqual({ fly: vehicle, ride: vehicle, wear: ['object'], doff: ['object'] });
  expect(world.reset(0).objects['bus or jet']).toEqual(['j', 'b']);
  expect([world.step(['fly', 'b', 'rome']).reward, world.step(['fly', 'j', 'rome']).reward]).toEqual([0, 1]);
});

it('ends an episode a few steps after no action can be done', () => {
  const world =
    worldOf(`(define (domain d) (:predicates (up) (won)) (:action fall :precondition (up) :effect (not (up)))
      (:action win :precondition (and (up) (won)) :effect (won)))
    (define (problem p) (:init (up)) (:goal (won)))`);
  world.reset(0);
  const actions = ['win', 'win', 'win', 'win', 'win', 'fall', 'win', 'win', 'win'];
  expect(actions.findIndex((action) => world.step([action]).truncated)).toBe(8);
});

it('warns of a domain that lacks its last parenthesis', () => {
  const folder = scratch({
    'd.pddl': '(define (domain d) (:predicates (p)) (:action a :effect (p))',
    'p.pddl': '(define (problem e) (:goal (p)))',
  });
  const warnings = [];
  pddlWorld({ pddl: [folder] }, { onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual([
    `${join(folder, 'd.pddl')}:1:1: this ( is never closed. The domain is taken to end with the file`,
  ]);
});
