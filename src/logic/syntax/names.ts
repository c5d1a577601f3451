/** A larger table would leave the processor's cache. */
const MOST_SLOTS_LOG = 15;

/**
 * Hands out one string for a name that a text repeats. That saves a copy for each mention,
 * and lets later look-ups by name reuse the string's hash. A name evicts the one that it collides with.
 */
export class NameCache {
  private readonly slots: string[];

  constructor(textLength: number) {
    this.slots = Array<string>(1 << Math.min(MOST_SLOTS_LOG, 32 - Math.clz32(textLength >> 3))).fill('');
  }

  take(text: string, start: number, end: number, hash: number): string {
    const slot = (hash ^ (hash >>> 15)) & (this.slots.length - 1);
    const known = this.slots[slot];
    if (known.length === end - start && text.startsWith(known, start)) return known;
    return (this.slots[slot] = text.slice(start, end));
  }
}
