// The numbers of an action, which may be anywhere within their ranges.
import { distinctBy, indices, memo } from '../../../logic/collections.js';
import { termKey } from '../../../logic/canonical.js';
import type { Random } from '../../../logic/random.js';
import type { Symbols } from '../../../logic/symbols.js';
import { argsOf, list, literal, nameOf, variable } from '../../../logic/term.js';
import type { Move } from '../../../planning/futures/futures.js';
import type { Law } from '../../../planning/model.js';
import type { Simulator } from '../../../planning/simulator.js';
import { type Atom, literalOf, type State } from '../../../planning/state.js';
import { amountOf, quantitiesIn, readingOf, termFor, type Amount } from '../../../theory/quantities/quantity.js';
import type { ArgumentType, Description, Range } from '../../world.js';
import type { Outlook } from '../faculty.js';

/** A setting has this many digits, counted from the width of its range. */
const DIGITS = 3;
/** Halvings, which find an edge to a thousandth of the way. */
const BISECTIONS = 10;
/** The share of samples that are aimed at a reading, and the least and most by which they miss it, as shares of the range. */
const AIMED = { share: 0.4, least: 0.001, most: 0.1 };

/** The numbers of all of an action's numeric arguments, in order. */
export type Setting = readonly number[];

export class Dials {
  readonly ranges: readonly Range[];
  /** For each argument, where its numbers start in a setting, and how many it has. */
  readonly spans: readonly (readonly [start: number, length: number])[];

  constructor(
    readonly predicate: string,
    private readonly types: readonly ArgumentType[],
    private readonly symbols: Symbols,
  ) {
    const each = types.map((type) => (typeof type === 'string' ? [] : 'number' in type ? [type.number] : type.vector));
    this.ranges = each.flat();
    this.spans = each.map(({ length }, i) => [each.slice(0, i).flat().length, length]);
  }

  static of({ actions }: Description, symbols: Symbols): Dials[] {
    return Object.entries(actions).map(([name, types]) => new Dials(`${name}/${types.length}`, types, symbols));
  }

  /** With any of the entities at hand, and any setting. */
  sampled({ choices, random }: Pick<Outlook, 'choices' | 'random'>): Atom | undefined {
    const options = choices.get(this.predicate)!;
    if (options.some(({ length }) => length === 0)) return undefined;
    return this.set({ predicate: this.predicate, row: options.map((each) => random.pick(each)) }, this.any(random));
  }

  /** The same, but often near a reading. What works only at a thing's place would seldom be met otherwise. */
  tried(outlook: Pick<Outlook, 'choices' | 'random' | 'state' | 'signature'>): Atom | undefined {
    const [action, { random }] = [this.sampled(outlook), outlook];
    const settings = action && random.chance(AIMED.share) ? this.aimedAtReadings(action, outlook) : [];
    if (settings.length === 0) return action;
    const miss = AIMED.least * (AIMED.most / AIMED.least) ** random.between(0, 1);
    return this.set(action!, this.near(random.pick(settings), miss, random));
  }

  /** The action's setting with one argument at a reading, for each that lies within its range. */
  aimedAtReadings(action: Atom, { state, signature }: Pick<Outlook, 'state' | 'signature'>): Setting[] {
    const readings = quantitiesIn(signature.perceived).flatMap((quantity) =>
      state.facts(quantity.predicate).rows.flatMap((row) => readingOf(quantity, row, this.symbols).values),
    );
    const own = this.settingOf(action);
    const settings = this.spans.flatMap(([start, length]) =>
      readings
        .filter((amount) => length > 0 && amount.length >= length)
        .map((amount) => own.toSpliced(start, length, ...amount.slice(0, length))),
    );
    return distinctBy(settings, String).filter((setting) =>
      this.ranges.every(([low, high], i) => setting[i] >= low && setting[i] <= high),
    );
  }

  /** The choices at hand, with these actions' numbers for its own. */
  choicesAmong(actions: readonly Atom[], { choices }: Pick<Outlook, 'choices'>): (readonly number[])[] {
    return choices
      .get(this.predicate)!
      .map((own, i) => (this.spans[i][1] > 0 ? [...new Set(actions.map(({ row }) => row[i]))] : own));
  }

  any(random: Random): Setting {
    return this.ranges.map(([low, high]) => random.between(low, high));
  }

  /** Within a share of each range's width from this setting. */
  near(setting: Setting, share: number, random: Random): Setting {
    return this.ranges.map(([low, high], i) => setting[i] + share * (high - low) * random.between(-1, 1));
  }

  settingOf({ row }: Atom): Setting {
    return row.flatMap((symbol, i): Amount =>
      this.spans[i][1] > 0 ? (amountOf(this.symbols.term(symbol)) ?? []) : [],
    );
  }

  /** The same action with the nearest setting that is within range. */
  set({ predicate, row }: Atom, setting: Setting): Atom {
    const numbers = this.ranges.map(([low, high], i) => {
      const scale = 10 ** (DIGITS - Math.floor(Math.log10(high - low || 1)));
      return Math.min(high, Math.max(low, Math.round(setting[i] * scale) / scale)) + 0;
    });
    const symbolAt = (symbol: number, i: number): number => {
      const [[start, length], type] = [this.spans[i], this.types[i]];
      return typeof type === 'string'
        ? symbol
        : this.symbols.intern(termFor(numbers.slice(start, start + length), 'vector' in type));
    };
    return { predicate, row: row.map(symbolAt) };
  }

  /** The same action with its numbers left open. */
  moveOf(action: Atom): Move {
    const call = literalOf(action, this.symbols);
    const args = argsOf(call).map((arg, i) => {
      const [[start, length], type] = [this.spans[i], this.types[i]];
      const open = indices(length).map((k) => variable(String(start + k)));
      return typeof type === 'string' ? arg : 'vector' in type ? list(open) : open[0];
    });
    return { call: literal(nameOf(call), args), ranges: this.ranges };
  }

  /** The last setting on the way from the action's own to another for which the test still holds. */
  edge(action: Atom, far: Setting, holds: (action: Atom) => boolean): Setting {
    if (holds(this.set(action, far))) return far;
    let inside = this.settingOf(action);
    for (let i = 0; i < BISECTIONS; i++) {
      const middle = inside.map((number, k) => (number + far[k]) / 2);
      if (holds(this.set(action, middle))) inside = middle;
      else far = middle;
    }
    return inside;
  }
}

const KEYS = new WeakMap<Law, string>();

/** The same for a law that a revision has left as it was. */
export function keyOf(law: Law): string {
  return memo(KEYS, law, () => termKey(list([law.action, ...law.body, ...law.adds, ...law.deletes])));
}

/** Which laws apply, and to how many facts. */
export function regimeOf(simulator: Simulator, state: State, action: Atom): string {
  const firings = simulator.firings(state, action);
  return [
    action.predicate,
    ...firings.map(({ law, added, deleted }) => `${keyOf(law)} ${added.length} ${deleted.length}`),
  ].join('\n');
}
