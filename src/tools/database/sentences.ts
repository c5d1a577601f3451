// A program about tables or triples, as comments in English. Its variables keep their letters.
import { conjunctsOf, negatedIn } from '../../logic/goals.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, isCompound, isVariable, nameOf, variablesOf } from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { listed, wrapped } from '../../views/words.js';
import { dateText, type Field } from './tables.js';
import { viewOf, withoutPrefix, type Schema, type View } from './task.js';

const WIDTH = 100;
const RELATIONS = new Map(
  Object.entries({ '>=': 'at least', '=<': 'at most', '<': 'below', '\\=': 'not', is: '', '=': '' }),
);
const AGGREGATES = new Map(Object.entries({ sum: 'total', max: 'greatest', min: 'least' }));

/** A sentence for each clause. With no schema, the clauses are about triples. */
export function sentencesOf(clauses: readonly Clause[], invented: readonly string[], schema?: Schema): string {
  const sentences = clauses.map((clause) => new Sentence(clause, invented, schema).text());
  return sentences.flatMap((sentence) => wrapped(sentence, WIDTH, '% ', '%   ').map((line) => `${line}\n`)).join('');
}

class Sentence {
  /** The variables that have been spoken of. */
  private readonly known: Set<string>;
  /** The comparisons that were said along with their column. */
  private readonly said = new Set<Literal>();
  private readonly fields = new Map<string, Field | undefined>();

  constructor(
    private readonly clause: Clause,
    private readonly invented: readonly string[],
    private readonly schema?: Schema,
  ) {
    this.known = new Set(variablesOf([clause.head]));
  }

  text(): string {
    const conditions = this.clause.body.flatMap((goal) => {
      const phrase = this.said.has(goal) ? [] : this.phrase(goal, false);
      variablesOf([goal], this.known);
      return phrase;
    });
    const claim = this.phrase(this.clause.head, false);
    return conditions.length > 0 ? `${claim} if ${conditions.join(', and ')}.` : `${claim}, always.`;
  }

  private phrase(goal: Literal, isDenied: boolean): string {
    const { schema } = this;
    const [denied] = negatedIn(goal) ?? [];
    if (denied) return this.phrase(denied, true);
    const [name, args] = [nameOf(goal), argsOf(goal)];
    const view = schema && viewOf(goal, schema);
    if (view) return this.row(view, args, isDenied);
    if (name === 'aggregate_all') return this.aggregate(args);
    const [first, second] = args.map((arg) => this.value(arg, this.fields.get(printTerm(args[0]))));
    if (RELATIONS.has(name)) return [first, 'is', RELATIONS.get(name), second].filter(Boolean).join(' ');
    if (this.invented.includes(`${name}/${args.length}`))
      return `${name} ${isDenied ? 'does not hold' : 'holds'} of ${listed(args.map((arg) => this.value(arg)))}`;
    if (!schema) return `${name} ${isDenied ? 'does not link' : 'links'} ${first} to ${second}`;
    const label = args.length > 1 ? second : schema.yes;
    const row = this.isLonely(args[0]) ? 'Any row' : `${goal === this.clause.head ? 'Row' : 'row'} ${first}`;
    return `${row} of ${schema.target.table.name} ${isDenied ? 'does not have' : 'has'} ${schema.predicted.name} ${label}`;
  }

  private row(view: View, args: readonly Term[], isDenied: boolean): string {
    const [key] = args;
    const cells = this.cells(view, args, Number(this.isKeyed(view)));
    const isNamed = this.isKeyed(view) && !this.isLonely(key);
    if (isNamed && (!isVariable(key) || this.known.has(key.name))) {
      const place = `row ${this.value(key)} of ${view.table.name}`;
      if (cells) return `${place} ${isDenied ? 'does not have' : 'has'} ${cells}`;
      return `${place} has ${isDenied ? 'no' : 'a'} ${view.fields.length === 2 ? view.fields[1]!.name : 'row'}`;
    }
    const row = `${isDenied ? 'no' : 'a'} row${isNamed ? ` ${this.value(key)}` : ''}`;
    return `${view.table.name} has ${row}${cells && ` with ${cells}`}`;
  }

  private aggregate([kind, goals, result]: readonly Term[]): string {
    const taken = isCompound(kind) ? printTerm(kind.args[0]) : undefined;
    const rows = conjunctsOf(goals as Literal).map((goal) => {
      const view = this.schema && viewOf(goal, this.schema);
      if (!view) return `cases in which ${this.phrase(goal, false)}`;
      const cells = this.cells(view, argsOf(goal), 0, taken);
      return `rows of ${view.table.name}${cells && ` with ${cells}`}`;
    });
    const field = this.fields.get(taken ?? '');
    const what = isCompound(kind) ? `${AGGREGATES.get(kind.name)} ${field?.name ?? taken} of the` : 'number of';
    // A total of dates is no date.
    const amount = this.amount(result, nameOf(kind as Literal) === 'sum' ? undefined : field);
    return `the ${what} ${rows.join(', joined to the ')} is ${amount}`;
  }

  /** As `city Rome and age at least 30`, from that column on. */
  private cells({ fields }: View, args: readonly Term[], from: number, silent?: string): string {
    const cells = args.flatMap((arg, place) => {
      if (isVariable(arg)) this.fields.set(arg.name, fields[place]);
      if (place < from || this.isLonely(arg) || printTerm(arg) === silent) return [];
      return `${fields[place]?.name ?? 'number'} ${this.amount(arg, fields[place])}`;
    });
    return listed(cells);
  }

  /** A variable that is only compared with constants gives way to its bounds. */
  private amount(term: Term, field?: Field): string {
    if (!isVariable(term)) return this.value(term, field);
    this.fields.set(term.name, field);
    const bounds = this.clause.body.filter((goal) => {
      const [left, right] = argsOf(goal);
      return ['>=', '=<'].includes(nameOf(goal)) && printTerm(left) === term.name && !isVariable(right);
    });
    if (bounds.length === 0 || this.usesOf(term.name) > bounds.length + 1) return term.name;
    for (const bound of bounds) this.said.add(bound);
    return bounds
      .map((bound) => `${RELATIONS.get(nameOf(bound))} ${this.value(argsOf(bound)[1], field)}`)
      .join(' but ');
  }

  private value(term: Term, field?: Field): string {
    if (this.isLonely(term)) return 'anything';
    if (typeof term === 'string') return this.schema ? withoutPrefix(term, this.schema) : term;
    return typeof term === 'number' && field?.isDate ? dateText(term) : printTerm(term);
  }

  private isKeyed({ table, fields }: View): boolean {
    return fields[0] === undefined || fields[0] === this.schema!.keys.primary.get(table);
  }

  private isLonely(term: Term): boolean {
    return isVariable(term) && this.usesOf(term.name) === 1;
  }

  private usesOf(name: string): number {
    const within = (term: Term): number =>
      isCompound(term)
        ? term.args.reduce((uses: number, arg) => uses + within(arg), 0)
        : Number(isVariable(term) && term.name === name);
    return [this.clause.head, ...this.clause.body].reduce((uses: number, goal) => uses + within(goal), 0);
  }
}
