// The arithmetic that a world's background knowledge offers. Prolog declares no types, so each predicate is tried out.
import { indices, memo, tuplesOf } from '../../logic/collections.js';
import { hashOf } from '../../logic/hash.js';
import type { Program } from '../../logic/program.js';
import type { Language } from '../../planning/language.js';
import { amountOf, distanceOf, LONGEST_VECTOR, termFor, type Amount } from './quantity.js';

/** A vector's length, or `NUMBER`. */
export type Shape = number;
export const NUMBER = 0;

/** Each further input multiplies the ways to call it. */
const MOST_INPUTS = 3;
/** Far more than any formula takes, and little where a predicate loops on arguments that it was not meant for. */
const MOST_INFERENCES = 2000;
const MOST_REMEMBERED = 200_000;
/** Whole, so that predicates on integers answer too. Their coincidences are few. */
const SAMPLES = [7, 3, 12, 5, 2, 17, 11, 4, 9, 23, 6];

export interface Operation {
  /** `name/arity`. */
  readonly predicate: string;
  readonly inputs: readonly Shape[];
  /** Of its last argument. A test has none, and gives 1 or 0. */
  readonly output?: Shape;
  readonly apply: (inputs: readonly Amount[]) => Amount | undefined;
}

const KNOWN = new WeakMap<Program, Map<string, Operations>>();

/** Those on numbers, and on vectors of these lengths. */
export function operationsIn(language: Language, shapes: readonly Shape[]): Operations {
  const distinct = [...new Set([NUMBER, ...shapes])].sort((a, b) => a - b);
  const known = memo(KNOWN, language.background, () => new Map());
  return memo(known, distinct.join(), () => new Operations(language, distinct));
}

export class Operations {
  readonly all: readonly Operation[];

  constructor({ background, stored }: Language, shapes: readonly Shape[]) {
    const isPure = (predicate: string): boolean =>
      ![predicate, ...background.reachedFrom(predicate)].some((each) => stored.has(each));
    const tuples = (length: number): Shape[][] => tuplesOf(indices(length).map(() => shapes));
    this.all = [...background.predicates].flatMap(([predicate, { arity }]) => {
      if (arity === 0 || arity > MOST_INPUTS + 1 || !isPure(predicate)) return [];
      const functions =
        arity > 1 ? tuples(arity - 1).flatMap((inputs) => asFunction(background, predicate, inputs)) : [];
      if (functions.length > 0 || arity > MOST_INPUTS) return functions;
      return tuples(arity).flatMap((inputs) => asTest(background, predicate, inputs));
    });
  }

  /** The world's own word for the sum of two such vectors. */
  sum(shape: Shape): Operation | undefined {
    return this.computing(shape, (a, b) => a.map((part, i) => part + b[i]));
  }

  distance(shape: Shape): Operation | undefined {
    return this.computing(shape, (a, b) => [distanceOf(a, b)]);
  }

  private computing(shape: Shape, wanted: (a: Amount, b: Amount) => Amount): Operation | undefined {
    return this.all.find(
      ({ inputs, output, apply }) =>
        output !== undefined &&
        inputs.join() === `${shape},${shape}` &&
        [0, 3].every((from) => {
          const [a, b] = samplesFor(inputs, from);
          return distanceOf(apply([a, b]) ?? [], wanted(a, b)) < 1e-9;
        }),
    );
  }
}

function asFunction(background: Program, predicate: string, inputs: readonly Shape[]): Operation[] {
  const answer = (given: readonly Amount[]): ReturnType<typeof call> =>
    call(background, predicate, inputs, given, true);
  const [result, other] = answer(samplesFor(inputs, 0)) ?? [];
  const amount = result === undefined || other !== undefined ? undefined : amountOf(result);
  if (!amount) return [];
  const apply = remembering((given) => {
    const results = answer(given);
    return results?.length === 1 ? amountOf(results[0]) : undefined;
  });
  return [
    { predicate, inputs, output: typeof result === 'object' && result.kind === 'list' ? amount.length : NUMBER, apply },
  ];
}

/** A test that fails on arguments of the wrong shape gets through, and is then dropped for never holding. */
function asTest(background: Program, predicate: string, inputs: readonly Shape[]): Operation[] {
  const apply = remembering((given) => {
    const results = call(background, predicate, inputs, given, false);
    return results && [results.length];
  });
  return apply(samplesFor(inputs, 0)) ? [{ predicate, inputs, apply }] : [];
}

/** Each revision asks about much the same steps. */
function remembering(apply: Operation['apply']): Operation['apply'] {
  const [results, numbers] = [new Map<number, Amount | undefined>(), new Float64Array(MOST_INPUTS * LONGEST_VECTOR)];
  return (inputs) => {
    let count = 0;
    for (const amount of inputs) for (const part of amount) numbers[count++] = part;
    const key = hashOf(new Int32Array(numbers.buffer, 0, 2 * count));
    if (results.size > MOST_REMEMBERED) results.clear();
    return results.has(key) ? results.get(key) : results.set(key, apply(inputs)).get(key);
  };
}

/** The last argument of each answer, or nothing if the call throws or loops. */
function call(
  background: Program,
  predicate: string,
  shapes: readonly Shape[],
  given: readonly Amount[],
  asks: boolean,
) {
  const database = background.given([]);
  const inputs = given.map((amount, i) => database.symbols.intern(termFor(amount, shapes[i] !== NUMBER)));
  const options = { tentative: true, steps: MOST_INFERENCES };
  const { rows, fault } = database.answers(predicate, asks ? [...inputs, -1] : inputs, options);
  return fault ? undefined : rows.map((row) => database.symbols.term(row.at(-1)!));
}

function samplesFor(shapes: readonly Shape[], from: number): Amount[] {
  return shapes.map((shape) => Array.from({ length: shape || 1 }, () => SAMPLES[from++ % SAMPLES.length]));
}
