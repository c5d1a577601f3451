// Tells misperception from change: the likeliest course of states, given the laws and what was seen (Viterbi, by beam).
import { sumBy } from '../../logic/sums.js';
import type { Simulator } from '../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import { differences, type Change } from '../laws/changes.js';
import { MISSED_BITS, MISTAKEN_BITS, PHANTOM_BITS, SURPRISE_BITS } from '../priors.js';

const BEAM = 8;
/** Every subset of so few doubts is tried. */
const FEW_DOUBTS = 4;
const MOST_DOUBTS = 8;

/** One reading of an episode so far, from its latest state backwards. */
export interface Course {
  readonly state: State;
  readonly bits: number;
  readonly earlier?: Course;
}

/** A course before its state is made, and the bits that the next look will add to it. */
interface Sketch extends Omit<Course, 'state'> {
  readonly base: State;
  readonly changes: readonly Change[];
  readonly pending: number;
}

/** The readings of a first look. Without a state before it, only later looks can cast doubt on it. */
export function firstCourses(seen: State, [next, third]: readonly State[]): Course[] {
  const doubts = next ? differences(seen, next) : [];
  const lasting = doubts.filter(({ added, atom }) => third?.has(atom) === added);
  const sketches = variants(doubts, lasting).map((changes) => ({
    base: seen,
    changes,
    bits: bitsToIgnore(changes.map(({ added, atom }) => ({ added: !added, atom }))),
    pending: 0,
  }));
  return best(sketches, sketches.length);
}

/** The readings one step on. The look after that, if there is one, suggests which differences are real. */
export function advance(
  courses: readonly Course[],
  simulator: Simulator,
  action: Atom,
  seen: State,
  next?: State,
): Course[] {
  const sketches = courses.flatMap((earlier) =>
    simulator.prospects(earlier.state, action).flatMap(({ probability, state: base }) => {
      const doubts = differences(base, seen);
      const lasting = doubts.filter(({ added, atom }) => next?.has(atom) === added);
      return variants(doubts, lasting).map((changes): Sketch => {
        const ignored = doubts.filter((doubt) => !changes.includes(doubt));
        const surprise =
          Math.sign(changes.length) * SURPRISE_BITS.any +
          sumBy(
            changes,
            ({ atom }) => SURPRISE_BITS[atom.row.some((symbol) => action.row.includes(symbol)) ? 'near' : 'far'],
          );
        const pending = bitsToIgnore(ignored.filter((doubt) => lasting.includes(doubt)));
        return {
          base,
          changes,
          earlier,
          pending,
          bits: earlier.bits - Math.log2(probability) + surprise + bitsToIgnore(ignored),
        };
      });
    }),
  );
  return best(sketches, BEAM);
}

/** The likeliest course of a whole episode. Action `t` led from look `t` to the next. */
export function likeliestStates(looks: readonly State[], actions: readonly Atom[], simulator: Simulator): State[] {
  const last = actions.reduce(
    (courses, action, time) => advance(courses, simulator, action, looks[time + 1], looks[time + 2]),
    firstCourses(looks[0], looks.slice(1, 3)),
  );
  return statesOf(last[0]);
}

export function statesOf(course: Course, most = Infinity): State[] {
  const states: State[] = [];
  for (let at: Course | undefined = course; at && states.length < most; at = at.earlier) states.push(at.state);
  return states.reverse();
}

/** The sets of differences worth taking for real. Of many: none, all, those that last, and each of these give or take one. */
function variants(doubts: readonly Change[], lasting: readonly Change[]): (readonly Change[])[] {
  if (doubts.length <= FEW_DOUBTS)
    return doubts.reduce<Change[][]>((sets, one) => sets.flatMap((set) => [set, [...set, one]]), [[]]);
  const few = [...new Set([...lasting, ...doubts])].slice(0, MOST_DOUBTS);
  const toggled = (set: readonly Change[]): (readonly Change[])[] => [
    set,
    ...few.map((one) => (set.includes(one) ? set.filter((other) => other !== one) : [...set, one])),
  ];
  const all = [[], lasting, doubts].flatMap(toggled);
  return [...new Map(all.map((set) => [sumBy(set, ({ atom }) => atomHash(atom) % 2 ** 40), set])).values()];
}

function bitsToIgnore(doubts: readonly Change[]): number {
  const isMistakenFor = (seen: Atom, { added, atom }: Change): boolean =>
    !added && atom.predicate === seen.predicate && atom.row.filter((symbol, i) => symbol !== seen.row[i]).length === 1;
  return sumBy(doubts, ({ added, atom }) =>
    !added ? MISSED_BITS : doubts.some((other) => isMistakenFor(atom, other)) ? MISTAKEN_BITS : PHANTOM_BITS,
  );
}

function best(sketches: Sketch[], count: number): Course[] {
  const kept = new Map<number, Course>();
  for (const { base, changes, bits, earlier } of sketches.sort((a, b) => a.bits + a.pending - b.bits - b.pending)) {
    if (kept.size === count) break;
    const atoms = (added: boolean): Atom[] =>
      changes.filter((change) => change.added === added).map(({ atom }) => atom);
    const state = base.changed(atoms(true), atoms(false));
    if (bits < (kept.get(state.hash)?.bits ?? Infinity)) kept.set(state.hash, { state, bits, earlier });
  }
  return [...kept.values()];
}
