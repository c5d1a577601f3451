import type { Program } from '../../logic/program.js';
import type { Bias, LearnOptions, Task } from '../task.js';
import { Flattener, mergedHead, type FlatMode } from './declarations.js';
import {
  addNegatives,
  determinedColumn,
  groupExamples,
  isFunction,
  withoutContradictions,
  type Examples,
} from './examples.js';
import type { Meter } from './meter.js';
import {
  declaredInputs,
  differences,
  headConstant,
  headRepeats,
  modesOf,
  negationsOf,
  orderings,
  withFamilies,
  type Offer,
} from './modes.js';
import type { Limits, Problem, Target } from './problem.js';
import { ANY, fullMask, has, maskOf, modeOf, range, type Mode } from './rule.js';
import { Survey } from './survey.js';
import { Vocabulary } from './vocabulary.js';

/** As in Popper. */
const DEFAULT_BODY = 10;
const DEFAULT_PART_VARIABLES = 6;
/** Variables are bits of a mask, and candidate literals need a few to spare. */
const MAX_VARIABLES = 24;
const MAX_BODY_ARITY = 16;

/** Completes the task's bias from its data. */
export function buildProblem(task: Task, options: LearnOptions, meter: Meter, assumeNegatives: boolean): Problem {
  const bias = task.bias ?? {};
  const declared = declaredModes(bias);
  const wrappers = declared.flatMap(({ wrapper }) => wrapper ?? []);
  const program = wrappers.length > 0 ? task.background.extended(wrappers, { tabled: [] }) : task.background;
  const vocabulary = new Vocabulary(program.given([]), meter);
  const examples = groupExamples(task.positives, task.negatives, vocabulary.symbols);
  const offers = offersOf(bias, declared, task.background, examples, vocabulary);

  const typed = [...declared, ...(bias.head ?? [])].some(({ args }) => args.some(({ type }) => type !== undefined));
  const probed = offers.filter((offer) => !offer.predicate.facts && (!typed || declaredInputs(offer) === undefined));
  const thresholds = bias.thresholds ?? true;
  const unlabelled = assumeNegatives && task.negatives.length === 0;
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
  const noisy = options.noisy === true || (bias.clauseNoise ?? 0) > 0;
  const context = { noisy, bias, survey, typed: typed && bias.body !== undefined, unlabelled, vocabulary, program };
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
    limits,
    unlabelled,
    exhaustive: options.optimal === true,
    valuesOf: (type) => survey?.valuesOf(type) ?? [],
    noisy,
  };
}

interface Context {
  readonly bias: Bias;
  readonly survey: Survey | undefined;
  readonly typed: boolean;
  readonly noisy: boolean;
  /** There are no negatives, and some are to be made up. */
  readonly unlabelled: boolean;
  readonly vocabulary: Vocabulary;
  readonly program: Program;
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

function headsOf({ head = [] }: Bias, name: string, arity: number): FlatMode[] {
  return head.filter((mode) => mode.name === name && mode.args.length === arity);
}

function offersOf(
  bias: Bias,
  declared: readonly FlatMode[],
  background: Program,
  examples: readonly Examples[],
  vocabulary: Vocabulary,
): Offer[] {
  const usable = (name: string, arity: number): boolean =>
    arity > 0 && arity <= MAX_BODY_ARITY && !examples.some((target) => target.name === name && target.arity === arity);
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
    if (usable(name, arity)) offers.push({ predicate: vocabulary.background(name, arity) });
  }
  return offers.filter(({ predicate }) => predicate.facts?.size !== 0);
}

function targetOf(
  examples: Examples,
  { bias, survey, typed, noisy, unlabelled, vocabulary, program }: Context,
): Target {
  const { name, arity, negatives } = examples;
  const [positives, contradictions] = noisy ? [examples.positives, []] : withoutContradictions(examples);
  const args = mergedHead(headsOf(bias, name, arity), arity);
  const columns = survey?.headOf(examples) ?? [];
  let inputs = maskOf(args, ({ role }) => role === 'in');
  let outputs = maskOf(args, ({ role }) => role === 'out' || role === 'constant');
  if (unlabelled && (inputs | outputs) === 0 && (outputs = determinedColumn(positives)))
    inputs = fullMask(arity) & ~outputs;
  const functional = unlabelled && isFunction(positives, outputs);
  if (unlabelled)
    addNegatives(
      examples,
      functional ? outputs : fullMask(arity),
      columns.map((column) => survey!.valuesOf(column.type)),
    );

  const predicate = vocabulary.target(name, arity);
  const known = program.predicates.get(`${name}/${arity}`)?.clauses.length;
  // An argument that must be a constant gets a type of its own, which only the equality with a constant has.
  const types = args.map(({ type, role }, i) =>
    role === 'constant' ? `#${i}` : typed ? (type ?? ANY) : columns[i].type,
  );
  return {
    predicate,
    types,
    inputs,
    outputs,
    required: !bias.freeHeadVariables || negatives.size === 0 ? fullMask(arity) : outputs,
    measures: maskOf(columns, (column) => survey!.columns.isMeasure(column)),
    positives,
    negatives,
    contradictions,
    functional,
    prior: known
      ? { head: predicate, body: [{ mode: modeOf(vocabulary.background(name, arity), types), args: range(arity) }] }
      : undefined,
  };
}

function headModes(target: Target, examples: Examples, { bias, survey, vocabulary }: Context): Mode[] {
  const { name, arity } = examples;
  const declared = maskOf(range(arity), (i) =>
    headsOf(bias, name, arity).some(({ args }) => args[i].role === 'constant'),
  );
  const constants = target.types.flatMap((type, i) => {
    const seen = (): number[] => examples.positives.data.filter((_, at) => at % arity === i);
    const column = bias.body ? undefined : survey!.headOf(examples)[i];
    // A constant as the only argument would merely repeat an example.
    const inferred = column
      ? [...(arity > 1 && !survey!.isScene(type) ? survey!.constantsOf(column) : []), ...survey!.endsOf(column)]
      : [];
    const allowed = new Set(has(declared, i) ? seen() : inferred);
    return allowed.size > 0 ? [headConstant(target, type, allowed, vocabulary)] : [];
  });
  if (bias.freeHeadVariables === false) return constants;
  // Unless the bias asks for them, free head variables are allowed at the price of a literal each.
  const priced = bias.freeHeadVariables === undefined && target.negatives.size > 0;
  const free = priced
    ? [modeOf(vocabulary.anything, [ANY], { inputs: 1, headOnly: true, targets: [target.predicate] })]
    : [];
  return [...constants, ...headRepeats(target, vocabulary), ...free];
}

function limitsOf({ bias, survey, typed }: Context, targets: readonly Target[], modes: readonly Mode[]): Limits {
  const widest = (arities: number[]): number => Math.max(0, ...arities);
  const headArity = widest(targets.map(({ types }) => types.length));
  const bodyArity = widest(modes.map(({ types, constants }) => types.filter((_, i) => !has(constants, i)).length));
  const variables = Math.min(bias.maxVariables ?? Infinity, MAX_VARIABLES);
  const scenes = typed ? [] : targets.map(({ types }) => types[0]).filter((type) => survey!.isScene(type));
  return {
    variables,
    partVariables: Math.min(
      bias.maxVariables ?? Math.max(DEFAULT_PART_VARIABLES, bodyArity + 1, headArity + 3),
      variables,
    ),
    body: bias.maxBody ?? DEFAULT_BODY,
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
