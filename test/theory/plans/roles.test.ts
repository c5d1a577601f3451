import { describe, expect, it } from 'vitest';
import { discover } from '../../../src/runs/discover.js';
import { skillsAmong, subplansIn } from '../../../src/theory/plans/skills.js';
import { roleIn } from '../../../src/theory/plans/roles.js';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import { tool } from '../../../src/worlds/physics/tool.js';
import { consult } from '../../consult.js';
import { modelled } from '../../planning/worlds.js';

describe('skills', () => {
  const { simulator, atoms } = modelled('has/1', '');
  const signature = { actions: new Map([['paint/2', ['thing', '#colour']]]), perceived: new Map() };
  const setting = { signature, symbols: simulator.language.symbols, nameFor: (wanted) => wanted };
  const step = (action, goal, serves) => ({
    action: atoms(action)[0],
    goals: [{ fact: atoms(goal)[0], added: true }],
    serves,
  });
  const job = (thing, at) => [
    step(`find(${thing}).`, `found(${thing}).`, [at + 1]),
    step(`take(${thing}).`, `has(${thing}).`, [at + 2]),
    step(`paint(${thing}, red).`, `dry(${thing}).`, []),
  ];

  it('have parameters, score as in the talk, and leave out what a better one covers', () => {
    const subplans = subplansIn([[...job('a', 0), ...job('b', 3)], job('c', 0)], setting);
    expect(subplans.map(({ steps }) => steps.length)).toEqual([3, 2, 2]);
    const [{ head, steps, count, score }, ...others] = skillsAmong(subplans, setting);
    expect([head, ...steps.map(({ action }) => action)].map(printTerm)).toEqual([
      'achieve_dry(A)',
      'find(A)',
      'take(A)',
      'paint(A, red)',
    ]);
    expect([count, score, others]).toEqual([3, 3 * (3 - 1) - 3, []]);
    expect(roleIn(subplans, setting)).toBeUndefined();
  });

  it('are not made of what occurs once', () => expect(subplansIn([job('a', 0)], setting)).toEqual([]));
});

describe('the world tool', () => {
  it('lets a block out of a tunnel only when another is pushed in', () => {
    const world = tool(3);
    const { facts } = world.reset(1);
    const [[, stuck, tunnel], [, spare, lane]] = ['inside', 'before'].map((name) =>
      facts.find(([own]) => own === name),
    );
    const after = (...actions) => actions.map((action) => world.step(action).facts).at(-1);
    expect(after(['go', tunnel], ['pick', stuck], ['push', stuck])).toContainEqual(['inside', stuck, tunnel]);
    const end = after(['go', lane], ['pick', spare], ['go', tunnel], ['put', spare], ['push', spare]);
    expect(end).toEqual(
      expect.arrayContaining([
        ['beyond', stuck],
        ['inside', spare, tunnel],
      ]),
    );
    expect(world.scenario.tools).toEqual([spare]);
    world.close();
  });

  it('leads the agent to an object that is in an action but not in its goals', async () => {
    const { knowledge, theory } = await discover('tool', { seed: 1 });
    const { predicate, bitsBefore, bitsAfter } = knowledge.theory.insights.find(({ origin }) => origin === 'plans');
    expect(bitsAfter).toBeLessThan(bitsBefore);
    const { answers, messages } = await consult(theory);
    const plan = '[go(l)-[facing(l)], pick(s)-[\\+ before(s, l)], push(a)-[beyond(b)]]';
    expect([answers(`${predicate.split('/')[0]}(X, ${plan})`), messages]).toEqual([['a'], []]);
  });
});
