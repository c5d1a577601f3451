// The ways to name what changed. A plain scope has a case for each step. One that ranges over a reference has a case
// for each thing that the reference names, and so finds laws of the form "for every such thing that ...".
import { bitsWhere, difference, holds, include, type Bits } from '../../logic/bit-set.js';
import { literalBits } from '../../logic/bits.js';
import { cheapestFew, distinctBy, grouped, memo, tuplesOf } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import type { Row } from '../../planning/facts.js';
import { atomHash } from '../../planning/state.js';
import { MANY_BITS } from '../priors.js';
import { measuredAssignment } from '../quantities/effects.js';
import type { Formula } from '../quantities/formula-search.js';
import { Numbers } from '../quantities/numbers.js';
import { hasQuantities, keySortsOf, quantitiesIn } from '../quantities/quantity.js';
import { isShift, type Shift, type Watch } from '../quantities/shifts.js';
import type { Members } from '../quantities/thresholds.js';
import type { Change } from './changes.js';
import { shortestTests } from './conditions.js';
import { drawnFormula, drawnPlace, drawnReference, isOfNewThing } from './draws.js';
import type { Effect, Step } from './effect.js';
import type { Inquiry } from './inquiry.js';
import { isMap } from './maps.js';
import { bitsOf, needsOf, type Reference, restsOnRoot, type Test } from './reference.js';
import { callable, isEntity, isQuantity } from './signature.js';
import { isListing, type Layout, Table } from './table.js';

/** The references followed at first. */
export const NEAR = 16;
/** What a thing on a map does lies mostly with what is beside it, for which a glance is enough. */
export const BESIDE = 3;
/** On a map, so many are glanced at for each that is followed. */
const GLANCES = 2;
/** The tests of the scene at large that a law about each thing on a map may have. */
const MOST_DISTANT = 500;
/** The cases of a table of things, and the references that it follows. */
const [MOST_MEMBERS, MEMBER_REFERENCES] = [6000, 4];
/** Making a test is as much work as weighing it so often, and once more for every so many cases. */
const [TEST_WORK, CASES_PER_WORK] = [20, 3];
/** The names tried for each argument of a changed fact, and for the fact as a whole. */
const MOST_NAMES = 12;
const MOST_EFFECTS = 80;
/** No law makes more facts than this from two unrelated sets. */
const MOST_PRODUCT = 256;

/** Whether the dearer thresholds are left out, and whether they have served. */
interface Width {
  isNarrow: boolean;
  hasPaid: boolean;
}

export class Scope {
  readonly table: Table;
  /** Where the world has any. */
  readonly numbers?: Numbers;
  private casesOf?: ReadonlyMap<Step, number[]>;
  private readonly effective = new Map<Effect, number[]>();
  private charged = 0;
  private members?: Members[];
  private readonly effects = new Map<string, Effect>();
  /** By case and symbol or row, for as long as the table stays as it is. */
  private readonly names = new Map<string, Reference[][]>();
  private readonly places = new Map<Reference, number>();
  private readonly drawn = new Map<string, Reference>();
  private readonly drawnFormulas = new Map<Watch, Formula | undefined>();

  constructor(
    /** The step of each case. */
    readonly steps: readonly Step[],
    private readonly layout: Layout,
    readonly inquiry: Inquiry,
    /** For each case, all its shifts, and those for which this scope seeks formulas. */
    private readonly shifts: readonly (readonly Shift[])[],
    asked: typeof shifts,
    /** A reference of the plain scope, whose values are the last root. */
    readonly range?: Reference,
    /** Shared with the scopes that are made from this one. */
    readonly width: Width = { isNarrow: false, hasPaid: false },
    /** The steps without a change that each of those here stands for. */
    private readonly idleWeight = 1,
  ) {
    this.table = new Table(layout);
    const clues = asked.flatMap((own, index) => own.map((shift) => ({ shift, index })));
    if (hasQuantities(inquiry.signature)) this.numbers = new Numbers(this.table, inquiry, clues);
  }

  /** Whether it names only what lies about its thing on a map. */
  get isLocal(): boolean {
    return this.layout.distant !== undefined;
  }

  get isOverPlaces(): boolean {
    const { way } = this.range ?? {};
    return (
      way?.kind === 'probe' &&
      this.isLocal &&
      isMap(this.layout.cases.map(({ state }) => this.layout.language.facts(state, way.probe.predicate)))
    );
  }

