// A fault at each write of a run in turn, which stands for a kill or a full disk at any moment, with no race.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { discover, explain } from '../../src/index.js';
import { scratch } from '../command.js';
import { buttons, crates } from '../fixtures/worlds.js';

const disk = vi.hoisted(() => ({ writesLeft: Infinity, onFull: () => {} }));

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  const failing = (write, tear?) => (target, data, options) => {
    if (disk.writesLeft-- > 0) return write(target, data, options);
    if (tear && data && disk.writesLeft === -1) write(target, data.slice(0, data.length / 2), options);
    disk.onFull();
    throw Object.assign(new Error('full'), { syscall: 'write', errno: -28 });
  };
  return {
    ...real,
    writeFileSync: failing(real.writeFileSync, true),
    appendFileSync: failing(real.appendFileSync, true),
    renameSync: failing(real.renameSync),
  };
});

const contents = (folder) =>
  Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]));

test.each([
  ['insight', crates],
  ['adc', buttons],
] as const)(
  '%s: whichever write is the last, the folder opens and resumes to the same bytes',
  async (method, world) => {
    const go = (out) => discover(world(), { method, out, resume: true, steps: 3 });
    const [whole, root] = [join(scratch(), 'whole'), scratch()];
    await go(whole);
    let writes = 0;
    for (; ; writes++) {
      // A run that is killed cleans nothing up, so that folder is copied at the moment of the fault.
      const [full, killed] = [join(root, `full${writes}`), join(root, `killed${writes}`)];
      const isUnlocked = (file) => !/lock-\d/.test(file);
      Object.assign(disk, {
        writesLeft: writes,
        onFull: () => fs.cpSync(full, killed, { recursive: true, filter: isUnlocked }),
      });
      const error = await go(full).then(
        () => undefined,
        (failure) => failure,
      );
      disk.writesLeft = Infinity;
      if (!error) break;
      expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(full) });
      expect(Object.keys(contents(full)).filter((name) => /part$|^lock/.test(name))).toEqual([]);
      if (fs.existsSync(join(full, 'run.json'))) expect((await explain(full)).text).toContain(method);
      await go(killed);
      expect(contents(killed)).toEqual(contents(whole));
    }
    expect(writes).toBeGreaterThan(20);
  },
);

test('a run without results is opened from its record, with a warning, and nothing is written', async () => {
  const [out, warnings] = [join(scratch(), 'run'), []];
  const { statements } = await discover(crates(), { out, steps: 20 });
  for (const name of ['knowledge.json', 'theory.pl', 'summary.json']) fs.rmSync(join(out, name));
  const before = contents(out);
  expect((await explain(out, { onWarning: (each) => warnings.push(each) })).statements).toEqual(statements);
  expect([warnings, contents(out)]).toEqual([[expect.stringContaining('the 20 steps on record')], before]);
});

test.each([0, 1, 4])(
  'a world that does not repeat itself, stopped at request %i, goes on with a new episode',
  async (stop) => {
    const [out, stopper] = [join(scratch(), 'run'), new AbortController()];
    let [clock, requests] = [0, 0];
    const world = () => buttons(() => ++clock / 1000);
    const proceed = () => (requests++ === stop ? stopper.abort() : undefined);
    const first = await discover(world(), { out, signal: stopper.signal, proceed });
    const { summary, episodes } = await discover(world(), { out, resume: true, steps: 9 });
    expect([first.summary.stopped, summary.steps]).toEqual(['interrupted', 9]);
    expect(episodes.slice(0, first.episodes.length)).toEqual(first.episodes);
    expect(contents(out)['experience.jsonl'].match(/"op":"step"/g)).toHaveLength(9);
  },
);

test('a run whose folder is taken over writes no more', async () => {
  const out = join(scratch(), 'run');
  let before;
  const proceed = ({ discovery }) => {
    if (discovery.life.steps < 2) return;
    for (const name of fs.readdirSync(out)) if (name.startsWith('lock-')) fs.rmSync(join(out, name));
    before = contents(out);
  };
  await expect(discover(buttons(), { out, proceed })).rejects.toThrow('taken over by another run');
  expect(contents(out)).toEqual(before);
});
