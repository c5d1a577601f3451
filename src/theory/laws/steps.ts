// Which steps of the evidence the law learner reads, and what changed in each.
import { cheapestFew, grouped, spread } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { PROCESS } from '../../planning/model.js';
import { atomHash } from '../../planning/state.js';
import { type Shift, shiftsIn, watchesFor } from '../quantities/shifts.js';
import { Showing } from './changes.js';
import type { Step } from './effect.js';
import type { Inquiry } from './inquiry.js';
import { takenIn } from './likelihood.js';

/** The steps that are read. Where many things move at once, they are fewer. */
const [KEPT, MOST_SHIFTS, MOST_CHANGES] = [{ least: 40, most: 600 }, 900, 1800];
/** What a reading of no thing counts for among those shifts, since it needs no table of things. */
const KEYLESS_SHARE = 0.4;
/** The room for steps that the laws have missed, beside that for others with a change. */
const MISSED_SHARE = 0.35;
/** What a step that was kept for how it went counts for in a rate. */
export const PICKED_WEIGHT = 0.1;

/** With the shifts of all quantities, since what else an action brings may depend on where it takes things. */
export function stepsOf(inquiry: Inquiry): { inquiry: Inquiry; steps: Step[]; shifts: Shift[][] } {
  const { evidence, signature, action } = inquiry;
  const watches = watchesFor(inquiry);
  const isAsked = (shift: Shift): boolean => !signature.given?.has(shift.atom.predicate);
  const isOwnPlace = ({ reading: { key, values } }: Shift): boolean =>
    key.length === 0 && values.flat().every(Number.isInteger);
  const all = evidence.map((experience) => {
    const showing = new Showing(experience, signature);
    const shifts = watches
      .flatMap((watch) => shiftsIn(experience, watch))
      .filter(({ atom }) => showing.isInSight(atom));
    const known = inquiry.explained?.get(experience);
    const changes = [...showing.changes().filter(({ atom }) => !known?.has(atomHash(atom))), ...shifts.filter(isAsked)];
    return {
      step: { showing, weight: 1, changes: new Map(changes.map((change) => [atomHash(change.atom), change])) },
      shifts: shifts.filter((shift) => isAsked(shift) || (action !== PROCESS && isOwnPlace(shift))),
    };
  });
  const count = sumBy(
    all.flatMap(({ shifts }) => shifts),
    ({ reading }) => (reading.key.length > 0 ? 1 : KEYLESS_SHARE),
  );

  const [changes, active] = [
    sumBy(all, ({ step }) => step.changes.size),
    all.filter(({ step }) => step.changes.size > 0),
  ];
  const room = Math.min(KEPT.most, (all.length * MOST_SHIFTS) / count, ((1 + active.length) * MOST_CHANGES) / changes);
  const weights = weightedFew(strataOf(all, inquiry), Math.max(KEPT.least, Math.ceil(room)));
  const kept = all.filter((each) => weights.has(each));
  return {
    inquiry: { ...inquiry, evidence: kept.map(({ step }) => step.showing.experience) },
    steps: kept.map((each) => ({
      ...each.step,
      weight: weights.get(each)! * (each.step.showing.experience.isPicked ? PICKED_WEIGHT : 1),
    })),
    shifts: kept.map(({ shifts }) => shifts),
  };
}

interface Stratum<T> {
  readonly members: readonly T[];
  readonly share: number;
}

/** Steps that changed nothing tell most where their action sometimes does. */
function strataOf<T extends { step: Step }>(all: readonly T[], inquiry: Inquiry): Stratum<T>[] {
  const kinds = grouped(all, ({ step }) =>
    step.showing.experience.isMissed ? 'missed' : step.changes.size > 0 ? 'active' : 'idle',
  );
  const [missed, active, idle] = (['missed', 'active', 'idle'] as const).map((kind) => kinds.get(kind) ?? []);
  const actionOf = ({ step }: T): string => takenIn(step.showing.experience, inquiry).predicate;
  const busy = grouped([...missed, ...active], actionOf);
  const quiet = [...grouped(idle, actionOf)].map(([action, members]) => ({
    members,
    share: 1 + Math.sqrt(busy.get(action)?.length ?? 0),
  }));
  const share = sumBy(quiet, (each) => each.share) || 1;
  return [{ members: missed, share: MISSED_SHARE * share }, { members: active, share }, ...quiet];
}

/** So many in all, by the shares as far as the strata allow. Each comes with the number that it stands for. */
function weightedFew<T>(strata: readonly Stratum<T>[], count: number): Map<T, number> {
  const weights = new Map<T, number>();
  let shares = sumBy(strata, ({ share }) => share);
  for (const { members, share } of cheapestFew(strata, Infinity, (each) => each.members.length / each.share)) {
    const some = spread(members, Math.ceil(((count - weights.size) * share) / shares));
    for (const each of some) weights.set(each, members.length / some.length);
    shares -= share;
  }
  return weights;
}
