import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Life } from '../../agent/life.js';
import { Random } from '../../logic/random.js';
import type { Exchange } from '../../worlds/logs/line-log.js';
import type { Moment } from './experiments.js';
import { relive } from './relive.js';
import { SurpriseCheck } from './surprise-check.js';
import { weightOf, type Stretch } from '../audit/record.js';

/** So much is learned from whatever it holds: about 15,000 steps of a dozen facts. */
const FIRST_WEIGHT = 1_000_000;
/** Each doubling of the log beyond that allows this share more, for stretches that hold a surprise. */
const GROWTH = 0.3;
const MOMENTS_KEPT = 12;

/** Learns from the start of a log, and after that from what its theory does not predict. So its cost hardly grows. */
export class SelectiveLearner {
  /** What it has learned from, as a run records it. */
  readonly record: { request: Exchange['request']; reply: Exchange['observation'] }[] = [];
  /** The same, as they came. */
  readonly stretches: Stretch[] = [];
  /** A fair sample of the moments among them. */
  readonly moments: Moment[] = [];
  private readonly check: SurpriseCheck;
  private readonly random = new Random(0);
  private readonly weight = { offered: 0, studied: 0 };

  constructor(
    private readonly life: Life,
    private readonly agent: InsightAgent,
  ) {
    this.check = new SurpriseCheck(agent);
  }

  async consider(stretch: Stretch): Promise<void> {
    const { weight } = this;
    const allowance = FIRST_WEIGHT * (1 + GROWTH * Math.log2(1 + weight.offered / FIRST_WEIGHT));
    const isWanted = weight.offered < FIRST_WEIGHT || (weight.studied < allowance && this.check.hasSurprise(stretch));
    weight.offered += weightOf(stretch);
    if (!isWanted) return;
    weight.studied += weightOf(stretch);
    this.stretches.push(stretch);
    let step = stretch.offset;
    this.agent.theorist.place = stretch.earlier;
    await relive(this.life, stretch, (reply, action) => {
      this.record.push({ request: action ? { op: 'step', action } : { op: 'reset', seed: 0 }, reply });
      step += Number(action !== undefined);
      if (!this.life.inEpisode) return;
      const place = this.moments.length < MOMENTS_KEPT ? this.moments.length : this.random.int(this.record.length);
      if (place < MOMENTS_KEPT) this.moments[place] = { episode: stretch.episode, step, outlook: this.agent.outlook };
    });
  }
}
