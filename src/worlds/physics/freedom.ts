// Bars that look alike. Each is bolted down, slides lengthwise on a hidden rail, or lies loose.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Trackable, type Tracked } from './bare.js';
import { addSliding, haul, MASS, POSITION_NOISE, positions, scattered, shifted } from './hauling.js';
import { STROKE, USUAL_NEWTONS, VECTOR_KNOWLEDGE } from './hauling.js';
import { PhysicsWorld } from './physics-world.js';
import { facing, type Point, type Scene, type Thing } from './scene.js';
import { freshNames, Sensors } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'freedom',
  predicates: { at: ['object', 'vector'], pointing: ['object', 'vector'] },
  actions: { move: ['object', STROKE] },
  background: `${VECTOR_KNOWLEDGE}

% The part of a vector that lies along a direction.
along([X, Y], [U, V], [PX, PY]) :-
    Part is (X * U + Y * V) / max(1.0e-9, U * U + V * V), PX is Part * U, PY is Part * V.`,
};

const FORM = { shape: 'square', half: { x: 0.06, y: 0.06, z: 0.2 } } as const;
const LENGTHWISE: Point = { x: 0, y: 0, z: 1 };
/** A rail holds its bar this far above the floor. */
const LIFT = 0.01;
const SPACING = 2;
const STEPS_PER_BAR = 8;

export interface Bar extends Thing {
  readonly heading: number;
  readonly degreesOfFreedom: number;
}

export class Freedom implements Trackable {
  readonly bars: readonly Bar[];
  readonly mostSteps: number;
  private readonly sensors: Sensors;

  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    const names = freshNames(random, size);
    const bars = scattered(random, size, SPACING, FORM.half.y).map((place, i): Bar => {
      const [degreesOfFreedom, heading] = [i % 3, random.between(0, Math.PI)];
      const at = degreesOfFreedom === 1 ? { ...place, y: place.y + LIFT } : place;
      const mass = degreesOfFreedom === 0 ? undefined : MASS.light;
      const thing = addSliding(scene, random, { name: names[i], form: FORM, at, mass });
      thing.body.setRotation({ x: 0, y: -Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) }, true);
      if (degreesOfFreedom === 1) scene.mountOnRail(thing, LENGTHWISE);
      return { ...thing, heading, degreesOfFreedom };
    });
    this.bars = random.shuffled(bars);
    this.mostSteps = STEPS_PER_BAR * size;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  act([, name, by]: Action): number {
    const bar = this.bars.find((each) => each.name === name);
    if (bar?.mass) haul(this.scene, bar, shifted(bar, by), { newtons: USUAL_NEWTONS });
    return 0;
  }

  sense(): Fact[] {
    const { bars, sensors } = this;
    const directions = bars.map(({ name, heading }): Fact => [
      'pointing',
      name,
      sensors.floorPosition(facing(heading)),
    ]);
    return [...positions(bars, sensors), ...directions];
  }

  tracked(): Tracked[] {
    return this.bars.map(trackedAs);
  }

  solved(): boolean {
    return false;
  }
}

export function freedom(size: number): PhysicsWorld<Freedom> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Freedom(scene, random, size));
}
