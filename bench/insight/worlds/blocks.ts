import { freshNames, type Design } from './design.js';

/** Needs negation: only `on` is seen, yet a block must be clear. What is set on a pyramid slides to the table. */
export const blocks: Design = {
  name: 'blocks',
  size: 4,
  patience: 15,
  predicates: { block: ['block', '#form', '#tint'], on: ['block', 'block'], on_table: ['block'], held: ['block'] },
  actions: { lift: ['block'], stack: ['block'], drop: [] },
  start(board, random, size) {
    const names = freshNames(random, 'b', size);
    const cubes = names.filter((_, i) => i % 4 !== 0);
    const isClear = (block: string): boolean => !board.has('held', block) && !board.one('on', '?', block);
    const setDown = (block: string, base?: string): void => {
      board.remove('held', block);
      if (base && cubes.includes(base)) board.add('on', block, base);
      else board.add('on_table', block);
    };
    for (const block of random.shuffled(names)) {
      setDown(block, random.chance(0.6) ? board.all('block', '?', 'cube').find(isClear) : undefined);
      board.add('block', block, cubes.includes(block) ? 'cube' : 'pyramid', random.pick(['oak', 'ash', 'elm']));
    }
    const tower = [names[0], ...cubes];
    return {
      goal: cubes.map((base, i) => ['on', tower[i], base]),
      rules: {
        lift(block) {
          if (board.one('held', '?') || !isClear(block)) return;
          if (!board.remove('on_table', block)) board.remove('on', block, board.one('on', block, '?')!);
          board.add('held', block);
        },
        stack(base) {
          const block = board.one('held', '?');
          if (block && isClear(base)) setDown(block, base);
        },
        drop: () => board.all('held', '?').forEach((block) => setDown(block)),
      },
    };
  },
};
