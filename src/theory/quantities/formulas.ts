// Explains the shifts of one quantity by a few formulas, without yet asking when each applies.
import type { Row } from '../../planning/state.js';
import type { Sort } from '../laws/signature.js';
import { partsOf, reading, vector, type Expression, type Name } from './expression.js';
import { guessesFor, type Known } from './guesses.js';
import type { Moment } from './moment.js';
import { EXACTLY } from './noise.js';
import type { Operands } from './operands.js';
import { NUMBER, type Shape } from './operations.js';
import { distanceOf, keySortsOf, type Amount } from './quantity.js';
import type { Shift, Watch } from './shifts.js';

/** What a shift that a formula explains is worth. */
export const VALUE_BITS = 10;
/** What a formula costs besides its expressions, since it needs a law of its own. */
const LAW_BITS = 12;
/** Some other entity's value fits more easily, so a shift that needs one is worth this much less. Small whole numbers coincide most. */
const WITNESS_BITS = { noisy: 1, exact: 4 };
const MOST_FORMULAS = 12;
/** The shifts that are asked for their formulas in each round. */
const SEEDS = 2;
/** Rounds that found nothing, after which the rest is taken to follow no formula. */
const MOST_FAILURES = 2;
const BEAM = 4;
/** Guesses are tried on a few shifts first, and the best on all. */
const SCREEN = { shifts: 10, kept: 12 };
/** The other entities that are tried in a step. Each has a bit in a mask. */
const MOST_WITNESSES = 30;
/** The shifts on which formulas are compared. */
const MOST_COMPARED = 60;
/** Shifts that are explained already count a little, since a formula that takes them in makes another needless. */
const [MOST_SETTLED, SETTLED_WORTH] = [20, 0.2];
/** So many shifts may fit a wrong formula by noise. */
const FLUKES = 2;
/** The search is redone once this share of the shifts is new, or once noise can hardly account for its failures. */
const STALE = 0.3;
const PRESSING_FAILURES = 4;

/** The slots of its expressions are the shift's key and then, if it has `other`, one more entity. */
export interface Formula {
  /** One for each of the quantity's values. */
  readonly values: readonly Expression[];
  readonly other?: Sort;
}

/** A formula in the making. */
interface Draft {
  readonly values: readonly Expression[];
  /** For each shift, the other entities with which it fits. */
  readonly fits: readonly number[];
}

/** Each way to fill the formula's slots for this key. */
function slotsFor({ other }: Pick<Formula, 'other'>, moment: Moment, key: Row): Row[] {
  return other
    ? moment
        .all(other)
        .slice(0, MOST_WITNESSES)
        .map((entity) => [...key, entity])
    : [key];
}

export function gives(
  formula: Formula,
  moment: Moment,
  slots: Row,
  values: readonly Amount[],
  tolerances: readonly number[],
): boolean {
  return formula.values.every((each, i) => distanceOf(moment.value(each, slots) ?? [], values[i]) <= tolerances[i]);
}

function fillingsThatExplain(formula: Formula, { moment, key, values }: Shift, tolerances: readonly number[]): Row[] {
  return slotsFor(formula, moment, key).filter((slots) => gives(formula, moment, slots, values, tolerances));
}

/** Keeps the formulas of one action from one revision to the next, until the evidence has changed enough. */
export class Formulary {
  private readonly known = new Map<string, { formulas: Formula[]; moments: Set<Moment> }>();

  /** The shifts must be of one quantity and kind. */
  formulasFor(shifts: readonly Shift[], watch: Watch, operands: Operands): Formula[] {
    const tolerances = watch.noise.tolerances(watch.quantity);
    const key = `${watch.quantity.predicate} ${shifts[0].kind}`;
    const { formulas = [], moments = new Set() } = this.known.get(key) ?? {};
    const news = shifts.filter(({ moment }) => !moments.has(moment));
    const failures = news.filter((shift) =>
      formulas.every((each) => fillingsThatExplain(each, shift, tolerances).length === 0),
    );
    const isPressing = failures.length >= (tolerances.every((each) => each <= EXACTLY) ? 1 : PRESSING_FAILURES);
    const isHopeless = shifts.length > MOST_COMPARED && formulas.length === 0;
    if (news.length < STALE * shifts.length && (!isPressing || isHopeless)) return formulas;
    this.known.set(key, {
      formulas: pruned(
        byRole(shifts, operands).flatMap((alike) => search(alike, watch, operands)),
        shifts,
        tolerances,
      ),
      moments: new Set(operands.moments),
    });
    return this.known.get(key)!.formulas;
  }
}

