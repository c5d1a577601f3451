import { grouped } from '../../logic/collections.js';
import { indicatorTerm } from '../../logic/syntax/directives.js';
import { printClause, printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf } from '../../logic/term.js';
import type { Hypothesis, Result, Support } from '../task.js';
import type { PreparedTask } from './prepare.js';

/** A file that SWI-Prolog loads after the background, with no warning. */
export function printProgram(
  { clauses, tabled, support = [] }: Pick<Hypothesis, 'clauses' | 'tabled'> & Partial<Pick<Result, 'support'>>,
  task: PreparedTask,
): string {
  const definitions = grouped(clauses, ({ head }) => indicatorOf(head));
  const inBackground = (indicator: string): boolean => task.background.program.predicates.has(indicator);
  const declarations = [
    // A target without clauses is false, not unknown.
    ...declare(
      'dynamic',
      task.targets.filter((target) => !definitions.has(target) && !inBackground(target)),
    ),
    // Otherwise loading the program would erase the background's own clauses for a target.
    ...declare('multifile', [...definitions.keys()].filter(inBackground)),
    ...declare('table', tabled),
  ];
  const paragraphs = [
    declarations,
    ...[...definitions.values()].map((own) =>
      own.map((clause) => commentOn(support[clauses.indexOf(clause)]) + printClause(clause)),
    ),
  ].filter((lines) => lines.length > 0);
  return paragraphs.map((lines) => `${lines.join('\n')}\n`).join('\n');
}

function commentOn(support: Support | undefined): string {
  if (!support) return '';
  const covered = support.positives + support.negatives;
  const confidence = Math.floor((100 * support.positives) / Math.max(1, covered));
  return `% Support ${support.positives}, confidence ${confidence}%\n`;
}

function declare(kind: string, indicators: readonly string[]): string[] {
  return indicators.map((indicator) => `:- ${kind} ${printTerm(indicatorTerm(indicator))}.`);
}
