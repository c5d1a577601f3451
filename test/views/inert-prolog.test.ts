import { expect, test } from 'vitest';
import { priorKnowledgeOf } from '../../src/agent/prior-knowledge.js';
import { inertText } from '../../src/views/inert-prolog.js';
import { backgroundSection, theoryText } from '../../src/views/prolog-text.js';
import { consult } from '../consult.js';

/** What a world could do in the user's Prolog, it would do here. */
const RUN = 'flag(ran, _, 1)';
/** Each of these runs its goal when SWI-Prolog loads it as it stands. */
const ACTIVE = [
  `:- ${RUN}.`,
  `?- ${RUN}.`,
  `:- dynamic(a/1), ${RUN}.`,
  `:- initialization(${RUN}).`,
  `:- if(${RUN}).\n:- endif.`,
  `term_expansion(trap, (:- ${RUN})).\ntrap.`,
  `term_expansion --> { ${RUN}, fail }.\na.`,
  `term_expansion(_, _), ${RUN}, fail => true.\nterm_expansion(_, _) => fail.\na.`,
  `system:term_expansion(trap, (:- ${RUN})).\ntrap.`,
  `system:(goal_expansion(trap, _) :- ${RUN}, fail).\na :- trap.`,
  `style_check(_) :- ${RUN}.\n:- style_check(-singleton).`,
];

test('what would run when it is loaded is left out', async () => {
  const { answers, load } = await consult('');
  const runs = (text, module) => (load(module, text), answers('flag(ran, X, 0)')[0] === '1');
  expect(ACTIVE.filter((text, i) => runs(inertText(text), `inert${i}`))).toEqual([]);
  expect(ACTIVE.filter((text, i) => !runs(text, `active${i}`))).toEqual([]);
});

test('plain text keeps its layout and comments, and text that readers could differ on is written anew', () => {
  const plain = ":- use_module(library(lists)).\n% It's 80 °C.\nhot(P) :-  heat(P, 'Very high'), \\+ wet(P).";
  expect(inertText(plain)).toBe(plain);
  expect(inertText("a(0'a). /* b. */ c('\\x41\\').\nend_of_file.\n:- halt.")).toBe("a(97).\nc('A').");
  expect(inertText(":- use_module(library('../../x')).")).toMatch(/^% Left out/);
});

test('a background that computes its clauses keeps its meaning', async () => {
  const background = `
    :- op(700, xfx, beside).
    :- table linked/2.
    :- forall(between(1, 3, N), (M is N + 1, assertz(N beside M))), ${RUN}.
    linked(A, B) :- A beside B.
    linked(A, C) :- linked(A, B), B beside C.
    word --> [go].
    ahead(B) :- at(A), linked(A, B), phrase(word, [go]).`;
  const prior = await priorKnowledgeOf({
    protocol: 1,
    name: 'w',
    predicates: { at: ['number'] },
    actions: {},
    background,
  });
  const { messages, answers } = await consult(theoryText(prior, [':- dynamic at/1.', backgroundSection(prior)]));
  expect([messages, answers('flag(ran, X, X)')]).toEqual([[], ['0']]);
  expect(answers('ahead(X)', ['at(2)']).sort()).toEqual(['3', '4']);
});
