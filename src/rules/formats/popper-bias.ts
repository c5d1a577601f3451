import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isCompound, isLiteral, nameOf, type Term } from '../../logic/term.js';
import type { Argument, Bias, Mode } from '../task.js';
import { deriveFacts, type Fact } from './clingo-facts.js';
import { readStatements, TUPLE, type Statement } from './clingo-reader.js';
import type { Source } from './source.js';

/** `:- clause(C), #count{V : var_type(C, V, Type)} != 1.` without its spaces. */
const ONE_VARIABLE =
  /^:-clause\((\w+)\),#count\{(\w+):(?:clause_var\(\1,\2\),)?var_type\(\1,\2,([a-z]\w*)\)\}(?:!=|>)1\.$/;
/** `bad_body(Name, Vars) :- vars(_, Vars), Vars = (V, _), V != 0.` pins a first argument to that of the head. */
const PINNED = /^bad_body\(([a-z]\w*),(\w+)\):-vars\(_,\2\),\2=\((\w+)(?:,_)*,?\),\3!=0\.$/;
const INERT = /^#(?:defined|show|const)\b/;
/** Far above what any search can use. */
const MOST_ARGUMENTS = 255;

/** The facts of a bias file. It remembers which statements were put to use, so that the others can be named. */
class Settings {
  readonly honoured = new Set<Statement>();
  private readonly facts = new Map<string, Fact[]>();

  constructor(readonly statements: readonly Statement[]) {
    for (const fact of deriveFacts(statements)) {
      const known = this.facts.get(indicatorOf(fact.atom));
      if (known) known.push(fact);
      else this.facts.set(indicatorOf(fact.atom), [fact]);
    }
  }

  all(indicator: string): readonly Fact[] {
    const facts = this.facts.get(indicator) ?? [];
    for (const { statement } of facts) this.honour(statement);
    return facts;
  }

  has(flag: string): boolean {
    return this.all(`${flag}/0`).length > 0;
  }

  limit(name: string): number | undefined {
    const fact = this.all(`${name}/1`).at(-1);
    return fact && wholeNumber(argsOf(fact.atom)[0], fact, Infinity);
  }

  /** The names in facts such as `neg_bk(a)` or `neg_bk((a, b))`. */
  names(setting: string): string[] {
    return this.all(`${setting}/1`).flatMap(({ atom }) => tupleOf(argsOf(atom)[0]).map(textOf));
  }

  /** The groups of `pattern` in each statement that it matches. */
  matching(pattern: RegExp): { groups: string[]; statement: Statement }[] {
    return this.statements.flatMap((statement) => {
      const groups = pattern.exec(statement.text.replaceAll(' ', ''));
      return groups ? [{ groups, statement }] : [];
    });
  }

  /** A rule that is used makes use of all that its body mentions. */
  private honour(statement: Statement): void {
    if (this.honoured.has(statement)) return;
    this.honoured.add(statement);
    for (const goal of statement.rule?.body ?? []) {
      const atom = isCompound(goal) && goal.name === 'not' ? goal.args[0] : goal;
      if (isLiteral(atom)) this.all(indicatorOf(atom));
    }
  }
}

/** Reads Popper's `bias.pl`, which is in clingo's language. */
export function readPopperBias(source: Source): { bias: Bias; warnings: string[] } {
  const settings = new Settings(readStatements(source));
  const head = modesOf(settings, 'head_pred');
  const declared = modesOf(settings, 'body_pred');
  const isTarget = (mode: Mode): boolean =>
    head.some(({ name, args }) => name === mode.name && args.length === mode.args.length);
  const negatable = settings.names('neg_bk');
  const constantTypes = settings.names('constant_type');
  const body = declared.filter((mode) => !isTarget(mode)).flatMap((mode) => withConstants(mode, constantTypes));
  const negatedInvention = settings.has('enable_nepi');
  const invention = settings.has('enable_pi') || negatedInvention;
  const recursion = settings.has('enable_recursion') || declared.some(isTarget);
  // Popper always allows singletons, and reads `max_clauses` only where a program is more than a union of rules.
  settings.has('allow_singletons');
  const bias: Bias = {
    head: head.length > 0 ? head : undefined,
    body:
      declared.length > 0 ? [...body, ...body.filter(({ name }) => negatable.includes(name)).map(negate)] : undefined,
    maxVariables: settings.limit('max_vars'),
    maxBody: settings.limit('max_body'),
    maxClauses: recursion || invention ? settings.limit('max_clauses') : undefined,
    recursion,
    invention,
    negation: settings.has('enable_negation') || negatedInvention,
    thresholds: settings.has('enable_thresholds'),
    singletons: true,
    freeHeadVariables: settings.has('non_datalog'),
    singleVariableTypes: singleVariableTypes(settings, head, body),
  };
  const ignored = settings.statements.filter((statement) => {
    return !settings.honoured.has(statement) && !INERT.test(statement.text) && !isIdle(statement, settings);
  });
  return { bias, warnings: ignored.map(({ text, place }) => new InputError(`not honoured: ${text}`, place).message) };
}

