// A world as an experiment's file names it. Paths and commands are relative to the file's folder.
import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { World } from '../../agent/world.js';
import { builtInNamed } from '../../worlds/built-in.js';
import { listed } from '../../views/words.js';
import type { WorldSource } from '../connection.js';
import { readPddl } from '../pddl-files.js';
import type { Field } from './field.js';

/** The key that gives each kind of world, and the keys that go with it. */
const KINDS = {
  builtIn: [],
  exec: ['timeoutSeconds'],
  gym: ['arguments', 'perceive', 'python', 'timeoutSeconds'],
  pddl: ['stepLimit', 'encoding'],
} as const;
type Kind = keyof typeof KINDS;
export type SourceKey = Kind | (typeof KINDS)[Kind][number];

/** A word of a command that may be a world's code. Any other file might be a log, which changes as it runs. */
const SCRIPT = /\.(py|[cm]?[jt]s|sh|pl|rb|jl|lua|jar)$/;
const MOST_TIMEOUT_SECONDS = 2_000_000;

export interface NamedSource {
  readonly source: Exclude<WorldSource, World>;
  /** Those that define the world. */
  readonly files: readonly string[];
}

/** The keys that this world may have. */
export function sourceKeys(world: Field): SourceKey[] {
  const kinds = Object.keys(KINDS) as Kind[];
  const given = new Set(world.entries().map(({ name }) => name));
  const [kind, second] = kinds.filter((each) => given.has(each));
  if (!kind || second) world.fail(`a world needs exactly one of the keys ${listed(kinds)}`);
  return [kind, ...KINDS[kind]];
}

export function readSource(fields: Partial<Record<SourceKey, Field>>, folder: string): NamedSource {
  const { builtIn, exec, gym, pddl, perceive } = fields;
  const timeoutSeconds = fields.timeoutSeconds?.count(1, MOST_TIMEOUT_SECONDS);
  if (builtIn) {
    builtIn.checking(() => builtInNamed(builtIn.text()));
    return { source: builtIn.text(), files: [] };
  }
  if (exec) {
    const words = [...exec.text().matchAll(/"([^"]*)"|'([^']*)'|([^\s;&|]+)/g)].map((match) => match.slice(1).join(''));
    const scripts = words.filter((word) => SCRIPT.test(word)).map((word) => within(folder, word));
    return { source: { exec: exec.text(), timeoutSeconds }, files: scripts.filter(isFile) };
  }
  if (pddl) {
    const paths = (pddl.type === 'string' ? [pddl] : pddl.list()).map((path) => path.text());
    const encoding = fields.encoding?.text();
    const { files } = pddl.checking(() =>
      readPddl(
        paths.map((path) => within(folder, path)),
        { encoding },
      ),
    );
    return { source: { pddl: paths, stepLimit: fields.stepLimit?.count(1), encoding }, files };
  }
  const given = fields.arguments?.entries().map(({ name, field }) => [name, field.value] as const);
  return {
    source: {
      gym: gym!.text(),
      arguments: given && Object.fromEntries(given),
      perceive: perceive?.text(),
      python: fields.python?.text(),
      timeoutSeconds,
    },
    files: perceive ? [within(folder, perceive.text())] : [],
  };
}

/** Whether it runs code from outside wundt, which may depend on anything. */
export function isProgram(source: NamedSource['source']): boolean {
  return typeof source !== 'string' && !('pddl' in source);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function within(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}
