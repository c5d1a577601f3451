import type { Action } from '../../agent/world.js';
import { grippersOf, type Handling } from './grippers.js';
import type { Picture, PicturedBody, Setting, Triple } from './picture.js';
import type { Form, Point, Scene, Thing } from './scene.js';

/** Where a robot looks from. */
export interface Pose {
  readonly name: string;
  readonly eye: Point;
  readonly heading: number;
}

/** What a scenario tells viewers, beyond its bodies. None of it bears on the physics or the facts. */
export interface Shown extends Handling {
  robot?(): Pose;
  readonly task?: string;
  readonly targets?: readonly { readonly thing: Thing; readonly at: Point; readonly heading?: number }[];
  readonly places?: readonly { readonly name: string; readonly at: Point }[];
}

/** Takes pictures of one scene, each of what has changed since the last. */
export class Camera {
  private shown = new Map<string, string>();
  /** The body that an action last named. */
  private touched?: string;

  constructor(private readonly scene: Scene) {}

  /** After the action or, without one, after a reset. */
  take(shown: Shown, action?: Action): Picture {
    const pose = shown.robot?.();
    const earlier = this.shown;
    const things = this.scene.things.filter((thing) => thing !== this.scene.floor);
    const all = things.map(pictured);
    this.touched = all.find(({ name }) => action?.includes(name, 1))?.name ?? this.touched;
    // A robot that holds nothing shows what it does by itself.
    const grippers = pose && !shown.held ? [] : grippersOf(shown, all, this.touched, action);
    this.shown = new Map(all.map(({ name, at, turn }) => [name, `${at.join()} ${turn?.join()}`]));
    const gone = [...earlier.keys()].filter((name) => !this.shown.has(name));
    return {
      bodies: all.filter(({ name }) => earlier.get(name) !== this.shown.get(name)),
      ...(gone.length > 0 && { gone }),
      ...(pose && { robot: { name: pose.name, at: triple(pose.eye), heading: coarse(pose.heading) } }),
      ...(grippers.length > 0 && { grippers: grippers.map((each) => ({ ...each, at: triple(each.at) })) }),
      ...(!action && settingOf(shown)),
    };
  }
}

function settingOf({ task, targets, places }: Shown): Setting {
  const goal = targets?.map(({ thing, at, heading = 0 }): PicturedBody => {
    const turn = [0, coarse(-Math.sin(heading / 2)), 0, coarse(Math.cos(heading / 2))] as const;
    return { ...pictured(thing), at: triple(at), turn };
  });
  return {
    ...(task && { task }),
    ...(goal && { goal }),
    ...(places && { places: places.map(({ name, at }) => ({ name, at: triple(at) })) }),
  };
}

function pictured({ name, form, colour, body, scenery }: Thing): PicturedBody {
  const { x, y, z, w } = body.rotation();
  const turn = [coarse(x), coarse(y), coarse(z), coarse(w)] as const;
  return {
    name,
    ...outline(form),
    colour,
    at: triple(body.translation()),
    ...(turn[3] !== 1 && { turn }),
    ...(scenery && { scenery }),
  };
}

function outline(form: Form): Pick<PicturedBody, 'shape' | 'size'> {
  if (form.shape === 'square') return { shape: 'box', size: triple(form.half, 2) };
  const { radius } = form;
  return form.shape === 'round'
    ? { shape: 'ball', size: triple({ x: radius, y: radius, z: radius }, 2) }
    : { shape: 'cylinder', size: triple({ x: radius, y: form.height / 2, z: radius }, 2) };
}

function triple({ x, y, z }: Point, scale = 1): Triple {
  return [coarse(x * scale), coarse(y * scale), coarse(z * scale)];
}

/** Adding 0 turns -0, which JSON cannot hold, into 0. */
function coarse(value: number): number {
  return Math.round(value * 1e3) / 1e3 + 0;
}
