// The grammar of numbers, for one table: formulas for what shifted, lookups at the places that they give, and thresholds.
import type { Bits } from '../../logic/bit-set.js';
import type { Budget } from '../../logic/budget.js';
import { grouped, memo } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import { mean } from '../../logic/sums.js';
import type { Inquiry } from '../laws/inquiry.js';
import { type Test, type Reference } from '../laws/reference.js';
import { isAttribute } from '../laws/signature.js';
import type { Table } from '../laws/table.js';
import { Columns } from './columns.js';
import { criteriaFor } from './criteria.js';
import { Equations } from './equations.js';
import { readBy, type Expression } from './expression.js';
import { formulasFor, gives, type Clue, type Formula } from './formula-search.js';
import { Lookups } from './lookups.js';
import { isExact } from './noise.js';
import type { Shift } from './shifts.js';
import { Thresholds, type Members } from './thresholds.js';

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

/** The shifts of one quantity and kind. */
interface Strand {
  readonly clues: readonly Clue[];
  formulas: Formula[];
  /** The operands that its last search had. */
  operands?: string;
}

export class Numbers {
  readonly columns: Columns;
  private readonly strands: readonly Strand[];
  private readonly proposed = new Map<number, Test[]>();
  private readonly lookups: Lookups;
  private readonly thresholds: Thresholds;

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
    this.strands = [...kinds.values()].map((own) => ({ clues: own, formulas: [] }));
    table.tests.push(...criteriaFor(table, inquiry));
  }

  /** Takes in the references that the table has gained. */
  extend(): void {
    this.proposed.clear();
    this.thresholds.forgetFeatures();
    for (let round = 0; round < ROUNDS; round++) {
      this.table.read();
      for (const strand of this.strands) this.explain(strand);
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

  /** The readings of the formulas that have been found. */
  get used(): Reference[] {
    return [...new Set(this.strands.flatMap(({ formulas }) => formulas.flat().flatMap(readBy)))];
  }

  formulasFor(shift: Shift, index: number): Formula[] {
    const isOwn = ({ clues: [{ shift: first }] }: Strand): boolean =>
      first.watch === shift.watch && first.kind === shift.kind;
    return this.strands.find(isOwn)?.formulas.filter((formula) => gives(formula, { shift, index })) ?? [];
  }

  /** Adds tests to the table, and gives them, the best first. */
  thresholdsFor(positives: Bits, negatives: Bits, members: readonly Members[] | undefined, budget?: Budget): Test[] {
    const coming = this.strands.flatMap(({ formulas }) => formulas.flat());
    const key = hashOf([...positives, ...negatives], Number(members !== undefined));
    return memo(this.proposed, key, () => this.thresholds.propose({ positives, negatives, budget }, coming, members));
  }

  private explain(strand: Strand): void {
    const coming = this.strands.flatMap((other) => (other === strand ? [] : resultsOf(other)));
    const operands = [...this.columns.readings, ...coming].map(({ id }) => id).join();
    if (operands === strand.operands) return;
    strand.operands = operands;
    // With new operands, one formula may do for several.
    const known = strand.formulas.length > 1 ? [] : strand.formulas;
    strand.formulas = formulasFor(this.byRole(strand.clues), known, { columns: this.columns, coming });
    this.inquiry.effort?.spend(FORMULA_WORK * (1 + strand.formulas.length));
    this.solve(strand);
  }

  /** An equation is taken where it accounts for more than the guesses do, or alone does what several did. */
  private solve(strand: Strand): void {
    const { action, equations, noise } = this.inquiry;
    const [{ shift }] = strand.clues;
    const { watch } = shift;
    const shareOf = (formulas: readonly Formula[]): number =>
      mean(strand.clues.map((clue) => Number(formulas.some((formula) => gives(formula, clue)))));
    // A rough equation leaves a tolerance within which any guess would seem to do.
    const isGuessed =
      !noise.isStated(watch.quantity) && strand.formulas.some((formula) => shareOf([formula]) >= ENOUGH);
    if (!equations || isGuessed) return;
    const subject = [action, this.table.roots.length, shift.kind, shift.atom.predicate].join();
    const solved = new Equations(equations).solve(subject, strand.clues, this.columns.readings);
    if (!solved) return;
    if (noise.allow(watch.quantity, solved.tolerances)) watch.tolerances = noise.tolerances(watch.quantity);
    if (shareOf([solved.formula]) >= ENOUGH) strand.formulas = [solved.formula];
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
function resultsOf({ formulas, clues: [{ shift }] }: Strand): Expression[] {
  if (formulas.length !== 1 || !isExact(shift.watch.tolerances)) return [];
  return formulas[0].filter((each) => each.args.length > 0 && readBy(each).length > 0);
}
