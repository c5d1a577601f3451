// Cuts a bag's time into steps, and finds what each state topic last said before each.
import { ascending, indices, memo } from '../../../logic/collections.js';
import { InputError } from '../../../logic/input-error.js';
import type { Field } from './fields.js';
import type { Message } from './messages.js';

/** The steps are held as a table, at about 50 bytes a cell. */
const MOST_CELLS = 10_000_000;
export const MOST_STEPS = 1_000_000;
const TOO_MANY_STEPS = 'Give a longer --period, or fewer topics and fields';

export interface Steps {
  /** When each begins, and when the last ends. */
  readonly times: readonly bigint[];
  /** What was done in each. */
  readonly commands: readonly (Message | undefined)[];
  /** Commands that came later in a period, and differed from its first. */
  readonly passedOver: number;
}

/** From `start`, when the whole state is known, to the last reading at `end`. `commands` are in the order of time. */
export function stepsOf(
  commands: readonly Message[],
  [start, end]: readonly bigint[],
  period: number | undefined,
  file: string,
): Steps {
  const within = commands.filter(({ time }) => time >= start && time < end);
  if (period === undefined) return { times: [...within.map(({ time }) => time), end], commands: within, passedOver: 0 };
  const length = BigInt(Math.max(1, Math.round(period * 1e9)));
  const count = Number((end - start) / length);
  if (count > MOST_STEPS) throw new InputError(`it has more than ${MOST_STEPS} steps. ${TOO_MANY_STEPS}`, { file });
  const firsts = Array.from<Message | undefined>({ length: count });
  let passedOver = 0;
  for (const command of within) {
    const step = Number((command.time - start) / length);
    if (step >= count) break;
    const { channel, data } = (firsts[step] ??= command);
    passedOver += Number(channel.topic !== command.channel.topic || Buffer.compare(data, command.data) !== 0);
  }
  return { times: indices(count + 1).map((i) => start + BigInt(i) * length), commands: firsts, passedOver };
}

export interface Column {
  readonly topic: string;
  readonly path: string;
  readonly kind: Field['kind'];
  /** By moment. */
  readonly cells: (string | undefined)[];
}

/** The columns of some topics, by moment. */
export class Columns {
  private readonly byName = new Map<string, Column>();

  constructor(
    private readonly moments: number,
    private readonly file: string,
  ) {}

  get all(): Column[] {
    return [...this.byName.values()];
  }

  put(moment: number, topic: string, fields: readonly Field[]): void {
    for (const { path, kind, cell } of fields) {
      const { cells } = memo(this.byName, topic + path, () => {
        if ((this.byName.size + 1) * this.moments > MOST_CELLS)
          throw new InputError(`its steps have more than ${MOST_CELLS} readings in all. ${TOO_MANY_STEPS}`, {
            file: this.file,
          });
        return { topic, path, kind, cells: Array.from<undefined>({ length: this.moments }) };
      });
      // Many fields never change, and one text then serves them all.
      cells[moment] = cell === cells[moment - 1] ? cells[moment - 1] : cell;
    }
  }
}

interface Heard {
  /** By moment, the time of the latest message since the moment before. */
  readonly times: (bigint | undefined)[];
  /** Not decoded yet, since a later one of its moment will mostly replace it. */
  waiting?: { readonly moment: number; readonly message: Message };
}

/** Takes messages in any order. A reading stands until its topic sends another. */
export class Readings {
  private readonly topics = new Map<string, Heard>();
  private readonly columns: Columns;

  constructor(
    private readonly times: readonly bigint[],
    private readonly fieldsOf: (message: Message) => Field[],
    file: string,
  ) {
    this.columns = new Columns(times.length, file);
  }

  hear(message: Message): void {
    const moment = firstFrom(this.times, message.time);
    const heard = memo(this.topics, message.channel.topic, (): Heard => ({
      times: Array.from({ length: this.times.length }),
    }));
    if (moment === this.times.length || message.time < (heard.times[moment] ?? 0n)) return;
    if (heard.waiting?.moment !== moment) this.decode(heard);
    heard.times[moment] = message.time;
    heard.waiting = { moment, message };
  }

  /** `stale` counts the steps in which no topic sent anything. */
  finish(): { columns: Column[]; stale: number } {
    const all = [...this.topics.values()];
    for (const heard of all) this.decode(heard);
    const columns = this.columns.all.sort((a, b) => ascending(a.topic, b.topic));
    for (const { topic, cells } of columns) {
      const { times } = this.topics.get(topic)!;
      for (let moment = 1; moment < cells.length; moment++)
        if (times[moment] === undefined) cells[moment] = cells[moment - 1];
    }
    const stale = this.times.filter((_, moment) => all.every(({ times }) => times[moment] === undefined)).length;
    return { columns, stale };
  }

  private decode({ waiting }: Heard): void {
    if (waiting) this.columns.put(waiting.moment, waiting.message.channel.topic, this.fieldsOf(waiting.message));
  }
}

/** The place of the first time that is not before this one. */
function firstFrom(times: readonly bigint[], time: bigint): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
