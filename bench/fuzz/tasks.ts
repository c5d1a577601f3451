import { Program } from '../../src/logic/program.js';
import { printClause } from '../../src/logic/syntax/printer.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { readAlephTask } from '../../src/rules/formats/aleph.js';
import { readLabelled } from '../../src/rules/formats/examples.js';
import { readPopperBias } from '../../src/rules/formats/popper-bias.js';
import type { Source } from '../../src/rules/formats/source.js';
import type { Reader } from './fuzz.js';

const PROLOG = [
  String.raw`#!/usr/bin/env swipl
edge(a, 1).
edge(b, f(2)).
n([0'a, 0x1F, 2'101, -1.5e3, 1_000, 1.0Inf | T], T). /* a /* nested */ note */
'Big name'('it''s\n\x41\', "text", ${'`codes`'}, {x}, été).
`,
  String.raw`:- op(700, xfx, [on, under]), op(200, xf, ok).
:- use_module(library(clpfd)).
:- set_prolog_flag(double_quotes, codes).
a on b ok. % a note
p(X, Y) :- X #= Y + 1, \+ (q(X, _) ; - X > 2 -> !, Y), findall(Z, "z" = Z, [_|_]).
`,
];

const POPPER_BIAS = [
  `head_pred(f,2). body_pred(p,2). body_pred(q,1).
type(f,(list,n)). type(p,(list,n)). type(q,(n,)).
direction(f,(in,out)). direction(p,(in,out)).
max_vars(5). max_clauses(2). enable_recursion. neg_bk((q,)). constant_type(n).
:- clause(C), #count{V : var_type(C,V,list)} != 1.
`,
  `#const n = 4. %* a note *%
max_body(n + 1). head_pred("f",1). % another
c((red; blue), colour). no(blue). arity(1..3).
body_pred(P,1) :- c(P,_), not no(P).
type(P,(T,)) :- c(P,T).
body_pred(q,N) :- arity(N), N != 2, M = N - 1.
bad_body(q, Vs) :- vars(_, Vs), Vs = (V,_), V != 0.
`,
];

const POPPER_EXAMPLES = [
  ':- discontiguous pos/1.\npos(f([1, 2], a)).\nneg(f([], "b")).\npos(g).\n',
  ':- [more].\nn(1).\npos(f(X)) :- n(X).\nneg(f(0)).\n',
];

const ALEPH = [
  `:- use_module(library(aleph)).
:- if(current_predicate(use_rendering/1)).
:- endif.
:- modeh(1, t(+car)), modeb(*, not(p(+car, #int, red))).
:- mode(1, +list = [-any|-list]).
:- determination(t/1, p/3). :- set(clauselength, 4).
:- begin_bg. :- consult('more.pl'). p(a, 1, red). :- end_bg.
:- begin_in_pos. t(a). :- end_in_pos.
:- begin_in_neg. t(b). :- end_in_neg.
`,
  ':- modeh(1, t(+n))?\n:- modeb(1, q(-n))?\n:- set(c, 2)?\nprune(C) :- long(C).\nq(1).\nt(1).\n:- t(2).\n',
  ':- dynamic q/1.\nq(1).\npos(t(1)).\nneg(t(2)).\n',
];

/** A file that may consult `more.pl`, which consults itself. */
function source(text: string, file: string): Source {
  return { text, file, neighbour: (path) => (path === 'more.pl' ? source(':- [more].', path) : undefined) };
}

export const TASK_READERS: readonly Reader[] = [
  {
    name: 'prolog',
    samples: PROLOG,
    read(text, file) {
      const clauses = readClauses(text, file);
      return [new Program(clauses), clauses.map(printClause)];
    },
  },
  { name: 'popper-bias', samples: POPPER_BIAS, read: (text, file) => readPopperBias({ text, file }) },
  { name: 'popper-examples', samples: POPPER_EXAMPLES, read: (text, file) => readLabelled(source(text, file)) },
  { name: 'aleph', samples: ALEPH, read: (text, file) => readAlephTask(source(text, file)) },
];
