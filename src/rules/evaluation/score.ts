import type { CompiledBackground } from '../../logic/background.js';
import { BackgroundFault } from '../../logic/fault.js';
import type { Bridge } from '../../logic/swi/bridge.js';
import { declared } from '../../logic/syntax/directives.js';
import { clauseOf, directiveOf, readSentences } from '../../logic/syntax/reader.js';
import { argsOf, indicatorOf, type Literal } from '../../logic/term.js';
import type { Examples } from '../formats/source.js';
import type { Score } from '../task.js';
import { isSamePredicate, samplesOf } from './prepare.js';

export interface Check {
  /** An example that throws or does not end counts as wrong, whatever its label. */
  readonly score: Score;
  /** The first example of each kind that threw or did not end. */
  readonly faults: readonly BackgroundFault[];
}

/** Within this many steps of the engine, SWI-Prolog is far from its own limit. */
const SURE_STEPS = 100_000;

/** For the positives and then the negatives: whether each is true, or undefined if it has no answer. */
type Answers = (boolean | undefined)[];

/**
 * The score that SWI-Prolog gives the text, loaded after the background. The engine answers as far as it is sure
 * to agree, and a new SWI-Prolog does the rest.
 */
export async function checkProgram(text: string, background: CompiledBackground, examples: Examples): Promise<Check> {
  const { guard } = background;
  const goals = examples.positives.concat(examples.negatives);
  const answers = guard(() => sureAnswers(text, background, examples));
  const faults = new Map<string, BackgroundFault>();
  const ask = (prolog: Bridge): void => {
    prolog.consult(text);
    while (answers.length < goals.length && !prolog.isSpent) {
      const goal = goals[answers.length];
      const { answers: proofs, fault } = prolog.first(goal);
      answers.push(fault ? undefined : proofs.length > 0);
      if (fault && !faults.has(fault.kind)) faults.set(fault.kind, new BackgroundFault(goal, fault));
    }
  };
  while (answers.length < goals.length) {
    const prolog = await background.freshProlog();
    guard(() => ask(prolog));
  }
  return { score: scoreOf(answers, examples), faults: [...faults.values()] };
}

/** As `checkProgram`, where that needs no SWI-Prolog. */
export function quickScore(text: string, background: CompiledBackground, examples: Examples): Score | undefined {
  const answers = background.guard(() => sureAnswers(text, background, examples));
  return answers.length < examples.positives.length + examples.negatives.length
    ? undefined
    : scoreOf(answers, examples);
}

/** Up to the first example that is in doubt. */
function sureAnswers(
  text: string,
  { program: background, isComputed }: CompiledBackground,
  examples: Examples,
): Answers {
  const sentences = readSentences(text);
  const directives = sentences.flatMap(({ term }) => directiveOf(term) ?? []);
  const clauses = sentences.filter(({ term }) => directiveOf(term) === undefined).map(clauseOf);
  const program = background.extended(clauses, {
    open: directives.flatMap((directive) => declared(directive, 'dynamic')),
    tabled: directives.flatMap((directive) => declared(directive, 'table')),
  });
  const targets = samplesOf(examples).map(indicatorOf);
  // A table gives its answers in an order of its own, on which a cut in the background may depend.
  const isTabled = (callee: string): boolean => background.predicates.get(callee)?.tabled === true;
  const reachesTable = targets.some((target) => [...program.reachedFrom(target)].some(isTabled));
  if (isComputed || reachesTable || program.needsForeign(targets)) return [];

  const database = program.given([]);
  const intern = database.symbols.intern.bind(database.symbols);
  const answers: Answers = [];
  let [last, indicator]: [Literal | undefined, string] = [undefined, ''];
  for (const goal of examples.positives.concat(examples.negatives)) {
    if (last === undefined || !isSamePredicate(goal, last)) indicator = indicatorOf((last = goal));
    const { rows, fault } = database.answers(indicator, argsOf(goal).map(intern), {
      tentative: true,
      steps: SURE_STEPS,
    });
    if (fault || database.isInDoubt) break;
    answers.push(rows.length > 0);
  }
  return answers;
}

function scoreOf(answers: Answers, { positives, negatives }: Examples): Score {
  const truePositives = answers.slice(0, positives.length).filter((answer) => answer === true).length;
  const trueNegatives = answers.slice(positives.length).filter((answer) => answer === false).length;
  return {
    truePositives,
    falseNegatives: positives.length - truePositives,
    trueNegatives,
    falsePositives: negatives.length - trueNegatives,
  };
}

export function errorsOf(score: Score): number {
  return score.falseNegatives + score.falsePositives;
}

export function accuracyOf(score: Score): number {
  const right = score.truePositives + score.trueNegatives;
  return right / (right + errorsOf(score));
}
