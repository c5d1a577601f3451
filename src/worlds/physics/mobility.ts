// A room with walls of heavy boxes on three sides, and a row of light balls that hides a green wall on the fourth.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import type { Pose } from './camera.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import { between, dot, facing, lengthOf, offset, TICK_SECONDS } from './scene.js';
import type { Colour, Point, Scene, Thing } from './scene.js';
import { COLOUR_KNOWLEDGE, Sensors } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'mobility',
  partial: true,
  predicates: {
    sonar: ['robot', 'number'],
    camera: ['robot', 'object', 'vector'],
    tracker: ['object', 'vector', 'vector', 'vector'],
  },
  actions: { go_forward: [], go_left: [], go_right: [], push: [] },
  background: `% sonar(Robot, Metres): the distance to the nearest obstacle ahead.
% camera(Robot, Object, Colour): the largest patch of colour in the middle of the image.
% tracker(Object, Colour, Was, Is): the last moment's patch, if it is still in view, and its position then and now.
robot(Robot) :- sonar(Robot, _).
object(Object, Colour) :- camera(_, Object, Reading), colour(Reading, Colour).
object(Object, Colour) :- tracker(Object, Reading, _, _), colour(Reading, Colour).
facing(Robot, Object) :- camera(Robot, Object, _).
near(Robot, Object) :- camera(Robot, Object, _), sonar(Robot, Metres), Metres < 0.5.
moved(Object) :- tracker(Object, _, Was, Is), different(Was, Is).
still(Object) :- tracker(Object, _, Was, Is), \\+ different(Was, Is).

different([X0, Y0], [X1, Y1]) :- abs(X1 - X0) + abs(Y1 - Y0) > 0.1.

${COLOUR_KNOWLEDGE}`,
};

const ROOM_HALF = 1.5;
const ALCOVE_DEPTH = 3;
const WALL = { thickness: 0.5, height: 0.5 };
const BALL_RADIUS = 0.15;
const EYE_HEIGHT = BALL_RADIUS;
const START_SPREAD = 0.6;
const STOPPING_DISTANCE = 0.35;
const SONAR_OFFSETS = [-0.15, -0.05, 0.05, 0.15];
const DISTANCE_NOISE = 0.005;
const HEADING_NOISE = 0.01;
/** Bearings of the rays in the middle of the image, 20° to either side. */
const CENTRE_RAYS = Array.from({ length: 15 }, (_, i) => (i - 7) * 0.05);
const VIEW_HALF_ANGLE = Math.PI / 4;
/** The force is far above what rolls a ball, and a quarter of the 235 N that slides a box. */
const ARM = { half: { x: 0.22, y: 0.05, z: 0.03 }, mass: 1, newtons: 60, speed: 1.8, start: 0.15, seconds: 0.4 };

export interface Masses {
  readonly box: number;
  readonly ball: number;
}

export class Mobility implements Scenario {
  readonly task = 'get past the balls, and face a green wall';
  private readonly sensors: Sensors;
  private eye: Point;
  private quarterTurns = 0;
  private heading = 0;
  private tracked?: { thing: Thing; was: number[] };

  constructor(
    readonly scene: Scene,
    private readonly random: Random,
    masses: Masses,
  ) {
    buildRoom(scene, masses);
    this.sensors = new Sensors(random, DISTANCE_NOISE);
    const anywhere = (): number => random.between(-START_SPREAD, START_SPREAD);
    this.eye = { x: anywhere(), y: EYE_HEIGHT, z: anywhere() };
    this.turn(random.int(4));
  }

  act([name]: Action): number {
    if (name === 'go_left') this.turn(-1);
    if (name === 'go_right') this.turn(1);
    if (name === 'push') this.push();
    else this.eye = offset(this.eye, facing(this.heading), Math.max(0, this.sonar() - STOPPING_DISTANCE));
    return 0;
  }

  sense(): Fact[] {
    const { sensors, tracked } = this;
    const positionOf = (thing: Thing): number[] => sensors.floorPosition(thing.body.translation());
    const facts: Fact[] = [['sonar', 'me', this.sonar()]];
    const ahead = this.ahead();
    if (ahead) facts.push(['camera', 'me', ahead.name, sensors.colour(ahead)]);
    if (tracked && (tracked.thing === ahead || this.inView(tracked.thing))) {
      facts.push([
        'tracker',
        tracked.thing.name,
        sensors.colour(tracked.thing),
        tracked.was,
        positionOf(tracked.thing),
      ]);
    }
    this.tracked = ahead && { thing: ahead, was: positionOf(ahead) };
    return facts;
  }

