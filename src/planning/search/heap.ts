/** Whole numbers, the one of least priority first. Of equal priorities, the least number comes first. */
export class Heap {
  size = 0;
  /** The priority of the number last popped. */
  popped = 0;
  private readonly priorities: number[] = [];
  private readonly items: number[] = [];

  push(priority: number, item: number): void {
    let place = this.size++;
    for (let parent; place > 0 && !this.precedes((parent = (place - 1) >> 1), priority, item); place = parent) {
      this.put(place, this.priorities[parent], this.items[parent]);
    }
    this.put(place, priority, item);
  }

  pop(): number {
    const { priorities, items } = this;
    const first = items[0];
    this.popped = priorities[0];
    const priority = priorities[--this.size];
    const item = items[this.size];
    let place = 0;
    for (let child = 1; child < this.size; place = child, child = 2 * child + 1) {
      if (child + 1 < this.size && this.precedes(child + 1, priorities[child], items[child])) child++;
      if (!this.precedes(child, priority, item)) break;
      this.put(place, priorities[child], items[child]);
    }
    this.put(place, priority, item);
    return first;
  }

  private precedes(place: number, priority: number, item: number): boolean {
    return this.priorities[place] < priority || (this.priorities[place] === priority && this.items[place] < item);
  }

  private put(place: number, priority: number, item: number): void {
    this.priorities[place] = priority;
    this.items[place] = item;
  }
}
