import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import { readPopperBias } from '../../../src/rules/formats/popper-bias.js';
import { readPopperTask } from '../../../src/rules/formats/popper.js';

const read = (text) => readPopperBias({ text, file: 'bias.pl' });
const brief = (modes) => {
  return modes.map(
    ({ name, args, negated }) =>
      `${negated ? 'not ' : ''}${name}(${args.map(({ type, role }) => [role, type].join(' ').trim()).join()})`,
  );
};

test('any declarations, in any order and layout, are read back', () => {
  const argument = fc.record({ type: fc.constantFrom('list', 'int', 'in'), role: fc.constantFrom('in', 'out') });
  const mode = fc.record({
    name: fc.stringMatching(/^p[a-z_0-9]{0,4}$/),
    args: fc.array(argument, { minLength: 1, maxLength: 3 }),
  });
  const gap = fc.constantFrom('', ' ', '\r\n', '\t', ' % a. comment\n', '%* a.\n b *%');
  fc.assert(
    fc.property(
      fc.uniqueArray(mode, { minLength: 2, selector: ({ name }) => name }),
      gap,
      fc.boolean(),
      (modes, space, isReversed) => {
        const tuple = (items) => `(${items.join(`,${space}`)}${items.length === 1 ? ',' : ''})`;
        const statements = modes.flatMap(({ name, args }, index) => [
          `${index === 0 ? 'head' : 'body'}_pred(${name},${space}${args.length})`,
          `type(${name},${tuple(args.map(({ type }) => type))})`,
          `direction(${space}${name},${tuple(args.map(({ role }) => role))})`,
        ]);
        const { bias, warnings } = read(
          (isReversed ? statements.toReversed() : statements).map((text) => `${text}.${space}`).join(''),
        );
        expect(brief([...bias.head, ...bias.body]).sort()).toEqual(brief(modes).sort());
        expect(warnings).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});

test('rules, pools, ranges and constants list predicates as in clingo', () => {
  const { bias, warnings } = read(`#const n = 4. max_vars(n + 1). head_pred(f, 1).
    constant((red; blue), colour). banned(blue). arity(1..3).
    body_pred(P, 1) :- constant(P, _), not banned(P).
    type(P, (T,)) :- constant(P, T).
    body_pred(q, N) :- arity(N), N != 2.`);
  expect(brief(bias.body).sort()).toEqual(['q()', 'q(,,)', 'red(colour)']);
  expect([bias.maxVariables, warnings]).toEqual([5, []]);
});

test('flags switch features on, and all are off by default', () => {
  const declarations = 'head_pred(f,1). body_pred(p,2). type(p,(a,b)). max_clauses(3).';
  const off = { recursion: false, invention: false, negation: false, thresholds: false, maxClauses: undefined };
  expect(read(declarations).bias).toMatchObject(off);
  const { bias } = read(`${declarations} enable_recursion. enable_nepi. neg_bk((p,)). non_datalog. constant_type(b).`);
  expect(bias).toMatchObject({
    recursion: true,
    invention: true,
    negation: true,
    freeHeadVariables: true,
    maxClauses: 3,
  });
  expect(brief(bias.body)).toEqual(['p(a,b)', 'p(a,constant b)', 'not p(a,b)', 'not p(a,constant b)']);
});

test('both ways of asking for one variable of a type are honoured, and other rules are named', () => {
  const declarations = 'head_pred(f,1). body_pred(p,2). type(f,(ex,)). type(p,(ex,n)).\n';
  const counted = ':- clause(C),\n #count{V : var_type(C,V,ex)} != 1.';
  const pinned = 'bad_body(p, Vars) :- vars(_, Vars), Vars = (V0,_), V0 != 0.';
  for (const rule of [counted, pinned]) {
    expect(read(declarations + rule)).toMatchObject({ bias: { singleVariableTypes: ['ex'] }, warnings: [] });
  }
  expect(read(`${declarations}:- body_literal(0,p,_,_).\nenable_recusion.`).warnings).toEqual([
    'bias.pl:2:1: not honoured: :- body_literal(0,p,_,_).',
    'bias.pl:3:1: not honoured: enable_recusion.',
  ]);
});

test.each([
  ['head_pred(f,1)\nbody_pred(p,1).', 'bias.pl:2:1: syntax error: expected a full stop, found `body_pred`'],
  ['head_pred(f,1).\ntype(f,(a,b)).', 'bias.pl:2:1: f has 1 argument(s), unlike here: type(f,(a,b)).'],
  ['head_pred(f,1). direction(f,(up,)).', 'bias.pl:1:17: a direction is in, out or constant, not up'],
  ['max_body(many).', 'bias.pl:1:1: expected a whole number, found many'],
  ['body_pred(Parent,2).', 'bias.pl:1:1: expected a fact with no unbound variable'],
  ['n(1..999999999).', 'bias.pl:1:1: the rules of the bias do not settle'],
  ['n(a). n(s(s(s(X)))) :- n(X).', 'bias.pl:1:7: the rules of the bias do not settle before terms nest 100 deep'],
  ['a.\n%* b.', 'bias.pl:2:1: syntax error: this comment is never closed'],
  ['a("b).\nc("d").', 'bias.pl:1:3: syntax error: this " is not closed'],
  ['body_pred(p,9). type(p,(t,t,t,t,t,t,t,t,t)).\nconstant_type(t).', 'bias.pl:2:1: p has more than 8 arguments'],
])('%s is refused', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('examples are ground facts with a label', () => {
  const examples = (text) => readPopperTask({ examples: { text, file: 'exs.pl' } });
  const { positives, negatives } = examples('#title\n:- discontiguous pos/1.\npos(f([1])). neg(f(a)). pos(g).');
  expect([positives.map(printTerm), negatives.map(printTerm)]).toEqual([['f([1])', 'g'], ['f(a)']]);
  expect(() => examples('pos(f(a)).\npos(f(Ann)).')).toThrow('exs.pl:2:1: an example may hold no variables');
  expect(() => examples(`pos(f(${'a,'.repeat(16)}a)).`)).toThrow('exs.pl:1:1: an example may have 16 arguments');
  expect(() => examples('pos(f(a)).\nngg(f(b)).')).toThrow(
    'exs.pl:2:1: expected pos(...) or neg(...), found ngg(f(b))',
  );
});
