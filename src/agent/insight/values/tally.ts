// Experience as counts of transitions between sights. Its size is bounded, however long the run.
import { memo } from '../../../logic/collections.js';
import { Features, type Feature } from './features.js';
import { keyOfSight, type Move, type Sight } from './sights.js';

/** Past this many, the transitions that were met longest ago are forgotten, the unrewarded ones first. */
const MOST_TRANSITIONS = 1500;

/** Repeats of a step within an episode are counted no further. */
const MOST_REPEATS = 8;
/** Look-alike places are sought among this many first steps. A world that needs more is too large for the search. */
const MOST_SEQUELS = 300;

export interface Step {
  readonly from: Sight;
  /** Among the moves of `from`. */
  readonly move: number;
  readonly to: Sight;
  readonly reward: number;
  readonly ends: boolean;
  /** Whether it ended the episode well. */
  readonly wins: boolean;
}

/** Steps that are alike. The reward is their mean. */
export interface Transition extends Step {
  readonly steps: number;
  /** Hidden facts last through an episode, so only another episode is fresh evidence of a regularity. */
  readonly episodes: number;
}

export interface SavedTally {
  readonly features: readonly Feature[];
  readonly sights: readonly Sight[];
  readonly transitions: readonly (Omit<Transition, 'from' | 'to'> & { from: number; to: number })[];
  readonly starts: readonly number[];
}

export class Tally {
  readonly features: Features;
  /** The sights in which episodes began. */
  readonly starts = new Set<Sight>();
  /** The first steps of the run, each after the one before it in its episode. */
  readonly sequels: (readonly [Step, Step])[] = [];
  /** The latest step of this episode. */
  last?: Step;
  private readonly sights = new Map<string, Sight>();
  private readonly all = new Set<Transition>();
  private readonly bySight = new Map<Sight, Transition[]>();
  /** The steps of this episode, by the sight that they began in. */
  private recent = new Map<Sight, Step[]>();

  constructor(saved?: SavedTally) {
    this.features = new Features(saved?.features);
    const sights = saved?.sights.map((sight) => this.known(sight)) ?? [];
    for (const each of saved?.transitions ?? []) this.put({ ...each, from: sights[each.from], to: sights[each.to] });
    for (const start of saved?.starts ?? []) this.starts.add(sights[start]);
  }

  get transitions(): Transition[] {
    return [...this.all];
  }

  get keepsSequels(): boolean {
    return this.sequels.length < MOST_SEQUELS;
  }

  /** The one object for all sights like this. */
  known(sight: Sight): Sight {
    return memo(this.sights, keyOfSight(sight), () => sight);
  }

  from(sight: Sight, move?: number): readonly Transition[] {
    const all = this.bySight.get(sight) ?? [];
    return move === undefined ? all : all.filter((each) => each.move === move);
  }

  begin(sight: Sight): void {
    [this.recent, this.last] = [new Map(), undefined];
    this.starts.add(sight);
  }

  /** How often the move was made in this episode. */
  lately(sight: Sight, move: number): number {
    return this.recent.get(sight)?.filter((each) => each.move === move).length ?? 0;
  }

  add(step: Step): void {
    const isAlike = (each: Step): boolean =>
      each.move === step.move && each.to === step.to && payoffKey(each) === payoffKey(step);
    const [like, recent = []] = [this.from(step.from).find(isAlike), this.recent.get(step.from)];
    const { steps = 0, episodes = 0, reward = 0 } = like ?? {};
    if (like) this.drop(like);
    this.put({
      ...step,
      reward: reward + (step.reward - reward) / (steps + 1),
      steps: steps + 1,
      episodes: episodes + Number(!like || !recent.some(isAlike)),
    });
    if (recent.filter(isAlike).length < MOST_REPEATS) this.recent.set(step.from, [...recent, step]);
    if (this.last && this.keepsSequels) this.sequels.push([this.last, step]);
    this.last = step;
    if (this.all.size > MOST_TRANSITIONS) this.forget();
  }

  saved(): SavedTally {
    const sights = sightsIn(this.transitions);
    const index = new Map(sights.map((sight, i) => [sight, i]));
    return {
      features: [...this.features.all],
      sights,
      transitions: this.transitions.map((each) => ({ ...each, from: index.get(each.from)!, to: index.get(each.to)! })),
      starts: [...this.starts].flatMap((sight) => index.get(sight) ?? []),
    };
  }

  private forget(): void {
    const { transitions } = this;
    const [rewarded, others] = [true, false].map((wanted) => transitions.filter(({ reward }) => reward > 0 === wanted));
    const larger = rewarded.length > others.length ? rewarded : others;
    for (const each of larger.slice(0, MOST_TRANSITIONS / 10)) this.drop(each);
    const kept = new Set(sightsIn(this.transitions));
    for (const [key, sight] of this.sights) {
      if (kept.has(sight)) continue;
      this.sights.delete(key);
      this.bySight.delete(sight);
      this.starts.delete(sight);
    }
  }

  private put(transition: Transition): void {
    this.all.add(transition);
    this.bySight.set(transition.from, [...this.from(transition.from), transition]);
  }

  private drop(transition: Transition): void {
    this.all.delete(transition);
    this.bySight.set(
      transition.from,
      this.from(transition.from).filter((each) => each !== transition),
    );
  }
}

/** Rewards of one sign and magnitude count as the same outcome. */
export function payoffKey({ reward, ends, wins }: Step): string {
  return `${Math.sign(reward)} ${Math.round(Math.log2(Math.abs(reward)) / 2)} ${ends} ${wins}`;
}

export function moveOf({ from, move }: Step): Move {
  return from.moves[move];
}

export function sightsIn(steps: readonly Step[]): Sight[] {
  return [...new Set(steps.flatMap(({ from, to }) => [from, to]))];
}
