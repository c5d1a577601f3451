// Each lane numbers its own symbols and inventions, so a program goes from one to another as plain data.
import { numberIn } from '../../logic/collections.js';
import type { Term } from '../../logic/term.js';
import { computingModes } from '../space/arithmetic.js';
import type { Problem } from '../space/problem.js';
import { BLANK, inventionsIn, modeOf, type Mode, type Predicate, type Rule } from '../space/rule.js';
import type { Family } from '../space/vocabulary.js';

/** The predicates that every lane starts with have the same ids in each. */
type Reference = { id: number } | { invention: number } | { family: Family; index: number };

interface PackedRule {
  readonly head: Reference;
  readonly body: readonly {
    readonly predicate: Reference;
    readonly mode: Omit<Mode, 'predicate' | 'allows' | 'values' | 'targets'>;
    /** A constant is the complement of its place in `constants`. */
    readonly args: readonly number[];
  }[];
}

export interface Parcel {
  readonly rules: readonly PackedRule[];
  readonly inventions: readonly (Pick<Predicate, 'arity' | 'isInline' | 'tabledBy'> & { rules: PackedRule[] })[];
  readonly constants: readonly Term[];
}

export function packed(rules: readonly Rule[], { vocabulary }: Problem): Parcel {
  const inventions = [...inventionsIn(rules.flatMap(({ body }) => body))];
  const symbols: number[] = [];
  const refer = (predicate: Predicate): Reference => {
    if (predicate.definition) return { invention: inventions.indexOf(predicate) };
    for (const [family, modes] of vocabulary.computing) {
      const index = modes.findIndex((mode) => mode.predicate === predicate);
      if (index >= 0) return { family, index };
    }
    return { id: predicate.id };
  };
  const pack = ({ head, body }: Rule): PackedRule => ({
    head: refer(head),
    body: body.map(
      ({ mode: { predicate, types, inputs, constants, optional, measures, negated, headOnly }, args }) => ({
        predicate: refer(predicate),
        mode: { types, inputs, constants, optional, measures, negated, headOnly },
        args: withConstants(args, (symbol) => numberIn(symbols, symbol)),
      }),
    ),
  });
  return {
    rules: rules.map(pack),
    inventions: inventions.map(({ arity, isInline, tabledBy, definition }) => ({
      arity,
      isInline,
      tabledBy,
      rules: definition!.map(pack),
    })),
    constants: vocabulary.termsOf(symbols),
  };
}

export function unpacked({ rules, inventions, constants }: Parcel, problem: Problem): Rule[] {
  const { vocabulary, targets, modes } = problem;
  const given = [...targets, ...modes, ...vocabulary.thresholds]
    .map(({ predicate }) => predicate)
    .concat(vocabulary.equal);
  const definitions = inventions.map((): Rule[] => []);
  const invented = inventions.map(({ arity, isInline, tabledBy }, i) =>
    isInline ? vocabulary.inlined(arity, definitions[i]) : vocabulary.invent(arity, () => definitions[i], tabledBy),
  );
  const resolve = (reference: Reference): Predicate => {
    if ('invention' in reference) return invented[reference.invention];
    if ('family' in reference) return computingModes(reference.family, problem)[reference.index].predicate;
    return given.find(({ id }) => id === reference.id)!;
  };
  const unpack = ({ head, body }: PackedRule): Rule => ({
    head: resolve(head),
    body: body.map(({ predicate, mode, args }) => ({
      mode: modeOf(resolve(predicate), mode.types, mode),
      args: withConstants(args, (place) => vocabulary.symbols.intern(constants[place])),
    })),
  });
  for (const [i, invention] of inventions.entries()) definitions[i].push(...invention.rules.map(unpack));
  return rules.map(unpack);
}

function withConstants(args: readonly number[], change: (constant: number) => number): number[] {
  return args.map((arg) => (arg >= 0 || arg === BLANK ? arg : ~change(~arg)));
}