  /** Follows so many references in all, and these whatever their rank. False if that gave nothing new. */
  grow(count: number, wanted: readonly Reference[] = []): boolean {
    const known = this.table.hasMap ? this.charged : 0;
    const hasGrown = [this.table.pursue(wanted), this.table.grow(count)].includes(true);
    if (this.table.hasMap) this.table.glance(Math.max(NEAR, GLANCES * count));
    if (hasGrown || count === NEAR) this.numbers?.extend();
    this.names.clear();
    this.drawnFormulas.clear();
    this.inquiry.effort?.spend((this.table.tests.length - known) * (TEST_WORK + this.table.size / CASES_PER_WORK));
    this.charged = this.table.tests.length;
    return hasGrown;
  }

  /** For each kind of thing that has numbers, a table of all of them, in which to ask whether any is so and so. */
  get groups(): Members[] {
    if (this.members || this.range) return this.members ?? [];
    const bears = ({ way }: Reference): boolean =>
      way.kind === 'probe' && (this.layout.signature.perceived.get(way.probe.predicate)?.some(isQuantity) ?? false);
    const listings = this.table.references.filter((each) => isListing(each) && isEntity(each.sort));
    const bearers = new Set(quantitiesIn(callable(this.layout.signature)).flatMap(keySortsOf));
    const widest = cheapestFew(
      listings,
      listings.length,
      (each) => -sumBy(each.values, ({ length }) => length) - Number(bears(each)),
    );
    return (this.members = distinctBy(widest, ({ sort }) => sort)
      .filter(({ sort, values }) => bearers.has(sort) && sumBy(values, ({ length }) => length) <= MOST_MEMBERS)
      .map((range) => {
        const { table, numbers } = this.over(range);
        table.grow(MEMBER_REFERENCES);
        const owners = range.values.flatMap((things, i) => things.map(() => i));
        return { range, columns: numbers!.columns, owners };
      }));
  }

  /** A scope over the reference, for these of its things. By default all. */
  over(range: Reference, pairs = pairsIn(range, this.steps.keys()), idleWeight = 1): Scope {
    const { cases, rootSorts } = this.layout;
    const touchedWith = ({ i, value }: (typeof pairs)[number]): Set<number> =>
      new Set([...this.steps[i].changes.values()].flatMap(({ atom: { row } }) => (row.includes(value) ? row : [])));
    const layout = {
      ...this.layout,
      cases: pairs.map(({ i, value }) => ({ state: cases[i].state, roots: [...cases[i].roots, value] })),
      rootSorts: [...rootSorts, range.sort],
      touched: pairs.map(touchedWith),
      distant:
        this.table.hasMap && rootSorts.length === 0 && !this.numbers
          ? this.testsFor(pairs.map(({ i }) => i))
          : undefined,
    };
    const shifts = pairs.map(({ i, value }) => this.shifts[i].filter(({ reading }) => reading.key.includes(value)));
    const scope = new Scope(
      pairs.map(({ i }) => this.steps[i]),
      layout,
      this.inquiry,
      shifts,
      shifts,
      range,
      this.width,
      idleWeight,
    );
    scope.numbers?.inherit(
      this.numbers!,
      pairs.map(({ i }) => i),
    );
    return scope;
  }

  /** Its shortest tests, for cases that each stand for one of its own. */
  private testsFor(owners: readonly number[]): Test[] {
    return shortestTests(this.table.tests, MOST_DISTANT).map((test) => ({
      ...test,
      holds: bitsWhere(owners.length, (i) => holds(test.holds, owners[i])),
    }));
  }

  weightOf(index: number): number {
    const { weight, changes } = this.steps[index];
    return changes.size > 0 ? weight : weight * this.idleWeight;
  }

  /** The cases in which this change can be named: those of a thing that it is about, or else of the nearest on a map. */
  casesFor(step: Step, { atom }: Change): number[] {
    const cases = (this.casesOf ??= grouped(this.steps.keys(), (i) => this.steps[i])).get(step) ?? [];
    const own = cases.filter((i) => !this.range || atom.row.includes(this.layout.cases[i].roots.at(-1)!));
    if (own.length > 0 || !this.table.hasMap) return own;
    const near = this.table.references.filter(
      (each) => each.single && isEntity(each.sort) && each.needs.length === 1 && restsOnRoot(each, this.table.lastRoot),
    );
    return cases.filter((i) => near.some(({ values }) => atom.row.includes(values[i][0])));
  }

