// Recursive helpers. The search for recursions defines them, once the target's examples are made into theirs.
import { distinctBy, indices } from '../../logic/collections.js';
import { bitsIn, fullMask, has } from '../../logic/mask.js';
import { Relation } from '../../logic/relation.js';
import { NIL } from '../../logic/symbols.js';
import { Drafts } from '../recursion/drafts.js';
import { ProgramSearch, type Judge } from '../recursion/program-search.js';
import type { Referee } from '../referee.js';
import { Join } from '../space/join.js';
import { headRepeats } from '../space/modes.js';
import { modesFor, type Problem, type Target } from '../space/problem.js';
import { fits, modeOf, typesOf, variablesIn, type Atom, type Rule } from '../space/rule.js';
import { Turns, type Strategy } from '../turns.js';

/** The share of an accumulator that starts from a value of the example, where one that starts from a constant has 1. */
const OWN_START = 0.25;
/** For one that cannot become the answer. */
const OTHER_TYPE = 0.25;
const NEGATED = 0.5;
const MUTUAL = 0.25;

/** The first value of an accumulator: a constant, or a variable that the body binds. */
interface Seed {
  readonly body: readonly Atom[];
  readonly arg: number;
  readonly type: string;
}

const isConstant = ({ body, arg }: Seed): boolean => body.every((atom) => variablesIn(atom) === 1 << arg);

/** Looks for a helper that has an accumulator, one that is negated, and one that the target recurses with. */
export function* helping(problem: Problem, referee: Referee, target: Target): Strategy {
  const turns = new Turns(problem.meter);
  for (const seed of seedsFor(problem, target)) {
    const isAnswer = target.outputs === 0 || bitsIn(target.outputs).some((i) => fits(target.types[i], seed.type));
    turns.add(
      delegating(problem, referee, target, seed),
      (isConstant(seed) ? 1 : OWN_START) * (isAnswer ? 1 : OTHER_TYPE),
    );
  }
  if (problem.limits.negation && target.outputs === 0) turns.add(delegating(problem, referee, target), NEGATED);
  const twin = { ...target, predicate: problem.vocabulary.target('', target.predicate.arity) };
  turns.add(new ProgramSearch(languageOf(problem, target, []), referee, [target], [twin]).run(), MUTUAL);
  yield* turns.run();
}

/** The target has one clause, which calls the helper with the seed as a last argument or, with no seed, negates it. */
function* delegating(problem: Problem, referee: Referee, target: Target, seed?: Seed): Strategy {
  const { vocabulary, limits } = problem;
  const { arity } = target.predicate;
  const extended = seed && extender(problem, target, seed);
  const [positives, negatives] = extended
    ? [0, 1].map(() => new Relation(arity + 1))
    : [target.negatives, target.positives];
  // Wrong answers may become negatives as the search goes on.
  const update = (): void => {
    if (!extended) return;
    while (positives.size < target.positives.size) positives.add(extended(target.positives.row(positives.size)));
    while (negatives.size < target.negatives.size) negatives.add(extended(target.negatives.row(negatives.size)));
  };
  update();
  if (positives.size === 0 || [positives, negatives].some(({ data }) => data.includes(-1))) return;

  const isQuantity = seed && !Number.isNaN(vocabulary.numberOf(positives.data[arity]));
  const types = seed ? [...target.types, seed.type] : target.types;
  const helper: Target = {
    ...target,
    predicate: vocabulary.target('', types.length),
    types,
    inputs: fullMask(types.length) & ~target.outputs,
    measures: target.measures | (isQuantity ? 1 << arity : 0),
    positives,
    negatives,
    isTailRecursive: seed && isConstant(seed),
    prior: undefined,
  };
  const mode = modeOf(helper.predicate, types, { inputs: helper.inputs, negated: !seed });
  const call = { mode, args: [...indices(arity), ...(seed ? [seed.arg] : [])] };
  const entry: Rule = { head: target.predicate, body: [...(seed?.body ?? []), call] };
  const judge: Judge = {
    ceilingFor: () => referee.ceilingFor([target.predicate]) - entry.body.length - 1,
    offerPart(rules) {
      const verdict = referee.offerPart([entry, ...rules]);
      const [, { missed, covered }] = [...verdict.mistakes].find(([{ predicate }]) => predicate === entry.head)!;
      update();
      return {
        ...verdict,
        mistakes: new Map([[helper, seed ? { missed, covered } : { missed: covered, covered: missed }]]),
      };
    },
  };
  const language = languageOf(problem, target, seed ? [helper] : []);
  yield* new ProgramSearch({ ...language, limits: { ...limits, clauses: limits.clauses - 1 } }, judge, [helper]).run();
}

