import { list, variable, type Term } from '../term.js';
import type { Lexer, Token } from './lexer.js';
import { EMPTY_LIST_NAME, negated } from './literals.js';
import { TOP_PRIORITY, type Operators } from './operators.js';

/** Of brackets and operators, the commas between goals included. Code that walks terms may then recurse. */
const MOST_NESTING = 1000;

/** Where a term stands decides whether a comma and a bar end it or are operators. */
type Within = 'brackets' | 'arguments' | 'list';

const CLOSING: ReadonlySet<Token> = new Set([')', ']', '}', ',', '|', 'full stop', 'end of file']);

/** What quoted text stands for, by Prolog's flags. */
export interface Quotes {
  double_quotes?: Term;
  back_quotes?: Term;
}

/** Builds terms from tokens by operator precedence. */
export class Parser {
  /** Whether the last sentence held `X.name`, which SWI-Prolog turns into a call. */
  hasDot = false;
  /** Of the term that was read last. */
  private priority = 0;
  private depth = 0;
  private anonymous = 0;

  constructor(
    private readonly lexer: Lexer,
    private readonly operators: Operators,
    private readonly quotes: Quotes = {},
  ) {}

  /** Reads from the current token up to the first that cannot continue the term. */
  whole(): Term {
    this.anonymous = 0;
    this.hasDot = false;
    return this.term(TOP_PRIORITY, 'brackets');
  }

  unexpected(expected: string): never {
    const { token, spelling } = this.lexer;
    if (token === 'name' && this.operators.infix.has(spelling)) {
      this.lexer.fail(`the operator ${spelling} needs brackets here, or a full stop is missing before it`);
    }
    const found = token === 'full stop' || token === 'end of file' ? `the ${token}` : `\`${spelling.slice(0, 40)}\``;
    return this.lexer.fail(`expected ${expected}, found ${found}`);
  }

  private term(limit: number, within: Within): Term {
    const depth = this.depth;
    this.descend();
    const first = this.primary(limit, within);
    const { token } = this.lexer;
    const continues = token === 'name' || (token === ',' ? within === 'brackets' : token === '|' && within !== 'list');
    const term = continues ? this.operations(first, limit, within) : first;
    this.depth = depth;
    return term;
  }

  private descend(): void {
    if (++this.depth > MOST_NESTING) this.lexer.fail(`terms may nest at most ${MOST_NESTING} deep`);
  }

  private operations(first: Term, limit: number, within: Within): Term {
    let left = first;
    for (let name = this.operatorName(within); name !== undefined; name = this.operatorName(within)) {
      const infix = this.operators.infix.get(name);
      const operator = infix ?? this.operators.postfix.get(name);
      if (!operator || operator.priority > limit || this.priority > operator.left) break;
      if (left !== first) this.descend();
      this.lexer.advance();
      const isPostfix = !infix || (this.operators.postfix.has(name) && CLOSING.has(this.lexer.token));
      left = { kind: 'compound', name, args: isPostfix ? [left] : [left, this.term(operator.right, within)] };
      this.priority = operator.priority;
    }
    return left;
  }

  private operatorName(within: Within): string | undefined {
    const { token } = this.lexer;
    if (token === 'name') return this.lexer.name;
    return (token === ',' && within === 'brackets') || (token === '|' && within !== 'list') ? token : undefined;
  }

  private primary(limit: number, within: Within): Term {
    const { lexer } = this;
    switch (lexer.token) {
      case 'name':
        return lexer.opensArguments ? this.compound(lexer.name) : this.atomOrPrefix(limit, within);
      case 'number':
        return this.dotted(lexer.number);
      case 'variable':
        return this.dotted(variable(lexer.name === '_' ? `_#${++this.anonymous}` : lexer.name));
      case '[':
        return this.list();
      case 'quoted name':
        return lexer.opensArguments ? this.compound(lexer.name) : this.take(lexer.name);
      case 'text':
        return this.take(textAs(this.quotes.double_quotes ?? 'string', lexer.name));
      case 'codes':
        return this.take(textAs(this.quotes.back_quotes ?? 'codes', lexer.name));
      case '(':
        lexer.advance();
        return this.close(')', this.term(TOP_PRIORITY, 'brackets'), 'an operator or `)`');
      case '{':
        return this.braces();
      default:
        return this.unexpected('a term');
    }
  }

