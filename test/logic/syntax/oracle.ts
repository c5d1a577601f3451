import start from 'swipl-wasm';
import fc from 'fast-check';
import { list } from '../../../src/logic/term.js';

const { prolog, FS } = await start({ arguments: ['-q'], print() {}, printErr() {} });

// Describes a term as nested lists, so that no part of our reader or printer stands between it and the test.
const ORACLE = String.raw`
:- module(oracle, []).
:- set_module(base(system)).
:- dynamic complaint/0.
read_shape(Codes, Shape) :-
    string_codes(Text, Codes),
    catch(term_string(Term, Text, [module(oracle)]), error(syntax_error(_), _), fail),
    term_variables(Term, Variables),
    shape(Variables, Term, Shape).
shape(Vs, T, [variable, I]) :- var(T), !, nth0(I, Vs, V), V == T, !.
shape(_, T, [nil]) :- T == [], !.
shape(_, T, [integer, A]) :- integer(T), !, atom_number(A, T).
shape(_, T, [float, A]) :- float(T), !, format(atom(A), '~w', [T]).
shape(_, T, [text, Cs]) :- string(T), !, string_codes(T, Cs).
shape(_, T, [atom, Cs]) :- atom(T), !, atom_codes(T, Cs).
shape(Vs, T, [compound, Cs, Shapes]) :- compound_name_arguments(T, N, As), atom_codes(N, Cs), maplist(shape(Vs), As, Shapes).
complains(File) :-
    retractall(complaint),
    setup_call_cleanup(
        asserta((user:message_hook(_, Kind, _) :- memberchk(Kind, [warning, error]), assertz(oracle:complaint)), Hook),
        load_files(File:File, []),
        erase(Hook)),
    complaint.
`;
FS.writeFile('/oracle.pl', ORACLE);
prolog.call("consult('/oracle.pl')");

export const ask = (goal, input = {}) => prolog.query(goal, input).once();
const codes = (text) => Array.from(text, (character) => character.codePointAt(0));
const floats = (shape) => {
  if (shape[0] === 'float')
    return ['float', Number(shape[1].replace('1.0Inf', 'Infinity').replace(/^(-?)inf/, '$1Infinity'))];
  return shape[0] === 'compound' ? ['compound', shape[1], shape[2].map(floats)] : shape;
};

/** What SWI-Prolog reads the text as, or nothing if it refuses it. */
export function swiShape(text) {
  const { success, Shape } = ask('oracle:read_shape(Codes, Shape)', { Codes: codes(text) });
  return success ? floats(Shape) : undefined;
}

export function shapeOf(term, variables = []) {
  const within = (part) => shapeOf(part, variables);
  if (typeof term === 'string') return ['atom', codes(term)];
  if (typeof term === 'bigint' || Number.isSafeInteger(term)) return ['integer', String(term)];
  if (typeof term === 'number') return ['float', term];
  if (term.kind === 'float') return ['float', term.value];
  if (term.kind === 'text') return ['text', codes(term.value)];
  if (term.kind === 'compound') return ['compound', codes(term.name), term.args.map(within)];
  if (term.kind === 'variable') {
    if (!variables.includes(term.name)) variables.push(term.name);
    return ['variable', variables.indexOf(term.name)];
  }
  if (term.items.length === 0) return ['nil'];
  return ['compound', codes('[|]'), [within(term.items[0]), within(list(term.items.slice(1), term.tail))]];
}

let files = 0;

/** Whether loading the text gives any warning or error. */
export function complains(text) {
  const File = `/file${files++}.pl`;
  FS.writeFile(File, text);
  return ask('oracle:complains(File)', { File }).success === true;
}

const operators =
  ':- --> , ; -> \\+ = is < + - * / ^ ** : | dynamic mod \\ $ # := {} [] ! . =.. /* % end_of_file'.split(' ');
const name = fc.oneof(
  fc.constantFrom('a', 'b', 'Up', '_', '', ' ', "it's", '\\'),
  fc.constantFrom(...operators),
  fc.string({ unit: 'binary', maxLength: 3 }),
);

export const terms = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      name,
      fc.integer({ min: -3, max: 3 }),
      fc.double().map((value) => (Number.isSafeInteger(value) ? { kind: 'float', value } : value)),
      fc.bigInt({ min: 2n ** 53n, max: 2n ** 70n }),
      name.map((value) => ({ kind: 'text', value })),
      fc.constantFrom('X', 'Y', '_Z').map((variable) => ({ kind: 'variable', name: variable })),
    ),
    {
      weight: 3,
      arbitrary: fc.record({
        kind: fc.constant('compound'),
        name: name.filter((text) => text !== '.'),
        args: fc.array(tie('term'), { minLength: 1, maxLength: 3 }),
      }),
    },
    fc
      .tuple(fc.array(tie('term'), { maxLength: 3 }), fc.option(tie('term'), { nil: undefined, freq: 2 }))
      .map(([items, tail]) => list(items, tail)),
  ),
})).term;
