import { freshNames, type Design } from './design.js';

/** Needs symmetric recursion: water spreads through pipes either way, though each pipe is reported one way only. */
export const pipes: Design = {
  name: 'pipes',
  size: 7,
  patience: 3,
  predicates: { tank: ['tank'], pipe: ['tank', 'tank'], full: ['tank'] },
  actions: { fill: ['tank'], drain: ['tank'], bail: ['tank'] },
  start(board, random, size) {
    const tanks = freshNames(random, 't', size);
    tanks.forEach((tank, i) => {
      board.add('tank', tank);
      if (random.chance(0.5)) board.add('full', tank);
      if (i === 0 || random.chance(0.25)) return;
      const [from, to] = random.shuffled([tank, tanks[Math.max(0, i - 1 - random.int(2))]]);
      board.add('pipe', from, to);
    });
    const network = (start: string): string[] => {
      const found = new Set([start]);
      for (const tank of found) {
        for (const next of [...board.all('pipe', tank, '?'), ...board.all('pipe', '?', tank)]) found.add(next);
      }
      return [...found];
    };
    return {
      goal: tanks.map((tank) => ['full', tank]),
      rules: {
        fill: (start) => network(start).forEach((tank) => board.add('full', tank)),
        drain: (start) => network(start).forEach((tank) => board.remove('full', tank)),
        bail: (tank) => board.remove('full', tank),
      },
    };
  },
};
