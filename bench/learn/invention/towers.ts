import type { Random } from '../../../src/logic/random.js';
import { times, type Puzzle, type Scene } from './scene.js';

interface Block {
  readonly name: string;
  readonly height: number;
  readonly colour: string;
  readonly weight: number;
  readonly tower: Block[];
}

type Label = (block: Block, all: readonly Block[]) => Record<string, boolean>;

/** With `shared`, every scene has the same block names, and facts name their scene. */
function towers(label: Label, shared = false): Puzzle['scene'] {
  return (random: Random, size: number, id: string): Scene => {
    const stacks: Block[][] = times(Math.ceil(size / 3), () => []);
    const blocks = random.shuffled(times(size, (i) => (shared ? `b${i}` : `${id}b${i}`))).map((name) => {
      const tower = random.pick(stacks);
      const block = {
        name,
        height: tower.length,
        colour: random.pick(['red', 'green', 'blue', 'white']),
        weight: random.int(20),
        tower,
      };
      tower.push(block);
      return block;
    });
    const scene = shared ? `${id}, ` : '';
    return {
      facts: blocks.flatMap(({ name, height, colour, weight, tower }) => [
        height === 0 ? `onfloor(${scene}${name})` : `on(${scene}${name}, ${tower[height - 1].name})`,
        `colour(${scene}${name}, ${colour})`,
        `weight(${scene}${name}, ${weight}.5)`,
      ]),
      examples: blocks.flatMap((block) =>
        Object.entries(label(block, blocks)).map(
          ([target, holds]) => [`${target}(${scene}${block.name})`, holds] as const,
        ),
      ),
    };
  };
}

/** In scenes of one size, "the highest" and "at least so high" are hard to tell apart. */
function ofManySizes(scene: Puzzle['scene']): Puzzle['scene'] {
  return (random, size, id) => scene(random, 3 + random.int(size), id);
}

const above = ({ tower, height }: Block): Block[] => tower.slice(height + 1);
const highest: Label = (block, all) => ({ graspable: all.every(({ height }) => height <= block.height) });

export const TOWERS: Puzzle[] = [
  { name: 'clear', scenes: 5, size: 8, scene: towers((block) => ({ clear: above(block).length === 0 })) },
  { name: 'graspable', scenes: 30, size: 9, scene: ofManySizes(towers(highest, true)) },
  {
    name: 'no-red-above',
    scenes: 15,
    size: 10,
    scene: towers((block) => ({ safe: above(block).every(({ colour }) => colour !== 'red') })),
  },
  {
    name: 'heavy-above',
    scenes: 30,
    size: 10,
    scene: towers((block) => ({ strained: above(block).some(({ weight }) => weight >= 14) })),
  },
  { name: 'even-height', scenes: 8, size: 10, scene: towers(({ height }) => ({ even: height % 2 === 0 })) },
  {
    name: 'even-and-odd',
    scenes: 8,
    size: 10,
    scene: towers(({ height }) => ({ even: height % 2 === 0, odd: height % 2 === 1 })),
  },
  {
    name: 'green-base',
    scenes: 15,
    size: 10,
    scene: towers(({ tower }) => ({ rooted: tower[0].colour === 'green' }), true),
  },
  {
    name: 'heaviest',
    scenes: 25,
    size: 5,
    scene: towers((block, all) => ({ heaviest: all.every(({ weight }) => weight <= block.weight) }), true),
  },
];
