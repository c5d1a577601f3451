// Each kind of change that an action has made, as a question of yes or no on which thresholds can be tried.
import { distinctBy } from '../../logic/collections.js';
import type { Row } from '../../planning/state.js';
import { Showing } from '../laws/changes.js';
import type { Inquiry } from '../laws/inquiry.js';
import type { Sort } from '../laws/signature.js';
import type { Moment } from './moment.js';

/** Whether it happened in each step or, with a sort, to each entity in each step: 1, 0, or -1 where that cannot be told. */
export interface Question {
  readonly sort?: Sort;
  readonly outcomes: Int8Array;
}

/** Those that have had both answers. Only entities of the `measured` sorts are asked about one by one. */
export function questionsAbout(
  inquiry: Inquiry,
  moments: readonly Moment[],
  measured: ReadonlySet<Sort | undefined>,
): Question[] {
  const changes = inquiry.evidence.map((step) => new Showing(step, inquiry.signature).changes());
  const kinds = new Map(changes.flat().map(({ added, atom }) => [`${added} ${atom.predicate}`, { added, ...atom }]));
  const questions = [...kinds.values()].flatMap(({ added, predicate }) => {
    const made = changes.map((all) =>
      all.flatMap((each) => (each.added === added && each.atom.predicate === predicate ? [each.atom.row] : [])),
    );
    return questionsOf(predicate, made, inquiry, moments);
  });
  const open = questions.filter(
    ({ sort, outcomes }) => (!sort || measured.has(sort)) && outcomes.includes(0) && outcomes.includes(1),
  );
  return distinctBy(open, ({ sort, outcomes }) => `${sort} ${outcomes.join('')}`);
}

/** `made` has each step's changes of one kind. */
function questionsOf(
  predicate: string,
  made: readonly Row[][],
  { evidence, signature }: Inquiry,
  moments: readonly Moment[],
): Question[] {
  const isEvent = signature.premiums?.get(predicate) === Infinity;
  const outcome = (step: number, isAbout: (row: Row) => boolean): number => {
    if (made[step].some(isAbout)) return 1;
    // An event that would have been harmless is in the state already.
    return isEvent && evidence[step].before.facts(predicate).rows.some(isAbout) ? -1 : 0;
  };
  const always = (holds: (row: Row, action: Row) => boolean): boolean =>
    made.every((rows, step) => rows.every((row) => holds(row, moments[step].action)));

  const subjects = new Set(made.flat().map(([subject]) => subject));
  const place = moments[0].action.findIndex((_, i) => always(([subject], action) => subject === action[i]));
  const ofSteps = moments.map(({ action }, step) =>
    outcome(step, ([subject]) => (place < 0 ? subjects.has(subject) : subject === action[place])),
  );
  const ofBystanders = signature.perceived.get(predicate)!.flatMap((sort, column) => {
    if (always((row, action) => action.includes(row[column]))) return [];
    const outcomes = moments.flatMap((moment, step) =>
      moment.all(sort).map((entity) => outcome(step, (row) => row[column] === entity)),
    );
    return [{ sort, outcomes: Int8Array.from(outcomes) }];
  });
  return [{ outcomes: Int8Array.from(ofSteps) }, ...ofBystanders];
}
