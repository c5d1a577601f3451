import type { Action } from '../../../src/agent/world.js';
import type { Random } from '../../../src/logic/random.js';
import { freshNames, type Board, type Design, type Scene } from './design.js';

/** Needs a shared condition: whatever is done to a thing, it must be in the robot's room, with the light on. */
export const house: Design = {
  name: 'house',
  size: 3,
  patience: 15,
  predicates: {
    at: ['room'],
    door: ['room', 'room'],
    lit: ['room'],
    in: ['thing', 'room'],
    dusty: ['thing'],
    polished: ['thing'],
    labelled: ['thing'],
  },
  actions: { go: ['room'], flick: [], dust: ['thing'], polish: ['thing'], label: ['thing'], unlabel: ['thing'] },
  start: (board, random, size) => furnished(board, random, size).scene,
};

/** A relative of `house`, with one more chore. It lists the actions on offer. */
export const manor: Design = {
  ...house,
  name: 'manor',
  predicates: { ...house.predicates, wrapped: ['thing'] },
  actions: { ...house.actions, wrap: ['thing'] },
  start(board, random, size) {
    const { scene, things, inSight } = furnished(board, random, size);
    const chores = ['dust', 'polish', 'label', 'unlabel', 'wrap'];
    return {
      goal: [...scene.goal!, ['wrapped', random.pick(things)]],
      rules: { ...scene.rules, wrap: (thing) => inSight(thing) && board.add('wrapped', thing) },
      offered: () => [
        ['flick'],
        ...board.all('door', board.one('at', '?')!, '?').map((room): Action => ['go', room]),
        ...things.flatMap((thing) => chores.map((chore): Action => [chore, thing])),
      ],
    };
  },
};

interface Furnished {
  readonly scene: Scene;
  readonly things: readonly string[];
  readonly inSight: (thing: string) => boolean;
}

function furnished(board: Board, random: Random, size: number): Furnished {
  const [rooms, things] = [freshNames(random, 'r', size), freshNames(random, 't', size + 1)];
  rooms.forEach((room, i) => {
    if (random.chance(0.5)) board.add('lit', room);
    if (i === 0) return;
    const neighbour = rooms[random.int(i)];
    board.add('door', room, neighbour);
    board.add('door', neighbour, room);
  });
  for (const thing of things) {
    board.add('in', thing, random.pick(rooms));
    if (random.chance(0.6)) board.add('dusty', thing);
    if (random.chance(0.4)) board.add('labelled', thing);
  }
  board.add('at', random.pick(rooms));
  const here = (): string => board.one('at', '?')!;
  const inSight = (thing: string): boolean => board.has('in', thing, here()) && board.has('lit', here());
  const scene: Scene = {
    goal: things.map((thing) => ['polished', thing]),
    rules: {
      go: (room) => board.has('door', here(), room) && board.remove('at', here()) && board.add('at', room),
      flick: () => board.toggle('lit', here()),
      dust: (thing) => inSight(thing) && board.remove('dusty', thing),
      polish: (thing) => inSight(thing) && !board.has('dusty', thing) && board.add('polished', thing),
      label: (thing) => inSight(thing) && board.add('labelled', thing),
      unlabel: (thing) => inSight(thing) && board.remove('labelled', thing),
    },
  };
  return { scene, things, inSight };
}
