// Which predicates change whatever is done, and which of those by chance. It counts, and learns no law.
import { sequenceBits } from '../../logic/bits.js';
import { cheapestFew, distinctBy, grouped, increment, indices, memo } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import { hashOf } from '../../logic/hash.js';
import { sum, sumBy } from '../../logic/sums.js';
import type { Row } from '../../planning/facts.js';
import { atomHash, type Atom, type State } from '../../planning/state.js';
import type { Comparison } from '../comparison.js';
import { entitiesOfSort, entitiesShown } from '../insights/vocabulary.js';
import { type Change, entitiesIn } from '../laws/changes.js';
import type { Experience } from '../laws/experience.js';
import { isAttribute, isEntity } from '../laws/signature.js';
import { isFilterable } from '../noise/senses.js';
import { amountIn, amountOf, distanceOf, type Reading, readingOf, readingsIn } from '../quantities/quantity.js';

/** The changes, and the kinds of action that they came with, before indifference means anything. */
const LEAST = { changes: 5, actions: 3 };
/** What telling the actions apart saves by luck, as a hint that they matter, and as proof of it. */
const SAVING = { luck: 1, hint: 3, proof: 12 };
/** Of the changes of a fact that is drawn anew at each step, a quarter last. Of slips, hardly any do. */
const LASTING = { least: 2, share: 0.12 };
/** With more changes than this for each fact and step, facts are not seen wrongly but replaced. */
const MOST_FLICKERING = 0.6;
/** Of one change with the next. It is 0 in a random walk, and -0.5 where each value is drawn anew. */
const CORRELATION = { least: -0.7, redrawn: -0.3, most: 0.35 };

const TRADED_SHARE = 0.9;
const SCATTER = { share: 0.7, ways: 4 };
/** How far back it looks for the cause of a delayed effect. */
export const LONGEST_DELAY = 8;

export class Autonomy {
  /** For each step, by predicate. */
  private readonly changes: readonly ReadonlyMap<string, readonly Change[]>[];
  private readonly dependences = new Map<string, number>();
  private readonly kinds = new Map<string, string[]>();

  /** The steps are in order. */
  constructor(
    private readonly steps: readonly Experience[],
    private readonly comparison: Comparison,
    changes?: Autonomy['changes'],
  ) {
    this.changes =
      changes ?? steps.map((step) => grouped(ownChangesIn(step, comparison), ({ atom }) => atom.predicate));
  }

  get changing(): string[] {
    return [...new Set(this.changes.flatMap((each) => [...each.keys()]))];
  }

  /** The same of the predicate's additions alone, or of its deletions. */
  only(predicate: string, added: boolean): Autonomy {
    const own = this.changes.map((each) => each.get(predicate)?.filter((change) => change.added === added) ?? []);
    return new Autonomy(
      this.steps,
      this.comparison,
      own.map((changes) => new Map(changes.length > 0 ? [[predicate, changes]] : [])),
    );
  }

  changesOf(predicate: string): number {
    return this.changes.filter((each) => each.has(predicate)).length;
  }

  /** Whether it has changed under several actions, and knowing the action does not help to tell how. */
  isIndifferent(predicate: string, leastChanges = LEAST.changes): boolean {
    return (
      this.isWidespread(predicate, leastChanges) &&
      !(isFilterable(this.comparison.signature) && this.flickers(predicate)) &&
      this.dependenceOf(predicate) <= SAVING.luck
    );
  }

  /** Whether it has changed under several actions, and not mostly at their arguments. */
  isWidespread(predicate: string, leastChanges = LEAST.changes): boolean {
    return (
      this.changesOf(predicate) >= leastChanges && this.isCommon(predicate) && this.aimAt(predicate) <= SAVING.luck
    );
  }

  /** Whether it has changed under several actions, and under at least this share of those that were tried. */
  isCommon(predicate: string, share = 0): boolean {
    const names = new Set(
      this.steps.flatMap(({ action }, i) => (this.changes[i].has(predicate) ? action.predicate : [])),
    );
    const tried = [...grouped(this.steps, ({ action }) => action.predicate).values()];
    const count = tried.filter(({ length }) => length >= LEAST.changes).length;
    return names.size >= Math.max(2, Math.min(LEAST.actions, count), share * count);
  }

