// What the worlds on an open floor share: scattered things, a tracker overhead, and motors of limited force.
import type { Fact, Value } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { between, FRICTION, GRAVITY, lengthOf, offset, ORIGIN, TICK_SECONDS } from './scene.js';
import type { Blueprint, Colour, Point, Scene, Thing } from './scene.js';
import type { Sensors } from './sensors.js';

/** The deviation of the tracker, in metres. */
export const POSITION_NOISE = 0.003;
/** Kilograms. Sliding them takes 6 N and 880 N. */
export const MASS = { light: 1, heavy: 150 };
export const USUAL_NEWTONS = 200;
/** How far one `move` may take a thing along each axis. */
export const STROKE = {
  vector: [
    [-0.3, 0.3],
    [-0.3, 0.3],
  ],
} as const;

export const VECTOR_KNOWLEDGE = `% Vectors on the floor: their sum, and the distance between two.
add([X1, Y1], [X2, Y2], [X, Y]) :- X is X1 + X2, Y is Y1 + Y2.
distance([X1, Y1], [X2, Y2], D) :- D is sqrt((X2 - X1) * (X2 - X1) + (Y2 - Y1) * (Y2 - Y1)).`;

const PAINTS: readonly Colour[] = ['red', 'green', 'blue', 'yellow'];
const TOP_SPEED = 2;
/** In m/s². It is less than friction gives, so that what is pushed does not slide on. */
const BRAKING = 4;
const ARRIVED = 0.0015;
/** A motor gives up after so many ticks below this speed. */
const STALL = { speed: 0.005, ticks: 4 };
const MOST_TICKS = 360;

export interface Motor {
  readonly newtons: number;
  /** The mass that it reckons with now, if more than the thing's own. */
  readonly load?: () => number;
  /** Its top speed, in metres a second. */
  readonly speed?: number;
  readonly givesUp?: () => boolean;
}

/** Pulls a thing along the floor towards a place. Whether it gets there is up to mass, friction and contact. */
export function haul(scene: Scene, { body, mass = 0 }: Thing, to: Point, motor: Motor): boolean {
  const { newtons, speed: topSpeed = TOP_SPEED, givesUp } = motor;
  const wayLeft = (): Point => ({ ...between(body.translation(), to), y: 0 });
  for (let [tick, stalled] = [0, 0]; tick < MOST_TICKS && stalled < STALL.ticks && !givesUp?.(); tick++) {
    const [way, distance] = [wayLeft(), lengthOf(wayLeft())];
    if (distance < ARRIVED) break;
    const speed = Math.min(topSpeed, Math.sqrt(2 * BRAKING * distance), distance / (2 * TICK_SECONDS));
    const lacking = between({ ...body.linvel(), y: 0 }, offset(ORIGIN, way, speed / distance));
    const load = motor.load?.() ?? mass;
    const force = offset(offset(ORIGIN, lacking, load / TICK_SECONDS), way, (load * FRICTION * -GRAVITY.y) / distance);
    body.addForce(offset(ORIGIN, force, Math.min(1, newtons / lengthOf(force))), true);
    scene.tick();
    body.resetForces(true);
    stalled = lengthOf(body.linvel()) < STALL.speed ? stalled + 1 : 0;
  }
  body.setLinvel(ORIGIN, true);
  scene.settle({ least: 0, most: 1 });
  return lengthOf(wayLeft()) < 2 * ARRIVED;
}

/** Adds a thing that slides without tipping. Its colour says nothing about it. */
export function addSliding(scene: Scene, random: Random, blueprint: Omit<Blueprint, 'colour'>): Thing {
  const thing = scene.add({ ...blueprint, colour: random.pick(PAINTS) });
  thing.body.lockRotations(true, true);
  return thing;
}

/** Places near the points of a square grid, in random order. */
export function scattered(random: Random, count: number, spacing: number, height: number): Point[] {
  const side = Math.ceil(Math.sqrt(count));
  const near = (line: number): number => (line - (side - 1) / 2 + random.between(-0.15, 0.15)) * spacing;
  const cells = random.shuffled(Array.from({ length: side * side }, (_, cell) => cell));
  return cells.slice(0, count).map((cell) => ({ x: near(cell % side), y: height, z: near(Math.floor(cell / side)) }));
}

export function onFloor(vector: Value): Point {
  const [x = 0, z = 0] = vector as readonly number[];
  return { x, y: 0, z };
}

export function shifted({ body }: Thing, by: Value): Point {
  return offset(body.translation(), onFloor(by), 1);
}

export function positions(things: readonly Thing[], sensors: Sensors): Fact[] {
  return things.map(({ name, body }) => ['at', name, sensors.floorPosition(body.translation())]);
}
