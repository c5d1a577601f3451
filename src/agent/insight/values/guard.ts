import type { Features } from './features.js';
import type { Sight } from './sights.js';
import { commonTo, featuresOf, type Trial } from './trials.js';

/**
 * The features without which one kind of move is not expected to win, or nothing if it never has. Wins are too rare to
 * judge by bits, so this starts from what they all had in common. A relation among that is presumed to matter, and an
 * attribute only if it is needed to rule out a failure.
 */
export function guardOf(trials: readonly Trial[], sights: readonly Sight[], features: Features): number[] | undefined {
  const wins = trials.filter(({ transition }) => transition.wins);
  if (wins.length === 0) return undefined;
  const common = commonTo(wins).sort((a, b) => features.size(a) - features.size(b) || a - b);
  const varies = (id: number): boolean =>
    features.all[id].argument === undefined
      ? sights.some((sight) => !featuresOf(sight).has(id))
      : trials.some(({ before }) => !before.has(id));
  const holds = (id: number, sight: Sight): boolean => featuresOf(sight).has(features.plainOf(id));
  const guard = common.filter((id) => features.isRelation(id) && varies(id));
  const failures = (): Trial[] =>
    trials.filter(({ transition, before }) => !transition.wins && guard.every((id) => before.has(id)));
  const within = (): Sight[] => sights.filter((sight) => guard.every((id) => holds(id, sight)));
  const extent = (id: number): number => within().filter((sight) => holds(id, sight)).length;

  // With no failure to go by, whatever was always so of the things involved may matter too.
  if (failures().length === 0)
    return [...guard, ...common.filter((id) => features.isAnchored(id) && extent(id) < within().length)];
  for (;;) {
    const left = failures();
    const excluded = common.map((id) => left.filter(({ before }) => !before.has(id)).length);
    const most = Math.max(0, ...excluded);
    if (most === 0) return guard;
    const candidates = common.filter((_, i) => excluded[i] === most);
    // Of equally good features, one about a thing in some relation; then the most general, which acting on will put right.
    const [chosen] = candidates.toSorted(
      (a, b) => Number(features.isAnchored(b)) - Number(features.isAnchored(a)) || extent(b) - extent(a),
    );
    const simplest = candidates.find((id) => within().every((sight) => holds(id, sight) === holds(chosen, sight)));
    guard.push(simplest!);
  }
}
