// Any scenario as a tracker sees it: poses and sizes, with no relation between things and no background knowledge.
import type { Action, ArgumentType, Description, Fact, World } from '../../agent/world.js';
import { Random } from '../../logic/random.js';
import type { PhysicsWorld, Reply, Scenario } from './physics-world.js';
import { facing, offset, ORIGIN, type Form, type Point, type Thing } from './scene.js';
import { Sensors } from './sensors.js';

/** The deviation of each number, in metres. */
const NOISE = 0.001;
const OBJECT = 'object';

/** What there is to measure of one thing. */
export interface Tracked {
  /** Of anything but a plain object. Its predicates begin with it, as in `robot_at`. */
  readonly kind?: string;
  /** The only one of its kind needs none. */
  readonly name?: string;
  /** Its centre. Without one it has no body, and only its kind is told. */
  readonly at?: Point;
  readonly form?: Form;
  readonly heading?: number;
}

export interface Trackable extends Scenario {
  /** Whether things leave the floor. Vectors are then `[x, height, z]`, and otherwise `[x, z]`. */
  readonly lifts?: boolean;
  /** Places that meet the goal. */
  readonly destinations?: readonly Tracked[];
  tracked(): Tracked[];
}

export function trackedAs({ name, form, body, heading }: Thing & Pick<Tracked, 'heading'>): Tracked {
  return { name, form, heading, at: body.translation() };
}

/** The same scenes, actions and rewards as the world that it wraps. */
export class BareWorld<S extends Trackable> implements World {
  private readonly description: Description;
  private sensors = new Sensors(new Random(0), NOISE);

  constructor(
    private readonly world: PhysicsWorld<S>,
    name: string,
  ) {
    // Every scene of a world has the same kinds of things, so one scene shows the vocabulary.
    world.reset(0);
    this.description = descriptionOf(world.scenario, { ...world.describe(), name }, this.sensors);
    world.close();
  }

  get scenario(): S {
    return this.world.scenario;
  }

  describe(): Description {
    return this.description;
  }

  reset(seed: number): Reply {
    const { render } = this.world.reset(seed);
    // The complement, so that the noise does not repeat the numbers that made the scene.
    this.sensors = new Sensors(new Random(~seed), NOISE);
    const { destinations, lifts } = this.scenario;
    const exact = new Sensors(new Random(0), 0);
    const goal = destinations?.flatMap((each) => readingsOf(each, exact, lifts));
    return { facts: this.sense(), render, ...(goal && { goal }) };
  }

  step(action: Action): Reply {
    return { ...this.world.step(action), facts: this.sense() };
  }

  close(): void {
    this.world.close();
  }

  private sense(): Fact[] {
    const { scenario, sensors } = this;
    return scenario.tracked().flatMap((each) => readingsOf(each, sensors, scenario.lifts));
  }
}

/** A box has a `size` from side to side in its own frame, and a round thing a `radius`. */
function readingsOf({ kind, name, at, form, heading }: Tracked, sensors: Sensors, lifts = false): Fact[] {
  const subject = name === undefined ? [] : [name];
  if (!at) return [[kind ?? OBJECT, ...subject]];
  const vector = (point: Point): number[] => (lifts ? sensors.position(point) : sensors.floorPosition(point));
  const values = {
    at: vector(at),
    ...(heading !== undefined && { pointing: vector(facing(heading)) }),
    ...(form?.shape === 'square' && { size: vector(offset(ORIGIN, form.half, 2)) }),
    ...(form && form.shape !== 'square' && { radius: sensors.distance(form.radius) }),
  };
  return Object.entries(values).map(([what, value]) => [kind ? `${kind}_${what}` : what, ...subject, value]);
}

function descriptionOf(scenario: Trackable, given: Description, sensors: Sensors): Description {
  const tracked = scenario.tracked();
  const predicates = tracked.flatMap((each) => {
    const typeOf = (value: unknown): string =>
      typeof value === 'string' ? (each.kind ?? OBJECT) : typeof value === 'number' ? 'number' : 'vector';
    return readingsOf(each, sensors).map(([name, ...values]) => [name, values.map(typeOf)] as const);
  });
  const retyped = (type: ArgumentType): ArgumentType =>
    typeof type === 'string' && !tracked.some(({ kind }) => kind === type) ? OBJECT : type;
  const { protocol, name, actions, argumentNames } = given;
  return {
    protocol,
    name,
    predicates: Object.fromEntries(predicates),
    actions: Object.fromEntries(Object.entries(actions).map(([action, types]) => [action, types.map(retyped)])),
    ...(argumentNames && { argumentNames }),
  };
}
