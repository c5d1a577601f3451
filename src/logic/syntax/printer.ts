import { isCompound, type Clause, type Compound, type Term } from '../term.js';
import { EMPTY_LIST_NAME } from './literals.js';
import { ARGUMENT_PRIORITY, Operators, TOP_PRIORITY } from './operators.js';
import { nameVariables } from './variable-names.js';

/** A longer clause is broken into a goal per line. */
const LINE_WIDTH = 80;

const STANDARD = new Operators();
/** Operators that differ between releases of SWI-Prolog, and `as`. They print as plain names. */
const UNSETTLED = new Set([':=', '==>', '$', '#', '|', '.', 'tnot', 'divmod', 'tdiv', 'as']);
/** A sign would be read as part of a number, and `table(a)` is more often a fact than a declaration. */
const PRINTED_PREFIXES = new Set(['\\+', ':-', '?-']);
const TIGHT = new Set(['/', '^', ':', '*', '+', '-']);
const BARE_ATOM = /^(?:[a-z]\w*|[-$&*+/:<=>?@\\^~.]+|!|;|\{\})$/;

/** Text that SWI-Prolog reads back as this term, up to the names of variables that have no valid one. */
export function printTerm(term: Term): string {
  return print(nameVariables(term, false), TOP_PRIORITY);
}

/** The clause with its full stop. It loads in SWI-Prolog with no warning about singleton variables. */
export function printClause(clause: Clause): string {
  const whole: Term = { kind: 'compound', name: ',', args: [clause.head, ...clause.body] };
  const [head, ...body] = (nameVariables(whole, true) as Compound).args.map((part) => operand(part, ARGUMENT_PRIORITY));
  if (body.length === 0) return `${head}.`;
  const line = `${head} :- ${body.join(', ')}.`;
  return line.length <= LINE_WIDTH ? line : `${head} :-\n    ${body.join(',\n    ')}.`;
}

function print(term: Term, limit: number): string {
  if (typeof term === 'string') return printAtom(term);
  if (typeof term === 'number') return Number.isSafeInteger(term) ? String(term) : printFloat(term);
  if (typeof term === 'bigint') return String(term);
  switch (term.kind) {
    case 'float':
      return printFloat(term.value);
    case 'text':
      return quoted(term.value, '"');
    case 'variable':
      return term.name;
    case 'list':
      return `[${sequence(term.items)}${term.tail === undefined ? '' : ` | ${sequence([term.tail])}`}]`;
    case 'compound':
      return operation(term, limit) ?? `${printAtom(term.name)}(${sequence(term.args)})`;
  }
}

function sequence(terms: readonly Term[]): string {
  return terms.map((term) => print(term, ARGUMENT_PRIORITY)).join(', ');
}

/** In brackets if it is an atom that could be taken for an operator, or run into the symbols beside it. */
function operand(term: Term, limit: number): string {
  const text = print(term, limit);
  const isLoose = typeof term === 'string' && (STANDARD.has(term) || UNSETTLED.has(term) || /[^\w'!}]$/.test(text));
  return isLoose ? `(${text})` : text;
}

function operation({ name, args }: Compound, limit: number): string | undefined {
  const operator = args.length === 2 ? STANDARD.infix.get(name) : args.length === 1 && STANDARD.prefix.get(name);
  if (!operator || UNSETTLED.has(name) || (args.length === 1 && !PRINTED_PREFIXES.has(name))) return undefined;
  const right = operand(args[args.length - 1], operator.right);
  const text = args.length === 1 ? `${name} ${right}` : infix(operand(args[0], operator.left), name, right, args);
  return operator.priority > limit ? `(${text})` : text;
}

function infix(left: string, name: string, right: string, args: readonly Term[]): string {
  if (name === ',') return `${left}, ${right}`;
  const isSimple = args.every((part) => !isCompound(part)) && /^\w/.test(right);
  return TIGHT.has(name) && isSimple ? `${left}${name}${right}` : `${left} ${name} ${right}`;
}

function printAtom(name: string): string {
  if (name === EMPTY_LIST_NAME) return '[]';
  return BARE_ATOM.test(name) && name !== '.' && !name.includes('/*') ? name : quoted(name, "'");
}

function quoted(value: string, quote: string): string {
  const escaped = value.replace(/[\\'"\p{C}\p{Z}\ufffd]/gu, (character) => {
    if (character === quote || character === '\\') return `\\${character}`;
    if (`"' `.includes(character)) return character;
    if (character === '\n') return '\\n';
    const code = character.codePointAt(0)!.toString(16);
    return code.length <= 4 ? `\\u${code.padStart(4, '0')}` : `\\U${code.padStart(8, '0')}`;
  });
  return quote + escaped + quote;
}

function printFloat(value: number): string {
  if (Number.isNaN(value)) return '1.5NaN';
  if (!Number.isFinite(value)) return value > 0 ? '1.0Inf' : '-1.0Inf';
  const text = Object.is(value, -0) ? '-0' : String(value);
  return text.includes('.') ? text : text.replace(/e|$/, '.0$&');
}