/** A helper may use what the target may. An accumulator also needs a head that hands it over as the answer. */
function languageOf(problem: Problem, target: Target, accumulating: readonly Target[]): Problem {
  const repeats = accumulating.flatMap((helper) => headRepeats(helper, problem.vocabulary));
  const own = modesFor(target, problem.modes).filter(
    ({ predicate, headOnly, constants }) =>
      !(repeats.length > 0 && headOnly && predicate === repeats[0].predicate && !constants),
  );
  return { ...problem, modes: [...own.map((mode) => ({ ...mode, targets: undefined })), ...repeats] };
}

/** Gives an example with the seed's value after it, or with -1 unless it has just one. */
function extender(
  { meter }: Problem,
  { predicate: { arity } }: Target,
  { body, arg }: Seed,
): (row: number[]) => number[] {
  const join = new Join(body, { bound: indices(arity), wanted: arity + 1 }, meter);
  return (row) => {
    const [frame, values] = [[...row], new Set<number>()];
    join.run(frame, 0, () => values.add(arg < 0 ? ~arg : frame[arg]).size > 1);
    return [...row, values.size === 1 ? [...values][0] : -1];
  };
}

/** What one literal gives from the inputs and, where no bias names the constants, zero and the empty list. */
function seedsFor(problem: Problem, target: Target): Seed[] {
  const { modes, values, vocabulary, language } = problem;
  const { predicate, types, inputs, positives } = target;
  const steps = modes.filter((mode) => mode.predicate.calls && mode.inputs !== 0 && !mode.negated);
  const results = steps.flatMap((mode) => mode.types.filter((_, i) => !has(mode.inputs, i)));
  const constants = [...new Set(language === 'inferred' ? results : [])].flatMap((type): Seed[] => {
    const [some = -1] = values.surveyed(type);
    const isList = some === NIL || vocabulary.symbols.unrolled(some).items.length > 0;
    const isNumber = some >= 0 && !Number.isNaN(vocabulary.numberOf(some));
    return isList || isNumber ? [{ body: [], arg: ~(isList ? NIL : vocabulary.symbols.intern(0)), type }] : [];
  });
  const computed = new Drafts(problem, target, [])
    .specialisations({ head: predicate, body: [] })
    .filter(({ added }) => !added.mode.headOnly && (variablesIn(added) & ~inputs) === 1 << predicate.arity)
    .map(({ rule: { body } }) => ({ body, arg: predicate.arity, type: typesOf(body, types)[predicate.arity] }));
  const some = indices(Math.min(positives.size, 8)).map((row) => positives.row(row));
  const isChanged = (seed: Seed): boolean => {
    const value = extender(problem, target, seed)(some[0]).at(-1)!;
    return steps.some(({ predicate: step, types: own, inputs: given }) => {
      const [from, to] = [given, ~given].map((mask) => own.some((type, i) => has(mask, i) && fits(type, seed.type)));
      const lookup = step.calls!.suggest(given);
      return from && to && value >= 0 && (bitsIn(given).length > 1 || lookup.first([value], 0, [0]) >= 0);
    });
  };
  const seeds = [...constants, ...computed].filter((seed) =>
    isConstant(seed) ? isChanged(seed) : !bitsIn(inputs).some((i) => types[i] === seed.type),
  );
  return distinctBy(seeds, (seed) => `${seed.type} ${some.map(extender(problem, target, seed)).join()}`);
}
