// What the worlds of towers share: pieces with a place each on the floor, and a hand that lets go of one above another.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Tracked } from './bare.js';
import type { Form, Point, Scene, Thing } from './scene.js';
import { freshNames } from './sensors.js';

const FARTHEST = 0.2;

export const STACKING: Omit<Description, 'protocol' | 'name'> = {
  predicates: { radius: ['piece', 'number'], on: ['piece', 'piece'], on_floor: ['piece'], holding: ['piece'] },
  actions: { grab: ['piece'], put_on: ['piece', { number: [-FARTHEST, FARTHEST] }], put_down: [] },
  argumentNames: { put_on: ['piece', 'offset'] },
};

export const SLAB_HEIGHT = 0.1;
/** The deviation of a reading, in metres. */
export const READING_NOISE = 0.001;
const SPACING = 1;
const HAND: Point = { x: 0, y: 0.6, z: 0.6 };
/** How far a piece may sink and still count as resting on another. */
const SINKING = 0.01;
/** The sine of half of about five degrees. */
const TILT = 0.04;
const STEPS_PER_PIECE = 10;

export abstract class Stacking {
  /** In an order that tells nothing. */
  readonly pieces: readonly Thing[];
  readonly mostSteps: number;
  readonly lifts = true;
  /** In the order in which they were made. */
  protected readonly made: readonly Thing[];
  protected readonly bases = new Map<Thing, Thing>();
  held?: Thing;

  constructor(
    protected readonly scene: Scene,
    random: Random,
    size: number,
    make: (index: number) => { form: Form; mass: number },
  ) {
    const places = random.shuffled(Array.from({ length: size }, (_, i) => (i - (size - 1) / 2) * SPACING));
    this.made = freshNames(random, size).map((name, i) => {
      const { form, mass } = make(i);
      const at = { x: places[i], y: halfHeight(form), z: 0 };
      return scene.add({ name, form, colour: random.pick(['red', 'green', 'blue', 'yellow']), at, mass });
    });
    this.pieces = random.shuffled(this.made);
    this.mostSteps = STEPS_PER_PIECE * size;
  }

  act([verb, name, sideways]: Action): number {
    const { held } = this;
    const piece = this.pieces.find((each) => each.name === name);
    const isClear = piece !== undefined && piece !== held && ![...this.bases.values()].includes(piece);
    if (verb === 'grab' && isClear && !held) this.grab(piece);
    if (verb === 'put_on' && isClear && held) this.putOn(held, piece, Number(sideways));
    if (verb === 'put_down' && held) this.putBack(held);
    return 0;
  }

  tracked(): Tracked[] {
    return this.pieces.map(trackedAs);
  }

  putBack(piece: Thing): void {
    this.scene.place(piece, piece.at, true);
    this.bases.delete(piece);
    if (piece === this.held) this.held = undefined;
  }

  protected grab(piece: Thing): void {
    this.scene.place(piece, HAND, true);
    this.bases.delete(piece);
    this.held = piece;
  }

  protected abstract putOn(piece: Thing, base: Thing, sideways: number): void;

  protected supportOf(piece: Thing): Fact {
    const base = this.bases.get(piece);
    return base ? ['on', piece.name, base.name] : [piece === this.held ? 'holding' : 'on_floor', piece.name];
  }
}

/** Where the piece rests, so far from the middle of a base that is at this point. */
export function restingPlace(piece: Thing, base: Thing, { x, y, z }: Point, sideways = 0): Point {
  return { x: x + sideways, y: y + (halfHeight(base.form) + halfHeight(piece.form)), z };
}

/** A slab that has tipped may lean on its base, with its middle hardly lower. */
export function stands({ form, body }: Thing, height: number): boolean {
  const { x, z } = body.rotation();
  return body.translation().y > height - SINKING && (form.shape === 'round' || Math.hypot(x, z) < TILT);
}

export function radiusOf({ form }: Thing): number {
  return form.shape === 'square' ? form.half.x : form.radius;
}

function halfHeight(form: Form): number {
  return form.shape === 'square' ? form.half.y : form.radius;
}
