// Two robots that look alike, and boxes that both, the stronger or neither can move.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Trackable, type Tracked } from './bare.js';
import { haul, MASS, POSITION_NOISE, positions, shifted, STROKE, VECTOR_KNOWLEDGE } from './hauling.js';
import { addBoxes } from './movable.js';
import { PhysicsWorld } from './physics-world.js';
import type { Scene, Thing } from './scene.js';
import { freshNames, Sensors } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'two-robots',
  predicates: { robot: ['robot'], at: ['object', 'vector'] },
  actions: { move: ['robot', 'object', STROKE] },
  background: VECTOR_KNOWLEDGE,
};

const NEWTONS = [40, 400];
/** Sliding it takes 118 N, well between the two. */
const MIDDLING_MASS = 20;
const STEPS_PER_BOX = 10;

export class TwoRobots implements Trackable {
  readonly robots: readonly { readonly name: string; readonly newtons: number }[];
  readonly boxes: readonly Thing[];
  readonly mostSteps: number;
  private readonly sensors: Sensors;

  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    this.robots = random.shuffled(freshNames(random, 2, 'r').map((name, i) => ({ name, newtons: NEWTONS[i] })));
    this.boxes = addBoxes(scene, random, size, [MIDDLING_MASS, MASS.light, MASS.heavy]);
    this.mostSteps = STEPS_PER_BOX * size;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  act([, who, what, by]: Action): number {
    const [robot, box] = [this.robots.find(({ name }) => name === who), this.boxes.find(({ name }) => name === what)];
    if (robot && box) haul(this.scene, box, shifted(box, by), robot);
    return 0;
  }

  sense(): Fact[] {
    return [...this.robots.map(({ name }): Fact => ['robot', name]), ...positions(this.boxes, this.sensors)];
  }

  tracked(): Tracked[] {
    return [...this.robots.map(({ name }) => ({ kind: 'robot', name })), ...this.boxes.map(trackedAs)];
  }

  solved(): boolean {
    return false;
  }
}

export function twoRobots(size: number): PhysicsWorld<TwoRobots> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new TwoRobots(scene, random, size));
}
