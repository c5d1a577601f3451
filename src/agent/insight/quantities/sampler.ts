// Experiments with the numbers of actions: some under each set of laws, and some where one set gives way to another.
import { printTerm } from '../../../logic/syntax/printer.js';
import { indicatorOf } from '../../../logic/term.js';
import { literalOf, type Atom } from '../../../planning/state.js';
import type { Experience } from '../../../theory/laws/experience.js';
import type { Lawgiver } from '../../../theory/laws/inquiry.js';
import type { Choice, Faculty, Outlook } from '../faculty.js';
import { classesIn } from '../probing.js';
import { keyOf, regimeOf, type Dials } from './dials.js';

/** Tries under each set of laws. A set that changes gets them anew. */
const TRIES = { inside: 6, edge: 12 };
/** Tries of an action that has no law yet. It may work on few things, or in a narrow range. */
const LAWLESS_TRIES = 40;
/** Where laws hold only at some rate, a hidden cause may take this many tries of its action to pay for itself. */
const DOUBTFUL_TRIES = 400;
/** An action is in doubt too if its laws miss this share of its latest steps, and more than one. */
const DOUBT = { share: 0.15, of: 40 };
/** Samples of an action that are weighed for one experiment. */
const SAMPLES = 8;
/** An experiment at an edge is within this share of the ranges from it. */
const EDGE_SHARE = 0.03;
/** Of the steps that have no aim, the share that try new numbers. The rest go where the laws say it has been least. */
const IDLE_SHARE = 0.7;
/** It is done after so many steps with nothing to try, since some tries need a state that comes only now and then. */
const IDLE_STEPS = 12;

export class Sampler implements Faculty {
  private readonly tries = new Map<string, number>();
  private readonly verdicts = new Map<string, readonly boolean[]>();
  private idleSteps = 0;

  /** Dials for each action that has numbers. */
  constructor(
    private readonly dials: readonly Dials[],
    private readonly lawgiver: Lawgiver,
  ) {}

  get settled(): boolean {
    return this.idleSteps >= IDLE_STEPS;
  }

  observe(experience: Experience, { simulator }: Outlook): void {
    const { before, action } = experience;
    const isRight = this.lawgiver.agrees(experience, simulator.prospects(before, action)[0]);
    this.verdicts.set(action.predicate, [...(this.verdicts.get(action.predicate) ?? []), isRight].slice(-DOUBT.of));
    this.idleSteps++;
  }

  experiment(outlook: Outlook): Choice | undefined {
    if (outlook.offered) return undefined;
    for (const dials of outlook.random.shuffled(this.dials)) {
      const choice = this.experimentWith(dials, outlook);
      if (!choice) continue;
      this.idleSteps = 0;
      return choice;
    }
    return undefined;
  }

  explore(outlook: Outlook): Choice | undefined {
    const { offered, random } = outlook;
    const action = !offered && random.chance(IDLE_SHARE) ? random.pick(this.dials).sampled(outlook) : undefined;
    return action && { action, purpose: 'exploration', reason: 'with numbers that it has not tried' };
  }

  private experimentWith(dials: Dials, outlook: Outlook): Choice | undefined {
    const { simulator, state, random } = outlook;
    const laws = simulator.model.laws.filter(({ action }) => indicatorOf(action) === dials.predicate);
    const regime = (action: Atom): string => regimeOf(simulator, state, action);
    const choice = (action: Atom, aim: string): Choice => {
      const what = printTerm(literalOf(action, simulator.language.symbols));
      return { action, purpose: 'experiment', reason: `to see ${aim.replace('%', () => what)}` };
    };
    const edgeKey = laws.map(keyOf).join();
    for (let i = 0; i < SAMPLES; i++) {
      const action = dials.sampled(outlook);
      if (!action) return undefined;
      const here = regime(action);
      if (this.spend(here, laws.length > 0 ? TRIES.inside : LAWLESS_TRIES)) return choice(action, 'what % does');
      if ((this.tries.get(edgeKey) ?? 0) >= TRIES.edge) continue;
      const far = dials.any(random);
      if (regime(dials.set(action, far)) === here) continue;
      const edge = dials.edge(action, far, (other) => regime(other) === here);
      this.spend(edgeKey, TRIES.edge);
      return choice(dials.set(action, dials.near(edge, EDGE_SHARE, random)), 'on which side of a threshold % falls');
    }
    const doubtful = this.doubtfulWith(dials, outlook);
    return doubtful && this.spend(`doubt ${dials.predicate}`, DOUBTFUL_TRIES)
      ? choice(doubtful, 'why % does not always go as its laws say')
      : undefined;
  }

  /** A try of an action whose laws hold only by chance, or keep missing. */
  private doubtfulWith(dials: Dials, outlook: Outlook): Atom | undefined {
    const { simulator, state, random } = outlook;
    const verdicts = this.verdicts.get(dials.predicate) ?? [];
    const keepsMissing = verdicts.filter((isRight) => !isRight).length > Math.max(1, DOUBT.share * verdicts.length);
    if (!keepsMissing && !simulator.model.laws.some(({ chance }) => chance)) return undefined;
    const hopeful = state.changed(classesIn(outlook));
    const samples = Array.from({ length: SAMPLES }, () => dials.sampled(outlook) ?? []).flat();
    const claimed = samples.find((action) =>
      simulator.firings(hopeful, action).some(({ law }) => law.chance ?? keepsMissing),
    );
    if (!claimed && !keepsMissing) return undefined;
    // The laws may also be too narrow, so half the tries lie anywhere.
    return claimed && random.chance(0.5) ? claimed : samples[0];
  }

  private spend(key: string, most: number): boolean {
    const spent = this.tries.get(key) ?? 0;
    if (spent < most) this.tries.set(key, spent + 1);
    return spent < most;
  }
}
