import { distinctBy, memo, spreadIndices } from '../../logic/collections.js';
import type { Problem } from './problem.js';
import type { Atom } from './rule.js';
import { filled, type Template } from './templates.js';

/** Constants that are tried for one literal where no example can suggest them. */
const MAX_GROUNDINGS = 256;
/** Facts in which constants are looked for. */
const MAX_ROWS = 3000;

/** Fills a template's open columns with the constants that the background has, for searches that run whole programs. */
export class Groundings {
  private readonly cache = new Map<Template, Atom[]>();

  constructor(private readonly problem: Problem) {}

  of(template: Template): readonly Atom[] {
    if (template.open.length === 0) return [template];
    return memo(this.cache, template, () => this.constantsOf(template).map((symbols) => filled(template, symbols)));
  }

  private constantsOf({ mode, open }: Template): number[][] {
    const { facts } = mode.predicate;
    const values =
      open.length === 1 && !facts ? (mode.values ?? this.problem.values.constants(mode.types[open[0]])) : [];
    const rows = facts
      ? spreadIndices(facts.size, MAX_ROWS).map((row) => open.map((column) => facts.data[row * facts.arity + column]))
      : values.slice(0, MAX_ROWS).map((symbol) => [symbol]);
    this.problem.meter.add(10 * rows.length);
    const allowed = rows.filter((symbols) => symbols.every((symbol, i) => mode.allows?.(open[i], symbol) ?? true));
    return distinctBy(allowed, (symbols) => symbols.join()).slice(0, MAX_GROUNDINGS);
  }
}
