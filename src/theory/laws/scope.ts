// The ways to name what changed. A plain scope has a case for each step. One that ranges over a reference has a case
// for each thing that the reference names, and so finds laws of the form "for every such thing that ...".
import { bitsWhere, difference, holds, include, type Bits } from '../../logic/bit-set.js';
import { literalBits } from '../../logic/bits.js';
import { cheapestFew, memo, tuplesOf } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { atomHash, type Row } from '../../planning/state.js';
import type { Change, Showing } from './changes.js';
import { bitsOf, needsOf, type Reference } from './reference.js';
import { Table, type Layout } from './table.js';

/** The names tried for each argument of a changed fact, and for the fact as a whole. */
const MOST_NAMES = 12;
const MOST_EFFECTS = 80;
/** No law makes more facts than this from two unrelated sets. */
const MOST_PRODUCT = 256;
/** Of two names that serve alike, the one that names one thing is the better. */
const MANY_BITS = 2;

export interface Step {
  readonly showing: Showing;
  /** By the hash of the fact. */
  readonly changes: ReadonlyMap<number, Change>;
}

/** A fact over references, to be added or deleted. */
export interface Effect {
  readonly added: boolean;
  readonly predicate: string;
  readonly args: readonly Reference[];
  /** Its literal and the probes that it needs. */
  readonly bits: number;
  /** For each case, the facts that it gives, and the real changes among them. */
  readonly rows: readonly (readonly Row[])[];
  readonly made: readonly (readonly Change[])[];
  readonly defined: Bits;
  readonly wrong: Bits;
}

export class Scope {
  readonly table: Table;
  private readonly effects = new Map<string, Effect>();
  private readonly numbers = new Map<Reference, number>();

  constructor(
    /** The step of each case. */
    readonly steps: readonly Step[],
    private readonly layout: Layout,
    /** A reference of the plain scope, whose values are the last root. */
    readonly range?: Reference,
  ) {
    this.table = new Table(layout);
  }

  /** A scope over the reference, for these of this scope's cases. */
  over(range: Reference, chosen: readonly number[]): Scope {
    const pairs = chosen.flatMap((i) => range.values[i].map((value) => ({ i, value })));
    const { cases, rootSorts } = this.layout;
    const touchedWith = ({ i, value }: (typeof pairs)[number]): Set<number> =>
      new Set([...this.steps[i].changes.values()].flatMap(({ atom: { row } }) => (row.includes(value) ? row : [])));
    const layout = {
      ...this.layout,
      cases: pairs.map(({ i, value }) => ({ state: cases[i].state, roots: [...cases[i].roots, value] })),
      rootSorts: [...rootSorts, range.sort],
      touched: pairs.map(touchedWith),
    };
    return new Scope(
      pairs.map(({ i }) => this.steps[i]),
      layout,
      range,
    );
  }

  /** The cases in which this change can be named. */
  casesFor(step: Step, { atom }: Change): number[] {
    const fits = (i: number): boolean => !this.range || atom.row.includes(this.layout.cases[i].roots.at(-1)!);
    return this.steps.flatMap((each, i) => (each === step && fits(i) ? [i] : []));
  }

  /** The shortest effects that would make the change in this case. */
  effectsFor({ added, atom }: Change, index: number): Effect[] {
    const weight = (args: readonly Reference[]): number =>
      bitsOf(needsOf(args)) + sumBy(args, (arg) => arg.values[index].length + Number(arg.way.kind === 'constant'));
    const lightest = (options: Reference[][], count: number): Reference[][] => cheapestFew(options, count, weight);
    let options: Reference[][] = [[]];
    for (const symbol of atom.row) {
      const names = this.table.references.filter(({ values }) => values[index].includes(symbol));
      const best = lightest(
        names.map((name) => [name]),
        MOST_NAMES,
      );
      options = lightest(
        options.flatMap((args) => best.map((name) => [...args, ...name])),
        MOST_EFFECTS,
      );
    }
    return options
      .filter((args) => !this.range || args.some((arg) => this.restsOnRange(arg)))
      .filter((args) => this.isRightIn(index, added, atom.predicate, args))
      .map((args) => this.effect(added, atom.predicate, args));
  }

  /** The cases in which these effects, taken together, would predict something false. */
  wrongIn(effects: readonly Effect[]): Bits {
    const wrong = this.table.everything.map(() => 0);
    for (const effect of effects) {
      const restoring = effect.added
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
    return difference(
      bitsWhere(this.steps.length, (i) => effect.made[i].some((change) => open.has(change))),
      effect.wrong,
    );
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

  private restsOnRange({ way }: Reference): boolean {
    if (way.kind === 'probe') return way.probe.args.some((arg) => arg !== undefined && this.restsOnRange(arg));
    return way.kind === 'root' && way.index === this.layout.rootSorts.length - 1;
  }

  private effect(added: boolean, predicate: string, args: readonly Reference[]): Effect {
    const key = `${added}${predicate}:${args.map((arg) => memo(this.numbers, arg, () => this.numbers.size)).join()}`;
    return memo(this.effects, key, () => this.measured(added, predicate, args));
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
    return { added, predicate, args, bits, rows, made, defined, wrong };
  }
}

function isAtLarge({ single, needs }: Reference): boolean {
  return !single && needs.every(({ args }) => args.every((arg) => arg?.way.kind !== 'root'));
}

function product(args: readonly Reference[], index: number): Row[] {
  if (args.every(({ values }) => values[index].length === 1)) return [args.map(({ values }) => values[index][0])];
  return tuplesOf(args.map(({ values }) => values[index]));
}
