import type { Literal } from '../../logic/term.js';
import type { Signature } from '../../theory/laws/signature.js';
import type { Skill, Theory } from '../../theory/theory.js';
import type { Trend } from '../../theory/trends/trend.js';
import type { Audit } from '../audit.js';
import type { Ranges } from './control/ground.js';
import type { PolicyTable } from './tabular/grid.js';
import type { Values } from './values/digest.js';

/** The content of knowledge.json: what `act` plays, what a later run starts from, and all that the views print. */
export interface Knowledge {
  readonly theory: Theory;
  /** The world's predicates, as `name/arity`. Its laws have been tested against these. */
  readonly predicates: readonly string[];
  readonly skills?: readonly Skill[];
  /** What was learned about particular objects, where their names last from one episode to the next. */
  readonly objects?: readonly Literal[];
  /** Where the view is too partial for laws. */
  readonly values?: Values;
  /** Where a world has only bare readings, and no laws explain them. */
  readonly table?: PolicyTable;
  /** Where it acts by control, the least and the most that each reading has been. */
  readonly ranges?: Ranges;
  /** Qualitative laws, for the numbers that no exact law explains. */
  readonly trends?: readonly Trend[];
  /** Whether it puts some of what it saw down to misperception. */
  readonly misperceives?: boolean;
  /** With it, the theory's counts and rates are those of the record. Without, they are the learner's working estimates. */
  readonly audit?: Audit;
}

/** A faculty's own part of the knowledge, and any concepts that it invented, which join the theory's. */
export type Contribution = Partial<Omit<Knowledge, 'theory' | 'predicates'> & Pick<Theory, 'concepts' | 'insights'>>;

export function knowledgeOf(
  theory: Theory,
  { perceived }: Signature,
  faculties: readonly { saved?(theory: Theory): Contribution }[],
): Knowledge {
  let knowledge: Knowledge = { theory, predicates: [...perceived.keys()] };
  for (const faculty of faculties) {
    const { concepts = [], insights = [], ...rest } = faculty.saved?.(knowledge.theory) ?? {};
    const known = knowledge.theory;
    const joined = { ...known, concepts: [...known.concepts, ...concepts], insights: [...known.insights, ...insights] };
    knowledge = { ...knowledge, ...rest, theory: joined };
  }
  return knowledge;
}
