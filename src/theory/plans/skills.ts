// Subplans that recur, scored as in Bratko's talk by what naming them would save.
import { termKey, variableName } from '../../logic/canonical.js';
import { negatedIn, negationOf } from '../../logic/goals.js';
import type { Symbols } from '../../logic/symbols.js';
import { argsOf, literal, nameOf, variable, variablesOf, type Literal } from '../../logic/term.js';
import type { Purpose } from '../../planning/means-ends.js';
import { literalOf, type Atom } from '../../planning/state.js';
import { isAttribute, type Signature, type Sorts } from '../laws/signature.js';
import type { Skill } from '../theory.js';

/** Longer subplans hardly recur, and nobody would read them. */
const MOST_STEPS = 8;

export interface Setting {
  readonly signature: Signature;
  readonly symbols: Symbols;
  readonly nameFor: (wanted: string, arity: number) => string;
}

/** A run of steps in which every action but the last serves a later one. */
export interface Subplan {
  readonly steps: Skill['steps'];
  /** The places where it stands. They may overlap. */
  readonly runs: (readonly Purpose[])[];
}

/** Those that compress the plans, best first. */
export function subplansIn(plans: readonly (readonly Purpose[])[], setting: Setting): Subplan[] {
  const subplans = new Map<string, Subplan>();
  for (const plan of plans) {
    for (let end = 2; end <= plan.length; end++) {
      for (let start = end - 2; start >= Math.max(0, end - MOST_STEPS); start--) {
        if (!plan[start].serves.some((step) => step < end)) break;
        const run = plan.slice(start, end);
        const steps = generalised(run, setting);
        const key = steps.map(({ action, goals }) => termKey(literal('step', [action, ...goals]))).join();
        if (!subplans.has(key)) subplans.set(key, { steps, runs: [] });
        subplans.get(key)!.runs.push(run);
      }
    }
  }
  return ranked([...subplans.values()], new Set()).map(({ subplan }) => subplan);
}

/** The best subplan, then the best in what that leaves of the plans, for as long as one compresses. */
export function skillsAmong(subplans: readonly Subplan[], setting: Setting): Skill[] {
  const [skills, taken] = [[] as Skill[], new Set<Purpose>()];
  for (;;) {
    const [best] = ranked(subplans, taken);
    if (!best) return skills;
    const { subplan, count, score, covered } = best;
    skills.push({ head: headOf(subplan.steps, setting), steps: subplan.steps, count, score });
    for (const step of covered) taken.add(step);
  }
}

function ranked(
  subplans: readonly Subplan[],
  taken: ReadonlySet<Purpose>,
): { subplan: Subplan; count: number; score: number; covered: Set<Purpose> }[] {
  const scored = subplans.map((subplan) => {
    const covered = new Set<Purpose>();
    for (const run of subplan.runs) {
      if (!run.some((step) => taken.has(step) || covered.has(step))) for (const step of run) covered.add(step);
    }
    const { length } = subplan.steps;
    const count = covered.size / length;
    return { subplan, count, score: count * (length - 1) - length, covered };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
}

/** With a variable for each entity and quantity. */
function generalised(purposes: readonly Purpose[], { signature, symbols }: Setting): Skill['steps'] {
  const seen: number[] = [];
  const lifted = (atom: Atom, sorts: Sorts): Literal => {
    const [fact, own] = [literalOf(atom, symbols), sorts.get(atom.predicate)];
    const args = atom.row.map((symbol, i) => {
      if (own && isAttribute(own[i])) return argsOf(fact)[i];
      if (!seen.includes(symbol)) seen.push(symbol);
      return variable(variableName(seen.indexOf(symbol)));
    });
    return literal(nameOf(fact), args);
  };
  return purposes.map(({ action, goals }) => ({
    action: lifted(action, signature.actions),
    goals: goals
      .toSorted((a, b) => Number(a.fact.predicate > b.fact.predicate) - Number(a.fact.predicate < b.fact.predicate))
      .map(({ fact, added }) =>
        added ? lifted(fact, signature.perceived) : negationOf([lifted(fact, signature.perceived)]),
      ),
  }));
}

/** Named for what its last action achieves. */
function headOf(steps: Skill['steps'], { nameFor }: Setting): Literal {
  const parameters = [...variablesOf(steps.flatMap(({ action, goals }) => [action, ...goals]))].map(variable);
  const { action, goals } = steps.at(-1)!;
  const [aim = action] = goals;
  const denied = negatedIn(aim);
  return literal(
    nameFor(denied ? `undo_${nameOf(denied[0])}` : `achieve_${nameOf(aim)}`, parameters.length),
    parameters,
  );
}
