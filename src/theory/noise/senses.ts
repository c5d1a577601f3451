// Keeps the trail of each episode. Once facts are seen to flicker, a trail holds what is believed, not what was seen.
import type { Simulator } from '../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import type { Change } from '../laws/changes.js';
import type { Trail } from '../laws/experience.js';
import { isQuantity, type Signature } from '../laws/signature.js';
import { advance, firstCourses, statesOf, type Course } from './filter.js';

/** A law that is not known yet looks like a flicker once or twice. Noise goes on doing so. */
const LEAST_FLICKERS = 5;
const FLICKER_SHARE = { steps: 0.08, surprises: 0.3 };
/** With a smaller share of looks corrected, perception counts as sound again. */
const LEAST_CORRECTED = 0.02;
/** The looks after a step that may still change what is believed of it. */
const LAG = 2;
/** The latest looks that a review corrects, which bounds its cost. */
const MOST_REVIEWED = 3000;

export class Senses {
  noisy = false;
  private readonly looks = new WeakMap<Trail, State[]>();
  /** Nothing tells a misperception from a first sight or from a reading's own noise, so only other worlds are filtered. */
  private readonly filterable: boolean;
  private courses: Course[] = [];
  private lastSurprises = new Set<number>();
  private flickers = 0;
  private watched = 0;
  private surprised = 0;
  private lastAction = 0;
  private needed = LEAST_FLICKERS;

  constructor({ partial, perceived }: Signature) {
    this.filterable = !partial && ![...perceived.values()].flat().some(isQuantity);
  }

  /** How many of the latest steps are not settled yet. */
  get lag(): number {
    return this.noisy && this.filterable ? LAG : 0;
  }

  begin(seen: State): Trail {
    const trail = { states: [seen], actions: [] };
    this.looks.set(trail, [seen]);
    this.courses = [];
    this.lastSurprises.clear();
    return trail;
  }

  extend(trail: Trail, action: Atom, seen: State, simulator: Simulator): void {
    const looks = this.looks.get(trail)!;
    looks.push(seen);
    trail.actions.push(action);
    trail.states.push(seen);
    if (this.lag === 0) return;
    const time = trail.actions.length - 1;
    this.courses = this.settled(this.courses, trail, time, simulator);
    const latest = statesOf(advance(this.courses, simulator, action, seen)[0], LAG + 2);
    trail.states.splice(-latest.length, latest.length, ...latest);
  }

  /** Notes how a step differed from the prediction. True when this shows perception to be noisy. */
  suspect(action: Atom, surprises: readonly Change[]): boolean {
    if (this.noisy || !this.filterable) return false;
    const keyOf = (atom: Atom, added: boolean): number => atomHash(atom) + Number(added);
    // An action that undoes itself when it is repeated is a switch, not noise.
    const isRepeat = this.lastAction === (this.lastAction = atomHash(action));
    if (!isRepeat && surprises.some(({ atom, added }) => this.lastSurprises.has(keyOf(atom, !added)))) this.flickers++;
    if (surprises.length > 0) this.surprised++;
    this.lastSurprises = new Set(surprises.map(({ atom, added }) => keyOf(atom, added)));
    this.watched++;
    return (this.noisy =
      this.flickers >=
      Math.max(this.needed, FLICKER_SHARE.steps * this.watched, FLICKER_SHARE.surprises * this.surprised));
  }

  /** Reads the trails again by the present laws, the one under way last. If they explain the flickers, it was no noise. */
  review(trails: readonly Trail[], simulator: Simulator): void {
    let [room, corrected, looked] = [MOST_REVIEWED, 0, 0];
    for (const trail of trails.toReversed()) {
      const [looks, time] = [this.looks.get(trail)!, trail.actions.length - 1];
      if (time < 0 || room < 0) continue;
      let courses: Course[] = [];
      for (let t = 0; t <= time; t++) courses = this.settled(courses, trail, t, simulator);
      if (trail === trails.at(-1)) this.courses = courses;
      statesOf(advance(courses, simulator, trail.actions[time], looks[time + 1])[0]).forEach((state, t) => {
        trail.states[t] = state;
        if (state.hash !== looks[t].hash) corrected++;
      });
      room -= looks.length;
      looked += looks.length;
    }
    if (corrected >= LEAST_CORRECTED * looked) return;
    for (const trail of trails) this.looks.get(trail)!.forEach((seen, t) => (trail.states[t] = seen));
    [this.noisy, this.needed] = [false, this.needed * 2];
    this.flickers = this.watched = this.surprised = 0;
  }

  /** The readings up to this time, from those up to the time before. */
  private settled(courses: readonly Course[], trail: Trail, time: number, simulator: Simulator): Course[] {
    const looks = this.looks.get(trail)!;
    if (time === 0 || courses.length === 0) return firstCourses(looks[time], looks[time + 1]);
    return advance(courses, simulator, trail.actions[time - 1], looks[time], looks[time + 1]);
  }
}
