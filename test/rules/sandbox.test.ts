// A task is somebody else's text. These run the command on tasks that reach for the files around them.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTask, readTest } from '../../src/tools/task-files.js';
import { scratch, wundt } from '../command.js';

const CANARY = 'canary(tweet).\n';
const EXAMPLES = 'pos(f(a)). neg(f(b)).\n';

function surroundings() {
  const folder = scratch({
    'outside.pl': CANARY,
    'task/notes.txt': CANARY,
    'task/.private/keys.pl': CANARY,
    'task/own.pl': 'p(a).',
  });
  symlinkSync(join(folder, 'outside.pl'), join(folder, 'task/link.pl'));
  symlinkSync(folder, join(folder, 'task/up'));
  return folder;
}

test.each(['bk.pl', 'exs.pl', 't.b', 't.f', 't.n', 'one.pl', 'test.pl'])(
  '%s may consult Prolog within its folder, and nothing else',
  (name) => {
    const read = (directive: (folder: string) => string) => {
      const folder = surroundings();
      const files = { 'bk.pl': '', 'exs.pl': EXAMPLES, 't.b': '', 't.f': 'f(a).', 'one.pl': EXAMPLES };
      for (const [file, text] of Object.entries({ ...files, [name]: `:- ${directive(folder)}.\n${files[name] ?? ''}` }))
        writeFileSync(join(folder, 'task', file), text);
      return (name === 'test.pl' ? readTest : readTask)(join(folder, 'task', name));
    };
    const refused = [
      () => "consult('../outside')",
      (folder) => `include('${join(folder, 'outside.pl')}')`,
      () => 'ensure_loaded(link)',
      () => '[up/outside]',
      () => "load_files('notes.txt', [])",
      () => "use_module('.private/keys')",
      () => "consult('own\\0\\.pl')",
    ];
    for (const directive of refused) expect(() => read(directive)).toThrow(`${name}:1:1: cannot consult`);
    if (name !== 'exs.pl') expect(() => read(() => 'consult(own)')).not.toThrow();
  },
);

test.each([
  ['Popper', (text) => ({ 'bk.pl': text, 'exs.pl': `${EXAMPLES}${text}pos(f(b)) :- reached(a).` }), '.'],
  ['Aleph', (text) => ({ 't.b': text, 't.f': 'f(a).', 't.n': 'f(b).' }), 't'],
])('the directives and rules of a task for %s reach no file and start no program', (_, filesOf, path) => {
  const folder = surroundings();
  const [outside, made] = [`'${join(folder, 'outside.pl')}'`, `'${join(folder, 'made')}'`];
  const goals = [
    `open(${outside}, read, In), read(In, canary(tweet))`,
    `see('own.pl'), read(p(a))`,
    `File = ${outside}, consult(File), canary(tweet)`,
    `use_module(library('../../../../../../..${join(folder, 'outside')}')), canary(tweet)`,
    `directory_files('${folder}', _)`,
    `open(${outside}, append, Out), write(Out, x), close(Out)`,
    `tell(${made}), write(x), told`,
    `make_directory(${made})`,
    `rename_file(${outside}, ${made})`,
    `delete_file(${outside})`,
    `shell('touch ${join(folder, 'made')}')`,
    `open(pipe('touch ${join(folder, 'made')}'), read, In), read(In, x)`,
    `process_create(path(touch), [${made}], [])`,
    `js_run_script("1")`,
    `':='(_, eval("1"))`,
  ];
  // Were any goal to succeed, `reached` would be the shortest way to tell the examples apart.
  const attempts = goals.map((goal) => `catch((${goal}), _, fail)`);
  const text = [
    ':- dynamic reached/1.',
    ...attempts.map((attempt) => `:- ${attempt} -> assertz(reached(a)) ; true.`),
    ...attempts.map((attempt) => `reached(a) :- ${attempt}.`),
    'e(a, x). e(b, y). g(x).\n',
  ].join('\n');
  for (const [name, content] of Object.entries(filesOf(text))) writeFileSync(join(folder, 'task', name), content);

  const { stdout, status } = wundt(['learn', path], join(folder, 'task'));
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^f\(A\) :- e\(A, /)]);
  expect(readdirSync(folder).sort()).toEqual(['outside.pl', 'task']);
  expect(readFileSync(join(folder, 'outside.pl'), 'utf8')).toBe(CANARY);
});
