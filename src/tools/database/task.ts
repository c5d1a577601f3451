// From tables to a task: each becomes facts, and one column the examples.
import { indices } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { isProtected } from '../../logic/syntax/protected.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf, literal, type Literal, type Term } from '../../logic/term.js';
import { indexOfName } from '../../numeric/read-table.js';
import type { WrittenTask } from '../../rules/formats/source.js';
import { isUnique, keysOf, type Keys } from './keys.js';
import type { Field, Table } from './tables.js';

/** A predicate whose facts are some columns of a table. Undefined stands for the number of the row. */
export interface View {
  readonly name: string;
  readonly table: Table;
  readonly fields: readonly (Field | undefined)[];
}

/** How a task's predicates stand for the tables. */
export interface Schema {
  readonly keys: Keys;
  readonly views: readonly View[];
  /** Of the examples: the key, and the class unless that is a yes or a no. */
  readonly target: View;
  readonly predicted: Field;
  /** The value that the positives have, if it is a yes or a no. */
  readonly yes?: string | number;
  readonly classes: readonly (string | number)[];
  /** What was assumed, as sentences. */
  readonly assumed: readonly string[];
}

/** A wider table gets a predicate for each column, since a literal needs a variable for each argument. */
const WIDEST = 6;
const MOST_CLASSES = 20;
const ANSWERS = [/^(?:yes|true|y|t|1)$/i, /^(?:no|false|n|f|0)$/i];

export function taskOf(tables: readonly Table[], wanted: string, file: string): { task: WrittenTask; schema: Schema } {
  const [table, field] = find(tables, wanted, file);
  const classes = [...new Set(field.values)].filter((value) => value !== undefined);
  if (classes.length < 2 || classes.length > MOST_CLASSES) {
    const advice = field.isNumeric && classes.length > 1 ? '. For a quantity, use `wundt fit`' : '';
    throw new InputError(
      `a target needs 2 to ${MOST_CLASSES} different values, and ${wanted} has ${classes.length}${advice}`,
      { file },
    );
  }
  const keys = keysOf(tables, field);
  const isName = (each: Field): boolean =>
    !each.isNumeric && !keys.domains.has(each) && each.values.length > 2 && isUnique(each);
  const isUsed = (each: Field): boolean =>
    each !== field && !isName(each) && each.values.some((value) => value !== undefined);
  const taken = new Set<string>();
  const nameFor = (words: string, arity: number): string => {
    let name = words;
    while (taken.has(name) || isProtected(name, arity)) name += '_';
    taken.add(name);
    return name;
  };
  const views = tables.flatMap((each) => viewsOf(each, each.fields.filter(isUsed), keys, each === table, nameFor));
  const [yes, no] = ANSWERS.map((answer) => classes.find((value) => answer.test(String(value))));
  const isYesOrNo = classes.length === 2 && yes !== undefined && no !== undefined;
  const fields = [keys.primary.get(table), ...(isYesOrNo ? [] : [field])];
  const target = { name: nameFor(field.name, fields.length), table, fields };

  const [positives, negatives]: Literal[][] = [[], []];
  for (const [row, value] of field.values.entries()) {
    if (value === undefined) continue;
    const key = termOf(target, 0, row, keys)!;
    if (isYesOrNo) (value === yes ? positives : negatives).push(literal(target.name, [key]));
    else for (const each of classes) (value === each ? positives : negatives).push(literal(target.name, [key, each]));
  }
  const assumed = [
    ...[...keys.primary].map(([owner, key]) => `${key.name} names the rows of ${owner.name}`),
    ...tables.flatMap((owner) =>
      owner.fields.flatMap((each) => {
        const domain = keys.domains.get(each);
        if (domain && keys.primary.get(domain) !== each)
          return `${owner.name}.${each.name} refers to ${domain.name}.${keys.primary.get(domain)!.name}`;
        return each === field || isUsed(each)
          ? []
          : `${owner.name}.${each.name} is left out, since it is empty or differs in every row`;
      }),
    ),
  ];
  const background = views.flatMap((view) => factsOf(view, keys)).map((term) => ({ term }));
  return {
    task: { background, positives, negatives, warnings: [] },
    schema: { keys, views, target, predicted: field, yes, classes, assumed },
  };
}

