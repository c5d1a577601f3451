// A log as a run writes it: the world's description, then a line for each request and its reply.
import type { Action, Description, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { parseJson } from '../json.js';
import { checkedDescription, checkedObservation, placing, tuplesIn } from '../protocol.js';
import { FactLists } from './fact-lists.js';
import { TORN, type Entry, type Log, type Warn } from './log.js';

export const OUTSIDE_EPISODE = 'a step stands outside any episode';

export interface Exchange {
  readonly request: { op: 'reset'; seed: number } | { op: 'step'; action: Action };
  readonly observation: Observation;
}

interface Line {
  readonly text: string;
  readonly line: number;
  readonly isLast: boolean;
}

/** Throws `SyntaxError` or `WorldError`. */
export function exchangeIn(line: unknown, description: Description): Exchange {
  const { request, reply } = (line ?? {}) as { request?: Exchange['request']; reply?: unknown };
  if (request?.op === 'step') tuplesIn('action', [request.action], 'actions', description);
  else if (request?.op !== 'reset') throw new SyntaxError('the line holds no reset or step');
  return { request, observation: checkedObservation(reply, description) };
}

export function lineLog(texts: Iterable<string | Buffer>, file: string, warn: Warn): Log {
  const lines = filled(texts);
  const first = lines.next().value;
  if (!first) throw new InputError('the file is empty', { file });
  const description = placing({ file, line: first.line }, () => descriptionIn(parseJson(first.text)));

  const repeated = first.text;
  function* entries(): Generator<Entry> {
    const lists = new FactLists(description);
    let inEpisode = false;
    for (const { text, line, isLast } of lines) {
      // Logs of one world may be joined end to end.
      if (text === repeated) continue;
      if (isLast && !isJson(text)) return warn(`${file}:${line}: ${TORN}`);
      const { request, observation } = placing({ file, line }, () =>
        lists.read(text, (value) => exchangeIn(value, description)),
      );
      if (request.op === 'step' && !inEpisode) throw new InputError(OUTSIDE_EPISODE, { file, line });
      inEpisode = request.op === 'reset' || !(observation.terminated || observation.truncated);
      yield request.op === 'step' ? { action: request.action, observation } : { observation };
    }
  }
  return { description, entries: entries() };
}

function* filled(texts: Iterable<string | Buffer>): Generator<Line, void> {
  let line = 0;
  let waiting: Line | undefined;
  for (const each of texts) {
    const text = each.toString().trim();
    line++;
    if (text === '') continue;
    if (waiting) yield waiting;
    waiting = { text, line, isLast: false };
  }
  if (waiting) yield { ...waiting, isLast: true };
}

function isJson(text: string): boolean {
  try {
    parseJson(text);
    return true;
  } catch {
    return false;
  }
}

function descriptionIn(value: unknown): Description {
  if (value instanceof Object && 'protocol' in value) return checkedDescription(value);
  throw new SyntaxError('a log starts with the reply to describe, which has "protocol", "predicates" and "actions"');
}
