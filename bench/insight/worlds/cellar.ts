import { Random } from '../../../src/logic/random.js';
import { freshNames, type Board, type Design, type Scene } from './design.js';

/** Needs history: some casks are full, which nothing shows. They cannot be shelved, tipped or rolled out. */
export const cellar: Design = {
  name: 'cellar',
  size: 5,
  patience: 6,
  predicates: { cask: ['cask', '#wood'], shelved: ['cask'], upright: ['cask'], outside: ['cask'] },
  actions: { shelve: ['cask'], unshelve: ['cask'], turn: ['cask'], roll: ['cask'] },
  probes: ({ facts }) => facts.flatMap(([name, cask]) => (name === 'cask' ? [['turn', cask] as const] : [])),
  start: (board, random, size) => stocked(board, random, casksOf(random, size)),
};

/** The same casks in every episode, so that what was learned of each one lasts. */
export const oldCellar: Design = {
  ...cellar,
  name: 'old-cellar',
  lasting: true,
  probes: undefined,
  start: (board, random, size) => stocked(board, random, casksOf(new Random(0), size)),
};

interface Cask {
  readonly name: string;
  readonly light: boolean;
}

function casksOf(random: Random, size: number): Cask[] {
  return freshNames(random, 'c', size).map((name, i) => ({ name, light: i === 0 || (i > 1 && random.chance(0.5)) }));
}

function stocked(board: Board, random: Random, casks: readonly Cask[]): Scene {
  for (const { name } of casks) {
    board.add('cask', name, random.pick(['oak', 'chestnut']));
    if (random.chance(0.5)) board.add('upright', name);
    if (random.chance(0.3)) board.add('shelved', name);
  }
  const light = new Set(casks.filter((cask) => cask.light).map(({ name }) => name));
  return {
    rules: {
      shelve: (cask) => light.has(cask) && board.add('shelved', cask),
      unshelve: (cask) => light.has(cask) && board.remove('shelved', cask),
      turn: (cask) => light.has(cask) && board.toggle('upright', cask),
      roll: (cask) => light.has(cask) && board.toggle('outside', cask),
    },
  };
}
