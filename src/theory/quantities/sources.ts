// Concepts that the changes of quantities suggest: what an object's past shows of it, and chains that move together.
import {
  argsOf,
  indicatorOf,
  literal,
  nameOf,
  variable,
  variablesOf,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { chainDraft } from '../insights/recursion/chain.js';
import { linksOf, TO, type Link } from '../insights/recursion/links.js';
import { newConcept, listingGoal, SELF, variablesFor, type Draft } from '../insights/vocabulary.js';
import type { Fit, Inquiry, Proposal, Source, Survey } from '../laws/inquiry.js';
import { callOf } from '../laws/phrasing.js';
import { isEntity } from '../laws/signature.js';
import type { Origin } from '../theory.js';
import type { Analysis, Recipe } from './analysis.js';
import { criteriaIn } from './criteria.js';
import { leavesOf } from './expression.js';
import type { QuantityLawgiver } from './lawgiver.js';
import { EXACTLY } from './noise.js';
import { keySortsOf } from './quantity.js';
import { Writer } from './writer.js';

/** With less left unexplained, no concept can pay for its definition. */
const LEAST_DOUBT = 30;
const [TIME, LATER] = ['Time', 'Later'].map(variable);

type Asked = Inquiry & Fit;

export function quantitySources(lawgiver: QuantityLawgiver): Source[] {
  const inDoubt = (draftsFor: (inquiry: Asked, analysis: Analysis) => Draft[][]) => (inquiry: Asked) =>
    inquiry.errorBits > LEAST_DOUBT ? draftsFor(inquiry, lawgiver.analysis(inquiry)) : [];
  return [
    sourceOf('recursion', inDoubt(chainsFor)),
    sourceOf('history', inDoubt(pastsFor)),
    sourceOf('threshold', (inquiry) => criteriaIn(inquiry).map((draft) => [draft])),
  ];
}

/** Each list of drafts is one proposal, less those that the theory has. */
function sourceOf(origin: Origin, draftsFor: (inquiry: Asked) => Draft[][]): Source {
  return function* (survey: Survey): Iterable<Proposal> {
    const offers = survey.inquiries.flatMap(draftsFor);
    for (const drafts of new Map(offers.map((each) => [each.map(({ words }) => words).join(), each])).values()) {
      // A survey offers each concept once, and these may come alone and in company.
      const concepts = drafts.flatMap((draft) => newConcept(draft, origin, { ...survey }) ?? []);
      if (concepts.length > 0) yield { concepts };
    }
  };
}

/** That an object's value has changed: at all, by another's action on it, or otherwise than by one formula. */
function pastsFor(inquiry: Asked, { recipes, operands }: Analysis): Draft[][] {
  const changes = recipes.filter(({ kind, watch: { quantity } }) => {
    const [column, another] = quantity.keyColumns;
    return kind === 'changes' && column !== undefined && another === undefined && isEntity(quantity.sorts[column]);
  });
  const sorts = inquiry.signature.actions.get(inquiry.action)!;
  const parameters = variablesFor(sorts);
  const action = callOf(inquiry.action, parameters);
  const past = (recipe: Recipe, subject: Term): Past =>
    new Past(
      recipe,
      subject,
      new Writer({ symbols: inquiry.language.symbols, operations: operands.operations, parameters }),
      inquiry,
    );

  return changes.flatMap((recipe) => {
    const [sort] = recipe.sorts;
    const name = nameOf(callOf(recipe.watch.quantity.predicate, []));
    const [someone] = variablesFor([sort]);
    const ever = { words: [name, 'varies'], sorts: [sort], clauses: past(recipe, someone).clauses([someone]) };
    const patients = [...sorts.keys()].filter((place) => sorts[place] === sort);
    const pairs = patients.flatMap((patient) =>
      [...sorts.keys()]
        .filter((place) => place !== patient && isEntity(sorts[place]))
        .map((agent) => ({
          words: [nameOf(action), 'changed', name, ...(patient < agent ? ['first'] : [])],
          sorts: [sorts[agent], sort],
          clauses: past(recipe, parameters[patient]).clauses([parameters[agent], parameters[patient]], action),
        })),
    );
    const hasRival = changes.some((other) => other !== recipe && other.watch === recipe.watch);
    const deviations = (hasRival && isRecallable(recipe, inquiry) ? patients : []).map((patient) => ({
      words: [name, 'varies', 'not', wordFor(recipe)],
      sorts: [sort],
      clauses: past(recipe, parameters[patient]).clauses([parameters[patient]], action, true),
    }));
    return [[ever], ...pairs.map((pair) => [pair]), ...deviations.map((deviation) => [ever, deviation])];
  });
}

/** Writes that a subject's value differed between two times. */
class Past {
  constructor(
    private readonly recipe: Recipe,
    private readonly subject: Term,
    private readonly writer: Writer,
    private readonly inquiry: Inquiry,
  ) {}

  /** With an action, the times are those before and after it. If it `deviates`, the recipe's formula was wrong too. */
  clauses(args: readonly Term[], action?: Literal, deviates = false): Draft['clauses'] {
    const { writer, subject, inquiry, recipe } = this;
    const { quantity, noise } = recipe.watch;
    const values = recipe.formula.values;
    const valuesIn = (fact: Literal): Term[] => quantity.valueColumns.map((column) => argsOf(fact)[column]);
    if (action) writer.state(literal('did', [TIME, action]));
    const earlier = writer.fact(quantity, [subject]);
    const later = callOf(
      quantity.predicate,
      quantity.sorts.map((_, column) => (column === quantity.keyColumns[0] ? subject : writer.fresh())),
    );
    if (action) writer.state(literal('succ', [TIME, LATER]));
    writer.state(literal('seen', [LATER, later]));
    const differ = (terms: readonly Term[]): void => {
      const [tolerance, other] = noise.tolerances(quantity);
      if (tolerance > EXACTLY && other === undefined)
        writer.apart(terms[0], valuesIn(later)[0], values[0].shape, tolerance);
      else
        writer.state(
          literal(
            '\\==',
            [terms, valuesIn(later)].map((all) => all.reduce((a, b) => literal('-', [a, b]))),
          ),
        );
    };
    differ(valuesIn(earlier));
    if (deviates) differ(values.map((each) => writer.term(each, [subject])));
    const body = writer.goals.map((goal) =>
      inquiry.signature.perceived.has(indicatorOf(goal)) ? literal('seen', [TIME, goal]) : goal,
    );
    return [{ head: literal(SELF, args), body }];
  }
}

/** History holds only what was perceived. */
function isRecallable({ formula }: Recipe, { signature }: Inquiry): boolean {
  const leaves = formula.values.flatMap(leavesOf);
  return (
    !formula.other &&
    leaves.every(({ form }) => form.kind !== 'reading' || signature.perceived.has(form.quantity.predicate))
  );
}

function wordFor({ formula }: Recipe): string {
  const [whole] = formula.values;
  const call = [whole, ...whole.args].map(({ form }) => form).find((form) => form.kind === 'call');
  return call ? nameOf(callOf(call.operation.predicate, [])) : 'as_told';
}

/** Where a step changes several entities, each relation between them may run on for any number of links. */
function chainsFor(inquiry: Asked, { shifts }: Analysis): Draft[][] {
  const sorts = [...shifts].flatMap(([{ quantity }, own]) =>
    own.some(({ moment }, i) => own[i + 1]?.moment === moment) ? keySortsOf(quantity) : [],
  );
  // A law can follow a chain either way, so one direction will do.
  const isForward = ({ goals }: Link): boolean =>
    [...variablesOf(goals)].find((name) => name === 'From' || name === 'To') === 'From';
  return linksOf(inquiry, 'l')
    .filter((way) => way.from === way.to && way.key === undefined && sorts.includes(way.from) && isForward(way))
    .map((way) => {
      const starter = listingGoal(inquiry, way.from, TO);
      return [
        chainDraft({ sort: way.from, ways: [way], guards: [] }, [], {
          starters: starter === undefined ? undefined : [starter],
        }),
      ];
    });
}
