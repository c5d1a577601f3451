import { freshNames, type Design, type Statement } from './design.js';

const DRIVES = 2;
/** Of the drives that are not crossed. Each of the others lacks one link, so no part of a drive tells much alone. */
const WHOLE = 0.6;

/**
 * Needs a concept from the graph, since no path of facts tells it: a machine runs if one of its belts leads to a motor
 * that closes a loop, from a battery through a fuse and back to the same battery.
 */
export const workshop: Design = {
  name: 'workshop',
  size: 3,
  patience: 5,
  predicates: {
    machine: ['machine'],
    belt: ['machine', 'motor'],
    lead: ['motor', 'fuse'],
    guards: ['fuse', 'battery'],
    feeds: ['battery', 'motor'],
    running: ['machine'],
    tested: ['machine'],
  },
  actions: { start: ['machine'], stop: ['machine'], test: ['machine'] },
  start(board, random, size) {
    const machines = freshNames(random, 'm', size);
    for (const machine of machines) {
      board.add('machine', machine);
      const [motors, fuses, batteries] = ['o', 'f', 'b'].map((stem) => freshNames(random, stem, DRIVES));
      const isCrossed = random.chance(0.4);
      motors.forEach((motor, i) => {
        const loop: Statement[] = [
          ['belt', machine, motor],
          ['lead', motor, fuses[i]],
          ['guards', fuses[i], batteries[i]],
          ['feeds', batteries[i], motors[isCrossed ? (i + 1) % DRIVES : i]],
        ];
        const missing = isCrossed || random.chance(WHOLE) ? undefined : random.pick(loop);
        for (const link of loop) if (link !== missing) board.add(...link);
      });
    }
    const closesLoop = (motor: string): boolean =>
      board
        .all('lead', motor, '?')
        .flatMap((fuse) => board.all('guards', fuse, '?'))
        .some((battery) => board.has('feeds', battery, motor));
    const isPowered = (machine: string): boolean => board.all('belt', machine, '?').some(closesLoop);
    return {
      rules: {
        start: (machine) => isPowered(machine) && board.add('running', machine),
        stop: (machine) => board.remove('running', machine),
        test: (machine) => isPowered(machine) && board.toggle('tested', machine),
      },
    };
  },
};
