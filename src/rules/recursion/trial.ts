import { CONS } from '../../logic/symbols.js';
import type { Verdict } from '../referee.js';
import { rowOf, type Problem, type Target } from '../space/problem.js';
import { MAX_DEPTH, Prover } from '../space/prover.js';
import { range, sum, type Predicate, type Rule } from '../space/rule.js';

/** How a program does on the trial's examples. */
export interface Outcome {
  /** Scaled up to all the examples, as is `flaws`. */
  readonly missed: number;
  /** Negatives covered, and examples on which a call faulted or went too deep. */
  readonly flaws: number;
}

interface Case {
  readonly predicate: Predicate;
  readonly row: readonly number[];
  /** How deep a recursion that ends could go on it. */
  readonly depth: number;
}

/** Examples of each sign for each target, at first. Those on which a program later proves wrong are added. */
const CASES = 24;
const NOISY_CASES = 100;
/** Under noise, a program that misses this many positives before it covers one is given up. */
const NOISY_MISSES = 7;
/** The work of setting a program up, and that which one level of recursion may take. */
const SETUP_WORK = 250;
const WORK_PER_LEVEL = 400;

/** Tests programs on a few examples, the most telling first, and gives up on each as early as it can. */
export class Trial {
  private readonly positives: Case[];
  private readonly negatives: Case[];
  private readonly scale: number;
  /** A path through the tables is no longer than they are. */
  private readonly facts: number;

  constructor(
    private readonly problem: Problem,
    private readonly targets: readonly Target[],
  ) {
    const count = problem.noisy ? NOISY_CASES : CASES;
    this.facts = sum(
      problem.modes.map(({ predicate, negated }) => (negated || predicate.members ? 0 : (predicate.facts?.size ?? 0))),
    );
    const casesOf = (sign: 'positives' | 'negatives'): Case[] =>
      targets
        .flatMap((target) =>
          range(Math.min(count, target[sign].size)).map((row) => this.caseOf(target, rowOf(target[sign], row))),
        )
        .sort((a, b) => a.depth - b.depth);
    this.positives = casesOf('positives');
    this.negatives = casesOf('negatives');
    const all = sum(targets.map(({ positives, negatives }) => positives.size + negatives.size));
    this.scale = problem.noisy ? all / (this.positives.length + this.negatives.length) : 1;
  }

  /** Undefined if it misses more positives than allowed. */
  run(rules: readonly Rule[], allowedMisses: number): Outcome | undefined {
    const { positives, scale } = this;
    const holds = this.tester(rules);
    let [missed, flaws] = [0, 0];
    for (let i = 0; i < positives.length; i++) {
      const { proved, sound } = holds(positives[i]);
      if (proved && !sound) flaws++;
      if (proved) continue;
      if (++missed * scale <= allowedMisses && (missed <= i || missed < NOISY_MISSES)) continue;
      // What one program misses, the next is likely to miss too.
      if (allowedMisses === 0) positives.unshift(...positives.splice(i, 1));
      return undefined;
    }
    return { missed: missed * scale, flaws: (flaws + this.countFlaws(holds)) * scale };
  }

  /** The share of the negatives that the rules cover. */
  wrongShare(rules: readonly Rule[]): number {
    return this.countFlaws(this.tester(rules)) / Math.max(1, this.negatives.length);
  }

  /** Adds some of the examples that the verdict lists. */
  learnFrom({ mistakes }: Verdict): void {
    for (const [target, { missed, covered }] of mistakes) {
      if (!this.targets.some(({ predicate }) => predicate === target.predicate)) continue;
      this.positives.unshift(...missed.slice(0, 2).map((row) => this.caseOf(target, rowOf(target.positives, row))));
      this.negatives.unshift(...covered.slice(0, 2).map((row) => this.caseOf(target, rowOf(target.negatives, row))));
    }
  }

  private countFlaws(holds: ReturnType<Trial['tester']>): number {
    return this.negatives.filter((each) => {
      const { proved, sound } = holds(each);
      return proved || !sound;
    }).length;
  }

  private tester(own: readonly Rule[]): (example: Case) => { proved: boolean; sound: boolean } {
    const { meter } = this.problem;
    const rules = [...this.targets.flatMap(({ prior }) => prior ?? []), ...own];
    let prover: Prover | undefined;
    meter.tested++;
    return ({ predicate, row, depth }) => {
      if (!prover) meter.add(SETUP_WORK);
      const current = (prover ??= new Prover(rules, meter));
      current.maxDepth = Math.min(depth, MAX_DEPTH);
      const proved = meter.within(WORK_PER_LEVEL * depth, () => current.holds(predicate, row, 0));
      const sound = proved !== undefined && !current.troubled;
      if (!sound) prover = undefined;
      return { proved: proved === true, sound };
    };
  }

  private caseOf({ predicate }: Target, row: readonly number[]): Case {
    return { predicate, row, depth: 6 + Math.ceil(1.5 * Math.max(0, ...row.map((symbol) => this.extentOf(symbol)))) };
  }

  /** A list's length, a number's size, or the length of a path from a name. */
  private extentOf(symbol: number): number {
    const { vocabulary } = this.problem;
    let length = 0;
    let cell = vocabulary.symbols.cell(symbol);
    if (cell && cell.name !== CONS) return 1 + Math.max(...cell.args.map((arg) => this.extentOf(arg)));
    for (; cell?.name === CONS; cell = vocabulary.symbols.cell(cell.args[1])) length++;
    if (length > 0 || symbol === 0) return length;
    const size = Math.abs(vocabulary.numberOf(symbol));
    return Math.min(MAX_DEPTH, Number.isNaN(size) ? this.facts : Math.max(size, Math.min(this.facts, 30)));
  }
}
