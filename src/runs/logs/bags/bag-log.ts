// A ROS 2 bag as a log. It is read twice, for its commands and then for its readings, and becomes a table.
import { parse } from 'node:path';
import { ascending, cheapest, memo } from '../../../logic/collections.js';
import { InputError } from '../../../logic/input-error.js';
import { isMissing } from '../../../logic/numerals.js';
import type { Sheet } from '../../../logic/sheet.js';
import { quote } from '../../../logic/text.js';
import { cutShort } from '../../../views/tuples.js';
import { counted, listed, whole } from '../../../views/words.js';
import type { Log, Warn } from '../../../worlds/logs/log.js';
import { namesFor } from '../../../worlds/logs/names.js';
import { tableLog } from '../../../worlds/logs/table-log.js';
import { listOf, type TableOptions } from '../../../worlds/logs/table-options.js';
import { chosenFields, listing, namesTopic, refuseUnknown, type Topic } from './contents.js';
import { LONGEST_ARRAY } from './fields.js';
import { eachMessage, type Message } from './messages.js';
import type { BagOptions } from './options.js';
import { Columns, MOST_STEPS, Readings, stepsOf, type Column, type Steps } from './steps.js';

const NAMES_SHOWN = 8;
/** The commands are kept as they are written, until the steps are known. */
const MOST_COMMAND_MEGABYTES = 200;
/** More steps than this share with no new reading are worth a warning. */
const STALE_SHARE = 0.1;

/** `path` names the bag, which these files make up. */
export async function bagLog(
  path: string,
  files: readonly string[],
  warn: Warn,
  options: BagOptions & TableOptions,
): Promise<Log> {
  const [commandNames, stateNames, { period }] = [listOf(options.commandTopics), listOf(options.stateTopics), options];
  const say: Warn = (warning) => warn(`${path}: ${warning}`);
  const fail = (cause: string): never => {
    throw new InputError(cause, { file: path });
  };
  if (period !== undefined && !(period > 0 && period < Infinity))
    fail('the period must be a number of seconds above 0');
  if (commandNames.length > 0 && options.action !== undefined) fail('give --command-topics or --action, not both');
  if (stateNames.length > 0 && commandNames.length === 0 && period === undefined)
    fail('give --command-topics, or else --period to learn what goes on by itself');

  const { topics, commands } = await survey(files, commandNames, warn);
  if (topics.size === 0) fail('it holds no message');
  if (stateNames.length === 0)
    fail(`name its topics with --command-topics and --state-topics. It holds:\n\n${listing(topics, path)}`);
  refuseUnknown([...commandNames, ...stateNames], topics, path);
  const sensors = [...topics].filter(([topic]) => namesTopic(stateNames, topic));
  const [latest, { first: start }] = cheapest(sensors, ([, { first }]) => -Number(first));
  const end = sensors
    .map(([, { last }]) => last)
    .sort(ascending)
    .at(-1)!;
  const steps = stepsOf(commands, [start, end], period, path);
  const [early, late] = [commands.filter(({ time }) => time < start), commands.filter(({ time }) => time >= end)];
  if (early.length > 0)
    say(`left out: ${counted(early.length, 'command')} before the first message of ${quote(latest)}`);
  if (late.length > 0) say(`left out: ${counted(late.length, 'command')} after the last reading`);
  if (steps.passedOver > 0)
    say(`left out: ${counted(steps.passedOver, 'command')} unlike the first of the same period`);
  if (steps.commands.length === 0) fail('no step lies between two readings of the whole state');

  const readings = new Readings(steps.times, (message) => chosenFields(message, stateNames, path), path);
  const heard = new Set(sensors.map(([topic]) => topic));
  await eachMessage(files, (message) => heard.has(message.channel.topic) && readings.hear(message));
  const { columns, stale } = readings.finish();
  if (period === undefined && stale > STALE_SHARE * steps.commands.length)
    say(
      `in ${whole(stale)} of ${counted(steps.commands.length, 'step')} no reading came. If commands are sent faster than readings, give --period`,
    );
  const state = informative(columns, 'readings', say);
  if (state.length === 0) fail('no field of the state topics ever changes');
  const actions = commandNames.length > 0 ? actionColumns(steps, commandNames, path, say) : [];

  const sheet = sheetOf([...actions, ...state], steps.times, path);
  const reals = state.flatMap(({ kind }, i) => (kind === 'real' ? [[sheet.header[actions.length + i], 'number']] : []));
  const action = options.action ?? sheet.header.slice(0, actions.length);
  const types = { ...Object.fromEntries(reals), ...options.types };
  return tableLog(sheet, parse(path).name, warn, { ...options, action, types, after: true, idle: true });
}

