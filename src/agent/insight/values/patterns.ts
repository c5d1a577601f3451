// The small conjunctions that hold in a percept. Its facts have a variable for each entity.
import { termKey } from '../../../logic/canonical.js';
import { ascending, distinctBy } from '../../../logic/collections.js';
import { argsOf, isVariable, literal, nameOf, substitute, variable, variablesOf } from '../../../logic/term.js';
import type { Literal, Term } from '../../../logic/term.js';
import { MEASUREMENT } from '../../../theory/concepts/fragment.js';

/** The entity that a pattern is about. */
export const SUBJECT = variable('X');
/** Stands for anything. Each of its occurrences is a variable of its own. */
export const BLANK = variable('_');
const [OTHER, SHARED] = ['Y', 'V'].map(variable);
/** Where numbers are cut. The scale of a reading is not known, so these are the round numbers of five decades. */
const CUTS = [0, ...[0.01, 0.1, 1, 10, 100].flatMap((unit) => [1, 2, 5, -1, -2, -5].map((times) => times * unit))];

/** A number, and its place in a fact that may not show it. */
export interface Reading {
  readonly fact: Literal;
  readonly position: number;
  readonly value: number;
}

/** All patterns, and by variable those that are about one entity. */
export function patternsIn(
  facts: readonly Literal[],
  readings: readonly Reading[],
): { all: Literal[][]; about: Map<string, Literal[][]> } {
  const about = new Map(
    [...variablesOf(facts)].map((entity) => {
      const roles = facts.filter((fact) => isRole(entity, fact)).map((fact) => [masked(fact, entity)]);
      const bounds = readings.flatMap((reading) => (isAbout(entity, reading.fact) ? boundsOn(reading, entity) : []));
      return [
        entity,
        [...accountsOf(entity, facts), ...[[], ...roles].flatMap((role) => bounds.map((bound) => [...role, ...bound]))],
      ];
    }),
  );
  const single = facts.flatMap((fact) => mentionsIn(fact).map((mention) => [mention]));
  const loose = readings.flatMap((reading) => (variablesOf([reading.fact]).size === 0 ? boundsOn(reading) : []));
  return { all: [...single, ...matchesIn(facts), ...loose, ...[...about.values()].flat()], about };
}

function boundsOn({ fact, position, value }: Reading, entity?: string): Literal[][] {
  return CUTS.map((cut) => [masked(fact, entity, position, SHARED), literal(value > cut ? '>' : '=<', [SHARED, cut])]);
}

/** What one fact says of the entity, and what two do. */
function accountsOf(entity: string, facts: readonly Literal[]): Literal[][] {
  const mentions = facts.flatMap((fact) => (isAbout(entity, fact) ? mentionsIn(fact, entity) : []));
  const distinct = distinctBy(mentions, (mention) => termKey(mention)).sort((a, b) =>
    ascending(termKey(a), termKey(b)),
  );
  const addsTo = (a: Literal, b: Literal): boolean =>
    nameOf(a) !== nameOf(b) || argsOf(a).some((arg, i) => arg !== BLANK && argsOf(b)[i] === BLANK);
  return distinct.flatMap((first, i) => [
    [first],
    ...distinct
      .slice(i + 1)
      .flatMap((second) => (addsTo(first, second) && addsTo(second, first) ? [[first, second]] : [])),
  ]);
}

/** The fact with none of its values, then with each one alone. */
function mentionsIn(fact: Literal, entity?: string): Literal[] {
  return [masked(fact, entity), ...valuesIn(fact).map((position) => masked(fact, entity, position))];
}

/** That two things have a value in common, each known by a relation that it is in: the key held and the door ahead. */
function matchesIn(facts: readonly Literal[]): Literal[][] {
  const holders = facts.flatMap((fact) => {
    const [entity, another] = variablesOf([fact]);
    if (another !== undefined) return [];
    const roles = facts.filter((each) => isRole(entity, each));
    return valuesIn(fact).flatMap((position) =>
      (roles.length > 0 ? roles.map((role) => [masked(role, entity)]) : [[]]).map((role) => {
        const goals = [...role, masked(fact, entity, position, SHARED)];
        return {
          entity,
          goals,
          key: goals.map((goal) => termKey(goal)).join(),
          value: termKey(argsOf(fact)[position]),
        };
      }),
    );
  });
  const ofOther = (goal: Literal): Literal => substitute(goal, (name) => (name === SUBJECT.name ? OTHER : undefined));
  return holders.flatMap((a) =>
    holders
      .filter((b) => a.value === b.value && a.key < b.key && (a.entity !== b.entity || a.entity === undefined))
      .map((b) => {
        const differ = a.entity && b.entity ? [literal('\\==', [SUBJECT, OTHER])] : [];
        return [...a.goals, ...b.goals.map(ofOther), ...differ];
      }),
  );
}

/** Blank but for the entity, and for the value at one position or its stand-in. */
function masked(fact: Literal, entity?: string, position?: number, standIn?: Term): Literal {
  const mask = (arg: Term, i: number): Term =>
    i === position ? (standIn ?? arg) : isVariable(arg) && arg.name === entity ? SUBJECT : BLANK;
  return literal(nameOf(fact), argsOf(fact).map(mask));
}

function valuesIn(fact: Literal): number[] {
  return argsOf(fact).flatMap((arg, position) => (isVariable(arg) || arg === MEASUREMENT ? [] : [position]));
}

function isAbout(entity: string | undefined, fact: Literal): boolean {
  return argsOf(fact).some((arg) => isVariable(arg) && arg.name === entity);
}

/** Whether the fact singles the entity out by no value at all. */
function isRole(entity: string | undefined, fact: Literal): boolean {
  return isAbout(entity, fact) && argsOf(fact).every(isVariable);
}
