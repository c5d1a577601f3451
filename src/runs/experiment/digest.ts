import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../logic/input-error.js';
import { withFile } from '../files.js';

const CODE = fileURLToPath(new URL('../..', import.meta.url));
const require = createRequire(import.meta.url);
let ownCode: string | undefined;

/** A file, and a digest of what it held. */
export interface Stamp {
  readonly file: string;
  readonly content: string;
}

export function digest(value: unknown): string {
  return digestOf(JSON.stringify(value));
}

function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

export function stampOf(file: string): Stamp {
  return { file, content: digestOf(withFile(file, () => readFileSync(file))) };
}

/** Of wundt's code, with its built-in worlds, and of the packages that it runs on. A version number misses a rebuild. */
export function buildDigest(): string {
  return (ownCode ??= digest([modules().map((name) => stampOf(join(CODE, name)).content), packageVersions()]));
}

function modules(): string[] {
  const names = readdirSync(CODE, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.js')).sort();
}

function packageVersions(): (string | undefined)[] {
  const { dependencies } = require('../../../package.json') as { dependencies: Record<string, string> };
  return Object.keys(dependencies).map((name) => {
    // A package need not export its package.json.
    const manifest = require.resolve
      .paths(name)!
      .map((folder) => join(folder, name, 'package.json'))
      .find(existsSync);
    return manifest && (require(manifest) as { version: string }).version;
  });
}

/** Each run reads its world's files anew, so after an edit its outcome would go on record under the wrong digest. */
export function refuseChanged(stamps: readonly Stamp[]): void {
  const changed = stamps.find(({ file, content }) => stampOf(file).content !== content);
  if (changed)
    throw new InputError('it changed while the experiment ran. Start the experiment again', { file: changed.file });
}
