// Formulas as Python writes them. Its arithmetic is also Prolog's.
import { readTerm } from '../../src/logic/syntax/reader.js';
import { isCompound, type Term } from '../../src/logic/term.js';

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b?: number) => (b === undefined ? -a : a - b),
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '^': Math.pow,
  sin: Math.sin,
  cos: Math.cos,
  tanh: Math.tanh,
  arcsin: Math.asin,
  arccos: Math.acos,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  ln: Math.log,
  abs: Math.abs,
  cot: (a) => 1 / Math.tan(a),
};

/** The function of a point whose coordinates have these names. */
export function functionOf(text: string, names: readonly string[]): (point: readonly number[]) => number {
  const renamed = text.replaceAll(/\b[a-z]\w*/gi, (word) =>
    names.includes(word) ? `x${names.indexOf(word)}` : word.toLowerCase(),
  );
  // Without a space, Prolog would take the bracket for the minus sign's own, and raise both to a power.
  const whole = readTerm(renamed.replaceAll('**', ' ^ ').replaceAll('-(', '- ('));
  const valueOf = (term: Term, point: readonly number[]): number => {
    if (typeof term === 'string') return term === 'pi' ? Math.PI : point[Number(term.slice(1))];
    if (!isCompound(term)) return typeof term === 'object' && term.kind === 'float' ? term.value : Number(term);
    const [a, b] = term.args.map((arg) => valueOf(arg, point));
    return OPERATIONS[term.name](a, b);
  };
  return (point) => valueOf(whole, point);
}
