// Tells misperception from change: the likeliest course of states, given the laws and what was seen (Viterbi, by beam).
import type { Simulator } from '../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import type { Change } from '../laws/changes.js';

/** A true fact is missed about once in twenty looks, and a given false one is seen far more rarely. */
const MISSED_BITS = 4.5;
const PHANTOM_BITS = 8;
/** Changes that the laws did not foresee come together, so the first costs the most. */
const FIRST_SURPRISE_BITS = 8;
const NEXT_SURPRISE_BITS = 1.5;
const BEAM = 5;
const MOST_DOUBTS = 8;

/** One reading of an episode so far, from its latest state backwards. */
export interface Course {
  readonly state: State;
  readonly bits: number;
  readonly earlier?: Course;
}

/** The readings of a first look. Without a state before it, only the next look can cast doubt on it. */
export function firstCourses(seen: State, next?: State): Course[] {
  const doubts = next ? differences(seen, next) : [];
  return best(
    variants(doubts, []).map((changes) => {
      const state = applied(seen, changes);
      return { state, bits: misperceptionBits(state, seen) };
    }),
    MOST_DOUBTS * BEAM,
  );
}

/** The readings one step on. The look after that, if there is one, suggests which differences are real. */
export function advance(
  courses: readonly Course[],
  simulator: Simulator,
  action: Atom,
  seen: State,
  next?: State,
): Course[] {
  return best(
    courses.flatMap((earlier) =>
      simulator.prospects(earlier.state, action).flatMap(({ probability, state: expected }) => {
        const doubts = differences(expected, seen);
        const lasting = doubts.filter(({ added, atom }) => next?.has(atom) === added);
        const sum = (changes: readonly Change[]): number =>
          changes.reduce((bits, change) => bits + bitsToIgnore(change), 0);
        const bits = earlier.bits - Math.log2(probability) + sum(doubts);
        return variants(doubts, lasting).map((changes) => ({
          bits:
            bits -
            sum(changes) +
            (changes.length > 0 ? FIRST_SURPRISE_BITS + NEXT_SURPRISE_BITS * (changes.length - 1) : 0),
          get state(): State {
            return applied(expected, changes);
          },
          earlier,
        }));
      }),
    ),
    BEAM,
  );
}

export function statesOf(course: Course, most = Infinity): State[] {
  const states: State[] = [];
  for (let at: Course | undefined = course; at && states.length < most; at = at.earlier) states.push(at.state);
  return states.reverse();
}

function differences(believed: State, seen: State): Change[] {
  return [
    ...seen.minus(believed).map((atom) => ({ added: true, atom })),
    ...believed.minus(seen).map((atom) => ({ added: false, atom })),
  ];
}

/** The sets of differences worth taking for real: none, all, those that last, and each of these give or take one. */
function variants(doubts: readonly Change[], lasting: readonly Change[]): (readonly Change[])[] {
  const few = [...new Set([...lasting, ...doubts])].slice(0, MOST_DOUBTS);
  const toggled = (set: readonly Change[]): (readonly Change[])[] => [
    set,
    ...few.map((one) => (set.includes(one) ? set.filter((other) => other !== one) : [...set, one])),
  ];
  const all = [[], lasting, doubts].flatMap(toggled);
  return [
    ...new Map(all.map((set) => [set.reduce((sum, { atom }) => sum + (atomHash(atom) % 2 ** 40), 0), set])).values(),
  ];
}

function applied(state: State, changes: readonly Change[]): State {
  const atoms = (added: boolean): Atom[] => changes.filter((change) => change.added === added).map(({ atom }) => atom);
  return state.changed(atoms(true), atoms(false));
}

function bitsToIgnore({ added }: Change): number {
  return added ? PHANTOM_BITS : MISSED_BITS;
}

function misperceptionBits(state: State, seen: State): number {
  return differences(state, seen).reduce((bits, change) => bits + bitsToIgnore(change), 0);
}

function best(courses: Course[], count: number): Course[] {
  const kept = new Map<number, Course>();
  for (const course of courses.sort((a, b) => a.bits - b.bits)) {
    if (kept.size === count) break;
    const { state, bits, earlier } = course;
    if (!kept.has(state.hash)) kept.set(state.hash, { state, bits, earlier });
  }
  return [...kept.values()];
}
