import { bitsIn, has } from '../logic/mask.js';
import { sumBy } from '../logic/sums.js';
import type { Literal } from '../logic/term.js';
import { BITS_PER_LITERAL, savedBits, type Verdict } from './referee.js';
import type { UnionStrategy } from './search/union-strategy.js';
import type { Problem } from './space/problem.js';
import { ANY, BLANK, inventionsIn, type Atom, type Mode } from './space/rule.js';
import type { Diagnosis, StopReason, Task } from './task.js';

/** Examples that one diagnosis quotes, and modes that one sentence lists. */
const MAX_QUOTED = 5;
const MAX_LISTED = 30;
/** More than a recursion needs. */
const MANY_CLAUSES = 4;
const MANY_LITERALS = 16;
/** Above the bits of random labels that the search fits with each literal. An inferred language offers more choice. */
const LUCKY_BITS = { declared: 2, inferred: 4 };
/** Until all features of this length are known, it says little that two examples share them all. */
const TELLING_LENGTH = 3;

/** What the learner decided where the task was silent. */
export function assumptionsOf(
  { bias = {} }: Task,
  { targets, modes, limits, unlabelled, arithmetic, noisy }: Problem,
  partVariables: number,
): string[] {
  const assumed: string[] = [];
  if (!bias.body) {
    const heads = targets.map(
      ({ predicate, types, inputs }) =>
        `${predicate.name}(${types.map((type, i) => (has(inputs, i) ? '+' : '') + type).join(', ')})`,
    );
    const all = new Set(
      modes
        .filter(({ predicate, negated, headOnly }) => !negated && !headOnly && predicate.kind !== 'comparison')
        .flatMap(describe),
    );
    const listed =
      [...all].slice(0, MAX_LISTED).join(', ') + (all.size > MAX_LISTED ? ` and ${all.size - MAX_LISTED} more` : '');
    assumed.push(`types, each named after an argument that has it: ${heads.join(', ')}`);
    assumed.push(`a body may call ${listed || 'nothing'} (+ is an input, # may be a constant)`);
  }
  const allowed = (['recursion', 'invention', 'negation', 'thresholds'] as const).filter(
    (kind) => bias[kind] === undefined,
  );
  const kinds = [...allowed, ...(arithmetic ? ['arithmetic'] : [])];
  if (kinds.length > 0) assumed.push(`allowed: ${kinds.join(', ')}`);
  if (!bias.singleVariableTypes?.length) {
    for (const type of limits.singleTypes)
      assumed.push(`${type} tells scenes apart, so a clause has one variable for it`);
  }
  if (bias.maxBody === undefined) assumed.push(`at most ${limits.body} literals in a body`);
  if (bias.maxVariables === undefined)
    assumed.push(`at most ${partVariables} variables in the head and one connected part of a body`);
  for (const { predicate, functional, outputs } of unlabelled ? targets : []) {
    const name = `${predicate.name}/${predicate.arity}`;
    const places = bitsIn(outputs).map((i) => i + 1);
    assumed.push(
      functional
        ? `there are no negatives, so argument ${places.join(' and ')} of ${name} is a function of the others`
        : `there are no negatives, so ${name} is ${noisy ? 'mostly ' : ''}false wherever no example says that it is true`,
    );
  }
  return assumed;
}

function describe({ predicate, types, inputs, optional }: Mode): string[] {
  const args = types.map(
    (type, i) => (has(inputs, i) ? '+' : has(optional, i) ? '#' : '') + (type === ANY ? 'any' : type),
  );
  return predicate.members?.map(({ name }) => `${name}(${args[0]})`) ?? [`${predicate.name}(${args.join(', ')})`];
}

/** Whether the program says nothing about new examples. */
export function memorises(verdict: Verdict, problem: Problem): boolean {
  return isList(verdict) || isTailored(verdict, problem);
}

/**
 * Whether the program picks the positives out by their own values: it has a clause with a constant for each, or
 * many such clauses and is no shorter than a list of them.
 */
function isList({ rules, size, mistakes }: Verdict): boolean {
  const covered = sumBy(mistakes, ([{ positives }, { missed }]) => positives.size - missed.length);
  const names = ({ mode, args }: Atom): boolean =>
    !mode.predicate.members && args.some((arg) => arg < 0 && arg !== BLANK);
  const naming = rules.filter(({ body }) => body.some((atom) => !atom.mode.headOnly && names(atom))).length;
  if (rules.length >= MANY_CLAUSES && rules.length >= covered) return true;
  return naming >= MANY_CLAUSES ? size >= covered : naming >= covered && covered > 2;
}

