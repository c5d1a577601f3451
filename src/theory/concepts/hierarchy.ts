import { termKey } from '../../logic/canonical.js';
import { Program } from '../../logic/program.js';
import { Query } from '../../logic/query.js';
import { argsOf, indicatorOf, isVariable, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { isBare, type Concept } from './concept.js';

/** A lower concept, in place of the goals that define it. */
export interface Use {
  readonly concept: Concept;
  readonly args: readonly Term[];
}

const NO_CLAUSES = new Program([]);
const FROZEN = '$variable ';

/**
 * Says the same as `goals` with as few as lower concepts allow. `context` holds the rest of the clause,
 * whose variables a fold must not hide.
 */
export function folded(
  goals: readonly Literal[],
  lower: readonly Concept[],
  context: readonly Term[],
): { uses: Use[]; rest: Literal[] } {
  const candidates = foldsOf(goals, lower, context);
  const uses: Use[] = [];
  let rest = [...goals];
  for (;;) {
    const gain = ({ covered }: Fold): number => rest.filter((goal) => covered.includes(goal)).length;
    const [best] = candidates.sort((a, b) => gain(b) - gain(a) || a.covered.length - b.covered.length);
    if (!best || gain(best) === 0) return { uses, rest };
    uses.push(best);
    rest = rest.filter((goal) => !best.covered.includes(goal));
  }
}

interface Fold extends Use {
  readonly covered: readonly Literal[];
}

function foldsOf(goals: readonly Literal[], lower: readonly Concept[], context: readonly Term[]): Fold[] {
  const predicates = new Set(goals.map(indicatorOf));
  const database = NO_CLAUSES.given(goals.map((goal) => substitute(goal, (name) => FROZEN + name)));
  const thawed = (term: Term): Term =>
    typeof term === 'string' && term.startsWith(FROZEN) ? variable(term.slice(FROZEN.length)) : term;
  const usable = lower.filter(
    (concept) => !isBare(concept) && concept.body.every((goal) => predicates.has(indicatorOf(goal))),
  );
  return usable.flatMap((concept) => {
    const names = [...variablesOf(concept.body)];
    return database.solve(new Query(concept.body, names)).flatMap((answer) => {
      const valueOf = (name: string): Term => thawed(answer[names.indexOf(name)]);
      const images = new Set(concept.body.map((goal) => termKey(substitute(goal, valueOf))));
      const covered = goals.filter((goal) => images.has(termKey(goal)));
      const args = concept.parameters.map(valueOf);
      const outside = variablesOf([
        ...goals.filter((goal) => !covered.includes(goal)).flatMap(argsOf),
        ...context,
        ...args,
      ]);
      const hidden = names.filter((name) => !concept.parameters.includes(name)).map(valueOf);
      const losesNothing =
        hidden.every((term) => isVariable(term) && !outside.has(term.name)) &&
        variablesOf(hidden).size === hidden.length;
      return losesNothing ? [{ concept, args, covered }] : [];
    });
  });
}
