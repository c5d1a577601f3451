import { increment, indices } from '../../logic/collections.js';
import { indicatorOf } from '../../logic/term.js';
import { atomHash, State, type Atom } from '../../planning/state.js';
import type { Experience } from '../../theory/laws/experience.js';
import { anyAction, isAtHand } from './actions.js';
import { expectedReward } from './expected-payoff.js';
import type { Experimenter } from './experiments/experimenter.js';
import type { Choice, Outlook } from './faculty.js';
import type { Dials } from './quantities/dials.js';

/** Steps without an aim after which an episode is given up: a fresh start has more to show. */
const AIMLESS_STEPS = { learning: 25, playing: 200 };
/** The same of steps in a row that change nothing, once only exploring is left. */
const MOST_IDLE = 12;
/** A choice that has left the same state as it was so often is not made again. */
const MOST_FUTILE = 12;
/** How often it acts at random, not by the laws, since they may have missed something altogether. */
const RANDOM_SHARE = 0.3;
const DRAWS = 8;
const MOST_MISSES = 2;
const RETRY_SHARE = { first: 0.15, again: 0.6 };
/** So many times, of those that an action is about to earn a reward, any action is taken in its place. */
const OTHER_ACTIONS = 8;

/** The last resort: goes where it has been least, and breaks out of a rut. */
export class Wanderer {
  private readonly visits = new Map<number, number>();
  private readonly futile = new Map<number, number>();
  private readonly earned = new Map<number, number>();
  private readonly collected = new Map<string, number>();
  /** The latest steps in a row in which one action went against the laws. */
  private misses = { action: '', count: 0 };
  private aimless = 0;
  /** The latest steps in a row that changed nothing. */
  private idle = 0;

  constructor(
    private readonly experimenter: Experimenter,
    private readonly dials: readonly Dials[],
    private readonly plays: boolean,
  ) {}

  begin(): void {
    this.visits.clear();
    this.futile.clear();
    this.earned.clear();
    this.aimless = this.idle = 0;
  }

  observe({ before, action, after, reward }: Experience, isSurprise: boolean): void {
    const earlier = this.misses.action === action.predicate ? this.misses.count : 0;
    this.misses = { action: action.predicate, count: isSurprise ? earlier + 1 : 0 };
    increment(this.visits, after.hash);
    this.idle = before.hash === after.hash && reward <= 0 ? this.idle + 1 : 0;
    const key = before.hash + atomHash(action);
    if (reward > 0) increment(this.earned, key);
    // Under chance, a sound choice may often come to nothing, but not always.
    if (before.hash !== after.hash) this.futile.set(key, -Infinity);
    else if (reward <= 0) increment(this.futile, key);
  }

  /** How often the action has paid in this state, in this episode. */
  earningsBy(action: Atom, state: State): number {
    return this.earned.get(state.hash + atomHash(action)) ?? 0;
  }

