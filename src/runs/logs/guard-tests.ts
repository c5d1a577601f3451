// The conditions from which a guard is made.
import { variableName } from '../../logic/canonical.js';
import { pairsOf } from '../../logic/collections.js';
import { negationOf } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { literal, parseIndicator, substitute, variable, type Literal, type Term } from '../../logic/term.js';
import { extent } from '../../numeric/statistics.js';
import { Matcher } from '../../planning/matcher.js';
import type { Law, Payoff } from '../../planning/model.js';
import { isEntity } from '../../theory/laws/signature.js';
import type { Condition, Occasion } from '../audit/conditions.js';
import type { Predictor } from '../audit/predictor.js';

/** Conditions that fail less often than this are rare. */
const RARE = 0.2;
/** A count has a bound only if steps that paid it no heed would have kept within it less often than this. */
const LUCK = 0.001;

/** With the laws that change something there, and the payoffs that gain something. */
export interface Case extends Occasion {
  /** How often it was taken or, of one that only could have been, how often its state came. */
  readonly weight: number;
  readonly rules: readonly (Law | Payoff)[];
}

/** Goals over the action's arguments and the things that a law changes, which are `A`, `B` and so on. */
export interface Test {
  readonly goals: readonly Literal[];
  readonly holds: (occasion: Occasion) => boolean;
}

/** Each as it is in that step. `tag` keeps their variables apart from those of other tests. */
export function factTests(conditions: readonly Condition[], step: Case, tag: string, { knowledge }: Predictor): Test[] {
  return conditions
    .filter(({ predicates }) => !predicates.some((each) => knowledge.theory.unpredictable?.includes(each)))
    .map((condition, n) => {
      const own = (name: string): Term | undefined =>
        name.startsWith('_') ? variable(`${tag}${n}${name}`) : undefined;
      const [goals, held] = [condition.goals.map((goal) => substitute(goal, own)), condition.holds(step)];
      return { goals: held ? goals : [negationOf(goals)], holds: (each: Occasion) => condition.holds(each) === held };
    });
}

/** Of many tests that seldom fail, some will pass in all the steps by chance. Those that are likeliest to are left out. */
export function beyondCoincidence(
  tests: readonly Test[],
  steps: number,
  sample: readonly Case[],
  mostBarred: number,
): Test[] {
  const rare = tests
    .map((test) => ({ test, fails: sample.filter((each) => !test.holds(each)).length / sample.length }))
    .filter(({ fails }) => fails < RARE)
    .sort((a, b) => b.fails - a.fails);
  let barred = 0;
  const doubtful = new Set(
    rare.filter(({ fails }) => (barred += fails * (1 - fails) ** steps) > mostBarred).map(({ test }) => test),
  );
  return tests.filter((test) => !doubtful.has(test));
}

export function differenceTests(places: readonly number[]): Test[] {
  return pairsOf(places).map(([i, k]) => ({
    goals: [literal('\\==', [parameter(i), parameter(k)])],
    holds: ({ action: { row } }) => row[i] !== row[k],
  }));
}

/** Bounds on whole numbers, such as a stock. Other readings have none, since a guard would stop what moves them. */
export function countTests(
  steps: readonly Case[],
  allowed: readonly Case[],
  things: readonly number[],
  predictor: Predictor,
): Test[] {
  const { signature, simulator, translator } = predictor;
  const inputs = steps[0].action.row.map((_, i) => variableName(i));
  const counts = [...signature.perceived].flatMap(([predicate, sorts]) => {
    const isCount = sorts.at(-1) === 'number' && (sorts.length === 1 || (sorts.length === 2 && isEntity(sorts[0])));
    const keys = !isCount ? [] : sorts.length === 1 ? [[]] : things.map((i) => [parameter(i)]);
    return keys.map((key) => ({ name: parseIndicator(predicate).name, key }));
  });
  return counts.flatMap(({ name, key }, n) => {
    const count = variable(`Count${n}`);
    const reading = literal(name, [...key, count]);
    const matcher = new Matcher(simulator.language, [reading], inputs);
    const valueIn = ({ before, action }: Occasion): number => {
      const values: number[] = [];
      matcher.each(before, action.row, (slots) =>
        values.push(Number(translator.symbols.term(slots[matcher.slotOf(count.name)]))),
      );
      return values.length === 1 ? values[0] : NaN;
    };
    if (!steps.every((step) => Number.isInteger(valueIn(step)))) return [];
    const [low, high] = extent(steps.map(valueIn));
    const bounds: Test[] = [
      { goals: [reading, literal('>=', [count, low])], holds: (each) => valueIn(each) >= low },
      { goals: [reading, literal('=<', [count, high])], holds: (each) => valueIn(each) <= high },
    ];
    return bounds.filter(
      (test) => (weightOf(allowed.filter(test.holds)) / weightOf(allowed)) ** weightOf(steps) < LUCK,
    );
  });
}

function weightOf(cases: readonly Case[]): number {
  return sumBy(cases, ({ weight }) => weight);
}

export function parameter(place: number): Term {
  return variable(variableName(place));
}
