// A robot among drums that look alike. It shoves the light ones aside, and turns back from a heavy one.
import type { Action, Description, Fact, Value } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Trackable, type Tracked } from './bare.js';
import type { Pose } from './camera.js';
import { addSliding, haul, MASS, onFloor, POSITION_NOISE, positions, shifted } from './hauling.js';
import { STROKE, USUAL_NEWTONS, VECTOR_KNOWLEDGE } from './hauling.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import { between, dot, facing, lengthOf, offset, ORIGIN, type Point, type Scene, type Thing } from './scene.js';
import { freshNames, rounded, Sensors } from './sensors.js';

const FIELD_HALF = 3;

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'obstacle',
  predicates: { robot_at: ['vector'], at: ['object', 'vector'] },
  actions: {
    move: ['object', STROKE],
    go: [
      {
        vector: [
          [-FIELD_HALF, FIELD_HALF],
          [-FIELD_HALF, FIELD_HALF],
        ],
      },
    ],
  },
  background: `${VECTOR_KNOWLEDGE}

% The distance of a point from the stretch between two others.
off_segment([X1, Y1], [X2, Y2], [X, Y], D) :-
    DX is X2 - X1, DY is Y2 - Y1,
    Part is max(0, min(1, ((X - X1) * DX + (Y - Y1) * DY) / max(1.0e-9, DX * DX + DY * DY))),
    NearX is X1 + Part * DX, NearY is Y1 + Part * DY,
    distance([NearX, NearY], [X, Y], D).`,
};

/** Of the robot and of each drum. */
const RADIUS = 0.25;
const DRUM = { shape: 'drum', radius: RADIUS, height: 0.3 } as const;
const ROBOT = { mass: 20, newtons: 500 };
const HEAVY_DRUM = 1000;
/** The robot turns back once it is forced this far off its line. */
const SWERVE = 0.005;
/** The robot and its goal are this far from the middle, on opposite sides. */
const REACH = 2.4;
const CLEARANCE = 1.1;
const GOAL_RADIUS = 0.1;
const STEPS_PER_DRUM = 6;

export class Obstacle implements Trackable {
  readonly rover: Thing;
  readonly drums: readonly Thing[];
  readonly goal: readonly Fact[];
  readonly mostSteps: number;
  private readonly target: Point;
  private readonly sensors: Sensors;
  private heading: number;

  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    this.heading = random.between(0, 2 * Math.PI);
    const [middle, ahead] = [{ ...ORIGIN, y: DRUM.height / 2 }, facing(this.heading)];
    const start = offset(middle, ahead, -REACH);
    this.target = offset(middle, ahead, REACH);
    this.goal = [['robot_at', [rounded(this.target.x), rounded(this.target.z)]]];
    this.rover = scene.add({ name: 'me', form: DRUM, colour: 'grey', at: start, mass: ROBOT.mass });
    this.rover.body.lockRotations(true, true);

    // The first drum is a heavy one on the straight way, so the goal always takes a detour.
    const places = [offset(middle, ahead, random.between(-1, 1))];
    while (places.length < size) {
      const anywhere = (): number => random.between(-FIELD_HALF, FIELD_HALF) * 0.85;
      const place = { ...middle, x: anywhere(), z: anywhere() };
      const isClear = (other: Point): boolean => lengthOf(between(place, other)) > CLEARANCE;
      if ([start, this.target, ...places].every(isClear)) places.push(place);
    }
    const names = freshNames(random, size);
    this.drums = random.shuffled(
      places.map((at, i) =>
        addSliding(scene, random, { name: names[i], form: DRUM, at, mass: i % 2 ? MASS.light : HEAVY_DRUM }),
      ),
    );
    this.mostSteps = STEPS_PER_DRUM * size;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  act([verb, first, second]: Action): number {
    const drum = this.drums.find(({ name }) => name === first);
    if (verb === 'go') this.go(onFloor(first));
    else if (drum) haul(this.scene, drum, shifted(drum, second), { newtons: USUAL_NEWTONS });
    return 0;
  }

  sense(): Fact[] {
    const { sensors, rover, drums } = this;
    return [['robot_at', sensors.floorPosition(rover.body.translation())], ...positions(drums, sensors)];
  }

  tracked(): Tracked[] {
    return [{ kind: 'robot', at: this.rover.body.translation(), form: DRUM }, ...this.drums.map(trackedAs)];
  }

  solved(): boolean {
    return lengthOf(between(this.rover.body.translation(), this.target)) < GOAL_RADIUS;
  }

  get targets(): Scenario['targets'] {
    return [{ thing: this.rover, at: this.target }];
  }

  get destinations(): Tracked[] {
    return [{ kind: 'robot', at: this.target }];
  }

  robot(): Pose {
    return { name: 'me', eye: this.rover.body.translation(), heading: this.heading };
  }

  /** Whether a heavy drum stands in the robot's way to this place. */
  isBlocked(place: Value): boolean {
    const from = this.rover.body.translation();
    const way = { ...between(from, onFloor(place)), y: 0 };
    return this.drums.some(({ body, mass }) => {
      const aside = between(from, body.translation());
      const part = Math.max(0, Math.min(1, dot(aside, way) / dot(way, way)));
      return mass === HEAVY_DRUM && lengthOf(offset(aside, way, -part)) < 2 * RADIUS;
    });
  }

  private go(to: Point): void {
    const { scene, rover } = this;
    const from = rover.body.translation();
    this.heading = Math.atan2(to.x - from.x, from.z - to.z);
    const right = facing(this.heading + Math.PI / 2);
    const givesUp = (): boolean => Math.abs(dot(between(from, rover.body.translation()), right)) > SWERVE;
    if (!haul(scene, rover, to, { ...ROBOT, givesUp })) haul(scene, rover, from, ROBOT);
  }
}

export function obstacle(size: number): PhysicsWorld<Obstacle> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Obstacle(scene, random, size));
}
