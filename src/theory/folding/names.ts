// A concept's name comes from its definition and its use, so that it reads well in any world.
import { negatedIn } from '../../logic/goals.js';
import { argsOf, isVariable, nameOf, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { isProcess } from '../../planning/model.js';

const MOST_WORDS = 3;
/** A word may be another concept's name, so names would otherwise grow with each level. */
const MOST_LETTERS = 40;
/** With a constant, and with another variable. */
const COMPARISONS = new Map([
  ['>', ['above_', 'greater']],
  ['<', ['below_', 'less']],
  ['>=', ['at_least_', 'no_less']],
  ['=<', ['at_most_', 'no_greater']],
  ...['=', '==', '=:='].map((sign): [string, string[]] => [sign, ['', 'equal']]),
  ...['\\=', '\\==', '=\\='].map((sign): [string, string[]] => [sign, ['not_', 'different']]),
]);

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
  if (origin === 'negation') return plain(absenceName(negatedIn(body.at(-1)!)![0], variablesOf([head])));
  const words = [...new Set(body.flatMap(wordsOf))].slice(-MOST_WORDS);
  while (words.length > 1 && words.join('_and_').length > MOST_LETTERS) words.shift();
  const comparisons = words.length < 2 ? body.flatMap(comparisonIn).slice(-2) : [];
  const meaning = [words.join('_and_'), ...comparisons]
    .filter(Boolean)
    .join('_')
    .replace(/^(?=\d)/, 'is_');
  return plain(roleName(body, users, hasOtherLaws) ?? (meaning || 'computed'));
}

/** With no hyphen or space, which would need quotes. */
function plain(name: string): string {
  return name.replaceAll(/[- ](?=[\p{L}\p{N}])/gu, '_');
}

/** Where a name is taken, it gains what sets this body apart from that one's. `taken` has the body of each name. */
export function distinguished(
  name: string,
  body: readonly Literal[],
  taken: ReadonlyMap<string, readonly Literal[]>,
): string {
  const marksIn = (goals: readonly Literal[]): string[] => [...goals.flatMap(comparisonIn), ...goals.flatMap(wordsOf)];
  const shared = marksIn(taken.get(name) ?? []);
  const others = marksIn(body).flatMap((mark) =>
    shared.includes(mark) || mark === name ? [] : [plain(`${name}_if_${mark}`)],
  );
  return [name, ...others].find((each) => !taken.has(each)) ?? name;
}

export function wordsOfCondition(goal: Literal): string[] {
  return [...wordsOf(goal), ...comparisonIn(goal)];
}

/** For a concept that the laws of only one action use. */
function roleName(
  body: readonly Literal[],
  users: readonly User[],
  hasOtherLaws: (action: string) => boolean,
): string | undefined {
  const actions = new Set(
    users.map(({ action: own }) => (own && !isProcess({ action: own }) ? nameOf(own) : undefined)),
  );
  const [action] = actions;
  // What happens during a wait is not its doing.
  if (!action || action === 'wait' || actions.size > 1) return undefined;
  const isDenied = users.some(({ denied }) => denied);
  if (isDenied && users.every(({ denied, adds }) => denied || !adds?.length)) return `prevents_${action}`;
  const [gain] = users.find(({ denied }) => !denied)?.adds ?? [];
  if (gain && isDenied) return `allows_${nameOf(gain)}`;
  if (!users.some(({ body: whole }) => whole.length <= body.length + 1)) return undefined;
  const [effect] = users[0].adds ?? [];
  return users.length === 1 && hasOtherLaws(action) && effect
    ? `${action}_gives_${constantsIn(effect).at(-1) ?? nameOf(effect)}`
    : `can_${action}`;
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
  // A process asks about the action and the next moment through predicates such as `$next at`.
  const name = nameOf(goal).replace(/^\$\w+ /, '');
  return /^\p{L}/u.test(name) && name !== 'is' ? [[name, ...constantsIn(goal)].join('_')] : [];
}

function constantsIn(goal: Literal): string[] {
  return negatedIn(goal) ? [] : argsOf(goal).filter((arg) => typeof arg === 'string');
}

/** `above_3` for `X > 3`, and `greater` for `X > Y`. */
function comparisonIn(goal: Literal): string[] {
  const denied = negatedIn(goal);
  if (denied) return comparisonIn(denied.at(-1)!).map((word) => `not_${word}`);
  const [withBound, alone] = COMPARISONS.get(nameOf(goal)) ?? [];
  const bound = argsOf(goal)[1];
  if (!alone) return [];
  if (typeof bound === 'object') return [alone];
  return [withBound + String(bound).replace(/^-/, 'minus_').replace('.', '_')];
}
