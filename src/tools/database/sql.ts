// A program without recursion, as one query in SQLite's dialect.
import { conjunctsOf, negatedIn } from '../../logic/goals.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import {
  argsOf,
  indicatorOf,
  isCompound,
  isVariable,
  literal,
  nameOf,
  substitute,
  variable,
} from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { identifier } from './sqlite.js';
import type { Field } from './tables.js';
import { viewOf, withoutPrefix, type Schema, type View } from './task.js';

/** The expression that each bound variable has. It is made on demand, since some columns can be passed over but not read. */
type Scope = ReadonlyMap<string, () => string>;

const COMPARISONS = new Map([
  ['>=', '>='],
  ['=<', '<='],
  ['<', '<'],
  ['\\=', '<>'],
]);
const AGGREGATES = new Map([
  ['sum', 'TOTAL'],
  ['max', 'MAX'],
  ['min', 'MIN'],
]);

/** A line break is spelled out, since indenting would change it. */
const text = (value: string): string => `'${value.replaceAll("'", "''").replaceAll('\n', "' || char(10) || '")}'`;
const indented = (lines: string): string => `  ${lines.replaceAll('\n', '\n  ')}`;
const all = (conditions: readonly string[]): string => conditions.filter((each) => each !== '1').join('\nAND ') || '1';

/** It gives the key of each row that the program holds for, and the class if the target has classes. */
export function queryOf(clauses: readonly Clause[], schema: Schema): string {
  const { target, classes } = schema;
  const [key, field] = target.fields;
  const translator = new Translator(clauses, schema);
  const args = target.fields.map((_, place) => variable(`Head${place}`));
  const scope = new Map([
    ['Head0', (): string => translator.column('t0', key)],
    ['Head1', (): string => 'c.class'],
  ]);
  const [columns, sources] = [
    [key ? `t0.${identifier(key.name)}` : 't0.rowid'],
    [`${identifier(target.table.name)} AS t0`],
  ];
  if (field) {
    columns.push(`c.class AS ${identifier(field.name)}`);
    sources.push(`(${classes.map((value) => `SELECT ${constant(value)} AS class`).join(' UNION ALL ')}) AS c`);
  }
  const condition = translator.holds([literal(target.name, args)], scope);
  return `SELECT ${columns.join(', ')}\nFROM ${sources.join(', ')}\nWHERE ${condition};\n`;
}

function constant(value: Term): string {
  return typeof value === 'string' ? text(value) : printTerm(value);
}

class Translator {
  private aliases = 0;
  private unfoldings = 0;

  constructor(
    private readonly clauses: readonly Clause[],
    private readonly schema: Schema,
  ) {}

  /** A condition for the goals. Each table is a subquery, within which the goals after it see its columns. */
  holds([goal, ...rest]: readonly Literal[], scope: Scope): string {
    if (goal === undefined) return '1';
    const [name, args] = [nameOf(goal), argsOf(goal)];
    const after = (condition: string, next = scope): string => all([condition, this.holds(rest, next)]);
    const denied = negatedIn(goal);
    if (denied) return after(`NOT (${this.holds(denied, scope)})`);
    const view = viewOf(goal, this.schema);
    if (view) {
      const { source, conditions, inner } = this.select(view, args, scope);
      return `EXISTS (\n${indented(`SELECT 1 FROM ${source}\nWHERE ${all([...conditions, this.holds(rest, inner)])}`)})`;
    }
    if (name === '=' && args.length === 2) {
      const [free, other] = isVariable(args[0]) && !scope.has(args[0].name) ? args : args.toReversed();
      if (!isVariable(free) || scope.has(free.name))
        return after(`${this.value(free, scope)} = ${this.value(other, scope)}`);
      // Of two variables that have no value yet, one takes the other's place.
      return this.holds(
        rest.map((later) => substitute(later, (each) => (each === free.name ? other : undefined))),
        scope,
      );
    }
    if (['is/2', 'aggregate_all/3'].includes(indicatorOf(goal))) {
      const [result, computed] =
        name === 'is' ? [args[0], this.value(args[1], scope)] : [args[2], this.aggregate(args, scope)];
      if (!isVariable(result) || scope.has(result.name)) return after(`${this.value(result, scope)} = ${computed}`);
      // There is no greatest or least of no rows.
      const isExtreme = name !== 'is' && isCompound(args[0]) && args[0].name !== 'sum';
      return after(
        isExtreme ? `${computed} IS NOT NULL` : '1',
        new Map(scope).set(result.name, () => computed),
      );
    }
    if (COMPARISONS.has(name) && args.length === 2)
      return after(`${this.value(args[0], scope)} ${COMPARISONS.get(name)} ${this.value(args[1], scope)}`);
    const cases = this.definitionOf(goal).map((clause) => this.holds([...this.unfolded(clause, args), ...rest], scope));
    return cases.length < 2 ? (cases[0] ?? '0') : `(\n${indented(cases.map((each) => `(${each})`).join('\nOR '))})`;
  }

