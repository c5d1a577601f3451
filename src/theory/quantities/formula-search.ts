// Explains the shifts of one quantity by a few formulas, without yet asking when each applies. Each is guessed from one
// shift, and put together value by value, a vector both whole and part by part.
import { cheapest, cheapestFew, distinctBy, grouped, spread } from '../../logic/collections.js';
import { checkpoint } from '../../logic/halting.js';
import { mean, sumBy } from '../../logic/sums.js';
import { VALUE_BITS } from '../priors.js';
import type { Columns } from './columns.js';
import { amountAt, arithmetic, atHand, constant, errorAt, type Expression, partsOf, vector } from './expression.js';
import { boundsOf, guessesFor, type Known } from './guesses.js';
import { isBeyondRounding, isExact } from './noise.js';
import { NUMBER, type Operation } from './operations.js';
import { type Amount, roundest } from './quantity.js';
import type { Shift } from './shifts.js';
import { weightedSum } from './weighted-sum.js';

/** What a formula costs besides its expressions, since it needs a law of its own. */
const LAW_BITS = 12;
const MOST_FORMULAS = 12;
/** So many shifts that are left over may each get a formula that does not pay. */
const MOST_ODD = 4;
/** The shifts that are asked for their formulas in each round. */
const SEEDS = 2;
/** Rounds that found nothing, after which the rest is taken to follow no formula. */
const MOST_FAILURES = 2;
/** The shifts on which formulas are compared: those still to be explained, and the others. */
const COMPARED = { open: 60, settled: 20 };
/** Shifts that are explained already count a little, since a formula that takes them in makes another needless. */
const SETTLED_WORTH = 0.2;
/** So many shifts may fit a wrong formula by noise. */
const FLUKES = 2;
const BEAM = 4;
/** From so many shifts on, a constant is the roundest within so many standard errors of their mean. */
const [LEAST_CENTRED, DEVIATIONS] = [6, 4];
/** Guesses are tried on a few shifts first, and the best on all. */
const SCREEN = { shifts: 10, kept: 12 };

/** One expression for each of the quantity's values. */
export type Formula = readonly Expression[];

/** A shift, and the case of the table in which it is seen. */
export interface Clue {
  readonly shift: Shift;
  readonly index: number;
}

/** A formula in the making, and for each clue of the sample whether it fits. */
interface Draft {
  readonly values: Formula;
  readonly fits: readonly boolean[];
}

/** One of the quantity's values, or one part of it. */
interface Target {
  readonly place: number;
  readonly part?: number;
}

export function gives(formula: Formula, { shift: { reading, watch }, index }: Clue): boolean {
  return formula.every((each, i) => errorAt(each, index, reading.values[i]) <= watch.tolerances[i]);
}

/** Takes the best formula for what the known ones leave, until none pays. The clues are of one quantity and kind. */
export function formulasFor(
  groups: readonly (readonly Clue[])[],
  known: readonly Formula[],
  operands: Operands,
): Formula[] {
  const formulas = [...known];
  for (const clues of groups) {
    const { quantity, tolerances, gauged } = clues[0].shift.watch;
    const isSharp = !operands.columns.inquiry.noise.isNoisy(quantity) && !isBeyondRounding(tolerances, gauged);
    for (let [round, failures] = [0, 0]; failures < MOST_FAILURES && round < MOST_FORMULAS; round++) {
      const parts = grouped(clues, (clue) => formulas.some((formula) => gives(formula, clue)));
      const [open = [], settled = []] = [parts.get(false), parts.get(true)];
      if (open.length === 0) break;
      const held = formulas.map((formula) => heldAtBound(formula, open, settled));
      const place = held.findIndex(Boolean);
      if (place >= 0) {
        formulas[place] = held[place]!;
        break;
      }
      const sample = { open: spread(open, COMPARED.open), settled: spread(settled, COMPARED.settled) };
      const seeds = spread([...open.slice(round), ...open.slice(0, round)], SEEDS);
      const found = seeds.flatMap((seed) => new FormulaSearch(seed, sample, operands).best() ?? []);
      const best = found.length > 0 ? cheapest(found, ({ worth }) => -worth) : undefined;
      // Without noise, even one shift deserves a formula, unless there is no end to those that do.
      if (best && (best.worth > 0 || (isSharp && open.length <= MOST_ODD))) formulas.push(best.formula);
      else failures++;
    }
  }
  return pruned(formulas, groups.flat()).map((formula) => recentred(formula, groups.flat()));
}