/** Comments that say what the predicates of a program stand for. */
export function legendOf({ views, target }: Schema, used: ReadonlySet<string>): string {
  const lines = [target, ...views.filter(({ name, fields }) => used.has(`${name}/${fields.length}`))].map(
    ({ name, table, fields }) => {
      const columns = fields.map((field) => (field ? printTerm(field.name) : 'row'));
      return `% ${printTerm(name)}(${columns.join(', ')}) is from the table ${printTerm(table.name)}.\n`;
    },
  );
  return `${lines.join('')}\n`;
}

export function viewOf(goal: Literal, { views }: Schema): View | undefined {
  return views.find(({ name, fields }) => `${name}/${fields.length}` === indicatorOf(goal));
}

/** The cell that a constant stands for. */
export function withoutPrefix(name: string, { keys, views }: Schema): string {
  const prefix = [...keys.primary.keys(), ...views.map(({ table }) => table)]
    .map(prefixOf)
    .find((each) => name.startsWith(each));
  return name.slice(prefix?.length ?? 0);
}

/** It stands before a key's value, so that the keys of two tables never meet. */
const prefixOf = ({ name }: Table): string => `${name}#`;

function find(tables: readonly Table[], wanted: string, file: string): [Table, Field] {
  const isNamed = ({ name }: Table): boolean => wanted.toLowerCase().startsWith(`${name.toLowerCase()}.`);
  const named = tables.filter(isNamed).sort((a, b) => b.name.length - a.name.length)[0] as Table | undefined;
  const table = named ?? (tables.length === 1 ? tables[0] : undefined);
  if (!table)
    throw new InputError(`--target is TABLE.COLUMN, and the tables are ${tables.map(({ name }) => name).join(', ')}`, {
      file,
    });
  const column = named ? wanted.slice(named.name.length + 1) : wanted;
  return [
    table,
    table.fields[
      indexOfName(
        table.fields.map(({ name }) => name),
        column,
        file,
      )
    ],
  ];
}

function viewsOf(
  table: Table,
  used: readonly Field[],
  keys: Keys,
  isTarget: boolean,
  nameFor: (words: string, arity: number) => string,
): View[] {
  const key = keys.primary.get(table);
  const others = used.filter((field) => field !== key);
  const view = (words: string, fields: View['fields']): View => ({
    name: nameFor(words, fields.length),
    table,
    fields,
  });
  const references = others.filter((field) => keys.domains.has(field));
  // A fact has no gaps, so a column that has some stands apart.
  const whole = others.filter(({ blanks }) => blanks.length === 0);
  const together = whole.length < WIDEST ? whole : [];
  const apart = others.filter((field) => !together.includes(field));
  // That a thing has a row here at all says something of it.
  const isExtension = key !== undefined && keys.domains.get(key) !== table;
  // The learner takes a first argument for a name, so that is never a quantity.
  const needsKey = key !== undefined || isTarget || apart.length > 0 || !references.includes(together[0]);
  return [
    ...(together.length > 0 || isExtension ? [view(table.name, needsKey ? [key, ...together] : together)] : []),
    ...apart.map((field) => view(`${table.name}_${field.name}`, [key, field])),
  ];
}

function factsOf(view: View, keys: Keys): Literal[] {
  return indices(view.table.fields[0].values.length).flatMap((row) => {
    const args = view.fields.map((_, place) => termOf(view, place, row, keys));
    return args.every((arg) => arg !== undefined) ? literal(view.name, args) : [];
  });
}

function termOf({ table, fields }: View, place: number, row: number, keys: Keys): Term | undefined {
  const field = fields[place];
  const value = field ? field.values[row] : row + 1;
  const domain = field ? keys.domains.get(field) : table;
  return domain === undefined || value === undefined ? value : `${prefixOf(domain)}${value}`;
}
