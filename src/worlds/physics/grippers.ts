// Where a picture shows the gripper. No world simulates one: forces and placings stand for it.
import type { Action } from '../../agent/world.js';
import { cheapest } from '../../logic/collections.js';
import type { PicturedBody, PicturedGripper } from './picture.js';
import type { Point, Thing } from './scene.js';

export interface Handling {
  readonly held?: Thing;
  /** Where the last push ended. */
  readonly fingertip?: Point;
  /** Each has a gripper, if there are several. */
  readonly robots?: readonly { readonly name: string }[];
}

type Gripper = Omit<PicturedGripper, 'at'> & { readonly at: Point };

/** The one that acted is at the body that it holds, or above the one that it touched. Any other waits at the side. */
export function grippersOf(
  { held, fingertip, robots }: Handling,
  bodies: readonly PicturedBody[],
  touched?: string,
  action?: Action,
): Gripper[] {
  const named = (name?: string): PicturedBody | undefined => bodies.find((body) => body.name === name);
  const [load, target] = [named(held?.name), named(touched)];
  const acting = fingertip
    ? { at: fingertip, span: 0 }
    : load
      ? over(load, -0.3)
      : target && over(topAt(target, bodies), 0.1);
  const outermost = cheapest(bodies, ({ at }) => at[0]);
  const waiting = (i: number): Gripper => {
    const { at, span } = over(outermost, 0);
    return { at: { ...at, x: at.x - 2 * span, z: at.z + 3 * span * i }, span };
  };
  if (!robots) return [acting ?? waiting(0)];
  return robots.map(({ name }, i) => ({ name, ...(acting && action?.includes(name, 1) ? acting : waiting(i)) }));
}

/** `lift` is the share of its span by which the fingertips clear the body's top. */
function over({ at: [x, y, z], size: [span, height] }: PicturedBody, lift: number): Gripper {
  return { at: { x, y: y + height / 2 + lift * span, z }, span };
}

/** The top of the pile that the body is in. */
function topAt({ at: [x, , z] }: PicturedBody, bodies: readonly PicturedBody[]): PicturedBody {
  const pile = bodies.filter(({ at, size }) => Math.hypot(at[0] - x, at[2] - z) <= size[0] / 2);
  return cheapest(pile, ({ at }) => -at[1]);
}
