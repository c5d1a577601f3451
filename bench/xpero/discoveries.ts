// The truth of each world, as its simulator has it.
import type { Action } from '../../src/agent/world.js';
import type { Random } from '../../src/logic/random.js';
import { bareName } from '../../src/worlds/built-in.js';
import type { Freedom } from '../../src/worlds/physics/freedom.js';
import { MOST_LOAD, weightOf, type Freight } from '../../src/worlds/physics/freight.js';
import { MASS } from '../../src/worlds/physics/hauling.js';
import type { Movable } from '../../src/worlds/physics/movable.js';
import type { Obstacle } from '../../src/worlds/physics/obstacle.js';
import { leaning, type Overhang } from '../../src/worlds/physics/overhang.js';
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

/** Within this share of the limit, the noise of the readings decides. */
const DOUBTFUL_LOAD = 0.02;

const freight: Discovery<Freight> = {
  world: 'freight',
  larger: 16,
  cases: (scenario) =>
    scenario.blocks.flatMap((block) => {
      const share = weightOf(scenario.trainOf(block)) / MOST_LOAD;
      return Math.abs(share - 1) < DOUBTFUL_LOAD ? [] : { args: [block.name], holds: share < 1 };
    }),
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

/** On a tower that leans already, so that a piece can bring down more than itself. */
const overhang: Discovery<Overhang> = {
  world: 'overhang',
  larger: 5,
  probes({ pieces }, random) {
    const tower = pieces.slice(0, 2 + random.int(pieces.length - 2));
    const building = leaning(tower, random.pick([-0.7, 0.7])).flatMap((sideways, i): Action[] => [
      ['grab', tower[i + 1].name],
      ['put_on', tower[i].name, sideways],
    ]);
    return [...building, ['grab', pieces[tower.length].name]];
  },
  cases(scenario, random) {
    const top = scenario.pieces[scenario.pieces.indexOf(scenario.held!) - 1];
    return times(40, () => random.between(-0.2, 0.2)).map((sideways) => ({
      args: [top.name, sideways],
      holds: scenario.wouldStand(top, sideways),
    }));
  },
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

/** Where `train` and `towers` simplify: by a train's total weight, and by a whole tower's balance. */
export const FULL_DISCOVERIES: readonly Discovery[] = [freight, overhang];

/** Those of a world, bare or not. */
export function discoveriesIn(name: string): Discovery[] {
  return [...DISCOVERIES, ...FULL_DISCOVERIES].filter(({ world }) => bareName(world) === bareName(name));
}
