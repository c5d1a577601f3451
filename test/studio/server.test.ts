import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratch, wundt } from '../command.js';
import { CORRIDOR, LAMPS, serve } from './serve.js';

function withOldRuns() {
  const folder = scratch();
  for (const name of ['given', 'other']) cpSync('test/fixtures/run-format-1', join(folder, name), { recursive: true });
  return folder;
}

/** `fetch` would not send these headers, nor leave a path as it is. */
function statusOf(url: string, path: string, headers = {}, body?: string) {
  return new Promise((resolve, reject) => {
    request(url, { path: new URL(url).pathname + path.slice(1), headers, method: body ? 'POST' : 'GET' }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on('error', reject)
      .end(body);
  });
}

test('it answers only its own page, about the runs that it was given, and starts no command', async () => {
  const folder = withOldRuns();
  const { url, api } = await serve(['given'], folder);
  const { hostname, port, origin } = new URL(url);
  expect(hostname).toBe('127.0.0.1');

  expect(await statusOf(url, '/api/catalogue', { origin })).toBe(200);
  expect(await statusOf(url, '/', { host: `localhost:${port}`, 'sec-fetch-site': 'cross-site' })).toBe(200);
  const foreign = [
    { host: `rebound.example:${port}` },
    { host: `localhost.example:${port}` },
    { origin: 'https://elsewhere.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of foreign) expect(await statusOf(url, '/api/runs/1', headers), JSON.stringify(headers)).toBe(403);
  const launch = { world: 'stability', method: 'adc', seed: 1 };
  expect(await statusOf(url, '/api/runs', { 'content-type': 'text/plain' }, JSON.stringify(launch))).toBe(415);

  expect((await api('catalogue')).runs).toEqual([
    { id: expect.stringMatching(/^\w+$/), world: 'buttons', method: 'adc', seed: 1, folder: 'given', live: false },
  ]);
  for (const path of [
    '/api/runs/2',
    '/api/runs/other',
    '/api/runs/length',
    '/api/runs/..%2Fother',
    '/../other/theory.pl',
    '/given/run.json',
  ]) {
    expect([400, 403, 404], path).toContain(await statusOf(url, path));
  }
  for (const world of [{ exec: 'touch started' }, 'touch started', 'your world']) {
    expect(await api('runs', { ...launch, world, exec: 'touch started' })).toEqual({
      error: 'the studio offers no such world',
    });
  }
  const learn = (name: string, text: string) => api('tools', { tool: 'learn', files: [{ name, base64: btoa(text) }] });
  expect((await learn('../task.pl', 'pos(f(1)).')).error).toMatch(/plain name/);
  expect((await learn('task.pl', `:- consult('${join(folder, 'other/theory.pl')}'). pos(f(1)).`)).error).toMatch(
    /^task.pl:1.* within the task's folder/,
  );
  await learn('task.pl', `:- shell('touch started'). g(1). pos(f(1)). neg(f(2)).`);
  expect(existsSync(join(folder, 'started'))).toBe(false);
});

test.runIf(process.platform === 'linux')('it listens on loopback alone', async () => {
  const { url } = await serve([], scratch());
  const port = Number(new URL(url).port).toString(16).toUpperCase().padStart(4, '0');
  const sockets = ['tcp', 'tcp6']
    .filter((name) => existsSync(`/proc/net/${name}`))
    .flatMap((name) => readFileSync(`/proc/net/${name}`, 'utf8').split('\n'));
  const listening = sockets
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === '0A' && local.endsWith(port));
  expect(listening.map(([, local]) => local)).toEqual([`0100007F:${port}`]);
});

test('a run from before there were traces opens, and its concepts can be renamed', async () => {
  const folder = withOldRuns();
  const { api } = await serve(['given'], folder);
  const run = `runs/${(await api('catalogue')).runs[0].id}`;
  const { overview } = await api(run);
  expect(overview).toMatchObject({ traced: false, steps: 59, episodes: 22 });
  expect((await api(`${run}/reels/0`))[2]).toMatchObject({ action: ['press', 'a'], note: { step: 2, reward: 10 } });

  const [{ key }, { name: taken }] = overview.theory.map((each: any) => each.concept);
  for (const name of [taken, 'lit', 'press', 'Capital', 'two words', '', 'a).\n:- halt']) {
    expect(await api(`${run}/names`, { key, name }), name).toHaveProperty('error');
  }
  expect(await api(`${run}/names`, { key, name: 'my_word' })).toBe(null);
  for (const file of ['theory.pl', 'report.html'])
    expect(readFileSync(join(folder, 'given', file), 'utf8')).toContain('my_word :- ');
});

test('steps by hand and towards a goal are lived like any other, and a name outlasts a resume', async () => {
  const folder = scratch();
  const { api, stop } = await serve(['--exec', LAMPS], folder);
  const run = `runs/${(await api('runs', { world: 'your world', method: 'insight', seed: 1 })).id}`;
  const command = (order: object) => api(`${run}/commands`, order);
  const until = (test: (state: any) => unknown) =>
    vi.waitUntil(() => api(run).then((state) => state.status && test(state) && state), 60_000);
  const lastMoment = async ({ overview }: any) => (await api(`${run}/reels/${Math.floor(overview.steps / 50)}`)).at(-1);

  await until(() => true);
  expect(await command({ do: 'act', action: ['light', 'z'] })).toEqual({ error: 'that action is not on offer now' });
  // The second may come while the first is under way, and then waits its turn.
  await Promise.all([1, 2].map(() => command({ do: 'act', action: ['uncover', 'c'] })));
  expect((await lastMoment(await until(({ overview }) => overview.steps === 2))).action).toEqual(['uncover', 'c']);

  await command({ do: 'run', speed: 1000 });
  await until(({ status }) => status.verdict === 'converged' && status.speed === 0);
  await command({ do: 'step' });
  const { overview } = await until(({ status }) => status.inEpisode);
  const [{ key }] = overview.theory.map((each: any) => each.concept);
  await api(`${run}/names`, { key, name: 'my_word' });

  expect((await command({ do: 'aim', goal: 'shell(ls)' })).error).toMatch(/knows no shell\/1/);
  expect((await command({ do: 'aim', goal: 'lit(z)' })).error).toMatch(/no z in the scene/);
  await command({ do: 'aim', goal: 'lit(a), lit(b), lit(c)' });
  const { plan } = (await api(run)).status.pursuit;
  await command({ do: 'run', speed: 1000 });
  const reached = await until(({ status }) => status.pursuit?.state === 'reached');
  expect(reached.overview.steps).toBe(overview.steps + plan.length);
  expect((await lastMoment(reached)).reply.facts).toEqual(
    expect.arrayContaining(['a', 'b', 'c'].map((lamp) => ['lit', lamp])),
  );

  expect(await lastMoment(reached)).toMatchObject({ user: { goal: 'lit(a), lit(b), lit(c)' } });

  expect(await stop()).toBe(0);
  const out = join(folder, reached.folder);
  const read = () => ['trace.jsonl', 'theory.pl'].map((file) => readFileSync(join(out, file), 'utf8'));
  const saved = read();
  expect(saved[0]).toContain('"purpose":"user"');
  expect(saved[1]).toMatch(/^my_word\(/m);
  expect(
    wundt(['discover', '--exec', LAMPS, '--out', out, '--resume', '--steps', String(reached.overview.steps)]).status,
  ).toBe(0);
  expect(read()).toEqual(saved);
  expect(wundt(['explain', out]).stdout).toContain('my_word');
});

test('Ctrl-C saves a run that has converged as converged', async () => {
  const folder = scratch();
  const { api, stop } = await serve(['--exec', CORRIDOR], folder);
  const { id } = await api('runs', { world: 'your world', method: 'insight', seed: 1, speed: 1000 });
  await vi.waitUntil(async () => (await api(`runs/${id}`)).status.verdict, 60_000);
  await stop();
  expect(JSON.parse(readFileSync(join(folder, 'runs/corridor-1/summary.json'), 'utf8')).stopped).toBe('converged');
});

test('a damaged run does not keep the others of its folder from opening', async () => {
  const folder = withOldRuns();
  writeFileSync(join(folder, 'given/run.json'), '{');
  const { api } = await serve(['.'], folder);
  expect((await api('catalogue')).runs).toMatchObject([{ folder: 'other' }]);
});

test('a folder that holds another run than it did is read anew', async () => {
  const folder = withOldRuns();
  const { api } = await serve(['given'], folder);
  const run = `runs/${(await api('catalogue')).runs[0].id}`;
  expect((await api(run)).overview.steps).toBe(59);
  rmSync(join(folder, 'given'), { recursive: true });
  expect(await api(run)).toEqual({ error: 'the studio has no such run' });
  cpSync('test/fixtures/run-format-1-insight', join(folder, 'given'), { recursive: true });
  expect((await api(run)).overview.method).toBe('insight');
});

test('a path that holds no run is refused before anything is served', () => {
  const { status, stderr } = wundt(['studio', scratch()]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/is no run folder, and holds none/)]);
});
