import { indices, tuplesOf } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import { sumBy } from '../../logic/sums.js';
import type { Firing } from '../../planning/firings.js';
import { type Atom, atomHash, type State } from '../../planning/state.js';
import { isEntity } from '../../theory/laws/signature.js';
import type { Outlook } from './faculty.js';

const IDLE_DRAWS = 8;
const LONGEST_DURATION = 16;

/** Each action with every choice of arguments, unless there are more than `most`. */
export function everyAction(choices: Outlook['choices'], most: number): Atom[] | undefined {
  const count = sumBy([...choices.values()], (args) => args.reduce((n, { length }) => n * length, 1));
  if (count > most) return undefined;
  return [...choices].flatMap(([predicate, args]) => tuplesOf(args).map((row) => ({ predicate, row })));
}

/** One at random, if any is possible. */
export function anyAction({
  offered,
  choices,
  random,
}: Pick<Outlook, 'offered' | 'choices' | 'random'>): Atom | undefined {
  if (offered) return offered.length > 0 ? random.pick(offered) : undefined;
  const possible = [...choices].filter(([, options]) => options.every(({ length }) => length > 0));
  if (possible.length === 0) return undefined;
  const [predicate, options] = random.pick(possible);
  return { predicate, row: options.map((symbols) => random.pick(symbols)) };
}

/** One that only lets time pass, if a few draws find one. */
export function idleAction(state: State, outlook: Outlook): Atom | undefined {
  return indices(IDLE_DRAWS)
    .flatMap(() => anyAction(outlook) ?? [])
    .find((action) => isIdle(action, state, outlook));
}

/** Whether the laws give it nothing to change in the state, and it ends nothing. */
export function isIdle(action: Atom, state: State, { simulator }: Outlook): boolean {
  const changes = ({ added, deleted }: Firing): boolean => added.length > 0 || deleted.some((fact) => state.has(fact));
  return (
    !simulator.firings(state, action).some(changes) &&
    !(simulator.payoff(state, action, state)?.action && simulator.reward(state, action, state).ends)
  );
}

/** A number of steps from 1 up, as likely to lie in any doubling as in another, since nothing tells a world's time scale. */
export function durationOf(random: Random): number {
  return Math.floor(LONGEST_DURATION ** random.between(0, 1));
}

/** Whether it is on offer, or its things are in sight. */
export function isAtHand({ predicate, row }: Atom, { offered, choices, signature }: Outlook): boolean {
  if (offered) return offered.some((each) => atomHash(each) === atomHash({ predicate, row }));
  const isInSight = (sort: string, i: number): boolean =>
    !isEntity(sort) || choices.get(predicate)![i].includes(row[i]);
  return !signature.partial || signature.actions.get(predicate)!.every(isInSight);
}
