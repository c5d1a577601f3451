// Slabs of many widths and balls, and a hand that lets go of one above another, as far off centre as it is told.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import { offset, type Form, type Point, type Scene, type Thing } from './scene.js';
import { freshNames, Sensors } from './sensors.js';

const FARTHEST = 0.2;

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'towers',
  predicates: {
    shape: ['piece', '#shape'],
    radius: ['piece', 'number'],
    on: ['piece', 'piece'],
    on_floor: ['piece'],
    holding: ['piece'],
  },
  actions: { grab: ['piece'], put_on: ['piece', { number: [-FARTHEST, FARTHEST] }], put_down: [] },
  argumentNames: { put_on: ['piece', 'offset'] },
};

const HEIGHT = 0.1;
const RADIUS = { least: 0.04, most: 0.16 };
const SPACING = 1;
const HAND: Point = { x: 0, y: 0.6, z: 0.6 };
/** No hand is exact, and a slab centred exactly on a ball would stay there. */
const SLIP = 0.005;
const DROP = 0.002;
/** How far a piece may sink and still count as resting on another. */
const SINKING = 0.01;
/** The sine of half of about five degrees. */
const TILT = 0.04;
const RADIUS_NOISE = 0.001;
const STEPS_PER_PIECE = 10;
const UP: Point = { x: 0, y: 1, z: 0 };

export class Towers implements Scenario {
  readonly pieces: readonly Thing[];
  readonly goal: readonly Fact[];
  readonly mostSteps: number;
  /** The wanted tower, from the bottom up. */
  private readonly wanted: readonly Thing[];
  private readonly bases = new Map<Thing, Thing>();
  private readonly sensors: Sensors;
  held?: Thing;

  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    const places = random.shuffled(Array.from({ length: size }, (_, i) => (i - (size - 1) / 2) * SPACING));
    const pieces = freshNames(random, size).map((name, i) => {
      const half = random.between(RADIUS.least, RADIUS.most);
      const form: Form =
        i % 4 === 0 ? { shape: 'round', radius: half } : { shape: 'square', half: { x: half, y: HEIGHT / 2, z: half } };
      const at = { x: places[i], y: halfHeight(form), z: 0 };
      return scene.add({ name, form, colour: random.pick(['red', 'green', 'blue', 'yellow']), at, mass: 1 });
    });
    this.pieces = random.shuffled(pieces);
    this.wanted = [...this.pieces.filter(({ form }) => form.shape === 'square'), pieces[0]];
    this.goal = this.wanted.slice(1).map((top, i) => ['on', top.name, this.wanted[i].name]);
    this.mostSteps = STEPS_PER_PIECE * size;
    this.sensors = new Sensors(random, RADIUS_NOISE);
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

  sense(): Fact[] {
    return this.pieces.flatMap((piece): Fact[] => {
      const [{ name, form }, base] = [piece, this.bases.get(piece)];
      const place: Fact = base ? ['on', name, base.name] : [piece === this.held ? 'holding' : 'on_floor', name];
      return [['shape', name, form.shape], ['radius', name, this.sensors.distance(radiusOf(form))], place];
    });
  }

  solved(): boolean {
    return this.wanted.slice(1).every((top, i) => this.bases.get(top) === this.wanted[i]);
  }

  /** Whether the piece, let go so far from the middle of the base, comes to rest on it. The others are held still. */
  staysOn(piece: Thing, base: Thing, sideways: number): boolean {
    for (const each of this.pieces) this.scene.place(each, each.body.translation(), true);
    const { x, y, z } = offset(base.body.translation(), UP, halfHeight(base.form) + halfHeight(piece.form));
    this.scene.place(piece, { x: x + sideways, y: y + DROP, z: z + (z > 0 ? -SLIP : SLIP) });
    this.scene.settle({ least: 0.5, most: 2.5 });
    return stands(piece, y);
  }

  putBack(piece: Thing): void {
    this.scene.place(piece, piece.at, true);
    this.bases.delete(piece);
    this.held = undefined;
  }

  private grab(piece: Thing): void {
    this.scene.place(piece, HAND, true);
    this.bases.delete(piece);
    this.held = piece;
  }

  private putOn(piece: Thing, base: Thing, sideways: number): void {
    this.held = undefined;
    if (this.staysOn(piece, base, sideways)) this.bases.set(piece, base);
    else this.putBack(piece);
    if (this.solved()) this.letGo();
  }

  /** The finished tower must stand by itself. */
  private letGo(): void {
    const heights = this.wanted.map(({ body }) => body.translation().y);
    for (const piece of this.wanted) this.scene.place(piece, piece.body.translation());
    this.scene.settle({ least: 1, most: 3 });
    const fallen = this.wanted.findIndex((piece, i) => !stands(piece, heights[i]));
    if (fallen >= 0) for (const piece of this.wanted.slice(fallen)) this.putBack(piece);
  }
}

/** A slab that has tipped may lean on its base, with its middle hardly lower. */
function stands({ form, body }: Thing, height: number): boolean {
  const { x, z } = body.rotation();
  return body.translation().y > height - SINKING && (form.shape === 'round' || Math.hypot(x, z) < TILT);
}

function radiusOf(form: Form): number {
  return form.shape === 'square' ? form.half.x : form.radius;
}

function halfHeight(form: Form): number {
  return form.shape === 'square' ? form.half.y : form.radius;
}

export function towers(size: number): PhysicsWorld<Towers> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Towers(scene, random, size));
}
