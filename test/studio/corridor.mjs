// A world for the studio's tests: four cells in a row, from the first of which the third is to be reached.
import { createInterface } from 'node:readline';

let cells, here, steps;

const facts = () => [
  ['at', cells[here]],
  ['door', cells[2]],
  ...cells.slice(1).flatMap((cell, i) => [
    ['next', cells[i], 'east', cell],
    ['next', cell, 'west', cells[i]],
  ]),
];

const answers = {
  describe: () => ({
    protocol: 1,
    name: 'corridor',
    predicates: { at: ['cell'], door: ['cell'], next: ['cell', '#way', 'cell'] },
    actions: { east: [], west: [] },
  }),
  reset({ seed }) {
    [cells, here, steps] = [[1, 2, 3, 4].map((n) => `c${n}_${seed.toString(36)}`), 0, 0];
    return { facts: facts(), goal: [['at', cells[2]]] };
  },
  step({ action: [way] }) {
    here = Math.max(0, here + (way === 'east' ? 1 : -1));
    return { facts: facts(), truncated: ++steps === 20 };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(answers[request.op](request)));
}
