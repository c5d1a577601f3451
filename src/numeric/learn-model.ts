import { InputError } from '../logic/input-error.js';
import type { Column, Data } from './data.js';
import { findEquation, type EquationOptions } from './equations/search.js';
import type { ModelKind } from './kinds.js';
import type { Body, Model } from './model.js';
import { usualValue } from './prepare.js';
import { quantify } from './qualitative/q2.js';
import { qualitativeTree } from './qualitative/sign-tree.js';
import { ruleList } from './rule-list.js';
import { decisionTree } from './trees/decision-tree.js';
import { modelTree, regressionTree } from './trees/model-tree.js';

/** A target with labels is one of classes. */
export function learnModel(kind: ModelKind, data: Data, options: EquationOptions = {}): Model {
  const { name, labels } = data.target;
  const body = labels ? classifier(kind, data) : numericModel(kind, data, options);
  const headingOf = (column: Column): Model['target'] =>
    column.labels
      ? { name: column.name, labels: column.labels }
      : { name: column.name, ...(column.unit && { unit: column.unit }), usual: usualValue(column) };
  return { inputs: data.inputs.map(headingOf), target: labels ? { name, labels } : { name }, body };
}

function classifier(kind: ModelKind, data: Data): Body {
  if (kind === 'tree') return { form: 'classes', tree: decisionTree(data) };
  if (kind === 'rules') return { form: 'rules', rules: ruleList(data) };
  throw new InputError(`${kind} needs a target of numbers, and ${data.target.name} is text: use tree or rules`);
}

function numericModel(kind: ModelKind, data: Data, options: EquationOptions): Body {
  switch (kind) {
    case 'tree':
      return { form: 'formulas', tree: regressionTree(data) };
    case 'm5':
      return { form: 'formulas', tree: modelTree(data) };
    case 'quin':
    case 'pade':
      return { form: 'signs', tree: qualitativeTree(data, kind) };
    case 'q2':
      return { form: 'quantified', tree: quantify(qualitativeTree(data, 'quin'), data) };
    case 'equation':
      return { form: 'equation', formula: findEquation(data, options) };
    case 'rules':
      throw new InputError(
        `rules need a target of classes, and ${data.target.name} holds many numbers: use tree or m5`,
      );
  }
}
