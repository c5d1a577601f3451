import fc from 'fast-check';
import { expect, it } from 'vitest';
import { symbolicWorld } from '../../../bench/insight/worlds/index.js';
import { readClauses } from '../../../src/logic/syntax/reader.js';
import { recall } from '../../../src/theory/insights/history/recall.js';
import type { Trail } from '../../../src/theory/laws/experience.js';
import type { Concept } from '../../../src/theory/theory.js';
import { meaningOf, walk } from './walk.js';

function concept(text: string, arity = 1): Concept {
  return { name: 'p', sorts: Array(arity).fill('block'), origin: 'history', clauses: readClauses(text) };
}

it.each([
  concept('p(X) :- seen(_, F), arg(_, F, X), seen(T, block(X, _, _)), \\+ seen(T, F).'),
  concept('p(X) :- seen(_, F), arg(_, F, X), seen(T, _), \\+ seen(T, F).'),
  concept('p(X) :- did(T, lift(X)), succ(T, U), seen(U, held(X)), \\+ seen(T, held(X)).'),
  concept('p(X, Y) :- did(T, stack(Y)), seen(T, held(X)), succ(T, U), seen(T, held(X)), \\+ seen(U, held(X)).', 2),
])('recalls step by step what SWI-Prolog derives from the whole history (%#)', async (definition) => {
  const holds = await meaningOf([definition], ['seen/2', 'did/2']);
  const property = fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 25 }), async (seed, steps) => {
    const { evidence, language, text } = await walk(symbolicWorld('blocks'), steps, seed);
    const { states, actions } = evidence[0].trail;
    const growing: Trail = { states: [states[0]], actions: [] };
    for (const [time, action] of actions.entries()) {
      recall([definition], growing, language);
      growing.actions.push(action);
      growing.states.push(states[time + 1]);
    }
    const history = [
      ...states.flatMap((state, time) => state.atoms().map((fact) => `seen(${time}, ${text(fact)})`)),
      ...actions.map((action, time) => `did(${time}, ${text(action)})`),
    ];
    const recalled = recall([definition], growing, language).map(({ row }) =>
      row.map((symbol) => language.symbols.term(symbol) as string).join('-'),
    );
    expect(recalled.sort()).toEqual(holds(history));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

it('reads a trail again once it has been corrected', async () => {
  const definition = concept('p(X) :- seen(_, held(X)).');
  const { evidence, language } = await walk(symbolicWorld('blocks'), 30);
  const { trail } = evidence[0];
  expect(recall([definition], trail, language)).not.toEqual([]);
  trail.states.forEach((state, time) => (trail.states[time] = state.changed([], state.atoms())));
  expect(recall([definition], trail, language)).toEqual([]);
});
