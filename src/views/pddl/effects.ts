// Laws as the effects of PDDL actions. No other part of the export knows the form of a law.
import { termKey } from '../../logic/canonical.js';
import { cheapest, distinctBy, grouped, tuplesOf } from '../../logic/collections.js';
import { negationOf } from '../../logic/goals.js';
import { sumBy } from '../../logic/sums.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isVariable, literal, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import type { Law } from '../../planning/model.js';
import { listed, percent } from '../words.js';

/** Each combination of them is written out. */
const MOST_RIVAL_CONDITIONS = 10;
const ROUNDING = 1e-9;

/** The body of an action or concept, whose arguments are the numbered parameters. */
export interface Rule {
  /** `name/arity`. */
  readonly owner: string;
  readonly goals: readonly Literal[];
}

export interface Effect extends Rule {
  /** For every solution of the goals. A deletion is a negation. */
  readonly changes: readonly Literal[];
  readonly probability: number;
  /** Whether the chance is drawn for each solution. */
  readonly each?: true;
}

/** Effects of one action whose goals hold together. At most one of them happens. */
export type Draw = readonly Effect[];

export type Way = Effect & { readonly law: Law };

export function parameter(place: number): string {
  return `#${place}`;
}

export function ruleOf({ head, body }: Clause): Rule {
  const equalities = argsOf(head).flatMap((arg, i) =>
    isVariable(arg) && placeIn(head, arg.name) === i ? [] : [literal('=', [variable(parameter(i)), arg])],
  );
  const [tied, goals] = [equalities, body].map((each) => overParameters(head, each));
  return { owner: indicatorOf(head), goals: [...tied, ...goals] };
}

/** Unless chances are kept, a draw goes its likeliest way, which may be that nothing happens. Notes tell what that hides. */
export function drawsOf(all: readonly Way[], keepsChances: boolean): { draws: Draw[]; notes: string[] } {
  const rivalries = [
    ...grouped(all, ({ law, owner }) => (law.chance ? `${law.chance.choice} ${owner}` : law)).values(),
  ];
  const isTangled = (rivals: readonly Way[]): boolean =>
    rivals[0].law.chance?.one === true || distinctBy(rivals, conditionKey).length > MOST_RIVAL_CONDITIONS;
  const draws = rivalries.filter((rivals) => !isTangled(rivals)).flatMap(casesOf);
  const noteOn = ({ law }: Way, fate: string): string =>
    `with a chance of ${percent(law.chance!.probability)}, ${changeText(law)}. That is ${fate}`;
  if (keepsChances) {
    const fateOf = ({ law }: Way): string =>
      `left out, since ${law.chance!.one ? 'PDDL cannot draw one of several things' : `its rivals have more than ${MOST_RIVAL_CONDITIONS} different conditions`}`;
    return {
      draws,
      notes: rivalries.filter(isTangled).flatMap((rivals) => rivals.map((way) => noteOn(way, fateOf(way)))),
    };
  }
  const kept = draws.flatMap((ways) => {
    const likeliest = cheapest(ways, ({ probability }) => -probability);
    return likeliest.probability + ROUNDING >= 1 - totalOf(ways) ? [likeliest] : [];
  });
  const [offered, written] = [draws.flat(), kept].map((ways) => grouped(ways, ({ law }) => law));
  const notes = all.flatMap((way) => {
    if (!way.law.chance) return [];
    const [times, most] = [written, offered].map((ways) => ways.get(way.law)?.length ?? 0);
    const fate = `written as if certain${times < most ? ' where that is the likeliest outcome' : ''}`;
    return noteOn(way, times > 0 ? fate : 'left out');
  });
  return { draws: kept.map((way) => [{ ...way, probability: 1 }]), notes };
}

export function wayOf(law: Law): Way {
  const { action, body, adds, deletes, chance } = law;
  return {
    law,
    owner: indicatorOf(action),
    goals: overParameters(action, body),
    changes: overParameters(action, [...adds, ...deletes.map((fact) => negationOf([fact]))]),
    probability: chance?.probability ?? 1,
    each: chance?.each,
  };
}

/** Rivals may have conditions of their own. There is a draw for each combination of those that may hold. */
function casesOf(rivals: readonly Way[]): Way[][] {
  const conditions = distinctBy(rivals, conditionKey).map(({ goals }) => goals);
  const keys = conditions.map((goals) => conditionKey({ goals }));
  const possible = tuplesOf(conditions.map(({ length }) => (length > 0 ? [true, false] : [true])));
  return possible.flatMap((holds) => {
    const ways = rivals.filter((way) => holds[keys.indexOf(conditionKey(way))]);
    const others = (way: Way): Literal[] =>
      conditions.flatMap((goals, i) => {
        if (keys[i] === conditionKey(way) || goals.length === 0) return [];
        const denial = negationOf(goals.map((goal) => withOwnVariables(goal, i)));
        return [holds[i] ? negationOf([denial]) : denial];
      });
    // Rivals that were never seen together may add up to more than certainty.
    const scale = Math.max(1, totalOf(ways));
    const draw = ways.map((way) => ({
      ...way,
      goals: [...way.goals, ...others(way)],
      probability: way.probability / scale,
    }));
    return draw.length > 0 ? [draw] : [];
  });
}

function conditionKey({ goals }: Pick<Rule, 'goals'>): string {
  const names = [...variablesOf(goals)];
  return goals.map((goal) => termKey(goal, (name) => (isParameter(name) ? name : `_${names.indexOf(name)}`))).join();
}

function withOwnVariables(goal: Literal, mark: number): Literal {
  return substitute(goal, (name) => (isParameter(name) ? undefined : variable(`${name} of ${mark}`)));
}

function totalOf(ways: Draw): number {
  return sumBy(ways, ({ probability }) => probability);
}

function changeText({ action, adds, deletes }: Law): string {
  const changes = [
    ...adds.map((fact) => `adds ${printTerm(fact)}`),
    ...deletes.map((fact) => `deletes ${printTerm(fact)}`),
  ];
  return `${printTerm(action)} ${listed(changes)}`;
}

export function isParameter(name: string): boolean {
  return name.startsWith('#');
}

function placeIn(head: Literal, name: string): number {
  return argsOf(head).findIndex((arg) => isVariable(arg) && arg.name === name);
}

function overParameters(head: Literal, goals: readonly Literal[]): Literal[] {
  const numbered = (name: string): Term | undefined =>
    placeIn(head, name) < 0 ? undefined : variable(parameter(placeIn(head, name)));
  return goals.map((goal) => substitute(goal, numbered));
}
