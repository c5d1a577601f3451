import { indices } from '../../logic/collections.js';
import { UNSUPPORTED } from '../../logic/database.js';
import { BackgroundFault } from '../../logic/fault.js';
import { bitsIn, fullMask, has } from '../../logic/mask.js';
import { Random } from '../../logic/random.js';
import { NIL } from '../../logic/symbols.js';
import type { Column, Columns } from './columns.js';
import type { Predicate } from './rule.js';
import type { Vocabulary } from './vocabulary.js';

/** A way to call a predicate that gave answers and no fault. */
export interface Usage {
  readonly inputs: number;
  readonly columns: readonly Column[];
}

/** Calls for each choice of input types: enough to meet a value for which a selective test holds. */
const TRIES = 40;
/** Once a few calls have answered, more would tell nothing new. */
const ENOUGH_ANSWERS = 6;
/** Choices of types for one set of inputs. */
const MAX_TYPINGS = 64;
const MAX_PROBED_ARITY = 6;
/** Steps for one call, and for listing all of a predicate's answers. Either may well be endless. */
const CALL_STEPS = 10_000;
const TABLE_STEPS = 50_000;
/** Steps for a call whose inputs are all that it could need. */
const PATIENT_STEPS = 300_000;

/** Finds the types and directions of predicates defined by rules, by calling them on values from the data. */
export class Prober {
  private readonly random = new Random(1);

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly columns: Columns,
  ) {}

  /** The usages with the fewest inputs. `declared` fixes the inputs. */
  usagesOf(predicate: Predicate, declared?: number, tentative = true): Usage[] {
    const { arity } = predicate;
    if (arity > MAX_PROBED_ARITY) return [];
    const pools = this.pools();
    const masks = declared === undefined ? indices(2 ** arity) : [declared];
    const usages: Usage[] = [];
    let groundFault: BackgroundFault | undefined;
    let needsProlog = false;
    for (const inputs of masks.sort((a, b) => bitsIn(a).length - bitsIn(b).length)) {
      if (usages.some((usage) => (usage.inputs & ~inputs) === 0)) continue;
      for (const typing of typings([...pools.keys()], bitsIn(inputs).length)) {
        const outcome = this.attempt(
          predicate,
          inputs,
          typing.map((type) => pools.get(type)!),
          { tentative, steps: declared !== undefined ? PATIENT_STEPS : inputs === 0 ? TABLE_STEPS : CALL_STEPS },
        );
        if (outcome instanceof BackgroundFault) {
          if (inputs === fullMask(arity) || inputs === declared) groundFault ??= outcome;
          needsProlog ||= outcome.fault === UNSUPPORTED;
          if (outcome.fault.kind === 'limit') break;
        } else if (
          outcome.length > 0 &&
          outcome.every((row) => row.every((symbol) => this.columns.isWellFormed(symbol)))
        ) {
          const given = [...typing];
          const columnAt = (i: number): Column =>
            has(inputs, i)
              ? given.shift()!
              : this.columns.typeOfAll(
                  `${predicate.name}.${i + 1}`,
                  outcome.map((row) => row[i]),
                );
          usages.push({ inputs, columns: indices(arity).map(columnAt) });
        }
      }
    }
    if (usages.length === 0 && needsProlog && tentative) return this.usagesOf(predicate, declared, false);
    if (usages.length === 0 && groundFault?.fault.kind === 'limit' && declared === undefined)
      return this.usagesOf(predicate, fullMask(arity), tentative);
    if (usages.length === 0 && groundFault) predicate.calls!.faults.set(groundFault.fault.kind, groundFault);
    return usages;
  }

  /** The values of each type. */
  private pools(): Map<Column, number[]> {
    const pools = new Map<Column, number[]>();
    for (const { root, counts } of this.columns.all) {
      if (counts.size > 0) pools.set(root, (pools.get(root) ?? []).concat([...counts.keys()]));
    }
    // Recursion ends at the empty list, which examples seldom show.
    for (const [root, values] of pools) if (this.columns.typesOf(NIL).includes(root.name)) values.unshift(NIL);
    return pools;
  }

  private attempt(
    predicate: Predicate,
    inputs: number,
    pools: readonly number[][],
    options: { readonly tentative: boolean; readonly steps: number },
  ): (readonly number[])[] | BackgroundFault {
    const { database, meter } = this.vocabulary;
    const rows: (readonly number[])[] = [];
    let answered = 0;
    for (let i = 0; i < (inputs === 0 ? 1 : TRIES) && answered < ENOUGH_ANSWERS; i++) {
      const values = pools.map((pool) => (i === 0 ? pool[0] : this.random.pick(pool)));
      const call = indices(predicate.arity).map((column) => (has(inputs, column) ? values.shift()! : -1));
      const reply = database.answers(`${predicate.name}/${predicate.arity}`, call, options);
      meter.add(10 * reply.work);
      if (reply.fault) return new BackgroundFault(predicate.render(this.vocabulary.termsOf(call)), reply.fault);
      if (reply.rows.length > 0) answered++;
      for (const row of reply.rows) rows.push(row);
    }
    return rows;
  }
}

function typings(types: readonly Column[], count: number): Column[][] {
  let all: Column[][] = [[]];
  for (let i = 0; i < count; i++)
    all = all.flatMap((typing) => types.map((type) => [...typing, type])).slice(0, MAX_TYPINGS);
  return all;
}
