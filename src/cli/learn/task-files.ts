import { readdirSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { InputError } from '../../logic/input-error.js';
import type { Literal } from '../../logic/term.js';
import type { WrittenTest } from '../../rules/evaluation/held-out.js';
import { readAlephTask } from '../../rules/formats/aleph.js';
import { Labels, plainExamples } from '../../rules/formats/examples.js';
import { readPopperTask } from '../../rules/formats/popper.js';
import { sentencesOf, type Examples, type Source, type WrittenTask } from '../../rules/formats/source.js';
import { readText, withFile } from '../../runs/files.js';

const POPPER_FILES = ['bk.pl', 'exs.pl', 'bias.pl'];
const ALEPH_EXTENSIONS = ['.b', '.f', '.n'];
/** Node cannot hold a longer text. */
const MOST_BYTES = 500_000_000;

/** Reads a Popper folder or one of its files, Aleph's three files by their stem or one of them, or a one-file task. */
export function readTask(path: string): WrittenTask {
  if (statOf(path)?.isDirectory()) return readFolder(path);
  if (POPPER_FILES.some((name) => join(dirname(path), name) === join(path)) && hasExamples(dirname(path))) {
    return readFolder(dirname(path));
  }
  const stem = stemOf(path);
  if (stem === path && statOf(path)) return readAlephTask(source(path));
  return readAlephTask(source(statOf(`${stem}.b`) || stem !== path ? `${stem}.b` : path), examplesAt(stem));
}

/** Reads labelled examples with any scenes beside them, or Aleph's `.f` and `.n` files. */
export function readTest(file: string): WrittenTest {
  const stem = stemOf(file);
  if (statOf(`${stem}.f`) && (stem !== file || !statOf(file))) return { ...examplesAt(stem), scenes: [], file };
  const labels = new Labels();
  const scenes = sentencesOf(source(file), {}, labels.leaves);
  return { ...labels.examples, scenes, file };
}

function readFolder(folder: string): WrittenTask {
  const names = withFile(folder, () => readdirSync(folder));
  const [background, examples, bias] = POPPER_FILES.map((wanted) => {
    const name = names.includes(wanted) ? wanted : names.find((other) => other.toLowerCase() === wanted);
    return name === undefined ? undefined : source(join(folder, name));
  });
  if (examples) {
    const task = readPopperTask({ background, examples, bias });
    return background ? task : { ...task, warnings: [`${folder}: there is no bk.pl`, ...task.warnings] };
  }
  const stems = names.filter((name) => extname(name) === '.b');
  if (stems.length === 1) return readTask(join(folder, stems[0]));
  const cause =
    stems.length > 0 ? `name one of its tasks: ${stems.join(', ')}` : 'it holds neither exs.pl nor a .b file';
  throw new InputError(cause, { file: folder });
}

function hasExamples(folder: string): boolean {
  return statOf(join(folder, 'exs.pl')) !== undefined;
}

function stemOf(path: string): string {
  return ALEPH_EXTENSIONS.includes(extname(path)) ? path.slice(0, -2) : path;
}

function examplesAt(stem: string): Examples {
  const read = (file: string): Literal[] => (statOf(file) ? plainExamples(sentencesOf(source(file))) : []);
  return { positives: read(`${stem}.f`), negatives: read(`${stem}.n`) };
}

function statOf(path: string): ReturnType<typeof statSync> {
  return withFile(path, () => statSync(path, { throwIfNoEntry: false }));
}

/** A file that may consult others within the task's folder, and no further. */
function source(file: string, root = dirname(file)): Source {
  if (Number(statOf(file)?.size) > MOST_BYTES) {
    throw new InputError(`a file may hold at most ${MOST_BYTES / 1e6} MB: split it, and consult the parts`, { file });
  }
  const neighbour = (path: string): Source | undefined => {
    const found = isAbsolute(path) ? path : join(dirname(file), path);
    const route = relative(root, found);
    const isInside = route.split(sep)[0] !== '..' && !isAbsolute(route);
    return isInside && statOf(found)?.isFile() ? source(found, root) : undefined;
  };
  return { file, text: readText(file), neighbour };
}
