import { indices } from '../../logic/collections.js';
import { fullMask, maskOf } from '../../logic/mask.js';
import type { Program } from '../../logic/program.js';
import type { Argument, Bias } from '../task.js';
import { mergedHead, type FlatMode } from './declarations.js';
import {
  addNearMisses,
  closeWorld,
  determinedColumn,
  isFunction,
  withoutContradictions,
  type Examples,
} from './examples.js';
import { headConstant, headRepeats } from './modes.js';
import type { Target } from './problem.js';
import { ANY, fits, modeOf, type Mode } from './rule.js';
import type { Survey } from './survey.js';
import type { Vocabulary } from './vocabulary.js';

/** What is known of the task while its problem is being built. */
export interface Context {
  readonly bias: Bias;
  readonly survey: Survey | undefined;
  readonly typed: boolean;
  readonly noisy: boolean;
  /** There are no negatives, and some are to be made up. */
  readonly unlabelled: boolean;
  readonly falseShare: number;
  readonly vocabulary: Vocabulary;
  readonly program: Program;
}

export function headsOf({ head = [] }: Bias, name: string, arity: number): FlatMode[] {
  return head.filter((mode) => mode.name === name && mode.args.length === arity);
}

/** An output of a type that no body literal has can only be a constant, as a class is. */
function headArguments(bias: Bias, name: string, arity: number): Argument[] {
  const heads = headsOf(bias, name, arity);
  const merged = mergedHead(heads, arity);
  const others = (bias.body ?? []).filter((mode) => mode.name !== name).flatMap(({ args }) => args);
  const arePlain = [...heads.flatMap(({ args }) => args), ...others].every(
    ({ structure, fixed }) => !structure && fixed === undefined,
  );
  if (!bias.body || !arePlain) return merged;
  return merged.map((arg) => {
    const hasSource = [...merged, ...others].some((other) => other !== arg && fits(other.type ?? ANY, arg.type ?? ANY));
    return arg.role === 'out' && !hasSource ? { ...arg, role: 'constant' } : arg;
  });
}

/** The target of these examples, with its directions, and its negatives if it has none. */
export function targetOf(
  examples: Examples,
  { bias, survey, typed, noisy, unlabelled, falseShare, vocabulary, program }: Context,
): Target {
  const { name, arity, negatives } = examples;
  const [positives, contradictions] = noisy ? [examples.positives, []] : withoutContradictions(examples);
  const args = headArguments(bias, name, arity);
  const columns = survey?.headOf(examples) ?? [];
  let inputs = maskOf(args, ({ role }) => role === 'in');
  let outputs = maskOf(args, ({ role }) => role === 'out' || role === 'constant');
  if (unlabelled && falseShare === 1 && (inputs | outputs) === 0 && (outputs = determinedColumn(positives)))
    inputs = fullMask(arity) & ~outputs;
  const functional = unlabelled && isFunction(positives, outputs);
  const pools = unlabelled ? columns.map(({ type }) => survey!.valuesOf(type)) : [];
  if (functional) addNearMisses(examples, outputs, pools);
  const standsFor = unlabelled && !functional ? closeWorld(examples, pools, falseShare) : 1;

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
    standsFor,
    prior: known
      ? { head: predicate, body: [{ mode: modeOf(vocabulary.background(name, arity), types), args: indices(arity) }] }
      : undefined,
  };
}

/** The modes that put a constant, a repeat or a free variable in the target's head. */
export function headModes(target: Target, examples: Examples, { bias, survey, vocabulary }: Context): Mode[] {
  const { arity } = examples;
  const constants = target.types.flatMap((type, i) => {
    const seen = (): number[] => examples.positives.data.filter((_, at) => at % arity === i);
    const column = bias.body ? undefined : survey!.headOf(examples)[i];
    // A constant as the only argument would merely repeat an example.
    const inferred = column
      ? [...(arity > 1 && !survey!.isScene(type) ? survey!.constantsOf(column) : []), ...survey!.endsOf(column)]
      : [];
    const allowed = new Set(type.startsWith('#') ? seen() : inferred);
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
