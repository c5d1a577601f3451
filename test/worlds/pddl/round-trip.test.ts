// An export, read back, does what the laws do.
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applicable, changeTo, reachable } from '../../../bench/pddl/space.js';
import { priorKnowledgeOf } from '../../../src/agent/prior-knowledge.js';
import { discover, exportPddl } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { pddlOf } from '../../../src/views/pddl/domain.js';
import { shapesIn } from '../../../src/views/pddl/functions.js';
import { State } from '../../../src/worlds/pddl/state.js';
import { Task } from '../../../src/worlds/pddl/task.js';
import { scratch } from '../../command.js';
import { modelled } from '../../planning/worlds.js';
import { read, worldOf } from './texts.js';

const taskOf = (text: string) => {
  const { domain, problems } = read(text);
  return new Task(domain, problems[0]);
};

describe('laws over numbers', async () => {
  const predicates = { level: ['tank', 'number'], pipe: ['tank', 'tank'], wet: ['tank'], spot: ['vector'] };
  const description = { protocol: 1, name: 'tanks', predicates, actions: { act: ['tank'] } };
  const prior = await priorKnowledgeOf(description);
  const exported = (
    text: string,
    facts = [
      ['level', 'a', 1],
      ['spot', [0, 0]],
    ],
  ) => {
    const model = modelled('level/2 pipe/2 wet/1 spot/1', text);
    const { laws } = model.simulator.model;
    return { ...model, ...pddlOf({ laws, concepts: [] }, prior, { shapes: shapesIn(description, [{ facts }]) }) };
  };
  const SET = 'law(act(T), [level(T, M)], [level(T, L)]) :- level(T, L)';

  it.each([
    [`${SET}, L < 4, M is L + 2.`, ':effect (and (increase (level ?tank) 2))'],
    [`${SET}, M is max(0, min(L * 2 - 1, 5)).`, '(assign (level ?tank) 5)'],
    [`${SET}, pipe(T, U), level(U, K), K \\== L, M is L - abs(K - 3).`, '(< (- (level ?tank_3) 3) 0)'],
    ['law(act(T), [wet(T)], []) :- level(T, L), \\+ (level(_, K), K > L).', '(> (level ?tank_2) (level ?tank))'],
    ['law(act(T), [spot([Z, Y])], [spot([X, Y])]) :- spot([X, Y]), level(T, L), Z is X + L * Y.', '(increase (spot_1)'],
    [`${SET}, L > 2, M is L - 2. law(act(_), [wet(T)], []) :- '$next level'(T, L), L < 2.`, '(- (level ?tank) 2)'],
    [
      `law(act(T), [pipe(T, T)], [pipe(T, U)]) :- pipe(T, U), level(U, L), L > 2.
       law(act(_), [wet(U)], []) :- '$next pipe'(T, U), \\+ '$next pipe'(U, T).`,
      '(wet',
    ],
  ])('%s', (law, written) => {
    const { domain, notes, simulator, situation, atoms, shown } = exported(law);
    expect(domain).toContain(written);
    expect(notes.join()).not.toContain('an effect');
    const value = fc.integer({ min: -1, max: 6 });
    for (const [a, b, x, y] of fc.sample(fc.tuple(value, value, value, value), { seed: 1, numRuns: 25 })) {
      const start = { 'level a': a, 'level b': b, spot_1: x, spot_2: y };
      const task = taskOf(`${domain} (define (problem p) (:objects a b - tank) (:goal ()))`);
      const before = new State(task, new Set(['pipe a b', 'pipe b a']), new Map(Object.entries(start)));
      const { basic, values } = task.after(before, ['act', 'a']) ?? before;
      const now = (name) => values.get(name);
      const told = [
        ...[...basic].map((fact) => `${fact.replace(' ', '(').replace(' ', ',')})`),
        ...['a', 'b'].map((tank) => `level(${tank},${now(`level ${tank}`)})`),
        `spot([${now('spot_1')},${now('spot_2')}])`,
      ];
      const { state } = situation(`pipe(a, b). pipe(b, a). level(a, ${a}). level(b, ${b}). spot([${x}, ${y}]).`);
      expect(told.sort()).toEqual(
        shown(simulator.next(state, atoms('act(a).')[0]).atoms())
          .split(' ')
          .sort(),
      );
    }
  });

  it.each([
    [`${SET}, M is sin(L).`, 'PDDL has no sin/1'],
    [`${SET}, aggregate_all(count, wet(_), N), M is L + N.`, 'PDDL has no counts or sums'],
  ])('%s is left out by name', (law, reason) => {
    const { domain, notes } = exported(`${law} law(act(T), [wet(T)], []).`);
    expect(notes[0]).toBe(`an effect of act on level is left out, since ${reason}`);
    expect(domain).not.toContain(':fluents');
    expect(read(domain).domain.operators).toHaveLength(1);
  });

  it('are left out where a predicate has two values at once', () => {
    const facts = [1, 2].map((value) => ['level', 'a', value]);
    expect(exported(`${SET}, M is L + 1.`, facts).notes[0]).toMatch(/level is no function/);
  });
});

