// Experiments with the numbers of actions: some under each set of laws, and some where one set gives way to another.
import { memo } from '../../../logic/collections.js';
import { sumBy } from '../../../logic/sums.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { indicatorOf, parseIndicator } from '../../../logic/term.js';
import type { Law } from '../../../planning/model.js';
import { literalOf, type Atom } from '../../../planning/state.js';
import type { Comparison } from '../../../theory/comparison.js';
import type { Experience } from '../../../theory/laws/experience.js';
import { outlineOf } from '../../../theory/quantities/outline.js';
import { isRestless } from '../control/faculty.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { classesIn } from '../probing.js';
import { regimeOf, type Dials } from './dials.js';

const TRIES = {
  /** Under each set of laws, and at its edges. A set that changes gets them anew. */
  inside: 6,
  edge: 16,
  /** Where no law applies though one could: laws that are too narrow show only there. */
  outside: 24,
  /** Of an action with no law, which may work on few things. */
  lawless: 40,
  /** Of an action in doubt. A hidden cause may take long to pay for itself. */
  doubtful: 400,
};
/** An action is in doubt if a law holds by chance, or its laws miss this share of the latest steps, and more than one. */
const DOUBT = { share: 0.1, of: 30 };
/** Samples of an action that are weighed for one experiment. */
const SAMPLES = 8;
/** An experiment at an edge is within this share of the ranges from it. */
const EDGE_SHARE = 0.03;
/** The share of steps that may go to an action with no law. It may need a state that other actions make. */
const BLIND_SHARE = 0.3;
/** Of the steps that have no aim, the share that try new numbers. The rest go where the laws say it has been least. */
const IDLE_SHARE = 0.7;
/** It is done after so many steps with nothing to try, since some tries need a state that comes only now and then. */
const IDLE_STEPS = 12;

/** An action to try, and what that is to show. */
interface Trial {
  readonly action: Atom;
  readonly aim: (action: string) => string;
}

export class Sampler implements Faculty {
  private readonly tries = new Map<string, number>();
  /** For each action, which of the latest steps went wrong: of those to which no law applied, and of the others. */
  private readonly misses = new Map<string, boolean[][]>();
  private readonly continuous: readonly Dials[];
  private idleSteps = 0;

  /** Dials for each action. The laws of the `inherited` ones have been tried in an earlier run. */
  constructor(
    private readonly dials: readonly Dials[],
    private readonly comparison: Comparison,
    private readonly inherited: Set<string>,
  ) {
    this.continuous = dials.filter(({ ranges }) => ranges.length > 0);
  }

  get settled(): boolean {
    return this.idleSteps >= IDLE_STEPS;
  }

  observe(experience: Experience, { simulator }: Outlook): void {
    this.idleSteps++;
    if (!this.applies) return;
    const { before, action } = experience;
    const isRight = this.comparison.agrees(experience, simulator.next(before, action));
    const latest = this.missesOf(action.predicate)[Number(simulator.firings(before, action).length > 0)];
    if (latest.push(!isRight) > DOUBT.of) latest.shift();
    if (keepsMissing(latest)) this.inherited.delete(action.predicate);
  }

  experiment(outlook: Outlook): Choice | undefined {
    const { offered, random, simulator } = outlook;
    for (const dials of offered || !this.applies ? [] : random.shuffled(this.dials)) {
      if (this.inherited.has(dials.predicate) && lawsOf(dials, outlook).length > 0) continue;
      const samples = samplesOf(dials, outlook);
      const trial =
        dials.ranges.length === 0
          ? this.elsewhereTrial(samples, dials, outlook)
          : (this.routineTrial(samples, dials, outlook) ??
            this.outsideTrial(samples, dials, outlook) ??
            this.doubtfulTrial(samples, dials, outlook));
      if (!trial) continue;
      this.idleSteps = 0;
      const what = printTerm(literalOf(trial.action, simulator.language.symbols));
      return { action: trial.action, purpose: 'experiment', reason: `to see ${trial.aim(what)}` };
    }
    return undefined;
  }

  explore(outlook: Outlook): Choice | undefined {
    const { offered, random } = outlook;
    if (offered || this.continuous.length === 0 || !random.chance(IDLE_SHARE)) return undefined;
    const dials = random.pick(this.continuous);
    const action = this.promising(samplesOf(dials, outlook), dials, outlook);
    return action && { action, purpose: 'exploration', reason: 'with numbers that it has not tried' };
  }

  /** Whole numbers and plain actions are for the exact experiments. */
  private get applies(): boolean {
    return this.continuous.length > 0 || this.comparison.noise.isPresent;
  }

