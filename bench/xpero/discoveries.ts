// The truth of each world, as its simulator has it.
import type { Action } from '../../src/agent/world.js';
import type { Random } from '../../src/logic/random.js';
import type { Freedom } from '../../src/worlds/physics/freedom.js';
import { MASS } from '../../src/worlds/physics/hauling.js';
import type { Movable } from '../../src/worlds/physics/movable.js';
import type { Obstacle } from '../../src/worlds/physics/obstacle.js';
import { FRICTION, GRAVITY, type Thing } from '../../src/worlds/physics/scene.js';
import type { Towers } from '../../src/worlds/physics/towers.js';
import type { Train } from '../../src/worlds/physics/train.js';
import type { TwoRobots } from '../../src/worlds/physics/two-robots.js';
import type { Discovery } from './discovery.js';
import { graspable } from './graspable.js';

const STROKE_LENGTH = 0.25;

/** In any direction, and long enough to show through the noise. */
function stroke(random: Random): number[] {
  const angle = random.between(0, 2 * Math.PI);
  return [STROKE_LENGTH * Math.cos(angle), STROKE_LENGTH * Math.sin(angle)];
}

const isLight = ({ mass }: Thing): boolean => mass === MASS.light;
const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);
const threeMoves = (things: readonly Thing[], random: Random): Action[] =>
  things.flatMap(({ name }) => times(3, (): Action => ['move', name, stroke(random)]));

const movable: Discovery<Movable> = {
  world: 'movable',
  larger: 12,
  probes: ({ boxes }, random) => threeMoves(boxes, random),
  cases: ({ boxes }) => boxes.map((box) => ({ args: [box.name], holds: isLight(box) })),
};

const twoRobots: Discovery<TwoRobots> = {
  world: 'two-robots',
  larger: 9,
  probes: ({ boxes, robots }, random) =>
    boxes.flatMap((box) => robots.map((robot): Action => ['move', robot.name, box.name, stroke(random)])),
  cases: ({ boxes, robots }) =>
    boxes.flatMap((box) =>
      robots.map((robot) => ({
        args: [robot.name, box.name],
        holds: robot.newtons > box.mass! * FRICTION * -GRAVITY.y,
      })),
    ),
};

const obstacle: Discovery<Obstacle> = {
  world: 'obstacle',
  larger: 8,
  probes: ({ drums }, random) => threeMoves(drums, random),
  cases: (scenario, random) =>
    times(30, () => [random.between(-3, 3), random.between(-3, 3)]).map((goal) => ({
      args: [goal],
      holds: scenario.isBlocked(goal),
    })),
};

/** From the front, so that each block that can move does. */
const pushEach = ({ blocks }: Train): Action[] => blocks.toReversed().map(({ name }) => ['push', name, 0.08]);

const train: Discovery<Train> = {
  world: 'train',
  concept: 'in the train',
  larger: 14,
  probes: pushEach,
  cases: (scenario) =>
    scenario.blocks.flatMap((a) =>
      scenario.blocks.map((b) => ({ args: [a.name, b.name], holds: scenario.trainOf(a).includes(b) })),
    ),
};

const trainMoves: Discovery<Train> = {
  ...train,
  concept: 'the train moves',
  cases: (scenario) =>
    scenario.blocks.map((block) => ({ args: [block.name], holds: scenario.trainOf(block).every(isLight) })),
};

const towers: Discovery<Towers> = {
  world: 'towers',
  larger: 12,
  probes: ({ pieces }) => [['grab', pieces[0].name]],
  cases: (scenario, random) =>
    times(40, () => {
      const [top, ...others] = scenario.pieces;
      const [base, sideways] = [random.pick(others), random.between(-0.2, 0.2)];
      const holds = scenario.staysOn(top, base, sideways);
      scenario.putBack(top);
      return { args: [base.name, sideways], holds };
    }),
};

const freedom = ['fixed', 'on a rail', 'free'].map((concept, degrees): Discovery<Freedom> => ({
  world: 'freedom',
  concept,
  larger: 15,
  probes: ({ bars }, random) => threeMoves(bars, random),
  cases: ({ bars }) => bars.map((bar) => ({ args: [bar.name], holds: bar.degreesOfFreedom === degrees })),
}));

export const DISCOVERIES: readonly Discovery[] = [
  movable,
  twoRobots,
  obstacle,
  train,
  trainMoves,
  graspable,
  towers,
  ...freedom,
];
