// What the worlds of trains share: blocks of one length on a line, some touching, and no goal.
import type { Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Tracked } from './bare.js';
import { POSITION_NOISE, positions, VECTOR_KNOWLEDGE } from './hauling.js';
import type { Thing } from './scene.js';
import { Sensors } from './sensors.js';

export const LENGTH = 0.2;
/** Beyond the noise of two readings. */
const TOUCH = 0.018;

export const LINE: Omit<Description, 'protocol' | 'name'> = {
  predicates: { at: ['object', 'vector'] },
  actions: { push: ['object', { number: [0.05, 0.4] }] },
  argumentNames: { push: ['object', 'distance'] },
  background: `${VECTOR_KNOWLEDGE}

% Order along a line: the free space between a block and the next one, and whether there is next to none.
gap(A, Gap) :-
    at(A, [XA, _]), at(_, [XB, _]), XA < XB,
    \\+ (at(_, [X, _]), XA < X, X < XB),
    Gap is XB - XA - ${LENGTH}.
touching(A, B) :- at(A, [XA, _]), at(B, [XB, _]), XA < XB, XB - XA - ${LENGTH} < ${TOUCH}.`,
};

export const HAIR = 0.001;
export const GAP = { chance: 0.4, least: 0.1, most: 0.6 };
const STEPS_PER_BLOCK = 4;

export function someGap(random: Random): number {
  return random.chance(GAP.chance) ? random.between(GAP.least, GAP.most) : HAIR;
}

export abstract class Line {
  readonly mostSteps: number;
  /** In an order that tells nothing. */
  protected readonly listed: readonly Thing[];
  private readonly sensors: Sensors;

  constructor(
    /** In order along the line. */
    readonly blocks: readonly Thing[],
    random: Random,
  ) {
    this.listed = random.shuffled(blocks);
    this.mostSteps = STEPS_PER_BLOCK * blocks.length;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  tracked(): Tracked[] {
    return this.listed.map(trackedAs);
  }

  sense(): Fact[] {
    return positions(this.listed, this.sensors);
  }

  solved(): boolean {
    return false;
  }

  /** The block, and those ahead of it up to the first gap. */
  trainOf(block: Thing, touch = TOUCH): Thing[] {
    const ahead = this.blocks.slice(this.blocks.indexOf(block));
    return ahead.slice(0, ahead.findIndex((each) => this.gapAfter(each) > touch) + 1);
  }

  protected gapAfter(block: Thing): number {
    const next = this.blocks.at(this.blocks.indexOf(block) + 1);
    return next ? next.body.translation().x - block.body.translation().x - LENGTH : Infinity;
  }
}