  /** The shortest effects that would make the change in this case. */
  effectsFor(change: Change, index: number, blurs = false, draws = false): Effect[] {
    const { added, atom } = change;
    if (!isShift(change)) {
      const { signature } = this.layout;
      const place = draws ? drawnPlace(change, this.steps[index], signature) : undefined;
      const drawn =
        place !== undefined &&
        memo(this.drawn, atom.predicate, () => drawnReference(change, place, this.steps, signature));
      return this.namesFor(atom.row, index)
        .map((args) => (drawn ? args.with(place, drawn) : args))
        .filter((args) => this.isRightIn(index, added, atom.predicate, args))
        .map((args) => this.effect(`${added}${atom.predicate}`, args, () => this.measured(added, atom.predicate, args)))
        .filter((effect) => this.hasBystanders(effect));
    }
    const { watch, kind, reading } = change;
    const drawn = draws && isOfNewThing(change, this.steps[index], this.layout.signature) && this.drawnFormulaOf(watch);
    const formulas =
      blurs || (kind === 'goes' && watch.isFunction)
        ? [undefined]
        : drawn
          ? [drawn]
          : this.numbers!.formulasFor(change, index);
    return (formulas.length > 0 ? this.namesFor(reading.key, index) : []).flatMap((args) =>
      formulas.map((formula) =>
        this.effect(`${kind}${atom.predicate}${formula?.map(({ id }) => id).join()}`, args, () => {
          const keys = this.steps.map((_, i) => product(args, i));
          return measuredAssignment({ watch, kind, formula }, args, keys, this.steps);
        }),
      ),
    );
  }

  private drawnFormulaOf(watch: Watch): Formula | undefined {
    return memo(this.drawnFormulas, watch, () => {
      const clues = this.shifts.flatMap((own, index) =>
        own.flatMap((shift) =>
          shift.watch === watch && isOfNewThing(shift, this.steps[index], this.layout.signature)
            ? { shift, index }
            : [],
        ),
      );
      return drawnFormula(clues, [
        ...new Set(clues.flatMap(({ shift, index }) => this.numbers!.formulasFor(shift, index))),
      ]);
    });
  }

  private namesFor(row: Row, index: number): Reference[][] {
    const weight = (args: readonly Reference[]): number =>
      bitsOf(needsOf(args)) + sumBy(args, (arg) => arg.values[index].length + Number(arg.way.kind === 'constant'));
    const namesOf = (symbol: number): Reference[][] => {
      this.inquiry.effort?.spend(this.table.references.length);
      const names = this.table.references.filter(
        ({ values, single }) => (single || !this.isLocal) && values[index].includes(symbol),
      );
      return cheapestFew(
        names.map((name) => [name]),
        MOST_NAMES,
        weight,
      );
    };
    return memo(this.names, `${index} ${row.join()}`, () => {
      const options = row.reduce<Reference[][]>(
        (starts, symbol) => {
          const best = memo(this.names, `${index}:${symbol}`, () => namesOf(symbol));
          return cheapestFew(
            starts.flatMap((args) => best.map((name) => [...args, ...name])),
            MOST_EFFECTS,
            weight,
          );
        },
        [[]],
      );
      return options.filter((args) => !this.range || args.some((arg) => restsOnRoot(arg, this.table.lastRoot)));
    });
  }

  /** The cases in which these effects, taken together, would predict something false. */
  wrongIn(effects: readonly Effect[]): Bits {
    const wrong = this.table.everything.map(() => 0);
    for (const effect of effects) {
      const restoring =
        effect.added || effect.assignment
          ? []
          : effects.filter((other) => other.added && other.predicate === effect.predicate);
      const isRestored = (row: Row, i: number): boolean =>
        restoring.some(({ rows }) => rows[i].some((other) => other.every((symbol, k) => symbol === row[k])));
      this.steps.forEach((_, i) => {
        if (holds(effect.wrong, i) && !effect.rows[i].every((row) => isRestored(row, i))) include(wrong, i);
      });
    }
    return wrong;
  }

