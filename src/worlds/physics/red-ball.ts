// A wheeled robot with a camera, and a red ball that it soon loses from view on one side or the other.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import type { Pose } from './camera.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import { between, dot, facing, lengthOf, offset, ORIGIN, type Point, type Scene, type Thing } from './scene.js';
import { freshNames, rounded, Sensors } from './sensors.js';

/** How far one step may roll a wheel, in metres. */
const WHEEL = { number: [-0.04, 0.04] } as const;

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'red-ball',
  predicates: { distance: ['ball', 'number'], angle: ['ball', 'number'], area: ['ball', 'number'] },
  actions: { drive: [WHEEL, WHEEL] },
  argumentNames: { drive: ['left', 'right'] },
};

const RADIUS = 0.2;
const AXLE = 0.3;
const START = { distance: [1, 1.6], angle: 0.58 } as const;
/** Pixels are at equal angles, so the ball is no larger at the side of the image than in its middle. */
const IMAGE = { columns: 64, pixel: 0.015 };
/** Deviations: of the tracker in metres and radians, and of a wheel's slip and a patch's area as shares. */
const NOISE = { distance: 0.005, angle: 0.003, slip: 0.03, area: 0.02 };
const MOST_STEPS = 12;

export class RedBall implements Scenario {
  readonly ball: Thing;
  private readonly sensors: Sensors;
  private eye: Point = { ...ORIGIN, y: RADIUS };
  private heading: number;
  private isLost = false;

  constructor(
    private readonly scene: Scene,
    private readonly random: Random,
  ) {
    const at = offset(this.eye, facing(0), random.between(...START.distance));
    const [name] = freshNames(random, 1);
    this.ball = scene.add({ name, form: { shape: 'round', radius: RADIUS }, colour: 'red', at });
    this.heading = random.between(-START.angle, START.angle);
    this.sensors = new Sensors(random, NOISE.distance);
  }

  get mostSteps(): number {
    return this.isLost ? 0 : MOST_STEPS;
  }

  get distance(): number {
    return lengthOf(between(this.eye, this.ball.at));
  }

  /** How far to the right of straight ahead the ball is, in radians. */
  get angle(): number {
    const sight = between(this.eye, this.ball.at);
    return Math.atan2(dot(sight, facing(this.heading + Math.PI / 2)), dot(sight, facing(this.heading)));
  }

  act([, ...wheels]: Action): number {
    const [left, right] = wheels.map((wheel) => Number(wheel) * (1 + this.random.noise(NOISE.slip)));
    const turn = (left - right) / AXLE;
    this.eye = offset(this.eye, facing(this.heading + turn / 2), (left + right) / 2);
    this.heading += turn;
    return 0;
  }

  /** Once the ball is out of view, the episode is over. */
  sense(): Fact[] {
    const { ball, random } = this;
    const pixels = this.redPixels();
    this.isLost = pixels === 0;
    return [
      ['distance', ball.name, this.sensors.distance(this.distance)],
      ['angle', ball.name, rounded(this.angle + random.noise(NOISE.angle))],
      ['area', ball.name, rounded(pixels * (1 + random.noise(NOISE.area)))],
    ];
  }

  solved(): boolean {
    return false;
  }

  robot(): Pose {
    return { name: 'robot', eye: this.eye, heading: this.heading };
  }

  /** Casts a ray for each pixel that the ball could cover. The image is tall enough for all of it. */
  private redPixels(): number {
    const { angle } = this;
    const reach = Math.asin(RADIUS / this.distance) + IMAGE.pixel;
    let count = 0;
    for (let column = 0; column < IMAGE.columns; column++) {
      const bearing = (column - (IMAGE.columns - 1) / 2) * IMAGE.pixel;
      if (Math.abs(bearing - angle) > reach) continue;
      // The camera is level with the ball's centre, so the lower half mirrors the upper.
      for (let elevation = IMAGE.pixel / 2; elevation < reach; elevation += IMAGE.pixel) {
        const ray = { ...facing(this.heading + bearing), y: Math.tan(elevation) };
        if (this.scene.cast(this.eye, ray)?.thing !== this.ball) break;
        count += 2;
      }
    }
    return count;
  }
}

export function redBall(): PhysicsWorld<RedBall> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new RedBall(scene, random));
}
