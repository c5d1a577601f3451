// A percept without its names: the small conjunctions that hold in it.
import { termKey } from '../../../logic/canonical.js';
import { argsOf, isVariable, literal, nameOf, substitute, variable, variablesOf } from '../../../logic/term.js';
import type { Literal, Term } from '../../../logic/term.js';
import { MEASUREMENT } from '../../../theory/concepts/fragment.js';

/** The entity that a feature is about. `_` stands for anything, and each of its occurrences is a variable of its own. */
export const SUBJECT = variable('X');
const [BLANK, OTHER, SHARED] = ['_', 'Y', 'V'].map(variable);

export interface Feature {
  readonly body: readonly Literal[];
  /** If present, the subject is this argument of the action, and `plain` says the same of some entity or other. */
  readonly argument?: number;
  readonly plain?: number;
}

/** Numbers features as they turn up. */
export class Features {
  readonly all: Feature[] = [];
  private readonly ids = new Map<string, number>();

  constructor(known: readonly Feature[] = []) {
    for (const feature of known) this.idOf(feature);
  }

  /** The facts have a variable for each entity. Gives all their features, and by variable those about one entity. */
  in(facts: readonly Literal[]): { all: number[]; about: Map<string, Literal[][]> } {
    const about = new Map([...variablesOf(facts)].map((entity) => [entity, accountsOf(entity, facts)]));
    const bodies = [...facts.flatMap((fact) => mentionsIn(fact).map((mention) => [mention])), ...matchesIn(facts)];
    const ids = [...bodies, ...[...about.values()].flat()].map((body) => this.plainId(body));
    return { all: [...new Set(ids)].sort((a, b) => a - b), about };
  }

  ofArgument(argument: number, body: readonly Literal[]): number {
    return this.idOf({ body, argument, plain: this.plainId(body) });
  }

  plainOf(id: number): number {
    return this.all[id].plain ?? id;
  }

  size(id: number): number {
    return this.all[id].body.length;
  }

  /** Whether it only says that some relation holds, whatever the attributes. */
  isRelation(id: number): boolean {
    return this.size(id) === 1 && argsOf(this.all[id].body[0]).every(isVariable);
  }

  /** Whether it is about an entity that is singled out, by a relation or by the action. */
  isAnchored(id: number): boolean {
    const { body, argument } = this.all[id];
    return argument !== undefined || (body.length > 1 && body.some((goal) => argsOf(goal).every(isVariable)));
  }

  private plainId(body: readonly Literal[]): number {
    return this.idOf({ body: body.length === 1 ? [substitute(body[0], () => BLANK)] : body });
  }

  private idOf(feature: Feature): number {
    const key = `${feature.argument} ${feature.body.map((goal) => termKey(goal)).join()}`;
    if (!this.ids.has(key)) this.ids.set(key, this.all.push(feature) - 1);
    return this.ids.get(key)!;
  }
}

/** What one fact says of the entity, and what two do. */
function accountsOf(entity: string, facts: readonly Literal[]): Literal[][] {
  const mentions = facts.flatMap((fact) => (isAbout(entity, fact) ? mentionsIn(fact, entity) : []));
  const distinct = [...new Map(mentions.map((mention) => [termKey(mention), mention]))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, mention]) => mention);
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
    const roles = facts.filter((each) => isAbout(entity, each) && valuesIn(each).length === 0);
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
