import { freshNames, type Design } from './design.js';

const SHAKE_WORKS = 0.75;

/** Stochastic, with rewards and no goal: ripe fruit mostly falls when its tree is shaken, and sells from the basket. */
export const orchard: Design = {
  name: 'orchard',
  size: 3,
  patience: 10,
  chances: [SHAKE_WORKS],
  predicates: {
    tree: ['tree'],
    hangs: ['fruit', 'tree'],
    ripe: ['fruit'],
    fallen: ['fruit'],
    in_basket: ['fruit'],
  },
  actions: { water: ['tree'], shake: ['tree'], gather: ['fruit'], sell: [] },
  start(board, random, size) {
    const trees = freshNames(random, 't', size);
    for (const tree of trees) board.add('tree', tree);
    for (const fruit of freshNames(random, 'f', 2 * size)) {
      board.add('hangs', fruit, random.pick(trees));
      if (random.chance(0.4)) board.add('ripe', fruit);
    }
    return {
      rules: {
        water: (tree) => board.all('hangs', '?', tree).forEach((fruit) => board.add('ripe', fruit)),
        shake(tree) {
          if (!random.chance(SHAKE_WORKS)) return;
          for (const fruit of board.all('hangs', '?', tree).filter((each) => board.has('ripe', each))) {
            board.remove('hangs', fruit, tree);
            board.add('fallen', fruit);
          }
        },
        gather: (fruit) =>
          !board.one('in_basket', '?') && board.remove('fallen', fruit) && board.add('in_basket', fruit),
        sell() {
          const fruit = board.one('in_basket', '?');
          return fruit && board.remove('in_basket', fruit) && board.remove('ripe', fruit) ? 1 : 0;
        },
      },
    };
  },
};
