import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { episodeSeeds } from '../../../src/agent/loop.js';
import { pddlWorld } from '../../../src/runs/pddl-files.js';
import { scratch } from '../../command.js';
import { read } from './texts.js';

const EXAMPLE = fileURLToPath(new URL('../../../examples/pddl', import.meta.url));
const [DOMAIN, PROBLEM] = ['domain', 'village'].map((name) => readFileSync(join(EXAMPLE, `${name}.pddl`), 'utf8'));
const TOKENS = (DOMAIN + PROBLEM).replace(/;.*/g, '').match(/[()]|[^\s()]+/g);

describe('the reader of PDDL', () => {
  it('reads the same whatever the case, spacing, comments and line ends', () => {
    const gap = fc.constantFrom(' ', '\t', '\r\n', '\r', '\n\n', ' ; a (remark\n', '\u00a0');
    const count = { minLength: TOKENS.length, maxLength: TOKENS.length };
    fc.assert(
      fc.property(fc.array(fc.tuple(gap, fc.boolean()), count), (styles) => {
        const text = TOKENS.map((token, i) => styles[i][0] + (styles[i][1] ? token.toUpperCase() : token)).join('');
        expect(read(text)).toEqual(read(DOMAIN + PROBLEM));
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it.each([
    ['(not (closed ?to))', '(preference (closed ?to))', /^f:13:75: \(preference \.\.\.\) is not supported/],
    ['(not (closed ?to))', '(imply (closed ?to))', /imply takes a condition and what follows from it/],
    ['(not (closed ?to))', '(and (exists (?x) (closed ?x)) (closed ?x))', /the variable \?x is not declared/],
    ['(not (closed ?to))', '(> (fuel ?v) 0)', /the function fuel is not declared/],
    ['(not (closed ?to))', '(> (total-cost) 0)', /a formula that reads total-cost is not supported/],
    ['(not (closed ?to))', '(when (closed ?to) (closed ?to))', /when belongs in an effect/],
    ['(increase (total-cost) 2)', '(or (closed ?to))', /expected a single fact, not \(or/],
    ['(increase (total-cost) 2)', '(oneof (closed ?to))', /:non-deterministic/],
    ['(increase (total-cost) 2)', '(probabilistic 80% (closed ?to))', /a probability from 0 to 1, not 80%/],
    ['(increase (total-cost) 2)', '(probabilistic 2/3 (closed ?to) 0.5 (and))', /add up to more than 1/],
    ['(total-cost) - number', '(total-cost) - place', /:object-fluents/],
    ['(:action load', '(:durative-action load', /\(:durative-action \.\.\.\) in a domain is not supported/],
    ['(:action load', '(:derived (stamped ?p) (and)) (:action load', /stamped is derived, so only its rules/],
    ['(:action load', '(:derived (closed ?p) (not (closed depot))) (:action load', /rests on its own denial/],
    [':equality', ':open-world', /the requirement :open-world is not supported/],
    ['(closed ?to)', '(shut ?to)', /the predicate shut is not declared/],
    ['(closed ?to)', '(closed ?too)', /the variable \?too is not declared/],
    ['(closed ?to)', '(closed ?to ?v)', /closed takes 1 argument, not 2/],
    ['(closed ford)', '(closed van)', /van is of type vehicle, but closed takes place/],
    ['van - vehicle', 'van - lorry', /the type lorry is not declared/],
    ['place thing - object', 'place - object thing - parcel', /is its own parent/],
    ['(increase (total-cost) 2)', '(forall (?a ?b ?c ?d ?e ?f ?g ?h) (closed ?to))', /the limit is 1000000/],
    ['(:domain courier)', '(:domain post)', /of the domain post, not of courier/],
    ['van - vehicle', 'van Van - vehicle', /van and Van are one name/],
    ['place thing - object', 'Place place thing - object', /Place and place are one name/],
    ['van - vehicle', 'cart, van - vehicle', /not by commas/],
    ['(closed ford)', '(closed ford) (not (closed ford))', /\(closed ford\) is stated both true and false/],
    ['(closed ford)', '(= ford mill)', /:init cannot change that/],
    ['(define (problem', '(define ((problem', /this \( is never closed/],
  ])('refuses %s as %s', (good, bad, message) => {
    expect(() => read((DOMAIN + PROBLEM).replace(good, bad))).toThrow(message);
  });

  it('refuses deep nesting', () => expect(() => read('('.repeat(1e5))).toThrow(/nested more than 200/));
});

describe('a PDDL world', () => {
  it('follows the operators, and does nothing where one does not apply', () => {
    const world = pddlWorld({ pddl: [join(EXAMPLE, 'village.pddl')] });
    let before = world.reset(0).facts.map(String);
    const gains = (text) => {
      const { facts, terminated } = world.step(text.split(' '));
      const added = facts.map(String).filter((fact) => !before.includes(fact));
      before = facts.map(String);
      return added.join(' ') + (terminated ? '!' : '');
    };
    const script = [
      ['drive van mill ford', ''],
      ['load van van mill', ''],
      ['load crate van mill', 'in,crate,van'],
      ['check-in van', ''],
      ['drive van mill church', 'at,van,church'],
      ['load letter van church', 'in,letter,van'],
      ['drive van church depot', 'at,van,depot'],
      ['unload crate van depot', 'at,crate,depot'],
      ['check-in van', 'stamped,letter'],
      ['drive van depot church', 'at,van,church'],
      ['drive van church mill', 'at,van,mill'],
      ['unload letter van mill', 'at,letter,mill!'],
    ];
    expect(script.map(([action]) => [action, gains(action)])).toEqual(script);
  });

  it('gives types and constants, lists no actions, and takes its problems in turn', () => {
    const [world, seedOf] = [pddlWorld({ pddl: [EXAMPLE] }), episodeSeeds(7, 'play')];
    const starts = [0, 1, 2, 3].map((episode) => world.reset(seedOf(episode)));
    expect(starts.map(({ goal }) => goal.length).join('')).toMatch(/^(3434|4343)$/);
    const { objects, facts, actions } = starts.find(({ goal }) => goal.length === 3);
    expect([objects.thing, objects.vehicle, actions]).toEqual([['van', 'letter', 'crate'], ['van'], undefined]);
    expect(facts).toContainEqual(['is_depot', 'depot']);
  });

  it('keeps names apart in the encoding that is named, and refuses to guess one', () => {
    const file = join(scratch(), 'all.pddl');
    writeFileSync(file, (DOMAIN + PROBLEM).replace('van - vehicle', 'van müller möller - vehicle'), 'latin1');
    expect(() => pddlWorld({ pddl: [file] })).toThrow(/not UTF-8/);
    expect(pddlWorld({ pddl: [file], encoding: 'latin1' }).reset(0).objects.vehicle).toEqual([
      'van',
      'müller',
      'möller',
    ]);
  });

  it.each([
    [{ 'a/p.pddl': PROBLEM }, /no domain is given/],
    [{ 'a/d.pddl': DOMAIN }, /no problem is given/],
    [{ 'a/d.pddl': DOMAIN, 'a/e.pddl': DOMAIN }, /a second domain/],
    [{ 'a/d.txt': DOMAIN }, /no \.pddl file/],
  ])('says what a folder lacks', (files, message) => {
    expect(() => pddlWorld({ pddl: [join(scratch(files), 'a')] })).toThrow(message);
  });
});
