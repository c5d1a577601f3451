import type { Picture } from '../worlds/physics/picture.js';

/** Any world may give a `render`, in any form. */
export function isPicture(render: unknown): render is Picture {
  const { bodies, gone = [], goal = [], places = [], grippers = [], task = '' } = (render ?? {}) as Partial<Picture>;
  const have = (list: unknown, ...keys: string[]): boolean =>
    Array.isArray(list) &&
    list.every((item?: Record<string, unknown>) => keys.every((key) => Array.isArray(item?.[key])));
  return (
    have(gone) &&
    typeof task === 'string' &&
    [bodies, goal].every((list) => have(list, 'at', 'size')) &&
    [places, grippers].every((list) => have(list, 'at'))
  );
}

/** The whole scene after a step, whose own picture holds only what it changed. */
export function afterStep(before: Picture, { bodies, gone = [], robot, grippers }: Picture): Picture {
  const byName = new Map([...before.bodies, ...bodies].map((body) => [body.name, body]));
  for (const name of gone) byName.delete(name);
  return { ...before, bodies: [...byName.values()], robot, grippers };
}
