import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { availableActions } from '../../src/agent/available-actions.js';
import type { Action, Fact, Observation, Summary, World } from '../../src/index.js';
import { csvLine } from '../../src/logic/csv.js';
import { Random } from '../../src/logic/random.js';
import { percent } from '../../src/views/words.js';
import { symbolicWorld } from '../insight/worlds/index.js';
import { measureWundt, printTable, type Measurement } from '../measure.js';

export const LOGS = [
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

export interface LogRun {
  readonly bytes: number;
  readonly measured: Measurement;
  readonly summary: Summary;
  readonly theory: string;
}

/** From a log of random play with its last line torn, through the command. */
export async function learnFromLog(
  { world: name, size, form }: (typeof LOGS)[number],
  steps: number,
  seed = 1,
): Promise<LogRun> {
  const scratch = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  try {
    const [file, out] = [join(scratch, `log.${form}`), join(scratch, 'run')];
    const world = symbolicWorld(name, size);
    const play = randomPlay(world, steps + 1, seed);
    await writeLines(file, form === 'csv' ? tableRows(play) : jsonLines(world, play));
    const bytes = statSync(file).size;
    truncateSync(file, bytes - 10);
    const measured = measureWundt(['discover', '--log', file, '--out', out]);
    if (measured.status !== 0) throw new Error(measured.stderr);
    const [summary, theory] = ['summary.json', 'theory.pl'].map((each) => readFileSync(join(out, each), 'utf8'));
    return { bytes, measured, summary: JSON.parse(summary) as Summary, theory };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export async function logs(steps: number): Promise<void> {
  const rows = [];
  for (const entry of LOGS) {
    const { world: name, size, form } = entry;
    const {
      bytes,
      measured,
      summary: { steps: read, log },
    } = await learnFromLog(entry, steps);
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
  printTable(rows);
}

async function* randomPlay(world: World, steps: number, seed: number): AsyncGenerator<Moment> {
  const [description, random] = [await world.describe(), new Random(seed)];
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

async function* jsonLines(world: World, play: AsyncIterable<Moment>): AsyncGenerator<string> {
  yield JSON.stringify(await world.describe());
  for await (const { episode, seen, action } of play) {
    yield JSON.stringify({ request: action ? { op: 'step', action } : { op: 'reset', seed: episode }, reply: seen });
  }
}

async function* tableRows(play: AsyncIterable<Moment>): AsyncGenerator<string> {
  const text = ([name, ...values]: Fact): string => (values.length > 0 ? `${name}(${values.join(',')})` : name);
  const row = ({ episode, seen }: Moment, action?: Action): string =>
    csvLine([String(episode), action ? text(action) : '', seen.facts.map(text).join(' ')]);
  yield 'episode,action,facts';
  let last: Moment | undefined;
  for await (const moment of play) {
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
