// A step's forecast, read back as facts, for the views that draw it.
import { printTerm } from '../../../logic/syntax/printer.js';
import { readTerm } from '../../../logic/syntax/reader.js';
import { argsOf, isList, literal, nameOf, type Literal, type Term } from '../../../logic/term.js';
import type { Forecast } from '../../trace.js';

export interface Expectation {
  /** The facts that were to come about. */
  readonly added: readonly Literal[];
  /** The facts that were to end. */
  readonly deleted: readonly Literal[];
  /** Those that were to come about, and did not. */
  readonly missed: readonly Literal[];
  /** The facts that came about, and were not foreseen. None are known if the forecast was cut short. */
  readonly unforeseen: readonly Literal[];
}

export function expectationIn(
  { predicted, happened, amiss = [] }: Forecast = { predicted: [], happened: [] },
): Expectation {
  const factsIn = (changes: readonly string[], sign = '+'): Literal[] =>
    changes.filter((text) => text.startsWith(sign)).map((text) => readTerm(text.slice(1)) as Literal);
  const wrong = (changes: readonly string[]): Literal[] => factsIn(changes.filter((text) => amiss.includes(text)));
  const isWhole = predicted.every((text) => /^[+-]/.test(text));
  return {
    added: factsIn(predicted),
    deleted: factsIn(predicted, '-'),
    missed: wrong(predicted),
    unforeseen: isWhole ? wrong(happened) : [],
  };
}

/** A fact as a measurement: what it is of, such as `at(a)`, and the numbers that it gives. */
export function measured(fact: Literal): { subject: string; numbers: number[] } {
  const numbersIn = (term: Term): number[] => {
    const value = typeof term === 'object' && 'value' in term ? term.value : term;
    return isList(term) ? term.items.flatMap(numbersIn) : typeof value === 'number' ? [value] : [];
  };
  const others = argsOf(fact).filter((arg) => numbersIn(arg).length === 0);
  return { subject: printTerm(literal(nameOf(fact), others)), numbers: argsOf(fact).flatMap(numbersIn) };
}
