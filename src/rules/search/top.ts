/** Keeps the items with the highest scores. Of equal ones, it keeps the first. */
export class Top<T> {
  private entries: { item: T; score: number }[] = [];
  private floor = -Infinity;
  private offered = 0;

  constructor(private readonly capacity: number) {}

  get overflowed(): boolean {
    return this.offered > this.capacity;
  }

  /** Whether an item with that score would be kept. A no counts as an item left out. */
  wants(score: number): boolean {
    if (score <= this.floor) this.offered++;
    return score > this.floor;
  }

  add(item: T, score: number): void {
    this.offered++;
    if (score <= this.floor) return;
    if (this.entries.push({ item, score }) >= 2 * this.capacity) this.trim();
  }

  /** Best first. */
  sorted(): T[] {
    this.trim();
    return this.entries.map(({ item }) => item);
  }

  private trim(): void {
    this.entries.sort((a, b) => b.score - a.score);
    if (this.entries.length < this.capacity) return;
    this.entries.length = this.capacity;
    this.floor = this.entries[this.capacity - 1].score;
  }
}
