// Mistakes in a task that leave nothing to learn, and that its author would not see in the result.
import { indices, memo, spreadIndices } from '../logic/collections.js';
import type { Program } from '../logic/program.js';
import { Relation } from '../logic/relation.js';
import { printTerm } from '../logic/syntax/printer.js';
import { argsOf, indicatorOf, isCompound, literal, nameOf, type Literal, type Term } from '../logic/term.js';
import { excerpt } from './formats/examples.js';
import type { Bias, Diagnosis, Mode, Task } from './task.js';

/** Rows of each table that are looked at. */
const ROWS = 5000;
const JOINING_OPERATORS = new Set(['-', '+', '/', '*']);

/** Some values of one argument of a predicate. */
interface Column {
  readonly name: string;
  readonly values: readonly Term[];
}

/** A warning if a fact is written as `leaf-size(a, 3)`, which is a fact of `-/2`. */
export function splitName(heads: readonly Literal[]): string[] {
  const split = heads.find(
    (head) => JOINING_OPERATORS.has(nameOf(head)) && argsOf(head).length === 2 && isCompound(argsOf(head)[1]),
  );
  if (split === undefined) return [];
  const cause = `a name cannot hold a ${nameOf(split)}, so ${excerpt(split)} is read as a fact of ${indicatorOf(split)}`;
  return [`${cause}: put the name in single quotes, or use _`];
}

/** Names that are meant as one and spelled in two ways. */
export function mistakesInData({ background, positives, negatives }: Task): Diagnosis[] {
  const examples = [positives, negatives].flatMap((all) => spreadIndices(all.length, ROWS).map((row) => all[row]));
  return unequalSpellings(columnsOf([...examples, ...factsOf(background)]), columnsOf(examples).length);
}

/** Wider versions of a declared bias, each with what its author would have to change. */
export function loosenings(bias: Bias): { bias: Bias; advice: string }[] {
  const undirected = (mode: Mode): Mode => ({
    ...mode,
    args: mode.args.map((arg) => (arg.role === 'constant' ? arg : { ...arg, role: undefined })),
  });
  const untyped = (mode: Mode): Mode => ({ ...mode, args: mode.args.map((arg) => ({ ...arg, type: undefined })) });
  const args = [...(bias.head ?? []), ...(bias.body ?? [])].flatMap((mode) => mode.args);
  const isPlain = args.every(({ structure, fixed }) => !structure && fixed === undefined);
  const mapped = (change: (mode: Mode) => Mode): Bias => ({
    head: bias.head?.map(change),
    body: bias.body?.map(change),
  });
  const { maxBody, maxVariables, maxClauses } = bias;
  const changes: [applies: boolean, Bias, string][] = [
    [
      bias.freeHeadVariables === false,
      { freeHeadVariables: true },
      'a variable of the head may be missing from the body: add non_datalog',
    ],
    [
      isPlain && args.some(({ role }) => role === 'in' || role === 'out'),
      mapped(undirected),
      'the directions are left out: each output of the head has to be an output of some literal, and each input has to be bound first',
    ],
    [
      isPlain && args.some(({ type }) => type !== undefined),
      mapped(untyped),
      'the types are left out: two that differ may be meant as one',
    ],
    [
      (maxBody ?? maxVariables ?? maxClauses) !== undefined,
      {
        maxBody: maxBody && maxBody + 2,
        maxVariables: maxVariables && maxVariables + 2,
        maxClauses: maxClauses && maxClauses + 2,
      },
      'the limits on literals, variables and clauses are raised by two',
    ],
    [bias.negation === false, { negation: true }, 'literals may be negated: add enable_negation'],
    [bias.thresholds === false, { thresholds: true }, 'numbers may be compared with constants: add enable_thresholds'],
    [bias.recursion === false, { recursion: true }, 'recursion is allowed: add enable_recursion'],
  ];
  return changes.flatMap(([applies, change, advice]) => (applies ? [{ bias: { ...bias, ...change }, advice }] : []));
}

function factsOf(background: Program): Literal[] {
  const { symbols } = background.given([]);
  return [...background.predicates.values()].flatMap(({ name, clauses }) =>
    clauses
      .filter((clause) => clause instanceof Relation)
      .flatMap((table) =>
        spreadIndices(table.size, ROWS).map((row) =>
          literal(
            name,
            table.row(row).map((symbol) => symbols.term(symbol)),
          ),
        ),
      ),
  );
}

function columnsOf(facts: readonly Literal[]): Column[] {
  const columns = new Map<string, Term[]>();
  for (const fact of facts) {
    const indicator = indicatorOf(fact);
    for (const [i, value] of argsOf(fact).entries())
      memo(columns, `argument ${i + 1} of ${indicator}`, () => []).push(value);
  }
  return [...columns].map(([name, values]) => ({ name, values }));
}

/** What a reader would take the value for, whatever its quotes, its case or its decimal point. */
function looksOf(value: Term): string | undefined {
  // Without quotes, a name such as unit-7 is a term.
  if (isCompound(value) && JOINING_OPERATORS.has(nameOf(value))) return argsOf(value).map(looksOf).join(nameOf(value));
  if (typeof value === 'object' && value.kind !== 'text' && value.kind !== 'float') return undefined;
  const text = String(typeof value === 'object' ? value.value : value)
    .trim()
    .toLowerCase();
  return text !== '' && Number.isFinite(Number(text)) ? String(Number(text)) : text;
}

/** A column that shares no value with any other, though most of its values look like another's. Those of the examples come first. */
function unequalSpellings(columns: readonly Column[], ofExamples: number): Diagnosis[] {
  const holders = new Map<string, Map<number, string>>();
  for (const [i, { values }] of columns.entries()) {
    for (const value of values) {
      const looks = looksOf(value);
      if (looks !== undefined) memo(holders, looks, () => new Map<number, string>()).set(i, printTerm(value));
    }
  }
  for (const i of indices(columns.length)) {
    const pairs = [...holders.values()].flatMap((spellings) =>
      spellings.has(i)
        ? [...spellings]
            .filter(([other]) => other !== i)
            .map(([other, theirs]) => ({ other, theirs, own: spellings.get(i)! }))
        : [],
    );
    const isMostly = 2 * new Set(pairs.map(({ own }) => own)).size >= new Set(columns[i].values.map(looksOf)).size;
    if (pairs.length < 2 || !isMostly || pairs.some(({ own, theirs }) => own === theirs)) continue;
    // Among facts, a count and a measurement may well agree by chance.
    if (i >= ofExamples && pairs.every(({ own, theirs }) => Number(own) === Number(theirs))) continue;
    const [{ other, own, theirs }] = pairs;
    const message = `In ${columns[i].name} there is ${own}, and in ${columns[other].name} ${theirs}. To Prolog these differ, so the two never meet: write them alike`;
    return [{ kind: 'mistake', message, examples: [] }];
  }
  return [];
}
