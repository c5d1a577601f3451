import { memo } from '../../logic/collections.js';
import { MOST } from '../protocol.js';
import { ancestry, derivedIn, EITHER, factsIn, objectsByType, outcomesIn, ROOT_TYPE } from './domain.js';
import type { Axiom, Domain, Fluent, Formula, Operator, Problem } from './domain.js';
import { argumentsIn, conjunctsOf, refuse, Scope } from './formulas.js';
import { MOST_SOLUTIONS } from './state.js';
import { atMost, fail, headOf, isWord, listIn, typedList, wordIn, wordsOf } from './syntax.js';
import type { Definition, Expression, List, Word } from './syntax.js';

/** Domains often declare more than they use, so the later of these are refused only where they are used. */
const REQUIREMENTS = new Set(
  `strips typing equality negative-preconditions conditional-effects action-costs adl disjunctive-preconditions
   existential-preconditions universal-preconditions quantified-preconditions derived-predicates numeric-fluents
   probabilistic-effects fluents rewards mdp domain-axioms object-fluents durative-actions duration-inequalities
   continuous-effects timed-initial-literals preferences constraints non-deterministic`
    .split(/\s+/)
    .map((name) => `:${name}`),
);
const DOMAIN_SECTIONS = [':requirements', ':types', ':constants', ':predicates', ':functions', ':derived', ':action'];
const PROBLEM_SECTIONS = [
  ':domain',
  ':requirements',
  ':objects',
  ':init',
  ':goal',
  ':goal-reward',
  ':metric',
  ':length',
];
const ACTION_PARTS = [':parameters', ':precondition', ':effect'];
/** Each is compared with each. */
const MOST_TYPES = 500;

export function readDomain(definition: Definition): Domain {
  const section = sectionsOf(definition, DOMAIN_SECTIONS);
  const types = new Types(section(':types').flat());
  const constants = objectsOf(section(':constants').flat(), types, new Map());
  const predicates = signaturesOf('predicate', section(':predicates').flat(), types);
  const functions = functionsOf(section(':functions').flat(), types, predicates);
  const named = (head: string): readonly List[] =>
    atMost(
      MOST.declarations,
      `${head} sections`,
      definition.sections.filter((each) => headOf(each) === head),
    );
  const derived = new Set(named(':derived').flatMap(({ items: [, head] }) => (head && headOf(head)) ?? []));
  const declared = { types: types.parents, predicates, functions, objects: constants, derived };
  const scope = (): Scope => new Scope(declared, (words) => types.named(words));
  const axioms = stratified(named(':derived').map((each) => [each, readAxiom(each, scope())]));
  const operators = new Map<string, Operator>();
  for (const action of named(':action')) {
    const operator = readOperator(action, scope());
    if (operators.has(operator.name)) fail(action, `the action ${operator.name} is declared twice`);
    operators.set(operator.name, operator);
  }
  if (operators.size === 0) fail(definition, `the domain ${definition.name} has no action`);
  const { name } = definition;
  return { name, types: types.parents, constants, predicates, functions, axioms, operators: [...operators.values()] };
}

export function readProblem(definition: Definition, domain: Domain): Problem {
  const section = sectionsOf(definition, PROBLEM_SECTIONS);
  const [named] = section(':domain').flat();
  const spelled = (name: string): string => name.replaceAll('_', '-');
  if (isWord(named) && spelled(named.word) !== spelled(domain.name)) {
    fail(named, `this problem is of the domain ${named.word}, not of ${domain.name}`);
  }
  const types = new Types([], domain.types);
  const objects = objectsOf(section(':objects').flat(), types, new Map(domain.constants));
  const scope = new Scope({ ...domain, objects, derived: derivedIn(domain) }, (words) => {
    const type = types.named(words);
    return domain.types.has(type) ? type : fail(words[0], 'a goal can range only over an either that the domain has');
  });
  const contents = (name: string): List[] => section(name).flat().flatMap(conjunctsOf);
  const isValue = (list: List): boolean => headOf(list) === '=' && scope.isNumeric(list.items.slice(1));
  const stated = contents(':init');
  const init = readInit(
    stated.filter((each) => !isValue(each)),
    scope,
  );
  const values = readValues(stated.filter(isValue), scope);
  if (section(':goal').length === 0) fail(definition, `the problem ${definition.name} has no :goal`);
  const goal = atMost(MOST.items, 'goals', contents(':goal')).flatMap((list) => scope.conditions(list));
  refuseWideEffects(definition, domain, objects);
  return { name: definition.name, objects, init, values, goal };
}

