// Which moves are still worth trying.
import { grouped } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import type { Abstraction } from './abstraction.js';
import { moveOf, type Tally, type Step } from './tally.js';
import { keyOfMove, type Move, type Sight } from './sights.js';
import { commonTo, featuresOf, type Trial } from './trials.js';

/** How often a move is made in each state, and in each sight of one episode. Outcomes that vary need weighing. */
const TRIES = {
  certain: { inAll: 3, inEpisode: 1 },
  varied: { inAll: 6, inEpisode: 3 },
  thorough: { inAll: 16, inEpisode: 3 },
};
/** Each move is tried in each sight until the first win and, while the tally is this small, until this many wins. */
const THOROUGH = { transitions: 120, wins: 3 };
/** A kind of move is lively if it changed the sight in more than this share of its trials. */
const LIVELY = 0.7;

/** The urge for a move that is wanted and safe. It is 0 for one that is not wanted, and in between for one that may end the episode. */
export const SAFE = 1;

/** All that is known of one kind of move. */
interface Summary {
  /** The features that held on some occasion, and on every one. */
  readonly ever: ReadonlySet<number>;
  readonly always: readonly number[];
  readonly mayEnd: boolean;
  /** Those common to its wins. */
  readonly winning: readonly number[];
  readonly failures: readonly Trial[];
  /** The share of its trials that changed the sight. */
  readonly changeRate: number;
}

export class Curiosity {
  private readonly summaries = new Map<string, Summary>();
  private readonly tries: ReadonlyMap<string, number>;
  private readonly reached: ReadonlySet<Sight>;
  private readonly isThorough: boolean;

  constructor(
    private readonly tally: Tally,
    private readonly abstraction: Abstraction,
  ) {
    const { transitions } = tally;
    for (const [kind, trials] of abstraction.trials) this.summaries.set(kind, summaryOf(trials));
    const alike = grouped(transitions, (each) => this.keyOf(each.from, moveOf(each)));
    this.tries = new Map([...alike].map(([key, some]) => [key, sumBy(some, ({ episodes }) => episodes)]));
    this.reached = new Set(transitions.flatMap(({ from, to }) => (from === to ? [] : [to])));
    const wins = sumBy(transitions, (each) => (each.wins ? each.steps : 0));
    this.isThorough = wins === 0 || (wins < THOROUGH.wins && transitions.length < THOROUGH.transitions);
  }

  urge(sight: Sight, place: number): number {
    const move = sight.moves[place];
    const [summary, own] = [this.summaries.get(move.kind), this.tally.from(sight, place)];
    if (!summary) return SAFE;
    if (own.some(({ ends }) => ends)) return 0;
    // No step leads back to such a sight, so it is now or never.
    const isFleeting = this.tally.starts.has(sight) && !this.reached.has(sight);
    const tries = this.tries.get(this.keyOf(sight, move)) ?? 0;
    const wanted = this.triesFor(sight, move);
    const isScarce = !isFleeting && tries < wanted.inAll && this.tally.lately(sight, place) < wanted.inEpisode;
    if (own.length > 0) return isScarce ? SAFE : 0;

    const features = featuresOf(sight, move);
    const isNew = this.isThorough || this.isNewTo(summary, features);
    if (!summary.mayEnd) return isNew || isScarce ? SAFE : 0;
    const shared = summary.winning.filter((id) => features.has(id));
    const mayWinAnew =
      shared.length < summary.winning.length &&
      !summary.failures.some(({ before }) => shared.every((id) => before.has(id)));
    if (!isNew && !mayWinAnew && tries > 0) return 0;
    // The least like a win comes first: it is the safest, and teaches most if it wins after all.
    return isFleeting ? SAFE : SAFE / (2 + shared.length);
  }

  /**
   * Where outcomes vary, places that look alike may differ. The step that led here may tell them apart, so each lively
   * move is tried after each lively step.
   */
  untriedSequels(here: Sight): number[] {
    const { last, sequels, keepsSequels } = this.tally;
    if (!last || !keepsSequels || !this.isLively(moveOf(last))) return [];
    if (!here.moves.some((move) => this.isLively(move) && this.varies(here, move))) return [];
    const keyOf = (step: Step): string => this.keyOf(step.from, moveOf(step));
    const tried = new Set(sequels.flatMap(([first, second]) => (keyOf(first) === keyOf(last) ? [keyOf(second)] : [])));
    return here.moves.flatMap((move, place) =>
      this.isLively(move) && !tried.has(this.keyOf(here, move)) ? [place] : [],
    );
  }

  /** Of several trials in one sight, those that are likeliest to leave it there for the others. */
  leastChanging(sight: Sight, places: readonly number[]): number[] {
    const changeRate = places.map((place) => this.summaries.get(sight.moves[place].kind)?.changeRate ?? 0);
    return places.filter((_, i) => changeRate[i] === Math.min(...changeRate));
  }

  /** Whether the move was never made with one of these features, or never without another. Large features are too many to try. */
  private isNewTo({ ever, always }: Summary, features: ReadonlySet<number>): boolean {
    const untried = [...[...features].filter((id) => !ever.has(id)), ...always.filter((id) => !features.has(id))];
    return untried.some((id) => this.tally.features.size(id) <= 2);
  }

  private triesFor(sight: Sight, move: Move): typeof TRIES.certain {
    if (!this.isLively(move)) return TRIES.certain;
    return this.isThorough ? TRIES.thorough : this.varies(sight, move) ? TRIES.varied : TRIES.certain;
  }

  private isLively({ kind }: Move): boolean {
    const summary = this.summaries.get(kind);
    return summary !== undefined && !summary.mayEnd && summary.changeRate > LIVELY;
  }

  private varies(sight: Sight, move: Move): boolean {
    return this.abstraction.leafFor(sight, move)!.outcomes > 1;
  }

  private keyOf(sight: Sight, move: Move): string {
    return `${this.abstraction.stateOf(sight)} ${keyOfMove(this.abstraction.plain(move))}`;
  }
}

function summaryOf(trials: readonly Trial[]): Summary {
  const outcomes = grouped(trials, ({ transition }) => transition.wins);
  return {
    ever: new Set(trials.flatMap(({ before }) => [...before])),
    always: commonTo(trials),
    mayEnd: trials.some(({ transition }) => transition.ends),
    winning: outcomes.has(true) ? commonTo(outcomes.get(true)!) : [],
    failures: outcomes.get(false) ?? [],
    changeRate: trials.filter(({ transition: { from, to } }) => from !== to).length / trials.length,
  };
}
