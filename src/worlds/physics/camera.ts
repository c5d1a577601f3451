import type { Picture, PicturedBody, Triple } from './picture.js';
import type { Form, Point, Scene, Thing } from './scene.js';

/** Where a robot looks from. */
export interface Pose {
  readonly name: string;
  readonly eye: Point;
  readonly heading: number;
}

/** Takes pictures of one scene, each of what has changed since the last. */
export class Camera {
  private shown = new Map<string, string>();

  constructor(private readonly scene: Scene) {}

  take(pose?: Pose): Picture {
    const earlier = this.shown;
    const all = this.scene.things.filter((thing) => thing !== this.scene.floor).map(pictured);
    this.shown = new Map(all.map(({ name, at, turn }) => [name, `${at.join()} ${turn?.join()}`]));
    const gone = [...earlier.keys()].filter((name) => !this.shown.has(name));
    return {
      bodies: all.filter(({ name }) => earlier.get(name) !== this.shown.get(name)),
      ...(gone.length > 0 && { gone }),
      ...(pose && { robot: { name: pose.name, at: triple(pose.eye), heading: coarse(pose.heading) } }),
    };
  }
}

function pictured({ name, form, colour, body }: Thing): PicturedBody {
  const { x, y, z, w } = body.rotation();
  const turn = [coarse(x), coarse(y), coarse(z), coarse(w)] as const;
  return { name, ...outline(form), colour, at: triple(body.translation()), ...(turn[3] !== 1 && { turn }) };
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
