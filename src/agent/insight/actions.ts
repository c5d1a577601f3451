import { tuplesOf } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Atom } from '../../planning/state.js';
import type { Outlook } from './faculty.js';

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
