import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wundt } from '../command.js';
import { CHECKOUT, project, type } from '../shell.js';

/** What the last example of each command prints. Of the experiment, one run stands for all. */
const SHOWN = {
  discover: /^Converged[^]*unlock[^]*Saved in runs.locks-1/,
  explain: /^It expects pick\(a\) to fail[^]*facing/,
  act: /^Episode 1[^]*added[^]*^Solved \d of 1 episodes. Mean steps: [\d.]+. Mean reward: [\d.]+\.$/m,
  plan: /^1\. +pick\(a\) +so that holding\(a\), for the goal/,
  serve: /^{"outcomes":.*\["holding","a"\]/,
  export: /^\(define \(domain tool\)[^]*:action push/,
  studio: /^http:\/\/127.0.0.1:\d+\/\w{48}\/$/m,
  experiment: /holds 1 of \d+ runs/,
  worlds: /^towers +4 \(2 to 12\) +Build/m,
  check: /kept to the protocol/,
  learn: /^graduates\(A\) :- /,
  mine: /2 instances[^]*ann rex ball/,
  fit: /^m5, from 300 rows/m,
};

test("every command's help has examples, which work in an empty folder", async () => {
  const commands = [...wundt(['--help']).stdout.matchAll(/^ {2}(?!help|wundt)([a-z]+) /gm)].map(([, name]) => name);
  expect(commands).toEqual(Object.keys(SHOWN));
  // Several begin by making the same run, which is made once and copied.
  let first: { line: string; run: string } | undefined;
  for (const name of commands) {
    const folder = project();
    const help = (await type(`wundt ${name} --help`, folder)).stdout;
    let shown = '';
    for (const line of help.split('\nExamples:\n')[1].trim().split(/\n +/)) {
      if (line === first?.line) {
        cpSync(first.run, join(folder, 'first'), { recursive: true });
        continue;
      }
      const result = await type(name === 'experiment' ? `${line} --shard 10/99 2>&1` : line, folder);
      expect(result, line).toMatchObject({ status: 0 });
      first ??= { line, run: join(folder, 'first') };
      shown = result.stdout;
    }
    expect(shown, name).toMatch(SHOWN[name]);
  }
}, 180_000);

test('--version gives that of the package', () => {
  const { version } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
  expect(wundt(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('a wrong option has status 2, and points to the help', () => {
  expect(wundt(['fit', 'table.csv', '--model', 'forest'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Expected tree, .* or equation.\n\(See wundt fit --help\)/),
  });
});

test('a closed pipe is no fault', async () => {
  // The command starts only when the reader has closed its end.
  const line = `{ until [ -e closed ]; do sleep 0.05; done; wundt learn "${CHECKOUT}/examples/courses.pl" 2>&1; } | { exec <&-; touch closed; }`;
  expect(await type(line, project())).toEqual({ status: 0, stdout: '', stderr: '' });
});

test.runIf(existsSync('/dev/full'))('a full disk is a fault', async () => {
  const { status, stderr } = await type('wundt worlds > /dev/full', project());
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: standard output .*no space left.*\n$/m)]);
});
