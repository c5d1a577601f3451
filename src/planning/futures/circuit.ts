// Arithmetic with no branches, run on many cases at once. A condition is a number too: its margin, which is positive
// where it holds. So "and" is the least, "or" the greatest, and a search can tell how near a condition is to holding.
import { memo } from '../../logic/collections.js';
import { FUNCTIONS, quantityOf } from '../../logic/engine/arithmetic.js';

/** The result of a gate, by its place. */
export type Wire = number;

/** The margin of what simply holds. */
export const SURE = 1e9;

interface Gate {
  /** A function of Prolog's by `name/arity`, or `if`. Inputs and constants have none. */
  readonly operator?: string;
  readonly operands: readonly Wire[];
  readonly value?: number;
}

export class Circuit {
  private readonly gates: Gate[] = [];
  private readonly known = new Map<string, Wire>();
  readonly yes = this.constant(SURE);
  readonly no = this.constant(-SURE);

  get size(): number {
    return this.gates.length;
  }

  input(): Wire {
    return this.gates.push({ operands: [] }) - 1;
  }

  constant(value: number): Wire {
    return memo(this.known, String(value), () => this.gates.push({ operands: [], value }) - 1);
  }

  /** What is the same in all cases is worked out at once, and no gate is made twice. */
  gate(operator: string, ...operands: Wire[]): Wire {
    const values = operands.map((wire) => this.gates[wire].value);
    if (operator === 'if' && values[0] !== undefined) return operands[values[0] > 0 ? 1 : 2];
    if (operator === 'if' && operands[1] === operands[2]) return operands[1];
    if (operator !== 'if' && !values.includes(undefined))
      return this.constant(applied(operator, values[0]!, values[1]));
    if (operator === '**/2' && [2, 3, 4].includes(values[1]!)) {
      const lower = values[1] === 2 ? operands[0] : this.gate(operator, operands[0], this.constant(values[1]! - 1));
      return this.gate('*/2', lower, operands[0]);
    }
    return memo(this.known, `${operator} ${operands.join()}`, () => this.gates.push({ operator, operands }) - 1);
  }

  all(margins: readonly Wire[]): Wire {
    return this.joined('min/2', margins, true);
  }

  any(margins: readonly Wire[]): Wire {
    return this.joined('max/2', margins, false);
  }

  not(margin: Wire): Wire {
    return this.gate('-/2', this.constant(0), margin);
  }

  /** The same condition, with nothing to tell how near it is. */
  flatly(margin: Wire): Wire {
    return this.gate('if', margin, this.yes, this.no);
  }

  /** A column for each wire, and a function that fills those that the outputs need from those of the inputs. */
  build(outputs: readonly Wire[], cases: number): { columns: Float64Array[]; run: () => void; gates: number } {
    const needed = new Set(outputs);
    for (const wire of needed) for (const operand of this.gates[wire].operands) needed.add(operand);
    const memory = new Float64Array(this.size * cases);
    const columns = this.gates.map(({ value = 0 }, wire) =>
      memory.subarray(wire * cases, (wire + 1) * cases).fill(value),
    );
    const steps = this.gates.flatMap(({ operator, operands }, wire) => {
      if (!operator || !needed.has(wire)) return [];
      const [a, b = a, c = a] = operands.map((operand) => columns[operand]);
      return { loop: loopOf(operator), out: columns[wire], a, b, c };
    });
    const run = (): void => {
      for (const { loop, out, a, b, c } of steps) loop(out, a, b, c);
    };
    return { columns, run, gates: steps.length };
  }

  /** `empty` is what it comes to of no conditions. */
  private joined(operator: string, margins: readonly Wire[], empty: boolean): Wire {
    const fixed = margins.flatMap((wire) => this.gates[wire].value ?? []);
    if (fixed.some((value) => value > 0 !== empty)) return empty ? this.no : this.yes;
    const open = [...new Set(margins)].filter((wire) => this.gates[wire].value === undefined);
    if (open.length === 0) return empty ? this.yes : this.no;
    return open.reduce((a, b) => this.gate(operator, a, b));
  }
}

type Loop = (out: Float64Array, a: Float64Array, b: Float64Array, c: Float64Array) => void;

/** The common gates each have a loop of their own, which is ten times as fast as one that calls a function. */
// prettier-ignore
const LOOPS = new Map<string, Loop>([
  ['if', (out, a, b, c) => { for (let i = 0; i < out.length; i++) out[i] = a[i] > 0 ? b[i] : c[i]; }],
  ['+/2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = a[i] + b[i]; }],
  ['-/2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = a[i] - b[i]; }],
  ['*/2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = a[i] * b[i]; }],
  ['//2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = a[i] / b[i]; }],
  ['min/2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = a[i] < b[i] ? a[i] : b[i]; }],
  ['max/2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = a[i] > b[i] ? a[i] : b[i]; }],
  ['abs/1', (out, a) => { for (let i = 0; i < out.length; i++) out[i] = Math.abs(a[i]); }],
  ['sqrt/1', (out, a) => { for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(a[i]); }],
  ['sin/1', (out, a) => { for (let i = 0; i < out.length; i++) out[i] = Math.sin(a[i]); }],
  ['cos/1', (out, a) => { for (let i = 0; i < out.length; i++) out[i] = Math.cos(a[i]); }],
  ['atan2/2', (out, a, b) => { for (let i = 0; i < out.length; i++) out[i] = Math.atan2(a[i], b[i]); }],
]);

function loopOf(operator: string): Loop {
  const operation = FUNCTIONS.get(operator)!;
  const general: Loop = (out, a, b) => {
    for (let i = 0; i < out.length; i++) {
      try {
        out[i] = Number(operation(quantityOf(a[i])!, quantityOf(b[i])!));
      } catch {
        out[i] = NaN;
      }
    }
  };
  return LOOPS.get(operator) ?? general;
}

function applied(operator: string, a: number, b = a): number {
  const [out, first, second] = [0, a, b].map((value) => Float64Array.of(value));
  loopOf(operator)(out, first, second, first);
  return out[0];
}
