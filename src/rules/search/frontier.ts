import { grouped, memo } from '../../logic/collections.js';
import type { Meter } from '../space/meter.js';
import type { Atom } from '../space/rule.js';
import type { Template } from '../space/templates.js';
import type { Coverage, Focus, Sample } from './sample.js';

/** A body that may still be extended: its parent's, and one more atom. */
export interface Node {
  readonly parent: Node | undefined;
  readonly atom: Atom | undefined;
  readonly length: number;
  readonly coverage: Coverage;
  /** A guess at how many proofs it has. */
  readonly rows: number;
  /** A factor on its priority. */
  readonly favour: number;
  /** Once it is expanded: the templates that hold nowhere after it, and so after none of its descendants. */
  dead: Set<number> | undefined;
  /** If it has been expanded in part: the templates that are left. */
  readonly pending: readonly Template[] | undefined;
}

export function nodeOf(
  parent: Node | undefined,
  atom: Atom | undefined,
  coverage: Coverage,
  rows = 0,
  favour = 1,
): Node {
  return {
    parent,
    atom,
    length: parent ? parent.length + 1 : 0,
    coverage,
    rows,
    favour,
    dead: undefined,
    pending: undefined,
  };
}

export function bodyOf(node: Node): Atom[] {
  const body: Atom[] = [];
  for (let at: Node | undefined = node; at?.atom; at = at.parent) body.unshift(at.atom);
  return body;
}

/** Words that the bodies and their coverages may take: about 250 MB. */
const MAX_WORDS = 30_000_000;
const NODE_WORDS = 24;
/** The bits of gain that each covered positive is credited with anyway, since a needed literal may show none. */
const OPTIMISM = 0.2;
/** How fast the priority falls for each further body with the same coverage. */
const CROWDING = 1.2;
const CUT_CROWDING = 0.25;
/** A small focus is more likely to mislead. The smallest counts this much. */
const PART_WEIGHT = 0.5;

/** The bodies that wait to be extended, by length and coverage. */
export class Frontier {
  /** Whether a body had to be dropped for want of room. */
  overflowed = false;
  private readonly levels: Map<Coverage, Node[]>[] = [];
  private size = 0;

  constructor(
    private readonly sample: Sample,
    private readonly meter: Meter,
    private readonly negates: boolean,
  ) {}

  /** The length up to which every feature is known. Infinity once no body is left. */
  get shortest(): number {
    const length = this.levels.findIndex((level) => level.size > 0);
    return length < 0 ? Infinity : length;
  }

  add(node: Node): void {
    if (this.size * NODE_WORDS + this.sample.footprint >= MAX_WORDS) {
      this.overflowed = true;
      return;
    }
    while (this.levels.length <= node.length) this.levels.push(new Map());
    memo(this.levels[node.length], node.coverage, () => []).push(node);
    this.size++;
  }

  /**
   * Takes out bodies of that length, best first for whichever focus likes them most. It drops those no longer
   * useful.
   */
  *best(
    length: number,
    foci: readonly Focus[],
    useful: (coverage: Coverage) => boolean,
    maxRows: number,
  ): Generator<Node> {
    const level = this.levels[length];
    if (!level) return;
    for (const [coverage, nodes] of level) {
      if (useful(coverage)) continue;
      level.delete(coverage);
      this.size -= nodes.length;
    }
    const merits = this.meritsOf([...level.keys()], foci);
    const entries: { node: Node; priority: number }[] = [];
    for (const [i, nodes] of [...level.values()].entries()) {
      let rank = 0;
      for (const node of nodes.sort((a, b) => b.favour - a.favour || a.rows - b.rows)) {
        if (node.rows <= maxRows) entries.push({ node, priority: (node.favour * merits[i]) / (1 + CROWDING * rank++) });
      }
    }
    this.meter.add(10 * entries.length);
    // The cuts of one variable differ little, and are so many that they would take the place of all else.
    const cuts = entries.filter(({ node }) => node.atom?.mode.predicate.kind === 'comparison');
    for (const siblings of grouped(cuts, ({ node }) => node.parent).values()) {
      for (const [rank, entry] of siblings.sort((a, b) => b.priority - a.priority).entries())
        entry.priority /= 1 + CUT_CROWDING * rank;
    }
    const taken = new Set<Node>();
    try {
      for (const { node } of entries.sort((a, b) => b.priority - a.priority)) {
        taken.add(node);
        yield node;
      }
    } finally {
      for (const coverage of new Set([...taken].map((node) => node.coverage))) {
        const left = level.get(coverage)!.filter((node) => !taken.has(node));
        if (left.length > 0) level.set(coverage, left);
        else level.delete(coverage);
      }
      this.size -= taken.size;
    }
  }

  /** Each coverage's best score in any focus, as a share of the best score there. */
  private meritsOf(coverages: readonly Coverage[], foci: readonly Focus[]): Float64Array {
    const { sample } = this;
    const merits = new Float64Array(coverages.length);
    const scores = new Float64Array(coverages.length);
    for (const focus of foci) {
      const weight =
        PART_WEIGHT +
        (1 - PART_WEIGHT) *
          Math.sqrt(
            (((focus.positives + focus.negatives) / (sample.all.positives + sample.all.negatives)) * focus.positives) /
              sample.all.positives,
          );
      for (const side of this.negates ? [focus, focus.inverse()] : [focus]) {
        let top = Number.MIN_VALUE;
        for (let i = 0; i < coverages.length; i++) {
          const positives = sample.positivesIn(coverages[i].bits, focus.bits);
          const negatives = sample.negativesIn(coverages[i].bits, focus.bits);
          const [wanted, unwanted] = side === focus ? [positives, negatives] : [negatives, positives];
          top = Math.max(top, (scores[i] = side.gain(wanted, unwanted) + OPTIMISM * wanted));
        }
        for (let i = 0; i < coverages.length; i++) merits[i] = Math.max(merits[i], (weight * scores[i]) / top);
        this.meter.add(coverages.length * (3 + sample.words / 4));
      }
    }
    return merits;
  }
}
