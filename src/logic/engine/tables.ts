/** The answers so far to one call. */
export class Table<Answer> {
  readonly answers: Answer[] = [];
  readonly keys = new Set<string | number>();
  complete = false;
  /** While it is incomplete: the depth of the shallowest running call that it waits on. */
  leader = Infinity;
  /** Whether it is running, or has run in this round of its cycle. */
  visited = false;
}

/**
 * Tabling by iteration. A call that meets itself gets the answers so far, and the outermost call of
 * such a cycle runs again until no table grows.
 */
export class Tables<Answer> {
  private readonly tables = new Map<string | number, Table<Answer>>();
  /** Tables that wait for the outermost call of their cycle. */
  private readonly waiting: Table<Answer>[] = [];
  private depth = 0;
  private leader = Infinity;
  private added = 0;
  /** Whether any call has met itself, so that plain Prolog would not have ended. */
  looped = false;

  /** `evaluate` runs the call's clauses once, and passes each answer to `add`. */
  answers(key: string | number, evaluate: (table: Table<Answer>) => void): readonly Answer[] {
    let table = this.tables.get(key);
    if (!table) this.tables.set(key, (table = new Table()));
    if (table.complete) return table.answers;
    if (table.visited) {
      this.looped = true;
      this.leader = Math.min(this.leader, table.leader);
    } else this.fill(table, evaluate);
    return table.answers;
  }

  add(table: Table<Answer>, key: string | number, answer: Answer): void {
    if (table.keys.has(key)) return;
    table.keys.add(key);
    table.answers.push(answer);
    this.added++;
  }

  /** Forgets what an exception left half done. */
  abandon(): void {
    for (const [key, table] of this.tables) if (!table.complete) this.tables.delete(key);
    this.waiting.length = this.depth = 0;
    this.leader = Infinity;
  }

  private fill(table: Table<Answer>, evaluate: (table: Table<Answer>) => void): void {
    const outerLeader = this.leader;
    const height = this.waiting.length;
    const depth = this.depth++;
    table.visited = true;
    for (;;) {
      const before = this.added;
      table.leader = depth;
      this.leader = Infinity;
      evaluate(table);
      if (this.leader !== depth || this.added === before) break;
      for (const stale of this.waiting.splice(height)) stale.visited = false;
    }
    this.depth--;
    this.waiting.push(table);
    if (this.leader >= depth) {
      for (const done of this.waiting.splice(height)) done.complete = true;
      this.leader = outerLeader;
    } else {
      for (let i = height; i < this.waiting.length; i++) this.waiting[i].leader = this.leader;
      this.leader = Math.min(outerLeader, this.leader);
    }
  }
}
