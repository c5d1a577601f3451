import type { Representation } from '../../agent/adc/representation.js';
import type { Outline } from '../../agent/adc/skills.js';
import type { Perception } from '../../agent/perception.js';
import type { PriorKnowledge } from '../../agent/prior-knowledge.js';
import type { Clause } from '../../logic/term.js';
import type { Renaming } from '../statement.js';
import { conceptClauses, type ConceptClause } from './concept-clauses.js';
import { Lexicon } from './lexicon.js';
import { skillClauses, type SkillClauses } from './skill-clauses.js';
import { stateClauses } from './state-clauses.js';

/** All that an agent learned, as clauses. */
export interface Theory {
  readonly prior: PriorKnowledge;
  readonly concepts: readonly ConceptClause[];
  /** Learned states, or the text that predefined them. */
  readonly states: readonly Clause[] | string;
  readonly stateCount: number;
  readonly skills: readonly SkillClauses[];
  /** The names of the theory's own helpers, chosen to clash with nothing of the world's. */
  readonly helpers: { readonly trueAt: string; readonly wanted: string };
}

export function theoryOf(
  perception: Perception,
  representation: Representation,
  skills: readonly Outline[],
  renaming: Renaming,
): Theory {
  const { concepts, given, states } = representation;
  const names = perception.vocabulary.names.with(given?.names ?? []);
  const helpers = { trueAt: names.fresh('true_at', 2), wanted: names.fresh('wanted', 1) };
  const lexicon = new Lexicon(concepts, names, renaming);
  return {
    prior: perception.prior,
    concepts: conceptClauses(lexicon, helpers.trueAt),
    states: given ? given.text : stateClauses(states.all, concepts, lexicon),
    stateCount: representation.stateCount,
    skills: skills.map((outline, i) => skillClauses(outline, i + 1, perception.vocabulary.description, lexicon)),
    helpers,
  };
}