  solved(): boolean {
    return this.ahead()?.colour === 'green';
  }

  robot(): Pose {
    return { name: 'me', eye: this.eye, heading: this.heading };
  }

  /** The thing at the heart of the largest patch of colour. */
  ahead(): Thing | undefined {
    const patches = new Map<Colour, Thing[]>();
    for (const bearing of CENTRE_RAYS) {
      const thing = this.scene.cast(this.eye, facing(this.heading + bearing))?.thing;
      if (thing) patches.set(thing.colour, [...(patches.get(thing.colour) ?? []), thing]);
    }
    const [largest] = [...patches.values()].sort((a, b) => b.length - a.length);
    return largest?.[largest.length >> 1];
  }

  private inView(thing: Thing): boolean {
    const sight = between(this.eye, thing.body.translation());
    const inFrame = dot(sight, facing(this.heading)) > Math.cos(VIEW_HALF_ANGLE) * lengthOf(sight);
    return inFrame && this.scene.cast(this.eye, sight)?.thing === thing;
  }

  /** The true distance to the nearest obstacle ahead. */
  clearance(): number {
    const [forward, right] = [facing(this.heading), facing(this.heading + Math.PI / 2)];
    const echoes = SONAR_OFFSETS.map((side) => this.scene.cast(offset(this.eye, right, side), forward)?.distance ?? 0);
    return Math.min(...echoes);
  }

  private sonar(): number {
    return this.sensors.distance(this.clearance());
  }

  private turn(quarters: number): void {
    this.quarterTurns += quarters;
    this.heading = (this.quarterTurns * Math.PI) / 2 + this.random.noise(HEADING_NOISE);
  }

  /** The arms are a frictionless bar that a motor of limited force drives forward. */
  private push(): void {
    const forward = facing(this.heading);
    const at = offset(this.eye, forward, ARM.start);
    const arms = this.scene.add({
      form: { shape: 'square', half: ARM.half },
      colour: 'grey',
      at,
      mass: ARM.mass,
      friction: 0,
    });
    const { body } = arms;
    body.setRotation({ x: 0, y: -Math.sin(this.heading / 2), z: 0, w: Math.cos(this.heading / 2) }, true);
    body.lockRotations(true, true);
    body.setGravityScale(0, true);
    for (let time = 0; time < ARM.seconds; time += TICK_SECONDS) {
      const wanted = (ARM.speed - dot(body.linvel(), forward)) * ARM.mass;
      const impulse = Math.min(wanted, ARM.newtons * TICK_SECONDS);
      body.applyImpulse({ x: forward.x * impulse, y: 0, z: forward.z * impulse }, true);
      this.scene.tick();
    }
    this.scene.remove(arms);
    this.scene.settle({ least: TICK_SECONDS, most: 2 });
  }
}

function buildRoom(scene: Scene, masses: Masses): void {
  // Neighbours stand a hair apart, so that pushing one does not wake them all.
  const gap = 0.002;
  const box = (colour: Colour, [west, east]: number[], [north, south]: number[], mass?: number): void => {
    const half = { x: (east - west) / 2 - gap, y: WALL.height / 2, z: (south - north) / 2 - gap };
    scene.add({
      form: { shape: 'square', half },
      colour,
      at: { x: (west + east) / 2, y: half.y, z: (north + south) / 2 },
      mass,
    });
  };
  const [inner, outer] = [ROOM_HALF, ROOM_HALF + WALL.thickness];
  const [westSide, eastSide, width] = [
    [-outer, -inner],
    [inner, outer],
    [-inner, inner],
  ];
  for (const half of [
    [-inner, 0],
    [0, inner],
  ])
    box('blue', half, [inner, outer], masses.box);
  for (const half of [
    [-outer, 0],
    [0, inner],
  ]) {
    box('blue', westSide, half, masses.box);
    box('yellow', eastSide, half, masses.box);
  }
  const back = -inner - ALCOVE_DEPTH;
  box('green', westSide, [back, -outer]);
  box('green', eastSide, [back, -outer]);
  box('green', width, [back - WALL.thickness, back]);
  for (let x = BALL_RADIUS - inner; x < inner; x += 2 * BALL_RADIUS) {
    const radius = BALL_RADIUS - gap;
    scene.add({
      form: { shape: 'round', radius },
      colour: 'red',
      at: { x, y: radius, z: -inner - BALL_RADIUS },
      mass: masses.ball,
    });
  }
}

export function mobility(masses: Masses = { box: 40, ball: 0.5 }): PhysicsWorld<Mobility> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Mobility(scene, random, masses));
}
