import { sumBy } from '../../logic/sums.js';
import { cheapestFew, indices } from '../../logic/collections.js';
import { has } from '../../logic/mask.js';
import type { Program } from '../../logic/program.js';
import { isNoisy, MOST_ARGUMENTS, type Bias, type LearnOptions, type Task } from '../task.js';
import { Flattener, mergedHead, type FlatMode } from './declarations.js';
import { groupExamples, type Examples } from './examples.js';
import type { Meter } from './meter.js';
import { declaredInputs, differences, modesOf, negationsOf, orderings, withFamilies, type Offer } from './modes.js';
import { MOST_PART_VARIABLES, type Limits, type Problem, type Target } from './problem.js';
import { ANY, fits, type Mode } from './rule.js';
import { Survey } from './survey.js';
import { headModes, headsOf, targetOf, type Context } from './targets.js';
import { Values } from './values.js';
import { Vocabulary } from './vocabulary.js';

/** As in Popper. */
const DEFAULT_BODY = 10;
const DEFAULT_PART_VARIABLES = 6;
const JOINED_TABLES = 4;
/** Variables are bits of a mask, and candidate literals need a few to spare. */
const MAX_VARIABLES = 24;

/** Completes the task's bias from its data. With no negatives, `falseShare` of the other atoms are taken for some. */
export function buildProblem(task: Task, options: LearnOptions, meter: Meter, falseShare = 1): Problem {
  const bias = task.bias ?? {};
  const declared = declaredModes(bias);
  const wrappers = declared.flatMap(({ wrapper }) => wrapper ?? []);
  const program = wrappers.length > 0 ? task.background.extended(wrappers, { tabled: [] }) : task.background;
  const vocabulary = new Vocabulary(program.given([]), meter);
  const examples = groupExamples(task.positives, task.negatives, vocabulary.symbols);
  const offers = offersOf(bias, declared, task.background, examples, vocabulary);

  const typed = [...declared, ...(bias.head ?? [])].some(({ args }) => args.some(({ type }) => type !== undefined));
  const thresholds = bias.thresholds ?? true;
  // Only its answers tell whether a rule computes a number.
  const probed = offers.filter(
    (offer) => !offer.predicate.facts && (!typed || thresholds || declaredInputs(offer) === undefined),
  );
  const unlabelled = task.negatives.length === 0;
  const tables = [...new Set(offers.map(({ predicate }) => predicate))].filter(({ facts }) => facts);
  const survey =
    !typed || !bias.body || probed.length > 0 || thresholds || unlabelled
      ? new Survey(
          vocabulary,
          examples,
          tables,
          new Map(probed.map((offer) => [offer.predicate, declaredInputs(offer)])),
        )
      : undefined;

  // Declared types count only if the body's modes share them.
  const noisy = isNoisy(options.noisy, bias);
  const context = {
    noisy,
    bias,
    survey,
    typed: typed && bias.body !== undefined,
    unlabelled,
    falseShare,
    vocabulary,
    program,
  };
  const targets = examples.map((group) => targetOf(group, context));
  const background = withFamilies(
    offers.flatMap((offer) => modesOf(offer, survey, context.typed, targets)),
    vocabulary,
  );
  const limits = limitsOf(context, targets, background);
  const modes = [
    ...background,
    ...(limits.negation ? negationsOf(background) : []),
    ...(limits.negation && !bias.body ? differences(background, limits.singleTypes, vocabulary) : []),
    ...(thresholds && !bias.body ? orderings(background, vocabulary) : []),
    ...targets.flatMap((target, i) => headModes(target, examples[i], context)),
  ];
  return {
    vocabulary,
    meter,
    targets,
    modes,
    language: bias.body ? 'declared' : 'inferred',
    limits,
    unlabelled,
    unsearched: new Set(gapsIn(offers, background)),
    arithmetic: options.arithmetic === true && thresholds && !bias.body,
    exhaustive: options.optimal === true,
    values: new Values(targets, background, vocabulary, (type) => survey?.valuesOf(type) ?? []),
    noisy,
  };
}

/** The literals that no search will write. */
function gapsIn(offers: readonly Offer[], modes: readonly Mode[]): string[] {
  const used = new Set(modes.flatMap(({ predicate }) => predicate.members ?? predicate));
  const name = ({ predicate }: Offer | Mode): string => `${predicate.name}/${predicate.arity}`;
  return [
    ...offers
      .filter(({ predicate }) => !used.has(predicate) && !predicate.facts)
      .map((offer) => `calls to ${name(offer)}, which gave no answer when it was tried`),
    ...modes.filter(mayRepeat).map((mode) => `calls to ${name(mode)} with one new variable in two places`),
  ];
}

