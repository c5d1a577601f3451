import { addNew, grouped, tuplesOf } from '../../logic/collections.js';
import { InputError, type Place } from '../../logic/input-error.js';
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
/** Far above what the search can use, which leaves a wider predicate out with a warning. */
const MOST_ARGUMENTS = 255;
/** Each doubles the modes of a predicate. */
const MOST_CONSTANT_ARGUMENTS = 8;

/** The facts of a bias file. It remembers which statements were put to use, so that the others can be named. */
class Settings {
  readonly honoured = new Set<Statement>();
  private readonly facts: ReadonlyMap<string, readonly Fact[]>;
  private readonly read = new Set<string>();

  constructor(readonly statements: readonly Statement[]) {
    this.facts = grouped(deriveFacts(statements), ({ atom }) => indicatorOf(atom));
  }

  all(indicator: string): readonly Fact[] {
    const facts = this.facts.get(indicator) ?? [];
    if (addNew(this.read, indicator)) for (const { statement } of facts) this.honour(statement);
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
      const groups = pattern.exec(bare(statement));
      return groups ? [{ groups, statement }] : [];
    });
  }

  /** A rule that is used makes use of all that its body mentions. */
  private honour(statement: Statement): void {
    if (!addNew(this.honoured, statement)) return;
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
  const constantTypes = [...settings.names('constant_type'), ...settings.names('magic_value_type')];
  const magic = settings.all('magic_value/2').map(({ atom }) => argsOf(atom));
  const constantsPlace = settings.all('constant_type/1')[0]?.statement.place;
  const body = declared
    .filter((mode) => !isTarget(mode))
    .flatMap((mode) => {
      const isConstant = ({ type = '' }: Argument, index: number): boolean =>
        constantTypes.includes(type) || magic.some(([name, place]) => name === mode.name && place === index);
      return withConstants(mode, isConstant, constantsPlace);
    });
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
  const honoured = new Set([...settings.honoured].map(bare));
  const ignored = settings.statements.filter(
    (statement) => !honoured.has(bare(statement)) && !INERT.test(statement.text) && !isListing(statement),
  );
  return { bias, warnings: ignored.map(({ text, place }) => new InputError(`not honoured: ${text}`, place).message) };
}

function bare({ text }: Statement): string {
  return text.replaceAll(' ', '');
}

/** A rule that lists nothing, since nothing matches it, has been honoured all the same. */
function isListing({ rule }: Statement): boolean {
  if (!rule || !isLiteral(rule.head)) return false;
  return rule.body.length > 0 && ['body_pred', 'type', 'direction'].includes(nameOf(rule.head));
}

function modesOf(settings: Settings, kind: string): Mode[] {
  const [types, directions] = ['type/2', 'direction/2'].map((indicator) =>
    grouped(settings.all(indicator), ({ atom }) => argsOf(atom)[0]),
  );
  return settings.all(`${kind}/2`).flatMap((fact) => {
    const name = textOf(argsOf(fact.atom)[0]);
    const arity = wholeNumber(argsOf(fact.atom)[1], fact, MOST_ARGUMENTS);
    const signatures = (byName: ReadonlyMap<Term, Fact[]>): (Fact | undefined)[] => {
      const named = byName.get(name) ?? [];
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

/** The mode, and those in which some of these arguments are constants. One variable always stays. */
function withConstants(mode: Mode, isConstant: (argument: Argument, index: number) => boolean, place: Place): Mode[] {
  const forms = mode.args.map((argument, index): Argument[] =>
    isConstant(argument, index) ? [argument, { ...argument, role: 'constant' }] : [argument],
  );
  if (forms.filter(({ length }) => length > 1).length > MOST_CONSTANT_ARGUMENTS) {
    throw new InputError(
      `${mode.name} has more than ${MOST_CONSTANT_ARGUMENTS} arguments that may be constants`,
      place,
    );
  }
  const kept = tuplesOf(forms).filter((args, index) => index === 0 || args.some(({ role }) => role !== 'constant'));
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