  /** The cases in which the effect's fact holds before the action. */
  presentIn({ predicate, rows }: Effect): Bits {
    return bitsWhere(this.steps.length, (i) =>
      rows[i].some((row) => this.layout.cases[i].state.has({ predicate, row })),
    );
  }

  /** The cases in which the effect is right, and makes a change that is still open. */
  servedBy(effect: Effect, open: ReadonlySet<Change>): Bits {
    const served = this.table.everything.map(() => 0);
    for (const i of memo(this.effective, effect, () =>
      [...effect.made.keys()].filter((each) => effect.made[each].length > 0),
    ))
      if (effect.made[i].some((change) => open.has(change))) include(served, i);
    return difference(served, effect.wrong);
  }

  /** Spares measuring an effect that is wrong, or says far too much, in the very case that suggested it. */
  private isRightIn(index: number, added: boolean, predicate: string, args: readonly Reference[]): boolean {
    if (args.every(({ single }) => single)) return true;
    const { before, after } = this.steps[index].showing.experience;
    const size = args.reduce((count, { values }) => count * values[index].length, 1);
    const isProduct = args.filter(({ values }) => values[index].length > 1).length > 1;
    // To delete one thing's links to all of some set at large is a roundabout way to delete those that it has.
    const isSweeping = isProduct || (args.some(({ way }) => way.kind === 'root') && args.some(isAtLarge));
    if (size > MOST_PRODUCT) return false;
    return product(args, index).every(
      (row) => after.has({ predicate, row }) === added && (added || !isSweeping || before.has({ predicate, row })),
    );
  }

  /** False for an effect on a whole set that has only ever reached the action's own arguments. It would say too much. */
  private hasBystanders({ args, made }: Effect): boolean {
    const isNamed = (place: number): boolean =>
      made.every((own, i) =>
        own.every(({ atom }) => this.steps[i].showing.experience.action.row.includes(atom.row[place])),
      );
    return args.every((arg, place) => arg.single || !isNamed(place));
  }

  private effect(what: string, args: readonly Reference[], measure: () => Effect): Effect {
    const places = args.map((arg) => memo(this.places, arg, () => this.places.size));
    return memo(this.effects, `${what}:${places.join()}`, measure);
  }

  private measured(added: boolean, predicate: string, args: readonly Reference[]): Effect {
    const size = this.steps.length;
    const isVast = (i: number): boolean =>
      args.reduce((count, { values }) => count * values[i].length, 1) > MOST_PRODUCT;
    const rows = this.steps.map((_, i) => (isVast(i) ? [] : product(args, i)));
    const made = this.steps.map(({ changes }, i) =>
      changes.size === 0
        ? []
        : rows[i]
            .flatMap((row) => changes.get(atomHash({ predicate, row })) ?? [])
            .filter((change) => change.added === added),
    );
    const wrong = bitsWhere(size, (i) => {
      const { showing } = this.steps[i];
      const facts = showing.experience.after.facts(predicate);
      return isVast(i) || rows[i].some((row) => facts.has(row) !== added && showing.shows({ predicate, row }));
    });
    const constants = args.filter(({ way }) => way.kind === 'constant').length;
    const spread = sumBy(rows, ({ length }) => Math.max(0, length - 1)) / size;
    const bits =
      literalBits(args.length - constants, constants) +
      bitsOf(needsOf(args)) +
      Math.min(1, spread) +
      MANY_BITS * args.filter(({ single }) => !single).length;
    const defined = bitsWhere(size, (i) => args.every(({ values }) => values[i].length > 0));
    return { added, predicate, args, needs: needsOf(args), bits, rows, made, defined, wrong };
  }
}

/** Each thing that the reference names in each of these cases. */
export function pairsIn({ values }: Reference, cases: Iterable<number>): { i: number; value: number }[] {
  return [...cases].flatMap((i) => values[i].map((value) => ({ i, value })));
}

function isAtLarge({ single, needs }: Reference): boolean {
  return !single && needs.every(({ args }) => args.every((arg) => arg?.way.kind !== 'root'));
}

function product(args: readonly Reference[], index: number): Row[] {
  if (args.every(({ values }) => values[index].length === 1)) return [args.map(({ values }) => values[index][0])];
  return tuplesOf(args.map(({ values }) => values[index]));
}