  /** Ends a term of priority 0 with the current token. */
  private take(term: Term): Term {
    this.lexer.advance();
    this.priority = 0;
    return term;
  }

  /** Takes the term, and any `.name` that touches it. So `1.e5` is no number. */
  private dotted(term: Term): Term {
    if (!this.lexer.touchesKey) return this.take(term);
    this.hasDot = true;
    this.lexer.advance();
    this.lexer.advance();
    const key = this.lexer.opensArguments ? this.compound(this.lexer.name) : this.take(this.lexer.name);
    return { kind: 'compound', name: '.', args: [term, key] };
  }

  private close(bracket: Token, term: Term, expected: string): Term {
    return this.lexer.token === bracket ? this.take(term) : this.unexpected(expected);
  }

  private at(token: Token): boolean {
    return this.lexer.token === token;
  }

  private atomOrPrefix(limit: number, within: Within): Term {
    const { lexer } = this;
    const { name } = lexer;
    const isSign = name === '-' && lexer.touchesDigit;
    this.take(name);
    if (isSign) return this.take(negated(lexer.number));
    if (this.at(',') || this.at(')')) return name;
    const prefix = this.operators.prefix.get(name);
    if (!prefix || !this.startsOperand()) return name;
    if (prefix.priority > limit) lexer.fail(`the operator ${name} before this needs brackets`);
    const operand = this.term(prefix.right, within);
    this.priority = prefix.priority;
    return { kind: 'compound', name, args: [operand] };
  }

  private startsOperand(): boolean {
    const { token, name, opensArguments } = this.lexer;
    if (token !== 'name' || opensArguments) return !CLOSING.has(token);
    return this.operators.prefix.has(name) || !this.operators.infix.has(name);
  }

  private compound(name: string): Term {
    this.lexer.advance();
    this.lexer.advance();
    const args = this.at(')') ? [] : this.sequence('arguments');
    const term: Term =
      name === '[|]' && args.length === 2 ? list([args[0]], args[1]) : { kind: 'compound', name, args };
    return this.close(')', term, 'an operator, `,` or `)`');
  }

  /** The short cases are spelled out, since an array that grows reserves room for 16 more items. */
  private sequence(within: Within): Term[] {
    const first = this.term(TOP_PRIORITY, within);
    if (!this.skip(',')) return [first];
    const second = this.term(TOP_PRIORITY, within);
    if (!this.skip(',')) return [first, second];
    const third = this.term(TOP_PRIORITY, within);
    if (!this.at(',')) return [first, second, third];
    const items = [first, second, third];
    while (this.skip(',')) items.push(this.term(TOP_PRIORITY, within));
    return items.slice();
  }

  private skip(token: Token): boolean {
    if (!this.at(token)) return false;
    this.lexer.advance();
    return true;
  }

  private list(): Term {
    this.lexer.advance();
    if (this.at(']') && this.lexer.opensArguments) return this.compound(EMPTY_LIST_NAME);
    const items = this.at(']') ? [] : this.sequence('list');
    const tail = items.length > 0 && this.skip('|') ? this.term(TOP_PRIORITY, 'list') : undefined;
    const expected = tail === undefined ? 'an operator, `,`, `|` or `]`' : 'an operator or `]`';
    return this.close(']', list(items, tail), expected);
  }

  private braces(): Term {
    this.lexer.advance();
    if (this.at('}')) return this.lexer.opensArguments ? this.compound('{}') : this.take('{}');
    const args = [this.term(TOP_PRIORITY, 'brackets')];
    return this.close('}', { kind: 'compound', name: '{}', args }, 'an operator or `}`');
  }
}

function textAs(form: Term, value: string): Term {
  if (form === 'codes') return list(Array.from(value, (character) => character.codePointAt(0)!));
  if (form === 'chars') return list(Array.from(value));
  return form === 'atom' ? value : { kind: 'text', value };
}
