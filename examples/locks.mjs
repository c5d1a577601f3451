// A world as a program: one JSON line in, one JSON line out.
//   wundt discover --exec 'node examples/locks.mjs'
// A door opens with the key of its own metal. The hand holds one key, and every episode has new names.
import { createInterface } from 'node:readline';

const METALS = ['brass', 'iron', 'silver'];
let keys, door, held, steps;

const facts = () => [
  ['door', door.name, door.metal],
  ...keys.map(({ name, metal }) => ['key', name, metal]),
  ...(held ? [['holding', held.name]] : []),
  ...(door.open ? [['open', door.name]] : []),
];

const answer = {
  describe: () => ({
    protocol: 1,
    name: 'locks',
    predicates: { door: ['door', '#metal'], key: ['key', '#metal'], holding: ['key'], open: ['door'] },
    actions: { take: ['key'], drop: [], unlock: ['door'] },
  }),
  reset({ seed }) {
    keys = METALS.map((metal, i) => ({ name: `key_${seed}_${(seed + i) % 3}`, metal }));
    door = { name: `door_${seed}`, metal: METALS[Math.floor(seed / 7) % 3], open: false };
    [held, steps] = [undefined, 0];
    return { facts: facts() };
  },
  step({ action: [name, target] }) {
    if (name === 'take') held ??= keys.find((key) => key.name === target);
    if (name === 'drop') held = undefined;
    if (name === 'unlock') door.open = held?.metal === door.metal;
    return { facts: facts(), reward: door.open ? 10 : 0, terminated: door.open, truncated: ++steps >= 30 };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(answer[request.op]?.(request) ?? { error: `no op ${request.op}` }));
}
