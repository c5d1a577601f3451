// A model as Prolog. Its predicate takes every input in the table's order, and gives what `predict` does.
import { printTerm } from '../../logic/syntax/printer.js';
import { literal } from '../../logic/term.js';
import { variablesIn, type Formula, type Variable } from '../../numeric/formula.js';
import { casesOf, inputsOfCase, type Bounds, type Case, type Heading, type Model } from '../../numeric/model.js';
import type { Condition } from '../../numeric/trees/tree.js';
import { formulaText, numberText } from './formula-text.js';
import { nameText } from './phrases.js';

const LINE_WIDTH = 100;

/** A heading with the name of its variable. */
interface Named extends Heading {
  readonly variable: string;
}

/** `predict(Target, Inputs, Value)`. The target's name is an argument, so it can clash with nothing. */
export function modelClauses(model: Model): string {
  const inputs = withVariables([...model.inputs, model.target]);
  const target = inputs.pop()!;
  const cases = casesOf(model.body);
  // Rules overlap, and the first that holds decides.
  const bounds = 'bounds' in model.body ? model.body.bounds : undefined;
  const clauses = cases.map((each, i) =>
    clauseFor({ ...each, bounds }, inputs, target, model.body.form === 'rules' && i + 1 < cases.length),
  );
  const result = model.body.form === 'signs' ? 'Signs: +, - or 0 for each input' : 'Value';
  const comment = `% predict(${nameText(target.name)}, [${inputs.map(({ name }) => nameText(name)).join(', ')}], ${result})`;
  return `${[comment, ...clauses].join('\n')}\n`;
}

function clauseFor(
  each: Case & { bounds?: Bounds },
  inputs: readonly Named[],
  target: Named,
  commits: boolean,
): string {
  const { conditions, label, signs, formula, bounds } = each;
  const goals = conditions.map((condition) => conditionGoal(condition, inputs));
  let value = target.variable;
  if (formula) goals.push(...formulaGoals(formula, inputs, value, bounds));
  else if (signs) value = `[${signs.join(', ')}]`;
  else if (commits) goals.push('!', `${value} = ${labelAtom(target, label!)}`);
  else value = labelAtom(target, label!);

  const read = inputsOfCase(each);
  const args = inputs.map(({ variable }, input) => (read.includes(input) ? variable : '_'));
  const head = `predict(${printTerm(target.name)}, [${args.join(', ')}], ${value})`;
  if (goals.length === 0) return `${head}.`;
  const line = `${head} :- ${goals.join(', ')}.`;
  return line.length <= LINE_WIDTH ? line : `${head} :-\n    ${goals.join(',\n    ')}.`;
}

function conditionGoal({ test, passed }: Condition, inputs: readonly Named[]): string {
  const { variable } = inputs[test.input];
  if ('atMost' in test) return `${variable} ${passed ? '=<' : '>'} ${numberText(test.atMost, true)}`;
  const labels = test.among.map((label) => labelAtom(inputs[test.input], label));
  if (labels.length === 1) return `${variable} ${passed ? '==' : '\\=='} ${labels[0]}`;
  return `${passed ? '' : '\\+ '}memberchk(${variable}, [${labels.join(', ')}])`;
}

/** Each label in the formula is first turned into 1 or 0. */
function formulaGoals(formula: Formula, inputs: readonly Named[], result: string, bounds?: Bounds): string[] {
  const variable = ({ input, label }: Variable): string =>
    inputs[input].variable + (label === undefined ? '' : `_is_${label}`);
  const switches = variablesIn(formula).flatMap((each) => {
    if (each.label === undefined) return [];
    const test = conditionGoal({ test: { input: each.input, among: [each.label] }, passed: true }, inputs);
    return [`(${test} -> ${variable(each)} = 1 ; ${variable(each)} = 0)`];
  });
  const text = formulaText(formula, { variable, isProlog: true });
  const [low, high] = bounds?.map((bound) => numberText(bound, true)) ?? [];
  return [...new Set(switches), `${result} is ${bounds ? `max(${low}, min(${high}, ${text}))` : text}`];
}

/** A whole number is written as one, and any other label as an atom that is safe beside an operator. */
function labelAtom({ labels = [] }: Heading, label: number): string {
  if (/^(0|-?[1-9]\d*)$/.test(labels[label])) return labels[label];
  return printTerm(literal('=', ['a', labels[label]])).slice('a = '.length);
}

function withVariables(headings: readonly Heading[]): Named[] {
  const stems = headings.map(({ name }) => {
    const words =
      name
        .normalize('NFD')
        .replaceAll(/\p{M}/gu, '')
        .match(/[a-z\d]+/gi) ?? [];
    return words
      .map((word) => word[0].toUpperCase() + word.slice(1))
      .join('')
      .replace(/^(?![A-Z])/, 'X');
  });
  return headings.map((heading, i) => ({
    ...heading,
    variable: stems.indexOf(stems[i]) < i ? `${stems[i]}_${i + 1}` : stems[i],
  }));
}
