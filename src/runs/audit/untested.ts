// Conditions that never varied where it would have told, so that the record cannot say whether they matter.
import { anyAction } from '../../agent/insight/actions.js';
import { grouped, spread } from '../../logic/collections.js';
import { callsIn } from '../../logic/goals.js';
import { Random } from '../../logic/random.js';
import { indicatorOf, nameOf, parseIndicator } from '../../logic/term.js';
import { effectsOf, isProcess, type Law } from '../../planning/model.js';
import { entitiesOfSort } from '../../theory/insights/vocabulary.js';
import { areFarFetched, byEffect, hasPaid } from '../../theory/laws/credence.js';
import { isEntity } from '../../theory/laws/signature.js';
import type { Theory } from '../../theory/theory.js';
import type { Finding } from '../../agent/audit.js';
import { cutShort } from '../../views/tuples.js';
import { counted, listed } from '../../views/words.js';
import { callText, conditionsIn, type Condition, type Occasion } from './conditions.js';
import { nameIn, type Moment, type Predictor } from './predictor.js';
import { supportIn, type Trials } from './trials.js';

/** Recorded states, and actions in each, in which it looks for what the laws allow and no step tried. */
const SAMPLE = { states: 40, actions: 25 };
const CONDITION_SAMPLE = 8;
const CONDITIONS_SHOWN = 6;

export function untestedConditions(moments: readonly Moment[], trials: Trials, predictor: Predictor): Finding[] {
  if (moments.length === 0) return [];
  const possible = possibleOccasions(moments, predictor);
  const taken = grouped(moments, ({ action }) => action.predicate);
  const byAction = grouped(
    [...trials.keys()].filter((law) => !isProcess(law)),
    ({ action }) => indicatorOf(action),
  );
  const findings = [...byAction].flatMap(([action, laws]): Finding[] => {
    const worked = [...new Set(laws.flatMap((law) => trials.get(law)!.map(({ moment }) => moment)))];
    if (worked.length === 0) return [];
    const others = possible.filter((occasion) => occasion.action.predicate === action);
    const allowed = others.filter((occasion) => changesSomething(occasion, predictor));
    const asked = calledBy(laws, predictor);
    const isUntested = (condition: Condition, holds: boolean): boolean => {
      const differs = (occasion: Occasion): boolean => condition.holds(occasion) !== holds;
      // What the laws ask for is tested by a failure. What they do not ask for is tested where they apply.
      if (asked.has(condition.predicates[0]) && others.some(differs) && !taken.get(action)!.some(differs)) return true;
      return allowed.some(differs) && !worked.some(differs);
    };
    const conditions = conditionsIn(
      [...spread(worked, CONDITION_SAMPLE), ...spread(allowed, 4 * CONDITION_SAMPLE)],
      predictor,
    );
    const untested = conditions.flatMap((condition) => {
      const holds = condition.holds(worked[0]);
      return isUntested(condition, holds) ? [`${holds ? 'without' : 'with'} ${condition.text}`] : [];
    });
    const never = listed(cutShort(untested.toSorted().toReversed(), CONDITIONS_SHOWN, String), 'or');
    return never
      ? [{ kind: 'untested', stalls: false, text: `No step tests the laws of ${callText(action)} ${never}.` }]
      : [];
  });
  return [...findings, ...constantFacts(moments, predictor)];
}

/** An effect that takes several far-fetched laws, of which one has next to no cases, has been memorised and not explained. */
export function patchworks(trials: Trials, { simulator: { language } }: Predictor): Finding[] {
  const laws = [...trials].map(([law, own]) => ({ ...law, body: language.unfolded(law.body), ...supportIn(own) }));
  return byEffect(laws).flatMap((own): Finding[] => {
    const weak = own.length > 1 && areFarFetched(own) && own.find((law) => areFarFetched([law]) && !hasPaid(law));
    if (!weak) return [];
    const cause = isProcess(weak) ? 'A process' : nameIn(indicatorOf(weak.action));
    const text = `${cause} has several laws for ${nameIn(effectsOf(weak)[0])}, and one of them fits only ${counted(weak.right, 'step')} by long conditions, which may be luck.`;
    return [{ kind: 'untested', stalls: true, text }];
  });
}

export function guardedActions({ laws, payoffs, concepts }: Theory): Finding[] {
  const guards = new Set(concepts.filter(({ origin }) => origin === 'guard').map(({ name }) => name));
  const actions = [...laws, ...payoffs].flatMap(({ action, body }) =>
    action && body.some((goal) => guards.has(nameOf(goal))) ? [indicatorOf(action)] : [],
  );
  const names = listed(cutShort([...new Set(actions)], CONDITIONS_SHOWN, nameIn));
  const text = `Plans and exports use ${names} only where the log supports it. Elsewhere the theory gives no effect, and the true one is unknown. To lift these guards, learn with --no-guards.`;
  return names ? [{ kind: 'guard', stalls: false, text }] : [];
}

function possibleOccasions(moments: readonly Moment[], { translator }: Predictor): Occasion[] {
  const random = new Random(0);
  // The step before tells what was on offer. It is missing where the rules have changed since.
  const followed = [...moments.keys()].filter(
    (place) => moments[place].time > 0 && moments[place - 1]?.number === moments[place].number - 1,
  );
  return spread(followed, SAMPLE.states).flatMap((place) => {
    const { observation } = moments[place - 1];
    const offered = observation.actions?.map((action) => translator.actionAtom(action));
    const offer = { offered, choices: translator.choicesIn(observation), random };
    const actions = Array.from({ length: SAMPLE.actions }, () => anyAction(offer) ?? []).flat();
    return actions.map((action) => ({ before: moments[place].before, action }));
  });
}

function changesSomething({ before, action }: Occasion, { simulator }: Predictor): boolean {
  return simulator
    .firings(before, action)
    .some(
      ({ added, deleted }) =>
        added.some((fact) => !before.has(fact)) || (added.length === 0 && deleted.some((fact) => before.has(fact))),
    );
}

function calledBy(laws: readonly Law[], { simulator: { language } }: Predictor): Set<string> {
  return new Set(laws.flatMap(({ body }) => language.unfolded(body).flatMap(callsIn)));
}

/** Properties that every thing had at every moment, or none at any. One that only names its sort is no condition. */
function constantFacts(moments: readonly Moment[], { signature, knowledge }: Predictor): Finding[] {
  const properties = [...signature.perceived].filter(
    ([predicate, sorts]) =>
      sorts.length <= 1 &&
      sorts.every(isEntity) &&
      !knowledge.theory.unpredictable?.includes(predicate) &&
      ![sorts[0], `is_${sorts[0]}`].includes(parseIndicator(predicate).name),
  );
  const always = properties.filter(([predicate, [sort]]) =>
    moments.every(
      ({ before, observation: { objects } }) =>
        before.facts(predicate).rows.length >=
        (sort ? Math.max(entitiesOfSort(before, signature, sort).length, objects?.[sort]?.length ?? 0) : 1),
    ),
  );
  const never = properties.filter(([predicate]) =>
    moments.every(({ before, after }) => [before, after].every((state) => state.facts(predicate).rows.length === 0)),
  );
  const told = (opening: string, some: typeof properties): Finding[] => {
    const names = listed(cutShort(some, CONDITIONS_SHOWN, ([predicate]) => nameIn(predicate)));
    return names
      ? [{ kind: 'untested', stalls: false, text: `${opening}, so no step tests whether it matters: ${names}.` }]
      : [];
  };
  return [
    ...told(
      'Always true',
      always.filter((each) => !never.includes(each)),
    ),
    ...told('Never seen', never),
  ];
}
