// How `discover` is told to read a log.
import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../logic/input-error.js';
import { BAG_OPTIONS } from '../runs/logs/bags/options.js';
import type { ReadOptions } from '../runs/logs/open-log.js';
import { listed } from '../views/words.js';
import { COLUMN_TYPES, flagOf, TABLE_OPTIONS, type TableOptions } from '../worlds/logs/table-options.js';
import { nameList, notEmpty, oneOf, seconds, sheetOption } from './options.js';

export interface LogFlags extends Omit<ReadOptions, 'types'> {
  readonly log?: string;
  readonly guards: boolean;
  readonly type?: TableOptions['types'];
}

export function withLog(command: Command): Command {
  return command
    .option('--log <file>', 'recorded experience: a table, JSON lines or a ROS 2 bag')
    .option('--no-guards', 'let the laws apply also where the log never shows their action')
    .optionsGroup('Columns of a log, which by default are found and said:')
    .option('--action <columns>', 'the action, and then any arguments, such as command,target', nameList)
    .option('--episode <columns>', 'what names the episodes', nameList)
    .option('--time <columns>', 'the time, by which the rows are sorted', nameList)
    .option('--object <column>', 'the object, where there is a row for each object and moment', notEmpty)
    .option('--reward <column>', 'the reward', notEmpty)
    .option('--type <column=type>', `${listed(COLUMN_TYPES, 'or')}; may be repeated`, columnTypes)
    .option('--inputs <columns>', 'the only readings', nameList)
    .option('--ignore <columns>', 'leave these columns out', nameList)
    .option('--after', 'a row shows the state after its action')
    .option('--no-after', 'it shows the state before')
    .option('--idle', 'in a row with no action, time passes')
    .option('--no-idle', 'such a row ends its episode')
    .addOption(sheetOption())
    .optionsGroup('Topics of a bag, which are listed if you name none:')
    .option('--command-topics <topics>', 'each of their messages is an action', nameList)
    .option('--state-topics <topics>', 'the readings, such as /battery,/odom.pose.pose.position', nameList)
    .option('--period <seconds>', 'steps of equal length (default: from one command to the next)', seconds);
}

export function readOptionsOf(flags: LogFlags): ReadOptions {
  const all: ReadOptions = { ...flags, types: flags.type };
  const keys = Object.keys({ ...TABLE_OPTIONS, ...BAG_OPTIONS, sheet: true }) as (keyof ReadOptions)[];
  const given = keys.filter((key) => all[key] !== undefined);
  if (flags.log === undefined && given.length > 0) throw new InputError(`${flagOf(given[0])} needs --log`);
  if (flags.log === undefined && !flags.guards) throw new InputError('--no-guards needs --log');
  return { ...Object.fromEntries(given.map((key) => [key, all[key]])), encoding: flags.encoding };
}

function columnTypes(text: string, earlier: TableOptions['types']): TableOptions['types'] {
  const types = nameList(text).map((each) => {
    const [, column, type] = /^(.+?)\s*=\s*(\w*)$/.exec(each) ?? [];
    if (column === undefined) throw new InvalidArgumentError('Expected COLUMN=TYPE.');
    return [column, oneOf(COLUMN_TYPES)(type)] as const;
  });
  return { ...earlier, ...Object.fromEntries(types) };
}