  /** The wanted choice if there is a sound one, else its own, or nothing to end the episode. */
  decide(wanted: Choice | undefined, outlook: Outlook): Choice | undefined {
    const { state, random, trail, signature } = outlook;
    // A dead end has no end of new things to fail at. A partial view may stay the same while the agent moves.
    const isStuck = this.idle >= MOST_IDLE && !signature.partial;
    if (isStuck && (wanted?.purpose === 'exploration' || this.isTrapped(outlook))) return undefined;
    const other = wanted?.purpose === 'goal' && !this.plays ? this.inPlaceOf(wanted.action, outlook) : undefined;
    if (other) return { action: other, purpose: 'experiment', reason: 'to see whether a reward depends on the action' };
    const control =
      wanted?.purpose === 'experiment' && !this.plays ? this.controlFor(wanted.action, outlook) : undefined;
    if (control) return { action: control, purpose: 'experiment', reason: 'to see what changes without that action' };
    if (wanted && (this.futile.get(state.hash + atomHash(wanted.action)) ?? 0) < MOST_FUTILE) return wanted;
    if (trail.actions.length > 0 && ++this.aimless > AIMLESS_STEPS[this.plays ? 'playing' : 'learning'])
      return undefined;
    const moves = random.chance(RANDOM_SHARE) ? [] : random.shuffled(this.experimenter.moves(outlook));
    const drawn = indices(this.plays ? DRAWS : 1).flatMap(() => this.drawn(outlook) ?? []);
    // In play it loses no more than it must.
    const worth = (action: Atom): number => (this.plays ? expectedReward(action, outlook) : 0);
    const most = Math.max(...[...drawn, ...moves.map(({ action }) => action)].map(worth));
    const visits = ({ next }: (typeof moves)[number]): number => this.visits.get(next.hash) ?? 0;
    const move = moves.sort((a, b) => visits(a) - visits(b)).find(({ action }) => worth(action) === most);
    if (move) return { action: move.action, purpose: 'exploration', reason: 'to go where it has been least' };
    const action = drawn.find((each) => worth(each) === most);
    return action && { action, purpose: 'exploration', reason: 'at random, in case the laws have missed something' };
  }

  /** Time that is only spent waiting goes to the actions that have never worked. Some work only when they are repeated. */
  retry(outlook: Outlook): Choice | undefined {
    const { simulator, choices, trail, random, offered } = outlook;
    const pays = (action: string): boolean =>
      simulator.model.payoffs.some((each) => each.action && indicatorOf(each.action) === action);
    const idle = new Map([...choices].filter(([action]) => !simulator.hasLaws(action) && !pays(action)));
    if (offered || idle.size === 0 || 2 * idle.size > choices.size) return undefined;
    const last = trail.actions.at(-1);
    const isAgain = last !== undefined && idle.has(last.predicate) && isAtHand(last, outlook);
    if (!random.chance(RETRY_SHARE[isAgain ? 'again' : 'first'])) return undefined;
    const action = isAgain ? last : anyAction({ ...outlook, choices: idle });
    return action && { action, purpose: 'exploration', reason: 'to try once more what has never worked' };
  }

  /** A reward that has only ever been met by the action that was known to earn it may come with others too. */
  private inPlaceOf(action: Atom, outlook: Outlook): Atom | undefined {
    const { simulator, state } = outlook;
    const {
      reward = 0,
      ends,
      action: named,
      body = [],
    } = simulator.payoff(state, action, simulator.next(state, action)) ?? {};
    if (!named || ends || reward <= 0 || body.length === 0) return undefined;
    const turn = increment(this.collected, action.predicate);
    return turn % 2 === 0 && turn <= 2 * OTHER_ACTIONS ? anyAction(outlook) : undefined;
  }

  /** What an action keeps changing against its laws may not be its doing. Only another action can show that. */
  private controlFor({ predicate }: Atom, outlook: Outlook): Atom | undefined {
    const { choices, offered } = outlook;
    if (this.misses.action !== predicate || this.misses.count < MOST_MISSES) return undefined;
    return anyAction({
      ...outlook,
      choices: new Map([...choices].filter(([action]) => action !== predicate)),
      offered: offered?.filter((action) => action.predicate !== predicate),
    });
  }

  /** While nothing changes, with numbers from anywhere in their ranges: the few that are listed may all miss. */
  private drawn(outlook: Outlook): Atom | undefined {
    const action = anyAction(outlook);
    if (this.idle === 0 || outlook.offered) return action;
    const dials = this.dials.find(({ predicate }) => predicate === action?.predicate);
    return dials?.set(action!, dials.any(outlook.random)) ?? action;
  }

  /** Whether it has come to where no law applies, and has stayed for longer than it would take to come again. */
  private isTrapped(outlook: Outlook): boolean {
    const way = outlook.trail.actions.length - this.idle;
    return way > 0 && this.idle > way && this.experimenter.moves(outlook).length === 0;
  }
}
