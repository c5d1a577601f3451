// Recursion in effects: looks for the chain down which an effect runs to entities that the action does not name.
import { variable, type Literal } from '../../../logic/term.js';
import { areFarFetched } from '../../laws/credence.js';
import type { Proposal, Survey } from '../../laws/inquiry.js';
import type { Sort } from '../../laws/signature.js';
import { questionsOf, type Question } from '../questions.js';
import { answering, distinct, isContradictory, isPatchwork } from '../triage.js';
import { newConcept, draftBits } from '../vocabulary.js';
import { chainDraft, endDraft, keyOf, stepDraft } from './chain.js';
import { between, FROM, guardsOf, linksOf, stepsOf, testsOf, TO, type Link } from './links.js';
import { SpreadTrials, type Spread, type Trial } from './spread.js';

/** The heads and calls of the shortest closure, and the call in a law. With less at stake, none can pay. */
const LEAST_STAKE = 54;
/** One far effect may be chance. */
const LEAST_FAR = 2;
/** Bare chains that are then refined. */
const BEAM = 3;
const MARKED = variable('Marked');
/** A property that more entities have does not single out where a chain starts. */
const MOST_STARTS = 2;
/** A chain that is wrong more often than misperception would make it is not the cause. */
const LEAST_SHARE = 0.75;

export function* closures(survey: Survey): Iterable<Proposal> {
  const open = questionsOf(survey).filter(({ ofBystanders, stake }) => ofBystanders && stake > LEAST_STAKE);
  for (const question of distinct(open.filter(mayRunFar))) {
    const steps = stepsOf(question.inquiry);
    const trials = new SpreadTrials(question);
    const [best] = bareTrials(trials, steps)
      .filter(({ far }) => far >= LEAST_FAR)
      .sort(byBits)
      .slice(0, BEAM)
      .map((trial) => refined(trial, trials, steps))
      .sort(byBits);
    if (best && best.bits < question.stake && Math.min(best.recall, best.precision) >= LEAST_SHARE)
      yield* proposalsFor(best.spread, trials, survey);
  }
}

/** The effect reaches several entities at once, or one by a route that takes many laws and is no matter of chance. */
function mayRunFar(question: Question): boolean {
  const { cases, laws, chains, doubt } = question;
  if (chains.length > 0) return true;
  return (
    isPatchwork(question) &&
    (reachesSeveral(question) || ((laws.length > 2 || doubt > 0 || areFarFetched(laws)) && !isContradictory(cases)))
  );
}

function reachesSeveral({ cases }: Question): boolean {
  const affected = cases.filter(({ happened }) => happened).map(({ experience }) => experience);
  return new Set(affected).size < affected.length;
}

/** None, if one entity at a time is affected and one link is enough to reach it. */
function bareTrials(trials: SpreadTrials, steps: readonly Link[]): Trial[] {
  const [tried, isSingle] = [[] as Trial[], !reachesSeveral(trials.question)];
  for (const spread of bareSpreads(trials, steps)) {
    if (trials.isSpent) break;
    const trial = trials.try(spread);
    if (isSingle && trial.far === 0 && trial.recall === 1) return [];
    tried.push(trial);
  }
  return tried;
}

function byBits(a: Trial, b: Trial): number {
  return a.bits - b.bits;
}

/** Each single way, from the action's argument, from a neighbour of it, or from whatever has some mark or lies next to that. */
function bareSpreads(trials: SpreadTrials, steps: readonly Link[]): Spread[] {
  const { inquiry, sorts } = trials.question;
  const [named, affected] = [sorts.slice(0, -1), sorts.at(-1)];
  const links = linksOf(inquiry, 'l').filter(({ from, to, key }) => from !== to && key === undefined);
  const linking = (from: Sort, to?: Sort): (readonly Literal[])[] =>
    from === to ? [[]] : links.filter((link) => link.from === from && link.to === to).map(({ goals }) => goals);
  const unnamed = new Set(steps.map(({ from }) => from).filter((sort) => !named.includes(sort)));
  const marksOf = (sort: Sort): Literal[] =>
    testsOf(inquiry, sort, TO, 's').filter((mark) => trials.countOf(mark) <= MOST_STARTS);
  const marked = new Map([...unnamed].map((sort) => [sort, marksOf(sort)]));
  return steps.flatMap((way) => {
    const sort = way.from;
    const marks = marked.get(sort) ?? [];
    const starts = [
      ...named.flatMap((own, argument) => linking(own, sort).map((goals) => ({ argument, goals }))),
      ...marks.map((mark) => ({ goals: [mark] })),
      ...marks.map((mark) => ({ goals: [...between([mark], FROM, MARKED), ...between(way.goals, MARKED, TO)] })),
    ];
    return starts.flatMap((start) =>
      linking(sort, affected).map((exit) => ({ sort, start, ways: [way], guards: [], exit, endOnly: false })),
    );
  });
}

/** Adds or drops one way or guard at a time, while the bits fall. */
function refined(first: Trial, trials: SpreadTrials, steps: readonly Link[]): Trial {
  const {
    sort,
    ways: [{ key }],
  } = first.spread;
  const ways = steps.filter((step) => step.from === sort && step.key === key);
  const guards = guardsOf(trials.question.inquiry, sort);
  for (let best = first; ;) {
    const { spread } = best;
    const [next] = [
      { ...spread, endOnly: !spread.endOnly },
      ...ways.map((way) => ({ ...spread, ways: toggled(spread.ways, way) })),
      ...guards.map((guard) => ({ ...spread, guards: toggled(spread.guards, guard) })),
    ]
      .flatMap((each) => (trials.isSpent ? [] : [trials.try(each)]))
      .filter(({ far }) => far >= LEAST_FAR)
      .sort(byBits);
    if (!next || next.bits >= best.bits) return best;
    best = next;
  }
}

function toggled<T>(items: readonly T[], item: T): T[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** The chain with its start and without, since only the laws can tell which serves. A long step gets a name of its own. */
function* proposalsFor(spread: Spread, trials: SpreadTrials, survey: Survey): Iterable<Proposal> {
  const { sorts } = trials.question;
  const stepping = stepDraft(spread, sorts);
  const step = newConcept(stepping, 'recursion', survey);
  const listed = keyOf(spread) === undefined ? trials.startersOf(spread) : undefined;
  for (const starters of listed ? [listed, undefined] : [undefined]) {
    const inline = chainDraft(spread, sorts, { starters });
    const layered = chainDraft(spread, sorts, { starters, step: step?.name });
    const named = step && draftBits(stepping) + draftBits(layered) < draftBits(inline) ? step : undefined;
    const chain = newConcept(named ? layered : inline, 'recursion', survey);
    if (!chain) return;
    const end = spread.endOnly && newConcept(endDraft(spread, sorts, chain.name, named?.name), 'recursion', survey);
    yield* answering([...(named ? [named] : []), chain, ...(end ? [end] : [])], trials.question);
  }
}
