import { grouped } from '../../logic/collections.js';
import { fullMask, has, maskOf } from '../../logic/mask.js';
import type { FlatMode } from './declarations.js';
import type { Target } from './problem.js';
import { ANY, fits, modeOf, type Mode, type Predicate } from './rule.js';
import type { Survey } from './survey.js';
import type { Vocabulary } from './vocabulary.js';

/** A predicate that bodies may call, with the user's mode for it if there is one. */
export interface Offer {
  readonly predicate: Predicate;
  readonly declared?: FlatMode;
}

export function declaredInputs({ declared }: Offer): number | undefined {
  const directed = declared?.args.every(({ role }) => role !== undefined);
  return directed ? maskOf(declared!.args, ({ role }) => role === 'in') : undefined;
}

/**
 * The user's mode, with what it leaves out taken from the survey. Inferred types are never mixed with declared
 * ones.
 */
export function modesOf(offer: Offer, survey: Survey | undefined, typed: boolean, targets: readonly Target[]): Mode[] {
  const { predicate, declared } = offer;
  const found = survey?.modesOf(predicate, !declared) ?? [];
  if (!declared) return found.map((mode) => modeOf(predicate, mode.types, mode));
  const { args, negated, shapesHead } = declared;
  const constants = maskOf(args, ({ role }) => role === 'constant');
  const known = declaredInputs(offer) !== undefined || predicate.facts;
  // What a rule gives may be a quantity, until its answers show otherwise.
  const measures = predicate.facts ? 0 : maskOf(args, ({ role }) => role === 'out');
  const fallback = { types: args.map(() => ANY), inputs: known ? 0 : fullMask(args.length) & ~constants, measures };
  const modes = (found.length > 0 ? found : [fallback]).map((mode) =>
    modeOf(predicate, typed ? args.map(({ type }) => type ?? ANY) : mode.types, {
      inputs: (mode.inputs & ~constants) | maskOf(args, ({ role }) => role === 'in'),
      constants,
      measures: mode.measures,
      negated,
      headOnly: shapesHead,
      targets:
        declared.targets &&
        targets
          .map((target) => target.predicate)
          .filter(({ name, arity }) => declared.targets!.includes(`${name}/${arity}`)),
    }),
  );
  return [...new Map(modes.map((mode) => [`${mode.inputs} ${mode.types.join()}`, mode])).values()];
}

/** Replaces unary tables that are used alike by one family. Tasks often name a hundred constants this way. */
export function withFamilies(modes: readonly Mode[], vocabulary: Vocabulary): Mode[] {
  const groups = grouped(modes, (mode) => {
    const { predicate, types, inputs, constants, negated, targets } = mode;
    const unary = predicate.facts && predicate.arity === 1 && constants === 0;
    return unary ? JSON.stringify([types, inputs, negated, targets?.map(({ id }) => id)]) : mode;
  });
  return [...groups.values()].map(([first, ...rest]) => {
    if (rest.length === 0) return first;
    const family = vocabulary.family([first, ...rest].map(({ predicate }) => predicate));
    return modeOf(family, [first.types[0], ANY], { ...first, constants: 0b10 });
  });
}

export function negationsOf(modes: readonly Mode[]): Mode[] {
  return modes
    .filter(({ negated, headOnly }) => !negated && !headOnly)
    .map((mode) => ({ ...mode, negated: true, optional: mode.optional & ~mode.measures }));
}

/** `X \= Y`, for each type of which a clause may have several variables. */
export function differences(modes: readonly Mode[], single: ReadonlySet<string>, { equal }: Vocabulary): Mode[] {
  const types = new Set(modes.flatMap((mode) => mode.types).filter((type) => type !== ANY && !single.has(type)));
  return [...types].map((type) => modeOf(equal, [type, type], { inputs: 0b11, negated: true }));
}

/** `X < Y`, for each type of quantity. */
export function orderings(modes: readonly Mode[], { less }: Vocabulary): Mode[] {
  const types = new Set(modes.flatMap((mode) => mode.types.filter((_, i) => has(mode.measures, i))));
  return [...types].map((type) => modeOf(less, [type, type], { inputs: 0b11 }));
}

/** A head that has one variable twice. */
export function headRepeats({ predicate, types }: Target, { equal }: Vocabulary): Mode[] {
  const repeated = new Set(types.filter((type, i) => types.some((other, j) => j !== i && fits(type, other))));
  return [...repeated].map((type) =>
    modeOf(equal, [type, type], { inputs: 0b10, headOnly: true, targets: [predicate] }),
  );
}

/** A head that has a constant in place of a variable of that type. */
export function headConstant(
  { predicate }: Target,
  type: string,
  allowed: ReadonlySet<number>,
  { equal }: Vocabulary,
): Mode {
  const allows = (_: number, symbol: number): boolean => allowed.has(symbol);
  return modeOf(equal, [type, type], {
    constants: 0b10,
    headOnly: true,
    allows,
    values: [...allowed],
    targets: [predicate],
  });
}
