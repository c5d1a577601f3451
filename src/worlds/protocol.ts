// What a world's replies must look like. Each check returns the reply in its proper type, or says what is wrong.
import { kindOf } from '../agent/vocabulary.js';
import { WorldError, type ArgumentType, type Description, type Fact, type Observation } from '../agent/world.js';
import { memo } from '../logic/collections.js';
import { InputError, type Place } from '../logic/input-error.js';

export const MOST = {
  /** Predicates, and again actions. */
  declarations: 10_000,
  arguments: 64,
  /** Facts, goals, actions on offer, or objects of a type, in one observation. */
  items: 100_000,
  /** Numbers in a vector. */
  dimensions: 1000,
  backgroundCharacters: 10_000_000,
};
const EXCERPT_LENGTH = 120;

type Fields = Record<string, unknown>;
type Declarations = Description['predicates'];
type Tests = ReadonlyMap<string, readonly ((value: unknown) => boolean)[]>;

const TESTS = new WeakMap<Declarations, Tests>();

export function excerpt(value: unknown): string {
  const text =
    JSON.stringify(value, (_, part: unknown) => {
      if (Array.isArray(part)) return part.slice(0, EXCERPT_LENGTH) as unknown;
      return typeof part === 'bigint' || (typeof part === 'number' && !isFinite(part)) ? String(part) : part;
    }) ?? 'nothing';
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}...` : text;
}

/** Where a reply comes from a file and not from a world, what is wrong with it is wrong with the file. */
export function placed(error: unknown, place: Place): unknown {
  return error instanceof WorldError || error instanceof SyntaxError ? new InputError(error.message, place) : error;
}

export function placing<T>(place: Place, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw placed(error, place);
  }
}

function demand(holds: unknown, what: string, expected: string, found: unknown): asserts holds {
  if (!holds) throw new WorldError(`${what} must be ${expected}, but is ${excerpt(found)}`);
}

function demandAtMost(most: number, what: string, found: number): void {
  demand(found <= most, what, `at most ${most}`, found);
}

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isNumber = (value: unknown): value is number => typeof value === 'number' && Number.isFinite(value);
const isName = (value: unknown): boolean => typeof value === 'string' || typeof value === 'boolean' || isNumber(value);
const isRange = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 2 && value.every(isNumber) && value[0] <= value[1];
const isVectorOf = (isPart: (part: unknown) => boolean, value: unknown): boolean =>
  Array.isArray(value) && value.length <= MOST.dimensions && value.every(isPart);

/** A field that is null counts as absent, since that is how other languages write "none". */
function fieldsOf(reply: unknown): Fields {
  demand(isFields(reply), 'the reply', 'a JSON object', reply);
  if (reply.error !== undefined && reply.error !== null)
    throw new WorldError(`it answered with the error ${excerpt(reply.error)}`);
  if (!Object.values(reply).includes(null)) return reply;
  return Object.fromEntries(Object.entries(reply).filter(([, value]) => value !== null));
}

export function checkedDescription(reply: unknown): Description {
  const { protocol, name, predicates, actions, argumentNames, lasting, partial, background } = fieldsOf(reply);
  demand(protocol === 1, '"protocol"', '1', protocol);
  demand(typeof name === 'string' && name !== '', '"name"', 'a string that is not empty', name);
  demand(partial === undefined || typeof partial === 'boolean', '"partial"', 'true or false', partial);
  demand(background === undefined || typeof background === 'string', '"background"', 'a string of Prolog', background);
  demandAtMost(MOST.backgroundCharacters, 'the length of "background"', background?.length ?? 0);
  const description = {
    protocol,
    name,
    predicates: declarationsIn('predicates', predicates),
    actions: declarationsIn('actions', actions),
    ...(argumentNames !== undefined && { argumentNames: argumentNamesIn(argumentNames) }),
    ...(lasting !== undefined && { lasting: objectsIn('lasting', lasting) }),
    partial,
    background,
  } as const;
  demand(Object.keys(description.actions).length > 0, '"actions"', 'an object with at least one action', actions);
  return description;
}

function declarationsIn(field: string, declarations: unknown): Declarations {
  demand(isFields(declarations), `"${field}"`, 'an object from names to lists of argument types', declarations);
  demandAtMost(MOST.declarations, `the number of "${field}"`, Object.keys(declarations).length);
  for (const [name, types] of Object.entries(declarations)) {
    const what = `${excerpt(name)} in "${field}"`;
    demand(
      Array.isArray(types) && types.length <= MOST.arguments,
      what,
      `a list of at most ${MOST.arguments} argument types`,
      types,
    );
    for (const type of types)
      demand(isType(type), `a type of ${what}`, 'a name, {"number":[low,high]} or {"vector":[[low,high],...]}', type);
  }
  return JSON.parse(JSON.stringify(declarations)) as Declarations;
}

function argumentNamesIn(given: unknown): Description['argumentNames'] {
  const isWords = (names: unknown): boolean => Array.isArray(names) && names.every((name) => typeof name === 'string');
  demand(
    isFields(given) && Object.values(given).every(isWords),
    '"argumentNames"',
    'an object from actions to lists of names',
    given,
  );
  return JSON.parse(JSON.stringify(given)) as Description['argumentNames'];
}

function isType(type: unknown): boolean {
  if (!isFields(type)) return typeof type === 'string' && type !== '';
  return 'number' in type ? isRange(type.number) : isVectorOf(isRange, type.vector);
}

/** The result shares nothing with the reply, which an in-process world may go on changing. */
export function checkedObservation(reply: unknown, description: Description): Observation {
  const { facts, goal, objects, actions, reward, terminated, truncated } = fieldsOf(reply);
  demand(reward === undefined || isNumber(reward), '"reward"', 'a number', reward);
  demand(terminated === undefined || typeof terminated === 'boolean', '"terminated"', 'true or false', terminated);
  demand(truncated === undefined || typeof truncated === 'boolean', '"truncated"', 'true or false', truncated);
  return {
    facts: tuplesIn('facts', facts, 'predicates', description),
    goal: goal === undefined ? undefined : tuplesIn('goal', goal, 'predicates', description),
    objects: objects === undefined ? undefined : objectsIn('objects', objects),
    actions: actions === undefined ? undefined : tuplesIn('actions', actions, 'actions', description),
    reward,
    terminated,
    truncated,
  };
}

export function tuplesIn(
  field: string,
  tuples: unknown,
  declaredIn: 'predicates' | 'actions',
  description: Description,
): Fact[] {
  demand(Array.isArray(tuples), `"${field}"`, 'a list', tuples);
  demandAtMost(MOST.items, `the length of "${field}"`, tuples.length);
  const tests = testsFor(description[declaredIn]);
  return tuples.map((tuple: unknown): Fact => {
    const copy: unknown[] = Array.isArray(tuple) ? tuple.slice() : [];
    const fits = tests.get(copy[0] as string);
    if (fits?.length !== copy.length - 1) throw faultIn(tuple, field, declaredIn, description);
    for (let i = 1; i < copy.length; i++) {
      if (!fits[i - 1](copy[i])) throw faultIn(tuple, field, declaredIn, description);
      if (typeof copy[i] === 'object') copy[i] = (copy[i] as number[]).map(unsignedZero);
      else if (typeof copy[i] === 'number') copy[i] = unsignedZero(copy[i] as number);
    }
    return copy as unknown as Fact;
  });
}

/** JSON writes -0 as 0, and a replay must perceive what the run did. */
function unsignedZero(number: number): number {
  return number === 0 ? 0 : number;
}

/** For each name, a test for each argument. Made once, since a log may hold many millions of facts. */
function testsFor(declarations: Declarations): Tests {
  return memo(
    TESTS,
    declarations,
    () => new Map(Object.entries(declarations).map(([name, types]) => [name, types.map(testFor)])),
  );
}

function testFor(type: ArgumentType): (value: unknown) => boolean {
  if (kindOf(type) === 'vector') return (value) => isVectorOf(isNumber, value);
  return kindOf(type) === 'number' ? isNumber : isName;
}

function faultIn(tuple: unknown, field: string, declaredIn: 'predicates' | 'actions', description: Description): Error {
  const isNamed = Array.isArray(tuple) && typeof tuple[0] === 'string';
  demand(isNamed, `each item of "${field}"`, 'a list that starts with a name', tuple);
  const [name, ...values] = tuple as [string, ...unknown[]];
  const fault = (cause: string): WorldError => new WorldError(`${excerpt(tuple)} in "${field}" ${cause}`);
  if (!Object.hasOwn(description[declaredIn], name))
    return fault(`is not among the "${declaredIn}" that describe gave`);
  const types = description[declaredIn][name];
  if (values.length !== types.length)
    return fault(`has ${values.length} arguments, but describe gave ${excerpt(types)}`);
  const wrong = types.findIndex((type, position) => !testFor(type)(values[position]));
  if (Array.isArray(values[wrong]) && values[wrong].length > MOST.dimensions)
    return fault(`has a vector of more than ${MOST.dimensions} numbers`);
  return fault(`has ${excerpt(values[wrong])} as argument ${wrong + 1}, whose type is ${excerpt(types[wrong])}`);
}

function objectsIn(field: string, objects: unknown): Observation['objects'] {
  const isNames = (names: unknown): boolean => Array.isArray(names) && names.every(isName);
  demand(
    isFields(objects) && Object.values(objects).every(isNames),
    `"${field}"`,
    'an object from types to lists of names',
    objects,
  );
  for (const [type, names] of Object.entries(objects))
    demandAtMost(MOST.items, `the number of ${excerpt(type)} in "${field}"`, (names as unknown[]).length);
  return structuredClone(objects) as Observation['objects'];
}
