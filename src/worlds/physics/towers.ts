// Slabs of many widths and balls, and a hand that lets go of one above another, as far off centre as it is told.
import type { Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import type { Trackable, Tracked } from './bare.js';
import { PhysicsWorld } from './physics-world.js';
import type { Form, Scene, Thing } from './scene.js';
import { Sensors } from './sensors.js';
import { radiusOf, READING_NOISE, restingPlace, SLAB_HEIGHT, Stacking, STACKING, stands } from './stacking.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'towers',
  ...STACKING,
  predicates: { shape: ['piece', '#shape'], ...STACKING.predicates },
};

const RADIUS = { least: 0.04, most: 0.16 };
/** No hand is exact, and a slab centred exactly on a ball would stay there. */
const SLIP = 0.005;
const DROP = 0.002;

export class Towers extends Stacking implements Trackable {
  readonly goal: readonly Fact[];
  /** The wanted tower, from the bottom up. */
  private readonly wanted: readonly Thing[];
  private readonly sensors: Sensors;

  constructor(scene: Scene, random: Random, size: number) {
    super(scene, random, size, (i) => {
      const half = random.between(RADIUS.least, RADIUS.most);
      const slab: Form = { shape: 'square', half: { x: half, y: SLAB_HEIGHT / 2, z: half } };
      return { form: i % 4 === 0 ? { shape: 'round', radius: half } : slab, mass: 1 };
    });
    this.wanted = [...this.pieces.filter(({ form }) => form.shape === 'square'), this.made[0]];
    this.goal = this.wanted.slice(1).map((top, i) => ['on', top.name, this.wanted[i].name]);
    this.sensors = new Sensors(random, READING_NOISE);
  }

  /** The wanted tower, built straight. */
  get destinations(): Tracked[] {
    let { at } = this.wanted[0];
    return this.wanted.map((piece, i) => {
      if (i > 0) at = restingPlace(piece, this.wanted[i - 1], at);
      return { name: piece.name, at };
    });
  }

  sense(): Fact[] {
    return this.pieces.flatMap((piece): Fact[] => [
      ['shape', piece.name, piece.form.shape],
      ['radius', piece.name, this.sensors.distance(radiusOf(piece))],
      this.supportOf(piece),
    ]);
  }

  solved(): boolean {
    return this.wanted.slice(1).every((top, i) => this.bases.get(top) === this.wanted[i]);
  }

  /** Whether the piece, let go so far from the middle of the base, comes to rest on it. The others are held still. */
  staysOn(piece: Thing, base: Thing, sideways: number): boolean {
    for (const each of this.pieces) this.scene.place(each, each.body.translation(), true);
    const { x, y, z } = restingPlace(piece, base, base.body.translation(), sideways);
    this.scene.place(piece, { x, y: y + DROP, z: z + (z > 0 ? -SLIP : SLIP) });
    this.scene.settle({ least: 0.5, most: 2.5 });
    return stands(piece, y);
  }

  protected putOn(piece: Thing, base: Thing, sideways: number): void {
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

export function towers(size: number): PhysicsWorld<Towers> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Towers(scene, random, size));
}
