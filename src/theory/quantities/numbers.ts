// The grammar of numbers, for one table: formulas for what shifted, lookups at the places that they give, and thresholds.
import type { Bits } from '../../logic/bit-set.js';
import type { Budget } from '../../logic/budget.js';
import { grouped, memo } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { mean } from '../../logic/sums.js';
import { regress } from '../../numeric/least-squares.js';
import { dot } from '../../numeric/vectors.js';
import type { Effect } from '../laws/effect.js';
import type { Inquiry } from '../laws/inquiry.js';
import { scatterBits } from '../laws/prices.js';
import type { Test } from '../laws/reference.js';
import { isAttribute } from '../laws/signature.js';
import type { Table } from '../laws/table.js';
import { VALUE_BITS } from '../priors.js';
import { Columns } from './columns.js';
import { criteriaFor } from './criteria.js';
import { Equations, type Solved } from './equations.js';
import { partsOf, readBy, reindexed, result, resultsIn, type Expression } from './expression.js';
import { formulasFor, gives, type Clue, type Formula } from './formula-search.js';
import { Lookups } from './lookups.js';
import { areAlike, isExact } from './noise.js';
import { NUMBER } from './operations.js';
import type { Shift } from './shifts.js';
import { Thresholds, type Members } from './thresholds.js';
import { rolesIn } from './unknowns.js';

/** What has been found by a lookup may have numbers of its own, and so on. */
const ROUNDS = 2;
/** The references that are followed after each round of lookups. */
const FOLLOWED = 6;
/** With more roles than this, the shifts are explained together. */
const MOST_ROLES = 12;
/** Where a guess explains this share of the shifts, the rest are exceptions, and no equation is sought. */
const ENOUGH = 0.5;
/** Of the search for one formula, in tests weighed. */
const FORMULA_WORK = 10_000;
/** The distances, and results of the background, that equations may read. */
const MOST_MEASURES = 2;
/** Two estimates of the same noise may differ by this factor. */
const WIDER = 2;
/** Errors have a pattern if a straight fit leaves less than this share of them, with so many shifts for each of its terms. */
const [PATTERN_LEFT, CLUES_PER_TERM] = [0.1, 5];

/** The shifts of one quantity and kind. */
interface Strand {
  readonly clues: readonly Clue[];
  formulas: Formula[];
  /** The operands that its last search had. */
  operands?: string;
  /** The equations among its formulas. */
  solved: readonly Solved[];
}

export class Numbers {
  readonly columns: Columns;
  private readonly strands: readonly Strand[];
  private readonly proposed = new Map<number, Test[]>();
  private readonly lookups: Lookups;
  private readonly thresholds: Thresholds;
  private inherited: readonly Expression[] = [];

  constructor(
    private readonly table: Table,
    private readonly inquiry: Inquiry,
    clues: readonly Clue[],
  ) {
    this.columns = new Columns(table, inquiry);
    [this.lookups, this.thresholds] = [new Lookups(this.columns), new Thresholds(this.columns)];
    // The key alone tells which fact of a function goes.
    const valued = clues.filter(({ shift }) => shift.kind !== 'goes' || !shift.watch.isFunction);
    const kinds = grouped(valued, ({ shift }) => `${shift.kind} ${shift.atom.predicate}`);
    this.strands = [...kinds.values()].map((own) => ({ clues: own, formulas: [], solved: [] }));
    table.tests.push(...criteriaFor(table, inquiry));
    this.lookups.lookAtLevels();
  }

  /** Takes in the references that the table has gained. */
  extend(): void {
    this.proposed.clear();
    this.thresholds.forgetFeatures();

    for (let round = 0; round < ROUNDS; round++) {
      this.table.read();
      const changed = this.strands.filter((strand) => this.guess(strand));
      if (changed.length > 0) this.solve();
      const coming = this.strands.flatMap(({ clues: [{ shift }], formulas }) =>
        this.inquiry.noise.isNoisy(shift.watch.quantity) ? [] : formulas,
      );
      const known = this.table.references.length;
      for (const place of [...coming, ...this.lookups.present]) this.lookups.lookAt(place);
      if (this.table.references.length === known) return;
      this.table.growBy(FOLLOWED);
    }
    this.table.read();
  }