function mayRepeat({ predicate: { facts }, types, inputs, constants }: Mode): boolean {
  const free = indices(types.length).filter((i) => !has(inputs | constants, i));
  // A literal of a body has a variable that is already known, so a table needs a third column.
  if (facts && types.length < 3) return false;
  const agree = (i: number, j: number): boolean =>
    !facts || facts.data.some((value, at) => at % facts.arity === i && value === facts.data[at - i + j]);
  return free.some((i) => free.some((j) => i < j && fits(types[i], types[j]) && agree(i, j)));
}

function declaredModes({ head = [], body = [] }: Bias): FlatMode[] {
  const flattener = new Flattener();
  const shapes = head.flatMap((mode) => {
    const merged = mergedHead(headsOf({ head }, mode.name, mode.args.length), mode.args.length);
    return flattener.headShapes(
      mode,
      merged.map(({ type }) => type ?? ANY),
    );
  });
  const isTarget = ({ name, args }: FlatMode): boolean => headsOf({ head }, name, args.length).length > 0;
  return [...body.filter((mode) => !isTarget(mode)).map((mode) => flattener.flatten(mode)), ...shapes];
}

function offersOf(
  bias: Bias,
  declared: readonly FlatMode[],
  background: Program,
  examples: readonly Examples[],
  vocabulary: Vocabulary,
): Offer[] {
  const usable = (name: string, arity: number): boolean =>
    arity > 0 && arity <= MOST_ARGUMENTS && !examples.some((target) => target.name === name && target.arity === arity);
  const offers: Offer[] = declared
    .filter(({ name, args }) => usable(name, args.length))
    .map((mode) => {
      const { name, args, render } = mode;
      return {
        predicate: render ? vocabulary.computed(name, args.length, render) : vocabulary.background(name, args.length),
        declared: mode,
      };
    });
  for (const { name, arity } of bias.body ? [] : background.predicates.values()) {
    // One that calls a target would change its meaning with every clause learned.
    const reached = background.reachedFrom(`${name}/${arity}`);
    if (examples.some((target) => reached.has(`${target.name}/${target.arity}`))) continue;
    if (usable(name, arity)) offers.push({ predicate: vocabulary.background(name, arity) });
  }
  return offers.filter(({ predicate }) => predicate.facts?.size !== 0);
}

function limitsOf({ bias, survey, typed }: Context, targets: readonly Target[], modes: readonly Mode[]): Limits {
  const widest = (arities: number[]): number => Math.max(0, ...arities);
  const headArity = widest(targets.map(({ types }) => types.length));
  const bodyArity = widest(modes.map(({ types, constants }) => types.filter((_, i) => !has(constants, i)).length));
  const variables = Math.min(bias.maxVariables ?? Infinity, MAX_VARIABLES);
  const scenes = typed ? [] : targets.map(({ types }) => types[0]).filter((type) => survey!.isScene(type));
  // Each column takes a variable, so a join of wide tables needs many though it reads few.
  const tables = bias.body ? [] : modes.filter(({ predicate }) => predicate.facts && !predicate.members);
  const widths = tables.map(({ types }) => types.filter((type) => !scenes.includes(type)).length - 1);
  const joined = Math.min(
    MOST_PART_VARIABLES,
    headArity +
      sumBy(
        cheapestFew(widths, JOINED_TABLES, (n) => -n),
        (n) => n,
      ),
  );
  return {
    variables,
    partVariables: Math.min(
      bias.maxVariables ?? Math.max(DEFAULT_PART_VARIABLES, bodyArity + 1, headArity + 3, joined),
      variables,
    ),
    // A constant that the head must have is a literal to the search, but not to the user.
    body:
      (bias.maxBody ?? DEFAULT_BODY) +
      widest(targets.map(({ types }) => types.filter((type) => type.startsWith('#')).length)),
    clauses: bias.maxClauses ?? Infinity,
    recursion: bias.recursion ?? true,
    invention: bias.invention ?? true,
    negation: bias.negation ?? true,
    thresholds: bias.thresholds ?? true,
    singletons: bias.singletons ?? true,
    singleTypes: new Set(bias.singleVariableTypes?.length ? bias.singleVariableTypes : scenes),
    clauseNoise: bias.clauseNoise || Infinity,
    minPositives: bias.minPositives ?? 1,
  };
}
