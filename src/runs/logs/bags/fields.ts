// A ROS 2 message as the cells of a table.
import { parse } from '@foxglove/rosmsg';
import { MessageReader } from '@foxglove/rosmsg2-serialization';
import { memo } from '../../../logic/collections.js';
import { InputError } from '../../../logic/input-error.js';
import { quote } from '../../../logic/text.js';
import { decoded } from '../../files.js';
import type { Channel, Message } from './messages.js';

/** Longer arrays are images, scans and covariances. */
export const LONGEST_ARRAY = 16;
/** These tell when and in which frame, and not what. */
const BOOKKEEPING = /^(std_msgs\/(msg\/)?(Header|MultiArrayLayout)|builtin_interfaces\/(msg\/)?Time|time)$/;
const FLOAT32_DIGITS = 7;

export interface Field {
  /** Such as `.pose.position.x`. It is empty for the `data` of a message that only wraps one value. */
  readonly path: string;
  readonly kind: 'real' | 'text' | 'other' | 'long array';
  readonly cell: string;
}

type Definitions = ReturnType<typeof parse>;
type Values = Record<string, unknown>;

const decoders = new WeakMap<Channel, { reader: MessageReader; definitions: Definitions }>();

/** `file` names the bag in messages. */
export function fieldsOf({ channel, data }: Message, file: string): Field[] {
  const { topic, encoding, schema } = channel;
  if (encoding !== 'cdr' || schema?.encoding !== 'ros2msg') {
    const form = `${quote(encoding)} with a schema in ${quote(schema?.encoding ?? 'nothing')}`;
    throw new InputError(`${quote(topic)} is written as ${form}. Only cdr with ros2msg is read`, { file });
  }
  try {
    const { reader, definitions } = memo(decoders, channel, () => {
      const own = parse([...decoded([Buffer.from(schema.data)], file)].join(''), { ros2: true });
      return { reader: new MessageReader(own), definitions: own };
    });
    return flattened(reader.readMessage<Values>(data), definitions[0], definitions, '');
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new InputError(`a message of ${quote(topic)} cannot be read as ${quote(schema.name)}: ${cause}`, { file });
  }
}

/** As in a `JointState`, an array `name` names the items of the arrays beside it, whose order may vary. */
function flattened(values: Values, own: Definitions[number], all: Definitions, prefix: string): Field[] {
  const fields = own.definitions.filter(({ isConstant, type }) => !isConstant && !BOOKKEEPING.test(type));
  const names = fields.length > 1 && Array.isArray(values.name) ? values.name : [];
  return fields.flatMap(({ name, type, isArray, isComplex }): Field[] => {
    const path = fields.length === 1 && name === 'data' ? prefix : `${prefix}.${name}`;
    const fieldsAt = (value: unknown, at: string): Field[] =>
      isComplex
        ? flattened(
            value as Values,
            all.find((each) => each.name === type)!,
            all,
            at,
          )
        : [fieldOf(value, type, at)];
    if (!isArray) return fieldsAt(values[name], path);
    const items = values[name] as ArrayLike<unknown>;
    if (items === names) return [];
    const isNamed = items.length === names.length;
    if (items.length > LONGEST_ARRAY && !isNamed) return [{ path, kind: 'long array', cell: '' }];
    return Array.from(items).flatMap((item, i) => fieldsAt(item, `${path}.${isNamed ? String(names[i]) : i}`));
  });
}

function fieldOf(value: unknown, type: string, path: string): Field {
  if (typeof value === 'string') return { path, kind: 'text', cell: value.trim() };
  if (type === 'duration') {
    const { sec, nanosec } = value as { sec: number; nanosec: number };
    return { path, kind: 'real', cell: String(sec + nanosec / 1e9) };
  }
  if (!type.startsWith('float')) return { path, kind: 'other', cell: String(value) };
  const number = type === 'float32' ? Number((value as number).toPrecision(FLOAT32_DIGITS)) : (value as number);
  // ROS writes NaN for what was not measured, and infinity for what is out of range.
  return { path, kind: 'real', cell: Number.isFinite(number) ? String(number) : '' };
}
