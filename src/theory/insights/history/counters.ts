// Proposes counters for whatever the laws keep getting wrong: a kind of change, or of reward.
import { memo } from '../../../logic/collections.js';
import { callsIn } from '../../../logic/goals.js';
import { nameOf } from '../../../logic/term.js';

import type { Row } from '../../../planning/state.js';
import { predicateOf } from '../../edition.js';

import { Showing } from '../../laws/changes.js';
import type { Proposal, Source } from '../../laws/inquiry.js';
import { isEntity } from '../../laws/signature.js';
import { asideIn, type Target, targetsOf } from '../targets.js';
import { newConcept, SELF, wordsFor } from '../vocabulary.js';
import { counterClause, type Counter } from './counter.js';
import { bestCounter, type Case } from './counting.js';
import { NOBODY, Timeline } from './timeline.js';

/** A kind is searched again once it has been missed this many times as often. */
const GROWTH = 1.3;
/** The kinds that are searched in one go, the most often missed first. */
const MOST_TARGETS = 4;

export function counters(): Source {
  const searched = new Map<string, number>();
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    const open = targets
      .filter(({ key, misses }) => misses > GROWTH * (searched.get(key) ?? 0))
      .sort((a, b) => b.misses - a.misses);
    const [timelines, trails] = [new Map<unknown, Timeline>(), [...new Set(steps.map(({ trail }) => trail))].reverse()];
    for (const target of open.slice(0, MOST_TARGETS)) {
      const [{ signature, language }] = survey.inquiries;
      searched.set(target.key, target.misses);
      const showings = steps.map((step) => new Showing(step, signature));
      const called = new Set(target.rules.flatMap(({ body }) => body.flatMap(callsIn)));
      const replaces = survey.concepts.filter((concept) => concept.counter && called.has(predicateOf(concept)));
      const own = target.sorts.filter(isEntity);
      const sorts = own.length > 0 ? own : [undefined, ...[...signature.actions.values()].flat().filter(isEntity)];
      const found = [...new Set(sorts)].flatMap((sort) => {
        const timeline = memo(timelines, sort, () => new Timeline(trails, sort, signature, language.symbols));
        const best = bestCounter(casesOf(target, showings, timeline, replaces.length === 0), timeline);
        return best ? [{ ...best, sorts: best.counter.subjects.map(() => sort!) }] : [];
      });
      for (const { counter, sorts: named } of found.sort((a, b) => b.profit - a.profit).slice(0, 1)) {
        const draft = { words: wordsOf(counter), sorts: named, clauses: [counterClause(SELF, counter)] };
        const concept = newConcept(draft, 'counter', survey);
        if (!concept) continue;
        // What the next kind needs may be what the laws lacked for this one.
        searched.clear();
        const proposal = { concepts: [{ ...concept, counter }], effects: target.predicate ? [target.predicate] : [] };
        const causes = new Set(
          steps.flatMap(({ action }, i) => (target.happened[i].length > 0 ? action.predicate : [])),
        );
        // What comes late comes with whatever is then done, and one process may say so where each action had a law.
        const pooled =
          causes.size > 1 && asideIn(target, steps).length > 0
            ? proposal.effects.filter((each) => !signature.given?.has(each))
            : [];
        if (pooled.length > 0) yield { ...proposal, replaces, pooled };
        yield* replaces.length > 0 ? [{ ...proposal, replaces }, proposal] : [proposal];
      }
    }
  };
}

/** Where a counter is to be replaced, what the laws say by it would hide what it told. */
function casesOf(target: Target, showings: readonly Showing[], timeline: Timeline, heedsLaws: boolean): Case[] {
  const isOfThings = target.sorts.some(isEntity);
  return showings.flatMap((showing, i) =>
    [...timeline.thingsIn(showing.experience.trail)].flatMap(([thing, start]) => {
      const { time, action } = showing.experience;
      if (isOfThings ? !showing.sees(thing) : thing !== NOBODY && !action.row.includes(thing)) return [];
      const has = (rows: readonly Row[]): boolean => rows.some((row) => !isOfThings || row.includes(thing));
      const verdict = Number(heedsLaws && has(target.allowed[i]));
      return [{ place: start + time, happened: has(target.happened[i]), verdict }];
    }),
  );
}

function wordsOf({ kind, action, body, least, most, period }: Counter): string[] {
  const event = [...(action ? [nameOf(action)] : []), ...body.flatMap(wordsFor)].slice(0, 2);
  const range = least === most ? [least] : most === undefined ? [least, 'or', 'more'] : [least, 'to', most];
  const unit = {
    times: period ? ['of', period, 'times'] : ['times'],
    streak: ['steps'],
    ago: ['steps', 'ago'],
  }[kind];
  return [...event, ...(kind === 'streak' ? ['for'] : []), ...range, ...unit].map(String);
}
