import { InputError } from '../../logic/input-error.js';
import { listed } from '../../views/words.js';
import { adc } from './adc.js';
import { insight } from './insight.js';
import { METHOD_NAMES, type Method, type MethodName } from './method.js';

const METHODS: Record<MethodName, Method> = { insight, adc };

export function methodNamed(name: string): Method {
  if (Object.hasOwn(METHODS, name)) return METHODS[name as MethodName];
  throw new InputError(`there is no method "${name}". The methods are ${listed(METHOD_NAMES)}`);
}

/** Something that was asked for, and that only one method can serve. */
export interface Clue {
  readonly what: string;
  readonly method: MethodName;
}

/** Those of the options that only one method has. */
export function cluesIn(options: Readonly<Record<string, unknown>>): Clue[] {
  return Object.entries(options).flatMap(([name, value]) => {
    const owners = METHOD_NAMES.filter((method) => METHODS[method].options.includes(name));
    return value !== undefined && owners.length === 1 ? [{ what: `the option "${name}"`, method: owners[0] }] : [];
  });
}

/** The method that is named, else the one that the clues point to, else the default. */
export function methodFor(named: MethodName | undefined, clues: readonly Clue[]): MethodName {
  const method = named ?? clues[0]?.method ?? METHOD_NAMES[0];
  methodNamed(method);
  const stray = clues.find((clue) => clue.method !== method);
  if (!stray) return method;
  const rival = named ? `the method is ${method}` : `${clues[0].what} belongs to ${method}`;
  throw new InputError(`${stray.what} belongs to the method ${stray.method}, but ${rival}`);
}
