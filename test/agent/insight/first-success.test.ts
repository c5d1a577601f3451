import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Belief } from '../../../src/agent/insight/first-success/belief.js';
import { Random } from '../../../src/logic/random.js';
import { discover } from '../../../src/runs/discover.js';
import { scratch } from '../../command.js';

describe('a belief about an action that has never worked', () => {
  it('loses hope in what has failed, and keeps it for what has not been tried', () => {
    const features = ['p/1', 'q/1', 'r/1'].map((predicate) => ({ predicate, positions: [0] }));
    const [belief, random] = [new Belief(features, 1), new Random(1)];
    belief.favour(new Map(features.map(({ predicate }) => [predicate, 1])), []);
    const chances = () => [0b001, 0b011, 0b100].map((held) => belief.chance(held, random));
    const before = chances();
    belief.failedWith(0b011);
    const [part, same, other] = chances();
    expect(before[1]).toBeGreaterThan(before[0]);
    expect(same).toBe(0);
    expect(part).toBeLessThan(before[0] / 10);
    expect(other).toBeGreaterThan(before[2]);
  });
});

describe('the agent', () => {
  it('gets a chain of actions to work where fewer than one choice in a thousand does', async () => {
    const names = (initial) => Array.from({ length: 12 }, (_, i) => `${initial}${i}`);
    const each = (fact) =>
      names('')
        .map((_, i) => fact(i, (i * 5 + 1) % 12))
        .join(' ');
    const folder = scratch({
      'forge.pddl': `
        (define (domain forge) (:types ore oven mould)
          (:predicates (raw ?o - ore) (suits ?o - ore ?v - oven) (in ?o - ore ?v - oven) (hot ?v - oven)
                       (feeds ?v - oven ?m - mould) (cast ?o - ore ?m - mould))
          (:action charge :parameters (?o - ore ?v - oven) :precondition (and (raw ?o) (suits ?o ?v))
            :effect (and (not (raw ?o)) (in ?o ?v)))
          (:action fire :parameters (?v - oven ?o - ore) :precondition (in ?o ?v) :effect (hot ?v))
          (:action pour :parameters (?m - mould ?o - ore ?v - oven) :precondition (and (in ?o ?v) (hot ?v) (feeds ?v ?m))
            :effect (and (not (in ?o ?v)) (cast ?o ?m))))
        (define (problem one) (:domain forge)
          (:objects ${names('o').join(' ')} - ore ${names('v').join(' ')} - oven ${names('m').join(' ')} - mould)
          (:init ${each((i, j) => `(raw o${i}) (suits o${i} v${j}) (feeds v${j} m${i})`)})
          (:goal (and ${each((i) => `(cast o${i} m${i})`)})))`,
    });
    const { knowledge } = await discover({ pddl: [join(folder, 'forge.pddl')] }, { seed: 1, steps: 15 });
    expect(new Set(knowledge.theory.laws.map(({ action }) => action.name))).toEqual(
      new Set(['charge', 'fire', 'pour']),
    );
  });
});
