import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';

export interface Input {
  /** Run in the folder of the files. */
  readonly command: string;
  /** A number stands for a file of so many empty bytes. */
  readonly files: Record<string, string | number>;
  /** Of its refusal, if that is not 2. */
  readonly status?: number;
}

export const lines = (count: number, line: (index: number) => string): string =>
  `${indices(count).map(line).join('\n')}\n`;
export const names = (count: number, prefix: string): string =>
  indices(count)
    .map((index) => prefix + index)
    .join();

const EXAMPLES = 'pos(f(a)). neg(f(b)).\n';
const task = (text: string): Input => ({ command: 'learn t.pl', files: { 't.pl': EXAMPLES + text } });
const bias = (text: string): Input => ({ command: 'learn .', files: { 'exs.pl': EXAMPLES, 'bias.pl': text } });
const graph = (file: string, text: string | number): Input => ({ command: `mine ${file}`, files: { [file]: text } });
const table = (text: string | number, options = ''): Input => ({
  command: `fit t.csv${options}`,
  files: { 't.csv': text },
});

/** Each must be refused, with a message that names the file. */
export const PAST_LIMITS: Record<string, () => Input> = {
  'task of 501 MB': () => ({ command: 'learn t.pl', files: { 't.pl': 501e6 } }),
  'graph of 501 MB': () => graph('g.g', 501e6),
  'table of 501 MB': () => table(501e6),
  '6 million clauses': () => task('p(a).\n'.repeat(6e6)),
  'term nested a million deep': () => task(`p(${'f('.repeat(1e6)}a${')'.repeat(1e6)}).`),
  'clause of 100,000 goals': () => task(`p(X) :- ${names(1e5, 'q')}.`),
  'example of 17 arguments': () => task(`pos(g(${names(17, 'a')})).`),
  'bias nested a million deep': () => bias(`p${'('.repeat(1e6)}.`),
  'bias that nests without end': () => bias(`n(a). n(${'s('.repeat(90)}X${')'.repeat(90)}) :- n(X).`),
  'bias that counts without end': () => bias('n(0). n(X + 1) :- n(X).'),
  'bias of a billion facts': () => bias('n(1..1000, 1..1000, 1..1000).'),
  'bias of a million open comments': () => bias('%*\n'.repeat(1e6)),
  'bias with an open string of 10 MB': () => bias(`p("${'\\"'.repeat(5e6)}).`),
  'bias with 100 constant arguments': () =>
    bias(`body_pred(p, 100). type(p, (${'t,'.repeat(100)})).\nconstant_type(t).`),
  '6 million edges': () => graph('g.g', `v 1 a\n${'e 1 1 x\n'.repeat(6e6)}`),
  '6 million edges as CSV': () => graph('g.csv', `source,target\n${'a,b\n'.repeat(6e6)}`),
  '2 million graphs': () => graph('g.txt', 't # 0\n'.repeat(2e6)),
  'JSON nested a million deep': () => graph('g.json', `${'['.repeat(1e6)}${']'.repeat(1e6)}`),
  'predefined pattern of 100,000 edges': () => ({
    command: 'mine g.g --ps p.g',
    files: { 'g.g': 'v 1 a\n', 'p.g': `PS\nv 0 a\n${lines(1e5, (i) => `v ${i + 1} a e ${i} ${i + 1} x`)}` },
  }),
  '100,000 columns': () => table(`${names(1e5, 'x')}\n${names(1e5, '')}\n`),
  '3 million rows': () => table(`x,y\n${'1,2\n'.repeat(3e6)}`),
  '40 million cells': () => table(`${names(1000, 'x')}\n${`${'1,'.repeat(999)}1\n`.repeat(40_000)}`),
};

function numbers(rows: number, columns: number, options: string): Input {
  const random = new Random(1);
  const row = (): string => {
    const inputs = indices(columns).map(() => random.between(1, 5));
    return [...inputs, inputs[0] * inputs[columns - 1] + random.noise(0.1)].map((value) => value.toFixed(3)).join();
  };
  return table(`${names(columns, 'x')},y\n${lines(rows, row)}`, options);
}

/** Inputs of any size, each with a size that is large among those that people bring. */
export const GROWING: Record<string, { usual: number; of: (size: number) => Input }> = {
  'learn: facts': {
    usual: 100_000,
    of: (size) => task(`p(a).\n${lines(size, (i) => `e(n${i}, n${(7 * i) % size}).`)}`),
  },
  'learn: examples': {
    usual: 20_000,
    of: (size) => task(`p(a).\n${lines(size, (i) => (i % 2 ? `p(n${i}). pos(f(n${i})).` : `neg(f(n${i})).`))}`),
  },
  'learn: predicates that call each other': {
    usual: 100,
    of: (size) => task(`q(b). p0(a).\n${lines(size, (i) => `p${i + 1}(X) :- p${i}(X), \\+ q(X).`)}`),
  },
  'learn: predicates in a bias': {
    usual: 500,
    of: (size) => ({
      command: 'learn .',
      files: {
        'exs.pl': EXAMPLES,
        'bk.pl': lines(size, (i) => `p${i}(a).`),
        'bias.pl': lines(size, (i) => `body_pred(p${i}, 1). type(p${i}, (t,)).`),
      },
    }),
  },
  'learn: items of a list': { usual: 10_000, of: (size) => task(`p(a). l(a, [${names(size, '')}]).`) },
  'learn: nesting': { usual: 99, of: (size) => task(`p(a). l(a, ${'s('.repeat(size)}0${')'.repeat(size)}).`) },
  'mine: edges': {
    usual: 50_000,
    of(size) {
      const random = new Random(1);
      const vertices = lines(size / 2, (i) => `v ${i} l${random.int(10)}`);
      return graph('g.g', vertices + lines(size, () => `e ${random.int(size / 2)} ${random.int(size / 2)} x`));
    },
  },
  'mine: edges at one vertex': {
    usual: 10_000,
    of: (size) => graph('g.csv', `source,target\n${lines(size, (i) => `hub,n${i}`)}`),
  },
  'fit m5: rows': { usual: 30_000, of: (size) => numbers(size, 4, ' --model m5') },
  'fit m5: columns': { usual: 99, of: (size) => numbers(500, size, ' --model m5') },
  'fit equation: columns': { usual: 99, of: (size) => numbers(500, size, ' --model equation') },
  'fit tree: characters of a cell': {
    usual: 100_000,
    of: (size) =>
      table(`x,z,y\n"1,5",${'1'.repeat(size)}${' '.repeat(size)}x,1\n${'2,a,2\n'.repeat(9)}`, ' --model tree'),
  },
};
