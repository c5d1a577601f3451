// A robot amid four bases, which hold two yellow balls, a red box and a blue box in any order.
import { mean } from '../../logic/sums.js';
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import type { Pose } from './camera.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import { between, dot, facing, lengthOf, offset } from './scene.js';
import type { Blueprint, Point, Scene, Thing } from './scene.js';
import { COLOUR_KNOWLEDGE, rounded, Sensors } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'stability',
  partial: true,
  predicates: {
    compass: ['robot', 'number'],
    camera: ['object', 'vector'],
    range: ['object', 'number', 'number', 'number'],
  },
  actions: { grab: [], put: [], turn_right: [] },
  background: `% compass(Robot, Degrees): the robot's heading.
% camera(Object, Colour): a patch of colour in the image.
% range(Object, Distance, Height, Relief): where it is, and how much the distance varies across it, in metres.
robot(Robot) :- compass(Robot, _).
object(Object, Shape, Colour) :-
    camera(Object, Reading), colour(Reading, Colour), range(Object, _, _, Relief), shape(Relief, Shape).
grabbing(Robot, Object) :- robot(Robot), range(Object, Distance, _, _), Distance < 0.35.
facing(Robot, Object) :- robot(Robot), range(Object, Distance, Height, _), Distance > 0.35, Height < 0.4.
on(Top, Base) :- facing(_, Base), range(Top, _, Height, _), Height > 0.4.

shape(Relief, square) :- Relief < 0.004.
shape(Relief, round) :- Relief >= 0.004.

${COLOUR_KNOWLEDGE}`,
};

const HALF = 0.05;
const BALL = { form: { shape: 'round', radius: HALF }, mass: 0.1 } as const;
const BOX = { form: { shape: 'square', half: { x: HALF, y: HALF, z: HALF } }, mass: 0.1 } as const;
const PIECES: readonly Omit<Blueprint, 'at'>[] = [
  { ...BALL, colour: 'yellow' },
  { ...BALL, colour: 'yellow' },
  { ...BOX, colour: 'red' },
  { ...BOX, colour: 'blue' },
];
const BASE = { reach: 0.5, height: 0.3, half: 0.07 };
const EYE: Point = { x: 0, y: 0.4, z: 0 };
const HAND = { reach: 0.25, height: 0.25 };
const UP: Point = { x: 0, y: 1, z: 0 };
const DOWN: Point = { x: 0, y: -1, z: 0 };
/** No hand is exact, and a box centred exactly on a ball would stay there. */
const SLIP = { least: 0.003, most: 0.007 };
const DROP = 0.003;
/** How far a piece may be from a place and still count as standing there. */
const TOLERANCE = 0.02;
const DISTANCE_NOISE = 0.0007;
const COMPASS_NOISE = 1;
/** Where the distance sensor samples a patch, across and up from its centre. */
const SAMPLES = [-0.03, -0.015, 0, 0.015, 0.03];
const FIRST_GRAB_REWARD = 0.1;

export class Stability implements Scenario {
  readonly task = 'stack one piece on another, so that it stays';
  readonly pieces: readonly Thing[];
  held?: Thing;
  private readonly sensors: Sensors;
  private quarterTurns = 0;
  private hasGrabbed = false;

  constructor(
    private readonly scene: Scene,
    private readonly random: Random,
  ) {
    this.sensors = new Sensors(random, DISTANCE_NOISE);
    this.pieces = random.shuffled(PIECES).map((piece, side) => {
      const half = { x: BASE.half, y: BASE.height / 2, z: BASE.half };
      scene.add({
        form: { shape: 'square', half },
        colour: 'green',
        scenery: true,
        at: spot(side, BASE.reach, half.y),
      });
      return scene.add({ ...piece, at: spot(side, BASE.reach, BASE.height + HALF) });
    });
  }

  act([name]: Action): number {
    if (name === 'turn_right') this.quarterTurns = (this.quarterTurns + 1) % 4;
    if (name === 'grab') this.held ??= this.ahead();
    if (name === 'put' && this.held) this.put(this.held);
    if (this.held) this.scene.place(this.held, spot(this.quarterTurns, HAND.reach, HAND.height), true);
    this.scene.tick();
    const firstGrab = this.held !== undefined && !this.hasGrabbed;
    this.hasGrabbed ||= firstGrab;
    return firstGrab ? FIRST_GRAB_REWARD : 0;
  }

  sense(): Fact[] {
    const compass = rounded(90 * this.quarterTurns + this.random.noise(COMPASS_NOISE));
    return [['compass', 'me', compass], ...this.pieces.flatMap((piece) => this.look(piece))];
  }

  solved(): boolean {
    return this.stack() !== undefined;
  }

  robot(): Pose {
    return { name: 'me', eye: EYE, heading: (this.quarterTurns * Math.PI) / 2 };
  }

  /** The piece that stands on the base ahead. */
  ahead(): Thing | undefined {
    return this.pieces.find((piece) => standsAt(piece, spot(this.quarterTurns, BASE.reach, BASE.height + HALF)));
  }

  stack(): { top: Thing; base: Thing } | undefined {
    const base = this.ahead();
    const top = base && this.pieces.find((piece) => standsAt(piece, offset(base.body.translation(), UP, 2 * HALF)));
    return top && { top, base };
  }

  /** Lets go just above whatever is ahead. Pieces that fall or roll away go back to their own bases. */
  private put(piece: Thing): void {
    const above = spot(this.quarterTurns, BASE.reach, 1);
    const surface = above.y - (this.scene.cast(above, DOWN)?.distance ?? 0);
    const aim = { ...above, y: surface + HALF + DROP };
    const astray = facing(this.random.between(0, 2 * Math.PI));
    this.scene.place(piece, offset(aim, astray, this.random.between(SLIP.least, SLIP.most)));
    this.held = undefined;
    this.scene.settle({ least: 1.5, most: 3 });
    if (!this.solved()) for (const each of this.pieces) this.scene.place(each, each.at);
  }

  private look(piece: Thing): Fact[] {
    const heading = (this.quarterTurns * Math.PI) / 2;
    const [forward, right] = [facing(heading), facing(heading + Math.PI / 2)];
    const centre = piece.body.translation();
    if (dot(centre, forward) < 2 * HALF) return [];
    const face = between(EYE, offset(centre, forward, -HALF));
    const depths = SAMPLES.flatMap((across) =>
      SAMPLES.flatMap((up) => {
        const sight = offset(offset(face, right, across), UP, up);
        const hit = this.scene.cast(EYE, sight);
        return hit?.thing === piece
          ? [this.sensors.distance((hit.distance * dot(sight, forward)) / lengthOf(sight))]
          : [];
      }),
    );
    if (depths.length === 0) return [];
    const distance = mean(depths);
    const relief = Math.sqrt(mean(depths.map((depth) => (depth - distance) ** 2)));
    return [
      ['camera', piece.name, this.sensors.colour(piece)],
      ['range', piece.name, rounded(distance), this.sensors.distance(centre.y), rounded(relief)],
    ];
  }
}

function spot(quarterTurns: number, reach: number, height: number): Point {
  return offset({ x: 0, y: height, z: 0 }, facing((quarterTurns * Math.PI) / 2), reach);
}

function standsAt(piece: Thing, place: Point): boolean {
  return lengthOf(between(piece.body.translation(), place)) < TOLERANCE;
}

export function stability(): PhysicsWorld<Stability> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Stability(scene, random));
}
