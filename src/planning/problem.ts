// What every search is given: a model without chance, or with a future that settles it, a situation, and what counts as done.
import { cheapest } from '../logic/collections.js';
import { callsIn } from '../logic/goals.js';
import { mix } from '../logic/hash.js';
import { sumBy } from '../logic/sums.js';
import { argsOf, indicatorOf, variablesOf, type Literal } from '../logic/term.js';
import { NEXT, spelledOut } from './context.js';
import { sumOfHashes } from './facts.js';
import type { Language } from './language.js';
import { isProcess, type Law, type Payoff } from './model.js';
import { namelessFacts } from './naming.js';
import { Simulator } from './simulator.js';
import type { Situation } from './situation.js';
import type { State, Atom } from './state.js';

/** Every step costs this much, so that of two plans with the same penalties the shorter is cheaper. */
const STEP_COST = 2 ** -10;
const LONGEST_WAIT = 8;
const NEARLY_SURE = 0.98;

/** A plan must make the goal true and, if any payoff is wanted, end with a step that brings one. */
export interface Problem extends Situation {
  readonly simulator: Simulator;
  /** The same with its chances, where any bears on the plan. */
  readonly chancy?: Simulator;
  readonly wanted: ReadonlySet<Payoff>;
  /** Whether even the last step must not be fatal. */
  readonly isWary?: boolean;
  /** The predicates on which that depends. The laws change no others. */
  readonly relevant: ReadonlySet<string>;
  /** Where things are made, what a state says of those predicates, whatever the things are called. */
  readonly nameless?: (state: State) => number[];
}

/** `payoffs` stand in for the model's own. */
export function problemOf(
  { model, language }: Simulator,
  { state, goal, choices, offered, future, lacking, macros }: Situation,
  wanted: ReadonlySet<Payoff> = new Set(),
  payoffs: readonly Payoff[] = model.payoffs,
): Problem {
  const last = payoffs.findLastIndex((payoff) => wanted.has(payoff) || payoff.ends || payoff.reward < 0);
  const certain = spelledOut(
    [...(future ? model.laws : determinised(model.laws)), ...(model.counting ?? [])],
    choices.keys(),
  );
  const decisive = payoffs.slice(0, last + 1);
  const aims = [...goal.map(({ predicate }) => predicate), ...decisive.flatMap(({ body }) => body.flatMap(callsIn))];
  const relevant = bearingOn(aims, certain, language);
  const matters = (fact: Literal): boolean => relevant.has(indicatorOf(fact));
  const laws = certain
    .map((law) => ({ ...law, adds: law.adds.filter(matters), deletes: law.deletes.filter(matters) }))
    .filter(({ adds, deletes }) => adds.length + deletes.length > 0);
  const own = { definitions: model.definitions, laws, payoffs: decisive };
  const narrowed = new Map<string, (readonly number[])[]>();
  for (const [action, ranges] of choices) {
    const rules = [...own.laws, ...own.payoffs].filter((rule) => rule.action && indicatorOf(rule.action) === action);
    const ofAny = own.payoffs.filter((payoff) => !payoff.action || isProcess({ action: payoff.action }));
    if (rules.length === 0 && !future && !ofAny.some((payoff) => wanted.has(payoff))) continue;
    // An argument that no law reads takes one value, since all its values do the same.
    narrowed.set(
      action,
      ranges.map((range, i) =>
        offered || ofAny.some((payoff) => payoff.action) || rules.some((rule) => reads(rule, i))
          ? range
          : range.slice(0, 1),
      ),
    );
  }
  const whole = model.laws.filter(({ adds, deletes }) => [...adds, ...deletes].some(matters));
  const chancy = whole.some(({ chance }) => chance && chance.probability < NEARLY_SURE)
    ? new Simulator({ ...model, laws: whole, payoffs: decisive }, language)
    : undefined;
  const namings = language.namings.filter(({ name }) => relevant.has(`${name}/1`));
  const named = new Set(goal.flatMap(({ row }) => row));
  const nameless = namings.length > 0 ? (each: State) => namelessFacts(each, relevant, namings, named) : undefined;
  const simulator = new Simulator(own, language);
  return {
    simulator,
    chancy,
    nameless,
    state,
    goal,
    choices: narrowed,
    offered,
    future,
    lacking,
    macros,
    wanted,
    relevant,
  };
}