/** A repeated fact, or a rule that lists nothing since nothing matches it, has been honoured all the same. */
function isIdle({ rule, text }: Statement, settings: Settings): boolean {
  if (!rule || !isLiteral(rule.head)) return false;
  if (rule.body.length > 0) return ['body_pred', 'type', 'direction'].includes(nameOf(rule.head));
  const bare = text.replaceAll(' ', '');
  return [...settings.honoured].some((other) => other.text.replaceAll(' ', '') === bare);
}

function modesOf(settings: Settings, kind: string): Mode[] {
  const [types, directions] = [settings.all('type/2'), settings.all('direction/2')];
  return settings.all(`${kind}/2`).flatMap((fact) => {
    const name = textOf(argsOf(fact.atom)[0]);
    const arity = wholeNumber(argsOf(fact.atom)[1], fact, MOST_ARGUMENTS);
    const signatures = (facts: readonly Fact[]): (Fact | undefined)[] => {
      const named = facts.filter(({ atom }) => argsOf(atom)[0] === name);
      const fitting = named.filter(({ atom }) => tupleOf(argsOf(atom)[1]).length === arity);
      if (fitting.length === 0 && named.length > 0 && !isOverloaded(settings, name, arity)) {
        throw new InputError(
          `${name} has ${arity} argument(s), unlike here: ${named[0].statement.text}`,
          named[0].statement.place,
        );
      }
      return fitting.length > 0 ? fitting : [undefined];
    };
    return signatures(types).flatMap((type) => {
      return signatures(directions).map((direction): Mode => {
        const args = Array.from({ length: arity }, (_, index) => argumentOf(type, direction, index));
        return { name, args };
      });
    });
  });
}

function isOverloaded(settings: Settings, name: string, arity: number): boolean {
  const declarations = [...settings.all('head_pred/2'), ...settings.all('body_pred/2')];
  return declarations.some(({ atom }) => argsOf(atom)[0] === name && argsOf(atom)[1] !== arity);
}

function argumentOf(type: Fact | undefined, direction: Fact | undefined, index: number): Argument {
  const [typeName, role] = [type, direction].map((fact) => fact && textOf(tupleOf(argsOf(fact.atom)[1])[index]));
  if (role === undefined || role === 'in' || role === 'out' || role === 'constant') return { type: typeName, role };
  throw new InputError(`a direction is in, out or constant, not ${role}`, direction?.statement.place);
}

/** The mode, and those in which some of the arguments of these types are constants. One variable always stays. */
function withConstants(mode: Mode, types: readonly string[]): Mode[] {
  let choices: Argument[][] = [[]];
  for (const argument of mode.args) {
    const forms: Argument[] = types.includes(argument.type ?? '')
      ? [argument, { ...argument, role: 'constant' }]
      : [argument];
    choices = choices.flatMap((args) => forms.map((form) => [...args, form]));
  }
  const kept = choices.filter((args, index) => index === 0 || args.some(({ role }) => role !== 'constant'));
  return kept.map((args) => ({ ...mode, args }));
}

function negate(mode: Mode): Mode {
  return { ...mode, negated: true };
}

function singleVariableTypes(settings: Settings, head: readonly Mode[], body: readonly Mode[]): string[] {
  const counted = settings.matching(ONE_VARIABLE);
  const types = counted.map(({ groups }) => groups[3]);
  const pins = settings.matching(PINNED);
  const firstType = head[0]?.args[0]?.type;
  const isPinned = ({ name, args }: Mode): boolean => {
    const pinned = pins.some(({ groups }) => groups[1] === name);
    return args.every(({ type }, index) => (type === firstType) === (pinned && index === 0));
  };
  const pinsSayIt = pins.length > 0 && firstType !== undefined && body.every(isPinned);
  for (const { statement } of pinsSayIt ? [...counted, ...pins] : counted) settings.honoured.add(statement);
  return pinsSayIt ? [...types, firstType] : types;
}

function tupleOf(term: Term): readonly Term[] {
  if (term === TUPLE) return [];
  return isCompound(term) && term.name === TUPLE ? term.args : [term];
}

function textOf(term: Term): string {
  return typeof term === 'string' ? term : printTerm(term);
}

function wholeNumber(term: Term, { statement }: Fact, most: number): number {
  if (typeof term === 'number' && term >= 0 && term <= most) return term;
  const expected = most === Infinity ? 'a whole number' : `a whole number up to ${most}`;
  throw new InputError(`expected ${expected}, found ${textOf(term)}`, statement.place);
}
