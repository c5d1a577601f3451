import { cheapest, grouped, memo } from '../logic/collections.js';
import { quantityOf } from '../logic/engine/arithmetic.js';
import { negationOf } from '../logic/goals.js';
import { hashOf } from '../logic/hash.js';
import { argsOf, indicatorOf, variablesOf, type Literal } from '../logic/term.js';
import { askedIn, DONE, NEXT, withContext, isContext } from './context.js';
import type { Language } from './language.js';
import { Matcher, Template } from './matcher.js';
import { PROCESS, type Law, type Model, type Payoff } from './model.js';
import { atomHash, type Atom, type Row, type State } from './state.js';

/** Independent chances multiply outcomes, so only the likeliest are followed. */
const MOST_OUTCOMES = 64;
const NEGLIGIBLE = 1e-9;
const LUCK_STEPS = 2 ** 20;
/** Rewards are stated to this many digits. */
export const REWARD_DIGITS = 4;

export const ANY_STEP: Atom = { predicate: PROCESS, row: [] };

/** What one law does in one step or, if it is drawn for each solution, in one of those. */
export interface Firing {
  readonly law: Law;
  readonly added: readonly Atom[];
  readonly deleted: readonly Atom[];
}

export interface Prospect {
  readonly probability: number;
  readonly state: State;
}

/** Runs a model. An action is an `Atom` too: its `name/arity` and the symbols of its arguments. */
export class Simulator {
  private readonly laws = new Map<string, { law: Law; body: Matcher; adds: Template[]; deletes: Template[] }[]>();
  private readonly counting?: Simulator;
  /** The predicates of which some body asks what the action makes of them. */
  private readonly awaited: readonly string[];
  /** Runs the sure laws of those predicates. */
  private readonly foresight?: Simulator;
  private readonly needsContext: boolean;
  private readonly payoffs: readonly { payoff: Payoff; action?: string; body: Matcher }[];

  /** The language must hold the model's definitions. */
  constructor(
    readonly model: Model,
    readonly language: Language,
  ) {
    const compiled = (body: readonly Literal[], action?: Literal): Matcher =>
      new Matcher(language, body, [...variablesOf(action ? argsOf(action) : [])]);
    for (const law of model.laws) {
      const [action, body] = [indicatorOf(law.action), compiled(withTestsApart(law), law.action)];
      const [adds, deletes] = [law.adds, law.deletes].map((facts) => facts.map((fact) => new Template(fact, body)));
      memo(this.laws, action, () => []).push({ law, body, adds, deletes });
    }
    const rules = [...model.laws, ...model.payoffs];
    this.awaited = askedIn(rules, NEXT);
    this.needsContext = this.awaited.length + askedIn(rules, DONE).length > 0;
    const isAwaited = (law: Law): boolean =>
      !law.chance &&
      askedIn([law], NEXT).length === 0 &&
      [...law.adds, ...law.deletes].some((fact) => this.awaited.includes(indicatorOf(fact)));
    if (this.awaited.length > 0)
      this.foresight = new Simulator(
        { laws: model.laws.filter(isAwaited), payoffs: [], definitions: model.definitions },
        language,
      );
    if (model.counting?.length)
      this.counting = new Simulator({ laws: model.counting, payoffs: [], definitions: model.definitions }, language);
    this.payoffs = model.payoffs.map((payoff) => ({
      payoff,
      action: payoff.action && indicatorOf(payoff.action),
      body: compiled(payoff.body, payoff.action),
    }));
  }

  /** The state with what bodies may ask of the action. */
  contextOf(state: State, action: Atom): State {
    // The steps from which processes are learned have theirs already.
    if (!this.needsContext || (action === ANY_STEP && [...state.relations.keys()].some(isContext))) return state;
    const { symbols } = this.language;
    const plain = withContext(state, action, state, [], symbols);
    if (!this.foresight) return plain;
    return withContext(state, action, after(state, this.foresight.firingsAt(plain, action)), this.awaited, symbols);
  }

