// Slabs of one wood, of which none is ever held still. The goal is a place for one, beyond the edge of the lowest.
import type { Description, Fact } from '../../agent/world.js';
import { cheapest } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import type { Trackable, Tracked } from './bare.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import { between, lengthOf, type Point, type Scene, type Thing } from './scene.js';
import { rounded, Sensors } from './sensors.js';
import { radiusOf, READING_NOISE, restingPlace, SLAB_HEIGHT, Stacking, STACKING, stands } from './stacking.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'overhang',
  ...STACKING,
  predicates: { ...STACKING.predicates, weight: ['piece', 'number'], at: ['piece', 'vector'] },
};

const RADIUS = { least: 0.08, most: 0.16 };
const HALF_DEPTH = 0.1;
/** Kilograms for each metre of radius. */
const DENSITY = 20;
/** The goal is where a tower ends that leans so far, as `leaning` counts it. */
const LEAN = 0.85;
const NEAR = 0.01;

/**
 * The offset of each piece but the lowest, in a tower where the centre of all that rests on a piece lies this share
 * of the way from its middle to its edge.
 */
export function leaning(tower: readonly Thing[], share: number): number[] {
  const offsets: number[] = [];
  // Of the pieces from `i` up: their mass, and their centre as seen from the lowest of them.
  let [mass, centre] = [0, 0];
  for (let i = tower.length - 1; i > 0; i--) {
    centre *= mass / (mass + tower[i].mass!);
    mass += tower[i].mass!;
    const wanted = share * radiusOf(tower[i - 1]);
    offsets.unshift(wanted - centre);
    centre = wanted;
  }
  return offsets;
}

export class Overhang extends Stacking implements Trackable {
  readonly goal: readonly Fact[];
  readonly targets: NonNullable<Scenario['targets']>;
  readonly destinations: readonly Tracked[];
  private readonly sensors: Sensors;

  constructor(scene: Scene, random: Random, size: number) {
    super(scene, random, size, () => {
      const x = random.between(RADIUS.least, RADIUS.most);
      return { form: { shape: 'square', half: { x, y: SLAB_HEIGHT / 2, z: HALF_DEPTH } }, mass: DENSITY * x };
    });
    scene.stiffen();
    // Over the narrowest, even three pieces reach well past the edge.
    const lowest = cheapest(this.made, radiusOf);
    const tower = [lowest, ...this.made.filter((piece) => piece !== lowest)];
    const at = leaning(tower, random.pick([-LEAN, LEAN])).reduce(
      (below, sideways, i) => restingPlace(tower[i + 1], tower[i], below, sideways),
      lowest.at,
    );
    const top = tower.at(-1)!;
    this.goal = [['at', top.name, [at.x, at.y, at.z].map(rounded)]];
    this.targets = [{ thing: top, at }];
    this.destinations = [{ name: top.name, at }];
    this.sensors = new Sensors(random, READING_NOISE);
  }

  sense(): Fact[] {
    return this.pieces.flatMap((piece): Fact[] => [
      ['radius', piece.name, this.sensors.distance(radiusOf(piece))],
      ['weight', piece.name, rounded(piece.mass!)],
      ['at', piece.name, this.sensors.position(piece.body.translation())],
      this.supportOf(piece),
    ]);
  }

  solved(): boolean {
    const [{ thing, at }] = this.targets;
    return lengthOf(between(thing.body.translation(), at)) < NEAR;
  }

  /** Whether nothing would fall if the held piece were put there. It leaves the scene as it was. */
  wouldStand(base: Thing, sideways: number): boolean {
    const before = this.pieces.map(({ body }): Point => body.translation());
    this.lower(this.held!, base, sideways);
    const fallen = this.fallenOf(this.pieces);
    this.pieces.forEach((piece, i) => this.scene.place(piece, before[i], true));
    return fallen.length === 0;
  }

  protected override grab(piece: Thing): void {
    super.grab(piece);
    this.letGo();
  }

  protected putOn(piece: Thing, base: Thing, sideways: number): void {
    this.lower(piece, base, sideways);
    this.bases.set(piece, base);
    this.held = undefined;
    this.letGo();
  }

  /** It is set down, not dropped, since a jolt tips what would stand. */
  private lower(piece: Thing, base: Thing, sideways: number): void {
    this.scene.place(piece, restingPlace(piece, base, base.body.translation(), sideways));
  }

  /** What falls goes back to the floor, with all that rested on it. */
  private letGo(): void {
    const fallen = this.fallenOf(this.pieces.filter((piece) => piece !== this.held));
    const isLost = (piece?: Thing): boolean => !!piece && (fallen.includes(piece) || isLost(this.bases.get(piece)));
    for (const piece of this.pieces.filter(isLost)) this.putBack(piece);
  }

  private fallenOf(loose: readonly Thing[]): Thing[] {
    const heights = loose.map(({ body }) => body.translation().y);
    for (const piece of loose) this.scene.place(piece, piece.body.translation());
    this.scene.settle({ least: 1, most: 3 });
    return loose.filter((piece, i) => !stands(piece, heights[i]));
  }
}

export function overhang(size: number): PhysicsWorld<Overhang> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Overhang(scene, random, size));
}