  /** Whether both speak of a thing as it is made, or the way in which the one changes tells that of the other. */
  goTogether(one: string, other: string): boolean {
    const areBorn = (step: Experience, i: number): boolean => {
      const [these, those] = [one, other].map(
        (each) => this.changes[i].get(each)?.flatMap(({ added, atom }) => (added ? atom.row : [])) ?? [],
      );
      const [earlier, later] = [step.before, step.after].map((state) => entitiesIn(state, this.comparison.signature));
      return these.some((thing) => those.includes(thing) && later.has(thing) && !earlier.has(thing));
    };
    return this.steps.some(areBorn) || savingOf(this.kindsOf(one), this.kindsOf(other)) > SAVING.proof;
  }

  /** The predicate, and those that are other states of the same things: nearly always, one comes to hold as another ceases to. */
  statesLike(predicate: string): Set<string> {
    const group = new Set([predicate]);
    for (const each of group) {
      const partners = this.changes.flatMap((step) => {
        const all = [...step.values()].flat();
        const isTraded = (one: Change, other: Change): boolean =>
          other.added !== one.added && other.atom.predicate !== each && hashOf(other.atom.row) === hashOf(one.atom.row);
        return (step.get(each) ?? []).map((one) => all.find((other) => isTraded(one, other))?.atom.predicate);
      });
      const found = partners.filter((partner) => partner !== undefined);
      if (found.length >= TRADED_SHARE * partners.length) for (const partner of found) group.add(partner);
    }
    return group;
  }

  isDriven(predicate: string, strength: keyof typeof SAVING = 'proof'): boolean {
    return this.dependenceOf(predicate) > SAVING[strength];
  }

  /**
   * Whether it has gone two ways from one state while all else went the same way, and from one value of its own under one kind of action. One whose
   * values never recur must walk at random.
   */
  isRandom(predicate: string): boolean {
    const others = new Set(
      this.changing.filter((each) => each !== predicate && (this.isIndifferent(each, 1) || this.wanders(each))),
    );
    const differs = (steps: readonly Experience[]): boolean =>
      steps.some((step) =>
        this.comparison.differences(step, steps[0].after).some(({ atom }) => atom.predicate === predicate),
      );
    const variesBy = (keyOf: (step: Experience) => unknown): boolean =>
      [...grouped(this.steps, keyOf).values()].some(differs);
    return (
      (variesBy(
        ({ before, after }) => `${before.without(others).hash} ${after.without(new Set([...others, predicate])).hash}`,
      ) &&
        variesBy(({ before, action }) => `${before.facts(predicate).hash} ${action.predicate}`)) ||
      this.wanders(predicate)
    );
  }

  /** Whether an earlier action, or some other mark of the thing or of the moment, helps to tell when it changes. */
  hasConditions(predicate: string): boolean {
    return this.goesByMarks(predicate) || this.isDelayed(predicate);
  }

  /** Whether an earlier action does, or the way in which it came to be as it is. */
  isDelayed(predicate: string): boolean {
    const shown = this.showing(predicate);
    if (shown !== this) return shown.isDelayed(predicate);
    return this.hasMomentum(predicate) || indices(LONGEST_DELAY).some((i) => this.followsAfter(i + 1, predicate));
  }

  /** Without the steps that show none of the things that it speaks of. */
  private showing(predicate: string): Autonomy {
    const { signature } = this.comparison;
    const sorts = signature.partial ? signature.perceived.get(predicate)!.filter(isEntity) : [];
    const places = [...this.steps.keys()].filter((i) =>
      sorts.every((sort) => entitiesShown(this.steps[i], signature, sort).length > 0),
    );
    if (places.length === this.steps.length) return this;
    return new Autonomy(
      places.map((i) => this.steps[i]),
      this.comparison,
      places.map((i) => this.changes[i]),
    );
  }

  private hasMomentum(predicate: string): boolean {
    const { correlation, count } = this.shiftsOf(predicate);
    const hashAt = ({ trail, time }: Experience, lag: number): number => trail.states[time - lag].facts(predicate).hash;
    const byValue = grouped(
      this.steps.filter(({ time }) => time > 0),
      (step) => hashAt(step, 0),
    );
    const saving = sumBy(byValue.values(), (some) =>
      savingOf(
        some.map((step) => hashAt(step, -1)),
        some.map((step) => hashAt(step, 1)),
      ),
    );
    const recurs = 2 * byValue.size < this.steps.length;
    return (
      (count >= 2 * LEAST.changes && correlation > CORRELATION.most + 2 / Math.sqrt(count)) ||
      (recurs && saving > SAVING.proof)
    );
  }

