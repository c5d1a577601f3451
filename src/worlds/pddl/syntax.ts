// PDDL is nested lists of words, in which letter case means nothing.
import { memo } from '../../logic/collections.js';
import { InputError, type Place } from '../../logic/input-error.js';
import type { Words } from './domain.js';

/** Far beyond any real domain, and well within the stack. */
const DEEPEST = 200;
const TOKEN = /\r\n?|\n|;[^\r\n]*|[()]|\??[^\s();?]+|\?/g;

export interface Word extends Place {
  readonly word: string;
  /** In its own letter case. */
  readonly written: string;
}

export interface List extends Place {
  readonly items: readonly Expression[];
}

export type Expression = Word | List;

/** A name and its type, as in `?x - block`. Several types stand for `(either ...)`. */
export interface Typed {
  readonly name: Word;
  readonly types: readonly Word[];
}

function placeOf({ file, line, column }: Place): Place {
  return { file, line, column };
}

export function fail(at: Place, reason: string): never {
  throw new InputError(reason, placeOf(at));
}

export function atMost<T extends Place>(most: number, what: string, items: readonly T[]): readonly T[] {
  return items.length > most ? fail(items[most], `there are more than ${most} ${what}`) : items;
}

function readExpressions(text: string, file?: string, onWarning?: (text: string) => void): Expression[] {
  const open: (Place & { items: Expression[] })[] = [{ items: [] }];
  let [line, lineStart] = [1, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const column = index - lineStart + 1;
    const place = { file, line, column };
    if (/^[\r\n]/.test(token)) [line, lineStart] = [line + 1, index + token.length];
    else if (token === '(') {
      if (open.length > DEEPEST) fail(place, `lists are nested more than ${DEEPEST} deep`);
      open.push({ file, line, column, items: [] });
      open.at(-2)!.items.push(open.at(-1)!);
    } else if (token === ')') {
      if (open.length === 1) fail(place, 'this ) closes nothing');
      open.pop();
    } else if (!token.startsWith(';'))
      open.at(-1)!.items.push({ file, line, column, word: token.toLowerCase(), written: token });
  }
  if (open.length > 1) {
    const last = open.at(-1)!;
    // Several of PDDLGym's domains lack their last parenthesis.
    if (open.length > 2 || !last.items.some((each) => headOf(each) === ':action')) fail(last, 'this ( is never closed');
    onWarning?.(
      new InputError('this ( is never closed. The domain is taken to end with the file', placeOf(last)).message,
    );
  }
  return open[0].items;
}

export function isWord(expression: Expression | undefined): expression is Word {
  return expression !== undefined && 'word' in expression;
}

/** The word that a list begins with. */
export function headOf(expression: Expression): string | undefined {
  return !isWord(expression) && isWord(expression.items[0]) ? expression.items[0].word : undefined;
}

export function wordsOf(expression: Expression): Words {
  return isWord(expression) ? expression.word : expression.items.map(wordsOf);
}

/** `within` locates a part that is missing. */
export function wordIn(expression: Expression | undefined, what: string, within: Place): Word {
  return isWord(expression) ? expression : fail(expression ?? within, `expected ${what}`);
}

export function listIn(expression: Expression | undefined, what: string, within: Place): List {
  if (isWord(expression)) fail(expression, `expected ${what} in parentheses, but found ${expression.word}`);
  return expression ?? fail(within, `expected ${what}`);
}

/** Whoever declares both `Box` and `box` means two things, which PDDL would make one. */
function refuseCaseTwins(names: readonly Word[]): void {
  const spellings = new Map<string, string>();
  for (const name of names) {
    const first = memo(spellings, name.word, () => name.written);
    if (first !== name.written)
      fail(name, `${first} and ${name.written} are one name, since letter case means nothing in PDDL. Rename one`);
  }
}

export function typedList(items: readonly Expression[]): Typed[] {
  const typed: Typed[] = [];
  let names: Word[] = [];
  for (let i = 0; i < items.length; i++) {
    const item = wordIn(items[i], 'a name', items[i]);
    if (/^[–—]/.test(item.word)) fail(item, 'a type follows a plain hyphen, not a long dash');
    if (item.word.includes(',')) fail(item, 'names are separated by spaces, not by commas');
    if (!item.word.startsWith('-')) {
      names.push(item);
      continue;
    }
    // Some domains write the type straight after the dash.
    const type = item.word === '-' ? items[++i] : { ...item, word: item.word.slice(1) };
    const parts = type && headOf(type) === 'either' ? (type as List).items.slice(1) : [type];
    const types = (parts.length > 0 ? parts : [undefined]).map((part) => wordIn(part, 'a type after the dash', item));
    for (const name of names) typed.push({ name, types });
    names = [];
  }
  for (const name of names) typed.push({ name, types: [{ ...name, word: 'object' }] });
  refuseCaseTwins(typed.map(({ name }) => name));
  return typed;
}

export interface Definition extends Place {
  readonly kind: 'domain' | 'problem';
  readonly name: string;
  readonly sections: readonly List[];
}

/** The domains and problems of a file. */
export function readDefinitions(text: string, file?: string, onWarning?: (text: string) => void): Definition[] {
  const expressions = readExpressions(text, file, onWarning).filter((each) => headOf(each) !== 'in-package');
  if (expressions.length === 0) fail({ file }, 'it holds no domain and no problem');
  return expressions.map((expression) => {
    if (headOf(expression) !== 'define')
      fail(expression, 'expected (define (domain ...) ...) or (define (problem ...) ...)');
    const [, title, ...sections] = (expression as List).items;
    const kind = title && headOf(title);
    if (kind !== 'domain' && kind !== 'problem') fail(title ?? expression, 'expected (domain NAME) or (problem NAME)');
    return {
      file,
      line: expression.line,
      kind,
      name: wordIn((title as List).items[1], `the ${kind}'s name`, title).word,
      sections: sections.map((section) => listIn(section, 'a section', section)),
    };
  });
}
