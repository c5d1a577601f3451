// A counted action may count only under conditions of any kind, which the search over single marks cannot state.
import { callsIn } from '../../../logic/goals.js';
import {
  argsOf,
  indicatorOf,
  type Literal,
  substitute,
  type Term,
  variable,
  variablesOf,
} from '../../../logic/term.js';
import { COMPARISONS } from '../../../planning/arithmetic.js';
import { linkedGroups } from '../../../planning/firings.js';
import type { Atom } from '../../../planning/state.js';
import { predicateOf } from '../../edition.js';
import type { Experience } from '../../laws/experience.js';
import type { Survey } from '../../laws/inquiry.js';
import { lawsFor } from '../../laws/payoffs.js';
import type { Concept } from '../../theory.js';
import type { Target } from '../targets.js';
import type { Counter } from './counter.js';

const LATE: Atom = { predicate: '$late/0', row: [] };

/** Bodies for the event of a counter of one thing's actions, which may tell the target better than its own. */
export function eventsFor(concept: Concept, target: Target, survey: Survey): (readonly Literal[])[] {
  const counter = concept.counter!;
  if (!counter.action || counter.subjects.length !== 1) return [];
  const { perceived } = survey.comparison.signature;
  const isSeen = (goal: Literal): boolean =>
    callsIn(goal).every((call) => perceived.has(call) || COMPARISONS.has(call));
  const isDelay = counter.kind === 'ago' && counter.least === counter.most;
  const bodies = isDelay
    ? causesOf(counter, target, survey)
    : target.rules.flatMap(({ body }) => backdated(concept, body, target, isSeen));
  return bodies.filter((body) => body.length > 0 && body.every(isSeen));
}

/** What a law asks of a thing now may have mattered at each of the times that are counted. */
function backdated(
  concept: Concept,
  body: readonly Literal[],
  { predicate }: Target,
  isSeen: (goal: Literal) => boolean,
): Literal[][] {
  return body
    .filter((call) => indicatorOf(call) === predicateOf(concept))
    .map((call) => {
      const thing = variablesOf([call]);
      const isCondition = (group: readonly Literal[]): boolean =>
        group.every(isSeen) &&
        !group.flatMap(callsIn).includes(predicate!) &&
        [...variablesOf(group)].some((name) => thing.has(name));
      const renamed = (name: string): Term =>
        thing.has(name) ? concept.counter!.subjects[0] : variable(`Then${name}`);
      return linkedGroups(body, thing)
        .filter(isCondition)
        .flat()
        .map((goal) => substitute(goal, renamed));
    });
}

/** With the delay known, an effect that comes late has a law like any other. */
function causesOf({ action, subjects, least }: Counter, { key, predicate }: Target, survey: Survey): Literal[][] {
  const inquiry = survey.inquiries.find((each) => each.action === indicatorOf(action!));
  const place = argsOf(action!).indexOf(subjects[0]);
  if (!inquiry || !predicate) return [];
  const isAsChanged = ({ trail, time, action: { row } }: Experience, later: number): boolean =>
    trail.states[time + later].facts(predicate).rows.some((fact) => fact.includes(row[place])) === key.startsWith('+');
  const evidence = inquiry.evidence.filter(
    (step) => step.time + least < step.trail.actions.length && !isAsChanged(step, least),
  );
  const effects = (step: Experience): Atom[] => (isAsChanged(step, least + 1) ? [LATE] : []);
  const signature = { ...inquiry.signature, derived: new Map() };
  const [law] = lawsFor(LATE.predicate, effects, inquiry.action, { ...inquiry, evidence, signature }).laws;
  if (!law) return [];
  const parameters = [...variablesOf([law.action])];
  const renamed = (name: string): Term => argsOf(action!)[parameters.indexOf(name)] ?? variable(`Then${name}`);
  return [law.body.map((goal) => substitute(goal, renamed))];
}
