// A world in the same process, learned through the library.
//   node examples/garden.mjs
// A seed flowers when it is watered, but only in soil. The world gives a goal and no reward.
import { act, discover } from 'wundt';

let pots, steps;

const facts = () =>
  pots.flatMap(({ name, filling, stage }) => [['pot', name, filling], ...(stage ? [[stage, name]] : [])]);

/** @type {import('wundt').World} */
const garden = {
  describe: () => ({
    protocol: 1,
    name: 'garden',
    predicates: { pot: ['pot', '#filling'], sown: ['pot'], flowering: ['pot'] },
    actions: { sow: ['pot'], water: ['pot'], empty: ['pot'] },
  }),
  reset(seed) {
    pots = ['soil', 'soil', 'gravel'].map((filling, i) => ({ name: `pot_${seed}_${(seed + i) % 3}`, filling }));
    steps = 0;
    return { facts: facts(), goal: [['flowering', pots[0].name]] };
  },
  step([action, name]) {
    const pot = pots.find((each) => each.name === name);
    if (action === 'sow') pot.stage ??= 'sown';
    if (action === 'water' && pot.stage === 'sown' && pot.filling === 'soil') pot.stage = 'flowering';
    if (action === 'empty') pot.stage = undefined;
    return { facts: facts(), terminated: false, truncated: ++steps >= 30 };
  },
};

const run = await discover(garden, { seed: 1 });
console.log(run.account);
console.log(await act(run, garden));
