import { freshNames, type Design } from './design.js';

/**
 * Two substances that are poured together react as the episode's
 * recipes say, but only in a warm vessel. Heat passes inwards through vessels that stand in one another, unless lagged.
 */
export const laboratory: Design = {
  name: 'laboratory',
  size: 5,
  patience: 6,
  predicates: {
    vessel: ['vessel', '#wall'],
    within: ['vessel', 'vessel'],
    warm: ['vessel'],
    holds: ['vessel', 'substance'],
    makes: ['substance', 'substance', 'substance'],
  },
  actions: { dose: ['vessel', 'substance'], rinse: ['vessel'], heat: ['vessel'], cool: ['vessel'] },
  start(board, random, size) {
    const [vessels, substances] = [freshNames(random, 'v', size), freshNames(random, 's', 3)];
    vessels.forEach((vessel, i) => {
      board.add('vessel', vessel, random.chance(0.2) ? 'lagged' : 'glass');
      if (i > 0 && random.chance(0.85)) board.add('within', vessel, vessels[i - 1]);
      if (random.chance(0.5)) board.add('holds', vessel, random.pick(substances));
    });
    for (const held of substances) {
      const [added, product] = random.shuffled(substances.filter((other) => other !== held));
      board.add('makes', held, added, product);
    }
    const heat = (vessel: string): void => {
      board.add('warm', vessel);
      board
        .all('within', '?', vessel)
        .filter((inner) => board.has('vessel', inner, 'glass'))
        .forEach(heat);
    };
    return {
      rules: {
        heat,
        cool: (vessel) => board.remove('warm', vessel),
        rinse: (vessel) => board.all('holds', vessel, '?').forEach((held) => board.remove('holds', vessel, held)),
        dose(vessel, added) {
          const held = board.one('holds', vessel, '?');
          const product = held ? board.has('warm', vessel) && board.one('makes', held, added, '?') : added;
          if (!product) return;
          if (held) board.remove('holds', vessel, held);
          board.add('holds', vessel, product);
        },
      },
    };
  },
};
