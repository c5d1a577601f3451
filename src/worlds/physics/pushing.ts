// A block that a finger pushes at one point, to be brought to a place and a heading.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { POSITION_NOISE, positions } from './hauling.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import {
  between,
  facing,
  lengthOf,
  offset,
  ORIGIN,
  TICK_SECONDS,
  type Point,
  type Scene,
  type Thing,
} from './scene.js';
import { freshNames, rounded, Sensors } from './sensors.js';

/** The bearing of the push, how far to the right of the block's centre its line passes, and its length. */
const PUSH = [{ number: [-3.14, 3.14] }, { number: [-0.08, 0.08] }, { number: [0, 0.12] }] as const;

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'pushing',
  predicates: { at: ['block', 'vector'], heading: ['block', 'number'] },
  actions: { push: ['block', ...PUSH] },
  argumentNames: { push: ['block', 'bearing', 'offset', 'length'] },
};

const HALF = { x: 0.15, y: 0.04, z: 0.15 };
/** The fingertip is rubber, and holds on a face at any angle at which it can meet one. */
const FINGER = { radius: 0.01, speed: 0.4, mass: 1000, friction: 2 };
const BLOCK = { mass: 1, friction: 2 };
/**
 * Rapier limits a face's friction against sliding and against twisting apart, so that a sliding block would never turn.
 * The block floats a hair above the floor instead, and this much drag on both motions stands in for the friction.
 */
const FLOATING = { height: HALF.y + 0.01, drag: 40 };
const HEADING_NOISE = 0.005;
/** How far the goal is at most, along each axis and in radians, and how near is near enough. */
const GOAL = { metres: 0.5, radians: Math.PI / 2 };
const NEAR = { metres: 0.03, radians: 0.1 };
const MOST_STEPS = 40;

export class Pushing implements Scenario {
  readonly block: Thing;
  readonly goal: readonly Fact[];
  readonly mostSteps = MOST_STEPS;
  readonly wanted: { readonly at: Point; readonly heading: number };
  /** It runs on past a whole turn, as the tracker counts turns. */
  heading: number;
  fingertip?: Point;
  private readonly sensors: Sensors;

  constructor(
    private readonly scene: Scene,
    private readonly random: Random,
  ) {
    const anywhere = (reach: number): number => rounded(random.between(-reach, reach));
    const [name] = freshNames(random, 1);
    this.block = scene.add({
      name,
      form: { shape: 'square', half: HALF },
      colour: 'blue',
      at: { ...ORIGIN, y: FLOATING.height },
      ...BLOCK,
    });
    this.heading = anywhere(Math.PI);
    const { body } = this.block;
    body.setGravityScale(0, true);
    body.setLinearDamping(FLOATING.drag);
    body.setAngularDamping(FLOATING.drag);
    body.setEnabledTranslations(true, false, true, true);
    body.setEnabledRotations(false, true, false, true);
    body.setRotation({ x: 0, y: -Math.sin(this.heading / 2), z: 0, w: Math.cos(this.heading / 2) }, true);
    const at = { x: anywhere(GOAL.metres), y: FLOATING.height, z: anywhere(GOAL.metres) };
    this.wanted = { at, heading: rounded(this.heading + anywhere(GOAL.radians)) };
    this.goal = [
      ['at', name, [at.x, at.z]],
      ['heading', name, this.wanted.heading],
    ];
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  act([, name, ...numbers]: Action): number {
    const { scene, block } = this;
    const [bearing, aside, length] = numbers.map(Number);
    const forward = facing(bearing);
    const outside = offset(
      offset(block.body.translation(), facing(bearing + Math.PI / 2), aside),
      forward,
      -2 * HALF.x,
    );
    const hit = name === block.name && scene.cast(outside, forward);
    if (!hit) return 0;
    const at = offset(outside, forward, hit.distance - Math.SQRT2 * FINGER.radius);
    const finger = scene.add({ ...FINGER, form: { shape: 'round', radius: FINGER.radius }, colour: 'grey', at });
    finger.body.setGravityScale(0, true);
    finger.body.lockRotations(true, true);
    const ticks = Math.ceil(length / FINGER.speed / TICK_SECONDS);
    for (let tick = 0; tick < ticks; tick++) {
      finger.body.setLinvel(offset(ORIGIN, forward, length / ticks / TICK_SECONDS), true);
      scene.tick();
    }
    this.fingertip = finger.body.translation();
    scene.remove(finger);
    scene.settle({ least: TICK_SECONDS, most: 1 });
    const { y, w } = block.body.rotation();
    const turn = -2 * Math.atan2(y, w) - this.heading;
    this.heading += Math.atan2(Math.sin(turn), Math.cos(turn));
    return 0;
  }

  get targets(): Scenario['targets'] {
    return [{ thing: this.block, ...this.wanted }];
  }

  sense(): Fact[] {
    const heading = rounded(this.heading + this.random.noise(HEADING_NOISE));
    return [...positions([this.block], this.sensors), ['heading', this.block.name, heading]];
  }

  solved(): boolean {
    const { block, wanted, heading } = this;
    return (
      lengthOf(between(block.body.translation(), wanted.at)) < NEAR.metres &&
      Math.abs(heading - wanted.heading) < NEAR.radians
    );
  }
}

export function pushing(): PhysicsWorld<Pushing> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Pushing(scene, random));
}