function search(shifts: readonly Shift[], watch: Watch, operands: Operands): Formula[] {
  const tolerances = watch.noise.tolerances(watch.quantity);
  const explains = (formula: Formula, shift: Shift): boolean =>
    fillingsThatExplain(formula, shift, tolerances).length > 0;
  const searches = [undefined, ...operands.bearers].map((other) => new Search(shifts[0], watch, operands, other));
  // Without noise, even one shift deserves a formula, unless there is no end to those that do.
  const isExact = tolerances.every((tolerance) => tolerance <= EXACTLY);
  const formulas: Formula[] = [];
  let open = shifts;
  for (let round = 0, failures = 0; open.length > 0 && failures < MOST_FAILURES && round < MOST_FORMULAS; round++) {
    const compared = spread(open, MOST_COMPARED, 0);
    const settled = spread(
      shifts.filter((shift) => !open.includes(shift)),
      MOST_SETTLED,
      0,
    );
    const [best] = spread(open, SEEDS, round)
      .flatMap((seed) => searches.flatMap((search) => search.from(seed, compared, settled)))
      .sort((a, b) => b.worth - a.worth);
    if (best && (best.worth > 0 || (isExact && open.length <= MOST_FORMULAS - round))) {
      formulas.push(best.formula);
      open = open.filter((shift) => !explains(best.formula, shift));
    } else failures++;
  }
  return formulas;
}

/** An action may do one thing to its first argument and another to its second, or one thing for each direction. */
function byRole(shifts: readonly Shift[], { attributes }: Operands): (readonly Shift[])[] {
  const placeOf = ({ moment, key }: Shift): number => moment.action.indexOf(key[0]);
  const hasRoles = new Set(shifts.map(placeOf).filter((place) => place >= 0)).size > 1;
  const roleOf = (shift: Shift): string =>
    [hasRoles && placeOf(shift), ...attributes.map((i) => shift.moment.action[i])].join();
  const roles = [...new Set(shifts.map(roleOf))];
  return roles.length > MOST_FORMULAS
    ? [shifts]
    : roles.map((role) => shifts.filter((shift) => roleOf(shift) === role));
}

/** Without those that later ones make needless. */
function pruned(formulas: readonly Formula[], shifts: readonly Shift[], tolerances: readonly number[]): Formula[] {
  const explains = (formula: Formula, shift: Shift): boolean =>
    fillingsThatExplain(formula, shift, tolerances).length > 0;
  const flukes = tolerances.every((tolerance) => tolerance <= EXACTLY) ? 0 : Math.min(FLUKES, formulas.length - 1);
  return formulas.reduce(
    (kept, formula) => {
      const rest = kept.filter((each) => each !== formula);
      const own = shifts.filter((shift) => explains(formula, shift) && !rest.some((each) => explains(each, shift)));
      return own.length > flukes ? kept : rest;
    },
    [...formulas],
  );
}

/** At most so many, evenly spaced. Another `turn` gives others. */
function spread<T>(items: readonly T[], count: number, turn: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[(Math.floor((i * items.length) / count) + turn) % items.length]);
}

class Search {
  private readonly shapes: readonly Shape[];
  private readonly tolerances: readonly number[];
  private readonly olds: readonly Expression[];
  private readonly operands: readonly Expression[];
  private readonly results: readonly Expression[];
  /** The bit of the other entity's slot. */
  private readonly otherSlot: number;
  private readonly witnessBits: number;
  private readonly isExact: boolean;
  /** Of the shifts that are being compared, the first so many are not explained yet. */
  private openCount = 0;

  constructor(
    { kind }: Shift,
    { quantity, noise }: Watch,
    operands: Operands,
    readonly other?: Sort,
  ) {
    const sorts = keySortsOf(quantity);
    const key = sorts.map((_, index): Name => ({ kind: 'slot', index }));
    this.shapes = operands.shapesOf(quantity);
    this.tolerances = noise.tolerances(quantity);
    this.olds =
      kind === 'changes' ? this.shapes.map((shape, place) => reading({ quantity, key, place }, shape, true)) : [];
    const given = operands.over(other ? [...sorts, other] : sorts);
    this.operands = [...this.olds, ...given.filter(({ id }) => !this.olds.some((old) => old.id === id))];
    const isSum = ({ predicate, output }: (typeof operands.operations.all)[number]): boolean =>
      operands.operations.sum(output!)?.predicate === predicate && output !== NUMBER;
    this.results = operands.calls(this.operands, (operation) => operation.output !== undefined && !isSum(operation));
    this.isExact = !noise.isPresent;
    this.witnessBits = WITNESS_BITS[this.isExact ? 'exact' : 'noisy'];
    this.otherSlot = other ? 1 << sorts.length : 0;
  }

