import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Budget } from '../../src/logic/budget.js';
import { canonicalClause } from '../../src/logic/canonical.js';
import { Program } from '../../src/logic/program.js';
import { Query } from '../../src/logic/query.js';
import { Random } from '../../src/logic/random.js';
import { printClause, printTerm } from '../../src/logic/syntax/printer.js';
import { readClauses, readTerm } from '../../src/logic/syntax/reader.js';
import { learnRules } from '../../src/rules/learn-rules.js';
import { ClauseSearch } from '../../src/rules/search/clause-search.js';
import { Sample } from '../../src/rules/search/sample.js';
import { buildProblem } from '../../src/rules/space/build.js';
import { Meter } from '../../src/rules/space/meter.js';
import { clauseOf } from '../../src/rules/space/printing.js';

const PLAIN = { recursion: false, invention: false, negation: false, thresholds: false, freeHeadVariables: false };
const ROLES = { '+': 'in', '-': 'out', '#': 'constant' };
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const keys = (clauses) => clauses.map((clause) => canonicalClause(clause).key).sort();

/** Reads `p +a -b`. */
function mode(text) {
  const [name, ...args] = text.split(' ');
  return {
    name,
    args: args.map((arg) => (arg[0] in ROLES ? { role: ROLES[arg[0]], type: arg.slice(1) } : { type: arg })),
  };
}

function taskOf(background, positives, negatives, bias) {
  const program = new Program(readClauses(background), { tabled: [] });
  return { background: program, positives: positives.map(readTerm), negatives: negatives.map(readTerm), bias };
}

function labelled(background, examples, bias) {
  const [positives, negatives] = [true, false].map((sign) =>
    examples.filter(([, holds]) => holds === sign).map(([goal]) => goal),
  );
  return taskOf(background, positives, negatives, bias);
}

const expectProgram = (result, text) => expect(keys(result.clauses)).toEqual(keys(readClauses(text)));

