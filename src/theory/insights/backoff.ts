import type { Survey } from '../laws/inquiry.js';
import type { Concept } from '../theory.js';
import type { Question } from './questions.js';

/** A search is repeated once its question has grown by this factor, so that all its runs cost a few times the last. */
const GROWTH = 1.3;

/** Keeps a costly search from being run again on much the same evidence. */
export class Backoff {
  private readonly sizes = new Map<string, number>();

  /** If it says yes, it takes the search to have been run. */
  allows({ inquiry, effect, cases, recalled }: Question): boolean {
    const key = JSON.stringify([inquiry.action, effect, recalled.length]);
    if (cases.length < GROWTH * (this.sizes.get(key) ?? 0)) return false;
    this.sizes.set(key, cases.length);
    return true;
  }
}

/** For each kind of change, how often it had been missed when it was last searched. */
export class Searches {
  private readonly misses = new Map<string, number>();
  private adopted = new Set<string>();

  /** Since the last concept of this origin was taken up, which may have left others to be found. */
  since({ concepts }: Survey, origin: Concept['origin']): Map<string, number> {
    const names = concepts.flatMap((concept) => (concept.origin === origin ? concept.name : []));
    if (names.some((name) => !this.adopted.has(name))) this.misses.clear();
    this.adopted = new Set(names);
    return this.misses;
  }
}
