import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act, discover, type World } from '../../src/index.js';
import { scratch } from '../command.js';

/** Written by release 0.1.0. Every later release must open it, so it is never written again. */
const FORMAT_1 = 'test/fixtures/run-format-1';

/** Two presses of the lit button win. */
function buttons(jitter = () => 0): World {
  let [presses, steps, lit] = [0, 0, 'a'];
  const facts = () =>
    [
      ['lit', lit],
      ['button', 'a'],
      ['button', 'b'],
      ['presses', presses + jitter()],
    ] as const;
  return {
    describe: () => ({
      protocol: 1,
      name: 'buttons',
      predicates: { button: ['button'], lit: ['button'], presses: ['number'] },
      actions: { press: ['button'] },
    }),
    reset(seed) {
      [presses, steps, lit] = [0, 0, seed % 3 ? 'a' : 'b'];
      return { facts: facts() };
    },
    step([, button]) {
      presses = button === lit ? presses + 1 : 0;
      return { facts: facts(), reward: presses === 2 ? 10 : 0, terminated: presses === 2, truncated: ++steps === 20 };
    },
  };
}

function copyOfFixture() {
  const out = join(scratch(), 'run');
  cpSync(FORMAT_1, out, { recursive: true });
  return { out, record: join(out, 'experience.jsonl') };
}

test('a folder of format 1 plays, hands down and resumes', async () => {
  expect(await act(FORMAT_1, buttons())).toMatchObject({ solved: 100, meanSteps: 2 });
  expect((await discover(buttons(), { from: FORMAT_1, steps: 1 })).summary).toMatchObject({ skills: 1 });
  const { out, record } = copyOfFixture();
  const before = readFileSync(record, 'utf8');
  expect((await discover(buttons(), { out, resume: true, episodes: 30 })).summary.episodes).toBe(30);
  expect(readFileSync(record, 'utf8').startsWith(before)).toBe(true);
});

test('a later format is refused by name', async () => {
  const { out } = copyOfFixture();
  writeFileSync(join(out, 'run.json'), '{"format":2}');
  await expect(act(out, buttons())).rejects.toThrow('is in format 2');
});

test('a world that does not repeat itself resumes with a new episode, and the steps still add up', async () => {
  const out = join(scratch(), 'run');
  let clock = 0;
  const world = () => buttons(() => ++clock / 1000);
  await discover(world(), { out, steps: 1 });
  const { summary, episodes } = await discover(world(), { out, resume: true, steps: 9 });
  expect([summary.steps, episodes[0].steps]).toEqual([9, 1]);
  expect(readFileSync(join(out, 'experience.jsonl'), 'utf8').match(/"op":"step"/g)).toHaveLength(9);
});

test('a theory is not overwritten by resuming from a record that has lost steps', async () => {
  const { out, record } = copyOfFixture();
  writeFileSync(record, readFileSync(record, 'utf8').split('\n').slice(0, 9).join('\n'));
  await expect(discover(buttons(), { out, resume: true })).rejects.toThrow(/rests on \d+ steps, and its record holds/);
  expect(readFileSync(join(out, 'theory.pl'))).toEqual(readFileSync(join(FORMAT_1, 'theory.pl')));
});
