import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { memo } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import type { Operators } from '../logic/syntax/operators.js';
import type { ReadOptions } from '../logic/syntax/reader.js';
import type { Literal } from '../logic/term.js';
import type { WrittenTest } from '../rules/evaluation/held-out.js';
import { readAlephTask } from '../rules/formats/aleph.js';
import { LabelledExamples, plainExamples } from '../rules/formats/examples.js';
import { readPopperTask } from '../rules/formats/popper.js';
import { sentencesOf, type Examples, type Source, type WrittenTask } from '../rules/formats/source.js';
import { readText, withFile } from '../runs/files.js';

const POPPER_FILES = ['bk.pl', 'exs.pl', 'bias.pl'];
const ALEPH_EXTENSIONS = ['.b', '.f', '.n'];
const TABLE_FILE = /\.(?:[ct]sv|nt|db|sqlite3?)$/i;
const NEEDS_TARGET =
  'to learn from tables or triples, name what to explain with --target TABLE.COLUMN or --target RELATION';
const CONSULTED_EXTENSIONS = ['.pl', '.pro', '.prolog', '.yap', ...ALEPH_EXTENSIONS];

/** A task may be parsed again, also in a worker, but each file is read once: it may be a pipe, or change. */
export const FILES: { readonly texts: Map<string, string>; encoding?: string } = { texts: new Map() };

export function textOf(file: string): string {
  return memo(FILES.texts, file, () => readText(file, FILES.encoding));
}

/** Reads a Popper folder or one of its files, Aleph's three files by their stem or one of them, or a one-file task. */
export function readTask(path: string): WrittenTask {
  const task = readAnyForm(path);
  if (task.positives.length > 0 || task.exampleRules?.length) return task;
  const cause = 'there is no positive example: write pos(...) in exs.pl or in a one-file task, or facts in a .f file';
  throw new InputError(cause, { file: path });
}

function readAnyForm(path: string): WrittenTask {
  if (TABLE_FILE.test(path)) throw new InputError(NEEDS_TARGET, { file: path });
  if (statOf(path)?.isDirectory()) return readFolder(path);
  const folder = dirname(path);
  if (POPPER_FILES.includes(basename(path)) && statOf(join(folder, 'exs.pl'))) return readFolder(folder);
  const stem = stemOf(path);
  const hasThreeFiles = stem !== path || (!statOf(path) && statOf(`${stem}.b`));
  return hasThreeFiles
    ? readAlephTask(source(`${stem}.b`), (options) => examplesAt(stem, options))
    : readAlephTask(source(path));
}

/** Reads labelled examples with any scenes beside them, or Aleph's `.f` and `.n` files. */
export function readTest(file: string, operators?: Operators): WrittenTest {
  const stem = stemOf(file);
  if (statOf(`${stem}.f`) && (stem !== file || !statOf(file)))
    return { ...examplesAt(stem, { operators }), scenes: [], file };
  const labels = new LabelledExamples();
  const scenes = sentencesOf(source(file), { operators }, labels.leaves);
  return { ...labels.examples, scenes, file };
}

function readFolder(folder: string): WrittenTask {
  const names = withFile(folder, () => readdirSync(folder));
  const [background, examples, bias] = POPPER_FILES.map((wanted) => {
    const name = names.includes(wanted) ? wanted : names.find((other) => other.toLowerCase() === wanted);
    return name === undefined ? undefined : source(join(folder, name));
  });
  if (examples) return readPopperTask({ background, examples, bias });
  const stems = names.filter((name) => extname(name) === '.b');
  if (stems.length === 0 && names.some((name) => TABLE_FILE.test(name)))
    throw new InputError(NEEDS_TARGET, { file: folder });
  if (stems.length === 1) return readAnyForm(join(folder, stems[0]));
  const cause =
    stems.length > 0 ? `name one of its tasks: ${stems.join(', ')}` : 'it holds neither exs.pl nor a .b file';
  throw new InputError(cause, { file: folder });
}

function stemOf(path: string): string {
  return ALEPH_EXTENSIONS.includes(extname(path)) ? path.slice(0, -2) : path;
}

function examplesAt(stem: string, options: ReadOptions): Examples {
  const read = (file: string): Literal[] => (statOf(file) ? plainExamples(sentencesOf(source(file), options)) : []);
  return { positives: read(`${stem}.f`), negatives: read(`${stem}.n`) };
}

function statOf(path: string): ReturnType<typeof statSync> {
  return withFile(path, () => statSync(path, { throwIfNoEntry: false }));
}

function source(file: string, root = dirname(file)): Source {
  const neighbour = (path: string): Source | undefined => {
    const found = isAbsolute(path) ? path : join(dirname(file), path);
    return mayConsult(found, root) ? source(found, root) : undefined;
  };
  return { file, text: textOf(file), neighbour };
}

/** A task may lie among the user's other files, or bring links to them, so it gets only Prolog within its folder. */
function mayConsult(file: string, root: string): boolean {
  const isAllowed = (route: string): boolean =>
    !isAbsolute(route) &&
    !route.split(sep).some((name) => name.startsWith('.')) &&
    CONSULTED_EXTENSIONS.includes(extname(route).toLowerCase());
  if (file.includes('\0') || !isAllowed(relative(root, file)) || !statOf(file)?.isFile()) return false;
  return isAllowed(relative(realpathSync(root), realpathSync(file)));
}
