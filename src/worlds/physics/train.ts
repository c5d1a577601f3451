// Blocks that look alike on one line. A push takes along those that touch ahead, unless one of them is heavy.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { addSliding, haul, MASS, POSITION_NOISE, positions, shifted, USUAL_NEWTONS } from './hauling.js';
import { VECTOR_KNOWLEDGE } from './hauling.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import type { Scene, Thing } from './scene.js';
import { freshNames, Sensors } from './sensors.js';

const LENGTH = 0.2;
/** Beyond the noise of two readings. */
const TOUCH = 0.018;

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'train',
  predicates: { at: ['object', 'vector'] },
  actions: { push: ['object', { number: [0.05, 0.4] }] },
  argumentNames: { push: ['object', 'distance'] },
  background: `${VECTOR_KNOWLEDGE}

% Order along a line: the free space between a block and the next one, and whether there is next to none.
gap(A, Gap) :-
    at(A, [XA, _]), at(_, [XB, _]), XA < XB,
    \\+ (at(_, [X, _]), XA < X, X < XB),
    Gap is XB - XA - ${LENGTH}.
touching(A, B) :- at(A, [XA, _]), at(B, [XB, _]), XA < XB, XB - XA - ${LENGTH} < ${TOUCH}.`,
};

const FORM = { shape: 'square', half: { x: LENGTH / 2, y: LENGTH / 2, z: LENGTH / 2 } } as const;
const HAIR = 0.001;
const GAP = { chance: 0.4, least: 0.1, most: 0.6 };
const BLOCKS_PER_HEAVY = 7;
/** The free stretch before the end of the line. */
const RUN_OUT = 2;
const STEPS_PER_BLOCK = 4;

export class Train implements Scenario {
  /** In order along the line. The last is heavy, and ends it. */
  readonly blocks: readonly Thing[];
  readonly mostSteps: number;
  private readonly listed: readonly Thing[];
  private readonly sensors: Sensors;

  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    const heavy = random.shuffled([...Array(size - 1).keys()]).slice(0, Math.ceil(size / BLOCKS_PER_HEAVY));
    let x = random.between(-1, 1) - (size * (LENGTH + GAP.chance * GAP.most) + RUN_OUT) / 2;
    this.blocks = freshNames(random, size).map((name, i) => {
      const isLast = i === size - 1;
      const gap = random.chance(GAP.chance) ? random.between(GAP.least, GAP.most) : HAIR;
      x += LENGTH + (isLast ? RUN_OUT : gap);
      const mass = isLast || heavy.includes(i) ? MASS.heavy : MASS.light;
      return addSliding(scene, random, { name, form: FORM, at: { x, y: LENGTH / 2, z: 0 }, mass });
    });
    this.listed = random.shuffled(this.blocks);
    this.mostSteps = STEPS_PER_BLOCK * size;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  /** The pusher halts before the train would ram the next block. */
  act([, name, distance]: Action): number {
    const block = this.blocks.find((each) => each.name === name);
    if (!block) return 0;
    const train = this.trainOf(block);
    const room = train.reduce((sum, each) => sum + this.gapAfter(each) - HAIR, 0);
    const to = shifted(block, [Math.max(0, Math.min(Number(distance), room)), 0]);
    haul(this.scene, block, to, { newtons: USUAL_NEWTONS, load: train.length * MASS.light });
    return 0;
  }

  sense(): Fact[] {
    return positions(this.listed, this.sensors);
  }

  solved(): boolean {
    return false;
  }

  /** The block, and those ahead of it up to the first gap. */
  trainOf(block: Thing): Thing[] {
    const ahead = this.blocks.slice(this.blocks.indexOf(block));
    return ahead.slice(0, ahead.findIndex((each) => this.gapAfter(each) > TOUCH) + 1);
  }

  private gapAfter(block: Thing): number {
    const next = this.blocks.at(this.blocks.indexOf(block) + 1);
    return next ? next.body.translation().x - block.body.translation().x - LENGTH : Infinity;
  }
}

export function train(size: number): PhysicsWorld<Train> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Train(scene, random, size));
}
