// One version of the theory, read back as clauses: which concepts it has, what they are called, and what uses them.
import { callsIn } from '../../../logic/goals.js';
import { readClauses } from '../../../logic/syntax/reader.js';
import type { Clause } from '../../../logic/term.js';
import type { Insight } from '../../../theory/theory.js';
import { inventionOf } from '../../sentences/narrator.js';
import type { Statement } from '../../statement.js';
import type { Overview } from '../../trace.js';
import { counted, whole } from '../../words.js';
import type { Drop } from '../plots/drops.js';

export type ConceptStatement = Statement & Required<Pick<Statement, 'concept'>>;

/** A quoted atom or a word. */
export const WORD = /'(?:[^'\\]|\\.)*'|[\p{L}\p{N}_]+/gu;

export function keyOf({ predicate }: Insight): string {
  return predicate.slice(0, predicate.lastIndexOf('/'));
}

export class Glossary {
  readonly concepts: readonly ConceptStatement[];
  private readonly byName: ReadonlyMap<string, ConceptStatement>;
  private readonly read = new Map<Statement, readonly Clause[]>();

  constructor(
    readonly statements: readonly Statement[],
    private readonly names: Overview['names'],
    /** Those up to this version. */
    private readonly drops: readonly Drop[],
  ) {
    this.concepts = statements.filter((each): each is ConceptStatement => each.concept !== undefined);
    this.byName = new Map(this.concepts.map((each) => [each.concept.name, each]));
  }

  /** The concept that this word stands for in the statements. */
  named(word: string): ConceptStatement | undefined {
    return this.byName.get(word);
  }

  find(key: string | undefined): ConceptStatement | undefined {
    return this.concepts.find(({ concept }) => concept.key === key);
  }

  /** What the user calls it. A version from before a renaming still holds the old name. */
  nameOf({ concept }: ConceptStatement): string {
    return Object.hasOwn(this.names, concept.key) ? this.names[concept.key] : concept.name;
  }

  /** For a concept, it gives the figures that the plot shows at its step. */
  evidenceOf({ concept, evidence }: Statement): string | undefined {
    const isOwn = (insight: Insight): boolean => keyOf(insight) === concept?.key;
    const drop = evidence && this.drops.findLast(({ insights }) => insights.some(isOwn));
    if (!drop) return evidence;
    const others = drop.insights.length - 1;
    const also = others > 0 ? `, with ${counted(others, 'other concept')},` : '';
    const fall = `In that step${also} the theory fell from ${whole(drop.from)} to ${whole(drop.to)} bits.`;
    return `${inventionOf(drop.insights.find(isOwn)!)} ${fall}`;
  }

  /** A text of the trace, in which concepts go by their keys, with the user's names. */
  readonly renamed = (text: string): string =>
    text.replaceAll(WORD, (word) => (Object.hasOwn(this.names, word) && isNaN(Number(word)) ? this.names[word] : word));

  clausesOf(statement: Statement): readonly Clause[] {
    if (!this.read.has(statement)) this.read.set(statement, readClauses(statement.code));
    return this.read.get(statement)!;
  }

  /** The other concepts that a statement calls. */
  usedBy(statement: Statement): ConceptStatement[] {
    const calls = new Set(this.clausesOf(statement).flatMap(({ body }) => body.flatMap(callsIn)));
    return this.concepts.filter(
      (each) => each !== statement && calls.has(`${each.concept.name}/${each.concept.arity}`),
    );
  }

  builtOn(concept: ConceptStatement): Statement[] {
    return this.statements.filter(
      (each) => each.code.includes(concept.concept.name) && this.usedBy(each).includes(concept),
    );
  }
}
