// The facts that the rows of a log's table show.
import type { Fact, Observation } from '../../agent/world.js';
import { distinctBy, memo } from '../../logic/collections.js';
import { quote } from '../../logic/text.js';
import { MOST } from '../protocol.js';
import { lowered, sayRenamed } from './names.js';
import { readingsOf, type Reading } from './readings.js';
import type { Roles } from './roles.js';
import type { Table } from './table.js';
import type { ColumnType } from './table-options.js';
import type { Rows } from './timeline.js';
import { readTuples, UNREADABLE } from './tuples.js';

const MOST_RECENT = 2000;

export class States {
  readonly readings: readonly Reading[];
  /** Whether each row holds the state after its action too. */
  readonly isPaired: boolean;
  /** The names of objects, and the values of categories. */
  readonly labels: ReadonlySet<string>;
  /** For each predicate that a column gives, the type of its last argument. */
  readonly kinds = new Map<string, ColumnType>();
  private readonly nextFacts: number;
  /** The predicate that lists the objects. */
  private readonly sort?: string;
  private readonly shared = new Map<number, boolean>();
  /** Cells repeat, so each is parsed once while it does. */
  private readonly recent = new Map<string, readonly Fact[]>();

  constructor(
    private readonly table: Table,
    private readonly roles: Roles,
    private readonly moments: readonly Rows[],
  ) {
    const { sheet, names, written, say, fail } = table;
    this.readings = readingsOf(table, roles);
    if (this.readings.length === 0 && roles.facts < 0)
      fail(-1, `a log needs a column "facts", or a column for each reading. The columns are: ${written.join(', ')}`);
    this.nextFacts = roles.facts < 0 ? -1 : table.nextOf(roles.facts);
    this.isPaired = this.nextFacts >= 0 || this.readings.some(({ nextIndex }) => nextIndex >= 0);
    for (const { name, type } of this.readings) if (type !== 'truth') this.kinds.set(name, type);
    const objects = new Map(
      roles.object < 0 ? [] : sheet.rows.map((cells, row) => [cells[roles.object], this.objectOf(row)]),
    );
    this.labels = new Set([...objects.values(), ...this.readings.flatMap(({ labels }) => labels)]);
    if (roles.object < 0) return;
    sayRenamed('objects', objects, say);
    const plain = names[roles.object].replace(/(^|_)(id|name)$/, '') || 'object';
    this.sort = names.includes(plain) ? names[roles.object] : plain;
    // Numbers that name objects in their own column do so in the others.
    for (const { name, index, type } of this.readings) {
      const cells = type === 'number' && !roles.types.has(index) ? new Set(sheet.rows.map((row) => row[index])) : [];
      const given = [...cells].filter((cell) => cell !== '');
      if (given.length > 0 && given.every((cell) => objects.has(cell)))
        say(`${quote(name)} is read as numbers. If it names objects, give --type ${written[index]}=object`);
    }
  }

  objectOf(row: number): string {
    return lowered(this.table.sheet.rows[row][this.roles.object]);
  }

  /** Whether the column is about a whole moment, and not about each of its objects. */
  isShared(column: number): boolean {
    if (this.sort === undefined || column < 0) return true;
    const { rows } = this.table.sheet;
    const isAlike = (moment: Rows): boolean => moment.every((row) => rows[row][column] === rows[moment[0]][column]);
    return memo(
      this.shared,
      column,
      () => this.moments.some(({ length }) => length > 1) && this.moments.every(isAlike),
    );
  }

  /** With `next`, after the moment's action. */
  at(moment: Rows, next = false): Observation {
    const gathered = (factsOf: (row: number) => readonly Fact[]): readonly Fact[] =>
      moment.length === 1 ? factsOf(moment[0]) : distinctBy(moment.flatMap(factsOf), (fact) => fact.join('\0'));
    const facts = gathered((row) => this.factsIn(row, next));
    if (facts.length > MOST.items) this.table.fail(moment[0], `it has more than ${MOST.items} facts`);
    const goal = gathered((row) => this.tuples(row, this.roles.goal));
    return { facts, goal: goal.length > 0 ? goal : undefined };
  }

  /** Before the action, after it, and in the goal. */
  allIn(row: number): readonly Fact[] {
    const later = this.isPaired ? this.factsIn(row, true, true) : [];
    return [...this.factsIn(row, false), ...later, ...this.tuples(row, this.roles.goal)];
  }

  /** With `only`, the columns that have no next one are left out. */
  private factsIn(row: number, next: boolean, only = false): readonly Fact[] {
    const columnOf = (own: number, later: number): number => (next && (later >= 0 || only) ? later : own);
    const related = this.tuples(row, columnOf(this.roles.facts, this.nextFacts));
    const seen: Fact[] = this.sort === undefined ? [] : [[this.sort, this.objectOf(row)]];
    for (const { name, index, nextIndex, valuesOf } of this.readings) {
      const values = valuesOf(this.table.sheet.rows[row][columnOf(index, nextIndex)] ?? '');
      if (!values) continue;
      const isShared = this.isShared(index) && this.isShared(nextIndex);
      seen.push(isShared ? [name, ...values] : [name, this.objectOf(row), ...values]);
    }
    return seen.length > 0 ? [...related, ...seen] : related;
  }

  private tuples(row: number, column: number): readonly Fact[] {
    const cell = this.table.sheet.rows[row][column];
    if (!cell) return [];
    const tuples = this.recent.get(cell) ?? readTuples(cell);
    if (!tuples) return this.table.fail(row, `cannot read ${quote(cell)}. ${UNREADABLE}`);
    if (tuples.length > MOST.items) this.table.fail(row, `it has more than ${MOST.items} facts`);
    if (this.recent.size === MOST_RECENT) this.recent.clear();
    this.recent.set(cell, tuples);
    return tuples;
  }
}
