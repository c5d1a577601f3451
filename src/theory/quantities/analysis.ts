// What an action does to quantities, before it is asked when. No concept changes this, so it serves all that are tried.
import type { Inquiry } from '../laws/inquiry.js';
import type { Sort } from '../laws/signature.js';
import type { Formula } from './formula.js';
import type { Formulary } from './formulary.js';
import type { Moment } from './moment.js';
import type { Noise } from './noise.js';
import { Operands } from './operands.js';
import type { Operations } from './operations.js';
import { keySortsOf } from './quantity.js';
import { shiftsIn, type Shift, type ShiftKind, type Watch } from './shifts.js';

const KINDS: readonly ShiftKind[] = ['changes', 'comes', 'goes'];

/** A formula for one kind of shift of one quantity. */
export interface Recipe {
  readonly watch: Watch;
  readonly kind: ShiftKind;
  readonly formula: Formula;
  /** Of the formula's slots. */
  readonly sorts: readonly Sort[];
}

export class Analysis {
  readonly operands: Operands;
  /** For each quantity that the action has ever shifted. */
  readonly shifts = new Map<Watch, readonly Shift[]>();
  readonly recipes: Recipe[] = [];

  constructor(
    inquiry: Inquiry,
    moments: readonly Moment[],
    means: { operations: Operations; noise: Noise; formulary: Formulary },
  ) {
    const { perceived, given, partial } = inquiry.signature;
    const operands = (this.operands = new Operands(inquiry, moments, means.operations));
    for (const quantity of [...operands.functions, ...operands.relations]) {
      const watch = { quantity, isFunction: operands.functions.includes(quantity), noise: means.noise, partial };
      const isAsked = perceived.has(quantity.predicate) && !given?.has(quantity.predicate);
      const shifts = isAsked ? moments.flatMap((moment) => shiftsIn(moment, watch)) : [];
      if (shifts.length > 0) this.shifts.set(watch, shifts);
      for (const kind of KINDS) {
        const alike = shifts.filter((shift) => shift.kind === kind);
        // The key alone tells which fact of a function goes.
        if (alike.length === 0 || (kind === 'goes' && watch.isFunction)) continue;
        for (const formula of means.formulary.formulasFor(alike, watch, operands))
          this.recipes.push({
            watch,
            kind,
            formula,
            sorts: [...keySortsOf(quantity), ...(formula.other ? [formula.other] : [])],
          });
      }
    }
  }
}
