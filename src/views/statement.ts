import type { Names } from '../agent/vocabulary.js';

/** One part of a theory, for people. */
export interface Statement {
  readonly kind: 'concept' | 'law' | 'payoff' | 'state' | 'skill';
  /** As it stands in theory.pl. */
  readonly code: string;
  /** A concept's name appears in it letter for letter. */
  readonly sentence: string;
  readonly evidence?: string;
  /** The key outlasts any renaming. */
  readonly concept?: {
    readonly key: string;
    readonly name: string;
    readonly arity: number;
    readonly sorts?: readonly string[];
  };
}

/** In the order in which the kinds are listed. */
export const TITLES: Record<Statement['kind'], string> = {
  concept: 'Concepts',
  law: 'Laws',
  payoff: 'Rewards',
  state: 'States',
  skill: 'Skills',
};

/** The names that a user chose for concepts, by key. */
export type Renaming = Readonly<Record<string, string>>;

/** A free name for each concept, by its key. Those that the user chose are handed out first. */
export function namesFor(
  concepts: readonly NonNullable<Statement['concept']>[],
  renaming: Renaming,
  names: Names,
): Map<string, string> {
  const isChosen = ({ key }: { key: string }): boolean => Object.hasOwn(renaming, key);
  return new Map([
    ...concepts.filter(isChosen).map(({ key, arity }) => [key, names.fresh(renaming[key], arity)] as const),
    ...concepts
      .filter((each) => !isChosen(each))
      .map(({ key, name, arity }) => [key, names.fresh(name, arity)] as const),
  ]);
}
