import { memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { MOST } from '../protocol.js';
import {
  ancestry,
  EITHER,
  objectsByType,
  ROOT_TYPE,
  type Domain,
  type Formula,
  type Operator,
  type Parameter,
  type Problem,
} from './domain.js';
import { conjunctsOf, readConditions, readFormula, readOutcomes, refuse, scopeWith, type Scope } from './formulas.js';
import { atMost, fail, headOf, isWord, listIn, typedList, wordIn } from './syntax.js';
import type { Definition, Expression, List, Typed, Word } from './syntax.js';

/** Domains often declare more than they use, so the wider of these are refused only where they are used. */
const REQUIREMENTS = new Set(
  `strips typing equality negative-preconditions conditional-effects action-costs adl disjunctive-preconditions
   existential-preconditions universal-preconditions quantified-preconditions fluents numeric-fluents`
    .split(/\s+/)
    .map((name) => `:${name}`),
);
const DOMAIN_SECTIONS = [':requirements', ':types', ':constants', ':predicates', ':functions', ':action'];
const PROBLEM_SECTIONS = [':domain', ':requirements', ':objects', ':init', ':goal', ':metric', ':length'];
const ACTION_PARTS = [':parameters', ':precondition', ':effect'];
/** Each is compared with each. */
const MOST_TYPES = 500;
const MOST_EFFECTS = 1_000_000;

export function readDomain(definition: Definition): Domain {
  const section = sectionsOf(definition, DOMAIN_SECTIONS);
  const types = new Types(section(':types').flat());
  const constants = objectsOf(section(':constants').flat(), types, new Map());
  const predicates = signaturesOf('predicate', section(':predicates').flat(), types);
  // The words between functions are their results' types, as in `- number`.
  const functions = signaturesOf(
    'function',
    section(':functions')
      .flat()
      .filter((each) => !isWord(each)),
    types,
  );
  const operators = new Map<string, Operator>();
  const actions = definition.sections.filter((each) => headOf(each) === ':action');
  for (const action of atMost(MOST.declarations, 'actions', actions)) {
    const operator = readOperator(action, types, { types: types.parents, predicates, objects: constants });
    if (operators.has(operator.name)) fail(action, `the action ${operator.name} is declared twice`);
    operators.set(operator.name, operator);
  }
  if (operators.size === 0) fail(definition, `the domain ${definition.name} has no action`);
  const { name } = definition;
  return { name, types: types.parents, constants, predicates, functions, operators: [...operators.values()] };
}

export function readProblem(definition: Definition, domain: Domain): Problem {
  const section = sectionsOf(definition, PROBLEM_SECTIONS);
  const [named] = section(':domain').flat();
  const spelled = (name: string): string => name.replaceAll('_', '-');
  if (isWord(named) && spelled(named.word) !== spelled(domain.name)) {
    fail(named, `this problem is of the domain ${named.word}, not of ${domain.name}`);
  }
  const objects = objectsOf(section(':objects').flat(), new Types([], domain.types), new Map(domain.constants));
  const scope = { ...domain, objects };
  const contents = (name: string): List[] => section(name).flat().flatMap(conjunctsOf);
  const init = readInit(contents(':init'), scope);
  if (section(':goal').length === 0) fail(definition, `the problem ${definition.name} has no :goal`);
  const goal = atMost(MOST.items, 'goals', contents(':goal')).map((list) => {
    const fact = readFormula(list, scope);
    return fact.positive && fact.predicate !== '=' ? fact : refuse(list, `(${headOf(list)} ...) in a goal`);
  });
  refuseWideEffects(definition, domain, objects);
  return { name: definition.name, objects, init, goal };
}

/** The facts that hold at first. The values of functions are costs, which are left out. */
function readInit(lists: readonly List[], scope: Scope): Formula[] {
  const stated = new Map<string, Formula>();
  const isValue = (list: List): boolean =>
    headOf(list) === '=' && !list.items.slice(1).every((item) => isWord(item) && scope.objects.has(item.word));
  for (const list of atMost(
    MOST.items,
    'facts',
    lists.filter((each) => !isValue(each)),
  )) {
    if (headOf(list) === 'at' && !list.items.every(isWord)) refuse(list, 'a timed fact', ':timed-initial-literals');
    const fact = readFormula(list, scope);
    const text = `(${[fact.predicate, ...fact.args].join(' ')})`;
    if (fact.predicate === '=' && fact.positive !== (fact.args[0] === fact.args[1]))
      fail(list, 'objects are equal just if they have one name, and :init cannot change that');
    if (memo(stated, text, () => fact).positive !== fact.positive) fail(list, `${text} is stated both true and false`);
  }
  return [...stated.values()].filter(({ predicate, positive }) => positive && predicate !== '=');
}

/** A step tries each choice of objects for the variables of a `forall`. */
function refuseWideEffects(problem: Definition, domain: Domain, objects: Problem['objects']): void {
  const ofType = objectsByType(domain, objects);
  for (const { name, outcomes } of domain.operators) {
    const choices = sumBy(outcomes, ({ variables }) =>
      variables.reduce((count, { type }) => count * ofType.get(type)!.length, 1),
    );
    if (choices > MOST_EFFECTS)
      fail(problem, `the action ${name} has ${choices} effects here, and the limit is ${MOST_EFFECTS}`);
  }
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

function argumentsIn(items: readonly Expression[]): Typed[] {
  const typed = typedList(items);
  atMost(
    MOST.arguments,
    'arguments',
    typed.map(({ name }) => name),
  );
  return typed;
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

function readOperator(action: List, types: Types, outer: Scope): Operator {
  const [, name, ...rest] = action.items;
  const parts = new Map<string, List>();
  for (let i = 0; i < rest.length; i += 2) {
    const { word } = wordIn(rest[i], ACTION_PARTS.join(' or '), action);
    if (!ACTION_PARTS.includes(word)) refuse(rest[i], `${word} in an action`);
    if (parts.has(word)) fail(rest[i], `this action has ${word} twice`);
    parts.set(word, listIn(rest[i + 1], `the ${word}`, rest[i]));
  }
  const [declared, precondition, effect] = ACTION_PARTS.map((part) => parts.get(part) ?? { items: [] });
  const variablesOf = ({ items }: List): Parameter[] =>
    argumentsIn(items).map(({ name, types: own }, i, all) => {
      if (!name.word.startsWith('?')) fail(name, `expected a variable, such as ?${name.word}`);
      if (all.findIndex((other) => other.name.word === name.word) < i) fail(name, `${name.word} is declared twice`);
      return { name: name.word, type: types.named(own) };
    });
  const parameters = variablesOf(declared);
  const scope = scopeWith(outer, parameters);
  return {
    name: wordIn(name, "the action's name", action).word,
    parameters,
    preconditions: readConditions(precondition, scope),
    outcomes: readOutcomes(effect, scope, variablesOf),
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
