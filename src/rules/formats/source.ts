import { InputError, placeOf } from '../../logic/input-error.js';
import { isLibraryImport, itemsOf } from '../../logic/syntax/directives.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { directiveOf, forEachSentence, type ReadOptions, type Sentence } from '../../logic/syntax/reader.js';
import { argumentsIf, isCompound, isList, literal, type Literal, type Term } from '../../logic/term.js';
import type { Bias } from '../task.js';

export interface Source {
  readonly text: string;
  /** Its name in messages. */
  readonly file?: string;
  /** The file at this path, relative to the source's folder, if there is one. */
  readonly neighbour?: (path: string) => Source | undefined;
}

export interface Examples {
  readonly positives: readonly Literal[];
  readonly negatives: readonly Literal[];
}

export interface WrittenExamples extends Examples {
  /** Prolog that gives further examples as solutions of `pos/1` and `neg/1`. */
  readonly exampleRules?: readonly Sentence[];
}

/** A task as its files describe it, before the background is compiled. */
export interface WrittenTask extends WrittenExamples {
  readonly background: readonly Sentence[];
  readonly bias?: Bias;
  /** What was read and is not honoured. */
  readonly warnings: readonly string[];
}

/** Of a file and those that it consults. So many facts take about 3 GB. */
const MOST_SENTENCES = 5_000_000;

const CONSULTING = new Set(['consult', 'reconsult', 'ensure_loaded', 'include', 'use_module', 'load_files']);

/** The sentences of a source, with those of each file that it consults in the place of the directive. */
export function sentencesOf(
  source: Source,
  options: ReadOptions = {},
  keeps?: (sentence: Sentence) => boolean,
): Sentence[] {
  const sentences: Sentence[] = [];
  const loaded = new Set([source.file]);
  let count = 0;
  const read = (current: Source): void => {
    forEachSentence(current.text, { ...options, file: current.file }, (sentence) => {
      if (++count > MOST_SENTENCES) {
        throw new InputError(
          `a file, with those that it consults, may have ${MOST_SENTENCES} clauses at most`,
          placeOf(sentence),
        );
      }
      if (keeps && !keeps(sentence)) return;
      const directive = directiveOf(sentence.term);
      if (directive === undefined) return void sentences.push(sentence);
      const files = consulted(directive);
      if (!files) sentences.push(sentence);
      for (const file of files ?? []) {
        if (argumentsIf(file, 'library', 1)) {
          sentences.push({ ...sentence, term: literal(':-', [literal('use_module', [file])]) });
          continue;
        }
        const next = open(current, pathOf(file), sentence);
        if (loaded.has(next.file)) continue;
        loaded.add(next.file);
        read(next);
      }
    });
  };
  read(source);
  return sentences;
}

/** The files that the directive loads, if that is all it does. */
function consulted(directive: Term): Term[] | undefined {
  if (isList(directive)) return itemsOf(directive);
  if (!isCompound(directive) || isLibraryImport(directive)) return undefined;
  if (CONSULTING.has(directive.name)) return itemsOf(directive.args[0] ?? '');
  const parts = argumentsIf(directive, ',', 2)?.map(consulted);
  return parts?.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function pathOf(file: Term): string {
  const segments = argumentsIf(file, '/', 2);
  if (segments) return segments.map(pathOf).join('/');
  if (typeof file === 'string') return file;
  return typeof file === 'object' && file.kind === 'text' ? file.value : printTerm(file);
}

function open(from: Source, path: string, directive: Sentence): Source {
  const found = from.neighbour?.(`${path}.pl`) ?? from.neighbour?.(path);
  if (found) return found;
  throw new InputError(
    `cannot consult ${path}: there is no such Prolog file (.pl) within the task's folder`,
    placeOf(directive),
  );
}
