import { freshNames, type Design, type Statement } from './design.js';

/** Most machines are whole, and each of the others lacks one link, so no part of the chain tells much alone. */
const WHOLE = 0.6;

/** Needs a concept from the graph: a machine runs if a belt joins it to a motor whose cable leads to a live socket. */
export const workshop: Design = {
  name: 'workshop',
  size: 3,
  patience: 5,
  predicates: {
    machine: ['machine'],
    belt: ['machine', 'belt'],
    pulley: ['belt', 'motor'],
    cable: ['motor', 'plug'],
    plugged: ['plug', 'socket'],
    live: ['socket'],
    running: ['machine'],
    tested: ['machine'],
  },
  actions: { start: ['machine'], stop: ['machine'], test: ['machine'], switch: ['socket'] },
  start(board, random, size) {
    const [machines, belts, motors, plugs, sockets] = ['m', 'b', 'o', 'p', 's'].map((stem) =>
      freshNames(random, stem, size),
    );
    const chains = machines.map((machine, i): Statement[] => [
      ['belt', machine, belts[i]],
      ['pulley', belts[i], motors[i]],
      ['cable', motors[i], plugs[i]],
      ['plugged', plugs[i], sockets[i]],
      ['live', sockets[i]],
    ]);
    chains.forEach((chain, i) => {
      board.add('machine', machines[i]);
      const missing = random.chance(WHOLE) ? undefined : random.pick(chain);
      for (const link of chain) if (link !== missing) board.add(...link);
    });
    const isPowered = (machine: string): boolean =>
      chains[machines.indexOf(machine)].every((link) => board.has(...link));
    return {
      rules: {
        start: (machine) => isPowered(machine) && board.add('running', machine),
        stop: (machine) => board.remove('running', machine),
        test: (machine) => isPowered(machine) && board.toggle('tested', machine),
        switch: (socket) => board.toggle('live', socket),
      },
    };
  },
};