/** How often an effect with a condition happens shows only when it does. */
function refuseWideEffects(problem: Definition, domain: Domain, objects: Problem['objects']): void {
  const ofType = objectsByType(domain, objects);
  for (const { name, outcomes } of domain.operators) {
    for (const { variables } of outcomesIn(outcomes).filter(({ conditions }) => conditions.length === 0)) {
      const choices = variables.reduce((count, { type }) => count * ofType.get(type)!.length, 1);
      if (choices > MOST_SOLUTIONS)
        fail(problem, `the action ${name} has ${choices} effects here, and the limit is ${MOST_SOLUTIONS}`);
    }
  }
}

/** The facts that hold at first. */
function readInit(lists: readonly List[], scope: Scope): Formula[] {
  const stated = new Map<string, Formula>();
  for (const list of atMost(MOST.items, 'facts', lists)) {
    if (headOf(list) === 'at' && !list.items.every(isWord)) refuse(list, 'a timed fact', ':timed-initial-literals');
    if (headOf(list) === 'probabilistic' && !list.items.every(isWord)) refuse(list, 'a chance in :init');
    const fact = scope.basicFact(list);
    const text = `(${[fact.predicate, ...fact.args].join(' ')})`;
    if (fact.predicate === '=' && fact.positive !== (fact.args[0] === fact.args[1]))
      fail(list, 'objects are equal just if they have one name, and :init cannot change that');
    if (memo(stated, text, () => fact).positive !== fact.positive) fail(list, `${text} is stated both true and false`);
  }
  return [...stated.values()].filter(({ predicate, positive }) => positive && predicate !== '=');
}

/** Those of costs are not even checked, since problems state them for domains that do not. */
function readValues(lists: readonly List[], scope: Scope): [Fluent, number][] {
  const stated = new Map<string, [Fluent, number]>();
  for (const list of lists) {
    const [, left, right, extra] = list.items;
    if (!right || extra) fail(list, '= takes a function and its value');
    if (scope.isCost(left)) continue;
    const [fluent, value] = [scope.fluent(left), scope.amount(right)];
    if (typeof value !== 'number') fail(right, 'expected a number');
    const text = `(${[fluent.name, ...fluent.args].join(' ')})`;
    if (memo(stated, text, (): [Fluent, number] => [fluent, value])[1] !== value)
      fail(list, `${text} is given two values`);
  }
  return [...stated.values()];
}

/** The words between functions are their results' types, as in `- number`. */
function functionsOf(
  items: readonly Expression[],
  types: Types,
  predicates: Domain['predicates'],
): Domain['functions'] {
  const odd = items.filter(isWord).find(({ word }) => !/^-?(number)?$/.test(word));
  if (odd) refuse(odd, `a function whose value is of type ${odd.word}`, ':object-fluents');
  const lists = items.filter((each) => !isWord(each));
  const twin = lists.find((each) => predicates.has(headOf(each)!));
  if (twin) fail(twin, `${headOf(twin)} is declared both as a predicate and as a function`);
  return signaturesOf('function', lists, types);
}

function readAxiom(section: List, outer: Scope): Axiom {
  const [, head, body, extra] = section.items;
  if (!body || extra) fail(section, ':derived takes a predicate with its variables, and a condition');
  const [name, ...variables] = listIn(head, 'the derived predicate', section).items;
  const { word: predicate } = wordIn(name, "a predicate's name", head);
  const { parameters, scope } = outer.with(variables, outer.argumentTypes(predicate, head));
  scope.fact({ ...head, items: [name, ...typedList(variables).map((each) => each.name)] });
  return { predicate, parameters, conditions: scope.conditions(body), written: wordsOf(section) };
}

/** A predicate stands no lower than those that it calls, and above those that it denies. */
function stratified(axioms: readonly (readonly [List, Axiom])[]): Axiom[][] {
  const levels = new Map(axioms.map(([, { predicate }]) => [predicate, 0]));
  const calls = axioms.flatMap(([at, { predicate: caller, conditions }]) =>
    factsIn(conditions).flatMap((fact) => (levels.has(fact.predicate) ? { at, caller, ...fact } : [])),
  );
  for (let hasRisen = true; hasRisen;) {
    hasRisen = false;
    for (const { at, caller, predicate, positive } of calls) {
      const least = levels.get(predicate)! + (positive ? 0 : 1);
      if (least <= levels.get(caller)!) continue;
      if (least >= levels.size) fail(at, `${caller} rests on a derived predicate that rests on its own denial`);
      levels.set(caller, least);
      hasRisen = true;
    }
  }
  const strata: Axiom[][] = [];
  for (const [, axiom] of axioms) (strata[levels.get(axiom.predicate)!] ??= []).push(axiom);
  return strata;
}

