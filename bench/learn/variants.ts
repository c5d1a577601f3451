// The same task in another shape.
import { join } from 'node:path';
import { Random } from '../../src/logic/random.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { clauseOf, directiveOf, readSentences } from '../../src/logic/syntax/reader.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isCompound,
  literal,
  nameOf,
  type Literal,
  type Term,
} from '../../src/logic/term.js';
import { readStatements } from '../../src/rules/formats/clingo-reader.js';
import { readLabelled } from '../../src/rules/formats/examples.js';
import { readPopperBias } from '../../src/rules/formats/popper-bias.js';
import type { Examples } from '../../src/rules/formats/source.js';
import type { Mode } from '../../src/rules/task.js';
import { folderOf } from './process.js';
import { textOf } from './setup.js';

export function examplesOf(folder: string): Examples {
  return readLabelled({ text: textOf(folder, 'exs.pl') });
}

function printFacts(facts: readonly Term[]): string {
  return facts.map((fact) => `${printTerm(fact)}.\n`).join('');
}

export function printLabelled({ positives, negatives }: Examples): string {
  const labelled = (label: string, goals: readonly Literal[]): Term[] => goals.map((goal) => literal(label, [goal]));
  return printFacts(labelled('pos', positives).concat(labelled('neg', negatives)));
}

export function withExamples(folder: string, examples: Examples): string {
  return folderOf({
    'bk.pl': textOf(folder, 'bk.pl'),
    'bias.pl': textOf(folder, 'bias.pl'),
    'exs.pl': printLabelled(examples),
  });
}

/** Every predicate gets a meaningless name, and facts, examples and the bias a new order. */
export function disguised(folder: string): string {
  const random = new Random(1);
  const sentences = readSentences(textOf(folder, 'bk.pl'));
  const clauses = sentences.filter(({ term }) => directiveOf(term) === undefined);
  const examples = examplesOf(folder);
  const heads = [...clauses.map((sentence) => clauseOf(sentence).head), examples.positives[0] ?? examples.negatives[0]];
  const names = new Map(random.shuffled([...new Set(heads.map(nameOf))]).map((name, index) => [name, `q${index}`]));
  const defined = new Set(heads.map(indicatorOf));
  const rename = (term: Term): Term => {
    if (!isCompound(term)) return term;
    return literal(defined.has(indicatorOf(term)) ? names.get(term.name)! : term.name, term.args.map(rename));
  };
  const mixed = (goals: readonly Term[]): Literal[] => random.shuffled(goals).map(rename) as Literal[];

  // The order of a predicate's clauses may matter once one of them is a rule.
  const ruled = new Set(
    clauses.filter(({ term }) => argumentsIf(term, ':-', 2)).map((rule) => indicatorOf(clauseOf(rule).head)),
  );
  const isFree = (term: Term): boolean =>
    directiveOf(term) === undefined && !ruled.has(indicatorOf(clauseOf({ term }).head));
  const terms = sentences.map(({ term }) => term);
  const bias = readStatements({ text: textOf(folder, 'bias.pl') }).map(({ text }) => {
    return text.replace(/^(\w+\( ?)([a-z]\w*)/, (_, start: string, name: string) => start + (names.get(name) ?? name));
  });
  return folderOf({
    'bk.pl': printFacts(
      terms
        .filter((term) => !isFree(term))
        .map(rename)
        .concat(mixed(terms.filter(isFree))),
    ),
    'exs.pl': printLabelled({ positives: mixed(examples.positives), negatives: mixed(examples.negatives) }),
    'bias.pl': random.shuffled(bias).join('\n'),
  });
}

/** Writes Aleph's three files, and gives their stem. */
export function alephFiles(main: string, { positives, negatives }: Examples): string {
  return join(folderOf({ 'task.b': main, 'task.f': printFacts(positives), 'task.n': printFacts(negatives) }), 'task');
}

/** A Popper task for Aleph. Without directions, each argument in turn is the input. */
export function forAleph(folder: string): string {
  const { head = [], body = [], recursion } = readPopperBias({ text: textOf(folder, 'bias.pl') }).bias;
  const examples = examplesOf(folder);
  const target = `${head[0].name}/${argsOf(examples.positives[0]).length}`;
  const declare = (kind: string, { name, args }: Mode, isInput: (index: number) => boolean): string => {
    const parts = args.map(
      ({ type = 'any', role }, index) => ((role ? role === 'in' : isInput(index)) ? '+' : '-') + type,
    );
    return `:- ${kind}(*, ${name}(${parts.join(', ')})).`;
  };
  const called = recursion ? [...body, ...head] : body;
  const lines = new Set([
    ':- style_check(-discontiguous), set(verbosity, 0), set(i, 6), set(clauselength, 7), set(nodes, 30000).',
    declare('modeh', head[0], () => true),
    ...called.flatMap((mode) => mode.args.map((_, input) => declare('modeb', mode, (index) => index === input))),
    ...called.map(({ name, args }) => `:- determination(${target}, ${name}/${args.length}).`),
  ]);
  return alephFiles([...lines, textOf(folder, 'bk.pl')].join('\n'), examples);
}