  /** With the processes. */
  allFirings(state: State, action: Atom): Firing[] {
    return this.firingsAt(this.contextOf(state, action), action);
  }

  /** The action's laws whose bodies hold, whatever their chances. */
  firings(state: State, action: Atom): Firing[] {
    return this.firingsOf(action, this.contextOf(state, action));
  }

  private withCounts(state: State, action: Atom): Firing[] {
    const own = this.allFirings(state, action);
    return this.counting ? [...own, ...this.counting.allFirings(state, action)] : own;
  }

  private firingsAt(context: State, action: Atom): Firing[] {
    const own = this.firingsOf(action, context);
    return this.laws.has(PROCESS) && action !== ANY_STEP ? [...own, ...this.firingsOf(ANY_STEP, context)] : own;
  }

  private firingsOf(action: Atom, state: State): Firing[] {
    const firings: Firing[] = [];
    for (const { law, body, adds, deletes } of this.laws.get(action.predicate) ?? []) {
      const [added, deleted]: Atom[][] = [[], []];
      const apart = law.chance?.each && new Map<string, Firing>();
      body.each(state, action.row, (slots) => {
        for (const template of adds) added.push(template.fill(slots));
        for (const template of deletes) deleted.push(template.fill(slots));
        apart?.set([...added, ...deleted].map(atomHash).join(), {
          law,
          added: added.splice(0),
          deleted: deleted.splice(0),
        });
      });
      if (apart) firings.push(...apart.values());
      else if (added.length + deleted.length > 0) firings.push({ law, added, deleted });
    }
    return firings;
  }

  /** Each state that may follow, the likeliest first. Of more than `most`, the one that is most like `seen` is kept too. */
  prospects(state: State, action: Atom, seen?: State, most = MOST_OUTCOMES): Prospect[] {
    const firings = this.withCounts(state, action);
    if (firings.every(({ law }) => !law.chance)) return [{ probability: 1, state: after(state, firings) }];
    let branches = [{ probability: 1, taken: firings.filter(({ law }) => !law.chance) }];
    const mistakesIn = ({ taken }: (typeof branches)[number]): number => {
      const next = after(state, taken);
      return next.minus(seen!).length + seen!.minus(next).length;
    };
    for (const rivals of drawsAmong(firings, state)) {
      // Rival laws may come to the same state, and so be likelier together.
      const kept = most === 1 && !rivals[0].law.chance!.each ? MOST_OUTCOMES : most;
      const options = rivals.map((firing) => ({ probability: firing.law.chance!.probability, taken: [firing] }));
      const rest = options.reduce((left, { probability }) => left - probability, 1);
      const all = branches
        .flatMap((branch) =>
          [...options, ...(rest > NEGLIGIBLE ? [{ probability: rest, taken: [] }] : [])].map((option) => ({
            probability: branch.probability * option.probability,
            taken: [...branch.taken, ...option.taken],
          })),
        )
        .sort((a, b) => b.probability - a.probability);
      const nearest = seen && all.length > kept ? [cheapest(all, mistakesIn)] : [];
      branches = [...new Set([...all.slice(0, kept), ...nearest])];
    }
    if (branches.length === 1) return [{ probability: 1, state: after(state, branches[0].taken) }];
    const merged = new Map<number, Prospect>();
    for (const { probability, taken } of branches) {
      const next = after(state, taken);
      merged.set(next.hash, { probability: probability + (merged.get(next.hash)?.probability ?? 0), state: next });
    }
    return [...merged.values()].sort((a, b) => b.probability - a.probability);
  }

  /** One state that may follow. The same seed decides each draw in the same way, whatever the state and the action. */
  drawn(state: State, action: Atom, seed: number): State {
    const firings = this.withCounts(state, action);
    const taken = [...drawsAmong(firings, state)].flatMap((rivals) => {
      const [{ law, added, deleted }] = rivals;
      const subject = law.chance!.each ? [...added, ...deleted][0].row : [];
      let luck = luckOf(hashOf([seed, law.chance!.choice, ...subject]));
      return rivals.find((each) => (luck -= each.law.chance!.probability) < 0) ?? [];
    });
    return after(state, [...firings.filter(({ law }) => !law.chance), ...taken]);
  }

