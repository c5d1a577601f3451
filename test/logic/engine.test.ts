import fc from 'fast-check';
import SWIPL from 'swipl-wasm';
import { beforeAll, describe, expect, it } from 'vitest';
import { BackgroundFault, ForeignNeeded } from '../../src/logic/fault.js';
import { Program } from '../../src/logic/program.js';
import { Query } from '../../src/logic/query.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { readClauses, readTerm } from '../../src/logic/syntax/reader.js';
import { list } from '../../src/logic/term.js';

let swipl;
let modules = 0;
beforeAll(async () => {
  swipl = await SWIPL({ arguments: ['-q'], printErr: () => {} });
});

/** The distinct answers to `r(X, Y)` in order, or 'error'. */
function oracle(text) {
  const module = `m${modules++}`;
  swipl.FS.writeFile(`/${module}.pl`, text);
  const { Text } = swipl.prolog
    .query(
      `load_files(${module}:'/${module}.pl', []),
       catch(findall([X, Y], distinct([X, Y], ${module}:r(X, Y)), L), _, L = error), format(atom(Text), '~k', [L])`,
    )
    .once();
  return readTerm(Text);
}

function ours(text, options = {}) {
  try {
    const answers = new Program(readClauses(text), options)
      .given([])
      .solve(new Query([readTerm('r(X, Y)')], ['X', 'Y']));
    return list(answers.map((answer) => list(answer)));
  } catch (error) {
    if (error instanceof ForeignNeeded) return undefined;
    if (error instanceof BackgroundFault) return 'error';
    throw error;
  }
}

const print = (term) => printTerm(term).replaceAll(/\b(_\w*|[A-Z]\w*)/g, '_');
const pick = (...items) => fc.constantFrom(...items);
const format = (template, ...parts) =>
  fc.tuple(...parts).map((values) => template.replaceAll(/\$(\d)/g, (_, i) => values[i]));
const lines = (line, maxLength) => fc.array(line, { minLength: 1, maxLength }).map((all) => all.join('\n'));
const agree = (programs, runs, compare = print, options = {}) =>
  fc.assert(
    fc.property(programs, (text) => {
      const answers = ours(text, options);
      fc.pre(answers !== undefined);
      expect(compare(answers)).toEqual(compare(oracle(text)));
    }),
    { seed: 1, numRuns: runs },
  );

describe('agrees with SWI-Prolog', () => {
  const constant = pick('a', 'b', 'c', '1', '2');
  const argument = fc.oneof({ weight: 4, arbitrary: pick('X', 'Y', 'Z') }, constant);
  const facts = (name) => lines(format(`${name}($0, $1).`, constant, constant), 30);

  it('on control, in the order of its answers', () => {
    const goal = (names) =>
      fc.letrec((tie) => ({
        goal: fc.oneof(
          { maxDepth: 2 },
          format('$0($1, $2)', pick(...names), argument, argument),
          format('$0($1, $2)', pick(...names, '=', '\\=', '==', '\\=='), argument, argument),
          pick('!', 'var(X)', 'atom(Y)', 'true'),
          format('($0 $1 $2)', tie('goal'), pick(',', ',', ';', '->'), tie('goal')),
          format('($0 -> $1 ; $2)', tie('goal'), tie('goal'), tie('goal')),
          format('$0(($1))', pick('\\+', 'once', 'ignore'), tie('goal')),
          format('findall(Z, ($0), Y)', tie('goal')),
          format('forall(($0), ($1))', tie('goal'), tie('goal')),
        ),
      })).goal;
    const rules = (name, names) =>
      lines(
        fc.oneof(
          format(`${name}(X, $0) :- $1.`, argument, goal(names)),
          format(`${name}($0, $1).`, argument, argument),
        ),
        3,
      );
    agree(format('$0\n$1\n$2', facts('e'), rules('p', ['e']), rules('r', ['e', 'p'])), 400);
  });

  it('on tabled mutual recursion, and its negation', () => {
    const name = pick('e', 'p', 'q');
    const body = fc.oneof(
      format('$0(X, Z), $1(Z, Y)', name, name),
      format('$0(Y, X)', name),
      format('e(X, Z), $0(Y, Z)', name),
    );
    const rules = (head) => lines(format(`${head}(X, Y) :- $0.`, body), 3);
    const top = pick('p(X, Y)', 'e(X, _), q(X, Y)', 'e(X, Y), \\+ p(Y, X)', 'e(_, Y), p(X, Y), \\+ q(X, _)');
    const text = format(
      ':- table p/2, q/2.\n$0\n$1\n$2\nr(X, Y) :- $3.',
      lines(format('e($0, $1).', constant, constant), 6),
      rules('p'),
      rules('q'),
      top,
    );
    agree(text, 300, (answers) => answers.items.map(print).sort());
  });

  it('on arithmetic', () => {
    const { expression } = fc.letrec((tie) => ({
      expression: fc.oneof(
        { maxDepth: 2 },
        pick(
          '0',
          '1',
          '2',
          '7',
          '-3',
          '2.0',
          '0.5',
          '-2.5',
          '9007199254740993',
          'a',
          '0.0',
          '-0.0',
          'inf',
          '[a]',
          '[1+2]',
        ),
        format('($0 $1 $2)', tie('expression'), pick('+', '-', '*', '/', '//', 'mod', 'rem', 'div'), tie('expression')),
        format('$0($1, $2)', pick('min', 'max', 'gcd'), tie('expression'), tie('expression')),
        format(
          '$0($1)',
          pick('abs', 'sign', 'round', 'truncate', 'floor', 'ceiling', 'sqrt', 'float', '-'),
          tie('expression'),
        ),
        format('($0 $1 $2)', pick('2', '3', '2.0'), pick('**', '^'), pick('0', '2', '70', '0.0')),
      ),
    }));
    const comparison = pick('<', '>', '=<', '>=', '=:=', '=\\=');
    agree(
      format(
        'r(X, Y) :- X is $0, (X $1 $2 -> Y = yes ; Y = no).',
        expression,
        comparison,
        pick('2', '0.5', '2.0', '0', '9007199254740992.0'),
      ),
      500,
    );
  });

  it('on lists and the order of terms', () => {
    const item = pick('1', '2', '-1', '1.0', 'a', 'f(a)', '1+1', '"s"', '[]', '[1]', "'😀'", "'ﬁ'");
    const term = fc.oneof(
      pick('X', 'Y'),
      item,
      fc.array(item, { maxLength: 4 }).map((items) => `[${items.join()}]`),
    );
    const two = pick(
      ...'member memberchk length reverse last msort sort sum_list max_list min_list @< @>= own'.split(' '),
    );
    const three = pick('append', 'nth0', 'nth1', 'select', 'between', 'intersection', 'subtract');
    const own = 'own([], []).\nown([H|T], [g(H)|U]) :- nonvar(T), own(T, U).';
    const whole = pick('X', '0', '1', '2');
    const goal = fc.oneof(
      format('succ($0, $1)', whole, whole),
      format('aggregate_all($0, member(Z, $1), X)', pick('count', 'sum(Z)', 'max(Z)', 'min(Z)'), term),
      format('$0($1, $2)', two, term, term),
      format('$0($1, $2, $3)', three, term, term, term),
    );
    agree(format(`${own}\nr(X, Y) :- $0.`, goal), 900);
  });
});