  private followsAfter(lag: number, predicate: string): boolean {
    const places = [...this.steps.keys()].filter((i) => this.steps[i].time >= lag);
    const steps = places.map((i) => ({
      ...this.steps[i],
      action: this.steps[i].trail.actions[this.steps[i].time - lag],
    }));
    const changes = places.map((i) => this.changes[i]);
    const names = steps.map(({ action }) => action.predicate);
    const { perceived } = this.comparison.signature;
    const valuesAfter = ({ after }: Experience): string =>
      after
        .facts(predicate)
        .rows.map((row) => row.filter((_, i) => isAttribute(perceived.get(predicate)![i])).join())
        .sort()
        .join(' ');
    const byName = Math.max(
      savingOf(
        changes.map((each) => each.has(predicate)),
        names,
      ),
      savingOf(steps.map(valuesAfter), names),
    );
    return Math.max(byName, new Autonomy(steps, this.comparison, changes).aimAt(predicate)) > SAVING.proof;
  }

  private goesByMarks(predicate: string): boolean {
    const { signature } = this.comparison;
    const sorts = signature.perceived.get(predicate)!;
    const column = sorts.findIndex(isEntity);
    const marks = [...signature.perceived].filter(
      ([mark, own]) => mark !== predicate && (own.length === 0 || (own.length === 1 && own[0] === sorts[column])),
    );
    const cases = this.steps.flatMap((step, i) => {
      const { before } = step;
      const isAbout = (thing: number) => (row: Row) => column < 0 || row[column] === thing;
      return (column < 0 ? [0] : entitiesShown(step, signature, sorts[column])).map((thing) => ({
        before,
        thing,
        holds: before.facts(predicate).rows.some(isAbout(thing)),
        changed: this.changes[i].get(predicate)?.some(({ atom }) => isAbout(thing)(atom.row)) ?? false,
      }));
    });
    const alike = [...grouped(cases, ({ holds }) => holds).values()];
    return marks.some(([mark, { length }]) => {
      const isMarked = ({ before, thing }: (typeof cases)[number]): boolean =>
        before.has({ predicate: mark, row: length > 0 ? [thing] : [] });
      return (
        sumBy(alike, (some) =>
          savingOf(
            some.map(({ changed }) => changed),
            some.map(isMarked),
          ),
        ) > SAVING.proof
      );
    });
  }

  /** Whether nearly each change undoes one of the step before or is undone in the next, as slips of the senses are. */
  private flickers(predicate: string): boolean {
    const facts = this.changes.map((each) => each.get(predicate)?.map(({ atom }) => atomHash(atom)) ?? []);
    const lasts = facts
      .slice(0, -1)
      .flatMap((own, i) => own.map((fact) => !facts[i - 1]?.includes(fact) && !facts[i + 1].includes(fact)));
    const looks = sumBy(this.steps, ({ before }) => Math.max(1, before.facts(predicate).rows.length));
    return (
      lasts.length <= MOST_FLICKERING * looks && sumBy(lasts, Number) < LASTING.least + LASTING.share * lasts.length
    );
  }

  /** The bits that knowing the action saves in telling how the predicate changes. */
  dependenceOf(predicate: string): number {
    return memo(this.dependences, predicate, () => {
      checkpoint(Infinity);
      const [{ steps }, shown] = [this, this.showing(predicate)];
      if (shown !== this) return shown.dependenceOf(predicate);
      const kinds = this.kindsOf(predicate);
      const names = steps.map(({ action }) => action.predicate);
      const settings = this.settings();
      const from = steps.map(({ before }) => before.facts(predicate).hash);
      const to = this.changes.map((each) => sumBy(each.get(predicate) ?? [], ({ atom }) => atomHash(atom) % 2 ** 40));
      // Measurements recur only by rounding, and never go the same way twice.
      const isMeasured = ({ atom }: Change): boolean =>
        atom.row.some((symbol) => !amountIn(symbol, this.comparison.symbols).every(Number.isInteger));
      const listed = this.changes.some((each) => each.get(predicate)?.some(isMeasured)) ? [] : steps.keys();
      const byPlace = [...grouped(listed, (i) => from[i]).values()];
      return Math.max(
        savingOf(kinds, names),
        savingOf(kinds, settings),
        // Where values recur, as the cells of a grid do, an action may do something else at each.
        sumBy(byPlace, (places) =>
          savingOf(
            places.map((i) => to[i]),
            places.map((i) => settings[i]),
          ),
        ),
        this.aimAt(predicate),
      );
    });
  }

