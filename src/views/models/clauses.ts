// A model as Prolog. Its predicate takes every input in the table's order, and gives what `predict` does.
import { printTerm } from '../../logic/syntax/printer.js';
import { variablesIn, type Variable } from '../../numeric/formula.js';
import { casesOf, type Case, type Heading, type Model } from '../../numeric/model.js';
import type { Condition } from '../../numeric/trees/tree.js';
import { formulaText, numberText } from './formula-text.js';
import { nameText } from './phrases.js';

const LINE_WIDTH = 100;

/** `predict(Target, Inputs, Value)`. The target's name is an argument, so it can clash with nothing. */
export function modelClauses({ inputs, target, body }: Model): string {
  const writer = new ClauseWriter([...inputs, target]);
  const result = body.form === 'signs' ? 'Signs: +, - or 0 for each input' : 'Value';
  const clauses = casesOf(body).map((each, index, all) => {
    const { goals, value } = writer.goalsFor(each, inputs.length);
    const commits = body.form === 'rules' && index + 1 < all.length;
    const head = (used: (name: string) => string): string =>
      `predict(${printTerm(target.name)}, [${writer.names.slice(0, -1).map(used).join(', ')}], ${commits ? writer.names.at(-1) : value})`;
    return writer.clause(head, commits ? [...goals, '!', `${writer.names.at(-1)} = ${value}`] : goals, each);
  });
  const comment = `% predict(${nameText(target.name)}, [${inputs.map(({ name }) => nameText(name)).join(', ')}], ${result})`;
  return `${[comment, ...clauses].join('\n')}\n`;
}

/** Writes the goals of cases, with a variable for each heading. */
export class ClauseWriter {
  readonly names: string[] = [];

  constructor(private readonly headings: readonly Heading[]) {
    for (const { name } of headings) {
      const words = name.normalize('NFD').match(/[a-z\d]+/gi) ?? [];
      const stem = words
        .map((word) => word[0].toUpperCase() + word.slice(1))
        .join('')
        .replace(/^(?![A-Z])/, 'X');
      this.names.push(this.names.includes(stem) ? `${stem}_${this.names.length + 1}` : stem);
    }
  }

  /** The goals of a case, and its result. `target` is the index of the target's heading. */
  goalsFor({ conditions, label, signs, formula }: Case, target: number): { goals: string[]; value: string } {
    const goals = conditions.map((each) => this.condition(each));
    if (label !== undefined) return { goals, value: this.label(target, label) };
    if (!formula) return { goals, value: `[${signs!.join(', ')}]` };
    const variable = ({ input, label: code }: Variable): string =>
      `${this.names[input]}${code === undefined ? '' : `_is_${code}`}`;
    const switches = variablesIn(formula).flatMap((each) =>
      each.label === undefined
        ? []
        : [
            `(${this.names[each.input]} == ${this.label(each.input, each.label)} -> ${variable(each)} = 1 ; ${variable(each)} = 0)`,
          ],
    );
    const value = this.names[target];
    return {
      goals: [...goals, ...new Set(switches), `${value} is ${formulaText(formula, { variable, isProlog: true })}`],
      value,
    };
  }

  /** The head is given a function that blanks the names of inputs that the case does not read. */
  clause(
    head: (used: (name: string) => string) => string,
    goals: readonly string[],
    { conditions, formula = [] }: Case,
  ): string {
    const read = [...conditions.map(({ test }) => test), ...variablesIn(formula)].map(({ input }) => this.names[input]);
    const start = head((name) => (read.includes(name) ? name : '_'));
    if (goals.length === 0) return `${start}.`;
    const line = `${start} :- ${goals.join(', ')}.`;
    return line.length <= LINE_WIDTH ? line : `${start} :-\n    ${goals.join(',\n    ')}.`;
  }

  condition({ test, passed }: Condition): string {
    const name = this.names[test.input];
    if ('atMost' in test) return `${name} ${passed ? '=<' : '>'} ${numberText(test.atMost, true)}`;
    const labels = test.among.map((label) => this.label(test.input, label));
    if (labels.length === 1) return `${name} ${passed ? '==' : '\\=='} ${labels[0]}`;
    return `${passed ? '' : '\\+ '}memberchk(${name}, [${labels.join(', ')}])`;
  }

  /** A whole number is written as one, and any other label as an atom that no operator can claim. */
  private label(heading: number, label: number): string {
    const text = this.headings[heading].labels![label];
    if (/^(0|-?[1-9]\d*)$/.test(text)) return text;
    return printTerm({ kind: 'compound', name: '=', args: ['a', text] }).slice('a = '.length);
  }
}
