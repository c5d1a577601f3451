import { indices, memo } from '../logic/collections.js';
import type { Language } from '../planning/language.js';
import { ANY_STEP, type Simulator } from '../planning/simulator.js';
import type { Atom, State } from '../planning/state.js';
import { registersOf, isStored } from './edition.js';
import type { Entry } from './evidence.js';
import { isInRow, LONGEST_COUNT } from './insights/history/counter.js';
import { recall } from './insights/history/recall.js';
import { firstSightsIn, namesGiven } from './insights/newcomers.js';
import { VIEWS } from './laws/changes.js';
import type { Experience, Trail } from './laws/experience.js';
import { simulatorOf } from './laws/simulation.js';
import type { Concept } from './theory.js';

const NONE: readonly Atom[] = [];

/** Sees the past by a set of concepts: what an episode has shown of its objects holds from its start. What is ignored is left out. */
export class Recollection {
  private readonly concepts: readonly Concept[];
  private readonly states = new WeakMap<
    State,
    { trail: Trail; known: number; counts: readonly Atom[]; state: State }
  >();
  private readonly views = new WeakMap<State, State>();
  private readonly recalled = new WeakMap<Trail, { length: number; atoms: ReturnType<typeof recall> }>();

  private readonly counting: Simulator;
  private readonly streaks: Simulator;
  private readonly counts = new WeakMap<Trail, { seen: State; counts: Atom[] }[]>();

  constructor(
    concepts: readonly Concept[],
    private readonly language: Language,
    private readonly ignored: ReadonlySet<string> = new Set(),
  ) {
    this.concepts = concepts.filter(isStored);
    [this.counting, this.streaks] = [concepts, concepts.filter(({ counter }) => counter && isInRow(counter))].map(
      (some) =>
        simulatorOf(
          registersOf(some).flatMap(({ laws }) => laws),
          language,
        ),
    );
  }

  stateAt(trail: Trail, time: number): State {
    const seen = trail.states[time];
    const plain = this.ignored.size === 0 ? seen : memo(this.views, seen, () => seen.without(this.ignored));
    if (this.concepts.length === 0) return plain;
    if (this.recalled.get(trail)?.length !== trail.states.length) {
      this.recalled.set(trail, { length: trail.states.length, atoms: recall(this.concepts, trail, this.language) });
    }
    const [{ atoms }, counts] = [this.recalled.get(trail)!, this.countsAt(trail, time)];
    const cached = this.states.get(plain);
    if (cached?.trail === trail && cached.known === atoms.length && cached.counts === counts) return cached.state;
    // Hindsight must not give away that a thing is about to be made.
    const sights = atoms.length > 0 ? firstSightsIn(trail) : undefined;
    const state = plain.changed([
      ...atoms.filter(({ row }) => !row.some((each) => sights!.get(each)! > time)),
      ...counts,
    ]);
    this.states.set(plain, { trail, known: atoms.length, counts, state });
    return state;
  }

  experienceOf({ trail, time, action, reward, ends, reached, refused }: Entry): Experience {
    const before = this.stateAt(trail, time).changed(refused ? [] : namesGiven({ trail, time }, this.concepts));
    return {
      trail,
      time,
      action,
      reward,
      ends,
      reached,
      before,
      after: refused ? before : this.stateAt(trail, time + 1),
    };
  }

  /** A thing that comes into sight for the first time is taken to have been so since the episode began. */
  private unseenCounts(trail: Trail, time: number): Atom[] {
    const seen = trail.states[time];
    const { entities = [], made = [] } = VIEWS.get(seen) ?? {};
    const fresh = [...entities].filter((each) => !made.includes(each) && firstSightsIn(trail).get(each) === time);
    const steps = indices(fresh.length > 0 && this.streaks.model.laws.length > 0 ? Math.min(time, LONGEST_COUNT) : 0);
    const counted = steps.reduce((state) => this.streaks.next(state, ANY_STEP), seen);
    return counted.minus(seen).filter(({ row }) => fresh.includes(row[0]));
  }

  /** They follow from the steps before only. Those since a corrected look are counted again. */
  private countsAt(trail: Trail, time: number): readonly Atom[] {
    if (this.counting.model.laws.length === 0) return NONE;
    const known = memo(this.counts, trail, () => []);
    let from = Math.min(time + 1, known.length);
    while (from > 0 && known[from - 1].seen !== trail.states[from - 1]) known.length = --from;
    for (let t = from; t <= time; t++) {
      const earlier = known[t - 1];
      const next = earlier && this.counting.next(earlier.seen.changed(earlier.counts), trail.actions[t - 1]);
      known[t] = {
        seen: trail.states[t],
        counts: next ? [...next.minus(earlier.seen), ...this.unseenCounts(trail, t)] : [],
      };
    }
    return known[time].counts;
  }
}
