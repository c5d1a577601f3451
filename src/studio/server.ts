import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer, type HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { WorldError } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { pageAsset } from '../runs/trace/report.js';
import { pageShell } from '../views/report.js';
import type { Bench, Command, Launch, ToolJob } from './api.js';
import { holdersOf, LOOPBACK, ownPageOnly, partsOf, strictHeaders } from './guards.js';
import { RunList, type RunListOptions } from './run-list.js';
import { checkedJob, columnsOf, runTool } from './tools/run-tool.js';

const USUAL_PORT = 1879;
const TOKEN_BYTES = 24;
/** Larger files are better given to the commands themselves. */
const MOST_MEGABYTES = 50;
const PAGE = pageShell(
  'wundt studio',
  '<link rel="stylesheet" href="studio.css">',
  '<script src="studio.js"></script>',
);

export interface StudioOptions extends RunListOptions {
  /** 0 is any free port. By default the usual one, or any if that is taken. */
  readonly port?: number;
}

export interface Studio {
  /** With the token, without which nothing is answered. */
  readonly url: string;
  /** Ends and saves the live runs, and gives their folders. */
  close(): Promise<string[]>;
}

export async function serveStudio(options: StudioOptions): Promise<Studio> {
  const runs = new RunList(options);
  const token = randomBytes(TOKEN_BYTES).toString('hex');
  const server = createAdaptorServer({ fetch: routesFor(runs, token).fetch }) as Server;
  const listen = (port: number): Promise<unknown> => once(server.listen(port, LOOPBACK), 'listening');
  await listen(options.port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (options.port === undefined) return listen(0);
    throw new InputError(
      `cannot listen on port ${options.port}: ${error.code === 'EADDRINUSE' ? 'it is in use' : error.message}`,
    );
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${token}/`,
    close() {
      server.close().closeAllConnections();
      return runs.close();
    },
  };
}

/** No route takes a path or a command. A run goes by its id in the list, and a world by its name in the catalogue. */
function routesFor(runs: RunList, token: string): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>({ getPath: (request) => partsOf(request).path });
  const tooLarge = (c: Context): Response => c.json({ error: `the studio takes at most ${MOST_MEGABYTES} MB` }, 413);
  app.use(
    ownPageOnly,
    strictHeaders,
    holdersOf(token),
    bodyLimit({ maxSize: MOST_MEGABYTES * 2 ** 20, onError: tooLarge }),
  );

  app.get('/', (c) => c.html(PAGE));
  app.get('/studio.js', (c) =>
    c.body(pageAsset('studio.js'), 200, { 'content-type': 'text/javascript; charset=utf-8' }),
  );
  app.get('/studio.css', (c) => c.body(pageAsset('studio.css'), 200, { 'content-type': 'text/css; charset=utf-8' }));

  app.get('/api/catalogue', (c) => c.json(runs.catalogue()));
  app.post('/api/runs', async (c) => c.json({ id: await runs.launch(await bodyOf<Launch>(c)) }));
  app.get('/api/runs/:id', async (c) => {
    const run = runs.run(c.req.param('id'));
    return c.req.query('since') === String(run.revision) ? c.json(null) : c.json(await run.state());
  });
  app.get('/api/runs/:id/reels/:index', (c) =>
    c.json(runs.run(c.req.param('id')).recording.reel(Number(c.req.param('index')))),
  );
  app.get('/api/runs/:id/versions/:step', (c) =>
    c.json(runs.run(c.req.param('id')).recording.version(Number(c.req.param('step')))),
  );
  app.post('/api/runs/:id/commands', async (c) => {
    await runs.run(c.req.param('id')).command(await bodyOf<Command>(c));
    return c.json(null);
  });
  app.post('/api/runs/:id/names', async (c) => {
    const { key, name } = await bodyOf<{ key: unknown; name: unknown }>(c);
    await runs.run(c.req.param('id')).rename(String(key), String(name));
    return c.json(null);
  });

  // The last job of each tool, so that it outlasts the page.
  const benches = new Map<string, Bench>();
  app.get('/api/tools', (c) => c.json([...benches.values()]));
  app.post('/api/tools', async (c) => {
    const bench: Bench = { job: checkedJob(await bodyOf<ToolJob>(c)) };
    benches.delete(bench.job.tool);
    if (bench.job.files.length === 0) return c.json(null);
    benches.set(bench.job.tool, bench);
    return c.json((bench.result = await runTool(bench.job, c.req.raw.signal)));
  });
  app.post('/api/columns', async (c) =>
    c.json(await columnsOf(checkedJob(await bodyOf<ToolJob>(c)), c.req.raw.signal)),
  );

  app.notFound((c) => c.json({ error: 'there is nothing here' }, 404));
  app.onError((error, c) => {
    const isExpected = error instanceof InputError || error instanceof WorldError;
    if (!isExpected) console.error(error);
    return c.json({ error: error.message }, isExpected ? 400 : 500);
  });
  return app;
}

async function bodyOf<T>(context: Context): Promise<T> {
  const body: unknown = await context.req.json().catch(() => undefined);
  if (typeof body !== 'object' || body === null) throw new InputError('the body must be a JSON object');
  return body as T;
}
