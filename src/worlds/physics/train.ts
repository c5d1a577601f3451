// Blocks that look alike on one line. A push takes along those that touch ahead, unless one of them is heavy.
import type { Action } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import type { Trackable } from './bare.js';
import { addSliding, haul, MASS, shifted, USUAL_NEWTONS } from './hauling.js';
import { GAP, HAIR, LENGTH, Line, LINE, someGap } from './line.js';
import { PhysicsWorld } from './physics-world.js';
import type { Scene } from './scene.js';
import { freshNames } from './sensors.js';

const FORM = { shape: 'square', half: { x: LENGTH / 2, y: LENGTH / 2, z: LENGTH / 2 } } as const;
const BLOCKS_PER_HEAVY = 7;
/** The free stretch before the end of the line. */
const RUN_OUT = 2;

export class Train extends Line implements Trackable {
  /** The last block is heavy, and ends the line. */
  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    const heavy = random.shuffled([...Array(size - 1).keys()]).slice(0, Math.ceil(size / BLOCKS_PER_HEAVY));
    let x = random.between(-1, 1) - (size * (LENGTH + GAP.chance * GAP.most) + RUN_OUT) / 2;
    const blocks = freshNames(random, size).map((name, i) => {
      const isLast = i === size - 1;
      const gap = someGap(random);
      x += LENGTH + (isLast ? RUN_OUT : gap);
      const mass = isLast || heavy.includes(i) ? MASS.heavy : MASS.light;
      return addSliding(scene, random, { name, form: FORM, at: { x, y: LENGTH / 2, z: 0 }, mass });
    });
    super(blocks, random);
  }

  /** The pusher halts before the train would ram the next block. */
  act([, name, distance]: Action): number {
    const block = this.blocks.find((each) => each.name === name);
    if (!block) return 0;
    const train = this.trainOf(block);
    const room = train.reduce((sum, each) => sum + this.gapAfter(each) - HAIR, 0);
    const to = shifted(block, [Math.max(0, Math.min(Number(distance), room)), 0]);
    haul(this.scene, block, to, { newtons: USUAL_NEWTONS, load: () => train.length * MASS.light });
    return 0;
  }
}

export function train(size: number): PhysicsWorld<Train> {
  return new PhysicsWorld({ protocol: 1, name: 'train', ...LINE }, (scene, random) => new Train(scene, random, size));
}