  get solved(): Solved[] {
    return this.strands.flatMap(({ solved }) => solved);
  }

  /** An equation stands alone, unless another works out the same number on its way. */
  mayShareLaw(one: Effect, other: Effect): boolean {
    const formulas = [one, other].map(({ assignment }) => assignment?.formula ?? []);
    if (!this.solved.some(({ formula }) => formulas.includes(formula)) || formulas.some(({ length }) => length === 0))
      return true;
    const [these, those] = formulas.map((formula) => [...formula, ...formula.flatMap(resultsIn)].map(({ id }) => id));
    return these.some((id) => those.includes(id));
  }

  /** What the formulas give. */
  private get coming(): Expression[] {
    const own = this.strands.flatMap(({ formulas, solved }) =>
      solved.length > 0 ? formulas.flat().map(result) : formulas.flat(),
    );
    return [...own, ...this.inherited];
  }

  /** What the action works out, and reads for that, may bear on other things too. Each case here is one of the other table's. */
  inherit(other: Numbers, cases: readonly number[]): void {
    for (const reading of new Set(other.coming.flatMap(readBy)))
      this.columns.adopt({ ...reading, values: cases.map((i) => reading.values[i]) });
    this.inherited = other.coming.map((each) => reindexed(each, cases));
  }

  formulasFor(shift: Shift, index: number): Formula[] {
    const isOwn = ({ clues: [{ shift: first }] }: Strand): boolean =>
      first.watch === shift.watch && first.kind === shift.kind;
    return this.strands.find(isOwn)?.formulas.filter((formula) => gives(formula, { shift, index })) ?? [];
  }

  /** Adds tests to the table, and gives them, the best first. */
  thresholdsFor(positives: Bits, negatives: Bits, members: readonly Members[] | undefined, budget?: Budget): Test[] {
    const { coming } = this;
    const key = hashOf([...positives, ...negatives], Number(members !== undefined));
    return memo(this.proposed, key, () => this.thresholds.propose({ positives, negatives, budget }, coming, members));
  }

  /** False if it has nothing new to go by. */
  private guess(strand: Strand): boolean {
    const coming = this.strands.flatMap((other) => (other === strand ? [] : resultsOf(other)));
    const operands = [...this.columns.readings, ...coming].map(({ id }) => id).join();
    if (operands === strand.operands) return false;
    strand.operands = operands;
    // An equation leaves a tolerance within which any guess would seem to do.
    if (strand.solved.length > 0) return true;
    // With new operands, one formula may do for several.
    const known = strand.formulas.length > 1 ? [] : strand.formulas;
    strand.formulas = formulasFor(this.byRole(strand.clues), known, { columns: this.columns, coming });
    this.inquiry.effort?.spend(FORMULA_WORK * (3 + strand.formulas.length));
    return true;
  }

  /** Equations are taken where no guess accounts for most shifts. What they leave is guessed at again. */
  private solve(): void {
    const [{ action, equations, noise }, { readings }, { size, roots }] = [this.inquiry, this.columns, this.table];
    const roles = new Map(this.strands.map((strand) => [strand, rolesIn(strand.clues, readings, this.table)]));
    // A guess takes its constants from one shift, which is too rough where that is noisy. And what it lacks may pass for noise.
    const serves = (formula: Formula, clues: readonly Clue[]): boolean =>
      isEnough(formula, clues) &&
      !(
        noise.isNoisy(clues[0].shift.watch.quantity) &&
        (formula.some(hasFraction) || leavesPattern(formula, clues, readings))
      );
    const open = this.strands.filter(
      (strand) =>
        strand.solved.length > 0 ||
        roles.get(strand)!.some(({ clues }) => !strand.formulas.some((formula) => serves(formula, clues))),
    );
    if (!equations || open.length === 0) return;
    const measures = this.columns.derived(readings, ({ output }) => output === NUMBER).slice(0, MOST_MEASURES);
    const subject = `${action} ${roots.length}`;
    const all = new Equations([...roles.values()].flat(), [...readings, ...measures], size, equations, subject).solve();
    for (const strand of open) {
      const [{ shift }] = strand.clues;
      const own = all.filter((solved) => roles.get(strand)!.includes(solved.role) && beatsGuesses(solved, strand));
      for (const { tolerances } of own)
        shift.watch.tolerances = shift.watch.tolerances.map((each, i) => Math.max(each, tolerances[i]));
      strand.solved = own.filter(({ formula, role }) => isEnough(formula, role.clues));
      if (strand.solved.length === 0) continue;
      for (const { isRight, tolerances } of own) if (isRight) noise.bound(shift.watch.quantity, tolerances);
      const formulas = strand.solved.map(({ formula }) => formula);
      const rest = strand.clues.filter((clue) => !formulas.some((formula) => gives(formula, clue)));
      const hasExceptions = rest.length > 0 && own.every(({ isRight }) => isRight);
      strand.formulas = [
        ...formulas,
        ...(hasExceptions ? formulasFor([rest], [], { columns: this.columns, coming: [] }) : []),
      ];
    }
  }

