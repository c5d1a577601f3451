import type { Picture, PicturedBody } from '../worlds/physics/picture.js';

/** Any world may give a `render`, in any form. */
export function isPicture(render: unknown): render is Picture {
  const { bodies, gone = [] } = (render ?? {}) as Partial<Picture>;
  return (
    Array.isArray(gone) &&
    Array.isArray(bodies) &&
    bodies.every((body?: PicturedBody) => Array.isArray(body?.at) && Array.isArray(body.size))
  );
}

/** The whole scene after a step, whose own picture holds only what it changed. */
export function afterStep(before: Picture, { bodies, gone = [], robot }: Picture): Picture {
  const byName = new Map([...before.bodies, ...bodies].map((body) => [body.name, body]));
  for (const name of gone) byName.delete(name);
  return { bodies: [...byName.values()], robot };
}
