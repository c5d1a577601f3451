// Boxes that look alike, of which some are too heavy to move.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Trackable, type Tracked } from './bare.js';
import { addSliding, haul, MASS, POSITION_NOISE, positions, scattered, shifted } from './hauling.js';
import { STROKE, USUAL_NEWTONS, VECTOR_KNOWLEDGE } from './hauling.js';
import { PhysicsWorld } from './physics-world.js';
import type { Scene, Thing } from './scene.js';
import { freshNames, Sensors } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'movable',
  predicates: { at: ['object', 'vector'] },
  actions: { move: ['object', STROKE] },
  background: VECTOR_KNOWLEDGE,
};

const HALF = 0.15;
/** Wide enough for boxes to meet only seldom. */
const SPACING = 2;
const STEPS_PER_BOX = 6;

/** Boxes of these masses in turn. */
export function addBoxes(scene: Scene, random: Random, count: number, masses: readonly number[]): Thing[] {
  const names = freshNames(random, count);
  const form = { shape: 'square', half: { x: HALF, y: HALF, z: HALF } } as const;
  const boxes = scattered(random, count, SPACING, HALF).map((at, i) =>
    addSliding(scene, random, { name: names[i], form, at, mass: masses[i % masses.length] }),
  );
  return random.shuffled(boxes);
}

export class Movable implements Trackable {
  readonly boxes: readonly Thing[];
  readonly mostSteps: number;
  private readonly sensors: Sensors;

  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    this.boxes = addBoxes(scene, random, size, [MASS.light, MASS.heavy]);
    this.mostSteps = STEPS_PER_BOX * size;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  act([, name, by]: Action): number {
    const box = this.boxes.find((each) => each.name === name);
    if (box) haul(this.scene, box, shifted(box, by), { newtons: USUAL_NEWTONS });
    return 0;
  }

  sense(): Fact[] {
    return positions(this.boxes, this.sensors);
  }

  tracked(): Tracked[] {
    return this.boxes.map(trackedAs);
  }

  solved(): boolean {
    return false;
  }
}

export function movable(size: number): PhysicsWorld<Movable> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Movable(scene, random, size));
}
