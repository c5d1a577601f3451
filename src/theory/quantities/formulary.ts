// Explains the shifts of one quantity by a few formulas, without yet asking when each applies.
import { sumBy } from '../../logic/sums.js';
import { FormulaSearch, spread } from './formula-search.js';
import { explains, type Formula } from './formula.js';
import type { Moment } from './moment.js';
import { isExact } from './noise.js';
import type { Operands } from './operands.js';
import type { Shift, Watch } from './shifts.js';

const MOST_FORMULAS = 12;
/** The shifts that are asked for their formulas in each round. */
const SEEDS = 2;
/** Rounds that found nothing, after which the rest is taken to follow no formula. */
const MOST_FAILURES = 2;
/** The shifts on which formulas are compared: those still to be explained, and the others. */
const COMPARED = { open: 60, settled: 20 };
/** So many shifts may fit a wrong formula by noise. */
const FLUKES = 2;
/** The search is redone once this share of the shifts is new, or once noise can hardly account for its failures. */
const STALE = 0.3;
const PRESSING_FAILURES = 4;

/** Keeps the formulas of one action from one revision to the next, until the evidence has changed enough. */
export class Formulary {
  private readonly known = new Map<string, { formulas: Formula[]; moments: Set<Moment> }>();

  /** The shifts must be of one quantity and kind. */
  formulasFor(shifts: readonly Shift[], watch: Watch, operands: Operands): Formula[] {
    const tolerances = watch.noise.tolerances(watch.quantity);
    const key = `${watch.quantity.predicate} ${shifts[0].kind}`;
    const { formulas = [], moments = new Set() } = this.known.get(key) ?? {};
    const news = shifts.filter(({ moment }) => !moments.has(moment));
    const failures = news.filter((shift) => !formulas.some((each) => explains(each, shift, tolerances)));
    const isPressing = failures.length >= (isExact(tolerances) ? 1 : PRESSING_FAILURES);
    const isHopeless = shifts.length > COMPARED.open && formulas.length === 0;
    if (news.length < STALE * shifts.length && (!isPressing || isHopeless)) return formulas;

    const found = byRole(shifts, operands).flatMap((alike) => cover(alike, watch, operands));
    const kept = pruned(found, shifts, tolerances);
    this.known.set(key, { formulas: kept, moments: new Set(operands.moments) });
    return kept;
  }
}

/** Takes the best formula for what is left, until none pays. */
function cover(shifts: readonly Shift[], watch: Watch, operands: Operands): Formula[] {
  const tolerances = watch.noise.tolerances(watch.quantity);
  const searches = [undefined, ...operands.bearers].map(
    (other) => new FormulaSearch(shifts[0].kind, watch, operands, other),
  );
  const formulas: Formula[] = [];
  let open = shifts;
  for (let round = 0, failures = 0; open.length > 0 && failures < MOST_FAILURES && round < MOST_FORMULAS; round++) {
    const settled = shifts.filter((shift) => !open.includes(shift));
    const sample = { open: spread(open, COMPARED.open), settled: spread(settled, COMPARED.settled) };
    const [best] = spread(open, SEEDS, round)
      .flatMap((seed) => searches.flatMap((search) => search.from(seed, sample)))
      .sort((a, b) => b.worth - a.worth);
    // Without noise, even one shift deserves a formula, unless there is no end to those that do.
    if (best && (best.worth > 0 || (isExact(tolerances) && open.length <= MOST_FORMULAS - round))) {
      formulas.push(best.formula);
      open = open.filter((shift) => !explains(best.formula, shift, tolerances));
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

/** Without those that the others make needless. Of two that explain the same, the shorter stays. */
function pruned(formulas: Formula[], shifts: readonly Shift[], tolerances: readonly number[]): Formula[] {
  const flukes = isExact(tolerances) ? 0 : Math.min(FLUKES, formulas.length - 1);
  const bitsOf = ({ values }: Formula): number => sumBy(values, ({ bits }) => bits);
  return formulas
    .toSorted((a, b) => bitsOf(b) - bitsOf(a))
    .reduce((kept, formula) => {
      const rest = kept.filter((each) => each !== formula);
      const own = shifts.filter(
        (shift) => explains(formula, shift, tolerances) && !rest.some((each) => explains(each, shift, tolerances)),
      );
      return own.length > flukes ? kept : rest;
    }, formulas);
}
