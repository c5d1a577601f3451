import { InputError } from '../logic/input-error.js';
import type { Data, Table } from './data.js';
import { findEquation } from './equations/find.js';
import type { ModelKind } from './kinds.js';
import { valuesFor, type Body, type Model } from './model.js';
import { usualValue } from './prepare.js';
import { quantify } from './qualitative/q2.js';
import { qualitativeTree } from './qualitative/sign-tree.js';
import { ruleList } from './rule-list.js';
import { deviation, extent, roundBetween, squaredError } from './statistics.js';
import { talliedTree } from './trees/decision-tree.js';
import { regressionTree, smoothModelTree } from './trees/model-tree.js';

/** A tree may predict this share of the target's range beyond it. */
const MARGIN = 0.1;
/** A single formula that leaves this share of the deviation is a law, and may go anywhere. */
const LAWLIKE = 0.01;

/** A target with labels is one of classes. */
export function learnModel(kind: ModelKind, data: Data): Model {
  return modelOf(data.target.labels ? classifier(kind, data) : numericModel(kind, data), data);
}

export function modelOf(body: Body, data: Data): Model {
  const { name, labels, symbol, unit } = data.target;
  const target = labels ? { name, labels } : { name, ...(unit && { unit }), ...(symbol && { symbol }) };
  return { inputs: headingsOf(data.inputs), target, body };
}

export function headingsOf(inputs: Table): Model['inputs'] {
  return inputs.map(({ values, ...heading }) =>
    heading.labels
      ? { name: heading.name, labels: heading.labels }
      : { ...heading, usual: usualValue({ ...heading, values }) },
  );
}

function classifier(kind: ModelKind, data: Data): Body {
  if (kind === 'tree') return { form: 'classes', tree: talliedTree(data) };
  if (kind === 'rules') return { form: 'rules', rules: ruleList(data) };
  throw new InputError(`${kind} needs a target of numbers, and ${data.target.name} is text: use tree or rules`);
}

function numericModel(kind: ModelKind, data: Data): Body {
  switch (kind) {
    case 'tree':
      return { form: 'formulas', tree: regressionTree(data) };
    case 'm5':
      return bounded({ form: 'formulas', tree: smoothModelTree(data) }, data);
    case 'quin':
    case 'pade':
      return { form: 'signs', tree: qualitativeTree(data, kind) };
    case 'q2':
      return bounded({ form: 'quantified', tree: quantify(qualitativeTree(data, 'quin'), data) }, data);
    case 'equation':
      return { form: 'equation', formula: findEquation({ data }) };
    case 'rules':
      throw new InputError(
        `rules need a target of classes, and ${data.target.name} holds many numbers: use tree or m5`,
      );
  }
}

/** A leaf's slopes hold among its own rows, so values are kept near those of the data, and on the same side of 0. */
function bounded(body: Extract<Body, { form: 'formulas' | 'quantified' }>, { inputs, target: { values } }: Data): Body {
  const error = Math.sqrt(squaredError(valuesFor(body, inputs, values.length), values) / values.length);
  if ('leaf' in body.tree && error <= LAWLIKE * deviation(values)) return body;
  const [low, high] = extent(values);
  const beyond = (end: number, other: number): number => {
    const reach = end * (other - end) >= 0 ? Math.min(MARGIN * (high - low), Math.abs(end) / 2) : MARGIN * (high - low);
    const far = end + Math.sign(end - other) * reach;
    return reach === 0 ? end : roundBetween(Math.min(end, far), Math.max(end, far));
  };
  return { ...body, bounds: [beyond(low, high), beyond(high, low)] };
}
