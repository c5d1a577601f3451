import { memo } from '../logic/collections.js';
import type { Random } from '../logic/random.js';
import type { Atom } from '../planning/state.js';
import type { Trail } from './laws/experience.js';

/** For each action: the steps that taught something, and a fair sample of the rest. */
const MOST_TELLING = 120;
const MOST_SAMPLED = 200;
/** Processes are learned from a sample of all steps too. */
const MOST_OVERALL = 1000;

/** For each predicate, the steps in which it went against the laws. */
const MOST_MISSED = 80;
const MOST_PAYING = 24;

/** A step by its place in a trail, whose states may yet be corrected. */
export interface Entry {
  readonly trail: Trail;
  readonly time: number;
  /** In the whole record, counted from 1. */
  readonly step: number;
  readonly action: Atom;
  readonly reward: number;
  readonly ends: boolean;
  readonly reached: boolean;
  /** It was not taken: the world did not offer it, and so it would have changed nothing. */
  readonly refused?: boolean;
}

interface Shelf {
  readonly telling: Entry[];
  readonly sample: Entry[];
  taken: number;
}

/** A bounded memory of steps, so that neither learning nor its cost grows with the length of a run. */
export class Evidence {
  private readonly shelves = new Map<string, Shelf>();

  private readonly whole: Pick<Shelf, 'sample' | 'taken'> = { sample: [], taken: 0 };
  private readonly paying: Entry[] = [];
  private readonly missed = new Map<string, Entry[]>();
  /** As it was before the last change. */
  private readonly forgotten = new Map<string, { shelf: Shelf; first?: number }>();
  /** For each action whose rules have changed, the first step that follows the present ones. */
  readonly changes = new Map<string, number>();

  constructor(private readonly random: Random) {}

  add(entry: Entry, isTelling: boolean): void {
    if (!this.isPresent(entry)) return;
    const shelf = this.shelves.get(entry.action.predicate) ?? { telling: [], sample: [], taken: 0 };
    this.shelves.set(entry.action.predicate, shelf);
    if (isTelling) this.tell(entry);
    if (entry.refused) return;
    if (entry.reward > 0) this.keep(entry, this.paying, MOST_PAYING);
    this.draw(entry, shelf, MOST_SAMPLED);
    this.draw(entry, this.whole, MOST_OVERALL);
  }

  /** A fair sample of all steps, whatever was done. */
  get overall(): Entry[] {
    return this.whole.sample.filter((entry) => this.isPresent(entry));
  }

  /** Keeps a step that was added as one that taught something. */
  tell(entry: Entry): void {
    const { telling = [] } = this.shelves.get(entry.action.predicate) ?? {};
    this.keep(entry, telling, MOST_TELLING);
  }

  /** Where much goes on at once, each step has some surprise, and would crowd out the few that tell of this predicate. */
  miss(entry: Entry, predicate: string): void {
    this.keep(
      entry,
      memo(this.missed, predicate, () => []),
      MOST_MISSED,
    );
  }

  /** With the steps that paid, whose laws matter most however rare they are. */
  missesOf(predicates: readonly string[]): Entry[] {
    const entries = predicates.flatMap((predicate) => this.missed.get(predicate) ?? []);
    return [...entries, ...this.paying].filter((entry) => this.isPresent(entry));
  }

  /** The steps that were drawn fairly, and not kept for how they went. */
  sampleOf(actions: readonly string[]): Set<Entry> {
    return new Set(actions.flatMap((action) => this.shelves.get(action)?.sample ?? []));
  }

  /** Whether it followed the present rules. */
  private isPresent({ step, action }: Entry): boolean {
    return step >= (this.changes.get(action.predicate) ?? 0);
  }

  private draw(entry: Entry, shelf: Pick<Shelf, 'sample' | 'taken'>, most: number): void {
    const place = shelf.taken++ < most ? shelf.sample.length : this.random.int(shelf.taken);
    if (place < most) shelf.sample[place] = entry;
  }

  /** The earliest surprises pin down the laws, so those that keep coming replace only the later half. */
  private keep(entry: Entry, entries: Entry[], most: number): void {
    entries[entries.length < most ? entries.length : most / 2 + this.random.int(most / 2)] = entry;
  }

  /** All that taught something, and at most so many of the sample. */
  of(action: string, sampled = MOST_SAMPLED): Entry[] {
    const shelf = this.shelves.get(action);
    return shelf ? [...new Set([...shelf.sample.slice(0, sampled), ...shelf.telling])] : [];
  }

  forgetBefore(first: number, action: string): void {
    const shelf = this.shelves.get(action)!;
    this.forgotten.set(action, { shelf, first: this.changes.get(action) });
    const [telling, sample] = [shelf.telling, shelf.sample].map((entries) =>
      entries.filter(({ step }) => step >= first),
    );
    this.shelves.set(action, { telling, sample, taken: sample.length });
    this.changes.set(action, first);
  }

  /** Takes back the last forgetting. False if there was none. */
  recall(action: string): boolean {
    const [shelf, past] = [this.shelves.get(action), this.forgotten.get(action)];
    if (!shelf || !past) return false;
    const joined = (kind: 'telling' | 'sample', most: number): Entry[] =>
      [...new Set([...past.shelf[kind], ...shelf[kind]])].slice(-most);
    const sample = joined('sample', MOST_SAMPLED);
    this.shelves.set(action, { telling: joined('telling', MOST_TELLING), sample, taken: sample.length });
    if (past.first) this.changes.set(action, past.first);
    else this.changes.delete(action);
    return this.forgotten.delete(action);
  }

  get actions(): string[] {
    return [...this.shelves.keys()];
  }

  all(sampled?: number): Entry[] {
    return this.actions.flatMap((action) => this.of(action, sampled));
  }
}
