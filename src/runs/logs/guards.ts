// A log shows only what its author did. A guard confines an action's laws to states like those in which it shows them apply.
import { anyAction } from '../../agent/insight/actions.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import { signatureOf } from '../../agent/insight/signature.js';
import type { Perception } from '../../agent/perception.js';
import { distinctBy, grouped, increment, indices, spread } from '../../logic/collections.js';
import { Random } from '../../logic/random.js';
import { argsOf, indicatorOf, literal, nameOf, parseIndicator, variablesOf, type Literal } from '../../logic/term.js';
import { isShared, spelledOut } from '../../planning/context.js';
import { Matcher } from '../../planning/matcher.js';
import { isProcess, type Law, type Payoff } from '../../planning/model.js';
import type { Situation } from '../../planning/situation.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import { isEntity, isQuantity } from '../../theory/laws/signature.js';
import type { Concept } from '../../theory/theory.js';
import type { Occasion } from '../audit/conditions.js';
import { Predictor } from '../audit/predictor.js';
import type { Stretch } from '../audit/record.js';
import { guardClauses } from './guard-clauses.js';
import type { Case } from './guard-tests.js';

/** What else could have been done: in so many recorded states, and for each action about so many times in all. */
const SAMPLE = { states: 600, crossed: 3000, drawn: 600, varied: 40, values: 12 };

interface Scene {
  readonly state: State;
  readonly choices: Situation['choices'];
}

/** It predicts these stretches as before. An action that they show wherever its laws allow it gets no guard. */
export function guarded(knowledge: Knowledge, perception: Perception, stretches: readonly Stretch[]): Knowledge {
  const { laws, payoffs, concepts } = knowledge.theory;
  const actions = [...signatureOf(perception.prior).actions.keys()];
  // A law that actions share is taken apart, since each of them has its own guard.
  const parts = laws.map((law) => (isShared(law) ? spelledOut([law], actions) : [law]));
  const predictor = new Predictor({ ...knowledge, theory: { ...knowledge.theory, laws: parts.flat() } }, perception);
  const { taken, scenes, visits } = recordOf(stretches, predictor);
  const used = new Set<Law | Payoff>();
  const names = perception.vocabulary.names.with(concepts.map(({ name }) => name));
  const guards = new Map<string, Concept>();
  for (const [action, own] of grouped(taken, (step) => step.action.predicate)) {
    const caseOf = caseMaker(action, predictor);
    const repeats = [...grouped(own, keyOf).values()];
    const shown = repeats.map((same) => caseOf(same[0], same.length)).filter(({ rules }) => rules.length > 0);
    for (const rule of shown.flatMap(({ rules }) => rules)) used.add(rule);
    if (shown.length === 0) continue;
    const others = alternatives(
      repeats.map(([step]) => step),
      scenes,
      predictor,
    ).map((each) => caseOf(each, visits.get(each.before.hash)!));
    const found = guardClauses(shown, others, perception.vocabulary.description.lasting ?? {}, predictor);
    if (!found) continue;
    const sorts = predictor.signature.actions.get(action)!.filter((sort) => !isQuantity(sort));
    const name = names.fresh(`supported_${parseIndicator(action).name}`, sorts.length);
    const clauses = found.map(({ args, body }) => ({ head: literal(name, args), body }));
    guards.set(action, { name, sorts, clauses, origin: 'guard' });
  }
  const withGuard = <T extends Pick<Payoff, 'action' | 'body'>>(rule: T): T => {
    const guard = rule.action && guards.get(indicatorOf(rule.action));
    if (!guard) return rule;
    const sorts = predictor.signature.actions.get(indicatorOf(rule.action))!;
    const args = argsOf(rule.action).filter((_, i) => !isQuantity(sorts[i]));
    return { ...rule, body: [...rule.body, literal(guard.name, args)] };
  };
  const theory = {
    ...knowledge.theory,
    laws: laws.flatMap((law, i) => {
      const own = isShared(law) ? parts[i].filter((part) => used.has(part)) : [law];
      return own.some(({ action }) => guards.has(indicatorOf(action))) ? own.map(withGuard) : [law];
    }),
    payoffs: payoffs.map((payoff) => (isGain(payoff) ? withGuard(payoff) : payoff)),
    concepts: [...concepts, ...guards.values()],
  };
  return { ...knowledge, theory };
}

/** For a run that starts from this knowledge, and has experience of its own to go by. */
export function unguarded(knowledge: Knowledge): Knowledge {
  const { laws, payoffs, concepts } = knowledge.theory;
  const guards = new Set(concepts.filter(({ origin }) => origin === 'guard').map(({ name }) => name));
  const freed = <T extends { body: readonly Literal[] }>(rule: T): T => ({
    ...rule,
    body: rule.body.filter((goal) => !guards.has(nameOf(goal))),
  });
  const theory = {
    ...knowledge.theory,
    laws: laws.map(freed),
    payoffs: payoffs.map(freed),
    concepts: concepts.filter(({ name }) => !guards.has(name)),
  };
  return { ...knowledge, theory };
}

