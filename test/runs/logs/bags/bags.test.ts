import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeBag, type Sent } from '../../../../bench/gym/bags.js';
import { discoverFromLog, serve } from '../../../../src/index.js';
import { InputError } from '../../../../src/logic/input-error.js';
import { Random } from '../../../../src/logic/random.js';
import { openLog, type ReadOptions } from '../../../../src/runs/logs/open-log.js';
import { scratch, wundt } from '../../../command.js';

/** From write-rover.py. */
const ROVER = fileURLToPath(new URL('../../../../examples/rover.mcap', import.meta.url));
const TOPICS = { commandTopics: ['/drive', 'grab'], stateTopics: ['/status', '/joints', '/camera'] };
const TYPES = { '/say': 'string data', '/a': 'int32 data', '/b': 'int32 data' };

async function read(path: string, options: ReadOptions) {
  const warnings: string[] = [];
  const { description, entries } = await openLog(path, (each) => warnings.push(each), options);
  const told = [...entries].map(({ action = ['reset'], observation }) =>
    [action, ...observation.facts].flat().join(' '),
  );
  return { description, told, warnings: warnings.join('\n') };
}

const sent = (topic: string, seconds: number, data: unknown): Sent => ({
  topic,
  time: BigInt(seconds * 1e9),
  value: { data },
});

async function bagOf(messages: readonly Sent[]) {
  const file = join(scratch(), 'bag.mcap');
  await writeBag(file, TYPES, messages, { chunkSize: 100 });
  return file;
}

test('a bag that another implementation wrote gives the laws of its robot', async () => {
  const warnings: string[] = [];
  const run = await discoverFromLog(ROVER, { ...TOPICS, onWarning: (each) => warnings.push(each) });
  expect(run.summary).toMatchObject({ steps: 120, log: { heldOut: { steps: 21, right: 21 } } });
  expect(warnings.join()).toMatch(/more than 16: "\/camera.data".*never change: .*"\/joints.position.wrist"/);
  const server = await serve(run);
  const after = async (place: string, action: string) => {
    const facts = `status_place(${place}), status_charge(80.1), joints_position_jaw(1.5)`;
    return (await server.predict({ facts, action })).outcomes[0].facts;
  };
  expect(await after('dock', 'drive(pit)')).toEqual(
    expect.arrayContaining([
      ['status_place', 'pit'],
      ['status_charge', 79.6],
    ]),
  );
  expect(await after('pit', 'grab')).toEqual(
    expect.arrayContaining([['status_loaded'], ['joints_position_jaw', 0.25]]),
  );
  expect(await after('dock', 'grab')).not.toContainEqual(['status_loaded']);
});

test('with no topic named, the command lists what the folder of a bag holds', () => {
  const folder = scratch();
  copyFileSync(ROVER, join(folder, 'rover_0.mcap'));
  const { status, stderr } = wundt(['discover', '--log', '.'], folder);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/\/status +rover\/msg\/Status +179 +1.5 +place charge loaded/),
  ]);
});

test('each command gets the latest readings before it, in whatever order they were written', async () => {
  const topics = fc.array(fc.constantFrom('/say', '/a', '/b'), { maxLength: 25 });
  await fc.assert(
    fc.asyncProperty(topics, fc.nat(), async (drawn, seed) => {
      const messages = ['/a', '/b', '/say', ...drawn, '/a', '/b'].map((topic, i) =>
        sent(topic, i, topic === '/say' ? `go${i % 2}` : i * i),
      );
      const [expected, latest] = [[] as string[], new Map<string, unknown>()];
      let action = 'reset';
      for (const { topic, value } of [...messages, sent('/say', 0, '')]) {
        const { data } = value as { data: string };
        if (topic === '/say') expected.push(`${action} a ${String(latest.get('/a'))} b ${String(latest.get('/b'))}`);
        if (topic === '/say') action = data;
        else latest.set(topic, data);
      }
      const options = {
        commandTopics: '/say',
        stateTopics: ['/a', '/b'],
        types: { a: 'number', b: 'number' },
      } as const;
      expect((await read(await bagOf(new Random(seed).shuffled(messages)), options)).told).toEqual(expected);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a period gives steps of equal length, and what is left out is said', async () => {
  const says = [sent('/say', 0.5, 'early'), sent('/say', 1.5, 'up'), sent('/say', 2.5, 'down')];
  const file = await bagOf([...says, ...[1, 2, 3, 4, 5].map((second) => sent('/a', second, 10 * second))]);
  const { told, warnings } = await read(file, { commandTopics: '/say', stateTopics: '/a', period: 2 });
  expect(told).toEqual(['reset a 10', 'up a 30', 'wait a 50']);
  expect(warnings).toMatch(/1 command before the first message of "\/a".*1 command unlike the first/s);
});

test('a recording that was cut off is read up to the cut, and damage is refused or harmless', async () => {
  const seconds = Array.from({ length: 20 }, (_, i) => i);
  const file = await bagOf(seconds.flatMap((i) => [sent('/a', i, 3 * i), sent('/say', i + 0.5, 'up')]));
  const [bytes, options] = [readFileSync(file), { commandTopics: '/say', stateTopics: '/a' }];
  const whole = await read(file, options);
  writeFileSync(file, bytes.subarray(0, bytes.length / 3));
  const cut = await read(file, options);
  expect(cut.told.length).toBeGreaterThan(2);
  expect([cut.told, cut.warnings]).toEqual([whole.told.slice(0, cut.told.length), expect.stringContaining('cut off')]);
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (at, flip) => {
      writeFileSync(file, bytes.with(at, bytes[at] ^ flip));
      const outcome = await read(file, options).catch((error: unknown) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
      else expect(whole.told).toEqual(expect.arrayContaining((outcome as typeof whole).told));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each<[ReadOptions, RegExp]>([
  [{ ...TOPICS, stateTopics: '/stats' }, /no message of "\/stats". It holds:.*\/status/s],
  [{ ...TOPICS, stateTopics: '/status.plac' }, /no field "\/status.plac", only "\/status.place"/],
  [{ stateTopics: '/status' }, /give --command-topics, or else --period/],
  [{ ...TOPICS, time: 'stamp' }, /--time is for a table/],
])('%j is refused with the cause', (options, cause) => expect(read(ROVER, options)).rejects.toThrow(cause));

test('other kinds of bag are named, with the way to convert them', async () => {
  const folder = scratch({ 'old/old_0.db3': '', 'text.mcap': 'a,b\n' });
  await expect(read(join(folder, 'old'), TOPICS)).rejects.toThrow('ros2 bag convert');
  await expect(read(join(folder, 'text.mcap'), TOPICS)).rejects.toThrow('no MCAP file');
});
