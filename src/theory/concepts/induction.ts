import { termKey } from '../../logic/canonical.js';
import { ascending, cheapest } from '../../logic/collections.js';
import { connectedOrder } from '../../logic/subsumption.js';
import {
  argsOf,
  indicatorOf,
  isVariable,
  literal,
  nameOf,
  substitute,
  variable,
  variablesOf,
} from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { induceDefinition } from '../../rules/induce-definition.js';
import type { Concept } from './concept.js';
import { MEASUREMENT, namedByStem, stemOfName, withArgument } from './fragment.js';
import type { Subgraph } from './subgraph.js';

/** A group's first members settle its definition well before this many. */
const MOST_POSITIVES = 12;
const OTHER_VALUE = '$other';

export type Definition = Pick<Concept, 'body' | 'parameters'>;

/**
 * A group's definition, by inverse entailment. Its members are the positive examples. The negatives are members of
 * other groups, and variations of a member. Gives nothing where the members share no connected part.
 */
export function induceConcept(members: readonly Subgraph[], others: readonly Subgraph[]): Definition | undefined {
  const stems = entityStems(members);
  const positives = members.slice(-MOST_POSITIVES).map(({ body }) => grounded(body));
  const isValue = (predicate: string, position: number): boolean => !stems.has(`${predicate} ${position}`);
  const smallest = cheapest(positives, ({ length }) => length);
  const negatives = [...variationsOf(smallest, isValue), ...others.map(({ body }) => grounded(body))];
  const body = induceDefinition({ positives, negatives, isValue });
  return body?.length && isConnected(body) ? definitionOf(body, stems) : undefined;
}

/** The stem of the entity at each `predicate position`. */
function entityStems(members: readonly Subgraph[]): Map<string, string> {
  const stems = new Map<string, string>();
  for (const fact of members.flatMap(({ body }) => body)) {
    argsOf(fact).forEach((arg, position) => {
      if (isVariable(arg)) stems.set(`${nameOf(fact)} ${position}`, stemOfName(arg.name));
    });
  }
  return stems;
}

function grounded(body: readonly Literal[]): Literal[] {
  return body.map((fact) => substitute(fact, (name) => `$${name}`));
}

/** The facts with one of them removed, or with one argument changed. */
function variationsOf(
  facts: readonly Literal[],
  isValue: (predicate: string, position: number) => boolean,
): Literal[][] {
  return facts.flatMap((fact, index) => [
    facts.toSpliced(index, 1),
    ...argsOf(fact).flatMap((arg, position) => {
      const elsewhere = facts.some(
        (other) => other !== fact && argsOf(other).some((each) => termKey(each) === termKey(arg)),
      );
      const matters = isValue(nameOf(fact), position) || elsewhere;
      return matters ? [facts.with(index, withArgument(fact, position, OTHER_VALUE))] : [];
    }),
  ]);
}

function isConnected(body: readonly Literal[]): boolean {
  const [first, ...rest] = connectedOrder(body.filter((goal) => variablesOf([goal]).size > 0));
  const reached = variablesOf(first === undefined ? [] : [first]);
  return rest.every((goal) => {
    const joined = [...variablesOf([goal])].some((name) => reached.has(name));
    variablesOf([goal], reached);
    return joined;
  });
}

/** Frees the measurements, puts relations first so that the body runs quickly, and names the variables. */
function definitionOf(induced: readonly Literal[], stems: ReadonlyMap<string, string>): Definition {
  const entities = new Map<string, string>();
  let measurements = 0;
  const freed = induced.map((goal) => {
    const args = argsOf(goal).map((arg, position): Term => {
      const stem = stems.get(`${nameOf(goal)} ${position}`);
      if (stem && isVariable(arg)) entities.set(arg.name, stem);
      return arg === MEASUREMENT ? variable(`measurement ${measurements++}`) : arg;
    });
    return literal(nameOf(goal), args);
  });
  const reach = (goal: Literal): number => [...variablesOf([goal])].filter((name) => entities.has(name)).length;
  const ordered = freed.sort((a, b) => reach(b) - reach(a) || ascending(indicatorOf(a), indicatorOf(b)));
  const { body, names } = namedByStem(ordered, (name) => entities.get(name) ?? 'Value');
  return { body, parameters: [...names].filter(([name]) => entities.has(name)).map(([, name]) => name) };
}
