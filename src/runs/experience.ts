// experience.jsonl: the world's description, then a line for each request and its reply.
import { appendFileSync, closeSync, createReadStream, existsSync, openSync, truncateSync } from 'node:fs';
import { WorldError, type Description } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { exchangeIn, type Exchange } from '../worlds/logs/line-log.js';
import { withFile } from './files.js';

export type { Exchange };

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
        if (++line > 1 && text !== '' && !(await visit(exchangeIn(JSON.parse(text), description)))) return undefined;
      } catch (error) {
        throw error instanceof SyntaxError || error instanceof WorldError
          ? new InputError(error.message, { file, line })
          : error;
      }
    }
  }
  return length;
}