/** Whether a long program fits, and one of its length would have fitted random labels too. */
function isTailored(verdict: Verdict, { noisy, unlabelled, language }: Problem): boolean {
  const { rules, size, errors } = verdict;
  if (noisy || errors > 0 || size < MANY_LITERALS) return false;
  const helpers = sumBy(inventionsIn(rules.flatMap(({ body }) => body)), ({ definition }) => definition!.length);
  // Made-up negatives are mostly easy to keep out, so they flatter a program.
  const price = unlabelled ? BITS_PER_LITERAL : LUCKY_BITS[language];
  return rules.length + helpers >= MANY_CLAUSES && savedBits(verdict) < price * size;
}

/** A warning about a program that fits, if it memorises, or has many clauses and is no shorter than the positives. */
export function doubtsAbout(best: Verdict, problem: Problem): Diagnosis[] {
  const positives = sumBy(problem.targets, (target) => target.positives.size);
  const doubt = (count: string, fault: string): Diagnosis[] => {
    const message = `The program has ${count} for ${positives} positives, so it ${fault} and may be wrong on new examples`;
    return [{ kind: 'uncompressed', message, examples: [] }];
  };
  const clauses = `${best.rules.length} clauses`;
  if (isList(best)) return doubt(clauses, 'only lists the examples');
  if (isTailored(best, problem)) return doubt(`${best.size} literals`, 'could fit them by luck');
  return best.rules.length >= MANY_CLAUSES && best.size >= positives ? doubt(clauses, 'compresses nothing') : [];
}

export const NEEDS_NEGATIVES: Diagnosis = {
  kind: 'mistake',
  message: 'With no negatives, a program must be true of little beside the positives: add negatives, or more positives',
  examples: [],
};

export function gapsOf({ unsearched }: Problem): Diagnosis {
  return { kind: 'limit', message: `Not searched: ${[...unsearched].slice(0, MAX_LISTED).join('; ')}`, examples: [] };
}

/** Why no program fits. */
export function diagnose(problem: Problem, best: Verdict, unions: UnionStrategy, stopped: StopReason): Diagnosis[] {
  const { limits, vocabulary } = problem;
  const diagnoses: Diagnosis[] = [];
  const unexplained: Literal[] = [];
  const admitted: Literal[] = [];
  for (const [target, { missed, covered }] of best.mistakes) {
    const quote = (row: readonly number[]): Literal => target.predicate.render(vocabulary.termsOf(row));
    const both = target.contradictions;
    if (both.length > 0) {
      const message = `${both.length === 1 ? 'An example is' : `${both.length} examples are`} both positive and negative`;
      diagnoses.push({ kind: 'contradiction', message, examples: both.slice(0, MAX_QUOTED).map(quote) });
    }
    admitted.push(...covered.slice(0, MAX_QUOTED).map((row) => quote(target.negatives.row(row))));
    const rest = missed.map((row) => target.positives.row(row));
    const searched = (stopped === 'exhausted' || unions.searchedLength >= TELLING_LENGTH) && rest.length > 0;
    const pairs = searched
      ? unions
          .searchFor(target)
          .lookalikes(MAX_QUOTED)
          .filter(([row]) => rest.some((other) => other.join() === row.join()))
      : [];
    if (pairs.length > 0) {
      const scope = stopped === 'exhausted' ? 'No clause within the bias' : 'No clause that was tried';
      const message = `${scope} covers this positive and not this negative; a predicate that tells them apart may be missing`;
      diagnoses.push({ kind: 'indistinguishable', message, examples: pairs[0].map(quote) });
    }
    if (pairs.length === 0 || stopped !== 'exhausted') unexplained.push(...rest.slice(0, MAX_QUOTED).map(quote));
  }
  if (unexplained.length > 0 || diagnoses.length === 0) {
    const clauses = limits.clauses === Infinity ? '' : `, ${limits.clauses} clauses`;
    const reach = `connected parts of a body were searched up to length ${unions.searchedLength}`;
    const [examples, aim] =
      unexplained.length > 0 ? [unexplained, 'positives were covered'] : [admitted, 'negatives were kept out'];
    const message =
      stopped === 'exhausted'
        ? `Nothing fits within the limits of ${limits.body} body literal${limits.body === 1 ? '' : 's'}${clauses} and ${unions.partVariables} variables`
        : `${ENDINGS[stopped]} before these ${aim}; ${reach}`;
    diagnoses.push({ kind: 'limit', message, examples: examples.slice(0, MAX_QUOTED) });
  }
  return diagnoses;
}

const ENDINGS: Record<Exclude<StopReason, 'exhausted'>, string> = {
  optimal: 'The search ended',
  incomplete: 'The search ended',
  converged: 'More search had stopped paying',
  budget: 'The budget ran out',
  cancelled: 'The search was stopped',
};
