// Blocks of many weights on one line. A push gathers those that it meets, and stalls once they weigh too much together.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { sumBy } from '../../logic/sums.js';
import type { Trackable } from './bare.js';
import { addSliding, haul, shifted } from './hauling.js';
import { HAIR, LENGTH, Line, LINE, someGap } from './line.js';
import { PhysicsWorld } from './physics-world.js';
import { FRICTION, GRAVITY, type Scene, type Thing } from './scene.js';
import { freshNames, rounded } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'freight',
  ...LINE,
  predicates: { ...LINE.predicates, weight: ['object', 'number'] },
};

/** The kilograms that the pusher can just slide. */
export const MOST_LOAD = 4;
/** So no block is too heavy by itself. */
const MASS = { least: 0.5, most: 3 };
/** All are of one wood and one length, so a block is as wide as it is heavy. In metres a kilogram. */
const WIDTH = 0.1;
/** So slow that momentum carries no train far. */
const SPEED = 0.1;

export class Freight extends Line implements Trackable {
  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    let x = random.between(-1, 1) - size * LENGTH;
    const blocks = freshNames(random, size).map((name) => {
      const mass = random.between(MASS.least, MASS.most);
      const form = { shape: 'square', half: { x: LENGTH / 2, y: LENGTH / 2, z: (WIDTH * mass) / 2 } } as const;
      x += LENGTH + someGap(random);
      return addSliding(scene, random, { name, form, at: { x, y: LENGTH / 2, z: 0 }, mass });
    });
    super(blocks, random);
  }

  act([, name, distance]: Action): number {
    const block = this.blocks.find((each) => each.name === name);
    if (!block) return 0;
    haul(this.scene, block, shifted(block, [Number(distance), 0]), {
      newtons: MOST_LOAD * FRICTION * -GRAVITY.y,
      speed: SPEED,
      load: () => weightOf(this.trainOf(block, 2 * HAIR)),
    });
    return 0;
  }

  override sense(): Fact[] {
    return [...super.sense(), ...this.listed.map(({ name, mass }): Fact => ['weight', name, rounded(mass!)])];
  }
}

export function weightOf(blocks: readonly Thing[]): number {
  return sumBy(blocks, ({ mass }) => mass!);
}

export function freight(size: number): PhysicsWorld<Freight> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Freight(scene, random, size));
}
