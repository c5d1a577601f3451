// Among very many bodies, some fit a few cases by luck. These tell which laws may be no more than that.
import { goalsBits } from '../../logic/bits.js';
import { grouped } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { indicatorOf, variablesOf, type Literal } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import { CASE_BITS, FAR_FETCHED_BITS } from '../priors.js';
import type { Support } from '../theory.js';

/** Whether its cases would take more bits to list than its conditions do. One that has not paid only restates them. */
export function hasPaid({ body, right = Infinity }: Law & Partial<Support>): boolean {
  return right * CASE_BITS >= goalsBits(body.filter((goal) => indicatorOf(goal) !== 'is/2'));
}

/** The laws by their action and kind of effect. One with several effects is in several sets. */
export function byEffect<T extends Law>(laws: readonly T[]): T[][] {
  const effects = laws.flatMap((law) => {
    const kinds = [law.adds, law.deletes].flatMap((facts, side) => facts.map((fact) => side + indicatorOf(fact)));
    return [...new Set(kinds)].map((kind) => ({ law, key: `${indicatorOf(law.action)} ${kind}` }));
  });
  return [...grouped(effects, ({ key }) => key).values()].map((own) => own.map(({ law }) => law));
}

/** Whether the laws of one effect say much about things that they neither act on nor change. */
export function areFarFetched(laws: readonly Law[]): boolean {
  return sumBy(laws, (law) => goalsBits(goalsAside(law))) > FAR_FETCHED_BITS;
}

/** Whether each effect has one law, with so many cases, that is not far-fetched. */
export function arePlain(laws: readonly (Law & Support)[], leastCases: number): boolean {
  return byEffect(laws).every((own) => own.length === 1 && own[0].right >= leastCases && !areFarFetched(own));
}

function goalsAside({ action, body, adds, deletes }: Law): Literal[] {
  // What a formula reads is as much the law's subject as what it gives.
  const near = variablesOf([action, ...adds, ...deletes, ...body.filter((goal) => indicatorOf(goal) === 'is/2')]);
  return body.filter((goal, place) => {
    const [names, elsewhere] = [[...variablesOf([goal])], variablesOf(body.toSpliced(place, 1))];
    // A blank in a goal about the subject, as in "nothing is on it", brings in no other thing.
    const isAbout = names.some((name) => near.has(name));
    return names.some((name) => !near.has(name) && (!isAbout || elsewhere.has(name)));
  });
}
