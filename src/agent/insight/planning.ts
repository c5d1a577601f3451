import { Budget } from '../../logic/budget.js';
import { hashOf } from '../../logic/hash.js';
import { planFor } from '../../planning/aims.js';
import type { Row } from '../../planning/facts.js';
import type { Payoff } from '../../planning/model.js';
import { EFFORT, restOf, type Plan } from '../../planning/planner.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Situation } from '../../planning/situation.js';
import { atomHash, type Atom } from '../../planning/state.js';
import { entitiesOfSort } from '../../theory/insights/vocabulary.js';
import type { Experience } from '../../theory/laws/experience.js';
import { isEntity } from '../../theory/laws/signature.js';
import { isAtHand } from './actions.js';
import { DrawnFutures } from './drawn-futures.js';
import type { Choice, Faculty, Outlook } from './faculty.js';

/** Laws that have stood for this many steps are worth a long search. */
const TRUSTED_AFTER = 50;
/** Each step adds this much to what failed searches may cost, so they never outweigh the rest. In play, an episode's first is free. */
const ALLOWANCE_PER_STEP = { learning: 500_000, playing: 2_000_000 };
const MOST_FAILURES_KEPT = 10_000;

/** Plans to the goal or the best reward, and follows the plan for as long as the world goes as predicted. */
export class Planning implements Faculty {
  private plan?: Plan;
  private simulator?: Simulator;
  private goal = 0;
  private quietSteps = 0;
  private allowance: number = EFFORT.quick;
  /** In play. It halves with each search that uses it up, so that wrong laws do not stall every episode. */
  private patience: number = EFFORT.thorough;
  private readonly failed = new Set<number>();
  /** Payoffs for which a lesser one had to do. They are not sought again until a reward comes. */
  private readonly remote = new Set<Payoff>();
  private readonly futures = new DrawnFutures();
  /** Whether a search has failed in this episode under these laws. */
  private stuck = false;
  /** The work of this episode's searches. Under wrong laws, each step may call for another. */
  private spent = 0;

  /** One that only plays has nothing else to do, so it searches thoroughly at once. */
  constructor(private readonly plays = false) {}

  begin(): void {
    [this.plan, this.stuck, this.spent] = [undefined, false, 0];
    this.remote.clear();
  }

  observe({ reward, after }: Experience, { simulator }: Outlook): void {
    this.futures.remember(after);
    if (reward > 0) {
      this.remote.clear();
      this.spent = 0;
    }
    this.quietSteps = simulator === this.simulator ? this.quietSteps + 1 : 0;
    this.allowance = Math.min(
      this.allowance + ALLOWANCE_PER_STEP[this.plays ? 'playing' : 'learning'],
      EFFORT.thorough,
    );
    this.adopt(simulator);
  }

  pursue(outlook: Outlook): Choice | undefined {
    this.adopt(outlook.simulator);
    const goal = hashOf(outlook.goal.map(atomHash));
    if (goal !== this.goal) [this.goal, this.plan, this.stuck, this.spent] = [goal, undefined, false, 0];
    const [action, ...plan] = this.remaining(outlook) ?? this.replanned(outlook) ?? this.gambled(outlook) ?? [];
    if (!action) return undefined;
    const [aim, steps] = [outlook.goal.length > 0 ? 'reach the goal' : 'earn a reward', plan.length + 1];
    return { action, purpose: 'goal', reason: `to ${aim} in ${steps} ${steps === 1 ? 'step' : 'steps'}`, plan };
  }

  private adopt(simulator: Simulator): void {
    if (simulator === this.simulator) return;
    [this.simulator, this.plan, this.stuck] = [simulator, undefined, false];
    this.failed.clear();
  }

  /** The rest of the plan, if it passes through this state. */
  private remaining(outlook: Outlook): readonly Atom[] | undefined {
    const actions = this.plan ? restOf(this.plan, outlook) : [];
    return actions.length > 0 && isAtHand(actions[0], outlook) ? actions : undefined;
  }

  private replanned(outlook: Outlook): readonly Atom[] | undefined {
    const key = outlook.state.hash + this.goal;
    const isFree = this.plays && !this.stuck;
    if (this.failed.has(key) || (this.allowance <= 0 && !isFree)) return undefined;
    const budget = new Budget(this.effort());
    this.plan = planFor(outlook.simulator, situationOf(outlook), budget, this.remote);
    this.spent += budget.spent;
    if (this.plan && this.plan.actions.slice(0, 1).every((action) => isAtHand(action, outlook)))
      return this.plan.actions;
    if (this.failed.size >= MOST_FAILURES_KEPT) this.failed.clear();
    this.failed.add(key);
    if (!this.stuck && budget.spent > this.patience / 2) this.patience /= 2;
    this.stuck = true;
    if (!isFree) this.allowance -= budget.spent;
    return undefined;
  }

  private gambled(outlook: Outlook): readonly Atom[] | undefined {
    if (this.allowance <= 0 && !this.plays) return undefined;
    const { actions, spent } = this.futures.tryOne(outlook);
    if (!this.plays) this.allowance -= spent;
    return actions;
  }

  private effort(): number {
    if (this.stuck) return EFFORT.quick;
    if (this.plays) return Math.max(EFFORT.quick, this.patience - this.spent);
    return this.quietSteps >= TRUSTED_AFTER ? Math.max(EFFORT.quick, this.allowance) : EFFORT.quick;
  }
}

/** A plan may name things that are out of sight now. */
export function situationOf({ state, goal, choices, offered, macros, signature }: Outlook): Situation {
  if (!signature.partial) return { state, goal, choices, offered, macros };
  const withRemembered = (action: string, ranges: readonly Row[]): Row[] =>
    signature.actions
      .get(action)!
      .map((sort, i) =>
        isEntity(sort) ? [...new Set([...ranges[i], ...entitiesOfSort(state, signature, sort)])] : ranges[i],
      );
  return {
    state,
    goal,
    offered,
    macros,
    choices: new Map([...choices].map(([action, ranges]) => [action, withRemembered(action, ranges)])),
  };
}
