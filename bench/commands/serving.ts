import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { linesOf } from '../../src/logic/text.js';
import { readText } from '../../src/runs/files.js';
import { COMMAND } from '../measure.js';

const REQUESTS = 20_000;

interface Exchange {
  readonly request: { readonly action?: unknown };
  readonly reply: { readonly facts: unknown };
}

/** Asks `wundt serve` about the run's own steps in turn. Each request waits for the reply before it, as a caller's loop does. */
export async function predictionsPerSecond(run: string): Promise<number> {
  const record = linesOf(readText(`${run}/experience.jsonl`).trim())
    .slice(1)
    .map((line) => JSON.parse(line) as Exchange);
  const requests = record.flatMap(({ request: { action } }, i) =>
    action ? [`${JSON.stringify({ op: 'predict', facts: record[i - 1].reply.facts, action })}\n`] : [],
  );
  const server = spawn(process.execPath, [COMMAND, 'serve', run], { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const ask = async (i: number): Promise<void> => {
    server.stdin.write(requests[i % requests.length]);
    const reply = String((await replies.next()).value);
    if (!('outcomes' in (JSON.parse(reply) as object))) throw new Error(`wundt serve answered ${reply}`);
  };
  await ask(0);
  const start = performance.now();
  for (let i = 1; i <= REQUESTS; i++) await ask(i);
  const seconds = (performance.now() - start) / 1000;
  server.stdin.end();
  await once(server, 'close');
  return REQUESTS / seconds;
}