  /** An action may do one thing to its first argument and another to its second, or one thing for each direction. */
  private byRole(clues: readonly Clue[]): (readonly Clue[])[] {
    const sorts = this.inquiry.signature.actions.get(this.inquiry.action)!;
    const argsOf = ({ index }: Clue): readonly number[] => this.table.rootsAt(index).slice(0, sorts.length);
    const placeOf = (clue: Clue): number => argsOf(clue).indexOf(clue.shift.reading.key[0]);
    const hasRoles = new Set(clues.map(placeOf).filter((place) => place >= 0)).size > 1;
    const roles = grouped(clues, (clue) =>
      [hasRoles && placeOf(clue), ...argsOf(clue).filter((_, i) => isAttribute(sorts[i]))].join(),
    );
    return roles.size > MOST_ROLES ? [clues] : [...roles.values()];
  }
}

/** What a quantity becomes, where one exact formula says so. Another may go by that. */
function resultsOf({ formulas, solved, clues: [{ shift }] }: Strand): Expression[] {
  if (formulas.length !== 1 || solved.length > 0 || !isExact(shift.watch.tolerances)) return [];
  return formulas[0].filter((each) => each.args.length > 0 && readBy(each).length > 0);
}

function isEnough(formula: Formula, clues: readonly Clue[]): boolean {
  return mean(clues.map((clue) => Number(gives(formula, clue)))) >= ENOUGH;
}

/** Whether the readings tell most of what the formula gets wrong. */
function leavesPattern(formula: Formula, all: readonly Clue[], readings: readonly Expression[]): boolean {
  const clues = all.filter((clue) => gives(formula, clue));
  const columns = [() => 1, ...readings.flatMap(partsOf).map(({ at }) => at)]
    .map((at) => Float64Array.from(clues, ({ index }) => at(index, 0)))
    .filter((column) => column.every(Number.isFinite))
    .slice(0, clues.length / CLUES_PER_TERM);
  const errors = Float64Array.from(clues, ({ shift, index }) => shift.reading.values[0][0] - formula[0].at(index, 0));
  return columns.length > 1 && regress(columns, errors).loss < PATTERN_LEFT * dot(errors, errors);
}

function hasFraction({ form, args }: Expression): boolean {
  return form.kind === 'constant' ? !form.value.every(Number.isInteger) : args.some(hasFraction);
}

/** A rough equation would take in, as noise, shifts that a few guesses give exactly and a condition could tell apart. */
function beatsGuesses({ role: { clues }, tolerances, roughness }: Solved, { formulas, solved }: Strand): boolean {
  const { gauged } = clues[0].shift.watch;
  if (tolerances.every((each, i) => each <= WIDER * gauged[i])) return true;
  // Where the noise is known, a wider tolerance within which most changes lie would only blind the other laws.
  const isHidden = ({ shift: { old, reading } }: Clue): boolean =>
    !!old && areAlike(old.values, reading.values, tolerances);
  if (!isExact(gauged) && clues.filter(isHidden).length > ENOUGH * clues.length) return false;
  if (solved.length > 0) return true;
  const missed = mean(clues.map((clue) => Number(!formulas.some((formula) => gives(formula, clue)))));
  return scatterBits(roughness) < missed * VALUE_BITS + Math.log2(1 + formulas.length);
}
