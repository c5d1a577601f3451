// States as sets of bits, one for each proposition of a task.
import { include, exclude, holds, membersOf } from '../../logic/bit-set.js';
import type { Budget } from '../../logic/budget.js';
import { hashOf } from '../../logic/hash.js';
import { indexed, isDenial, subjectOf, type Axiom, type Condition, type Effect, type Task } from '../ground/task.js';
import type { Payoff } from '../model.js';
import { costOf, type Problem } from '../problem.js';
import type { Macro } from '../situation.js';
import { atomHash } from '../state.js';
import type { Space } from './space.js';

/** The work of making, hashing and filing a state, besides its size. */
const STATE_WORK = 60;

export type Packed = Int32Array;

export function packed(size: number, members: Iterable<number> = []): Packed {
  const bits = new Int32Array((size + 31) >> 5);
  for (const member of members) include(bits, member);
  return bits;
}

export function meets(state: Packed, condition: Condition): boolean {
  return ((state[condition >> 6] >>> (condition >> 1)) & 1) !== (condition & 1);
}

export function meetsAll(state: Packed, conditions: readonly Condition[]): boolean {
  for (let i = 0; i < conditions.length; i++) if (!meets(state, conditions[i])) return false;
  return true;
}

export class PackedSpace implements Space<Packed, number> {
  readonly start: Packed;
  readonly effectsOf: readonly (readonly Effect[])[];
  /** Each effect is listed under the rarest fact that it needs, and one that needs none comes last. */
  private readonly triggered: readonly (readonly Effect[])[];
  private readonly strata: readonly { axioms: Axiom[]; recursive: boolean }[];
  /** The propositions that carry over to the next state: those neither derived nor marks. */
  private readonly lasting: Packed;
  private readonly scratch: Packed;
  private readonly offered?: ReadonlySet<number>;

  constructor(
    readonly task: Task,
    private readonly problem: Pick<Problem, 'offered' | 'wanted' | 'macros'>,
    readonly budget: Budget,
  ) {
    const { size, effects, axioms, marks } = task;
    const needs = (effect: Effect): number[] => effect.when.filter((each) => !isDenial(each)).map(subjectOf);
    const uses = indexed(size, effects, needs);
    const rarest = (a: number, b: number): number => (a < size && uses[a].length <= uses[b].length ? a : b);
    this.triggered = indexed(size + 1, effects, (effect) => [needs(effect).reduce(rarest, size)]);
    this.effectsOf = indexed(task.actions.length, effects, ({ action }) => [action]);
    this.strata = stratified(task);
    const passing = [...axioms.map(({ head }) => head), ...marks.map(({ proposition }) => proposition)];
    this.lasting = packed(size, passing).map((word) => ~word);
    this.scratch = packed(size);
    this.start = this.derived(packed(size, task.start));
    this.offered = problem.offered && new Set(problem.offered.map(atomHash));
  }

  get macros(): readonly Macro[] {
    return this.problem.macros ?? [];
  }

  get recursive(): boolean {
    return this.strata.some(({ recursive }) => recursive);
  }

  actions(state: Packed): number[] {
    const actions = new Set<number>();
    for (const fact of [...membersOf(state), this.task.size]) {
      this.budget.spend(1 + this.triggered[fact].length);
      for (const { action, when } of this.triggered[fact]) if (meetsAll(state, when)) actions.add(action);
    }
    if (!this.offered || this.key(state) !== this.key(this.start)) return [...actions];
    return [...actions].filter((action) => this.offered!.has(atomHash(this.task.actions[action])));
  }

  next(state: Packed, action: number): Packed {
    const next = this.kept(state).slice();
    const effects = this.effectsOf[action];
    const fired = effects.filter(({ when }) => meetsAll(state, when));
    for (const { deletes } of fired) for (const fact of deletes) exclude(next, fact);
    for (const { adds } of fired) for (const fact of adds) include(next, fact);
    this.budget.spend(STATE_WORK + state.length + effects.length);
    return this.derived(next);
  }

  key(state: Packed): number {
    return hashOf(this.kept(state));
  }

  reached(state: Packed): boolean {
    const { wanted } = this.problem;
    return meetsAll(state, this.task.goal) && (wanted.size === 0 || wanted.has(this.payoff(state)!));
  }

  cost(state: Packed): number {
    return costOf(this.payoff(state));
  }

  private payoff(state: Packed): Payoff | undefined {
    return this.task.marks.find(({ proposition }) => holds(state, proposition))?.payoff;
  }

  private kept(state: Packed): Packed {
    for (let i = 0; i < state.length; i++) this.scratch[i] = state[i] & this.lasting[i];
    return this.scratch;
  }

  private derived(state: Packed): Packed {
    for (const { axioms, recursive } of this.strata) {
      for (let again = true; again;) {
        again = false;
        for (const { head, when } of axioms) {
          if (!meetsAll(state, when) || holds(state, head)) continue;
          include(state, head);
          again = recursive;
        }
        this.budget.spend(axioms.length);
      }
    }
    return state;
  }
}

/** The axioms in groups, each of which denies only what earlier ones derive. */
function stratified({ size, axioms }: Task): { axioms: Axiom[]; recursive: boolean }[] {
  const levels = new Int32Array(size).fill(-1);
  for (let raised = true; raised;) {
    raised = false;
    for (const { head, when } of axioms) {
      const level = when.reduce((most, each) => Math.max(most, levels[subjectOf(each)] + Number(isDenial(each))), 0);
      if (level > levels[head] && level <= size) [levels[head], raised] = [level, true];
    }
  }
  const count = levels.reduce((most, level) => Math.max(most, level), 0) + 1;
  return indexed(count, axioms, ({ head }) => [levels[head]]).map((own, level) => ({
    axioms: own,
    recursive: own.some(({ when }) => when.some((each) => levels[subjectOf(each)] === level)),
  }));
}