  /** Each action with its attributes, and with whether each of its numbers is above the one before. */
  private settings(): string[] {
    const { signature, symbols } = this.comparison;
    const last = new Map<string, readonly number[]>();
    return this.steps.map(({ action: { predicate, row } }) => {
      const sorts = signature.actions.get(predicate)!;
      const numbers = row.flatMap((symbol, i) => (isEntity(sorts[i]) ? [] : (amountOf(symbols.term(symbol)) ?? [])));
      const rises = numbers.map((value, i) => value > (last.get(predicate)?.[i] ?? 0));
      last.set(predicate, numbers);
      return [predicate, ...row.filter((_, i) => isAttribute(sorts[i])), ...rises].join();
    });
  }

  private kindsOf(predicate: string): string[] {
    return memo(this.kinds, predicate, () =>
      this.steps.map((step, i) => this.kindOf(this.changes[i].get(predicate) ?? [], step.before)),
    );
  }

  /** A step's changes to one predicate, free of names. */
  private kindOf(changes: readonly Change[], before: State): string {
    const [news, olds] = [true, false].map((added) =>
      changes.flatMap((each) => (each.added === added ? each.atom : [])),
    );
    const sorts = changes.length > 0 ? this.comparison.signature.perceived.get(changes[0].atom.predicate)! : [];
    const parts = changes.map(({ added, atom }) => [added, ...atom.row.filter((_, i) => isAttribute(sorts[i]))].join());
    const ways = news.map((fact) => this.shiftOf(fact, olds)?.map(Math.sign).join() ?? '');
    const links = news.length === 1 && olds.length === 1 ? this.linksBetween(olds[0], news[0], before) : [];
    return [...new Set([...parts, ...ways, ...links])].sort().join(' ');
  }

  /** How far a reading has moved. */
  private shiftOf(fact: Atom, olds: readonly Atom[]): number[] | undefined {
    const { comparison } = this;
    const quantity = comparison.quantities.get(fact.predicate);
    const old = quantity && olds.find((each) => comparison.subjectOf(each) === comparison.subjectOf(fact));
    if (!old) return undefined;
    const [was, is] = [old, fact].map(({ row }) => readingOf(quantity, row, comparison.symbols).values.flat());
    return is.map((value, i) => value - was[i]);
  }

  /** How the entity that took another's place is related to it, as the next cell is to this one. */
  private linksBetween(old: Atom, fact: Atom, state: State): string[] {
    const { perceived } = this.comparison.signature;
    const place = fact.row.findIndex(
      (symbol, i) => symbol !== old.row[i] && isEntity(perceived.get(fact.predicate)![i]),
    );
    const ends = place < 0 ? [] : [old.row[place], fact.row[place]];
    return (ends.length > 0 ? [...perceived] : []).flatMap(([predicate, sorts]) =>
      state
        .facts(predicate)
        .rows.filter((row) => ends.every((end) => row.includes(end)))
        .map((row) =>
          [predicate, ...row.map((symbol, i) => (isAttribute(sorts[i]) ? symbol : ends.indexOf(symbol)))].join(),
        ),
    );
  }

  /** The bits that are saved if changes fall on the action's arguments more often than on any entity. */
  private aimAt(predicate: string): number {
    const { signature } = this.comparison;
    const sorts = signature.perceived.get(predicate)!;
    let [hits, misses, bits] = [0, 0, 0];
    this.steps.forEach((step, i) => {
      const touched = new Set(
        this.changes[i].get(predicate)?.flatMap(({ atom }) => atom.row.filter((_, k) => isEntity(sorts[k]))),
      );
      if (touched.size === 0) return;
      const all = new Set([
        ...touched,
        ...sorts.filter(isEntity).flatMap((sort) => entitiesShown(step, signature, sort)),
      ]);
      const named = [...step.action.row, ...this.nearestIn(step)].filter((symbol) => all.has(symbol));
      const missChance = (1 - touched.size / all.size) ** named.length;
      if (missChance === 0 || missChance === 1) return;
      const isHit = named.some((symbol) => touched.has(symbol));
      [hits, misses] = [hits + Number(isHit), misses + Number(!isHit)];
      bits -= Math.log2(isHit ? 1 - missChance : missChance);
    });
    return hits > misses ? bits - sequenceBits(hits, misses) : -Infinity;
  }