describe('a database', () => {
  const holds = (database, text) => database.holds(new Query([readTerm(text)]));

  it('sees its own facts alone, and open predicates as false', () => {
    const program = new Program(readClauses('above(X, Y) :- above(X, Z), on(Z, Y). above(X, Y) :- on(X, Y).'), {
      open: ['on/2'],
    });
    const query = new Query([readTerm('above(a, X)')], ['X']);
    expect(program.given(['on(a, b)', 'on(b, 0.25)'].map(readTerm)).solve(query)).toEqual([['b'], [0.25]]);
    expect(program.given([]).solve(query)).toEqual([]);
    expect(program.tabled).toEqual(['above/2']);
  });

  it('recurses deeper than the JavaScript stack', () => {
    const program = new Program(readClauses('down(0) :- !. down(N) :- M is N - 1, down(M), true.'));
    expect(holds(program.given([]), 'down(100000)')).toBe(true);
  });

  it('reports a loop or an error, also under negation', () => {
    const database = new Program(readClauses('loop(X) :- loop(X). bad(X) :- X > 1.'), { tabled: [] }).given([]);
    expect(() => holds(database, '\\+ loop(a)')).toThrow(/inference limit/);
    expect(() => holds(database, '\\+ bad(a)')).toThrow(BackgroundFault);
    expect(holds(database, 'bad(2)')).toBe(true);
  });

  it('calls the control predicates that a program may define, and does', () => {
    const program = new Program(readClauses('not(a). ignore(c).'), { open: ['forall/2'] });
    const database = program.given([readTerm('forall(b, x)')]);
    expect(holds(database, 'not(a), \\+ not(fail), \\+ ignore(d), forall(b, _)')).toBe(true);
  });

  it('needs no full Prolog for the zeros and infinities that physics meets', () => {
    const goals =
      'max(0, min(1, -0.0)) =:= 0, 0.0 is sign(-0.0), 0 is round(-0.0), 3 is min(inf, 3), 0.0 is 0.0 ** 0.5';
    expect(holds(new Program(readClauses(`p :- ${goals}.`)).given([]), 'p')).toBe(true);
  });

  it('counts the work within a step, and the inferences of a full Prolog', () => {
    const program = new Program(
      readClauses('slow(_) :- findall(X, between(1, 200, X), L), between(1, 100, _), msort(L, _), fail.'),
    );
    expect(program.given([]).answers('slow/1', [0], { steps: 5000 }).fault?.kind).toBe('limit');
    let asked = 0;
    program.foreign = { answers: () => (asked++, { answers: [], inferences: 900_000 }) };
    expect(() => holds(program.given([]), 'between(1, 1000, X), other(X)')).toThrow(/inference limit/);
    expect(asked).toBe(3);
  });

  it('asks a full Prolog once for each distinct call that needs one', () => {
    const program = new Program(readClauses('size(A, N) :- atom_length(A, N). small(1).'));
    expect([program.needsForeign(['size/2']), program.needsForeign(['small/1'])]).toEqual([true, false]);
    expect(() => holds(program.given([]), 'size(a, N)')).toThrow(ForeignNeeded);
    const asked = [];
    program.foreign = { answers: (goal) => (asked.push(goal), { answers: [[goal.args[0], goal.args[0].length]] }) };
    expect(holds(program.given([]), 'size(ab, N), size(ab, M), size(c, K), small(K), N == M')).toBe(true);
    expect(asked.map(print)).toEqual(['size(ab, _)', 'size(c, _)']);
  });

  it('is extended without changing the program that it extends', () => {
    const program = new Program(readClauses('p(a).'));
    const extended = program.extended(readClauses('p(b). q(X) :- p(X).'));
    expect([holds(extended.given([]), 'q(a), q(b)'), holds(program.given([]), 'p(b)')]).toEqual([true, false]);
  });
});
