// Each effect of a law is printed as a clause of its own, which needs only some of the law's arithmetic.
import { argumentsIf, isList, isVariable, substitute, variablesOf, type Clause, type Term } from '../../logic/term.js';

/** The clause without results that nothing uses, and with a vector's parts written where the vector stood. */
export function withPlainArithmetic({ head, body }: Clause): Clause {
  for (const [place, goal] of [...body.entries()].reverse()) {
    const rest = body.toSpliced(place, 1);
    const isUnused = (term: Term): boolean => {
      const elsewhere = variablesOf([head, ...rest]);
      const parts = isList(term) ? term.items : [term];
      return parts.every((part) => isVariable(part) && !elsewhere.has(part.name));
    };
    const [result] = argumentsIf(goal, 'is', 2) ?? [];
    if (result !== undefined && isUnused(result)) return withPlainArithmetic({ head, body: rest });

    const [vector, parts] = argumentsIf(goal, '=', 2) ?? [];
    if (vector === undefined || !isVariable(vector) || !isList(parts)) continue;
    const valueOf = (name: string): Term | undefined => (name === vector.name && !isUnused(parts) ? parts : undefined);
    return withPlainArithmetic({
      head: substitute(head, valueOf),
      body: rest.map((each) => substitute(each, valueOf)),
    });
  }
  return { head, body };
}
