// Small worlds of random relational laws, with no meaning, for tests that must hold of whatever is learned.
import type { Fact } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import type { SymbolicWorld } from '../insight/worlds/design.js';
import { worldOf } from './generate.js';
import { fact, not, type Law, type Pattern } from './laws.js';
import { KINDS } from './traits.js';

const PREDICATES = { thing: ['thing', '#kind'], power: [], hot: ['thing'], wet: ['thing'], tied: ['thing', 'thing'] };
const ACTIONS: readonly Pattern[] = [['flip'], ['rub', 'T'], ['poke', 'T'], ['join', 'T', 'U']];

export function smallWorld(seed: number, { chancy }: { chancy: boolean }): SymbolicWorld {
  const random = new Random(seed);
  const lawOf = (action: Pattern): Law => {
    // A law with a further variable applies to every thing that fits.
    const others = random.chance(0.3) ? ['V'] : [];
    const variables = [...action.slice(1), ...others];
    const literal = (): Pattern => {
      const name = variables.length > 0 ? random.pick(['power', 'hot', 'hot', 'wet', 'wet', 'tied'] as const) : 'power';
      return [name, ...PREDICATES[name].map(() => random.pick(variables))];
    };
    const conditions = Array.from({ length: random.int(3) }, () => {
      const isKind = variables.length > 0 && random.chance(0.2);
      const goal = isKind ? fact('thing', random.pick(variables), random.pick(KINDS)) : fact(...literal());
      return random.chance(0.3) ? not(goal) : goal;
    });
    const effects = Array.from({ length: 1 + random.int(2) }, () => ({
      pattern: literal(),
      isAdded: random.chance(0.55),
    }));
    return {
      action,
      body: [...others.map((variable) => fact('thing', variable, '_')), ...conditions],
      chance: chancy && random.chance(0.7) ? random.pick([0.3, 0.7]) : undefined,
      adds: effects.filter(({ isAdded }) => isAdded).map(({ pattern }) => pattern),
      deletes: effects.filter(({ isAdded }) => !isAdded).map(({ pattern }) => pattern),
      reward: random.chance(0.1) ? 1 : undefined,
    };
  };
  const start = (own: Random, things: readonly string[]): Fact[] => [
    ...things.map((thing): Fact => ['thing', thing, own.pick(KINDS)]),
    ...things
      .flatMap((thing): Fact[] => [
        ['hot', thing],
        ['wet', thing],
        ['tied', thing, own.pick(things)],
      ])
      .filter(() => own.chance(0.5)),
    ...(own.chance(0.5) ? [['power'] as const] : []),
  ];
  const laws = [...ACTIONS, random.pick(ACTIONS)].map(lawOf);
  const draft = { predicates: PREDICATES, laws, early: [], late: [], starts: [start], mysteries: [], traits: [] };
  return worldOf(`small_${seed}`, draft, 'learning');
}
