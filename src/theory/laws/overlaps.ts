// Where two laws make the same change, only one has to.
import { type Bits, bitsWhere, difference, holds, intersection, union, within } from '../../logic/bit-set.js';
import { cheapestFew, memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Prices } from '../priors.js';
import type { Change } from './changes.js';
import { countOf } from './conditions.js';
import { changesMadeBy, doubtIn, type Draft, effectBits, madeIn } from './draft.js';
import { needsOf } from './reference.js';

const FAR_LIKELIER = 2;

/** What it costs to put a change down to chance, in bits. */
export type Luck = ReadonlyMap<Change, number>;

/** Drops an effect where a later, sure law makes all its changes. */
export function withoutRepeats(drafts: readonly Draft[], prices: Prices): Draft[] {
  return drafts.flatMap((draft, i) => {
    const later = new Set(drafts.slice(i + 1).flatMap((other) => (isSure(other, prices) ? changesMadeBy(other) : [])));
    const effects = draft.effects.filter(
      (effect) => !madeIn([effect], draft.right).every((change) => later.has(change)),
    );
    if (effects.length === 0) return [];
    const isSafe = within(
      intersection(draft.scope.wrongIn(effects), draft.condition.holds),
      draft.wrong,
      0,
      draft.wrong.length,
    );
    const keepsBody = needsOf(effects).length === needsOf(draft.effects).length;
    return isSafe && keepsBody
      ? [{ ...draft, effects, bits: draft.bits - effectBits(draft.effects) + effectBits(effects) }]
      : [draft];
  });
}

/** A chance gets no credit for what a sure law does, or a far likelier one, and a law that only restates a few lucky draws is dropped. */
export function apportioned(drafts: readonly Draft[], prices: Prices): Draft[] {
  if (drafts.every((draft) => isSure(draft, prices))) return [...drafts];
  const known = new Map<Draft, Change[]>();
  const made = (draft: Draft): Change[] => memo(known, draft, () => changesMadeBy(draft));
  const credited = (some: readonly Draft[]): Draft[] => {
    const claimed = new Set<Change>();
    return some.flatMap((draft) => {
      if (isSure(draft, prices)) return draft;
      const casesBeyond = (taken: ReadonlySet<Change>, cases: Bits): Bits =>
        bitsWhere(
          draft.scope.steps.length,
          (i) => holds(cases, i) && draft.effects.some((effect) => effect.made[i].some((each) => !taken.has(each))),
        );
      const surer = some.filter(
        (other) => isSure(other, prices) || shareOf(other) > Math.max(0.5, FAR_LIKELIER * shareOf(draft)),
      );
      const own = casesBeyond(new Set(surer.flatMap(made)), draft.right);
      // A thing goes only one way, so a move that an earlier chance accounts for is one in which this did not come.
      const right = casesBeyond(claimed, own);
      if (draft.usedUp.length > 0) for (const change of changesMadeBy(draft)) claimed.add(change);
      return countOf(right) > 0 ? { ...draft, right, wrong: union(draft.wrong, difference(own, right)) } : [];
    });
  };
  const lengthOf = (some: readonly Draft[]): number =>
    sumBy(credited(some), (draft) => draft.bits + doubtIn(draft, prices));
  const rarestFirst = cheapestFew(drafts, drafts.length, ({ right }) => countOf(right));
  return credited(
    rarestFirst.reduce((kept, draft) => {
      const rest = kept.filter((each) => each !== draft);
      const covered = new Set(rest.flatMap(made));
      return made(draft).every((change) => covered.has(change)) && lengthOf(rest) < lengthOf(kept) ? rest : kept;
    }, drafts),
  );
}

function shareOf({ right, wrong }: Draft): number {
  return countOf(right) / (countOf(right) + countOf(wrong));
}

function isSure({ right, wrong }: Draft, { slack }: Prices): boolean {
  return countOf(wrong) <= slack * countOf(right);
}

/** Of the changes that a sure law makes, those that a chance would too. */
export function luckIn(drafts: readonly Draft[], prices: Prices): Luck {
  const chancy = drafts.filter((draft) => !isSure(draft, prices));
  const sure = new Set(chancy.length > 0 ? drafts.filter((each) => !chancy.includes(each)).flatMap(changesMadeBy) : []);
  return new Map(
    chancy.flatMap((draft) => {
      const bits = Math.log2(1 + countOf(draft.wrong) / countOf(draft.right));
      return changesMadeBy(draft).flatMap((change) => (sure.has(change) ? [[change, bits] as const] : []));
    }),
  );
}
