// experience.jsonl: the world's description, then a line for each request and its reply.
import { appendFileSync, closeSync, createReadStream, existsSync, openSync, truncateSync } from 'node:fs';
import { WorldError, type Action, type Description, type Observation } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { checkedObservation, tuplesIn } from '../worlds/protocol.js';
import { withFile } from './files.js';

export interface Exchange {
  readonly request: { op: 'reset'; seed: number } | { op: 'step'; action: Action };
  readonly observation: Observation;
}

export class ExperienceLog {
  private readonly descriptor: number;

  /** Appends after the first `length` bytes, which drops a line that a crash tore. */
  constructor(
    private readonly file: string,
    length: number,
  ) {
    this.descriptor = withFile(file, () => openSync(file, 'a'));
    withFile(file, () => truncateSync(file, length));
  }

  append(entry: unknown): void {
    withFile(this.file, () => appendFileSync(this.descriptor, `${JSON.stringify(entry)}\n`));
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Hands each exchange to `visit`. Returns the length in bytes of the whole lines, or nothing if `visit` said no. */
export async function readExperience(
  file: string,
  description: Description,
  visit: (exchange: Exchange) => Promise<boolean>,
): Promise<number | undefined> {
  if (!existsSync(file)) return 0;
  let [length, line] = [0, 0];
  let rest = Buffer.alloc(0);
  for await (const chunk of createReadStream(file)) {
    rest = Buffer.concat([rest, chunk as Buffer]);
    for (let end = rest.indexOf('\n'); end >= 0; end = rest.indexOf('\n')) {
      const text = rest.toString('utf8', 0, end).trim();
      rest = rest.subarray(end + 1);
      length += end + 1;
      try {
        if (++line > 1 && text !== '' && !(await visit(exchangeIn(text, description)))) return undefined;
      } catch (error) {
        throw error instanceof SyntaxError || error instanceof WorldError
          ? new InputError(error.message, { file, line })
          : error;
      }
    }
  }
  return length;
}

function exchangeIn(text: string, description: Description): Exchange {
  const { request, reply } = (JSON.parse(text) ?? {}) as { request?: Exchange['request']; reply?: unknown };
  if (request?.op === 'step') tuplesIn('action', [request.action], 'actions', description);
  else if (request?.op !== 'reset' || !Number.isInteger(request.seed))
    throw new SyntaxError('the line holds no reset or step');
  return { request, observation: checkedObservation(reply, description) };
}