/** A state that a search has come to, and the steps that have gone by. */
export interface Moment {
  readonly state: State;
  readonly time: number;
}

/** In a drawn future, an action that changes nothing is kept up until something happens. */
export function momentAfter({ simulator, future, relevant }: Problem, from: Moment, action: Atom): Moment {
  if (!future) return { state: simulator.next(from.state, action), time: from.time + 1 };
  let { state, time } = from;
  while (state.hash === from.state.hash && time < from.time + LONGEST_WAIT) {
    const seed = mix(future.seed, time++);
    const [next, like] = [simulator.drawn(from.state, action, seed), future.past[Math.abs(seed) % future.past.length]];
    const isUnforeseen = (each: string): boolean =>
      next.facts(each).rows.length === 0 && future.past.every((own) => own.facts(each).rows.length === 1);
    state = next.taking([...relevant].filter(isUnforeseen), like);
  }
  return { state, time };
}

export function isFatal(payoff: Payoff | undefined): boolean {
  return !!payoff?.ends && payoff.reward < 0;
}

/** Whether a chance may end the episode. */
export function isRisky({ chancy }: Problem): boolean {
  return chancy?.model.payoffs.some(({ ends }) => ends) ?? false;
}

/** Equal for states that a plan cannot tell apart. */
export function keyOf(state: State, { nameless, relevant }: Pick<Problem, 'nameless' | 'relevant'>): number {
  return nameless ? sumOfHashes(nameless(state)) : state.only((predicate) => relevant.has(predicate)).hash;
}

/** What a step costs that does not finish the plan. One that ends the episode is barred. */
export function costOf(payoff: Payoff | undefined): number {
  return payoff?.ends ? Infinity : STEP_COST + Math.max(0, -(payoff?.reward ?? 0));
}

/** The predicates on which the aims depend, themselves among them. */
export function bearingOn(aims: readonly string[], laws: readonly Law[], language: Language): Set<string> {
  const relevant = new Set(aims);
  for (const predicate of relevant) {
    const causes = laws.filter(({ adds, deletes }) => [...adds, ...deletes].map(indicatorOf).includes(predicate));
    const calls = [...causes, ...language.definitionOf(predicate)].flatMap(({ body }) => body.flatMap(callsIn));
    const deeper = language.background.defines(predicate) ? language.background.reachedFrom(predicate) : [];
    for (const call of [...calls, ...deeper, predicate.replace(NEXT, '')]) relevant.add(call);
  }
  return relevant;
}

function reads(rule: Law | Payoff, position: number): boolean {
  const used = variablesOf([...rule.body, ...('adds' in rule ? [...rule.adds, ...rule.deletes] : [])]);
  return [...variablesOf([argsOf(rule.action!)[position]])].some((name) => used.has(name));
}

/** Of rival laws, the likeliest. If it mostly fails, it counts only where it is all that its action does: that can be retried. */
function determinised(laws: readonly Law[]): Law[] {
  const probabilityOf = (law: Law): number => law.chance?.probability ?? 1;
  const likeliest = (rivals: readonly Law[]): Law => cheapest(rivals, (law) => -probabilityOf(law));
  return laws.flatMap((law) => {
    if (!law.chance) return [law];
    // No one thing is likely to be the one.
    if (law.chance.one) return [];
    const siblings = laws.filter(({ action }) => indicatorOf(action) === indicatorOf(law.action));
    const rivals = siblings.filter(({ chance }) => chance?.choice === law.chance!.choice);
    const usual = sumBy(rivals, probabilityOf) >= 0.5;
    return (usual || !isProcess(law)) && law === likeliest(usual ? rivals : siblings)
      ? [{ ...law, chance: undefined }]
      : [];
  });
}
