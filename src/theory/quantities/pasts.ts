// Concepts of history over quantities: that an object's value has changed at all, by another's action on it, or
// otherwise than by one formula.
import { argsOf, indicatorOf, literal, nameOf, variable, type Literal, type Term } from '../../logic/term.js';
import { significant } from '../../numeric/statistics.js';
import { SELF, variablesFor, type Draft } from '../insights/vocabulary.js';
import type { Inquiry } from '../laws/inquiry.js';
import { callOf } from '../laws/phrasing.js';
import { isEntity } from '../laws/signature.js';
import type { Analysis } from './analysis.js';
import { leavesOf } from './expression.js';
import type { Formula } from './formula.js';
import { isExact } from './noise.js';
import { keySortsOf } from './quantity.js';
import type { Watch } from './shifts.js';
import { Writer } from './writer.js';

const [TIME, LATER] = ['Time', 'Later'].map(variable);

/** That the subject's value differed between two times. */
interface Difference {
  readonly head: readonly Term[];
  readonly subject: Term;
  /** With one, the times are those before and after it. */
  readonly action?: Literal;
  /** A formula that was wrong about the new value. */
  readonly unlike?: Formula;
}

/** Each list of drafts is one proposal. */
export function pastsFor(inquiry: Inquiry, analysis: Analysis): Draft[][] {
  return [...analysis.shifts].flatMap(([watch, shifts]) => {
    const sorts = keySortsOf(watch.quantity);
    const isOfThings = sorts.length === 1 && isEntity(sorts[0]);
    return isOfThings && shifts.some(({ kind }) => kind === 'changes') ? pastsOf(watch, inquiry, analysis) : [];
  });
}

function pastsOf(watch: Watch, inquiry: Inquiry, { recipes, operands }: Analysis): Draft[][] {
  const sorts = inquiry.signature.actions.get(inquiry.action)!;
  const parameters = variablesFor(sorts);
  const action = callOf(inquiry.action, parameters);
  const [[sort], name] = [keySortsOf(watch.quantity), nameOf(callOf(watch.quantity.predicate, []))];

  const clausesFor = ({ head, subject, action: done, unlike }: Difference): Draft['clauses'] => {
    const { quantity, noise } = watch;
    const writer = new Writer({ symbols: inquiry.language.symbols, operations: operands.operations, parameters });
    const valuesIn = (fact: Literal): Term[] => quantity.valueColumns.map((column) => argsOf(fact)[column]);
    if (done) writer.state(literal('did', [TIME, done]));
    const earlier = writer.fact(quantity, [subject]);
    const later = callOf(
      quantity.predicate,
      quantity.sorts.map((_, column) => (column === quantity.keyColumns[0] ? subject : writer.fresh())),
    );
    if (done) writer.state(literal('succ', [TIME, LATER]));
    writer.state(literal('seen', [LATER, later]));
    const differsFrom = (terms: readonly Term[]): void => {
      const tolerances = noise.tolerances(quantity);
      if (isExact(tolerances)) writer.state(literal('\\==', [tupleOf(terms), tupleOf(valuesIn(later))]));
      else
        writer.apart([terms, valuesIn(later)], operands.shapesOf(quantity), significant(Math.hypot(...tolerances), 2));
    };
    differsFrom(valuesIn(earlier));
    if (unlike) differsFrom(unlike.values.map((each) => writer.term(each, [subject])));
    const body = writer.goals.map((goal) =>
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
  const formulas = recipes.flatMap((each) => (each.watch === watch && each.kind === 'changes' ? [each.formula] : []));
  const rivals = formulas.length > 1 ? formulas.filter((formula) => isRecallable(formula, inquiry)) : [];
  const deviations = rivals.flatMap((unlike) =>
    patients.map((patient) => ({
      words: [name, 'varies', 'not', wordFor(unlike)],
      sorts: [sort],
      clauses: clausesFor({ head: [parameters[patient]], subject: parameters[patient], action, unlike }),
    })),
  );
  return [[ever], ...pairs.map((pair) => [pair]), ...deviations.map((deviation) => [ever, deviation])];
}

function tupleOf(terms: readonly Term[]): Term {
  return terms.reduce((a, b) => literal('-', [a, b]));
}

/** History holds only what was perceived. */
function isRecallable({ values, other }: Formula, { signature }: Inquiry): boolean {
  const isPerceived = ({ form }: Formula['values'][number]): boolean =>
    form.kind !== 'reading' || signature.perceived.has(form.quantity.predicate);
  return !other && values.flatMap(leavesOf).every(isPerceived);
}

function wordFor({ values: [whole] }: Formula): string {
  const call = [whole, ...whole.args].map(({ form }) => form).find((form) => form.kind === 'call');
  return call ? nameOf(callOf(call.operation.predicate, [])) : 'as_told';
}
