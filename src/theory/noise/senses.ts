// Keeps the trail of each episode. Once facts are seen to flicker, a trail holds what is believed, not what was seen.
import type { Simulator } from '../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import type { Change } from '../laws/changes.js';
import type { Trail } from '../laws/experience.js';
import { isQuantity, type Signature } from '../laws/signature.js';
import { advance, firstCourses, statesOf, type Course } from './filter.js';
import { Suspicion } from './suspicion.js';

/** Perception counts as sound again when so many looks in a row, or the share of a short run, need no correction. */
const CLEAN_LOOKS = { least: 40, most: 150, share: 0.5 };
/** Senses that err cannot give the same look after the same look and action this often, and never another. */
const SOUND_REPEATS = 14;
/** The looks after a step that may still change what is believed of it. */
const LAG = 2;
/** The latest looks that a review corrects, which bounds its cost. */
const MOST_REVIEWED = 3000;

/** Nothing tells a misperception from a first sight or from a reading's own noise, so only other worlds are filtered. */
export function isFilterable({ partial, perceived }: Signature): boolean {
  return !partial && ![...perceived.values()].flat().some(isQuantity);
}

export class Senses {
  noisy = false;
  private readonly looks = new WeakMap<Trail, State[]>();

  private readonly filterable: boolean;
  private courses: Course[] = [];
  private readonly births = new WeakMap<Trail, number>();
  private episodes = 0;
  private foreseen?: State;
  private suspicion = new Suspicion();
  /** What followed each look and action, until one has gone two ways. */
  private sequels? = new Map<number, number>();
  private repeats = 0;

  constructor(signature: Signature) {
    this.filterable = isFilterable(signature);
  }

  /** Whether it takes the senses for noisy though the world has since shown that they are not. */
  get isRefuted(): boolean {
    return this.noisy && this.isSound;
  }

  private get isSound(): boolean {
    return this.sequels !== undefined && this.repeats >= SOUND_REPEATS;
  }

  /** How many of the latest steps are not settled yet. */
  get lag(): number {
    return this.noisy && this.filterable ? LAG : 0;
  }

  begin(seen: State): Trail {
    const trail = { states: [seen], actions: [] };
    this.looks.set(trail, [seen]);
    this.births.set(trail, this.episodes++);
    this.courses = [];
    return trail;
  }

  extend(trail: Trail, action: Atom, seen: State, simulator: Simulator): void {
    const looks = this.looks.get(trail)!;
    this.noteSequel(looks.at(-1)!.hash + atomHash(action), seen.hash);
    looks.push(seen);
    trail.actions.push(action);
    trail.states.push(seen);
    if (this.lag === 0) return;
    const time = trail.actions.length - 1;
    this.courses = this.settled(this.courses, trail, time, simulator);
    this.foreseen = simulator.next(this.courses[0].state, action);
    const latest = statesOf(advance(this.courses, simulator, action, seen)[0], LAG + 2);
    trail.states.splice(-latest.length, latest.length, ...latest);
  }

  /** The facts on which the last look agrees neither with the laws nor with the look before. */
  doubtsIn(trail: Trail): Atom[] {
    const [earlier, last] = this.looks.get(trail)!.slice(-2);
    const foreseen = this.foreseen ?? last;
    return [...last.minus(foreseen), ...foreseen.minus(last)].filter((fact) => last.has(fact) !== earlier.has(fact));
  }

  /** Notes how the trail's last step differed from the prediction. True when this shows perception to be noisy. */
  suspect(trail: Trail, surprises: readonly Change[]): boolean {
    if (this.noisy || !this.filterable) return false;
    return (this.noisy = this.suspicion.note(trail, surprises) && !this.isSound);
  }

  /** Reads the trails again by the present laws. The one under way must be among them. If they explain the flickers, it was no noise. */
  review(given: readonly Trail[], simulator: Simulator): void {
    const trails = given.toSorted((a, b) => this.births.get(a)! - this.births.get(b)!);
    let room = MOST_REVIEWED;
    for (const trail of trails.toReversed()) {
      const [looks, time] = [this.looks.get(trail)!, trail.actions.length - 1];
      if (time < 0 || room < 0) continue;
      let courses: Course[] = [];
      for (let t = 0; t <= time; t++) courses = this.settled(courses, trail, t, simulator);
      if (trail === trails.at(-1)) this.courses = courses;
      statesOf(advance(courses, simulator, trail.actions[time], looks[time + 1])[0]).forEach((state, t) => {
        trail.states[t] = state;
      });
      room -= looks.length;
    }
    const wasClean = trails.flatMap((trail) =>
      this.looks.get(trail)!.map(({ hash }, t) => hash === trail.states[t].hash),
    );
    const { least, most, share } = CLEAN_LOOKS;
    const cleanLooks = wasClean.length - 1 - wasClean.lastIndexOf(false);
    if (!this.isSound && cleanLooks < Math.max(least, Math.min(most, share * wasClean.length))) return;
    for (const trail of trails) this.looks.get(trail)!.forEach((seen, t) => (trail.states[t] = seen));
    [this.noisy, this.suspicion] = [false, new Suspicion((this.isSound ? 1 : 2) * this.suspicion.caution)];
  }

  private noteSequel(occasion: number, sequel: number): void {
    const known = this.sequels?.get(occasion);
    if (known === undefined && (this.sequels?.size ?? Infinity) < MOST_REVIEWED) this.sequels!.set(occasion, sequel);
    else if (known === sequel) this.repeats++;
    else if (known !== undefined) this.sequels = undefined;
  }

  /** The readings up to this time, from those up to the time before. */
  private settled(courses: readonly Course[], trail: Trail, time: number, simulator: Simulator): Course[] {
    const looks = this.looks.get(trail)!;
    if (time === 0 || courses.length === 0) return firstCourses(looks[time], looks.slice(time + 1, time + 3));
    return advance(courses, simulator, trail.actions[time - 1], looks[time], looks[time + 1]);
  }
}