  /** A number is cast, since SQLite imports a CSV file as text. A key is not, so that an index can serve. */
  column(alias: string, field: Field | undefined): string {
    if (!field) return `${alias}.rowid`;
    if (field.spelling === 'other')
      throw new InputError(
        `SQLite would read the column ${field.name} otherwise: write its ${field.isDate ? 'dates as 2024-01-31' : 'numbers plainly, without units or separators'}`,
      );
    const isPlainKey = this.schema.keys.domains.has(field) && field.spelling === 'plain';
    const name = `${alias}.${identifier(field.name)}`;
    if (field.isDate) return `(strftime('%s', ${name}) / 86400.0)`;
    return field.isNumeric && !isPlainKey ? `CAST(${name} AS REAL)` : name;
  }

  private select(
    { table, fields }: View,
    args: readonly Term[],
    scope: Scope,
  ): { source: string; conditions: string[]; inner: Scope } {
    const alias = `t${++this.aliases}`;
    const inner = new Map(scope);
    const conditions: string[] = [];
    for (const [place, field] of fields.entries()) {
      const arg = args[place];
      if (field?.blanks.length)
        conditions.push(`${alias}.${identifier(field.name)} NOT IN (${field.blanks.map(text).join(', ')})`);
      if (isVariable(arg) && !inner.has(arg.name)) inner.set(arg.name, () => this.column(alias, field));
      else conditions.push(`${this.column(alias, field)} = ${this.value(arg, inner)}`);
    }
    return { source: `${identifier(table.name)} AS ${alias}`, conditions, inner };
  }

  private aggregate([kind, goal]: readonly Term[], scope: Scope): string {
    const [sources, conditions]: string[][] = [[], []];
    let inner = scope;
    for (const each of conjunctsOf(goal as Literal)) {
      const selected = this.select(viewOf(each, this.schema)!, argsOf(each), inner);
      sources.push(selected.source);
      conditions.push(...selected.conditions);
      inner = selected.inner;
    }
    const result = isCompound(kind) ? `${AGGREGATES.get(kind.name)}(${this.value(kind.args[0], inner)})` : 'COUNT(*)';
    return `(SELECT ${result} FROM ${sources.join(', ')} WHERE ${conditions.join(' AND ')})`;
  }

  private value(term: Term, scope: Scope): string {
    if (isVariable(term)) return scope.get(term.name)!();
    if (isCompound(term)) return `(${term.args.map((arg) => this.value(arg, scope)).join(` ${term.name} `)})`;
    return constant(typeof term === 'string' ? withoutPrefix(term, this.schema) : term);
  }

  private definitionOf(goal: Literal): Clause[] {
    return this.clauses.filter(({ head }) => indicatorOf(head) === indicatorOf(goal));
  }

  /** The clause's body with variables of its own, after the equations that a call with these arguments makes. */
  private unfolded({ head, body }: Clause, args: readonly Term[]): Literal[] {
    const suffix = ++this.unfoldings;
    const [own, ...goals] = [head, ...body].map((goal) => substitute(goal, (name) => variable(`${name}#${suffix}`)));
    return [...argsOf(own).map((arg, place) => literal('=', [arg, args[place]])), ...goals];
  }
}
