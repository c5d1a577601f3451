import { rowOf, type Problem } from './problem.js';
import { ANY, has, modeOf, range, type Atom } from './rule.js';
import { filled, type Template } from './templates.js';

/** Constants that are tried for one literal where no example can suggest them. */
const MAX_GROUNDINGS = 64;

/** Fills a template's open columns with the constants that the background has, for searches that run whole programs. */
export class Groundings {
  private readonly cache = new Map<Template, Atom[]>();

  constructor(private readonly problem: Problem) {}

  of(template: Template): readonly Atom[] {
    if (template.open.length === 0) return [template];
    if (!this.cache.has(template))
      this.cache.set(
        template,
        this.constantsOf(template).map((symbols) => filled(template, symbols)),
      );
    return this.cache.get(template)!;
  }

  /** Comparisons of a numeric variable with the values of its type. */
  thresholds(variable: number, type: string): Atom[] {
    const { vocabulary, limits, valuesOf } = this.problem;
    const numbers = limits.thresholds
      ? valuesOf(type).filter((symbol) => !Number.isNaN(vocabulary.numberOf(symbol)))
      : [];
    numbers.sort((a, b) => vocabulary.numberOf(a) - vocabulary.numberOf(b));
    return [vocabulary.atLeast, vocabulary.atMost].flatMap((test) => {
      const mode = modeOf(test, [ANY, ANY], { inputs: 0b01, constants: 0b10 });
      return spread(numbers, MAX_GROUNDINGS / 2).map((symbol) => ({ mode, args: [variable, ~symbol] }));
    });
  }

  private constantsOf({ mode, open }: Template): number[][] {
    const { facts } = mode.predicate;
    const rows = facts
      ? range(facts.size).map((row) => rowOf(facts, row).filter((_, column) => open.includes(column)))
      : (open.length === 1
          ? (mode.values ?? (has(mode.constants, open[0]) ? this.problem.valuesOf(mode.types[open[0]]) : []))
          : []
        ).map((symbol) => [symbol]);
    this.problem.meter.add(5 * rows.length);
    const allowed = rows.filter((symbols) => symbols.every((symbol, i) => mode.allows?.(open[i], symbol) ?? true));
    return [...new Map(allowed.map((symbols) => [symbols.join(), symbols])).values()].slice(0, 4 * MAX_GROUNDINGS);
  }
}

/** At most `count` items, evenly spaced from the first to the last. */
export function spread<T>(items: readonly T[], count: number): T[] {
  return items.length <= count
    ? [...items]
    : range(count).map((i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}
