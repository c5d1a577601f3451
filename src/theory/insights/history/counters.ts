// Proposes counters for whatever the laws keep getting wrong: a kind of change, or of reward.
import { cheapestFew, grouped, memo } from '../../../logic/collections.js';
import { callsIn } from '../../../logic/goals.js';
import { sumBy } from '../../../logic/sums.js';
import { argsOf, indicatorOf, isVariable, type Literal, literal, nameOf } from '../../../logic/term.js';

import { COMPARISONS } from '../../../planning/arithmetic.js';
import type { Row } from '../../../planning/facts.js';
import type { Law, Payoff } from '../../../planning/model.js';
import { predicateOf } from '../../edition.js';

import { Showing } from '../../laws/changes.js';
import type { Proposal, Source, Survey } from '../../laws/inquiry.js';
import { callOf } from '../../laws/phrasing.js';
import { isEntity, isQuantity, type Sort } from '../../laws/signature.js';
import type { Concept } from '../../theory.js';
import { Searches } from '../backoff.js';
import { asideIn, targetsOf, verdictOn, type Target } from '../targets.js';
import { newConcept, SELF, wordsFor } from '../vocabulary.js';
import { type Counter, counterClause } from './counter.js';
import { bestCounter, type Case } from './counting.js';
import { eventsFor } from './events.js';
import { NOBODY, subjectsFor, Timeline } from './timeline.js';

/** A kind is searched again once it has been missed this many times as often. */
const GROWTH = 1.3;
/** The kinds that are searched in one go, the most often missed first. */
const MOST_TARGETS = 4;
const LAST_ACTIONS = { leastMisses: 6, growth: 2, share: 0.45 };

export function counters(): Source {
  const searches = new Searches();
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    const searched = searches.since(survey, 'counter');
    // Conditions beside a counter may be patches for what its event lacks, however well they fit.
    const isPatched = ({ body }: Law | Payoff): boolean => body.length > 2 && countersIn(body, survey).length > 0;
    const open = targets
      .map((target) =>
        target.rules.some(isPatched)
          ? { ...target, misses: target.misses + Math.sqrt(target.happened.flat().length) }
          : target,
      )
      .filter(({ key, misses }) => misses > GROWTH * (searched.get(key) ?? 0))
      .sort((a, b) => b.misses - a.misses);
    const [timelines, trails] = [new Map<unknown, Timeline>(), [...new Set(steps.map(({ trail }) => trail))].reverse()];
    for (const target of open.slice(0, survey.inquiries[0].effort?.isDear ? MOST_TARGETS / 2 : MOST_TARGETS)) {
      const [{ signature, language, effort }] = survey.inquiries;
      searched.set(target.key, target.misses);
      const showings = steps.map((step) => new Showing(step, signature));
      const replaces = countersIn(
        target.rules.flatMap(({ body }) => body),
        survey,
      );
      for (const old of replaces) {
        const concepts = eventsFor(old, target, survey).flatMap((body) =>
          conceptOf({ ...old.counter!, body }, old.sorts, survey),
        );
        if (concepts.length > 0) yield { concepts, replaces: [old], effects: [], isForLaws: true };
      }
      const own = target.sorts.filter(isEntity);
      const sorts = own.length > 0 ? own : [undefined, ...[...signature.actions.values()].flat().filter(isEntity)];
      const bestBy = (heedsLaws: boolean): Concept[] => {
        const found = [...new Set(sorts)].flatMap((sort) => {
          const timeline = memo(timelines, sort, () => new Timeline(trails, sort, signature, language.symbols));
          const best = bestCounter(casesOf(target, showings, timeline, heedsLaws), timeline, effort);
          return best ? [{ ...best, sorts: best.counter.subjects.map(() => sort!) }] : [];
        });
        return cheapestFew(found, 1, ({ profit }) => -profit).flatMap(({ counter, sorts: named }) => [
          ...withNeighbours(counter).flatMap((each) => conceptOf(each, named, survey)),
          ...ofWhichever(counter, survey),
        ]);
      };
      // It may be better than those that the laws have, or tell what they leave open.
      for (const heedsLaws of replaces.length > 0 ? [false, true] : [true]) {
        const concepts = bestBy(heedsLaws);
        if (concepts.length === 0) continue;

        const proposal = {
          concepts,
          effects: target.predicate ? [target.predicate] : [],
          isForLaws: !!target.predicate,
        };
        const causes = new Set(
          steps.flatMap(({ action }, i) => (target.happened[i].length > 0 ? action.predicate : [])),
        );
        // What comes late comes with whatever is then done, and one process may say so where each action had a law.
        const pooled =
          (causes.size > 1 || (concepts[0].counter!.kind !== 'times' && survey.inquiries.length > 1)) &&
          asideIn(target, steps).length > 0
            ? proposal.effects.filter((each) => !signature.given?.has(each))
            : [];
        if (pooled.length > 0) yield { ...proposal, replaces: heedsLaws ? [] : replaces, pooled };
        yield* heedsLaws ? [proposal] : [{ ...proposal, replaces }, proposal];
      }
    }
  };
}

