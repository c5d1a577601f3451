import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { priorKnowledgeOf } from '../../../src/agent/prior-knowledge.js';
import { act } from '../../../src/runs/act.js';
import { discover } from '../../../src/runs/discover.js';
import { exportPddl } from '../../../src/runs/export.js';
import { pddlOf } from '../../../src/views/pddl/domain.js';
import { PddlWorld } from '../../../src/worlds/pddl/pddl-world.js';
import { readDomain, readProblem } from '../../../src/worlds/pddl/reader.js';
import { State } from '../../../src/worlds/pddl/state.js';
import { readDefinitions } from '../../../src/worlds/pddl/syntax.js';
import { Task } from '../../../src/worlds/pddl/task.js';
import { scratch } from '../../command.js';
import { bodies, DEFINITIONS, factSets, modelled, OBJECTS, STORED } from '../../planning/worlds.js';

const EXAMPLE = fileURLToPath(new URL('../../../examples/pddl', import.meta.url));

/** An exported domain, read back. `objects` are a problem's, and `draw` picks from a `probabilistic`. */
function interpreted(text, objects = `${OBJECTS.join(' ')} - t`, draw?) {
  const domain = readDomain(readDefinitions(text)[0]);
  const own = objects.split(' ').filter((name) => !domain.constants.has(name));
  const [problem] = readDefinitions(`(define (problem p) (:objects ${own.join(' ')}) (:goal (and)))`);
  const task = new Task(domain, readProblem(problem, domain));
  return (facts, action) => task.after(new State(task, facts, new Map()), action, draw)?.basic ?? facts;
}

