import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { discover, type World } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { RunFolder } from '../../../src/runs/run-folder.js';
import { LineFile } from '../../../src/runs/trace/line-file.js';
import { Recording } from '../../../src/runs/trace/recording.js';
import { scratch } from '../../command.js';

const KNOWN = { headline: [], theory: [], names: {} };

/** Switches that toggle. Its picture has a body for each, which is up while it is on. */
function switches(render?: () => string): World {
  let [on, steps] = [new Set<string>(), 0];
  const facts = () => [
    ['switch', 'a'] as const,
    ['switch', 'b'] as const,
    ...[...on].map((name) => ['on', name] as const),
  ];
  const body = (name: string) => ({
    name,
    shape: 'box',
    size: [1, 1, 1],
    colour: 'red',
    at: [0, Number(on.has(name)), 0],
  });
  return {
    describe: () => ({
      protocol: 1,
      name: 'switches',
      predicates: { switch: ['switch'], on: ['switch'] },
      actions: { flip: ['switch'] },
    }),
    reset() {
      [on, steps] = [new Set(), 0];
      return { facts: facts(), goal: [['on', 'never']], render: { bodies: ['a', 'b'].map(body) } };
    },
    step([, name]) {
      if (!on.delete(name as string)) on.add(name as string);
      return { facts: facts(), truncated: ++steps === 17, render: render?.() ?? { bodies: [body(name as string)] } };
    },
  };
}

const traceIn = (out: string) => readFileSync(join(out, 'trace.jsonl'), 'utf8');

test.each(['insight', 'adc'] as const)(
  '%s: tracing changes nothing, and a resumed run has the same trace',
  async (method) => {
    const [whole, parts] = [join(scratch(), 'whole'), join(scratch(), 'parts')];
    const traced = await discover(switches(), { method, steps: 130, out: whole });
    expect(traced.theory).toBe((await discover(switches(), { method, steps: 130 })).theory);
    await discover(switches(), { method, steps: 57, out: parts });
    await discover(switches(), { method, steps: 130, out: parts, resume: true });
    expect(traceIn(parts)).toBe(traceIn(whole));
  },
);

test('each moment of a reel has what happened, the standing goal and the whole picture', async () => {
  const out = join(scratch(), 'run');
  await discover(switches(), { method: 'insight', steps: 130, out });
  const recording = new Recording(new RunFolder(out));
  const { samples } = recording.overview(KNOWN);
  const steps = new Set();
  for (const reel of [0, 1, 2].map((index) => recording.reel(index))) {
    reel.forEach(({ note, action, reply }, i) => {
      const isOn = (name: unknown, { facts } = reply) => facts.some((fact) => fact[0] === 'on' && fact[1] === name);
      steps.add(note.step);
      expect(reply.goal).toEqual([['on', 'never']]);
      expect((reply.render as any).bodies.map(({ at }: any) => at[1])).toEqual(
        ['a', 'b'].map((name) => Number(isOn(name))),
      );
      if (!action || i === 0) return;
      expect(note.forecast!.happened).toEqual([
        `${isOn(action[1], reel[i - 1].reply) ? '-' : '+'}on(${String(action[1])})`,
      ]);
      expect(note.error === 0).toBe(String(note.forecast!.predicted) === String(note.forecast!.happened));
    });
  }
  expect(steps.size).toBe(131);
  expect([samples[1], samples.at(-1)]).toMatchObject([
    { step: 1, error: 1, surprise: 1 },
    { step: 130, error: 0 },
  ]);
});

test('a report stays under 3 MB where the pictures do not compress', async () => {
  const [out, random] = [join(scratch(), 'run'), new Random(1)];
  const noise = () => Array.from({ length: 1500 }, () => random.int(2 ** 30).toString(36)).join('');
  await discover(switches(noise), { method: 'adc', steps: 600, out });
  expect(statSync(join(out, 'experience.jsonl')).size).toBeGreaterThan(5e6);
  expect(statSync(join(out, 'report.html')).size).toBeLessThan(3e6);
});

test('a damaged trace is named with its line', async () => {
  const out = join(scratch(), 'run');
  await discover(switches(), { method: 'adc', steps: 9, out });
  const lines = traceIn(out).split('\n');
  for (const damaged of [lines.with(3, '{"step":'), lines.toSpliced(3, 1), lines.with(3, 'null')]) {
    writeFileSync(join(out, 'trace.jsonl'), damaged.join('\n'));
    expect(() => new Recording(new RunFolder(out)).overview(KNOWN)).toThrow(/trace.jsonl:4: is damaged/);
  }
});

test('a file of lines reads the same however it was appended, with any line ends', () => {
  const folder = scratch();
  const lines = fc.array(
    fc.tuple(fc.record({ text: fc.string({ unit: 'grapheme' }) }), fc.constantFrom('\n', '\r\n', '\n\n', '\r\n\r\n')),
  );
  const property = fc.property(lines, fc.integer({ min: 1, max: 40 }), (written, piece) => {
    const file = new LineFile(join(folder, 'lines'), (value) => value);
    const bytes = Buffer.from(`${written.map(([value, end]) => JSON.stringify(value) + end).join('')}{"torn`);
    writeFileSync(file.file, '');
    for (let at = 0; at < bytes.length; at += piece) {
      appendFileSync(file.file, bytes.subarray(at, at + piece));
      file.refresh();
    }
    expect([...file.values(0, file.length)]).toEqual(written.map(([value]) => ({ ...value })));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
