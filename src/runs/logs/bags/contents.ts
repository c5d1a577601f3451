// What a bag holds, and the parts of it that the user names.
import { InputError } from '../../../logic/input-error.js';
import { quote } from '../../../logic/text.js';
import { cutShort } from '../../../views/tuples.js';
import { aligned, firstOf, listed, whole } from '../../../views/words.js';
import { fieldsOf, type Field } from './fields.js';
import type { Message } from './messages.js';

const SHOWN = { topics: 200, fields: 5 };

export interface Topic {
  readonly example: Message;
  count: number;
  first: bigint;
  last: bigint;
}

/** Whether the topic or field is the one that the user wrote, or part of it. The first slash may be left out. */
function isWithin(name: string, written: string): boolean {
  const [own, wanted] = [name, written].map((each) => each.replace(/^\//, ''));
  return own === wanted || own.startsWith(`${wanted}.`);
}

export function namesTopic(written: readonly string[], topic: string): boolean {
  return written.some((each) => isWithin(each, topic));
}

/** Those of the message's fields that are asked for. */
export function chosenFields(message: Message, written: readonly string[], file: string): Field[] {
  const isChosen = ({ path }: Field): boolean => written.some((each) => isWithin(message.channel.topic + path, each));
  return fieldsOf(message, file).filter(isChosen);
}

export function refuseUnknown(written: readonly string[], topics: ReadonlyMap<string, Topic>, file: string): void {
  for (const each of written) {
    const [topic, { example } = {}] = [...topics].find(([name]) => isWithin(each, name)) ?? [];
    if (!example)
      throw new InputError(`it has no message of ${quote(each)}. It holds:\n\n${listing(topics, file)}`, { file });
    if (isWithin(topic!, each) || chosenFields(example, [each], file).length > 0) continue;
    const paths = fieldsOf(example, file).map(({ path }) => topic + path);
    throw new InputError(`there is no field ${quote(each)}, only ${listed(cutShort(paths, 4 * SHOWN.fields, quote))}`, {
      file,
    });
  }
}

export function listing(topics: ReadonlyMap<string, Topic>, file: string): string {
  const rows = [...topics.keys()].sort().map((name) => {
    const { example, count, first, last } = topics.get(name)!;
    const rate = last > first ? String(Number((((count - 1) * 1e9) / Number(last - first)).toPrecision(2))) : '';
    const cells = [name, example.channel.schema?.name ?? '', whole(count), rate, fieldNames(example, file)];
    return cells.map((cell) => cell.replaceAll(/\p{Cc}/gu, ' '));
  });
  const lines = aligned([['topic', 'type', 'messages', 'a second', 'fields'], ...rows]);
  return firstOf(lines, 1 + SHOWN.topics)
    .map((line) => `  ${line}`)
    .join('\n');
}

function fieldNames(message: Message, file: string): string {
  try {
    const names = fieldsOf(message, file).map(({ path }) => path.split('.')[1] ?? '');
    return cutShort([...new Set(names)], SHOWN.fields, String).join(' ');
  } catch (error) {
    if (error instanceof InputError) return '(cannot be read)';
    throw error;
  }
}
