// What laws do in one state, before any chance is drawn.
import { negationOf } from '../logic/goals.js';
import { argsOf, variablesOf, type Literal } from '../logic/term.js';
import type { Row } from './facts.js';
import type { Language } from './language.js';
import { Matcher, Template } from './matcher.js';
import type { Law } from './model.js';
import { atomHash, type Atom, type State } from './state.js';

/** What one law does in one step or, if it is drawn for each solution, in one of those. */
export interface Firing {
  readonly law: Law;
  readonly added: readonly Atom[];
  readonly deleted: readonly Atom[];
  /** Of the law's chance, where that goes to one of several. */
  readonly share?: number;
}

export class CompiledLaw {
  private readonly body: Matcher;
  private readonly adds: readonly Template[];
  private readonly deletes: readonly Template[];

  constructor(
    readonly law: Law,
    language: Language,
  ) {
    this.body = new Matcher(language, withTestsApart(law), [...variablesOf(argsOf(law.action))]);
    [this.adds, this.deletes] = [law.adds, law.deletes].map((facts) =>
      facts.map((fact) => new Template(fact, this.body)),
    );
  }

  /** With these arguments of its action. */
  firings(state: State, args: Row): Firing[] {
    const { law, body, adds, deletes } = this;
    const [added, deleted]: Atom[][] = [[], []];
    const apart = (law.chance?.each || law.chance?.one) && new Map<string, Firing>();
    body.each(state, args, (slots) => {
      for (const template of adds) added.push(template.fill(slots));
      for (const template of deletes) deleted.push(template.fill(slots));
      apart?.set([...added, ...deleted].map(atomHash).join(), {
        law,
        added: added.splice(0),
        deleted: deleted.splice(0),
      });
    });
    if (apart)
      return [...apart.values()].map((firing) => (law.chance!.one ? { ...firing, share: 1 / apart.size } : firing));
    return added.length + deleted.length > 0 ? [{ law, added, deleted }] : [];
  }
}

export function stateAfter(state: State, firings: readonly Firing[]): State {
  const [added, deleted]: Atom[][] = [[], []];
  for (const firing of firings) {
    for (const atom of firing.added) added.push(atom);
    for (const atom of firing.deleted) deleted.push(atom);
  }
  return state.changed(added, deleted);
}

/** Goals that share no variable with the effects need one solution only. Left as they are, their solutions would multiply. */
function withTestsApart({ action, body, adds, deletes }: Law): Literal[] {
  const [given, wanted] = [variablesOf([action]), variablesOf([...adds, ...deletes])];
  const tests = linkedGroups(body, given).filter(
    (group) => group.length > 1 && ![...variablesOf(group)].some((name) => wanted.has(name) && !given.has(name)),
  );
  return [
    ...tests.map((group) => negationOf([negationOf(group)])),
    ...body.filter((goal) => !tests.flat().includes(goal)),
  ];
}

/** The goals in groups that share no variable but the given ones, each in the body's order. */
export function linkedGroups(body: readonly Literal[], given: ReadonlySet<string>): Literal[][] {
  const ownOf = (goals: readonly Literal[]): string[] => [...variablesOf(goals)].filter((name) => !given.has(name));
  let groups: Literal[][] = [];
  for (const goal of body) {
    const linked = groups.filter((group) => ownOf(group).some((name) => ownOf([goal]).includes(name)));
    groups = [...groups.filter((group) => !linked.includes(group)), [...linked.flat(), goal]];
  }
  return groups.map((group) => body.filter((goal) => group.includes(goal)));
}
