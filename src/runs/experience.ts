// experience.jsonl: the world's description, then a line for each request and its reply.
// An agent is a function of its seed and its experience, so living the record again rebuilds it.
import { existsSync } from 'node:fs';
import type { Life } from '../agent/life.js';
import { isSameAction, WorldError, type Description } from '../agent/world.js';
import { InputError, type Place } from '../logic/input-error.js';
import { parseJson } from '../worlds/json.js';
import { exchangeIn, OUTSIDE_EPISODE, type Exchange } from '../worlds/logs/line-log.js';
import { placed, placing } from '../worlds/protocol.js';
import { chunksOf, linesIn } from './files.js';
import type { Proceed } from './turns.js';

export interface Replay {
  /** Of the lines that were lived. A torn one may follow them. */
  readonly bytes: number;
  readonly lastEpisode: readonly Exchange[];
  /** The steps in which the agent would have done something else. */
  readonly overruled: number;
}

/** The whole lines, each with the number of bytes up to its end. */
export function* recordedLines(file: string): Generator<{ text: string; place: Place; end: number }, void> {
  if (!existsSync(file)) return;
  let [line, end] = [0, 0];
  for (const bytes of linesIn(chunksOf(file), file)) {
    const text = bytes.toString();
    [line, end] = [line + 1, end + bytes.length];
    if (text.endsWith('\n') && text.trim() !== '') yield { text: text.trim(), place: { file, line }, end };
  }
}

export function* recordedExchanges(
  file: string,
  description: Description,
): Generator<Exchange & { place: Place; end: number }, void> {
  const lines = recordedLines(file);
  lines.next();
  for (const { text, place, end } of lines)
    yield { ...placing(place, () => exchangeIn(parseJson(text), description)), place, end };
}

/** Tells the agent all that is on record. It is a `WorldError` if `proceed` says no, as when any world is closed. */
export async function replay(file: string, description: Description, life: Life, proceed: Proceed): Promise<Replay> {
  let [bytes, overruled, lastEpisode]: [number, number, Exchange[]] = [0, 0, []];
  for (const { request, observation, place, end } of recordedExchanges(file, description)) {
    if (!(await proceed())) throw new WorldError('it was closed before its record had been read');
    if (request.op === 'step' && !life.inEpisode) throw new InputError(OUTSIDE_EPISODE, place);
    try {
      if (request.op === 'reset') {
        lastEpisode = [];
        await life.begin(observation);
      } else {
        // It must draw the same chances as it did then, though the record decides what it does.
        if (!isSameAction(request.action, life.agent.choose())) overruled++;
        await life.advance(request.action, observation);
      }
    } catch (error) {
      throw placed(error, place);
    }
    lastEpisode.push({ request, observation });
    bytes = end;
  }
  return { bytes, lastEpisode, overruled };
}
