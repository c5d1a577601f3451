import { indices } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { CONS, NIL } from '../../logic/symbols.js';
import type { Verdict } from '../referee.js';
import { factCount, type Problem, type Target } from '../space/problem.js';
import { MAX_DEPTH, Prover } from '../space/prover.js';
import type { Predicate, Rule } from '../space/rule.js';

/** How a program does on the trial's examples. */
export interface Outcome {
  /** Scaled up to all the examples, as is `flaws`. */
  readonly missed: number;
  /** Negatives covered, and examples on which a call faulted or went too deep. */
  readonly flaws: number;
  /** A few of those negatives. */
  readonly flawed: readonly Case[];
}

/** The shares of the trial's positives that a program misses, and of its negatives that it covers. */
export interface Errors {
  readonly missed: number;
  readonly covered: number;
}

/** The most errors of one kind that are of interest. */
interface Allowance {
  readonly side: keyof Errors;
  readonly most: number;
  /** Leaves the other kind uncounted. */
  readonly onlySide?: boolean;
}

interface Case {
  readonly predicate: Predicate;
  readonly row: readonly number[];
  /** How deep a recursion that ends could go on it. */
  readonly depth: number;
}

/** Examples of each sign for each target, at first. Those on which a program later proves wrong are added. */
const CASES = 24;
const NOISY_CASES = 40;
/** Under noise, a program that misses this many positives before it covers one is given up. */
const NOISY_MISSES = 7;
/** A literal that mends half of the flaws goes unnoticed on these once in sixteen times. */
const FEW_FLAWED = 4;
/** The work of setting a program up, and that which one level of recursion may take. */
const SETUP_WORK = 250;
const WORK_PER_LEVEL = 600;
const SPARE_DEPTH = 8;
/** How far rules, which show no length, are taken to reach. */
const LEAST_REACH = 40;

/** Tests programs on a few examples, the most telling first, and gives up on each as early as it can. */
export class Trial {
  private readonly positives: Case[];
  private readonly negatives: Case[];
  private readonly smallest: readonly Case[];
  private readonly scale: number;
  /** The largest number or term in the examples, or the length of the tables, which no path through them exceeds. */
  private readonly reach: number;

  constructor(
    private readonly problem: Problem,
    private readonly targets: readonly Target[],
  ) {
    const count = problem.noisy ? NOISY_CASES : CASES;

    const extents = targets.flatMap(({ positives }) =>
      positives.data.slice(0, count * positives.arity).map((symbol) => this.extentOf(symbol)),
    );
    const computed = problem.modes.some(({ predicate }) => predicate.kind === 'rules') ? LEAST_REACH : 0;
    this.reach = Math.max(computed, factCount(problem), ...extents);
    const casesOf = (sign: 'positives' | 'negatives'): Case[] =>
      targets
        .flatMap((target) =>
          indices(Math.min(count, target[sign].size)).map((row) => this.caseOf(target, target[sign].row(row))),
        )
        .sort((a, b) => a.depth - b.depth);
    this.positives = casesOf('positives');
    this.smallest = this.positives.slice(0, Math.ceil(this.positives.length / 3));
    this.negatives = casesOf('negatives');
    const all = sumBy(targets, ({ positives, negatives }) => positives.size + negatives.size);
    this.scale = problem.noisy ? all / (this.positives.length + this.negatives.length) : 1;
  }

  /** Undefined if it misses more positives than allowed. */
  run(rules: readonly Rule[], allowedMisses: number): Outcome | undefined {
    const { positives, scale } = this;
    const holds = this.tester(rules);
    let [missed, flaws] = [0, 0];
    for (let i = 0; i < positives.length; i++) {
      const { proved, sound, ended } = holds(positives[i]);
      // A program that is too general may have too many answers to a large example, and still cover the small ones.
      if (!ended && this.smallest.every((each) => each !== positives[i] && holds(each).proved))
        return { missed, flaws: this.negatives.length * scale, flawed: this.negatives.slice(0, FEW_FLAWED) };
      if (proved && !sound) flaws++;
      if (proved) continue;
      if (++missed * scale <= allowedMisses && (missed <= i || missed < NOISY_MISSES)) continue;
      // What one program misses, the next is likely to miss too.
      if (allowedMisses === 0) positives.unshift(...positives.splice(i, 1));
      return undefined;
    }
    const flawed = this.flawedBy(holds);
    return { missed: missed * scale, flaws: (flaws + flawed.length) * scale, flawed: flawed.slice(0, FEW_FLAWED) };
  }