/** The commands come in the order of time. */
async function survey(files: readonly string[], commandNames: readonly string[], warn: Warn) {
  const topics = new Map<string, Topic & { readonly isCommand: boolean }>();
  const commands: Message[] = [];
  let bytes = 0;
  const torn = await eachMessage(files, (message) => {
    const [{ topic }, { time, data }] = [message.channel, message];
    const own = memo(topics, topic, () => ({
      example: message,
      count: 0,
      first: time,
      last: time,
      isCommand: namesTopic(commandNames, topic),
    }));
    own.count++;
    if (time < own.first) own.first = time;
    if (time > own.last) own.last = time;
    if (own.isCommand && (commands.push(message) > MOST_STEPS || (bytes += data.length) > MOST_COMMAND_MEGABYTES * 1e6))
      throw new InputError(`it has more than ${MOST_STEPS} commands, or ${MOST_COMMAND_MEGABYTES} MB of them`, {
        file: files[0],
      });
  });
  for (const file of torn) warn(`${file}: the recording was cut off, and is read up to there`);
  return { topics, commands: commands.sort((a, b) => ascending(a.time, b.time)) };
}

/** The topic names the action, and the fields that vary are its arguments. Of a lone topic, a first text is the name. */
function actionColumns({ commands }: Steps, names: readonly string[], file: string, say: Warn): Column[] {
  // A row shows the state after its action.
  const [columns, verbs] = [new Columns(commands.length + 1, file), ['']];
  for (const [step, command] of commands.entries()) {
    verbs.push(command ? command.channel.topic : '');
    if (command) columns.put(step + 1, command.channel.topic, chosenFields(command, names, file));
  }
  const topics = namesFor(new Set(verbs.filter(Boolean)));
  const [first] = columns.all;
  const hasOwnName = topics.size === 1 && first?.kind === 'text' && first.cells.some((cell) => !isMissing(cell ?? ''));
  // An argument that is missing would change the action's arity.
  const args = informative(columns.all.slice(Number(hasOwnName)), 'fields of commands', say).map((column) => {
    const unset = column.kind === 'text' ? 'unset' : '0';
    const isUnset = (cell: string | undefined, row: number): boolean =>
      verbs[row] === column.topic && isMissing(cell ?? '');
    if (column.cells.some(isUnset))
      say(`where a command has no ${quote(column.topic + column.path)}, it counts as ${unset}`);
    return { ...column, cells: column.cells.map((cell, row) => (isUnset(cell, row) ? unset : cell)) };
  });
  const cells = verbs.map((topic) => topics.get(topic));
  return [hasOwnName ? first : { topic: 'command topic', path: '', kind: 'text', cells }, ...args];
}

function informative(columns: readonly Column[], what: string, say: Warn): Column[] {
  const isConstant = ({ cells }: Column): boolean => {
    const one = cells.find((cell) => cell !== undefined);
    return cells.every((cell) => cell === one || cell === undefined);
  };
  const namesOf = (some: readonly Column[]): string =>
    listed(cutShort(some, NAMES_SHOWN, ({ topic, path }) => quote(topic + path)));
  const long = columns.filter(({ kind }) => kind === 'long array');
  const constant = columns.filter((column) => !long.includes(column) && isConstant(column));
  if (long.length > 0) say(`left out as arrays of more than ${LONGEST_ARRAY}: ${namesOf(long)}`);
  if (constant.length > 0) say(`left out as ${what} that never change: ${namesOf(constant)}`);
  return columns.filter((column) => !long.includes(column) && !constant.includes(column));
}

function sheetOf(columns: readonly Column[], times: readonly bigint[], file: string): Sheet {
  const written = columns.map(({ topic, path }) => topic + path);
  const names = namesFor(written);
  return {
    header: written.map((name) => names.get(name)!),
    isHeaded: true,
    rows: times.map((_, row) => columns.map(({ cells }) => cells[row] ?? '')),
    notes: [],
    delimiter: ',',
    file,
    placeOf: (row) => ({ file: row < 0 ? file : `${file}, at ${(Number(times[row]) / 1e9).toFixed(3)} s` }),
  };
}