/** A constant is guessed from one noisy shift. All that the formula gives tell it better. */
function recentred(formula: Formula, clues: readonly Clue[]): Formula {
  const own = isExact(clues[0].shift.watch.tolerances) ? [] : clues.filter((clue) => gives(formula, clue));
  if (own.length < LEAST_CENTRED) return formula;
  const centred = (guess: Expression, place: number, part = 0): Expression => {
    const { form, args, shape } = guess;
    if (form.kind === 'vector') return vector(args.map((arg, i) => centred(arg, place, i)));
    const [rest, term] = form.kind === 'arithmetic' && form.operator === '+' ? args : [undefined, guess];
    if (term.form.kind !== 'constant') return guess;
    const values = term.form.value.map((value, i) => {
      const truths = own.map(({ shift, index }) => value + shift.reading.values[place][part + i] - guess.at(index, i));
      const middle = mean(truths);
      const doubt =
        DEVIATIONS * Math.sqrt(sumBy(truths, (truth) => (truth - middle) ** 2) / own.length / (own.length - 1));
      return doubt > 0 ? roundest(middle - doubt, middle + doubt) : value;
    });
    return rest ? arithmetic('+', rest, constant(values, shape)) : constant(values, shape);
  };
  const rival = formula.map((guess, place) => centred(guess, place));
  return own.every((clue) => gives(rival, clue)) ? rival : formula;
}

/** The formula stopped at a bound, if it then gives all the shifts that are left, and those that it gave. */
function heldAtBound([guess, other]: Formula, open: readonly Clue[], settled: readonly Clue[]): Formula | undefined {
  if (other || guess.shape !== NUMBER || guess.args.length === 0) return undefined;
  const [{ shift, index }] = open;
  const [[[value]], [tolerance]] = [shift.reading.values, shift.watch.tolerances];
  const bound = constant([roundest(value - tolerance / 2, value + tolerance / 2)]);
  const held = [arithmetic(guess.at(index, 0) > value ? 'min' : 'max', guess, bound)];
  return [...open, ...settled.filter((clue) => gives([guess], clue))].every((clue) => gives(held, clue))
    ? held
    : undefined;
}

/** Without those that the others make needless. Of two that explain the same, the shorter stays. */
function pruned(formulas: Formula[], clues: readonly Clue[]): Formula[] {
  const flukes = isExact(clues[0].shift.watch.tolerances) ? 0 : Math.min(FLUKES, formulas.length - 1);
  const fits = new Map(formulas.map((formula) => [formula, clues.map((clue) => gives(formula, clue))]));
  return formulas
    .toSorted((a, b) => bitsOf(b) - bitsOf(a))
    .reduce((kept, formula) => {
      const rest = kept.filter((each) => each !== formula);
      const own = fits.get(formula)!.filter((fit, i) => fit && !rest.some((each) => fits.get(each)![i]));
      return own.length > flukes ? kept : rest;
    }, formulas);
}

function bitsOf(formula: Formula): number {
  return sumBy(formula, ({ bits }) => bits);
}

export interface Operands {
  readonly columns: Columns;
  /** What other formulas of the same action give. */
  readonly coming: readonly Expression[];
}

class FormulaSearch {
  private readonly clues: readonly Clue[];
  private readonly olds: readonly (Expression | undefined)[];
  private readonly operands: readonly Expression[];
  private readonly results: readonly Expression[];

  constructor(
    private readonly seed: Clue,
    private readonly sample: { readonly open: readonly Clue[]; readonly settled: readonly Clue[] },
    { columns, coming }: Operands,
  ) {
    const { readings, operations } = columns;
    this.clues = [...sample.open, ...sample.settled];
    this.olds = seed.shift.reading.values.map((_, place) => oldValueAmong(readings, seed, place));
    const others = readings.filter(({ id }) => !this.olds.some((old) => old?.id === id));
    const read = [...this.olds.filter((old) => old !== undefined), ...others];
    // Sums are guessed anyway, and written with the world's own word.
    const isNew = ({ predicate, output }: Operation): boolean =>
      output === NUMBER || (output !== undefined && operations.sum(output)?.predicate !== predicate);
    this.operands = [...read, ...coming];
    this.results = columns.derived(read, isNew);
  }

  /** The best formula that explains the seed. */
  best(): { formula: Formula; worth: number } | undefined {
    const empty: Draft[] = [{ values: [], fits: this.clues.map(() => true) }];
    const [best] = this.seed.shift.reading.values.reduce((starts, _, place) => this.withValue(starts, place), empty);
    return best && { formula: best.values, worth: this.worthOf(best) };
  }

  private shapeAt(place: number): number {
    const { watch, reading } = this.seed.shift;
    return watch.quantity.sorts[watch.quantity.valueColumns[place]] === 'number'
      ? NUMBER
      : reading.values[place].length;
  }

  private withValue(starts: readonly Draft[], place: number): Draft[] {
    let byParts = this.shapeAt(place) === NUMBER ? [] : starts;
    for (let part = 0; part < this.shapeAt(place); part++) byParts = this.extended(byParts, { place, part });
    // Each part may be within the tolerance though the whole is not.
    const joined = byParts.map(({ values, fits }) => {
      const whole = vector(values.slice(place));
      const wholeFits = fits.map((fit, i) => fit && this.fits(whole, this.clues[i], { place }));
      return { values: [...values.slice(0, place), whole], fits: wholeFits };
    });
    return this.leading([...this.extended(starts, { place }), ...joined]);
  }