  /** An action that names a place aims at the thing of each kind that is nearest to it. */
  private nearestIn({ before, action }: Experience): number[] {
    const { signature, quantities, symbols } = this.comparison;
    const place = action.row[signature.actions.get(action.predicate)!.indexOf('vector')];
    return (place === undefined ? [] : [...quantities.values()]).flatMap((quantity) => {
      const readings = [...readingsIn(before, quantity, symbols).values()].flat();
      const distance = ({ values }: Reading): number => distanceOf(values.flat(), amountIn(place, symbols));
      return cheapestFew(readings, 1, distance).flatMap((each) => (distance(each) < Infinity ? each.key : []));
    });
  }

  private wanders(predicate: string): boolean {
    const { correlation, count, isFresh } = this.shiftsOf(predicate);
    // Whole numbers may go up and down by a law, but not from the same value to many.
    const most = isFresh ? CORRELATION.most : this.scatters(predicate) ? CORRELATION.redrawn : -Infinity;
    return count >= 2 * LEAST.changes && correlation >= CORRELATION.least && correlation <= most;
  }

  /** Whether it nearly always changes, and has gone from some value in many ways. */
  private scatters(predicate: string): boolean {
    const byValue = grouped(this.steps, ({ before }) => before.facts(predicate).hash);
    const ways = [...byValue.values()].map((own) => distinctBy(own, ({ after }) => after.facts(predicate).hash).length);
    return this.changesOf(predicate) > SCATTER.share * this.steps.length && Math.max(...ways) >= SCATTER.ways;
  }

  /** Of the pairs of shifts in a row: how they go together, and whether their sizes are mostly new. */
  private shiftsOf(predicate: string): { correlation: number; count: number; isFresh: boolean } {
    let last = new Map<number, readonly number[]>();
    const [products, squares]: number[][] = [[], []];
    this.steps.forEach(({ time }, i) => {
      const own = this.changes[i].get(predicate) ?? [];
      const olds = own.flatMap(({ added, atom }) => (added ? [] : atom));
      const shifts = new Map<number, readonly number[]>();
      for (const { added, atom } of own) {
        const [shift, subject] = [added ? this.shiftOf(atom, olds) : undefined, this.comparison.subjectOf(atom)];
        if (!shift) continue;
        shifts.set(subject, shift);
        (time > 0 ? last.get(subject) : undefined)?.forEach((earlier, k) => {
          products.push(earlier * shift[k]);
          squares.push((earlier ** 2 + shift[k] ** 2) / 2);
        });
      }
      last = shifts;
    });
    const isFresh = new Set(squares).size > squares.length / 2;
    return { correlation: sum(products) / sum(squares), count: products.length, isFresh };
  }
}

/** A thing that comes or goes takes its passing marks with it, which says nothing of what changes those. */
function ownChangesIn(step: Experience, comparison: Comparison): Change[] {
  const [{ signature }, changes] = [comparison, comparison.differences(step, step.before)];
  const [earlier, later] = [step.before, step.after].map((state) => entitiesIn(state, signature));
  return changes.filter(({ added, atom: { predicate, row } }) => {
    const sorts = signature.perceived.get(predicate)!;
    if (sorts.length !== 1 || !isEntity(sorts[0]) || (earlier.has(row[0]) && later.has(row[0]))) return true;
    const isNamed = ([other, own]: [string, readonly string[]]): boolean =>
      other !== predicate &&
      own.includes(sorts[0]) &&
      (added ? step.after : step.before).facts(other).rows.some((each) => each.includes(row[0]));
    const isCommon = [step.before, step.after].every(
      (state) => state.facts(predicate).rows.length === entitiesOfSort(state, signature, sorts[0]).length,
    );
    return isCommon || ![...signature.perceived].some(isNamed);
  });
}

/**
 * How many bits fewer the outcomes take if each group has rates of its own, which start as the common ones. So a group of
 * one saves nothing, and luck saves n bits less than once in 2^n.
 */
function savingOf(outcomes: readonly unknown[], groups: readonly unknown[]): number {
  const all = grouped(outcomes, (outcome) => outcome);
  return sumBy(grouped(outcomes.keys(), (place) => groups[place]).values(), (places) => {
    const counts = new Map<unknown, number>();
    return sumBy(places.entries(), ([earlier, place]) => {
      const common = all.get(outcomes[place])!.length / outcomes.length;
      const own = (increment(counts, outcomes[place]) - 1 + common) / (earlier + 1);
      return Math.log2(own / common);
    });
  });
}
