// The folders in test/fixtures were written by release 0.1.0. Every later release must open them, so they are never
// written again, and nothing here may depend on what a later agent would choose or learn.
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { act, discover, discoverFromLog, explain, exportPddl } from '../../src/index.js';
import { RunFolder } from '../../src/runs/run-folder.js';
import { OpenRun } from '../../src/studio/open-run.js';
import { scratch } from '../command.js';
import { buttons, crates } from '../fixtures/worlds.js';

const [ADC, INSIGHT] = ['test/fixtures/run-format-1', 'test/fixtures/run-format-1-insight'];
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const edit = (folder, name, change) => writeFileSync(join(folder, name), change(read(folder, name)));

function copyOf(fixture) {
  const out = join(scratch(), 'run');
  cpSync(fixture, out, { recursive: true });
  return out;
}

describe.each([
  [ADC, buttons, 'lit_button', 2],
  [INSIGHT, crates, 'on_top', 4],
])('%s', (fixture, world, concept, shortest) => {
  const { steps, laws, skills } = JSON.parse(read(fixture, 'summary.json'));

  test('is played, explained and shown', async () => {
    expect(await act(fixture, world(), { episodes: 9 })).toMatchObject({ solved: 9, meanSteps: shortest });
    expect((await explain(fixture)).text).toContain(concept);
    expect((await explain(fixture, { step: steps })).text).toContain(`At step ${steps} it did`);
    const run = new OpenRun(new RunFolder(fixture));
    expect((await run.state()).overview).toMatchObject({ steps });
    expect(run.recording.reel(0)[1].action).toBeDefined();
  });

  test('hands down all that it knows', async () => {
    const { summary } = await discover(world(), { from: fixture, steps: 1, onWarning: (w) => expect.fail(w) });
    expect(summary).toMatchObject(laws ? { laws } : { skills });
  });

  test('resumes whole under an agent that chooses otherwise, and has other settings', async () => {
    const [out, warnings] = [copyOf(fixture), []];
    edit(out, 'run.json', (text) => text.replace('"seed":1,"settings":{', '"seed":2,"settings":{"dropped":1,'));
    const run = await discover(world(), { out, resume: true, steps: steps + 5, onWarning: (w) => warnings.push(w) });
    expect([run.summary.steps, warnings]).toEqual([
      steps + 5,
      expect.arrayContaining([expect.stringContaining('would have chosen otherwise')]),
    ]);
    expect(read(out, 'experience.jsonl').startsWith(read(fixture, 'experience.jsonl'))).toBe(true);
    expect((await new OpenRun(new RunFolder(out)).state()).overview).toMatchObject({ steps: steps + 5 });
  });
});

test('the folder of the insight method is exported, and read as a log', async () => {
  expect(await exportPddl(INSIGHT)).toMatchObject({ actions: 3, domain: expect.stringContaining('(:derived (on_top') });
  expect((await discoverFromLog(INSIGHT)).summary.steps).toBe(60);
});

test('a later format is refused by name, in every way', async () => {
  const out = copyOf(INSIGHT);
  writeFileSync(join(out, 'run.json'), '{"format":2}');
  for (const open of [
    () => act(out, crates()),
    () => explain(out),
    () => exportPddl(out),
    () => discover(crates(), { from: out }),
    () => discover(crates(), { out, resume: true }),
    async () => new OpenRun(new RunFolder(out)),
  ])
    await expect(open()).rejects.toThrow('is in format 2, and this release reads format 1. Upgrade wundt');
});

test('a theory is not overwritten by resuming from a record that has lost steps', async () => {
  const out = copyOf(ADC);
  edit(out, 'experience.jsonl', (text) => text.split('\n', 9).join('\n'));
  await expect(discover(buttons(), { out, resume: true })).rejects.toThrow(/rests on \d+ steps, and its record holds/);
  expect([readdirSync(out), read(out, 'theory.pl')]).toEqual([readdirSync(ADC), read(ADC, 'theory.pl')]);
});

describe('a folder from someone else', () => {
  test('cannot lead a run to another file', async () => {
    const [out, own] = [copyOf(INSIGHT), scratch({ diary: 'mine' })];
    for (const name of ['theory.pl.part', 'trace.jsonl.part']) symlinkSync(join(own, 'diary'), join(out, name));
    await discover(crates(), { out, resume: true, steps: 1 });
    rmSync(join(out, 'experience.jsonl'));
    symlinkSync(join(own, 'diary'), join(out, 'experience.jsonl'));
    await expect(discover(crates(), { out, resume: true })).rejects.toThrow('experience.jsonl: must be a plain file');
    expect(read(own, 'diary')).toBe('mine');
  });

  test('cannot hand a directive down as a concept', async () => {
    const out = copyOf(INSIGHT);
    edit(out, 'knowledge.json', (text) => {
      const knowledge = JSON.parse(text);
      const directive = { head: { kind: 'compound', name: ':-', args: ['halt'] }, body: [] };
      knowledge.theory.concepts.push({
        name: 'role',
        sorts: [],
        origin: 'plans',
        clauses: [{ head: 'role', body: [] }, directive],
      });
      return JSON.stringify(knowledge);
    });
    await expect(discover(crates(), { from: out })).rejects.toThrow(/knowledge.json: is damaged: .* through :- halt/);
  });
});
