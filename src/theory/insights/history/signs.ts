// The ways in which a hidden property may show in an object's history, each as a clause over seen/2 and did/2.
import { negationOf } from '../../../logic/goals.js';
import { literal, nameOf, variable, type Clause, type Literal, type Term } from '../../../logic/term.js';
import type { Experience } from '../../laws/experience.js';
import { isEntity, type Sort } from '../../laws/signature.js';
import { ANYTHING, type Case } from '../effects.js';
import type { Question } from '../questions.js';
import { callOf } from '../../laws/phrasing.js';
import { listingGoal, SELF, variablesFor } from '../vocabulary.js';

export interface Sign {
  readonly words: readonly string[];
  readonly sorts: readonly Sort[];
  readonly clause: Clause;
}

/** Someone who takes part in a case. */
export interface Party {
  readonly sort: Sort;
  /** The predicate that picks it out, such as what is held, if it is not among the question's subjects. */
  readonly marker?: string;
  readonly of: (each: Case) => number;
}

const OWN = ['time', 'next', 'other', 'fact'];
const [TIME, NEXT, OTHER, FACT] = variablesFor(OWN);

/** The question's subjects, and then whatever some predicate marks one at a time. */
export function partiesTo({ sorts, inquiry: { signature, evidence } }: Question): Party[] {
  const subjects = sorts.map((sort, i): Party => ({ sort, of: (each) => each.subjects[i] }));
  const marked = [...signature.perceived].flatMap(([marker, own]): Party[] => {
    const rowsIn = ({ before }: Experience): readonly (readonly number[])[] => before.facts(marker).rows;
    if (own.length !== 1 || !isEntity(own[0]) || evidence.some((step) => rowsIn(step).length > 1)) return [];
    return [{ sort: own[0], marker, of: ({ experience }) => rowsIn(experience)[0]?.[0] ?? -1 }];
  });
  return [...subjects, ...marked];
}

/** Each entity among the parties, and each pair of them, by their places. */
export function castsOf(parties: readonly Party[]): number[][] {
  const places = [...parties.keys()].filter((place) => isEntity(parties[place].sort));
  return [...places.map((place) => [place]), ...places.flatMap((a) => places.filter((b) => b > a).map((b) => [a, b]))];
}

/** For each cast, that the action once had the effect. */
export function signsOf(question: Question): Sign[] {
  const { inquiry, effect } = question;
  const parties = partiesTo(question);
  const names = namesFor(parties.map(({ sort }) => sort));
  const fact = callOf(
    effect.predicate,
    effect.pattern.map((subject, i) => (subject === ANYTHING ? variable(`V_${i}`) : names[subject])),
  );
  const action = callOf(inquiry.action, names);
  const [holds, fails] = effect.side === 'adds' ? [NEXT, TIME] : [TIME, NEXT];
  const change = [literal('succ', [TIME, NEXT]), seen(holds, fact), negationOf([seen(fails, fact)])];
  return castsOf(parties).map((cast) => {
    const marks = cast.flatMap((place) => {
      const { marker } = parties[place];
      return marker ? [seen(TIME, callOf(marker, [names[place]]))] : [];
    });
    const head = literal(
      SELF,
      cast.map((place) => names[place]),
    );
    return {
      words: [nameOf(action), 'works'],
      sorts: cast.map((place) => parties[place].sort),
      clause: { head, body: [literal('did', [TIME, action]), ...marks, ...change] },
    };
  });
}

/** That something about an entity held at one time and not at another. */
export function changeSign({ inquiry }: Question, sort: Sort): Sign {
  const [entity] = namesFor([sort]);
  const present = listingGoal(inquiry, sort, entity) ?? variable('_fact');
  const about = literal('arg', [variable('_place'), FACT, entity]);
  const body = [seen(TIME, FACT), about, seen(OTHER, present), negationOf([seen(OTHER, FACT)])];
  return { words: ['changeable'], sorts: [sort], clause: { head: literal(SELF, [entity]), body } };
}

/** Apart from the variables that every sign has, whatever the sorts are called. */
function namesFor(sorts: readonly Sort[]): Term[] {
  return variablesFor([...OWN, ...sorts]).slice(OWN.length);
}

function seen(time: Term, fact: Term): Literal {
  return literal('seen', [time, fact]);
}
