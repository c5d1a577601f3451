import RAPIER from '@dimforge/rapier3d-deterministic-compat';

await RAPIER.init();

/** Metres. `y` points up. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export type Colour = 'red' | 'green' | 'blue' | 'yellow' | 'grey';

export type Form =
  | { readonly shape: 'round'; readonly radius: number }
  | { readonly shape: 'square'; readonly half: Point }
  | { readonly shape: 'drum'; readonly radius: number; readonly height: number };

export interface Blueprint {
  readonly form: Form;
  readonly colour: Colour;
  readonly at: Point;
  /** Kilograms. Without one, the thing is bolted down. */
  readonly mass?: number;
  readonly friction?: number;
  /** By default `o1`, `o2` and so on, in every scene. */
  readonly name?: string;
  /** No fact mentions it. */
  readonly scenery?: true;
}

export interface Thing extends Blueprint {
  readonly name: string;
  readonly body: RAPIER.RigidBody;
}

export interface Hit {
  readonly thing: Thing;
  readonly distance: number;
}

export const TICK_SECONDS = 1 / 60;
export const FRICTION = 0.6;
export const ORIGIN: Point = { x: 0, y: 0, z: 0 };
export const GRAVITY: Point = { x: 0, y: -9.81, z: 0 };
const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
/** Stands in for rolling resistance, without which a ball never stops. */
const DAMPING = 0.3;
/** Metres a second below which a thing counts as resting. */
const RESTING_SPEED = 0.005;
const STIFF = { hertz: 240, iterations: 16 };
const SIGHT_RANGE = 20;

export function offset(from: Point, direction: Point, distance: number): Point {
  return { x: from.x + direction.x * distance, y: from.y + direction.y * distance, z: from.z + direction.z * distance };
}

export function between(from: Point, to: Point): Point {
  return offset(to, from, -1);
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function lengthOf(vector: Point): number {
  return Math.sqrt(dot(vector, vector));
}

/** The level unit vector of a heading: 0 is north (`-z`), and a quarter turn to the right adds π/2. */
export function facing(heading: number): Point {
  return { x: Math.sin(heading), y: 0, z: -Math.cos(heading) };
}

function outlineOf(form: Form): RAPIER.ColliderDesc {
  if (form.shape === 'round') return RAPIER.ColliderDesc.ball(form.radius);
  if (form.shape === 'drum') return RAPIER.ColliderDesc.cylinder(form.height / 2, form.radius);
  return RAPIER.ColliderDesc.cuboid(form.half.x, form.half.y, form.half.z);
}

/** Rigid bodies on a floor. */
export class Scene {
  readonly floor: Thing;
  private readonly world = new RAPIER.World(GRAVITY);
  private readonly byCollider = new Map<number, Thing>();
  private added = 0;

  constructor() {
    this.world.timestep = TICK_SECONDS;
    this.floor = this.add({
      form: { shape: 'square', half: { x: 10, y: 0.5, z: 10 } },
      colour: 'grey',
      at: { x: 0, y: -0.5, z: 0 },
    });
  }

  get things(): Thing[] {
    return [...this.byCollider.values()];
  }

  add(blueprint: Blueprint): Thing {
    const { form, at, mass, friction = FRICTION } = blueprint;
    const kind = mass === undefined ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
    kind.setTranslation(at.x, at.y, at.z).setLinearDamping(DAMPING).setAngularDamping(DAMPING);
    const body = this.world.createRigidBody(kind);
    const outline = outlineOf(form)
      .setMass(mass ?? 0)
      .setFriction(friction)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
    const thing = { name: `o${this.added++}`, ...blueprint, body };
    this.byCollider.set(this.world.createCollider(outline, body).handle, thing);
    return thing;
  }

  remove(thing: Thing): void {
    this.byCollider.delete(thing.body.collider(0).handle);
    this.world.removeRigidBody(thing.body);
  }

  /** Sets a thing down upright and at rest or, if `held`, fixes it there in the air. */
  place({ body }: Thing, at: Point, held = false): void {
    body.setBodyType(held ? RAPIER.RigidBodyType.Fixed : RAPIER.RigidBodyType.Dynamic, true);
    body.setTranslation(at, true);
    body.setRotation(UPRIGHT, true);
    body.setLinvel(ORIGIN, true);
    body.setAngvel(ORIGIN, true);
  }

  /** Lets a thing slide along a direction of its own frame, and move in no other way. */
  mountOnRail({ at, body }: Thing, direction: Point): void {
    const anchor = this.world.createRigidBody(RAPIER.RigidBodyDesc.fixed().setTranslation(at.x, at.y, at.z));
    anchor.setRotation(body.rotation(), true);
    this.world.createImpulseJoint(RAPIER.JointData.prismatic(ORIGIN, ORIGIN, direction), anchor, body, true);
  }

  /** By default a loaded contact gives by a millimetre, which is enough to tip a tower that leans. */
  stiffen(): void {
    this.world.integrationParameters.contact_natural_frequency = STIFF.hertz;
    this.world.numSolverIterations = STIFF.iterations;
  }

  /** Rays see things where the last tick left them. */
  tick(): void {
    this.world.step();
  }

  /** Lets time pass, for at least `least` seconds and then until all is at rest or `most` have passed. */
  settle({ least, most }: { least: number; most: number }): void {
    const loose = this.things.filter(({ mass }) => mass !== undefined);
    const inMotion = ({ body }: Thing): boolean => !body.isSleeping() && lengthOf(body.linvel()) > RESTING_SPEED;
    for (let time = 0; time < most && (time < least || loose.some(inMotion)); time += TICK_SECONDS) this.tick();
  }

  /** The first thing along a ray. */
  cast(from: Point, direction: Point): Hit | undefined {
    const unit = offset(ORIGIN, direction, 1 / lengthOf(direction));
    const hit = this.world.castRay(new RAPIER.Ray(from, unit), SIGHT_RANGE, true);
    const thing = hit && this.byCollider.get(hit.collider.handle);
    return thing ? { thing, distance: hit.timeOfImpact } : undefined;
  }

  /** Rapier's memory is not collected. */
  free(): void {
    this.world.free();
  }
}
