// Whether a theory has a concept, by what its predicates mean and whatever they are called. SWI-Prolog runs theory.pl.
import type { Run } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { consult, term } from '../../test/consult.js';

export interface Scene {
  /** What is seen now, and the history, in Prolog. */
  readonly facts: readonly string[];
  /** Whether the concept holds of these Prolog terms. */
  readonly cases: readonly { readonly args: readonly string[]; readonly holds: boolean }[];
}

interface Predicate {
  readonly name: string;
  readonly arity: number;
}

export interface Invented {
  readonly theory: string;
  readonly concepts: readonly Predicate[];
}

/** A concept counts as discovered from this agreement on. */
export const AGREED = 0.98;
const MOST_INFERENCES = 1_000_000;

export function inventedIn({ theory, statements }: Run): Invented {
  return { theory, concepts: statements.flatMap(({ concept }) => concept ?? []) };
}

/**
 * For each true concept, the best score of any invented predicate, or of its negation, with the cases' arguments in
 * any of its places and the rest left open. Cases that hold and cases that do not weigh half each, so a constant
 * answer scores 0.5.
 */
export async function agreements(
  { theory, concepts }: Invented,
  truths: readonly (readonly Scene[])[],
): Promise<number[]> {
  const { answers } = await consult(theory);
  return truths.map((scenes) => {
    const variables = scenes[0].cases[0].args.map((_, i) => `A${i}`);
    const goals = concepts.flatMap((concept) => goalsFor(concept, variables));
    const asked = goals.map(
      (goal, k) =>
        `K = ${k}, member([I, ${variables.join()}], Cases), ` +
        `\\+ \\+ catch((call_with_inference_limit(${goal}, ${MOST_INFERENCES}, R), R \\== inference_limit_exceeded), _, fail)`,
    );
    const verdicts = scenes.flatMap(({ facts, cases }) => {
      const rows = cases.map(({ args }, i) => `[${i}, ${args.join()}]`);
      const query = `abolish_all_tables, Cases = [${rows.join()}], (${[...asked, 'fail'].join(' ; ')}), X = K-I`;
      const found = new Set(answers(query, [...facts]));
      return cases.map(({ holds }, i) => ({ holds, said: goals.map((_, k) => found.has(`${k}-${i}`)) }));
    });
    const scores = goals.map((_, k) => {
      const rightOn = (side: boolean): number =>
        mean(verdicts.filter(({ holds }) => holds === side).map(({ said }) => Number(said[k] === side)));
      const score = mean([true, false].map(rightOn));
      return Number.isNaN(score) ? 0.5 : Math.max(score, 1 - score);
    });
    return Math.max(0, ...scores);
  });
}

function goalsFor({ name, arity }: Predicate, variables: readonly string[]): string[] {
  const placings = variables.reduce<string[][]>(
    (partial, variable) =>
      partial.flatMap((places) =>
        places.flatMap((taken, place) => (taken === '_' ? [places.with(place, variable)] : [])),
      ),
    [Array.from({ length: arity }, () => '_')],
  );
  return placings.map((places) => `${term([name])}(${places.join()})`);
}