  private routineTrial(samples: readonly Atom[], dials: Dials, outlook: Outlook): Trial | undefined {
    const { simulator, state, random } = outlook;
    const laws = lawsOf(dials, outlook);
    const regime = (action: Atom): string => regimeOf(simulator, state, action);
    const edgeKey = `edge ${outlineOf(laws)}`;
    const isBlind = laws.length === 0 && random.chance(BLIND_SHARE);
    for (const action of samples) {
      const here = regime(action);
      if (this.spend(here, isBlind ? TRIES.lawless : TRIES.inside))
        return { action, aim: (what) => `what ${what} does` };
      const far = dials.any(random);
      if (regime(dials.set(action, far)) === here || !this.spend(edgeKey, TRIES.edge)) continue;
      const edge = dials.edge(action, far, (other) => regime(other) === here);
      const near = dials.set(action, dials.near(edge, EDGE_SHARE, random));
      return { action: near, aim: (what) => `on which side of a threshold ${what} falls` };
    }
    return undefined;
  }

  private outsideTrial(samples: readonly Atom[], dials: Dials, outlook: Outlook): Trial | undefined {
    const key = `outside ${outlineOf(lawsOf(dials, outlook))}`;
    if (this.tries.get(key) === TRIES.outside) return undefined;
    const [[action], claimed] = byClaim(samples, outlook);
    if (!action || claimed.length === 0 || !this.spend(key, TRIES.outside)) return undefined;
    return { action, aim: (what) => `whether ${what} really does nothing` };
  }

  private doubtfulTrial(samples: readonly Atom[], dials: Dials, outlook: Outlook): Trial | undefined {
    const isDoubtful =
      this.missesOf(dials.predicate).some(keepsMissing) || lawsOf(dials, outlook).some(({ chance }) => chance);
    // Where readings never rest, control takes them further than chance would.
    const action = isDoubtful && !isRestless(outlook) ? this.promising(samples, dials, outlook) : undefined;
    if (!action || !this.spend(`doubt ${dials.predicate}`, TRIES.doubtful)) return undefined;
    return { action, aim: (what) => `why ${what} does not always go as its laws say` };
  }

  /** An action with no numbers of its own may depend on those of the state, so between its tries the others stir them. */
  private elsewhereTrial(samples: readonly Atom[], dials: Dials, outlook: Outlook): Trial | undefined {
    const { random, trail } = outlook;
    const trial = this.doubtfulTrial(samples, dials, outlook);
    if (!trial || trail.actions.at(-1)?.predicate !== dials.predicate) return trial;
    const action = random.pick(this.continuous.length > 0 ? this.continuous : this.dials).sampled(outlook);
    return action && { action, aim: (what) => `how ${parseIndicator(dials.predicate).name} goes after ${what}` };
  }

  /** One to which a law may apply, or one to which none does, by how often the laws have missed steps of each kind. */
  private promising(samples: readonly Atom[], { predicate }: Dials, outlook: Outlook): Atom | undefined {
    const [unclaimed, claimed] = this.missesOf(predicate).map(
      (latest) => (sumBy(latest, Number) + 1) / (latest.length + 2),
    );
    const { simulator, state, random } = outlook;
    if (!random.chance(claimed / (claimed + unclaimed))) return byClaim(samples, outlook)[0].at(0);
    const hopeful = state.changed(classesIn(outlook));
    return samples.find((action) => simulator.firings(hopeful, action).length > 0);
  }

  private missesOf(action: string): readonly boolean[][] {
    return memo(this.misses, action, () => [[], []]);
  }

  private spend(key: string, most: number): boolean {
    const spent = this.tries.get(key) ?? 0;
    if (spent < most) this.tries.set(key, spent + 1);
    return spent < most;
  }
}

function keepsMissing(latest: readonly boolean[]): boolean {
  return sumBy(latest, Number) > Math.max(1, DOUBT.share * latest.length);
}

function samplesOf(dials: Dials, outlook: Outlook): Atom[] {
  return Array.from({ length: SAMPLES }, () => dials.tried(outlook) ?? []).flat();
}

function lawsOf({ predicate }: Dials, { simulator }: Outlook): Law[] {
  return simulator.model.laws.filter(({ action }) => indicatorOf(action) === predicate);
}

function byClaim(samples: readonly Atom[], { simulator, state }: Outlook): [unclaimed: Atom[], claimed: Atom[]] {
  const claimed = samples.filter((action) => simulator.firings(state, action).length > 0);
  return [samples.filter((action) => !claimed.includes(action)), claimed];
}
