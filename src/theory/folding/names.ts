// A concept's name comes from its definition and its use, so that it reads well in any world.
import { negatedIn } from '../../logic/goals.js';
import { argsOf, isVariable, nameOf, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { isProcess } from '../../planning/model.js';

const MOST_WORDS = 3;

interface User {
  readonly action?: Literal;
  readonly body: readonly Literal[];
  readonly adds?: readonly Literal[];
  /** Whether it calls the concept under a negation. */
  readonly denied: boolean;
}

export function nameFor(
  { head, body }: Clause,
  origin: 'negation' | 'shared',
  users: readonly User[],
  hasOtherLaws: (action: string) => boolean,
): string {
  if (origin === 'negation') return absenceName(negatedIn(body.at(-1)!)![0], variablesOf([head]));
  const [action, other] = new Set(
    users.map(({ action: own }) => (own && !isProcess({ action: own }) ? nameOf(own) : undefined)),
  );
  const isHindrance = users.some(({ denied }) => denied) && users.every(({ denied, adds }) => denied || !adds?.length);
  if (action && !other && isHindrance) return `prevents_${action}`;
  const [gain] = users.find(({ denied }) => !denied)?.adds ?? [];
  if (action && !other && gain && users.some(({ denied }) => denied)) return `allows_${nameOf(gain)}`;
  const isMostOf = ({ body: whole }: User): boolean => whole.length <= body.length + 1;
  if (action && !other && users.some(isMostOf)) {
    const [effect] = users[0].adds ?? [];
    return users.length === 1 && hasOtherLaws(action) && effect ? `${action}_gives_${nameOf(effect)}` : `can_${action}`;
  }
  const words = [...new Set(body.flatMap(wordsOf))];
  return (words.length > 0 ? words : ['condition']).slice(-MOST_WORDS).join('_');
}

/** `nothing_on` for `\+ on(_, X)`, `on_nothing` for `\+ on(X, _)`, and `no_holding` for `\+ holding(_)`. */
function absenceName(goal: Literal, parameters: ReadonlySet<string>): string {
  const [first] = argsOf(goal);
  const [words] = wordsOf(goal).concat('such');
  if (parameters.size === 0) return `no_${words}`;
  if (argsOf(goal).some((arg) => !isVariable(arg))) return `not_${words}`;
  return isVariable(first) && parameters.has(first.name) ? `${words}_nothing` : `nothing_${words}`;
}

function wordsOf(goal: Literal): string[] {
  const denied = negatedIn(goal);
  if (denied) return wordsOf(denied.at(-1)!).map((word) => `not_${word}`);
  const constants = argsOf(goal).filter((arg) => typeof arg === 'string');
  return /^\p{L}/u.test(nameOf(goal)) && nameOf(goal) !== 'is' ? [[nameOf(goal), ...constants].join('_')] : [];
}