  /** The best formula that explains the seed, for each other entity. */
  from(seed: Shift, open: readonly Shift[], settled: readonly Shift[]): { formula: Formula; worth: number }[] {
    const shifts = [...open, ...settled];
    this.openCount = open.length;
    const tried = new Map<string, number[]>();
    return slotsFor(this, seed.moment, seed.key).flatMap((slots) => {
      const known = (expression: Expression): Known[] => {
        const value = seed.moment.value(expression, slots);
        return value ? [{ expression, value }] : [];
      };
      let drafts: Draft[] = [{ values: [], fits: shifts.map(() => -1) }];
      this.shapes.forEach((shape, place) => {
        const extend = (starts: readonly Draft[], part?: number): Draft[] => {
          const guesses = this.promising(this.guesses(seed, known, place, part), shifts, place, part).map((guess) => {
            const id = `${place} ${part} ${guess.id}`;
            if (!tried.has(id))
              tried.set(
                id,
                shifts.map((shift) => this.fitsOf(guess, shift, place, part)),
              );
            return { guess, fits: tried.get(id)! };
          });
          return this.best(
            starts.flatMap((start) =>
              guesses.map(({ guess, fits }) => ({
                values: [...start.values, guess],
                fits: fits.map((mask, i) => mask & start.fits[i]),
              })),
            ),
          );
        };
        const byParts =
          shape === NUMBER
            ? []
            : Array.from({ length: shape }).reduce<Draft[]>((starts, _, part) => extend(starts, part), drafts);
        const joined = byParts.map(({ values, fits }) => ({
          values: [...values.slice(0, place), vector(values.slice(place))],
          fits,
        }));
        drafts = this.best([...extend(drafts), ...joined]);
      });
      return drafts
        .filter((draft) => !this.other || this.needsOther(draft))
        .slice(0, 1)
        .map((draft) => ({ formula: { values: draft.values, other: this.other }, worth: this.worthOf(draft) }));
    });
  }

  /** For one of the quantity's values, or for one part of it. */
  private guesses(seed: Shift, known: (expression: Expression) => Known[], place: number, part?: number): Expression[] {
    const shape = part === undefined ? this.shapes[place] : NUMBER;
    const alike = (expressions: readonly Expression[]): Known[] =>
      (shape === NUMBER ? expressions.flatMap(partsOf) : expressions.filter((each) => each.shape === shape))
        .flatMap(known)
        .sort((a, b) => a.expression.bits - b.expression.bits);
    const operands = alike(this.operands);
    const old =
      this.olds.length === 0 ? undefined : part === undefined ? this.olds[place] : partsOf(this.olds[place])[part];
    return guessesFor({
      shape,
      target: wantedIn(seed, place, part),
      tolerance: this.tolerances[place],
      old: operands.find(({ expression }) => expression.id === old?.id),
      operands,
      results: alike(this.results),
    });
  }

  private promising(
    guesses: readonly Expression[],
    shifts: readonly Shift[],
    place: number,
    part?: number,
  ): Expression[] {
    const few = spread(shifts, SCREEN.shifts, 1);
    const merit = (guess: Expression): number =>
      (VALUE_BITS - (guess.slots & this.otherSlot ? this.witnessBits : 0)) *
        few.filter((shift) => this.fitsOf(guess, shift, place, part)).length -
      guess.bits / 2;
    const ranked = guesses.map((guess) => ({ guess, merit: merit(guess) })).sort((a, b) => b.merit - a.merit);
    return ranked.slice(0, SCREEN.kept).map(({ guess }) => guess);
  }

  private fitsOf(guess: Expression, shift: Shift, place: number, part?: number): number {
    const [{ moment, key }, wanted] = [shift, wantedIn(shift, place, part)];
    const fits = (slots: Row): boolean =>
      distanceOf(moment.value(guess, slots) ?? [], wanted) <= this.tolerances[place];
    if (!(guess.slots & this.otherSlot)) return fits(key) ? -1 : 0;
    return slotsFor(this, moment, key).reduce((mask, slots, i) => (fits(slots) ? mask | (1 << i) : mask), 0);
  }

  private best(drafts: readonly Draft[]): Draft[] {
    const ranked = drafts.map((draft) => ({ draft, worth: this.worthOf(draft) })).sort((a, b) => b.worth - a.worth);
    const distinct = new Map<string, Draft>();
    for (const { draft } of ranked) {
      if (distinct.size === BEAM) break;
      if (!distinct.has(draft.fits.join())) distinct.set(draft.fits.join(), draft);
    }
    return [...distinct.values()];
  }

  private needsOther({ values }: Draft): boolean {
    return values.some(({ slots }) => slots & this.otherSlot);
  }

  private worthOf(draft: Draft): number {
    const each = VALUE_BITS - (this.needsOther(draft) ? this.witnessBits : 0);
    const count = draft.fits.reduce((sum, mask, i) => sum + (mask ? (i < this.openCount ? 1 : SETTLED_WORTH) : 0), 0);
    const cost = draft.values.reduce((sum, { bits }) => sum + bits, LAW_BITS);
    // A long formula over small whole numbers fits a few shifts more by luck, so there the gain for each bit decides.
    return this.isExact ? (each * count) / cost - 1 : each * count - cost;
  }
}

function wantedIn({ values }: Shift, place: number, part?: number): Amount {
  return part === undefined ? values[place] : values[place].slice(part, part + 1);
}
