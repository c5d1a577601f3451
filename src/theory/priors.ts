// What the agent believes before any evidence, in bits. These decide which theory wins. The price of a clause is in
// logic/bits.ts, and each search keeps its own limits of work.

// What a theory leaves unexplained.

/** How readily the evidence is doubted. */
export interface Prices {
  /** For each change that no law explains. */
  readonly unexplained: number;
  /** For saying that a law holds only at some rate. */
  readonly chance: number;
  /** The share of cases in which an effect may fail and still count as coming with another. */
  readonly slack: number;
  /** The steps that a law must explain. */
  readonly leastCases: number;
  /** Whether chance is proven. */
  readonly isChancy?: boolean;
  /** Paid once, if any law has a rate. */
  readonly surcharge?: number;
}

/** Where perception is sound, even one change is worth a law, and chance is the last resort. */
export const EXACT: Prices = { unexplained: 96, chance: 64, slack: 0, leastCases: 1 };
/** Once the same action in the same state has had two outcomes. */
export const CHANCY: Prices = { unexplained: 48, chance: 8, slack: 0, leastCases: 1, isChancy: true };
/** Where facts are misperceived. */
export const NOISY: Prices = { unexplained: 10, chance: 48, slack: 0.2, leastCases: 3 };
/** Where the facts are sound, but a threshold on a noisy reading may put a step on the wrong side. */
export const BLURRED: Prices = { unexplained: 24, chance: 32, slack: 0.05, leastCases: 2 };
/** Where many things move about, and among so many tests a law with a case or two is luck. */
export const CROWDED: Prices = { unexplained: 16, chance: 16, slack: 0, leastCases: 3, isChancy: true };

/** Each time that an action went the same way in the same state speaks against chance. */
export const AGREEMENT = { bits: 2, most: 96 };
/** What it takes to state one number, and so the least that an unexplained change costs. */
export const VALUE_BITS = 10;
/** What a change that is explained is worth when rival laws are compared. */
export const CHANGE_BITS = 16;

// What is hard to believe.

/** The best of many proposals saves a few bits by luck alone. */
export const LUCK_BITS = 6;
/** An account that is this many times as long as its rival will not be the shorter for more evidence. */
export const CLEAR_MARGIN = 1.25;
/** A change of the rules, before its step is named, since it is rare and makes the agent forget. */
export const RULE_CHANGE_BITS = 10;
/** About what it takes to say that one change came, and to which thing. A law is believed once its cases have paid for it. */
export const CASE_BITS = 4;
/** About four goals. Laws of one effect that say more of other things are seldom the world's own. */
export const FAR_FETCHED_BITS = 30;

// Which of two bodies is the likelier.

/** The share of its bits that a literal costs when another law of the action has it, since it will be folded. */
export const FAMILIAR = 0.6;
/** An action with several arguments tends to name all that it needs, so a literal about none of them is suspect. */
export const ASIDE_BITS = 5;
/** A fact from after the action is asked for through one more goal, which names the action and the fact. */
export const NEXT_BITS = 7;
/** The rest break ties: towards the name of one thing, */
export const MANY_BITS = 2;
/** the literal that says more, */
export const OPEN_ARGUMENT_BITS = 1;
/** the one about the action's own arguments, */
export const FOUND_ARGUMENT_BITS = 0.5;

/** and the rarer fact, since plans by it are safe, and a near miss tests it. */
export const BREADTH_BITS = 0.25;

// Formulas.

export const FORMULA_BITS = { variable: 2, operator: 4, whole: 4, fraction: 8, part: 1 };
/** For comparing the size of a difference. */
export const ABSOLUTE_BITS = 2;

// Slips of the senses.

/** A true fact is missed about once in twenty looks, and a given false one is seen more rarely. */
export const MISSED_BITS = 4.5;
export const PHANTOM_BITS = 7;
/** A false fact that differs from a missed one in one argument is the same slip, and only that argument costs more. */
export const MISTAKEN_BITS = 2;
/** A change that the laws did not foresee: any at all, then each fact, less if it is about an argument of the action. */
export const SURPRISE_BITS = { any: 3, near: 3.5, far: 5 };