describe('learns', () => {
  const items = upTo(60).map((i) => ({
    name: `i${i}`,
    colour: ['red', 'green', 'blue'][i % 3],
    weight: ((i * 7) % 20) * 10,
  }));
  const facts = items
    .map(({ name, colour, weight }) => `colour(${name}, ${colour}). weight(${name}, ${weight}).`)
    .join('\n');
  const about = (holds) => items.map((item, i) => [`f(${item.name})`, holds(item, i)]);

  it('a constant and a range, with each end in the middle of its gap', () => {
    const task = labelled(
      facts,
      about(({ colour, weight }) => colour !== 'red' && weight > 50 && weight < 150),
    );
    expectProgram(learnRules(task), 'f(A) :- \\+ colour(A, red), weight(A, B), B >= 55, B =< 145.');
  });

  it('the constant of a comparison that the background defines', () => {
    const bias = {
      ...PLAIN,
      head: [mode('f +item')],
      body: ['weight +item -number', 'gteq +number #number'].map(mode),
    };
    const task = labelled(
      `${facts} gteq(X, Y) :- X >= Y.`,
      about(({ weight }) => weight >= 70),
      bias,
    );
    const result = learnRules(task);
    expectProgram(result, 'f(A) :- weight(A, B), gteq(B, 70).');
    expect(result.faults).toEqual([]);
  });

  it('from noisy labels, without a clause for each wrong one', () => {
    const result = learnRules(
      labelled(
        facts,
        about(({ colour }, i) => (colour === 'red') !== (i % 13 === 1)),
      ),
      { noisy: true },
    );
    expectProgram(result, 'f(A) :- colour(A, red).');
    expect(result.score).toEqual({ truePositives: 19, falseNegatives: 4, trueNegatives: 36, falsePositives: 1 });
  });

  it("with Aleph's modes: a constant in the head, and a structured argument", () => {
    const head = [mode('kind +item #class')];
    const classes = items.flatMap(({ name, colour }) =>
      ['warm', 'cold'].map((kind) => [`kind(${name}, ${kind})`, (kind === 'warm') === (colour === 'red')]),
    );
    expectProgram(
      learnRules(labelled(facts, classes, { ...PLAIN, head, body: [mode('colour +item #colour')], maxBody: 1 })),
      'kind(A, warm) :- colour(A, red). kind(A, cold) :- colour(A, green). kind(A, cold) :- colour(A, blue).',
    );
    const cell = {
      structure: {
        term: readTerm('[H|T]'),
        parts: { H: { type: 'item', role: 'in' }, T: { type: 'list', role: 'in' } },
      },
    };
    const heads = [mode('mem +item +list'), { name: 'mem', args: [{ type: 'item', role: 'in' }, cell] }];
    const task = taskOf(
      '',
      ['mem(1, [1])', 'mem(2, [3, 2])', 'mem(4, [5, 6, 7, 4, 8])', 'mem(9, [1, 2, 9])'],
      ['mem(1, [2])', 'mem(3, [1, 2])', 'mem(1, [])'],
      {
        ...PLAIN,
        head: heads,
        body: [],
        recursion: true,
        freeHeadVariables: true,
      },
    );
    expectProgram(learnRules(task), 'mem(A, [A|_]). mem(A, [_|T]) :- mem(A, T).');
  });

  it('the smallest recursion over a list, where the same literal could go in either clause', () => {
    const background = 'tail([_|T], T). head([H|_], H). empty([]). even(N) :- 0 is N mod 2.';
    const bias = {
      ...PLAIN,
      recursion: true,
      head: [mode('f +list')],
      body: ['tail +list -list', 'head +list -item', 'empty -list', 'even +item'].map(mode),
    };
    const task = taskOf(
      background,
      ['f([2, 4])', 'f([6, 2, 8, 4, 4])', 'f([8, 2, 6])'],
      ['f([1, 2])', 'f([2, 4, 6, 8, 3])', 'f([2, 4, 3, 2])'],
      bias,
    );
    expectProgram(learnRules(task), 'f(L) :- empty(L). f(L) :- head(L, H), even(H), tail(L, T), f(T).');
  });

  it('a shared definition where that shortens the program', () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'g'];
    const has = (i, name) => ((i >> names.indexOf(name)) & 1) === 1;
    const background = upTo(64)
      .flatMap((i) => names.filter((name) => has(i, name)).map((name) => `${name}(x${i}).`))
      .join(' ');
    const examples = upTo(64).map((i) => [`f(x${i})`, (i & 7) === 7 && i > 7]);
    const result = learnRules(labelled(background, examples, { ...PLAIN, invention: true }), {
      budget: new Budget(2_000_000),
    });
    expectProgram(result, 'f(X) :- a(X), b(X), c(X), inv1(X). inv1(X) :- d(X). inv1(X) :- e(X). inv1(X) :- g(X).');
  });

  it('a rule that only one of very many examples shows', () => {
    const background =
      upTo(3000)
        .map((i) => `${i % 2 ? 'odd' : 'even'}(n${i}).`)
        .join(' ') + ' lucky(n1778). lucky(n1).';
    const task = labelled(
      background,
      upTo(3000).map((i) => [`f(n${i})`, i % 2 === 1 || i === 1778]),
      PLAIN,
    );
    expectProgram(learnRules(task), 'f(A) :- odd(A). f(A) :- lucky(A).');
  });
});

