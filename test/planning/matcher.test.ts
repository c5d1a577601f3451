import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashOf } from '../../src/logic/hash.js';
import { Program } from '../../src/logic/program.js';
import { Query } from '../../src/logic/query.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { Matcher } from '../../src/planning/matcher.js';
import { State } from '../../src/planning/state.js';
import { bodies, DEFINITIONS, factSets, modelled, STORED } from './worlds.js';

const SEEDED = { seed: 1, numRuns: 150 };

describe('a matcher', () => {
  it('finds what the query engine finds', () => {
    const { simulator, atoms } = modelled(STORED, DEFINITIONS);
    const { language } = simulator;
    const program = new Program(readClauses(DEFINITIONS), { open: STORED.split(' ') });
    fc.assert(
      fc.property(factSets, bodies(['X']), (facts, { text, bound }) => {
        const [{ body }] = readClauses(`q :- thing(X), ${text}.`);
        const [matcher, found] = [new Matcher(language, body), new Set()];
        matcher.each(State.of(atoms(facts)), [], (slots) =>
          found.add(bound.map((name) => printTerm(language.symbols.term(slots[matcher.slotOf(name)]))).join()),
        );
        const expected = program.given(readClauses(facts).map(({ head }) => head)).solve(new Query(body, bound));
        expect(found).toEqual(new Set(expected.map(String)));
      }),
      SEEDED,
    );
  });
});

describe('a state', () => {
  it('changes as a set does, and its hash follows its facts', () => {
    const { atoms, shown } = modelled(STORED, '');
    const setOf = (all) => new Set(all.map((atom) => shown([atom])));
    fc.assert(
      fc.property(factSets, factSets, factSets, (...texts) => {
        const [before, added, deleted] = texts.map(atoms);
        const expected = [...added, ...before.filter((atom) => !setOf(deleted).has(shown([atom])))];
        const after = State.of(before).changed(added, deleted);
        expect(setOf(after.atoms())).toEqual(setOf(expected));
        expect(after.hash).toBe(State.of(expected).hash);
        const differences = after.minus(State.of(before)).length + State.of(before).minus(after).length;
        expect(after.hash === State.of(before).hash).toBe(differences === 0);
      }),
      SEEDED,
    );
  });

  it('hashes small rows under small seeds apart', () => {
    const hashes = Array.from({ length: 32 ** 3 }, (_, i) => hashOf([i % 32, (i >> 5) % 32], i >> 10));
    expect(new Set(hashes).size).toBe(hashes.length);
  });
});

describe('a simulator', () => {
  it('multiplies independent chances, and lets rivals exclude each other', () => {
    const { simulator, atoms, shown } = modelled(
      'heads/0 tails/0 lost/0',
      'law(toss, [heads], [], 0.6, 0). law(toss, [tails], [], 0.4, 0). law(toss, [lost], [], 0.25, 1).',
    );
    const prospects = simulator.prospects(State.of([]), atoms('toss.')[0]);
    expect(prospects.map(({ probability, state }) => `${probability.toFixed(2)} ${shown(state.atoms())}`)).toEqual([
      '0.45 heads',
      '0.30 tails',
      '0.15 heads lost',
      '0.10 tails lost',
    ]);
  });
});