  /** The likeliest next state. */
  next(state: State, action: Atom): State {
    return this.prospects(state, action, undefined, 1)[0].state;
  }

  payoff(before: State, action: Atom, next: State): Payoff | undefined {
    return this.reward(before, action, next).payoff;
  }

  /** What the step brings, and the payoff that says so. */
  reward(before: State, action: Atom, next: State): Pick<Payoff, 'reward' | 'ends'> & { payoff?: Payoff } {
    for (const { payoff, action: own, body } of this.payoffs) {
      let { reward } = payoff;
      const note = (slots: Row): boolean => {
        if (payoff.amount) reward = Number(quantityOf(body.symbols.term(slots[body.slotOf(payoff.amount.variable)])));
        return true;
      };
      const holds =
        own === PROCESS
          ? body.some(this.contextOf(before, action), [], note)
          : own
            ? own === action.predicate && body.some(before, action.row, note)
            : body.some(next, [], note);
      if (holds) return { payoff, reward, ends: payoff.ends };
    }
    return { reward: 0, ends: false };
  }
}

/** Goals that share no variable with the effects need one solution only. Left as they are, their solutions would multiply. */
function withTestsApart({ action, body, adds, deletes }: Law): Literal[] {
  const [given, wanted] = [variablesOf([action]), variablesOf([...adds, ...deletes])];
  const tests = linkedGroups(body, given).filter(
    (group) => group.length > 1 && ![...variablesOf(group)].some((name) => wanted.has(name) && !given.has(name)),
  );
  return [
    ...tests.map((group) => negationOf([negationOf(group)])),
    ...body.filter((goal) => !tests.flat().includes(goal)),
  ];
}

/** The goals in groups that share no variable but the given ones, each in the body's order. */
export function linkedGroups(body: readonly Literal[], given: ReadonlySet<string>): Literal[][] {
  const ownOf = (goals: readonly Literal[]): string[] => [...variablesOf(goals)].filter((name) => !given.has(name));
  let groups: Literal[][] = [];
  for (const goal of body) {
    const linked = groups.filter((group) => ownOf(group).some((name) => ownOf([goal]).includes(name)));
    groups = [...groups.filter((group) => !linked.includes(group)), [...linked.flat(), goal]];
  }
  return groups.map((group) => body.filter((goal) => group.includes(goal)));
}

/** The firings that exclude each other. One that is drawn by itself and would change nothing needs no draw. */
function drawsAmong(firings: readonly Firing[], state: State): Iterable<Firing[]> {
  const matters = ({ law, added, deleted }: Firing): boolean =>
    !law.chance!.each || added.some((fact) => !state.has(fact)) || deleted.some((fact) => state.has(fact));
  const chancy = firings.filter((firing) => firing.law.chance && matters(firing));
  return chancy.length === 0
    ? []
    : grouped(chancy, (firing) => (firing.law.chance!.each ? firing : firing.law.chance!.choice)).values();
}

/** From 0 to 1. */
export function luckOf(hash: number): number {
  return (hash % LUCK_STEPS) / LUCK_STEPS;
}

function after(state: State, firings: readonly Firing[]): State {
  const [added, deleted]: Atom[][] = [[], []];
  for (const firing of firings) {
    for (const atom of firing.added) added.push(atom);
    for (const atom of firing.deleted) deleted.push(atom);
  }
  return state.changed(added, deleted);
}

/** Whether the reward is as stated: to the digits of a constant, or within the tolerance of a formula. */
export function isAsStated(reward: number, { payoff, reward: stated }: ReturnType<Simulator['reward']>): boolean {
  if (payoff?.amount) return Math.abs(reward - stated) <= payoff.amount.tolerance;
  return reward.toPrecision(REWARD_DIGITS) === stated.toPrecision(REWARD_DIGITS);
}
