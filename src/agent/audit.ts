// What running a theory over the record showed. It is plain data, and is saved with the theory.

/** Something that the theory does not explain, or that the record leaves undecided. */
export interface Finding {
  readonly kind:
    | 'change'
    | 'approximation'
    | 'unpredictable'
    | 'action'
    | 'reward'
    | 'chance'
    | 'hidden'
    | 'misperception'
    | 'untested'
    | 'search'
    | 'guard'
    | 'play'
    | 'world';
  readonly text: string;
  /** Whether it keeps a run from counting as converged. */
  readonly stalls: boolean;
}

/** Counts of steps. Each was predicted from what came before it. */
export interface Accuracy {
  readonly steps: number;
  /** The likeliest next state was the true one, within the noise of its readings. */
  readonly right: number;
  /** The true one had some chance. */
  readonly allowed: number;
  /** Those that changed a fact, since "nothing happens" is often easy to get right. */
  readonly changing: number;
  readonly changingRight: number;
  /** The reward and the ending were as predicted. */
  readonly rewardsRight: number;
  readonly columns: readonly ColumnAccuracy[];
}

/** Of one predicate, which in a table is a column. */
export interface ColumnAccuracy {
  readonly name: string;
  readonly right: number;
  /** The steps in which predicting no change is right. */
  readonly unchanged: number;
  /** How far a reading may be off and count as right, if it is noisy. */
  readonly noise?: number;
}

export interface Audit extends Accuracy {
  /** The steps on record. */
  readonly recorded: number;
  /** Whether only a fair sample of them was audited. */
  readonly isSample: boolean;
  readonly open: readonly Finding[];
}

export function accuracyIn(audit: Audit): Omit<Audit, 'open'> {
  const { open: _, ...accuracy } = audit;
  return accuracy;
}
