import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { availableActions } from '../../src/agent/available-actions.js';
import type { Action, Fact, Observation, Summary, World } from '../../src/index.js';
import { csvLine } from '../../src/logic/csv.js';
import { Random } from '../../src/logic/random.js';
import { percent } from '../../src/views/words.js';
import { symbolicWorld } from '../insight/worlds/index.js';
import { measureWundt, printTable } from '../measure.js';

const LOGS = [
  { world: 'blocks', size: 4, form: 'jsonl' },
  { world: 'blocks', size: 12, form: 'jsonl' },
  { world: 'orchard', size: undefined, form: 'jsonl' },
  { world: 'blocks', size: 4, form: 'csv' },
] as const;
const EPISODE_STEPS = 100;

interface Moment {
  readonly episode: number;
  readonly seen: Observation;
  /** What led to it. */
  readonly action?: Action;
}

/** Logs of random play, each with its last line torn, through the command. */
export async function logs(steps: number): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  const rows = [];
  for (const [index, { world: name, size, form }] of LOGS.entries()) {
    const [file, out, world] = [join(scratch, `log.${form}`), join(scratch, `run-${index}`), symbolicWorld(name, size)];
    await writeLines(file, form === 'csv' ? tableRows(world, steps + 1) : jsonLines(world, steps + 1));
    const bytes = statSync(file).size;
    truncateSync(file, bytes - 10);
    const measured = measureWundt(['discover', '--log', file, '--out', out]);
    rmSync(file);
    const { steps: read, log } = JSON.parse(readFileSync(join(out, 'summary.json'), 'utf8')) as Summary;
    rows.push({
      log: `${name}${size ? ` ${size}` : ''}, ${form}`,
      'file MB': Math.round(bytes / 1e6),
      'steps read': read,
      studied: log!.studied,
      'held-out right': percent(log!.heldOut.right / log!.heldOut.steps),
      'held-out allowed': percent(log!.heldOut.allowed / log!.heldOut.steps),
      'processor s': measured.processorSeconds.toFixed(1),
      'peak MB': Math.round(measured.megabytes),
    });
  }
  rmSync(scratch, { recursive: true });
  printTable(rows);
}

async function* randomPlay(world: World, steps: number): AsyncGenerator<Moment> {
  const [description, random] = [await world.describe(), new Random(1)];
  for (let [episode, left] = [0, steps]; left > 0; episode++) {
    let seen = await world.reset(episode);
    yield { episode, seen };
    for (let step = 0; step < EPISODE_STEPS && left > 0 && !seen.terminated && !seen.truncated; step++, left--) {
      const action = random.pick(availableActions(description, seen));
      seen = await world.step(action);
      yield { episode, seen, action };
    }
  }
}

async function* jsonLines(world: World, steps: number): AsyncGenerator<string> {
  yield JSON.stringify(await world.describe());
  for await (const { episode, seen, action } of randomPlay(world, steps)) {
    yield JSON.stringify({ request: action ? { op: 'step', action } : { op: 'reset', seed: episode }, reply: seen });
  }
}

async function* tableRows(world: World, steps: number): AsyncGenerator<string> {
  const text = ([name, ...values]: Fact): string => (values.length > 0 ? `${name}(${values.join(',')})` : name);
  const row = ({ episode, seen }: Moment, action?: Action): string =>
    csvLine([String(episode), action ? text(action) : '', seen.facts.map(text).join(' ')]);
  yield 'episode,action,facts';
  let last: Moment | undefined;
  for await (const moment of randomPlay(world, steps)) {
    if (last) yield row(last, moment.action);
    last = moment;
  }
  yield row(last!);
}

async function writeLines(file: string, lines: AsyncIterable<string>): Promise<void> {
  let text = '';
  for await (const line of lines) {
    text += `${line}\n`;
    if (text.length < 2 ** 20) continue;
    appendFileSync(file, text);
    text = '';
  }
  appendFileSync(file, text);
}
