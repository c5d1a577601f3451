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
/** As in the talk. */
const MOST_SKILLS = 10;

export interface Setting {
  readonly signature: Signature;
  readonly symbols: Symbols;
  readonly nameFor: (wanted: string, arity: number) => string;
}

/** The best subplans, best first. In a subplan every action but the last serves a later one of it. */
export function skillsIn(plans: readonly (readonly Purpose[])[], setting: Setting): Skill[] {
  const patterns = new Map<string, { steps: Skill['steps']; count: number }>();
  for (const plan of plans) {
    const ends = new Map<string, number>();
    for (let end = 2; end <= plan.length; end++) {
      for (let start = end - 2; start >= Math.max(0, end - MOST_STEPS); start--) {
        if (!plan[start].serves.some((step) => step < end)) break;
        const steps = generalised(plan.slice(start, end), setting);
        const key = steps.map(({ action, goals }) => termKey(literal('', [action, ...goals]))).join();
        if (start < (ends.get(key) ?? 0)) continue;
        ends.set(key, end);
        patterns.set(key, { steps, count: (patterns.get(key)?.count ?? 0) + 1 });
      }
    }
  }
  return [...patterns.values()]
    .map(({ steps, count }) => ({ steps, count, score: count * (steps.length - 1) - steps.length }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SKILLS)
    .map((skill) => ({ head: headOf(skill.steps, setting), ...skill }));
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
