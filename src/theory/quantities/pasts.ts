// Concepts of history over quantities: that an object's value has changed at all, by another's action on it, or
// otherwise than by one formula.
import { distinctBy } from '../../logic/collections.js';
import { negatedIn } from '../../logic/goals.js';
import { argsOf, indicatorOf, literal, nameOf, substitute, variable, variablesOf } from '../../logic/term.js';
import type { Literal, Term } from '../../logic/term.js';
import { significant } from '../../numeric/statistics.js';
import type { Law } from '../../planning/model.js';
import { SELF, variablesFor, type Draft } from '../insights/vocabulary.js';
import type { Fit, Inquiry } from '../laws/inquiry.js';
import { callOf, Phrasing } from '../laws/phrasing.js';
import { isEntity } from '../laws/signature.js';
import { isExact } from './noise.js';
import { NUMBER, operationsIn } from './operations.js';
import { keySortsOf } from './quantity.js';
import type { Shift } from './shifts.js';
import { Writer } from './writer.js';

const [TIME, LATER] = ['Time', 'Later'].map(variable);

/** That the subject's value differed between two times. */
interface Difference {
  readonly head: readonly Term[];
  readonly subject: Term;
  /** With one, the times are those before and after it. */
  readonly action?: Literal;
  /** A formula that was wrong about the new value. */
  readonly unlike?: Reckoning;
}

/** A law's new values for one of the action's arguments, and the goals that compute them. */
interface Reckoning {
  readonly subject: Term;
  readonly values: readonly Term[];
  readonly goals: readonly Literal[];
}

/** Each list of drafts is one proposal. */
export function pastsFor(inquiry: Inquiry & Fit, shifts: readonly Shift[][]): Draft[][] {
  const changing = shifts.flat().filter(({ kind }) => kind === 'changes');
  return distinctBy(changing, ({ watch }) => watch).flatMap((shift) => {
    const sorts = keySortsOf(shift.watch.quantity);
    return sorts.length === 1 && isEntity(sorts[0]) ? pastsOf(shift, inquiry) : [];
  });
}

function pastsOf({ watch, reading }: Shift, inquiry: Inquiry & Fit): Draft[][] {
  const { quantity, tolerances } = watch;
  const shapes = reading.values.map(({ length }, i) =>
    quantity.sorts[quantity.valueColumns[i]] === 'number' ? NUMBER : length,
  );
  const valuesIn = (fact: Literal): Term[] => quantity.valueColumns.map((column) => argsOf(fact)[column]);
  const sorts = inquiry.signature.actions.get(inquiry.action)!;
  const parameters = variablesFor(sorts);
  const action = callOf(inquiry.action, parameters);
  const [[sort], name] = [keySortsOf(watch.quantity), nameOf(callOf(watch.quantity.predicate, []))];

  const clausesFor = ({ head, subject, action: done, unlike }: Difference): Draft['clauses'] => {
    const scribe = new Phrasing(inquiry.language.symbols, parameters);
    const writer = new Writer(scribe, operationsIn(inquiry.language, shapes));
    if (done) scribe.goals.push(literal('did', [TIME, done]));
    scribe.goals.push(...(unlike?.goals ?? []));
    const earlier = writer.fact(quantity, [subject]);
    const later = callOf(
      quantity.predicate,
      quantity.sorts.map((_, column) => (column === quantity.keyColumns[0] ? subject : scribe.fresh())),
    );
    scribe.goals.push(...(done ? [literal('succ', [TIME, LATER])] : []), literal('seen', [LATER, later]));
    for (const terms of [valuesIn(earlier), ...(unlike ? [unlike.values] : [])]) {
      if (isExact(tolerances)) scribe.goals.push(literal('\\==', [tupleOf(terms), tupleOf(valuesIn(later))]));
      else writer.apart([terms, valuesIn(later)], shapes, significant(Math.hypot(...tolerances), 2));
    }
    const body = scribe.goals.map((goal) =>
      inquiry.signature.perceived.has(indicatorOf(goal)) ? literal('seen', [TIME, goal]) : goal,
    );
    return [{ head: literal(SELF, head), body }];
  };

  const [someone] = variablesFor([sort]);
  const ever = { words: [name, 'varies'], sorts: [sort], clauses: clausesFor({ head: [someone], subject: someone }) };
  const patients = [...sorts.keys()].filter((place) => sorts[place] === sort);
  const pairs = patients.flatMap((patient) =>
    [...sorts.keys()]
      .filter((place) => place !== patient && isEntity(sorts[place]))
      .map((agent) => ({
        words: [nameOf(action), 'changed', name, ...(patient < agent ? ['first'] : [])],
        sorts: [sorts[agent], sort],
        clauses: clausesFor({ head: [parameters[agent], parameters[patient]], subject: parameters[patient], action }),
      })),
  );
  const reckonings = inquiry.laws.flatMap((law) =>
    law.adds
      .filter((fact) => indicatorOf(fact) === quantity.predicate)
      .flatMap(
        (fact) => reckoningOf(law, argsOf(fact)[quantity.keyColumns[0]], valuesIn(fact), parameters, inquiry) ?? [],
      ),
  );
  const deviations = reckonings.map((unlike) => ({
    words: [name, 'varies', 'not', wordFor(unlike, inquiry)],
    sorts: [sort],
    clauses: clausesFor({ head: [unlike.subject], subject: unlike.subject, action, unlike }),
  }));
  return [[ever], ...pairs.map((pair) => [pair]), ...deviations.map((deviation) => [ever, deviation])];
}

function tupleOf(terms: readonly Term[]): Term {
  return terms.reduce((a, b) => literal('-', [a, b]));
}

/** Nothing, unless it is about an argument, and reads only what was perceived, which is all that history holds. */
function reckoningOf(
  law: Law,
  subject: Term,
  values: readonly Term[],
  parameters: readonly Term[],
  { signature }: Inquiry,
): Reckoning | undefined {
  const given = [...variablesOf([law.action])];
  const wanted = variablesOf(values);
  const goals = law.body.toReversed().filter((goal, i, later) => {
    const earlier = variablesOf([law.action, ...later.slice(i + 1).filter((each) => !negatedIn(each))]);
    const gives = !negatedIn(goal) && [...variablesOf([goal])].some((each) => wanted.has(each) && !earlier.has(each));
    if (gives) variablesOf([goal], wanted);
    return gives;
  });
  const isAbout = [...variablesOf([subject])].some((each) => given.includes(each));
  if (!isAbout || goals.some((goal) => signature.derived.has(indicatorOf(goal)))) return undefined;
  const renamed = (name: string): Term => parameters[given.indexOf(name)] ?? variable(`L${name}`);
  return {
    subject: substitute(subject, renamed),
    values: values.map((each) => substitute(each, renamed)),
    goals: goals.reverse().map((goal) => substitute(goal, renamed)),
  };
}

/** The background's word for what it computes, unless that is only the last step, such as a sum. */
function wordFor({ goals }: Reckoning, { language }: Inquiry): string {
  const [call] = goals.slice(0, -1).filter((goal) => language.background.defines(indicatorOf(goal)));
  return call === undefined ? 'as_told' : nameOf(call);
}
