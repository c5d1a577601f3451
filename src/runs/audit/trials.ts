// The steps that put each law to the test, and how each went.
import { grouped, memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { indicatorOf } from '../../logic/term.js';
import type { Firing } from '../../planning/firings.js';
import type { Law } from '../../planning/model.js';
import { drawOf } from '../../planning/outcomes.js';
import { type Atom, atomHash, State } from '../../planning/state.js';
import { SLIGHT_EXCESS } from '../../theory/laws/chances.js';
import { Showing, type Change } from '../../theory/laws/changes.js';
import type { Support } from '../../theory/theory.js';
import type { Moment, Predictor } from './predictor.js';

/** Rates that add up to within this of 1 leave no other outcome. */
const ROUNDING = 1e-6;

/** A law that is this many times as likely as another gets the credit for a change that either may have made. */
const FAR_RARER = 8;

export interface Trial {
  readonly moment: Moment;
  /** What the law would visibly change. */
  readonly changes: readonly Change[];
  readonly came: boolean;
  /** The laws of its draw that applied too, itself among them. */
  readonly rivals: readonly Law[];
}

export type Trials = ReadonlyMap<Law, readonly Trial[]>;

/** A step tests a law if the law applies, and its effect would show. */
export function trialsIn(moments: readonly Moment[], predictor: Predictor): Trials {
  const trials = new Map<Law, Trial[]>(predictor.simulator.model.laws.map((law) => [law, []]));
  for (const moment of moments) {
    const firings = predictor.simulator.allFirings(moment.before, moment.action, moment.after);
    const sure = State.of(firings.flatMap(({ law, added }) => (law.chance ? [] : added)));
    const all = firings.map((firing) => ({
      ...effectOf(firing, sure, moment, predictor),
      draw: firing.law.chance && drawOf(firing),
    }));
    // A draw among several is one trial, which came if any of them did.
    const effects = [...grouped(all, (effect) => (effect.law.chance?.one ? effect.law : effect)).values()].map(
      (own) => own.find(({ came }) => came) ?? own[0],
    );
    for (const effect of effects) {
      const { law, changes, keys } = effect;
      const rivals = law.chance ? effects.filter((each) => each.draw === effect.draw) : [effect];
      const covering =
        law.chance && keys.length > 0
          ? effects.filter(
              (each) => each !== effect && !isFarRarer(each.law, law) && keys.every((key) => each.keys.includes(key)),
            )
          : [];
      // Whether a chance came cannot be told where another law would do all the same.
      const isHidden = covering.some((each) => !rivals.includes(each) || each.keys.length === keys.length);
      if (changes.length === 0 || isHidden) continue;
      const came = effect.came && !covering.some((each) => each.came);
      trials.get(law)!.push({ moment, changes, came, rivals: rivals.map((each) => each.law) });
    }
  }
  return trials;
}

function isFarRarer(law: Law, other: Law): boolean {
  return FAR_RARER * (law.chance?.probability ?? 1) < (other.chance?.probability ?? 1);
}

export function supportIn(trials: readonly Pick<Trial, 'came'>[]): Support {
  const right = sumBy(trials, ({ came }) => Number(came));
  return { right, wrong: trials.length - right };
}

/** The laws with the counts of what was seen, and with each chance at its rate once misperception is allowed for. */
export function measured(seen: Trials, trials: Trials): (Law & Support)[] {
  const rates = new Map<Law, number>();
  const draws = new Map<string, Set<readonly Law[]>>();
  const choiceOf = ({ action, chance }: Law): string => `${chance!.choice} ${indicatorOf(action)}`;
  for (const [law, own] of trials) {
    if (!law.chance) continue;
    const { right, wrong } = supportIn(own);
    rates.set(law, right > 0 && wrong > 0 ? right / own.length : law.chance.probability);
    const together = memo(draws, choiceOf(law), () => new Set());
    for (const { rivals } of own) together.add(rivals);
  }
  const scaleOf = (law: Law): number => {
    const most = (rateOf: (each: Law) => number): number =>
      [...draws.get(choiceOf(law))!].reduce((total, rivals) => Math.max(total, sumBy(rivals, rateOf)), 0);
    const [stated, found] = [most(({ chance }) => chance!.probability), most((each) => rates.get(each)!)];
    return found <= SLIGHT_EXCESS && (found > 1 || Math.abs(stated - 1) < ROUNDING) ? 1 / found : 1;
  };
  return [...seen].map(([law, own]) => ({
    ...law,
    ...supportIn(own),
    ...(law.chance && { chance: { ...law.chance, probability: rates.get(law)! * scaleOf(law) } }),
  }));
}

function effectOf(
  { law, added, deleted }: Firing,
  sure: State,
  moment: Moment,
  { comparison, signature }: Predictor,
): { law: Law; changes: Change[]; keys: number[]; came: boolean } {
  const { before, after } = moment;
  const showing = new Showing(moment, signature);
  const given = deleted.length > 0 ? [State.of(added), sure] : [];
  const isPutBack = (fact: Atom): boolean => given.some((each) => comparison.has(each, fact));
  // A reading that gets a new value is judged by that, which may lie within noise of the old one.
  const isReplaced = (fact: Atom): boolean =>
    comparison.quantities.has(fact.predicate) &&
    [added, before.facts(fact.predicate).rows.map((row) => ({ ...fact, row }))].every(
      (facts) => facts.filter((each) => comparison.subjectOf(each) === comparison.subjectOf(fact)).length === 1,
    );
  const changes = [
    ...added.filter((fact) => !comparison.has(before, fact)).map((atom) => ({ added: true, atom })),
    ...deleted
      .filter((fact) => before.has(fact) && !isPutBack(fact) && !isReplaced(fact))
      .map((atom) => ({ added: false, atom })),
  ].filter(({ atom }) => showing.isInSight(atom));
  return {
    law,
    changes,
    keys: [...new Set(changes.map(({ atom }) => atomHash(atom)))],
    came: changes.every((change) => comparison.has(after, change.atom, before) === change.added),
  };
}