function signaturesOf(what: string, items: readonly Expression[], types: Types): Map<string, string[]> {
  const signatures = new Map<string, string[]>();
  for (const item of atMost(MOST.declarations, `${what}s`, items)) {
    const [name, ...parameters] = listIn(item, `a ${what}`, item).items;
    const { word } = wordIn(name, `a ${what}'s name`, item);
    if (signatures.has(word)) fail(item, `the ${what} ${word} is declared twice`);
    signatures.set(
      word,
      argumentsIn(parameters).map((each) => types.named(each.types)),
    );
  }
  return signatures;
}

/** Checks the sections, and gives the contents of those of one name. */
function sectionsOf({ kind, sections }: Definition, known: readonly string[]): (name: string) => Expression[][] {
  const contents = (name: string): Expression[][] =>
    sections.filter((each) => headOf(each) === name).map(({ items }) => items.slice(1));
  for (const item of contents(':requirements').flat()) {
    const { word } = wordIn(item, 'a requirement', item);
    if (!REQUIREMENTS.has(word)) refuse(item, `the requirement ${word}`);
  }
  for (const each of sections) {
    const { word } = wordIn(each.items[0], 'a section such as (:predicates ...)', each);
    if (!known.includes(word)) refuse(each, `(${word} ...) in a ${kind}`);
  }
  return contents;
}

function readOperator(action: List, outer: Scope): Operator {
  const [, name, ...rest] = action.items;
  const parts = new Map<string, List>();
  for (let i = 0; i < rest.length; i += 2) {
    const { word } = wordIn(rest[i], ACTION_PARTS.join(' or '), action);
    if (!ACTION_PARTS.includes(word)) refuse(rest[i], `${word} in an action`);
    if (parts.has(word)) fail(rest[i], `this action has ${word} twice`);
    parts.set(word, listIn(rest[i + 1], `the ${word}`, rest[i]));
  }
  const [declared, precondition, effect] = ACTION_PARTS.map((part) => parts.get(part) ?? { items: [] });
  const { parameters, scope } = outer.with(declared.items);
  return {
    name: wordIn(name, "the action's name", action).word,
    parameters,
    preconditions: scope.conditions(precondition),
    outcomes: scope.outcomes(effect),
  };
}

function objectsOf(
  items: readonly Expression[],
  types: Types,
  objects: Map<string, readonly string[]>,
): Map<string, readonly string[]> {
  for (const { name, types: own } of typedList(items)) {
    if (name.word.startsWith('?')) fail(name, `expected an object, not the variable ${name.word}`);
    if (objects.size === MOST.items) fail(name, `there are more than ${MOST.items} objects`);
    objects.set(name.word, [...new Set([...(objects.get(name.word) ?? []), ...own.map((it) => types.named([it]))])]);
  }
  return objects;
}

class Types {
  readonly parents: Map<string, readonly string[]>;

  constructor(declarations: readonly Expression[], known: Domain['types'] = new Map([[ROOT_TYPE, []]])) {
    this.parents = new Map(known);
    for (const { name, types } of typedList(declarations)) {
      for (const { word } of [name, ...types]) this.addParent(word, ROOT_TYPE);
      this.refuseIfMany(name);
      for (const { word } of name.word === ROOT_TYPE ? [] : types) {
        if (ancestry({ types: this.parents }, [word]).has(name.word))
          fail(name, `the type ${name.word} is its own parent`);
        this.addParent(name.word, word);
      }
    }
  }

  /** The one name of a type or an `either`. */
  named(words: readonly Word[]): string {
    for (const each of words) if (!this.parents.has(each.word)) fail(each, `the type ${each.word} is not declared`);
    const parts = [...new Set(words.map(({ word }) => word))].sort();
    const name = parts.includes(ROOT_TYPE) ? ROOT_TYPE : parts.join(EITHER);
    if (!this.parents.has(name))
      for (const part of [name, ...parts]) this.addParent(part, part === name ? ROOT_TYPE : name);
    this.refuseIfMany(words[0]);
    return name;
  }

  private refuseIfMany(at: Word): void {
    if (this.parents.size > MOST_TYPES) fail(at, `there are more than ${MOST_TYPES} types`);
  }

  private addParent(type: string, parent: string): void {
    const others = (this.parents.get(type) ?? []).filter((each) => each !== parent);
    if (type !== ROOT_TYPE) this.parents.set(type, parent === ROOT_TYPE ? others : [...others, parent]);
  }
}
