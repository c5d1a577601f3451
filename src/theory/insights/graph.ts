// Concepts from the graph: what recurs around an action's objects when it works, cut down to what is missing when it fails.
import { goalsBits } from '../../logic/bits.js';
import { argsOf, literal, nameOf, variable, variablesOf, type Literal, type Term } from '../../logic/term.js';
import { Matcher } from '../../planning/matcher.js';
import {
  entityVariable,
  labelOf,
  namedByStem,
  stemOf,
  typeOfVariable,
  type Link,
  type Vertex,
} from '../concepts/fragment.js';
import { substructuresOf } from '../concepts/substructures.js';
import type { Source } from '../laws/inquiry.js';
import { isAttribute, isEntity, type Sort } from '../laws/signature.js';
import { Backoff } from './backoff.js';
import type { Case } from './effects.js';
import { questionsOf, type Question } from './questions.js';
import { answering, conditionBits, distinct, isPatchwork } from './triage.js';
import { callOf } from '../laws/phrasing.js';
import { newConcept, givenPredicates, SELF, wordsFor, type Draft } from './vocabulary.js';

/** A smaller condition is within the laws' own reach. */
const LEAST_GOALS = 3;
/** The length of such a concept and of a call to it. */
const LEAST_STAKE = 48;
const LEAST_CASES = 4;
/** The successes that are mined, one for each object in each episode, and the links taken from each, nearest first. */
const [MOST_SCENES, MOST_LINKS] = [24, 40];
/** Every pattern holds the action's own link, so each scene has one instance at most. */
const MINING = { maxEdges: 10, beam: 8, nsubs: 8, distinct: false, seedLabels: [SELF] };

export function graphConcepts(): Source {
  const backoff = new Backoff();
  return function* (survey) {
    const open = questionsOf(survey).filter(
      (each) => !each.ofBystanders && each.stake > LEAST_STAKE && isPatchwork(each),
    );
    for (const question of distinct(open)) {
      const successes = question.cases.filter(({ happened }) => happened);
      const failures = question.cases.length - successes.length;
      if (Math.min(successes.length, failures) < LEAST_CASES || !question.sorts.some(isEntity)) continue;
      if (!backoff.allows(question)) continue;
      const scenes = new Map(
        successes.map((each) => [`${each.experience.trail.states[0].hash} ${each.subjects.join()}`, each]),
      );
      const links = [...scenes.values()].slice(-MOST_SCENES).flatMap((each) => surroundings(each, question));
      const [best] = substructuresOf(links, MINING)
        .map(([instance]) => pruned(instance, question))
        .sort((a, b) => a.bits - b.bits);
      if (!best || best.body.length < LEAST_GOALS || best.bits >= question.stake) continue;
      const concept = newConcept(draftOf(best, question), 'graph', survey);
      if (concept) yield* answering([concept], question);
    }
  };
}

/** One moment as a graph: a link for the action, and those of the facts that are joined to it. */
function surroundings({ experience, subjects }: Case, { inquiry, sorts: named }: Question): Link[] {
  const { language } = inquiry;
  const vertices = new Map<string, Vertex>();
  const entity = (symbol: number, sort: Sort): Term => entityVariable(stemOf(sort), language.symbols.term(symbol));
  const linkOf = (fact: Literal, label = labelOf(fact)): Link => {
    const names = [...variablesOf([fact])].filter((name) => !name.startsWith('_'));
    for (const name of names) if (!vertices.has(name)) vertices.set(name, { label: typeOfVariable(name), facts: [] });
    return { label, ends: names.map((name) => vertices.get(name)!), facts: [fact] };
  };
  // A fact gives a link for each of its attributes, so that one that does not matter can be left out.
  const links = givenPredicates(inquiry).flatMap(([predicate, sorts]) =>
    language.facts(experience.before, predicate).rows.flatMap((row) => {
      const entities = Object.fromEntries(
        sorts.flatMap((sort, i) => (isEntity(sort) ? [[i, entity(row[i], sort)]] : [])),
      );
      const values = sorts.flatMap((sort, i) => (isAttribute(sort) ? [{ [i]: language.symbols.term(row[i]) }] : []));
      return (values.length > 0 ? values : [{}]).map((value, i) =>
        linkOf(callOf(predicate, { ...entities, ...value }, `${predicate} ${row.join()} ${i} `)),
      );
    }),
  );
  const args = named.map((sort, i) => (isEntity(sort) ? entity(subjects[i], sort) : variable(`_${i}`)));
  const near = new Set([linkOf(literal(SELF, args), SELF)]);
  for (const { ends } of near)
    for (const link of links) if (link.ends.some((end) => ends.includes(end))) near.add(link);
  return [...near].slice(0, MOST_LINKS);
}

interface Condition {
  /** The action's arguments, by their names in the body. */
  readonly inputs: readonly string[];
  readonly body: readonly Literal[];
  /** Of the body, and of what it gets wrong. */
  readonly bits: number;
}

/** Drops one goal at a time, with all that hangs on it, while the bits fall. */
function pruned(instance: readonly Link[], question: Question): Condition {
  const { inquiry, cases } = question;
  const facts = instance.flatMap((link) => link.facts);
  const action = facts.find((fact) => nameOf(fact) === SELF)!;
  const inputs = argsOf(action).flatMap((arg) => [...variablesOf([arg])]);
  const judged = (goals: readonly Literal[]): Condition => {
    const body = joined(goals, inputs);
    const matcher = new Matcher(inquiry.language, body, inputs);
    const holds = cases.map(({ experience, subjects }) => matcher.holds(experience.before, subjects));
    return { inputs, body, bits: goalsBits(body) + conditionBits(question, cases, holds) };
  };
  for (let best = judged(facts.filter((fact) => fact !== action)); ;) {
    const [next] = best.body.map((_, i) => judged(best.body.toSpliced(i, 1))).sort((a, b) => a.bits - b.bits);
    if (!next || next.bits > best.bits) return best;
    best = next;
  }
}

/** Those of the goals that are joined to the inputs, each after one that it shares a variable with. */
function joined(goals: readonly Literal[], inputs: readonly string[]): Literal[] {
  const [names, body] = [new Set(inputs), new Set<Literal>()];
  for (const name of names) {
    for (const goal of goals.filter((each) => variablesOf([each]).has(name))) {
      body.add(goal);
      variablesOf([goal], names);
    }
  }
  return [...body];
}

/** Named after where it starts and what it ends in: `machine_with_live`. */
function draftOf({ inputs, body }: Condition, { sorts }: Question): Draft {
  const used = [...inputs.keys()].filter((i) => variablesOf(body).has(inputs[i]));
  const head = literal(
    SELF,
    used.map((i) => variable(inputs[i])),
  );
  const [named, ...goals] = namedByStem([head, ...body], (name) =>
    name.startsWith('_') ? 'Any' : typeOfVariable(name),
  ).body;
  const last = [...variablesOf(body.slice(-1))].findLast((name) => !name.startsWith('_'))!;
  return {
    words: [...wordsFor(body[0]), 'to', ...wordsFor(body.at(-1)!), typeOfVariable(last)],
    sorts: used.map((i) => sorts[i]),
    clauses: [{ head: named, body: goals }],
  };
}
