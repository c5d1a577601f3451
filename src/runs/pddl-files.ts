import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../logic/input-error.js';
import type { Domain, Problem } from '../worlds/pddl/domain.js';
import { PddlWorld, type PddlSettings } from '../worlds/pddl/pddl-world.js';
import { readDomain, readProblem } from '../worlds/pddl/reader.js';
import { fail, readDefinitions, type Definition } from '../worlds/pddl/syntax.js';
import { chunksOf, textIn, withFile } from './files.js';

/** Parsing takes about forty times a file's size in memory. */
const MOST_MEGABYTES = 20;

/** A PDDL domain and its problems. */
export interface PddlSource {
  /** Files, or folders with `.pddl` files at any depth, in any order. Between them they hold one domain. */
  readonly pddl: readonly string[];
  /** The most steps in an episode. By default it grows with the problem. */
  readonly stepLimit?: number;
  /** Of files without a byte-order mark. Default: UTF-8. */
  readonly encoding?: string;
}

export interface Opening extends Pick<PddlSettings, 'learned'> {
  readonly onWarning?: (text: string) => void;
}

type Reading = Pick<PddlSource, 'encoding'> & Pick<Opening, 'onWarning'>;

export function pddlWorld(
  { pddl: paths, stepLimit, encoding }: PddlSource,
  { learned, onWarning }: Opening = {},
): PddlWorld {
  const { domain, problems } = readPddl(paths, { encoding, onWarning });
  return new PddlWorld(domain, problems, { stepLimit, learned });
}

/** The domain and problems at these paths, and the files that they came from. */
export function readPddl(
  paths: readonly string[],
  reading: Reading = {},
): { domain: Domain; problems: Problem[]; files: string[] } {
  const files = [...new Map(paths.flatMap(filesAt).map((file) => [resolve(file), file])).values()];
  const definitions = files.flatMap((file) => definitionsIn(file, reading));
  const problems = definitions.filter(({ kind }) => kind === 'problem');
  const domains = definitions.filter(({ kind }) => kind === 'domain');
  const [first, second] = domains.length > 0 ? domains : domainNear(files[0], reading);
  if (!first) throw new InputError('no domain is given with this problem', { file: files[0] });
  if (second) fail(second, `a second domain, after the one in ${first.file}. A run has one domain`);
  const domain = readDomain(first);
  if (problems.length === 0) throw new InputError('no problem is given with this domain', { file: first.file });
  return {
    domain,
    problems: problems.map((each) => readProblem(each, domain)),
    files: [...new Set([first.file!, ...files])],
  };
}

function filesAt(path: string): string[] {
  if (!withFile(path, () => statSync(path)).isDirectory()) return [path];
  const names = withFile(path, () => readdirSync(path, { recursive: true, encoding: 'utf8' }))
    .filter((name) => /\.pddl$/i.test(name) && !/(^|[\\/])\./.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  if (names.length === 0) throw new InputError('this folder has no .pddl file', { file: path });
  return names.map((name) => join(path, name));
}

function definitionsIn(file: string, { encoding, onWarning }: Reading): Definition[] {
  return readDefinitions(textIn(chunksOf(file), file, MOST_MEGABYTES, encoding), file, onWarning);
}

/** Problems are usually kept beside their `domain.pddl`, or in a folder below it. */
function domainNear(problem: string, reading: Reading): Definition[] {
  const file = ['.', '..'].map((up) => join(dirname(problem), up, 'domain.pddl')).find((each) => existsSync(each));
  return file ? definitionsIn(file, reading).filter(({ kind }) => kind === 'domain') : [];
}