it('proves smallest only what a search of every program finds smallest', () => {
  const things = ['a', 'b', 'c', 'd', 'e', 'g'];
  const pairs = things.flatMap((x) => things.map((y) => `r(${x}, ${y})`));
  const literals = [
    'p(A)',
    'q(A)',
    'p(B)',
    'q(B)',
    'p(C)',
    'q(C)',
    ...['A', 'B', 'C'].flatMap((x) => ['A', 'B', 'C'].map((y) => `r(${x}, ${y})`)),
  ];
  const bodies = literals.reduce(
    (all, next) => all.concat(all.filter(({ length }) => length < 3).map((body) => body.concat(next))),
    [[]],
  );
  const queries = bodies
    .filter((body) => body.join().includes('A'))
    .map((body) => new Query(readClauses(`f(A) :- ${body.join()}.`)[0].body, ['A']));
  const some = (name) =>
    fc.subarray(
      things.map((thing) => `${name}(${thing})`),
      { minLength: 1 },
    );
  const bias = { ...PLAIN, head: [mode('f t')], body: ['p t', 'q t', 'r t t'].map(mode), maxBody: 3, maxVariables: 3 };
  fc.assert(
    fc.property(
      some('p'),
      some('q'),
      fc.subarray(pairs, { minLength: 4, maxLength: 10 }),
      fc.integer({ min: 1, max: 62 }),
      (p, q, r, wanted) => {
        const task = labelled(
          [...p, ...q, ...r].join('. ') + '.',
          things.map((thing, i) => [`f(${thing})`, ((wanted >> i) & 1) === 1]),
          bias,
        );
        const database = task.background.given([]);
        const least = upTo(64).map((mask) => (mask === 0 ? 0 : Infinity));
        const clauses = queries.map((query) => [
          database.solve(query).reduce((mask, [thing]) => mask | (1 << things.indexOf(thing)), 0),
          query.goals.length + 1,
        ]);
        for (const mask of upTo(64))
          for (const [covered, size] of clauses)
            least[mask | covered] = Math.min(least[mask | covered], least[mask] + size);
        const { fits, size, stopped } = learnRules(task, { optimal: true });
        expect(fits ? [size, stopped] : [Infinity, stopped]).toEqual([
          least[wanted],
          least[wanted] < Infinity ? 'optimal' : 'exhausted',
        ]);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

it('under noise, counts what each clause of a recursion covers', () => {
  const chain = upTo(9).map((i) => `next(n${i}, n${i + 1}).`);
  const pairs = upTo(10).flatMap((a) => upTo(10).map((b) => [`after(n${a}, n${b})`, a < b && (a > 0 || b < 9)]));
  const bias = { ...PLAIN, recursion: true, maxBody: 2, head: [mode('after +n +n')], body: [mode('next +n -n')] };
  expect(learnRules(labelled(chain.join(' '), pairs, bias), { noisy: true }).support).toEqual([
    { positives: 9, negatives: 0 },
    { positives: 35, negatives: 1 },
  ]);
});

it('builds on the clauses of the best program, whichever search found them', () => {
  const facts = upTo(8).map((i) => `owns(p${i}, t${i}). thing(t${i}, ${['red', 'blue'][i % 2]}, ${10 * i}).`);
  const task = labelled(
    facts.join(' '),
    upTo(8).map((i) => [`f(p${i})`, i >= 4]),
    { ...PLAIN, thresholds: true },
  );
  const problem = buildProblem(task, {}, new Meter());
  const [target] = problem.targets;
  const [owns, thing] = ['owns', 'thing'].map((name) => problem.modes.find(({ predicate }) => predicate.name === name));
  const red = ~problem.vocabulary.symbols.intern('red');
  const body = [
    { mode: owns, args: [0, 1] },
    { mode: thing, args: [1, red, 2] },
  ];
  const rowsOf = (side) => upTo(side.size).map((row) => side.row(row));
  // With no modes of its own, it can only free the colour and cut the size.
  const search = new ClauseSearch(
    problem,
    target,
    new Sample(rowsOf(target.positives), rowsOf(target.negatives)),
    { modes: [], featured: new Set() },
    1,
  );
  for (let round = 0; round < 3; round++) Array.from(search.round([{ head: target.predicate, body }], Infinity));
  expect(search.rules.map((rule) => printClause(clauseOf(rule, new Map(), problem.vocabulary)))).toEqual([
    expect.stringMatching(/^f\(A\) :- owns\(A, B\), thing\(B, _, (\w)\), \1 >= 40\.$/),
  ]);
});

describe('in a search of whole programs, finds', () => {
  it('a helper that is built on another', () => {
    const bias = {
      ...PLAIN,
      invention: true,
      maxBody: 2,
      maxVariables: 3,
      maxClauses: 3,
      head: [mode('far +n -n')],
      body: [mode('hop +n -n')],
    };
    const examples = upTo(12).map((gap) => [`far(5, ${5 + 2 * gap})`, gap === 8]);
    const { fits, invented } = learnRules(labelled('hop(A, B) :- B is A + 2.', examples, bias));
    expect([fits, invented.length]).toEqual([true, 2]);
  });

  it('an exception that relates two things: just one of them is open', () => {
    const houses = upTo(16).map((bits) => upTo(4).filter((door) => (bits >> door) & 1));
    const facts = houses.flatMap((open, i) => [
      ...upTo(4).map((door) => `door(h${i}, d${i}_${door}).`),
      ...open.map((door) => `open(d${i}_${door}).`),
    ]);
    const body = ['door +h -d', 'open +d', 'same +d +d'].map(mode);
    const bias = {
      ...PLAIN,
      invention: true,
      negation: true,
      maxBody: 3,
      maxVariables: 3,
      maxClauses: 2,
      head: [mode('f +h')],
      body,
    };
    const task = labelled(
      `${facts.join(' ')} same(X, X).`,
      houses.map((open, i) => [`f(h${i})`, open.length === 1]),
      bias,
    );
    expectProgram(
      learnRules(task),
      'f(A) :- door(A, B), open(B), \\+ inv1(A, B). inv1(A, B) :- door(A, C), open(C), \\+ same(B, C).',
    );
  });

  it.each([
    ['a constant', (item) => item === 77, 'f(A) :- first(A, 77).', { body: ['first +l #n', 'rest +l -l'].map(mode) }],
    ['a range', (item) => item >= 70 && item <= 79, 'f(A) :- first(A, B), B >= 70, B =< 79.', { thresholds: true }],
  ])('%s inside a recursion', (_, holds, base, more) => {
    const random = new Random(3);
    const others = upTo(100).filter((item) => !holds(item));
    const lists = upTo(40).map((i) =>
      upTo(8).map((place) =>
        i % 2 === 0 && place === i % 7
          ? upTo(100)
              .filter(holds)
              .at(i % 4 === 0 ? 0 : -1)
          : (i + place) % 9 === 0
            ? [69, 80][(i % 4) >> 1]
            : random.pick(others),
      ),
    );
    const bias = {
      ...PLAIN,
      recursion: true,
      head: [mode('f +l')],
      body: ['first +l -n', 'rest +l -l'].map(mode),
      ...more,
    };
    const task = labelled(
      'first([H|_], H). rest([_|T], T).',
      lists.map((items) => [`f([${items.join()}])`, items.some(holds)]),
      bias,
    );
    expectProgram(learnRules(task), `${base} f(A) :- rest(A, B), f(B).`);
  });
});

describe('says why nothing fits', () => {
  it('and claims no proof where the bias allows more than it searched', () => {
    const background = 'r(a, x, x). r(b, x, y).';
    const bias = { ...PLAIN, head: [mode('f t')], body: [mode('r t u u')], maxBody: 1 };
    const { stopped, diagnosis } = learnRules(taskOf(background, ['f(a)'], ['f(b)'], bias));
    expect([stopped, diagnosis.at(-1).message]).toEqual(['incomplete', expect.stringMatching(/^Not searched: .*r\/3/)]);
  });

  const causes = ({ diagnosis }) => diagnosis.map(({ kind, examples }) => [kind, ...examples.map(printTerm)].join(' '));

  it('for contradictory examples, and still learns the rest', () => {
    const result = learnRules(taskOf('p(a). p(b). q(c).', ['f(a)', 'f(b)', 'f(c)'], ['f(c)', 'f(d)']));
    expect(causes(result)).toEqual(['contradiction f(c)']);
    expectProgram(result, 'f(A) :- p(A).');
  });

  it('for examples that nothing tells apart', () => {
    expect(causes(learnRules(taskOf('p(a). p(b).', ['f(a)'], ['f(b)', 'f(c)'], PLAIN)))).toEqual([
      'indistinguishable f(a) f(b)',
    ]);
  });

  it('for a limit', () => {
    const task = taskOf('p(a). p(b). q(a). q(c).', ['f(a)'], ['f(b)', 'f(c)'], { ...PLAIN, maxBody: 1 });
    expect(learnRules(task).diagnosis).toMatchObject([
      { kind: 'limit', message: expect.stringContaining('1 body literal') },
    ]);
  });
});

it('reports background that loops or throws, and learns around it', () => {
  const body = ['loops +t', 'throws +t', 'p +t'].map(mode);
  const task = taskOf('loops(X) :- loops(X). throws(X) :- X > 1. p(a).', ['f(a)'], ['f(b)'], {
    ...PLAIN,
    head: [mode('f +t')],
    body,
  });
  const result = learnRules(task);
  expectProgram(result, 'f(A) :- p(A).');
  expect(result.faults.map(({ goal, fault }) => `${goal.name} ${fault.kind}`)).toEqual(['loops limit', 'throws error']);
});

it('uses a slow predicate when nothing else will do', () => {
  const background = 'down(0) :- !. down(N) :- M is N - 1, down(M). slow(X) :- down(20000), p(X). p(a).';
  const result = learnRules(
    taskOf(background, ['f(a)'], ['f(b)'], { ...PLAIN, head: [mode('f +t')], body: [mode('slow +t')] }),
  );
  expectProgram(result, 'f(A) :- slow(A).');
  expect(result.faults).toEqual([]);
});

it('keeps to a budget, with the same best so far each time', () => {
  const random = new Random(1);
  const background = upTo(900)
    .map(() => `p${random.int(20)}(n${random.int(100)}).`)
    .join(' ');
  const task = labelled(
    background,
    upTo(100).map((i) => [`f(n${i})`, random.chance(0.5)]),
    PLAIN,
  );
  const run = () => {
    const budget = new Budget(2_000_000);
    const seen = [];
    const result = learnRules(task, { budget, optimal: true, onProgress: ({ best }) => seen.push(best) });
    expect([result.stopped, budget.spent < 2_200_000, result.clauses]).toEqual(['budget', true, seen.at(-1).clauses]);
    return result.clauses.map(printClause);
  };
  expect(run()).toEqual(run());
});
