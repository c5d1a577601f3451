// Two goals that name one value may only ask for the same. No near miss would tell, since both must change at once.
import { argsOf, indicatorOf, literal, nameOf, type Literal } from '../../../logic/term.js';
import type { Law } from '../../../planning/model.js';
import { valuesIn } from '../../../theory/insights/vocabulary.js';
import type { Inquiry } from '../../../theory/laws/inquiry.js';
import { isAttribute, type Signature } from '../../../theory/laws/signature.js';

const MOST_VALUES = 4;

/** The law with each other value in place of the first that it repeats. */
export function analoguesOf(law: Law, { perceived }: Signature, inquiry: () => Inquiry): Law[] {
  const named = law.body.flatMap((goal) =>
    argsOf(goal).flatMap((value, place) =>
      typeof value === 'string' && isAttribute(perceived.get(indicatorOf(goal))?.[place] ?? '')
        ? { goal, value, place }
        : [],
    ),
  );
  const repeated = named.find(({ goal, value }) => named.some((other) => other.goal !== goal && other.value === value));
  if (!repeated) return [];
  const others = valuesIn(inquiry(), indicatorOf(repeated.goal), repeated.place).filter(
    (value) => value !== repeated.value,
  );
  return others.slice(0, MOST_VALUES).map((value) => {
    const replaced = (goal: Literal): Literal =>
      literal(
        nameOf(goal),
        argsOf(goal).map((arg) => (arg === repeated.value ? value : arg)),
      );
    return { ...law, body: law.body.map(replaced) };
  });
}
