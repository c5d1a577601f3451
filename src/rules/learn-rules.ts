import { fullMask } from '../logic/mask.js';
import { sumBy } from '../logic/sums.js';
import { indicatorOf } from '../logic/term.js';
import { assumptionsOf, diagnose, doubtsAbout, gapsOf } from './explanation.js';
import { hypothesisOf, supportOf } from './hypothesis.js';
import { Crew, type CrewOptions } from './lanes/crew.js';
import { patience } from './patience.js';
import { polish } from './polish.js';
import { RareClasses } from './rare-classes.js';
import { Referee } from './referee.js';
import { UnionStrategy } from './search/union-strategy.js';
import { buildProblem } from './space/build.js';
import { addNegatives } from './space/examples.js';
import { Meter, OutOfBudget } from './space/meter.js';
import type { Problem } from './space/problem.js';
import { strategiesFor } from './strategies.js';
import { isNoisy, type LearnOptions, type Result, type StopReason, type Task } from './task.js';
import type { Turns } from './turns.js';

/** Before the search ends, a call that was too slow gets this much work, in case it is needed. */
const LAST_RETRY_WORK = 1_000_000;
/** Work between two looks at whether to go on. */
const CHECK_WORK = 10_000;

/** Learns the smallest program that it can find for the examples. One task and one budget always give one answer. */
export function learnRules(task: Task, options: CrewOptions = {}): Result {
  const meter = new Meter();
  const { result } = learn(task, options, buildProblem(task, options, meter, true));
  const directed = task.bias?.head?.some(({ args }) => args.some(({ role }) => role !== undefined));
  const wasGuess = task.negatives.length === 0 && !directed;
  if (result.fits || !wasGuess || isNoisy(options.noisy, task.bias) || options.budget?.exhausted) return result;
  // Nothing fits the negatives that were made up, so the positives are all there is to go on.
  // With no negative to keep out, these could only serve to make a clause that is true of everything.
  const bias = { ...task.bias, recursion: false, invention: false, negation: false };
  const bare = buildProblem({ ...task, bias }, { ...options, arithmetic: false }, meter, false);
  const { result: loose, referee } = learn(task, { ...options, onProgress: undefined, divides: false }, bare);
  if (!loose.fits || holdsOfMostOthers(bare, referee)) return result;
  return { ...loose, stopped: loose.stopped === 'optimal' ? 'converged' : loose.stopped };
}

/** Whether the best program is also true of most atoms that no example gives, and so says next to nothing. */
function holdsOfMostOthers({ targets, values }: Problem, referee: Referee): boolean {
  for (const { predicate, positives, negatives, types } of targets) {
    const pools = types.map((type) => values.surveyed(type));
    if (pools.every(({ length }) => length > 0))
      addNegatives({ ...predicate, positives, negatives }, fullMask(predicate.arity), pools);
  }
  const half = sumBy(targets, ({ negatives }) => negatives.size) / 2;
  return referee.judge(referee.best.rules, half).errors > half;
}

function learn(task: Task, options: CrewOptions, problem: Problem): { result: Result; referee: Referee } {
  const { meter } = problem;
  const referee = new Referee(problem, (best) =>
    options.onProgress?.({
      best: hypothesisOf(best, problem, task),
      clausesTested: meter.tested,
      searchedLength: unions.searchedLength,
    }),
  );
  const unions: UnionStrategy = new UnionStrategy(problem, referee, problem.modes);
  const crew = options.divides ? new Crew(task, options, problem, referee) : undefined;
  let stopped = searchAndPolish(problem, referee, unions, options, crew);
  const assumed = assumptionsOf(task, problem, unions.partVariables);

  const rare = problem.noisy && options.keepsRare && !options.budget?.exhausted && new RareClasses(problem, referee);
  const balanced = rare && rare.rebalanced();
  if (balanced) {
    const second = new Referee(balanced, () => {});
    const ending = searchAndPolish(balanced, second, new UnionStrategy(balanced, second, balanced.modes), options);
    if (rare.adopt(second.best.rules)) {
      stopped = ending === 'optimal' ? 'converged' : ending;
      assumed.push('a rare class is worth more errors on the common one, so a clause may have a low confidence');
    }
  }

  const hypothesis = hypothesisOf(referee.best, problem, task);
  const fits = hypothesis.score.falseNegatives + hypothesis.score.falsePositives === 0;
  const result = {
    ...hypothesis,
    fits,
    support: problem.noisy ? supportOf(referee, problem) : [],
    stopped,
    clausesTested: meter.tested,
    assumed,
    diagnosis: [
      ...(problem.noisy
        ? []
        : fits
          ? doubtsAbout(referee.best, problem)
          : diagnose(problem, referee.best, unions, stopped)),
      ...(stopped === 'incomplete' ? [gapsOf(problem)] : []),
    ],
    faults: problem.vocabulary.calls.flatMap(({ faults }) => [...faults.values()]),
  };
  return { result, referee };
}

function searchAndPolish(
  problem: Problem,
  referee: Referee,
  unions: UnionStrategy,
  options: LearnOptions,
  crew?: Crew,
): StopReason {
  const { meter } = problem;
  referee.noteGain();
  const turns = strategiesFor(problem, referee, unions);
  let stopped: StopReason;
  try {
    meter.limitTo(options.budget);
    stopped = search(turns, problem, referee, options.optimal === true, crew);
  } catch (thrown) {
    if (!(thrown instanceof OutOfBudget)) throw thrown;
    stopped = options.budget!.cancelled ? 'cancelled' : 'budget';
  } finally {
    crew?.close();
  }
  meter.limitTo(undefined);
  polish(problem, referee);
  return stopped;
}

/** Runs the strategies until all are done, or more search has stopped paying. */
function search(turns: Turns, problem: Problem, referee: Referee, optimal: boolean, crew?: Crew): StopReason {
  const { meter, vocabulary, unsearched } = problem;
  const running = turns.run();
  for (let due = 0; turns.running.length > 0; running.next()) {
    if (meter.work < due) continue;
    const end = optimal ? Infinity : referee.lastGain + patience(problem, referee);
    due = meter.work + CHECK_WORK;
    crew?.divide(turns, end);
    if (meter.work < end) continue;
    if (!vocabulary.retrySlowCalls(LAST_RETRY_WORK)) return 'converged';
    referee.noteGain();
  }
  for (const { faults } of vocabulary.calls)
    for (const { goal } of faults.values())
      unsearched.add(`clauses in which ${indicatorOf(goal)} has no answer on some example`);
  const isUnfit = referee.best.errors > 0 && !problem.noisy;
  if (unsearched.size === 0) return isUnfit ? 'exhausted' : 'optimal';
  return isUnfit || optimal ? 'incomplete' : 'converged';
}