it('learns an untyped domain with numbers, a derived predicate and a negative goal, and exports its equal', async () => {
  const problem = `(define (problem p) (:domain farm) (:objects ox hen barn yard)
    (:init (big ox) (small hen) (pen barn) (pen yard) (in ox barn) (in hen barn) (= (hay) 9))
    (:goal (and (not (busy barn)) (fed ox))))`;
  const domain = `(define (domain farm) (:predicates (big ?x) (small ?x) (pen ?p) (in ?x ?p) (busy ?p) (fed ?x)) (:functions (hay))
    (:derived (busy ?p) (exists (?x) (in ?x ?p)))
    (:action lead :parameters (?x ?a ?b) :precondition (and (big ?x) (pen ?a) (pen ?b) (in ?x ?a))
      :effect (and (not (in ?x ?a)) (in ?x ?b) (decrease (hay) 1)))
    (:action carry :parameters (?x ?a ?b) :precondition (and (small ?x) (pen ?a) (pen ?b) (in ?x ?a))
      :effect (and (not (in ?x ?a)) (in ?x ?b)))
    (:action feed :parameters (?x ?p) :precondition (and (big ?x) (pen ?p) (in ?x ?p)) :effect (fed ?x)))`;
  const folder = scratch({ 'farm.pddl': domain + problem });
  await discover({ pddl: [folder] }, { seed: 1, steps: 70, out: join(folder, 'run') });
  const [truth, learned] = [domain, (await exportPddl(join(folder, 'run'))).domain].map((text) =>
    taskOf(text + problem),
  );
  const changes = (task, { basic, values }) => {
    const state = new State(task, basic, values);
    return applicable(task, state)
      .flatMap((action) => changeTo(task.after(state, action), state) || [])
      .sort();
  };
  for (const state of reachable(truth, 20, new Random(1)).states.filter((each) => !each.allHold(truth.problem.goal)))
    expect(changes(learned, state)).toEqual(changes(truth, state));
});

it('asks no fact of a thing whose type cannot have it', async () => {
  const problem = '(define (problem p) (:objects b - board c - chip) (:init (flat c)) (:goal (ready b)))';
  const description =
    worldOf(`(define (domain shop) (:types board chip) (:predicates (ready ?x) (flat ?c - chip) (fine ?x))
    (:action saw :parameters (?b - board) :effect (ready ?b))) ${problem}`).describe();
  const { laws } = modelled(
    'ready/1 flat/1 fine/1',
    `law(saw(B), [ready(B)], []) :- \\+ flat(B). law(saw(_), [fine(X)], []) :- '$next ready'(X), flat(X).`,
  ).simulator.model;
  const { domain } = pddlOf({ laws, concepts: [] }, await priorKnowledgeOf(description), {
    declarations: description.pddl,
  });
  const task = taskOf(domain + problem);
  expect(changeTo(task.after(task.start, ['saw', 'b']), task.start)).toBe('(ready b)');
});