describe('an exported domain', async () => {
  const sorts = { thing: ['t'], link: ['t', 't'], on: ['t', 't'], lit: ['t'], power: [] };
  const prior = await priorKnowledgeOf({ protocol: 1, name: 'My World', predicates: sorts, actions: { act: ['t'] } });
  const theoryOf = ({ laws, definitions }) => ({
    laws,
    concepts: ['above', 'free', 'odd']
      .map((name) => ({
        name,
        origin: 'shared',
        sorts: name === 'above' ? ['t', 't'] : ['t'],
        clauses: definitions.filter(({ head }) => head.name === name),
      }))
      .filter(({ clauses }) => clauses.length > 0),
  });

  it('means what the laws mean, with invented predicates derived or unfolded', () => {
    const law = bodies(['X']).map(
      ({ text, bound }) => `law(act(X), [on(${bound.at(-1)}, X)], [lit(${bound.at(-1)})]) :- ${text}.`,
    );
    fc.assert(
      fc.property(fc.array(law, { minLength: 1, maxLength: 2 }), factSets, fc.boolean(), (laws, facts, unfold) => {
        const { simulator, situation, atoms, shown } = modelled(STORED, laws.join('\n') + DEFINITIONS);
        const words = (state) => new Set(state.atoms().map((atom) => shown([atom]).replace(/[(,)]/g, ' ').trim()));
        const next = interpreted(pddlOf(theoryOf(simulator.model), prior, undefined, { unfold }).domain);
        const { state } = situation(facts);
        for (const object of OBJECTS) {
          expect(next(words(state), ['act', object])).toEqual(
            words(simulator.next(state, atoms(`act(${object}).`)[0])),
          );
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('lets each change range only over the part of its condition that it needs', () => {
    const law = `law(act(X), [lit(Y), power], [on(Z, W), link(Y, Z)]) :- link(X, Y), on(Z, W), \\+ lit(Y), lit(V), thing(X).
      law(act(X), [on(X, X)], []) :- \\+ power.`;
    const { simulator, situation, atoms, shown } = modelled(STORED, law);
    const { domain } = pddlOf(theoryOf(simulator.model), prior);
    expect(domain.match(/forall \([^)]*/g).map((list) => list.split('?').length - 1)).toEqual([1, 2, 3]);
    const words = (state) => new Set(state.atoms().map((atom) => shown([atom]).replace(/[(,)]/g, ' ').trim()));
    const next = interpreted(domain);
    for (const { state } of fc.sample(factSets, { seed: 1, numRuns: 40 }).map((facts) => situation(facts)))
      expect(next(words(state), ['act', 'a'])).toEqual(words(simulator.next(state, atoms('act(a).')[0])));
  });

  describe('with chances', () => {
    const exported = (laws, options?) =>
      pddlOf(theoryOf(modelled(STORED, laws).simulator.model), prior, undefined, options);
    const RIVALS = `law(act(X), [lit(X)], [], 0.375, 0) :- thing(X).
      law(act(X), [power], [], 0.3, 0) :- link(X, Y).
      law(act(X), [on(X, X)], [], 0.5, 0) :- link(Y, X).`;
    const after = (next, facts) => [...next(new Set(facts), ['act', 'a'])].slice(facts.length).join();

    it('goes the likeliest way, which may be that nothing happens, and says so', () => {
      const { domain, notes } = exported(RIVALS);
      const next = interpreted(domain);
      const states = [['thing a'], ['link a b'], ['thing a', 'link a b'], ['thing a', 'link b a']];
      expect(states.map((facts) => after(next, facts))).toEqual(['', '', 'lit a', 'on a a']);
      expect(notes[0]).toMatch(/38%, act\(X\) adds lit\(X\).* where that is the likeliest/);
      expect(notes[1]).toMatch(/30%, act\(X\) adds power\. That is left out/);
      expect(domain).toContain(`; Note: ${notes[0]}`);
    });

    it('has no action that most likely does nothing', () => {
      const { actions, notes } = exported('law(act(X), [lit(X)], [], 0.4, 0).');
      expect([actions, notes[1]]).toEqual([0, expect.stringMatching(/most likely nothing follows from act/)]);
    });

    it('keeps them as PPDDL', () => {
      const { domain, notes } = exported(RIVALS, { probabilistic: true });
      const outcomeAt = (share) => {
        const draw = (chances) => chances.findIndex((_, i) => share < chances.slice(0, i + 1).reduce((a, b) => a + b));
        return after(interpreted(domain, undefined, draw), ['thing a', 'link a b']);
      };
      expect([0.37, 0.38, 0.67, 0.68].map(outcomeAt)).toEqual(['lit a', 'power', 'power', '']);
      expect(domain).toContain(':probabilistic-effects');
      expect(notes.join()).not.toContain('chance');
    });
  });

  it('keeps legal names, gives the rest their own, and tells of each', async () => {
    const predicates = { Lit: ['Desk Lamp'], lit: ['Desk Lamp'], increase: ['Desk Lamp', '#hue', '#glow'] };
    const actions = { Tap: ['Desk Lamp'], tap: ['Desk Lamp'] };
    const laws = `law('Tap'(X), ['Lit'(X)], []) :- increase(X, 'Red', red). law(tap(X), [lit(X)], []) :- increase(X, red, red).`;
    const { domain, notes } = pddlOf(
      { laws: modelled('', laws).simulator.model.laws, concepts: [] },
      await priorKnowledgeOf({ protocol: 1, name: 'My Desk', predicates, actions }),
    );
    expect(notes.map((note) => note.replace(' is written', ''))).toEqual([
      'the domain "My Desk" my_desk',
      'the type "Desk Lamp" desk_lamp',
      'the type "glow and hue" glow_and_hue',
      'the constant "Red" red_2',
      'the predicate "Lit" lit_2',
      'the predicate "increase" increase_2',
      'the action "Tap" tap_2',
    ]);
    const read = readDomain(readDefinitions(domain)[0]);
    expect(read.operators.map(({ name, outcomes }) => `${name} ${outcomes[0].results[0].predicate}`)).toEqual([
      'tap_2 lit_2',
      'tap lit',
    ]);
  });

  describe('of a PDDL world', async () => {
    const [domain, problem] = readDefinitions(`(define (domain 3.farm) (:types cow hen - animal cart field)
        (:predicates (at ?x - (either animal cart) ?f - field) (2nd.fed ?x - (either cow cart)) (mown ?f - field))
        (:functions (total-cost) - number (far ?a ?b - field) - number)
        (:action milk :parameters (?c - cow) :effect (and (2nd.fed ?c) (increase (total-cost) 5)))
        (:action fill :parameters (?x - (either cow cart)) :effect (2nd.fed ?x))
        (:action mow :parameters (?a ?b ?c - field) :effect (mown ?a)))
      (define (problem p) (:domain 3.farm) (:objects bess - cow pip - hen dray - cart lea - field)
        (:init (at dray lea) (at pip lea) (= (total-cost) 0) (= (far lea lea) 0)) (:goal (2nd.fed dray)))`);
    const truth = readDomain(domain);
    const description = new PddlWorld(truth, []).describe();
    const { laws, definitions } = modelled(
      '',
      `out(X) :- at(X, F).
        bare(A, B, C) :- mown(A), mown(B), mown(C).
        law(milk(C), ['2nd.fed'(C)], []) :- out(C).
        law(fill(X), ['2nd.fed'(X)], []) :- out(X).
        law(mow(A, B, C), [], [mown(A)]) :- bare(A, B, C).`,
    ).simulator.model;
    const concepts = [['cow'], ['field', 'field', 'field']].map((own, i) => ({
      name: definitions[i].head.name,
      sorts: own,
      clauses: [definitions[i]],
      origin: 'shared',
    }));
    const { domain: text, notes } = pddlOf({ laws, concepts }, await priorKnowledgeOf(description), {
      declarations: description.pddl,
    });

    it('keeps the names and functions that its problems use', () => {
      expect(text).toMatch(
        /^\(define \(domain 3\.farm\)[^]*:action-costs[^]*\(total-cost\) - number\s+\(far \?\S+ - field/,
      );
      expect(notes.join()).toMatch(/each action costs 1/);
    });

    it('has no either, yet takes just the objects that the original does', () => {
      const { facts } = new Task(truth, readProblem(problem, truth)).start;
      const next = interpreted(text, 'bess - cow pip - hen dray - cart lea - field');
      expect(text).not.toContain('either');
      expect(['dray', 'pip'].map((it) => next(facts, ['fill', it]).has(`2nd.fed ${it}`))).toEqual([true, false]);
    });

    it('derives no concept that a planner would ground for every combination of objects', () => {
      expect(text.match(/:derived \(\w+/g)).toEqual([':derived (out']);
      expect(notes.join()).toMatch(/written out.*: bare/);
    });
  });

  it('says in a comment where the laws went wrong', () => {
    const open = ['change', 'untested'].map((kind) => ({ kind, text: `A ${kind}\nof lit.` }));
    const { domain } = pddlOf(
      { ...theoryOf(modelled(STORED, 'law(act(X), [lit(X)], []).').simulator.model), open },
      prior,
    );
    expect(domain.match(/;.*/g)).toEqual(['; Note: the laws are not always right. A change of lit.']);
  });

  it('leaves out by name what it cannot say, and writes the rest', () => {
    const { simulator } = modelled(STORED, 'law(act(X), [lit(Y)], []) :- succ(X, Y). law(act(X), [power], []).');
    const { domain, notes } = pddlOf(theoryOf(simulator.model), prior);
    expect(notes[0]).toBe('an effect of act on lit is left out, since it calls succ/2, which is background knowledge');
    expect(domain).toContain(`; Note: ${notes[0]}`);
    expect([...interpreted(domain)(new Set(), ['act', 'a'])]).toEqual(['power']);
  });

  it('does what the hidden operators do, once the agent has learned them', async () => {
    const out = join(scratch(), 'run');
    await discover({ pddl: [EXAMPLE] }, { out, seed: 1 });
    expect(await act(out, { pddl: [EXAMPLE] }, { episodes: 2 })).toMatchObject({ solved: 2 });

    const [domain, problem] = ['domain', 'town'].map(
      (name) => readDefinitions(readFileSync(join(EXAMPLE, `${name}.pddl`), 'utf8'))[0],
    );
    const [truth, learned] = [domain, readDefinitions((await exportPddl(out)).domain)[0]]
      .map(readDomain)
      .map((each) => new Task(each, readProblem(problem, each)));
    const choices = ({ name, parameters }) =>
      fc.tuple(fc.constant(name), ...parameters.map(({ type }) => fc.constantFrom(...truth.objects.get(type))));
    const done = new Set();
    let state = truth.start;
    for (const action of fc.sample(fc.oneof(...truth.domain.operators.map(choices)), { seed: 1, numRuns: 1500 })) {
      const expected = learned.after(new State(learned, state.basic, state.values), action) ?? state;
      if (truth.after(state, action)) done.add(action[0]);
      state = truth.after(state, action) ?? state;
      expect(expected.basic).toEqual(state.basic);
    }
    expect(done.size).toBe(truth.domain.operators.length);
  });
});