/** Where a tally must reach a bound, other conditions may move that by one. */
function withNeighbours(counter: Counter): Counter[] {
  const { kind, least, most, period } = counter;
  const bounds = kind === 'times' && most === undefined && !period ? [least, least - 1, least + 1] : [least];
  return bounds.filter((bound) => bound > 0).map((bound) => ({ ...counter, least: bound }));
}

function countersIn(goals: readonly Literal[], { concepts }: Survey): Concept[] {
  const called = new Set(goals.flatMap(callsIn));
  return concepts.filter((concept) => concept.counter && called.has(predicateOf(concept)));
}

/** What was just done may bear on other things than it was done to, by links that only the law learner can follow. */
export function lastActions(): Source {
  let searched = 0;
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    const open = targets.filter(({ misses }) => misses > 0);
    const misses = sumBy(open, (target) => target.misses);
    if (misses < Math.max(LAST_ACTIONS.leastMisses, LAST_ACTIONS.growth * searched)) return;
    searched = misses;
    // A cause comes before most of what it explains.
    const causes = open.flatMap(({ happened }) => {
      const earlier = steps.flatMap(({ trail, time }, i) => (happened[i].length > 0 && trail.actions[time - 1]) || []);
      const byName = [...grouped(earlier, ({ predicate }) => predicate)];
      return byName.flatMap(([action, { length }]) =>
        length > Math.max(2, LAST_ACTIONS.share * earlier.length) ? action : [],
      );
    });
    const concepts = [...new Set(causes)].flatMap((name) => {
      const event = { subjects: [], action: callOf(name, {}), body: [], least: 1 };
      return [
        ...ofWhichever({ ...event, kind: 'ago', most: 1 }, survey),
        ...ofWhichever({ ...event, kind: 'times', reset: callOf(name, {}, 'other') }, survey),
      ];
    });
    if (concepts.length > 0)
      yield {
        concepts,
        effects: open.flatMap(({ predicate }) => predicate ?? []),
        isForLaws: open.every(({ predicate }) => predicate),
      };
  };
}

/** A counter of no thing, as one of those that its event leaves open. Nothing, if it leaves none. */
function ofWhichever(counter: Counter, survey: Survey): Concept[] {
  const { actions, perceived } = survey.comparison.signature;
  const goal = counter.action ?? counter.body[0];
  const all = (counter.action ? actions : perceived).get(indicatorOf(goal)) ?? [];
  const places = [...all.keys()].filter((i) => !isQuantity(all[i]) && isVariable(argsOf(goal)[i]));
  if (counter.subjects.length > 0 || places.length === 0) return [];
  const sorts = places.map((i) => all[i]);
  const subjects = subjectsFor(sorts);
  const named = literal(
    nameOf(goal),
    argsOf(goal).map((arg, i) => subjects[places.indexOf(i)] ?? arg),
  );
  const event = counter.action ? { action: named } : { body: counter.body.with(0, named) };
  return conceptOf({ ...counter, ...event, subjects }, sorts, survey, sorts);
}

/** Nothing, if the theory has it. */
function conceptOf(counter: Counter, sorts: readonly Sort[], survey: Survey, nouns: readonly string[] = []): Concept[] {
  const draft = { words: wordsOf(counter).toSpliced(1, 0, ...nouns), sorts, clauses: [counterClause(SELF, counter)] };
  const concept = newConcept(draft, 'counter', survey);
  return concept ? [{ ...concept, counter }] : [];
}

/** Where a counter is to be replaced, what the laws say by it would hide what it told. */
function casesOf(target: Target, showings: readonly Showing[], timeline: Timeline, heedsLaws: boolean): Case[] {
  const isOfThings = target.sorts.some(isEntity);
  return showings.flatMap((showing, i) =>
    [...timeline.thingsIn(showing.experience.trail)].flatMap(([thing, start]) => {
      const { time, action } = showing.experience;
      if (isOfThings ? !showing.sees(thing) : thing !== NOBODY && !action.row.includes(thing)) return [];
      const has = (rows: readonly Row[]): boolean => rows.some((row) => !isOfThings || row.includes(thing));
      const verdict = heedsLaws ? verdictOn(target, i, (row) => has([row])) : 0;
      return [{ place: start + time, happened: has(target.happened[i]), verdict }];
    }),
  );
}

function wordsOf({ kind, action, body, least, most, period, reset }: Counter): string[] {
  if (action && reset && nameOf(reset) === nameOf(action)) return [nameOf(action), 'last'];
  const event = [
    ...(action ? [nameOf(action)] : []),
    ...body.filter((goal) => !COMPARISONS.has(indicatorOf(goal))).map((goal) => wordsFor(goal).slice(0, 3).join('_')),
  ].slice(0, 2);
  const range = least === most ? [least] : most === undefined ? [least, 'or', 'more'] : [least, 'to', most];
  const unit = {
    times: period ? ['of', period, 'times'] : ['times'],
    streak: ['steps'],
    ago: ['steps', 'ago'],
    age: [],
  }[kind];
  const units = unit.map((word) => (most === 1 && !period ? String(word).replace(/s$/, '') : word));
  return [
    ...event,
    ...(kind === 'streak' ? ['for'] : []),
    ...range,
    ...units,
    ...(reset ? ['since', nameOf(reset)] : []),
  ].map(String);
}
