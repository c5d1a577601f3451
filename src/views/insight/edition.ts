// Knowledge as people get to see it: concepts under the names that the user chose, and variables named after their sorts.
import type { Knowledge } from '../../agent/insight/knowledge.js';
import type { ValuedState, Values } from '../../agent/insight/values/digest.js';
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import type { Names } from '../../agent/vocabulary.js';
import { termKey } from '../../logic/canonical.js';
import { distinctBy } from '../../logic/collections.js';
import { callsIn, negatedIn, negationOf } from '../../logic/goals.js';
import { argsOf, literal, nameOf, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Clause, Literal, Variable } from '../../logic/term.js';
import type { Law, Payoff } from '../../planning/model.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Concept, Skill, Theory } from '../../theory/theory.js';
import type { Trend } from '../../theory/trends/trend.js';
import { Glossary } from '../sentences/glossary.js';
import { Narrator } from '../sentences/narrator.js';
import { namesFor, type Renaming } from '../statement.js';

export interface Edition extends Theory {
  readonly prior: PriorKnowledge;
  readonly glossary: Glossary;
  readonly narrator: Narrator;
  readonly audit?: Knowledge['audit'];
  readonly trends: readonly Trend[];
  /** The key is the name that the agent gave. */
  readonly concepts: readonly (Concept & { readonly key: string })[];
  /** A goal of the agent's, with its concepts under the names that they have here. */
  readonly renamed: (goal: Literal) => Literal;
  /** Facts of concepts about history. */
  readonly objects: readonly Literal[];
  readonly skills: readonly Skill[];
  readonly states: Values['states'];
  readonly routes: Values['routes'];
  /** Names for the helpers of theory.pl, which clash with nothing else in it. */
  readonly helpers: Readonly<Record<(typeof HELPERS)[number][0], string>>;
}

const HELPERS = [
  ['wanted', 1],
  ['payoff', 2],
  ['bonus', 2],
  ['policy', 2],
  ['monotonic', 2],
  ['effect', 3],
  ['after', 2],
  ['leaves', 2],
  ['remembered', 1],
  ['law', 4],
  ['likeliest', 3],
  ['ways', 3],
  ['drawn', 4],
  ['change', 4],
] as const;

export function editionOf(
  knowledge: Omit<Knowledge, 'predicates'>,
  prior: PriorKnowledge,
  renaming: Renaming = {},
): Edition {
  const { theory, skills = [], objects = [], values } = knowledge;
  const taken = prior.vocabulary.names.with([]);
  const wanted = theory.concepts.map(({ name, sorts }) => ({ key: name, name, arity: sorts.length }));
  const names = namesFor(wanted, renaming, taken);
  const renamed = (goal: Literal): Literal => {
    const denied = negatedIn(goal);
    return denied ? negationOf(denied.map(renamed)) : literal(names.get(nameOf(goal)) ?? nameOf(goal), argsOf(goal));
  };
  const concepts = theory.concepts.map((concept) => ({
    ...concept,
    key: concept.name,
    name: names.get(concept.name)!,
  }));
  const glossary = new Glossary(prior, concepts);
  const editor = new Editor(glossary, renamed);
  const edited = concepts.map((concept) => {
    const callers = theory.laws.filter(({ body }) => body.some((goal) => nameOf(goal) === concept.key));
    return { ...concept, clauses: concept.clauses.map((each) => editor.clause(each, callers)) };
  });
  return {
    ...theory,
    prior,
    glossary,
    renamed,
    trends: knowledge.trends ?? [],
    narrator: new Narrator(glossary, knowledge.audit !== undefined, shorthandsIn(edited, theory)),
    audit: knowledge.audit,
    laws: theory.laws.map((law) => editor.rule(law)),
    payoffs: theory.payoffs.map((payoff) => editor.rule(payoff)),
    concepts: edited,
    insights: theory.insights.map((insight) => ({
      ...insight,
      predicate: insight.predicate.replace(/^.*(?=\/)/s, (key) => names.get(key) ?? key),
    })),
    objects: objects.map(renamed),
    skills: skills.map((skill) => editor.skill(skill)),
    states: values?.states.map((state) => editor.state(state)) ?? [],
    routes: values?.routes ?? [],
    helpers: helpersAmong(taken),
  };
}

