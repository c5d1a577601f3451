// Learns which action is best from a model of how sights follow one another.
import { increment } from '../../../logic/collections.js';
import type { Random } from '../../../logic/random.js';
import type { Percept, Perception } from '../../perception.js';
import { isSameAction, type Action } from '../../world.js';
import { Curiosity } from './curiosity.js';
import { headingFrom } from './heading.js';
import { valuationOf } from './relevance.js';
import { glimpseOf, viewKeyOf, type Glimpse } from './sights.js';
import { Tally, type SavedTally, type Step } from './tally.js';
import type { Valuation } from './valuation.js';

/** What an episode is taken to allow until one is cut short, and however early that was. */
const EPISODE_STEPS = { presumed: 100, least: 10 };
/** The shares of an episode after which safe trials, and then all trials, make way for reaching its end. */
const DEADLINES = { safe: 0.5, any: 0.8 };
/** Steps spent on the way to a trial, after which the hidden facts of this episode are taken to rule it out. */
const PATIENCE = 15;
/** The model is learned anew after this share of the steps so far, so that a step costs no more in a long run. */
const STALENESS = 0.04;
/** Wins in a row, with no revision, that settle the policy. */
const STREAK = 15;
/** Where no policy always wins, it is settled at twice the step of the last revision, and this many more. */
const LULL = 2000;
/** Where revisions never end, it stops here. */
const MOST_STEPS = 20_000;
/** Returns to one percept without a reward, which chance and look-alikes may explain. */
const MOST_RETURNS = 6;

export interface Decision {
  readonly action: Action;
  readonly purpose: 'trial' | 'way' | 'best' | 'escape';
}

interface Model {
  readonly valuation: Valuation;
  readonly curiosity: Curiosity;
  readonly step: number;
}

export class ValueLearner {
  readonly tally: Tally;
  private glimpse!: Glimpse;
  private model?: Model;
  /** The percept with its names but without its measurements, and how often each came since the last reward. */
  private viewKey = '';
  private readonly returns = new Map<string, number>();
  private steps = 0;
  private episode = { steps: 0, onTheWay: 0, ended: true };
  private longestCut?: number;
  private streak = 0;
  private lastRevision = 0;

  constructor(
    private readonly perception: Perception,
    saved?: SavedTally,
    /** Whether it only plays, and learns nothing. */
    private readonly plays = false,
  ) {
    this.tally = new Tally(saved);
  }

  get settled(): boolean {
    return this.streak >= STREAK || this.steps > Math.min(2 * this.lastRevision + LULL, MOST_STEPS);
  }

  begin(percept: Percept): void {
    if (!this.episode.ended) {
      this.longestCut = Math.max(this.longestCut ?? EPISODE_STEPS.least, this.episode.steps);
      this.streak = 0;
    }
    this.episode = { steps: 0, onTheWay: 0, ended: false };
    this.returns.clear();
    this.look(percept);
    this.tally.begin(this.glimpse.sight);
  }

  learn(action: Action, percept: Percept, outcome: Pick<Step, 'reward' | 'ends' | 'wins'>): void {
    const { sight: from, actions } = this.glimpse;
    const move = actions.findIndex((alike) => alike.some((each) => isSameAction(each, action)));
    if (outcome.reward > 0) this.returns.clear();
    this.look(percept);
    if (this.plays) return;
    if (move >= 0) this.tally.add({ from, move, to: this.glimpse.sight, ...outcome });
    this.steps++;
    this.episode.steps++;
    this.episode.ended = outcome.ends;
    if (outcome.ends) this.streak = outcome.wins ? this.streak + 1 : 0;
  }

  /** A move that would teach something, for as long as the episode has room for one. */
  experiment(random: Random): Decision | undefined {
    const { episode } = this;
    const spent = episode.steps / (this.longestCut ?? EPISODE_STEPS.presumed);
    const { curiosity, valuation } = this.current();
    if (spent > DEADLINES.any) return undefined;
    const inHaste = spent > DEADLINES.safe || episode.onTheWay > PATIENCE;
    const found = headingFrom(
      this.glimpse.sight,
      { tally: this.tally, abstraction: valuation.abstraction, curiosity },
      inHaste,
    );
    if (!found || (!found.arrived && episode.onTheWay > 2 * PATIENCE)) return undefined;
    this.returns.clear();
    episode.onTheWay = found.arrived ? 0 : episode.onTheWay + 1;
    return this.decision(found.moves, found.arrived ? 'trial' : 'way', random);
  }

  /** Mostly the best move. But where it has led round in a circle, the model has missed something, and chance breaks out. */
  best(random: Random): Decision | undefined {
    const { sight } = this.glimpse;
    if ((this.returns.get(this.viewKey) ?? 0) > MOST_RETURNS && random.chance(0.5))
      return this.decision([...sight.moves.keys()], 'escape', random);
    return this.decision(this.current().valuation.best(this.glimpse.sight), 'best', random);
  }

  private look(percept: Percept): void {
    const { sight, actions } = glimpseOf(percept, this.perception, this.tally.features);
    this.glimpse = { sight: this.tally.known(sight), actions };
    this.viewKey = viewKeyOf(percept, this.perception);
    increment(this.returns, this.viewKey);
  }

  private decision(moves: readonly number[], purpose: Decision['purpose'], random: Random): Decision | undefined {
    return moves.length > 0 ? { action: random.pick(this.glimpse.actions[random.pick(moves)]), purpose } : undefined;
  }

  private current(): Model {
    if (this.model && this.steps - this.model.step <= STALENESS * this.steps) return this.model;
    const { transitions, features } = this.tally;
    const valuation = valuationOf(transitions, features);
    if (this.model && isRevised(this.model.valuation, valuation)) [this.lastRevision, this.streak] = [this.steps, 0];
    return (this.model = { valuation, curiosity: new Curiosity(this.tally, valuation.abstraction), step: this.steps });
  }
}

/** Whether other features have become relevant, and that changes what is best somewhere. */
function isRevised(earlier: Valuation, now: Valuation): boolean {
  const [before, after] = [earlier, now].map(({ abstraction }) =>
    abstraction.relevant.toSorted((a, b) => a - b).join(),
  );
  return before !== after && !now.approves(earlier);
}
