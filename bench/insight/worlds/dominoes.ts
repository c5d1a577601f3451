import { freshNames, type Design } from './design.js';

/** Needs guarded recursion: a fall runs down the row, and stops before a domino that is braced or lies already. */
export const dominoes: Design = {
  name: 'dominoes',
  size: 7,
  patience: 4,
  predicates: { faces: ['domino', 'domino'], standing: ['domino'], braced: ['domino'] },
  actions: { tip: ['domino'], raise: ['domino'], brace: ['domino'], unbrace: ['domino'] },
  start(board, random, size) {
    const row = freshNames(random, 'd', size);
    row.forEach((domino, i) => {
      if (i > 0) board.add('faces', row[i - 1], domino);
      if (random.chance(0.9)) board.add('standing', domino);
      if (board.has('standing', domino) && random.chance(0.15)) board.add('braced', domino);
    });
    const tip = (domino: string): void => {
      if (!board.has('braced', domino) && board.remove('standing', domino))
        board.all('faces', domino, '?').forEach(tip);
    };
    return {
      rules: {
        tip,
        raise: (domino) => board.add('standing', domino),
        brace: (domino) => board.has('standing', domino) && board.add('braced', domino),
        unbrace: (domino) => board.remove('braced', domino),
      },
    };
  },
};