  /** A quick sign that a new literal changes nothing: a few positives are still covered, and so are those negatives. */
  seemsUnchanged(rules: readonly Rule[], { flawed }: Outcome): boolean {
    const holds = this.tester(rules);
    const isCovered = (each: Case): boolean => {
      const { proved, ended } = holds(each);
      return proved || !ended;
    };
    return flawed.length > 0 && [this.positives[0], ...flawed].every(isCovered);
  }

  /** Whether it misses no more positives than allowed. */
  covers(rules: readonly Rule[], allowedMisses: number): boolean {
    const most = allowedMisses / this.scale / this.positives.length;
    return this.errors(rules, { side: 'missed', most, onlySide: true }) !== undefined;
  }

  /** Undefined if they are more than allowed, or if some example has no answer. */
  errors(
    rules: readonly Rule[],
    { side, most, onlySide }: Allowance = { side: 'missed', most: 1 },
  ): Errors | undefined {
    const holds = this.tester(rules);
    const shareOf = (kind: keyof Errors, limit: number): number | undefined => {
      const cases = kind === 'missed' ? this.positives : this.negatives;
      let wrong = 0;
      for (let i = 0; i < cases.length; i++) {
        const { proved, sound } = holds(cases[i]);
        if (sound && (proved === (kind === 'missed') || ++wrong / cases.length <= limit)) continue;
        cases.unshift(...cases.splice(i, 1));
        return undefined;
      }
      return wrong / Math.max(1, cases.length);
    };
    const first = shareOf(side, most);
    const second = first === undefined || onlySide ? first : shareOf(side === 'missed' ? 'covered' : 'missed', 1);
    if (first === undefined || second === undefined) return undefined;
    return side === 'missed' ? { missed: first, covered: second } : { missed: second, covered: first };
  }

  /** The share of the negatives that the rules cover. */
  wrongShare(rules: readonly Rule[]): number {
    return this.flawedBy(this.tester(rules)).length / Math.max(1, this.negatives.length);
  }

  /** Adds some of the examples that the verdict lists. */
  learnFrom({ mistakes }: Verdict): void {
    for (const [target, { missed, covered }] of mistakes) {
      if (!this.targets.some(({ predicate }) => predicate === target.predicate)) continue;
      this.positives.unshift(...missed.slice(0, 2).map((row) => this.caseOf(target, target.positives.row(row))));
      this.negatives.unshift(...covered.slice(0, 2).map((row) => this.caseOf(target, target.negatives.row(row))));
    }
  }

  private flawedBy(holds: ReturnType<Trial['tester']>): Case[] {
    return this.negatives.filter((each) => {
      const { proved, sound } = holds(each);
      return proved || !sound;
    });
  }

  private tester(own: readonly Rule[]): (example: Case) => { proved: boolean; sound: boolean; ended: boolean } {
    const { meter } = this.problem;
    const rules = [...this.targets.flatMap(({ prior }) => prior ?? []), ...own];
    let prover: Prover | undefined;
    meter.tested++;
    return ({ predicate, row, depth }) => {
      if (!prover) meter.add(SETUP_WORK);
      const current = (prover ??= new Prover(rules, meter));
      current.maxDepth = depth;
      const proved = meter.within(WORK_PER_LEVEL * depth, () => current.holds(predicate, row, 0));
      const sound = proved !== undefined && !current.troubled;
      if (!sound) prover = undefined;
      return { proved: proved === true, sound, ended: proved !== undefined };
    };
  }

  /** A recursion down a list ends with the list. Any other may go as far as numbers or tables reach in any example. */
  private caseOf({ predicate }: Target, row: readonly number[]): Case {
    const longest = Math.max(...row.map((symbol) => this.lengthOf(symbol)));
    return {
      predicate,
      row,
      depth: Math.min(MAX_DEPTH, SPARE_DEPTH + Math.ceil(1.5 * (longest < 0 ? this.reach : longest))),
    };
  }

  /** Of a list, or -1. */
  private lengthOf(symbol: number): number {
    const { length } = this.problem.vocabulary.symbols.unrolled(symbol).items;
    return length > 0 || symbol === NIL ? length : -1;
  }

  private extentOf(symbol: number): number {
    const { vocabulary } = this.problem;
    const cell = vocabulary.symbols.cell(symbol);
    if (!cell) return Math.abs(vocabulary.numberOf(symbol)) || 0;
    return cell.name === CONS ? 0 : 1 + Math.max(...cell.args.map((arg) => this.extentOf(arg)));
  }
}
