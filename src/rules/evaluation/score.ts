import type { CompiledBackground } from '../../logic/background.js';
import { BackgroundFault } from '../../logic/fault.js';
import type { Program } from '../../logic/program.js';
import { declared } from '../../logic/syntax/directives.js';
import { clauseOf, directiveOf, readSentences } from '../../logic/syntax/reader.js';
import { argsOf, indicatorOf, type Literal } from '../../logic/term.js';
import type { Examples } from '../formats/source.js';
import type { Score } from '../task.js';
import { isSamePredicate } from './prepare.js';

export interface Check {
  /** An example that throws or does not end counts as wrong, whatever its label. */
  readonly score: Score;
  /** The first example of each kind that threw or did not end. */
  readonly faults: readonly BackgroundFault[];
}

/** Reads a program from its text, and runs each example on it as Prolog would, goals in the written order. */
export function checkProgram(text: string, background: CompiledBackground, examples: Examples): Promise<Check> {
  return background.run(() => check(text, background.program, examples));
}

function check(text: string, background: Program, examples: Examples): Check {
  const sentences = readSentences(text);
  const directives = sentences.flatMap(({ term }) => directiveOf(term) ?? []);
  const clauses = sentences.filter(({ term }) => directiveOf(term) === undefined).map(clauseOf);
  const database = background
    .extended(clauses, {
      open: directives.flatMap((directive) => declared(directive, 'dynamic')),
      tabled: directives.flatMap((directive) => declared(directive, 'table')),
    })
    .given([]);

  const faults = new Map<string, BackgroundFault>();
  const intern = database.symbols.intern.bind(database.symbols);
  const countRight = (goals: readonly Literal[], expected: boolean): number => {
    let right = 0;
    let indicator = '';
    goals.forEach((goal, index) => {
      if (index === 0 || !isSamePredicate(goal, goals[index - 1])) indicator = indicatorOf(goal);
      const { rows, fault } = database.answers(indicator, argsOf(goal).map(intern));
      if (!fault) right += Number(rows.length > 0 === expected);
      else if (!faults.has(fault.kind)) faults.set(fault.kind, new BackgroundFault(goal, fault));
    });
    return right;
  };
  const truePositives = countRight(examples.positives, true);
  const trueNegatives = countRight(examples.negatives, false);
  const falseNegatives = examples.positives.length - truePositives;
  const falsePositives = examples.negatives.length - trueNegatives;
  return { score: { truePositives, falseNegatives, trueNegatives, falsePositives }, faults: [...faults.values()] };
}

export function errorsOf(score: Score): number {
  return score.falseNegatives + score.falsePositives;
}

export function accuracyOf(score: Score): number {
  const right = score.truePositives + score.trueNegatives;
  return right / (right + errorsOf(score));
}
