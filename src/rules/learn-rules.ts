import { indicatorOf } from '../logic/term.js';
import { assumptionsOf, diagnose, doubtsAbout, gapsOf, NEEDS_NEGATIVES } from './explanation.js';
import { hypothesisOf, supportOf } from './hypothesis.js';
import { Crew, type CrewOptions } from './lanes/crew.js';
import { endOfPatience } from './patience.js';
import { polish } from './polish.js';
import { RareClasses } from './rare-classes.js';
import { Referee, type Verdict } from './referee.js';
import { UnionStrategy } from './search/union-strategy.js';
import { buildProblem } from './space/build.js';
import { Meter, OutOfBudget } from './space/meter.js';
import type { Problem } from './space/problem.js';
import { strategiesFor } from './strategies.js';
import { isNoisy, type LearnOptions, type Result, type StopReason, type Task } from './task.js';
import type { Turns } from './turns.js';

/** Before the search ends, a call that was too slow gets this much work, in case it is needed. */
const LAST_RETRY_WORK = 1_000_000;
/** Work between two looks at whether to go on. */
const CHECK_WORK = 10_000;
/** With no negatives, a program may be true of this many other atoms for each positive. */
const MOST_UNSEEN = 4;

/** Learns the smallest program that it can find for the examples. One task and one budget always give one answer. */
export function learnRules(task: Task, options: CrewOptions = {}): Result {
  const meter = new Meter();
  const isGuess = task.negatives.length === 0 && !isNoisy(options.noisy, task.bias);
  const result = learn(task, options, buildProblem(task, options, meter), isGuess);
  const directed = task.bias?.head?.some(({ args }) => args.some(({ role }) => role !== undefined));
  if (!isGuess || directed || (result.fits && !result.memorises) || options.budget?.exhausted) return result;
  // The positives may be only some of what is true. Then some of the made-up negatives are wrong, as noisy labels are.
  const partial = buildProblem(task, { ...options, noisy: true }, meter, 1 / MOST_UNSEEN);
  const second = learn(task, { budget: options.budget }, partial, true);
  if (!second.fits || second.memorises) return { ...result, diagnosis: [...result.diagnosis, NEEDS_NEGATIVES] };
  return { ...second, support: [], stopped: second.stopped === 'optimal' ? 'converged' : second.stopped };
}

/** Whether the program is true of so many atoms beside the positives that these cannot vouch for it. */
function isLoose({ mistakes }: Verdict): boolean {
  return [...mistakes].some(
    ([{ positives, standsFor }, { covered }]) => covered.length * standsFor > MOST_UNSEEN * positives.size,
  );
}

function learn(task: Task, options: CrewOptions, problem: Problem, refusesLoose: boolean): Result {
  const { meter } = problem;
  const referee = new Referee(problem, (best) =>
    options.onProgress?.({
      best: hypothesisOf(best, problem, task),
      clausesTested: meter.tested,
      searchedLength: unions.searchedLength,
    }),
  );
  const unions: UnionStrategy = new UnionStrategy(problem, referee, problem.modes);
  const crew = new Crew(task, options, problem, referee);
  let stopped = searchAndPolish(problem, referee, unions, options, crew);
  if (refusesLoose && isLoose(referee.best)) referee.best = referee.start;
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
  return {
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
    const end = optimal ? Infinity : endOfPatience(problem, referee);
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
