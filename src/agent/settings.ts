import { InputError } from '../logic/input-error.js';

/** What settings must be, beyond having their default's type. */
export interface Limits {
  readonly shares?: readonly string[];
  readonly leastCounts?: Readonly<Record<string, number>>;
  readonly choices?: Readonly<Record<string, readonly string[]>>;
}

export function withChanges<T extends Record<string, unknown>>(
  defaults: T,
  changes: Readonly<Record<string, unknown>>,
  limits: Limits,
): T {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(defaults, name)) {
      throw new InputError(`there is no setting "${name}". The settings are ${Object.keys(defaults).join(', ')}`);
    }
    const expected = expectation(name, value, defaults[name], limits);
    if (expected) throw new InputError(`the setting ${name} must be ${expected}, not ${JSON.stringify(value)}`);
  }
  return { ...defaults, ...Object.fromEntries(given) };
}

/** What the value should have been, if it is wrong. */
function expectation(
  name: string,
  value: unknown,
  usual: unknown,
  { shares, leastCounts, choices }: Limits,
): string | false {
  const allowed = choices?.[name];
  if (allowed) return !allowed.some((each) => each === value) && `one of ${allowed.join(', ')}`;
  if (typeof usual === 'boolean') return typeof value !== 'boolean' && 'true or false';
  if (typeof value !== 'number' || !Number.isFinite(value)) return 'a number';
  if (shares?.includes(name)) return (value < 0 || value > 1) && 'from 0 to 1';
  const least = leastCounts?.[name];
  return least !== undefined && (!Number.isInteger(value) || value < least) && `a whole number of at least ${least}`;
}
