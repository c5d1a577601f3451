// The sets of things over which a law may range, as in "for every car", and a scope for each.
import { grouped, spread, takeCheapest } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { PROCESS } from '../../planning/model.js';
import { isShift } from '../quantities/shifts.js';
import type { Change } from './changes.js';
import { countOf } from './conditions.js';
import { bitsOf, type Reference } from './reference.js';
import { changesMadeBy, type Draft } from './draft.js';
import { BESIDE, NEAR, pairsIn, Scope } from './scope.js';
import { isEntity } from './signature.js';
import { isListing } from './table.js';

const RANGES = 2;
const SCATTERED = 6;
/** The share of the steps that must have a change left to explain, for a law about all places to be sought in haste. */
const COMMON = 0.6;
/** Where a step changes a smaller share of some things, it is for other things to name them. */
const BUSY = 0.15;
/** So many laws about the neighbours of things may be one about the places themselves. */
const MANY_LAWS = 8;
/** For each thing that a range names, where its table has numbers and so is dear. */
const SPREAD_BITS = 4;
/** The cases of a scope: the least room for steps that changed nothing, and the most that the others may take. */
const CASES = { idle: 900, active: 6000 };

/** The kinds of change that take more than one effect. */
export function repeatedKinds(drafts: readonly Draft[]): Set<string> {
  const kinds = drafts.flatMap(({ effects }) => effects.map(({ added, predicate }) => `${added}${predicate}`));
  return new Set(kinds.filter((kind, i) => kinds.indexOf(kind) < i));
}

/** Scopes over references that name several things, among them those whose changes the laws explain badly. */
export function rangingFor(plain: Scope, drafts: readonly Draft[], known: readonly Scope[] = []): Scope[] {
  const repeated = repeatedKinds(drafts);
  const isSound = ({ wrong, effects }: Draft): boolean =>
    countOf(wrong) === 0 && effects.every(({ args }) => args.every(({ single }) => single));
  const settled = new Set(drafts.filter(isSound).flatMap(changesMadeBy));
  const isTroubling = (change: Change): boolean =>
    !settled.has(change) || repeated.has(`${change.added}${change.atom.predicate}`);
  const troubles = plain.steps.map(({ changes }) => [...changes.values()].filter(isTroubling));
  const comesInNumbers = troubles.some((changes) =>
    changes.some((a, i) =>
      changes.slice(0, i).some((b) => a.added === b.added && a.atom.predicate === b.atom.predicate),
    ),
  );
  const hasOwnNumbers = troubles.flat().some((change) => isShift(change) && change.reading.key.length > 0);
  // A process has no arguments, so only a range can ask several things of whatever it befalls.
  const named = new Set(drafts.flatMap(changesMadeBy));
  const strays = plain.table.hasMap
    ? []
    : troubles.flatMap((changes, i) =>
        changes.filter(({ atom }) => !atom.row.some((symbol) => plain.table.rootsAt(i).includes(symbol))),
      );
  // What befalls now this thing and now that, by no law or by a patchwork, may be drawn among them.
  const isScattered =
    strays.length >= SCATTERED && (strays.some((change) => !named.has(change)) || drafts.length >= SCATTERED);
  if (
    !comesInNumbers &&
    !isScattered &&
    !hasOwnNumbers &&
    (plain.inquiry.action !== PROCESS || troubles.flat().length === 0)
  )
    return [];
  if (isOnMapAtLarge(plain)) {
    const { places } = plain.table;
    const active = sumBy(plain.steps, ({ weight, changes }) => (changes.size > 0 ? weight : 0));
    // Its table is dear, and what seldom comes about at some place is mostly chance.
    const isWorth = !plain.inquiry.effort?.wasDear || active > COMMON * sumBy(plain.steps, ({ weight }) => weight);
    const isOpen = troubles.flat().some((change) => !settled.has(change)) || drafts.length > MANY_LAWS;
    return places && isWorth && isOpen && (comesInNumbers || known.length > 1) && isRange(places, plain)
      ? [scopeOver(places, plain)]
      : [];
  }
  const singles = plain.table.references.filter(({ single }) => single);
  const singled = troubles.map(({ length }, i) => new Set(length > 0 ? singles.map(({ values }) => values[i][0]) : []));
  const scored = plain.table.references
    .filter((range) => isRange(range, plain))
    .map((range) => {
      const reached = troubles.flatMap((changes, i) =>
        changes.filter(({ atom }) => atom.row.some((symbol) => range.values[i].includes(symbol))),
      );
      const isNamed = (symbol: number, i: number): boolean =>
        singled[i].has(symbol) || range.values[i].includes(symbol);
      // A fact that comes between two things needs a name for each.
      const whole = troubles.flatMap((changes, i) =>
        changes.filter(
          (change) => isShift(change) || !change.added || change.atom.row.every((symbol) => isNamed(symbol, i)),
        ),
      );
      const spread = sumBy(range.values, ({ length }) => length) / range.values.length;
      return {
        range,
        reached: new Set(reached),
        whole: new Set(whole),
        cost: bitsOf(range.needs) + (plain.numbers ? SPREAD_BITS : 1) * spread,
      };
    });
  const ranges: Reference[] = [];
  const left = new Set(troubles.flat());
  while (ranges.length < RANGES && scored.length > 0) {
    const merit = ({ reached, whole, cost }: (typeof scored)[number]): number =>
      sumBy(reached, (change) => (left.has(change) ? 1 + Number(whole.has(change)) : 0)) +
      (ranges.length > 0 && left.size > 0 ? 0 : reached.size) -
      cost / 100;
    const best = takeCheapest(scored, (each) => -merit(each));
    // Each table of numbers is dear, so a second needs something of its own.
    if (best.reached.size === 0 || (plain.numbers && left.size === 0)) break;
    ranges.push(best.range);
    for (const change of best.reached) if (best.whole.has(change)) left.delete(change);
  }
  return ranges.map((range) => scopeOver(range, plain));
}