/** A penalty stays unguarded, or else what was never tried would look free. */
function isGain({ action, reward }: Payoff): boolean {
  return action !== undefined && !isProcess({ action }) && reward > 0;
}

type Taken = Occasion & { readonly scene: () => Scene };

/** `visits` tells how often each state came, by its hash. */
function recordOf(stretches: readonly Stretch[], predictor: Predictor) {
  const taken: Taken[] = [];
  const states: { state: State; scene: () => Scene }[] = [];
  for (const stretch of stretches) {
    let seen = stretch.start;
    const note = (state: State): (() => Scene) => {
      const observation = seen;
      const scene = (): Scene => ({ state, choices: predictor.translator.choicesIn(observation) });
      states.push({ state, scene });
      return scene;
    };
    const moments = predictor.momentsOf(predictor.looksAt(stretch));
    for (const { before, action, observation } of moments) {
      taken.push({ before, action, scene: note(before) });
      seen = observation;
    }
    // An episode may have stopped just because nothing more could be done.
    if (moments.length > 0 && !seen.terminated) note(moments.at(-1)!.after);
  }
  const visits = new Map<number, number>();
  const distinct = states.filter(({ state }) => increment(visits, state.hash) === 1);
  return { taken, visits, scenes: spread(distinct, SAMPLE.states).map(({ scene }) => scene()) };
}

/** What was done, but in another state or with another argument, and some that are drawn at random. */
function alternatives(taken: readonly Taken[], scenes: readonly Scene[], { signature }: Predictor): Occasion[] {
  const { predicate } = taken[0].action;
  const [random, sorts] = [new Random(0), signature.actions.get(predicate)!];
  const actions = distinctBy(taken, ({ action }) => action.row.filter((_, i) => !isQuantity(sorts[i])).join());
  const crossed = spread(actions, SAMPLE.crossed / SAMPLE.varied).flatMap(({ action }, _, { length }) =>
    random
      .shuffled(scenes)
      .slice(0, Math.ceil(SAMPLE.crossed / length))
      .filter(({ choices }) =>
        action.row.every((symbol, i) => !isEntity(sorts[i]) || choices.get(predicate)![i].includes(symbol)),
      )
      .map(({ state }) => ({ before: state, action })),
  );
  const varied = spread(taken, SAMPLE.varied).flatMap(({ before, action: { row }, scene }) =>
    scene()
      .choices.get(predicate)!
      .flatMap((values, i) =>
        random
          .shuffled(values)
          .slice(0, SAMPLE.values)
          .map((value) => row.with(i, value)),
      )
      .map((other) => ({ before, action: { predicate, row: other } })),
  );
  const drawn = indices(sorts.every(isQuantity) ? 0 : SAMPLE.drawn).flatMap(() => {
    const { state, choices } = random.pick(scenes);
    const action = anyAction({ choices: new Map([[predicate, choices.get(predicate)!]]), random });
    return action ? [{ before: state, action }] : [];
  });
  return distinctBy([...crossed, ...varied, ...drawn], keyOf);
}

function keyOf({ before, action }: Occasion): string {
  return `${before.hash} ${atomHash(action)}`;
}

/** Finds the laws that would change something on an occasion by more than its noise, and the payoffs that would gain something. */
function caseMaker(
  predicate: string,
  { simulator, comparison }: Predictor,
): (occasion: Occasion, weight: number) => Case {
  const gains = simulator.model.payoffs
    .filter((payoff) => isGain(payoff) && indicatorOf(payoff.action!) === predicate)
    .map((payoff) => {
      const body = new Matcher(simulator.language, payoff.body, [...variablesOf([payoff.action!])]);
      return { payoff, body };
    });
  return ({ before, action }, weight) => {
    const firings = simulator.firings(before, action);
    const sure = firings.flatMap(({ law, added }) => (law.chance ? [] : added));
    const changing = firings.filter(({ added, deleted }) => {
      const isKept = (fact: Atom): boolean => [...sure, ...added].some((each) => comparison.areAlike(each, fact));
      return (
        added.some((fact) => !comparison.has(before, fact)) || deleted.some((fact) => before.has(fact) && !isKept(fact))
      );
    });
    const paid = gains.filter(({ body }) => body.holds(before, action.row)).map(({ payoff }) => payoff);
    return { before, action, weight, rules: [...new Set(changing.map(({ law }) => law)), ...paid] };
  };
}
