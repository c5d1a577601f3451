import { indices } from '../../logic/collections.js';
import { bitsIn, fullMask, has } from '../../logic/mask.js';
import type { Limits } from '../space/problem.js';
import { compacted, fits, variablesIn, widthOf, type Atom, type Mode } from '../space/rule.js';
import type { Template } from '../space/templates.js';

/** A column whose values each recur in this many rows is an attribute that many things share. */
const SHARED_VALUE = 12;
/** Rows from which that is estimated. */
const SAMPLED_ROWS = 600;

/** The masks of the groups of variables, not the head's, that the body links. The last is the newest. */
export function partsOf(body: readonly Atom[], arity: number): number[] {
  let parts: number[] = [];
  for (const atom of body) {
    const own = variablesIn(atom) & ~fullMask(arity);
    if (own === 0) continue;
    if (parts.length === 1 && parts[0] & own) parts[0] |= own;
    else
      parts = [
        ...parts.filter((part) => !(part & own)),
        parts.reduce((all, part) => (part & own ? all | part : all), own),
      ];
  }
  return parts;
}

/** The body as features: its parts, and each literal that has only the head's variables. */
export function split(body: readonly Atom[], arity: number): Atom[][] {
  return [
    ...body.filter((atom) => variablesIn(atom) >>> arity === 0).map((atom) => [atom]),
    ...partsOf(body, arity).map((part) =>
      compacted(
        body.filter((atom) => variablesIn(atom) & part),
        arity,
      ),
    ),
  ];
}

/** A join with a new variable in the place of one constant, and without its comparisons, whose cuts are to be chosen anew. */
export function widenings(part: readonly Atom[], arity: number): Atom[][] {
  const join = part.filter(({ mode }) => mode.predicate.kind !== 'comparison');
  return (join.length > 1 ? join : []).flatMap(({ mode, args }, place) =>
    bitsIn(mode.negated ? 0 : mode.optional)
      .filter((column) => args[column] < 0)
      .map((column) => compacted(join.with(place, { mode, args: args.with(column, widthOf(join, arity)) }), arity)),
  );
}

/**
 * A feature is connected, but cannot always be grown that way: `X < Y` needs both sides bound first. This says when
 * a body may have two loose parts for a while.
 */
export class Links {
  /** Types that a literal takes with another variable, where directions forbid reaching one from the other. */
  private readonly needed: string[] = [];
  /** Types for which that is common, or for which going through a shared attribute would meet every scene's things. */
  private readonly likely: string[] = [];
  private mostInputs = 0;

  constructor(
    modes: readonly Mode[],
    private readonly arity: number,
    private readonly limits: Limits,
    private readonly unsearched: Set<string>,
  ) {
    for (const mode of modes) {
      const { types, inputs, negated, constants } = mode;
      const columns = indices(types.length).filter((i) => !has(constants, i) && !limits.singleTypes.has(types[i]));
      if (columns.length < 2 || mode.headOnly) continue;
      const bound = columns.filter((i) => has(inputs, i));
      this.mostInputs = Math.max(this.mostInputs, negated ? columns.length : bound.length);
      if (bound.length > 0 || negated) this.needed.push(...columns.map((i) => types[i]));
      if (bound.length > 1) this.likely.push(...bound.map((i) => types[i]));
      else if (!negated && types.length === 2 && sharesValues(mode)) this.likely.push(...types);
    }
  }

  /** A literal must join the newest part, or start a second one that a later literal could link to the first. */
  allows(
    { uses, fresh, mode, args }: Template,
    parts: readonly number[],
    types: readonly string[],
    length: number,
  ): boolean {
    if (parts.length > 0 && uses & parts[parts.length - 1]) return true;
    if (length === 0 && uses !== 0) return true;
    if (fresh === 0 || uses >>> this.arity !== 0 || length + 2 > this.limits.body) return false;
    const brings = (links: readonly string[]): boolean =>
      args.some((arg, i) => arg >= types.length && isAmong(mode.types[i], links));
    if (parts.length > 1) {
      // Three parts take one literal with three inputs, or two with two.
      if (this.mostInputs > 1 && length + (this.mostInputs > 2 ? 2 : 3) <= this.limits.body && brings(this.needed))
        this.unsearched.add('bodies that read three values apart before they join them');
      return false;
    }
    // With no variable of the head's, it can only name a value for another literal, as `zero(X)` does for `geq(A, X)`.
    if (uses === 0 && !(fresh === 1 && brings(this.needed))) {
      if (brings(this.needed)) this.unsearched.add('bodies that start from a whole table');
      return false;
    }
    return (
      length === 0 ||
      [this.needed, this.likely].some(
        (links) => brings(links) && types.some((type, i) => i >= this.arity && isAmong(type, links)),
      )
    );
  }

  /** Whether a link between those parts is to be expected. */
  isLikely(parts: readonly number[], types: readonly string[]): boolean {
    return parts.every((part) => types.some((type, i) => has(part, i) && isAmong(type, this.likely)));
  }
}

const isAmong = (type: string, links: readonly string[]): boolean => links.some((link) => fits(link, type));

function sharesValues({ predicate: { facts } }: Mode): boolean {
  if (!facts) return false;
  const rows = indices(Math.min(facts.size, SAMPLED_ROWS));
  return [0, 1].some(
    (column) => new Set(rows.map((row) => facts.data[2 * row + column])).size * SHARED_VALUE <= rows.length,
  );
}
