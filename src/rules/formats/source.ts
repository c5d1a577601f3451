import { memo } from '../../logic/collections.js';
import { InputError, placeOf } from '../../logic/input-error.js';
import {
  BEGIN_FILE,
  declared,
  END_FILE,
  indicatorIn,
  isLibraryImport,
  itemsOf,
} from '../../logic/syntax/directives.js';
import type { Operators } from '../../logic/syntax/operators.js';
import type { Quotes } from '../../logic/syntax/parser.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { directiveOf, forEachSentence, type ReadOptions, type Sentence } from '../../logic/syntax/reader.js';
import {
  argumentsIf,
  indicatorOf,
  isCompound,
  isList,
  isLiteral,
  literal,
  type Compound,
  type Literal,
  type Term,
} from '../../logic/term.js';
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
  /** As its files leave them, for reading further examples. */
  readonly operators?: Operators;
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
  return readAll(source, options, keeps).filter((sentence) => !isFileMark(sentence));
}

/**
 * As `sentencesOf`. Where the files do not simply add up, since one redefines a predicate or is a module with
 * predicates of its own, their bounds stay marked, and SWI-Prolog will load them.
 */
export function backgroundOf(source: Source, options: ReadOptions): Sentence[] {
  const sentences = readAll(source, options);
  const isModule = argumentsIf(directiveOf(sentences[0]?.term ?? '') ?? '', 'module', 2) !== undefined;
  if (!isModule && !sentences.some(isFileMark)) return sentences;
  if (addUp(sentences)) return sentences.filter((sentence) => !isFileMark(sentence));
  const [first] = sentences;
  return [mark(first, literal(BEGIN_FILE, [0, literal('consult', [''])])), ...sentences, mark(first, END_FILE)];
}

function readAll(source: Source, options: ReadOptions, keeps?: (sentence: Sentence) => boolean): Sentence[] {
  const sentences: Sentence[] = [];
  const loaded = [source.file];
  const reading: (string | undefined)[] = [];
  let count = 0;
  const read = (current: Source, quotes: Quotes): void => {
    reading.push(current.file);
    forEachSentence(current.text, { ...options, file: current.file, quotes }, (sentence) => {
      if (++count > MOST_SENTENCES) {
        throw new InputError(
          `a file, with those that it consults, may have ${MOST_SENTENCES} clauses at most`,
          placeOf(sentence),
        );
      }
      if (keeps && !keeps(sentence)) return;
      const directive = directiveOf(sentence.term);
      const goals = directive === undefined ? undefined : consulted(directive);
      if (!goals) return void sentences.push(sentence);
      for (const goal of goals) {
        const [file] = goal.args;
        if (argumentsIf(file, 'library', 1)) {
          sentences.push(mark(sentence, literal('use_module', [file])));
          continue;
        }
        const next = open(current, pathOf(file), sentence);
        const isNew = !loaded.includes(next.file);
        if (isNew) loaded.push(next.file);
        const isIncluded = goal.name === 'include';
        if (!isIncluded) sentences.push(mark(sentence, literal(BEGIN_FILE, [loaded.indexOf(next.file), goal])));
        if (isIncluded ? !reading.includes(next.file) : isNew) read(next, isIncluded ? quotes : { ...quotes });
        if (!isIncluded) sentences.push(mark(sentence, END_FILE));
      }
    });
    reading.pop();
  };
  read(source, {});
  return sentences;
}

function mark(place: Sentence, directive: Term): Sentence {
  return { ...placeOf(place), term: literal(':-', [directive]) };
}

function isFileMark({ term }: Sentence): boolean {
  const directive = directiveOf(term);
  return directive !== undefined && (directive === END_FILE || argumentsIf(directive, BEGIN_FILE, 2) !== undefined);
}

/** Whether each predicate has its clauses in one file or is multifile, and each module exports all that it defines. */
function addUp(sentences: readonly Sentence[]): boolean {
  const owners = new Map<string, string | undefined>();
  const shared = new Set<string>();
  const exported = new Map<string | undefined, (string | undefined)[]>();
  for (const { term, file } of sentences) {
    const directive = directiveOf(term);
    const head = argumentsIf(term, ':-', 2)?.[0] ?? term;
    if (directive !== undefined) {
      const exports = argumentsIf(directive, 'module', 2)?.[1];
      if (exports !== undefined) exported.set(file, itemsOf(exports).map(indicatorIn));
      for (const indicator of declared(directive, 'multifile')) shared.add(indicator);
      const goal = argumentsIf(directive, BEGIN_FILE, 2)?.[1];
      if (goal !== undefined && argumentsIf(goal, 'use_module', 2)) return false;
    } else if (isLiteral(head)) {
      const indicator = indicatorOf(head);
      if (exported.get(file)?.includes(indicator) === false) return false;
      if (memo(owners, indicator, () => file) !== file && !shared.has(indicator)) return false;
    }
  }
  return true;
}

/** A goal for each file that the directive loads, if that is all it does. */
function consulted(directive: Term): Compound[] | undefined {
  if (isList(directive)) return consulted(literal('consult', [directive]));
  if (!isCompound(directive) || isLibraryImport(directive)) return undefined;
  const [files = '', ...rest] = directive.args;
  if (CONSULTING.has(directive.name)) {
    // Only a list of imports is handed on, since other options could name further files.
    const isImport = directive.name === 'use_module' && rest.length === 1;
    const name = isImport || ['include', 'ensure_loaded'].includes(directive.name) ? directive.name : 'consult';
    return itemsOf(files).map((file) => ({ kind: 'compound', name, args: isImport ? [file, ...rest] : [file] }));
  }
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
