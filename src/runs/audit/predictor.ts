// Runs a finished theory over recorded steps. It shares nothing with the agent that learned the theory.
import { Memory } from '../../agent/insight/frontier/memory.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import { signatureOf } from '../../agent/insight/signature.js';
import { Translator } from '../../agent/insight/translator.js';
import type { Perception } from '../../agent/perception.js';
import type { Observation } from '../../agent/world.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { parseIndicator } from '../../logic/term.js';
import { Language } from '../../planning/language.js';
import { Simulator } from '../../planning/simulator.js';
import { atomOf, type Atom, type State } from '../../planning/state.js';
import { languageWith, predicateOf, registersOf } from '../../theory/edition.js';
import { namesGiven } from '../../theory/insights/newcomers.js';
import type { Experience, Trail } from '../../theory/laws/experience.js';
import type { Signature } from '../../theory/laws/signature.js';
import { Recollection } from '../../theory/recollection.js';
import { Comparison } from '../../theory/comparison.js';
import type { Stretch } from './record.js';

/** A stretch in the theory's symbols. Action `t` led from look `t` to the next. */
export interface Looks {
  readonly stretch: Stretch;
  readonly states: readonly State[];
  readonly actions: readonly Atom[];
}

/** `before` holds what the earlier steps tell, and `after` only what was seen. */
export interface Moment extends Experience {
  /** In the whole record, counted from 1. */
  readonly number: number;
  readonly observation: Observation;
  readonly hasGoal: boolean;
  /** `after`, with the counts that the steps so far give. */
  readonly counted: State;
  /** The facts of concepts about history that this step is the first to show. */
  readonly revealed: readonly Atom[];
}

export class Predictor {
  readonly signature: Signature;
  readonly translator: Translator;
  readonly simulator: Simulator;
  readonly comparison: Comparison;
  private readonly recollection: Recollection;
  private readonly objects: readonly Atom[];
  private readonly memory?: Memory;

  constructor(
    readonly knowledge: Knowledge,
    private readonly perception: Perception,
  ) {
    const { prior } = perception;
    const { laws, payoffs } = knowledge.theory;
    const signature = (this.signature = signatureOf(prior));
    const { symbols } = (this.translator = new Translator(prior, signature));
    const concepts = knowledge.theory.concepts.filter(({ origin }) => origin !== 'plans');
    const base = new Language(symbols, new Set(signature.perceived.keys()), prior.background.program);
    base.onPrologNeeded = perception.askForProlog;
    const language = languageWith(concepts, base);
    this.simulator = new Simulator({ laws, payoffs, definitions: language.definitions }, language);
    this.comparison = new Comparison(signature, symbols, knowledge.theory);
    this.recollection = new Recollection(concepts, language);
    this.objects = (knowledge.objects ?? []).map((fact) => atomOf(fact, symbols));
    // An agent that acts by values has found that what it remembers misleads.
    this.memory = signature.partial && !knowledge.values ? new Memory(signature.perceived) : undefined;
  }

  looksAt(stretch: Stretch): Looks {
    const { translator, perception } = this;
    const states: State[] = [];
    for (const observation of [stretch.start, ...stretch.steps.map((step) => step.observation)]) {
      const percept = {
        observation,
        get facts() {
          return perception.derive(observation).facts;
        },
      };
      states.push(translator.stateOf(percept, states.at(-1)));
    }
    return { stretch, states, actions: stretch.steps.map(({ action }) => translator.actionAtom(action)) };
  }

  /** The trail grows a step at a time, so no concept can read a later one. The steps also gauge the noise. */
  momentsOf({ stretch, states, actions }: Looks): Moment[] {
    const trail: Trail = { states: [], actions: [] };
    let known = this.see(trail, states[0]);
    let { goal = [] } = stretch.start;
    const counters = registersOf(this.knowledge.theory.concepts).map(({ predicate }) => predicate);
    const moments = stretch.steps.map(({ observation }, time): Moment => {
      const [earlier, action, after] = [known, actions[time], states[time + 1]];
      const { reward = 0, terminated: ends = false } = observation;
      trail.actions.push(action);
      known = this.see(trail, after);
      // No theory can foresee what a new thing will be called.
      const before = earlier.changed(namesGiven({ trail, time }, this.knowledge.theory.concepts));
      goal = observation.goal ?? goal;
      const wanted = goal.map((fact) => this.translator.factAtom(fact));
      return {
        trail,
        time,
        before,
        action,
        after,
        reward,
        ends,
        observation,
        number: stretch.earlier + time + 1,
        hasGoal: goal.length > 0,
        counted: after.taking(counters, known),
        reached:
          goal.length > 0 && wanted.every((fact) => after.has(fact) || (ends && reward > 0 && this.isUnsure(fact))),
        revealed: this.recalledIn(known).filter((fact) => !before.has(fact)),
      };
    });
    for (const moment of moments) this.comparison.notice(moment);
    return moments;
  }

  /** The last look, with what the earlier ones tell. */
  presentOf({ states: [first, ...later], actions }: Looks): State {
    const trail: Trail = { states: [], actions: [] };
    return later.reduce(
      (_, look, time) => {
        trail.actions.push(actions[time]);
        return this.see(trail, look);
      },
      this.see(trail, first),
    );
  }

  /** The facts of hidden properties. */
  recalledIn(state: State): Atom[] {
    return this.knowledge.theory.concepts
      .filter(({ origin }) => origin === 'history')
      .map(predicateOf)
      .flatMap((predicate) => state.facts(predicate).rows.map((row) => ({ predicate, row })));
  }

  textOf(atom: Atom): string {
    return printTerm(this.translator.literalOf(atom));
  }

  private see(trail: Trail, look: State): State {
    trail.states.push(this.memory?.recalled(look, trail.states.at(-1), trail.actions.at(-1)) ?? look);
    return this.recollection.stateAt(trail, trail.actions.length).changed(this.objects);
  }

  /** No look shows exactly that such a fact holds, so the world's rewarding end has to say it. */
  private isUnsure({ predicate }: Atom): boolean {
    return this.knowledge.misperceives === true || this.comparison.quantities.has(predicate);
  }
}

/** Of a predicate or an action, for people. */
export function nameIn(indicator: string): string {
  return printTerm(parseIndicator(indicator).name);
}