/** Shared conditions that only the clauses of one law share, or that hand on a reading. A single word stays, as does a user's name. */
function shorthandsIn(concepts: Edition['concepts'], { laws, payoffs, concepts: all }: Theory): Clause[] {
  const calls = [...laws, ...payoffs, ...all.flatMap(({ clauses }) => clauses)].flatMap(({ body }) =>
    body.flatMap(callsIn),
  );
  return concepts.flatMap(({ key, name, origin, sorts, clauses }) => {
    const isSlight = sorts.some(isQuantity) || calls.filter((call) => call === `${key}/${sorts.length}`).length === 1;
    const isPlain = clauses.length === 1 && variablesOf([clauses[0].head]).size === sorts.length;
    return origin === 'shared' && name === key && name.includes('_') && isSlight && isPlain ? clauses : [];
  });
}

function helpersAmong(names: Names): Edition['helpers'] {
  return Object.fromEntries(HELPERS.map(([name, arity]) => [name, names.fresh(name, arity)])) as Edition['helpers'];
}

interface Rule {
  readonly action?: Literal;
  readonly body: readonly Literal[];
  readonly adds?: readonly Literal[];
  readonly deletes?: readonly Literal[];
  readonly amount?: Payoff['amount'];
}

class Editor {
  private negations = 0;

  constructor(
    private readonly glossary: Glossary,
    private readonly renamed: (goal: Literal) => Literal,
  ) {}

  rule<T extends Rule>(rule: T): T {
    const { action, adds, deletes, amount } = rule;
    const actions = action ? [action] : [];
    const paid = amount && literal('reward', [variable(amount.variable)]);
    const body = this.apart(rule.body.map(this.renamed), variablesOf(actions));
    const name = this.glossary.naming(actions, [...body, ...(adds ?? []), ...(deletes ?? [])], paid);
    const named = (goal: Literal): Literal => substitute(goal, name);
    return {
      ...rule,
      action: action && named(action),
      body: body.map(named),
      adds: adds?.map(named),
      deletes: deletes?.map(named),
      ...(amount && { amount: { ...amount, variable: (name(amount.variable) as Variable).name } }),
    };
  }

  /** What only one action hands to a concept keeps the name that it has there. */
  clause(clause: Clause, callers: readonly Law[]): Clause {
    const handed = callers.map(({ action, body }) => {
      const call = body.find((goal) => nameOf(goal) === nameOf(clause.head))!;
      const places = argsOf(action).map((arg) => argsOf(call).findIndex((each) => termKey(each) === termKey(arg)));
      return literal(
        nameOf(action),
        places.map((place) => argsOf(clause.head)[place] ?? 0),
      );
    });
    const actions = distinctBy(handed, (action) => termKey(action));
    const head = this.renamed(clause.head);
    const body = this.apart(clause.body.map(this.renamed), variablesOf([head]));
    const name = this.glossary.naming(actions.length === 1 ? actions : [], [head, ...body], head);
    return { head: substitute(head, name), body: body.map((goal) => substitute(goal, name)) };
  }

  state(state: ValuedState): ValuedState {
    const best = state.best && this.rule({ action: state.best.action, body: state.best.conditions });
    return {
      ...state,
      body: this.rule({ body: state.body }).body,
      best: best && { action: best.action, conditions: best.body },
    };
  }

  skill(skill: Skill): Skill {
    // A timer's count is the agent's own bookkeeping, of which theory.pl has no predicate.
    const isShown = (goal: Literal): boolean => this.glossary.sortsOf(negatedIn(goal)?.[0] ?? goal) !== undefined;
    const steps = skill.steps.map(({ action, goals }) => ({ action, goals: goals.map(this.renamed).filter(isShown) }));
    const name = this.glossary.naming(
      steps.map(({ action }) => action),
      steps.flatMap(({ goals }) => goals),
    );
    const named = (goal: Literal): Literal => substitute(goal, name);
    return {
      ...skill,
      steps: steps.map(({ action, goals }) => ({ action: named(action), goals: goals.map(named) })),
    };
  }

  /** Gives each negation its own variables. Otherwise asking about one given fact would bind them, and change the answer. */
  private apart(goals: readonly Literal[], bound: Set<string>): Literal[] {
    return goals.map((goal) => {
      if (!negatedIn(goal)) {
        variablesOf([goal], bound);
        return goal;
      }
      const mark = ++this.negations;
      return substitute(goal, (name) => (bound.has(name) ? undefined : variable(`${name} ${mark}`)));
    });
  }
}