  private extended(starts: readonly Draft[], target: Target): Draft[] {
    const few = spread(this.clues.slice(1), SCREEN.shifts);
    const meritOf = (guess: Expression): number =>
      VALUE_BITS * sumBy(few, (clue) => Number(this.fits(guess, clue, target))) - guess.bits / 2;
    const promising = cheapestFew(this.guesses(target), SCREEN.kept, (guess) => -meritOf(guess))
      .flatMap((guess, rank) => [guess, ...(rank < BEAM ? this.bounded(guess, target) : [])])
      .map((guess) => ({ guess, own: this.clues.map((clue) => this.fits(guess, clue, target)) }));
    return this.leading(
      starts.flatMap(({ values, fits }) =>
        promising.map(({ guess, own }) => ({ values: [...values, guess], fits: own.map((fit, i) => fit && fits[i]) })),
      ),
    );
  }

  private guesses(target: Target): Expression[] {
    const { place, part } = target;
    const shape = part === undefined ? this.shapeAt(place) : NUMBER;
    const [operands, whole] = [this.known(this.operands, shape, this.seed), this.olds[place]];
    const old = whole && part !== undefined ? partsOf(whole)[part] : whole;
    const guesses = guessesFor({
      shape,
      target: wantedIn(this.seed, target),
      tolerance: this.seed.shift.watch.tolerances[place],
      old: operands.find(({ expression }) => expression.id === old?.id),
      operands,
      results: this.known(this.results, shape, this.seed),
    });
    if (whole || shape !== NUMBER) return guesses;
    const sum = weightedSum(
      operands.map(({ expression }) => expression),
      this.clues.map(({ index }) => index),
      Float64Array.from(this.clues, (clue) => wantedIn(clue, target)[0]),
    );
    return sum && this.fits(sum, this.seed, target) ? [...guesses, sum] : guesses;
  }

  /** A value that follows the guess up to a bound stops there, or starts again. One clue that the guess misses tells where. */
  private bounded(guess: Expression, target: Target): Expression[] {
    if (guess.shape !== NUMBER || guess.args.length === 0) return [];
    const misses = this.clues.filter((clue) => !this.fits(guess, clue, target));
    return spread(misses, SEEDS)
      .flatMap((clue) => {
        const known = { expression: guess, value: amountAt(guess, clue.index) };
        return boundsOf(known, wantedIn(clue, target)[0], this.known(this.operands, NUMBER, clue));
      })
      .filter((each) => this.fits(each, this.seed, target));
  }

  private known(expressions: readonly Expression[], shape: number, { index }: Clue): Known[] {
    return (shape === NUMBER ? expressions.flatMap(partsOf) : expressions.filter((each) => each.shape === shape))
      .map((expression) => ({ expression, value: amountAt(expression, index) }))
      .filter(({ value }) => value.every(Number.isFinite))
      .sort((a, b) => a.expression.bits - b.expression.bits);
  }

  private fits(guess: Expression, clue: Clue, target: Target): boolean {
    checkpoint();
    return errorAt(guess, clue.index, wantedIn(clue, target)) <= clue.shift.watch.tolerances[target.place];
  }

  /** Of drafts that fit the same shifts, only the first. */
  private leading(drafts: readonly Draft[]): Draft[] {
    const ranked = cheapestFew(drafts, drafts.length, (draft) => -this.worthOf(draft));
    return distinctBy(ranked, ({ fits }) => fits.map(Number).join('')).slice(0, BEAM);
  }

  private worthOf({ values, fits }: Draft): number {
    const count = fits.reduce((sum, fit, i) => sum + (fit ? (i < this.sample.open.length ? 1 : SETTLED_WORTH) : 0), 0);
    const [gain, cost] = [VALUE_BITS * count, LAW_BITS + bitsOf(values)];
    // A long formula over small whole numbers fits a few shifts more by luck, so there the gain for each bit decides.
    return isExact(this.seed.shift.watch.tolerances) ? gain / cost - 1 : gain - cost;
  }
}

/** The reading that is the shifted value as it was, if the table has it. */
export function oldValueAmong(
  readings: readonly Expression[],
  { shift, index }: Clue,
  place: number,
): Expression | undefined {
  const { predicate, keyColumns, valueColumns } = shift.watch.quantity;
  const old = readings.find(({ form }) => {
    if (form.kind !== 'reading' || form.reference.way.kind !== 'probe' || !shift.old) return false;
    const { probe, position } = form.reference.way;
    return (
      probe.predicate === predicate &&
      position === valueColumns[place] &&
      form.reference.values[index][0] === shift.old.row[position] &&
      keyColumns.every((column) => probe.args[column]?.values[index]?.includes(shift.old!.row[column]) ?? true)
    );
  });
  return old && atHand(old);
}

function wantedIn({ shift: { reading } }: Clue, { place, part }: Target): Amount {
  return part === undefined ? reading.values[place] : [reading.values[place][part]];
}
