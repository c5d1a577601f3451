import { Random } from '../../../logic/random.js';
import type { Judge } from '../../../planning/prospect-graph.js';
import { atomHash, type Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { everyAction, stakesIn } from '../stakes.js';
import { Policy, trialsOf } from './policy.js';

const MOST_ACTIONS = 300;
/** While the laws keep their form, their chances are taken up anew when experience has grown by this factor. */
const GROWTH = 1.15;
/** The chances are good enough when, over this many others that the evidence allows, the policy loses this share. */
const RIVALS = 12;
const TOLERATED_REGRET = 0.01;
/** Where there is chance, an action that failed a few times may still work, and a rare outcome may not have shown. */
const LEAST_TRIES = 30;
/** Past this, a choice that is still open is between near equals, or rests on a law that is hard to get at. */
const MOST_STEPS = 10_000;

/** Where laws have chances and the states are few enough to list, it acts on expected return. */
export class Gambler implements Faculty {
  private isPolicySafe = true;
  private isWellTried = true;
  private readonly tries = new Map<string, number>();
  private steps = 0;
  private readonly visited = new Set<number>();
  private solved?: {
    readonly policy: Policy;
    readonly attains: boolean;
    readonly form: string;
    readonly steps: number;
  };
  /** After a space that was too large, it leaves the world to the planner for as long again as it has lived. */
  private restingUntil = 0;

  get settled(): boolean {
    return (this.isPolicySafe && this.isWellTried) || this.steps > MOST_STEPS;
  }

  observe({ before, action, after }: Experience, outlook: Outlook): void {
    this.steps++;
    this.tries.set(action.predicate, this.triesOf(action) + 1);
    if (!this.applies(outlook)) this.isPolicySafe = this.isWellTried = true;
    else this.visited.add(before.hash).add(after.hash);
  }

  /** It tries each action often enough and then, while the best policy is in doubt, the chance of which it knows least. */
  experiment(outlook: Outlook): Choice | undefined {
    const solved = this.solvedFor(outlook);
    if (!solved) return undefined;
    const actions = possible(solved.policy, outlook).map(({ action }) => action);
    const untried = actions.filter((action) => this.triesOf(action) < LEAST_TRIES);
    this.isWellTried = untried.length === 0;
    if (this.settled) return undefined;
    if (untried.length > 0)
      return { action: outlook.random.pick(untried), purpose: 'experiment', reason: 'to see what else may come of it' };
    const fewest = Math.min(...outlook.simulator.model.laws.filter(({ chance }) => chance).map(trialsOf));
    const tests = (action: Atom): boolean =>
      outlook.simulator
        .firings(outlook.state, action)
        .some(({ law }) => law.chance && trialsOf(law) <= GROWTH * fewest);
    const action = actions.find(tests);
    return action && { action, purpose: 'experiment', reason: 'to measure a chance on which its policy depends' };
  }

  pursue(outlook: Outlook): Choice | undefined {
    const solved = this.solvedFor(outlook);
    const [best] = solved?.attains ? possible(solved.policy, outlook) : [];
    return (
      best && { action: best.action, purpose: 'goal', reason: `for an expected return of ${best.value.toPrecision(3)}` }
    );
  }

  /** The likeliest way to a state that it has never been in. */
  explore(outlook: Outlook): Choice | undefined {
    if (!this.solvedFor(outlook)) return undefined;
    const stakeOf = stakesIn(outlook);
    const policy = policyFor(outlook, (before, action, next) => {
      const [{ ends }, isNew] = [stakeOf(before, action, next), !this.visited.has(next.hash)];
      return { reward: Number(isNew && !ends), ends: isNew || ends };
    });
    const [best] = policy ? possible(policy, outlook) : [];
    if (!best?.value) return undefined;
    return { action: best.action, purpose: 'exploration', reason: 'to get where it has never been' };
  }

  private triesOf({ predicate }: Atom): number {
    return this.tries.get(predicate) ?? 0;
  }

  private applies({ theory, signature }: Outlook): boolean {
    return this.steps >= this.restingUntil && !signature.partial && theory.laws.some(({ chance }) => chance);
  }

  private solvedFor(outlook: Outlook): Gambler['solved'] {
    if (!this.applies(outlook)) return undefined;
    const { solved, steps } = this;
    const form = formOf(outlook);
    if (solved?.form === form && steps <= GROWTH * solved.steps && solved.policy.covers(outlook.state)) return solved;

    const stakeOf = stakesIn(outlook);
    let attains = false;
    const policy = policyFor(outlook, (...step) => {
      const stake = stakeOf(...step);
      attains ||= stake.attains;
      return stake;
    });
    if (!policy) this.restingUntil = 2 * steps + 100;
    this.isPolicySafe = !policy || !attains || steps > MOST_STEPS || isSafe(policy, new Random(steps));
    return (this.solved = policy && { policy, attains, form, steps });
  }
}

function policyFor({ simulator, state, choices }: Outlook, judge: Judge): Policy | undefined {
  const actions = everyAction(choices, MOST_ACTIONS);
  return actions && Policy.of(simulator, { start: state, actions, judge });
}

function possible(policy: Policy, { state, offered }: Outlook): ReturnType<Policy['ranked']> {
  const listed = offered && new Set(offered.map(atomHash));
  return policy.ranked(state).filter(({ action }) => listed?.has(atomHash(action)) ?? true);
}

function isSafe(policy: Policy, random: Random): boolean {
  let regret = 0;
  for (let i = 0; i < RIVALS && regret <= TOLERATED_REGRET; i++) regret += policy.regret(random) / RIVALS;
  return regret <= TOLERATED_REGRET;
}

/** All that a policy rests on, but for the numbers that are estimated. */
function formOf({ theory: { laws, payoffs }, goal }: Outlook): string {
  return JSON.stringify([
    laws.map(({ action, body, adds, deletes, chance }) => [action, body, adds, deletes, chance?.choice]),
    payoffs.map(({ action, body, ends, reward }) => [action, body, ends, Math.sign(reward)]),
    goal,
  ]);
}
