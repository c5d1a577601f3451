// Through the build, since the workers are processes that cannot load TypeScript.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { discover, experiment } from '../../../dist/index.js';
import { scratch, wundt } from '../../command.js';

const LOCKS = { exec: `node "${resolve('examples/locks.mjs')}"` };
const DESIGN = {
  worlds: { locks: LOCKS },
  variants: { insight: {}, adc: { settings: { concepts: false } } },
  seeds: 2,
  episodes: 2,
  play: 0,
};
const RESULTS = ['results.md', 'runs.csv', 'summary.csv', 'curves.svg'];
const resultsIn = (folder) =>
  Object.fromEntries(RESULTS.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

test('gives the same bytes whole, on two workers in shards, and after an interruption', async () => {
  const whole = await experiment(DESIGN, { workers: 1 });
  const alone = await discover(LOCKS, { seed: 2, episodes: 2, settings: { concepts: false } });
  expect(whole.runs[3]).toMatchObject({ theory: alone.theory, episodes: alone.episodes });

  const out = scratch();
  const first = await experiment(DESIGN, { out, workers: 2, shard: { index: 2, count: 2 } });
  expect([first.missing, existsSync(join(out, 'runs.csv'))]).toEqual([2, false]);
  const controller = new AbortController();
  const onProgress = ({ done }) => done === 1 && controller.abort();
  const shard = { index: 1, count: 2 };
  expect((await experiment(DESIGN, { out, workers: 1, shard, signal: controller.signal, onProgress })).missing).toBe(1);
  const redone = [];
  await experiment(DESIGN, { out, shard, onProgress: ({ run }) => run && redone.push([run.variant, run.seed]) });
  expect(redone).toEqual([['adc', 1]]);
  expect(resultsIn(out)).toEqual(whole.files);

  // A changed file finds none of these runs, and their results go.
  const changed = await experiment({ ...DESIGN, episodes: 3 }, { out, signal: AbortSignal.abort() });
  expect([changed.missing, existsSync(join(out, 'runs.csv'))]).toEqual([4, false]);
  writeFileSync(join(out, 'records', `${whole.runs[0].id}.json`), '');
  expect((await experiment(DESIGN, { out, recheck: false, signal: AbortSignal.abort() })).missing).toBe(1);
});

test('reports a world that fails and a process that dies, and does the rest', () => {
  const worlds = { fails: { exec: 'exit 7' }, dies: { exec: 'kill -9 $PPID' }, locks: LOCKS };
  const folder = scratch({ 'e.jsonc': JSON.stringify({ worlds, seeds: 1, episodes: 1, play: 2 }) });
  const { status, stdout, stderr } = wundt(['experiment', 'e.jsonc', '--workers', '1'], folder);
  const results = resultsIn(join(folder, 'runs/e'));
  expect([status, stdout]).toEqual([3, results['results.md']]);
  expect(stderr).toMatch(/failed: fails, default, seed 1: the world failed: .*exited with status 7/);
  expect(parse(results['runs.csv'], { columns: true })).toMatchObject([
    { stopped: 'failed', steps: '' },
    { stopped: 'failed', error: 'its process crashed, with SIGKILL' },
    { stopped: 'budget', episodes: '1', play_steps: expect.stringMatching(/^\d/), error: '' },
  ]);
});

test('stops a run that hangs, and tries it again at the next call', async () => {
  const [design, out] = [{ worlds: { mute: { exec: 'cat > /dev/null' } }, seeds: 1 }, scratch()];
  for (const timeoutSeconds of [0.01, 0.02]) {
    const { runs } = await experiment(design, { out, timeoutSeconds });
    expect(runs).toMatchObject([{ stopped: 'failed', error: `it was stopped at the timeout of ${timeoutSeconds} s` }]);
  }
});

test('records no run of a world that was edited meanwhile', async () => {
  const out = scratch({ 'world.sh': 'exit 1' });
  const design = { worlds: { edited: { exec: `sh "${join(out, 'world.sh')}"` } }, seeds: 1 };
  const onProgress = () => writeFileSync(join(out, 'world.sh'), 'exit 2');
  await expect(experiment(design, { out, onProgress, timeoutSeconds: 0.01 })).rejects.toThrow('world.sh: it changed');
  expect(readdirSync(join(out, 'records'))).toEqual([]);
});

test('keeps a run only while its world answers as it did, whatever the world loads', async () => {
  const out = scratch({
    'pay.txt': '1 1',
    'world.sh': `read learning playing < "$1" || exit 9
      while read line; do case "$line" in
        *describe*) echo '{"protocol":1,"name":"till","predicates":{},"actions":{"ring":[]}}';;
        *reset*[13579]}) pay=$playing; echo '{"facts":[]}';;
        *reset*) pay=$learning; echo '{"facts":[]}';;
        *) echo '{"facts":[],"terminated":true,"reward":'$pay'}';;
      esac; done`,
  });
  const design = {
    worlds: { till: { exec: `sh "${out}/world.sh" "${out}/pay.txt"` } },
    seeds: 2,
    method: 'adc',
    episodes: 1,
    play: 1,
  };
  const warnings = [];
  const after = async (pay, options = {}) => {
    writeFileSync(join(out, 'pay.txt'), pay);
    const { kept, runs } = await experiment(design, {
      out,
      workers: 1,
      onWarning: (text) => warnings.push(text),
      ...options,
    });
    return [kept, ...runs.map(({ measures, stopped }) => measures?.play_reward ?? stopped)];
  };
  expect(await after('1 1\n')).toEqual([0, 1, 1]);
  expect(await after('1 2\n', { recheck: false })).toEqual([2, 1, 1]);
  expect(await after('1 2\n', { shard: { index: 1, count: 2 } })).toEqual([0, 2]);
  expect(existsSync(join(out, 'results.md'))).toBe(false);
  // A world that is out of order costs no record.
  expect(await after('', { seeds: 1 })).toEqual([0, 'failed']);
  expect(await after('1 2\n')).toEqual([1, 2, 2]);
  expect(warnings.join()).toMatch(/^"till" was not asked again.*"till" no longer answers as in 1 run/);
});

test('overwrites no file that is not of an experiment', async () => {
  await expect(experiment(DESIGN, { out: scratch({ 'runs.csv': 'mine' }) })).rejects.toThrow('holds a runs.csv');
});
