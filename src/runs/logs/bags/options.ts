import { readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { InputError } from '../../../logic/input-error.js';
import { withFile } from '../../files.js';

/** How to read a ROS 2 bag. A topic may be narrowed to some of its fields, as in `/odom.pose.pose.position`. */
export interface BagOptions {
  /** Each of their messages is an action. */
  readonly commandTopics?: string | readonly string[];
  /** Their latest messages are the state. */
  readonly stateTopics?: string | readonly string[];
  /** In seconds. With it, steps are of equal length, and do not go from one command to the next. */
  readonly period?: number;
}

export const BAG_OPTIONS: Record<keyof BagOptions, true> = { commandTopics: true, stateTopics: true, period: true };

const UNREAD = [
  [/\.db3$/i, 'a ROS 2 bag in SQLite. Convert it to MCAP, with ros2 bag convert'],
  [/\.(mcap|db3)\.zstd$/i, 'a ROS 2 bag that is compressed as a whole. Unpack it, with zstd -d'],
  [/\.bag$/i, 'a ROS 1 bag. Convert it to a ROS 2 bag in MCAP, with rosbags-convert'],
] as const;

/** The MCAP file, or those in the folder of a bag. None, for any other kind of log. */
export function bagFilesAt(path: string): string[] {
  const isFolder = withFile(path, () => statSync(path)).isDirectory();
  const files = isFolder ? withFile(path, () => readdirSync(path)).map((name) => join(path, name)) : [path];
  const found = files.filter((file) => extname(file).toLowerCase() === '.mcap').sort();
  for (const [ending, what] of found.length > 0 ? [] : UNREAD) {
    const file = files.find((each) => ending.test(each));
    if (file) throw new InputError(`this is ${what}`, { file });
  }
  return found;
}
