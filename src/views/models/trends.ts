// The agent's qualitative laws, as clauses and as sentences. Each leaf of a trend's tree is one law.
import { printClause, printTerm } from '../../logic/syntax/printer.js';
import {
  argsOf,
  isVariable,
  list,
  literal,
  nameOf,
  substitute,
  variable,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { significant } from '../../numeric/statistics.js';
import { branchesOf, type Condition } from '../../numeric/trees/tree.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Concept } from '../../theory/theory.js';
import { conceptAt, isArgument } from '../../theory/trends/landmarks.js';
import { argument, placeOf, type Measure, type Trend } from '../../theory/trends/trend.js';
import type { Glossary } from '../sentences/glossary.js';
import type { Statement } from '../statement.js';
import { counted, listed } from '../words.js';

export interface TrendSetting {
  readonly trends: readonly Trend[];
  readonly concepts: readonly Concept[];
  readonly helpers: { readonly monotonic: string; readonly effect: string };
  readonly glossary: Glossary;
  /** Without one, the figures are the learner's estimates, and go unsaid. */
  readonly audit?: object;
}

export function trendStatements({ trends, concepts, helpers, glossary, audit }: TrendSetting): Statement[] {
  const shown = trends.filter(({ isRedundant }) => !isRedundant);
  return shown.flatMap((trend) =>
    branchesOf(trend.tree).map(({ conditions, leaf: { signs }, rows }): Statement => {
      const { subject, inputs } = trend;
      const action = actionOf(trend);
      const words = (measure: Measure): string => wordsFor(measure, glossary);
      const moving = (sign: string): Measure[] => inputs.filter((_, i) => signs[i] === sign);
      const ways = [
        ...moving('+').map((each) => literal('rises_with', [quantityOf(each)])),
        ...moving('-').map((each) => literal('falls_with', [quantityOf(each)])),
      ];
      const head = action
        ? literal(helpers.effect, [action, quantityOf(subject), list(ways)])
        : literal(helpers.monotonic, [quantityOf(subject), list(ways)]);
      const body = [
        ...new Map(
          conditions.flatMap((each) => goalsFor(each, inputs, concepts)).map((goal) => [JSON.stringify(goal), goal]),
        ).values(),
      ];

      const facts = [subject, ...inputs].flatMap(({ pattern, isOfAction }) => (isOfAction ? [] : [pattern]));
      const name = glossary.naming(action ? [action] : [], [...facts, ...body]);

      const phrases = [['rises', moving('+')] as const, ['falls', moving('-')] as const].flatMap(([verb, measures]) =>
        measures.length > 0 ? [`${verb} with ${listed(measures.map(words))}`] : [],
      );
      const what = action ? `the change that ${nameOf(action)} makes to ${words(subject)}` : words(subject);
      const where = conditions.length > 0 ? `where ${listed(conditionWords(conditions, inputs, glossary))}, ` : '';
      const sentence = `${where}${what} ${phrases.join(', and ') || 'stays the same'}.`;
      return {
        kind: 'law',
        code: printClause({ head: substitute(head, name), body: body.map((goal) => substitute(goal, name)) }),
        sentence: sentence[0].toUpperCase() + sentence.slice(1),
        evidence:
          audit &&
          `It applies in ${counted(rows, 'case')}. With numbers fitted, the usual error is ${significant(trend.error, 2)}, in values of about ${significant(trend.size, 2)}.`,
      };
    }),
  );
}

function actionOf({ action }: Trend): Literal | undefined {
  if (action === undefined) return undefined;
  const slash = action.lastIndexOf('/');
  return literal(
    action.slice(0, slash),
    Array.from({ length: Number(action.slice(slash + 1)) }, (_, i) => argument(i)),
  );
}

/** `heading(A0)`, `component(1, at(A0))` or `argument(2)`. */
function quantityOf(measure: Measure): Term {
  const { pattern, isOfAction } = measure;
  const { column, part } = placeOf(measure);
  const keys = argsOf(pattern).filter((_, i) => !isQuantity(measure.sorts[i]));
  const whole = isOfAction ? literal('argument', [column + 1]) : literal(nameOf(pattern), keys);
  const own =
    !isOfAction && argsOf(pattern).length > keys.length + 1 ? literal('argument', [column + 1, whole]) : whole;
  return part === undefined ? own : literal('component', [part + 1, own]);
}

function wordsFor(measure: Measure, glossary: Glossary): string {
  const { pattern, isOfAction } = measure;
  const { column, part } = placeOf(measure);
  const attributes = argsOf(pattern)
    .filter((arg, i) => i !== column && !isVariable(arg))
    .map(printTerm);
  const hasOthers = measure.sorts.filter(isQuantity).length > 1;
  const name = [...attributes, printTerm(nameOf(pattern))].join(' ');
  const whole = isOfAction
    ? `its ${glossary.parameterOf(nameOf(pattern), column) ?? `argument ${column + 1}`}`
    : hasOthers
      ? `argument ${column + 1} of ${name}`
      : `the ${name}`;
  return part === undefined ? whole : `component ${part + 1} of ${isOfAction ? whole : name}`;
}

/** A phrase for each input that is tested. */
function conditionWords(conditions: readonly Condition[], inputs: readonly Measure[], glossary: Glossary): string[] {
  return inputs.flatMap((measure, input) => {
    const own = conditions.filter(({ test }) => test.input === input);
    const bounds = own.map(({ test, passed }) => {
      if ('atMost' in test) return `${passed ? 'at most' : 'above'} ${test.atMost}`;
      const labels = test.among.map((code) => printTerm(measure.labels![code]));
      return passed ? labels.join(' or ') : `not ${labels.join(' nor ')}`;
    });
    return own.length > 0 ? [`${wordsFor(measure, glossary)} is ${bounds.join(' but ')}`] : [];
  });
}

/** A call of the threshold's concept if there is one, or else the reading and its comparison. */
function goalsFor({ test, passed }: Condition, inputs: readonly Measure[], concepts: readonly Concept[]): Literal[] {
  const measure = inputs[test.input];
  const denied = (goal: Literal): Literal => literal('\\+', [goal]);
  const concept = 'atMost' in test && !measure.isOfAction && conceptAt({ measure, threshold: test.atMost }, concepts);
  if (concept) {
    const call = literal(concept.name, argsOf(measure.pattern).filter(isArgument));
    return [passed ? denied(call) : call];
  }
  const { column, part } = placeOf(measure);
  const isBare = measure.isOfAction && part === undefined;
  const value = isBare ? argument(column) : variable(`V${test.input + 1}`);
  const fact = substitute(measure.pattern, (name) =>
    name === 'Value' ? value : name.startsWith('_') ? variable(`${name}_${test.input}`) : undefined,
  );
  const reading = isBare ? [] : [measure.isOfAction ? literal('=', [argument(column), argsOf(fact)[column]]) : fact];
  if ('atMost' in test) return [...reading, literal(passed ? '=<' : '>', [value, test.atMost])];
  const isAmong = literal('memberchk', [value, list(test.among.map((code) => measure.labels![code]))]);
  return [passed ? isAmong : denied(isAmong)];
}
