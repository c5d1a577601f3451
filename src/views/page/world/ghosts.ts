// Where the agent expected a scene's bodies to be. No predicate is known by name: a reading tells a body's place, or its
// heading, if it agreed with the picture before the step.
import { argsOf, type Literal } from '../../../logic/term.js';
import type { Fact } from '../../../agent/world.js';
import type { Picture, PicturedBody } from '../../../worlds/physics/picture.js';
import { literalOf } from '../../tuples.js';
import { measured, type Expectation } from './expectation.js';

/** In metres or radians. It is well above the noise of the sensors. */
const AGREES = 0.03;

export function ghostsOf(
  { added, deleted, missed, unforeseen }: Expectation,
  readings: readonly Fact[],
  before: Picture,
  after: Picture,
): PicturedBody[] {
  const earlier = new Map(
    readings.map((fact) => measured(literalOf(fact))).map(({ subject, numbers }) => [subject, numbers]),
  );
  return before.bodies.flatMap((body) => {
    // A reading of the robot itself names nothing.
    const isOfIt = (fact: Literal): boolean =>
      (argsOf(fact).find((arg) => typeof arg === 'string') ?? before.robot?.name) === body.name;
    const expected = (agrees: (old: number[]) => boolean): number[] | undefined =>
      added
        .filter(isOfIt)
        .map(measured)
        .find(({ subject }) => agrees(earlier.get(subject) ?? []))?.numbers;
    const [x, y, z] = body.at;
    const facing = body.turn ? -2 * Math.atan2(body.turn[1], body.turn[3]) : NaN;
    const place = expected((old) => old.length === 2 && Math.hypot(old[0] - x, old[1] - z) < AGREES);
    const heading = expected((old) => old.length === 1 && Math.abs(Math.sin((old[0] - facing) / 2)) < AGREES / 2);
    if (place ?? heading) {
      const turn = heading ? ([0, -Math.sin(heading[0] / 2), 0, Math.cos(heading[0] / 2)] as const) : body.turn;
      return { ...body, at: place ? ([place[0], y, place[1]] as const) : body.at, turn };
    }
    // Other facts give no place. They do tell if a body that moved was to go where it went, or to stay.
    const now = after.bodies.find(({ name }) => name === body.name);
    if (!now || !hasMoved(body, now) || missed.some(isOfIt)) return [];
    if (unforeseen.some(isOfIt))
      return [...added, ...deleted].some((fact) => argsOf(fact).includes(body.name)) ? [] : body;
    return added.some(isOfIt) ? now : [];
  });
}

export function hasMoved({ at: from }: Pick<PicturedBody, 'at'>, { at: to }: Pick<PicturedBody, 'at'>): boolean {
  return Math.hypot(...from.map((each, i) => each - to[i])) > AGREES / 2;
}