/** On a map, the very things whose facts change. What comes beside one is named from it. */
export function moversIn(plain: Scope): Reference[] {
  if (!isOnMapAtLarge(plain)) return [];
  const changed = new Set(
    plain.steps.flatMap(({ changes }) =>
      [...changes.values()].flatMap((change) => (isShift(change) ? [] : change.atom.predicate)),
    ),
  );
  const isMover = ({ way }: Reference): boolean => way.kind === 'probe' && changed.has(way.probe.predicate);
  const changes = sumBy(plain.steps, (step) => step.changes.size);
  const isBusy = (range: Reference): boolean => changes >= BUSY * activeCases(range.values, plain);
  return plain.table.references
    .filter((range) => isListing(range) && isMover(range) && isRange(range, plain) && isBusy(range))
    .slice(0, RANGES);
}

/** Whether there is a map, and no argument to start from. */
function isOnMapAtLarge({ table }: Scope): boolean {
  return table.hasMap && table.roots.length === 0;
}

function isRange({ single, sort, values }: Reference, plain: Scope): boolean {
  return !single && isEntity(sort) && activeCases(values, plain) <= CASES.active;
}

function activeCases(values: Reference['values'], { steps }: Scope): number {
  return sumBy(steps.keys(), (i) => (steps[i].changes.size > 0 ? values[i].length : 0));
}

/** Steps that changed something are all kept. The others fill the room, most of it for the actions that the changes came with. */
export function scopeOver(range: Reference, plain: Scope): Scope {
  const indexes = plain.steps.map((_, i) => i);
  const isActive = (i: number): boolean => plain.steps[i].changes.size > 0;
  const actionAt = (i: number): string | undefined => {
    const { trail, time } = plain.steps[i].showing.experience;
    return plain.inquiry.action === PROCESS ? trail.actions[time].predicate : undefined;
  };
  const turns = [...grouped(indexes, actionAt).values()].flatMap((own) => {
    const share = 1 + Math.sqrt(own.filter(isActive).length);
    return own.filter((i) => !isActive(i)).map((i, place) => ({ i, turn: place / share }));
  });
  let room = Math.max(CASES.idle, activeCases(range.values, plain) / 2);
  const idle = turns.sort((a, b) => a.turn - b.turn).map(({ i }) => i);
  const all = pairsIn(range, idle);
  // The many things of one step on a map share the scene, so a few of each of many steps tell more.
  const some = plain.table.hasMap
    ? spread(all, Math.floor(room))
    : pairsIn(
        range,
        idle.filter((i) => (room -= range.values[i].length) > 0),
      );
  const scope = plain.over(range, [...pairsIn(range, indexes.filter(isActive)), ...some], all.length / some.length);
  scope.grow(scope.isLocal ? BESIDE : NEAR);
  return scope;
}
