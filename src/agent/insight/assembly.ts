// The parts of the insight agent. Each applies by the form of a world, and stands aside elsewhere.
import { sources } from '../../theory/insights/sources.js';
import type { Source } from '../../theory/laws/inquiry.js';
import { isQuantity, type Signature } from '../../theory/laws/signature.js';
import { hasQuantities } from '../../theory/quantities/quantity.js';
import { ChanceFaculty } from './chance/faculty.js';
import { Control } from './control/faculty.js';
import { FirstSuccess } from './first-success/faculty.js';
import type { Faculty } from './faculty.js';
import { FrontierFaculty } from './frontier/faculty.js';
import { Lookahead } from './lookahead/faculty.js';
import { Planning } from './planning.js';
import { Probing } from './probing.js';
import { quantityParts } from './quantities/index.js';
import { ChanceCheck } from './chance-check.js';
import { Skills } from './skills.js';
import { TableFaculty } from './tabular/faculty.js';
import { TrendFaculty } from './trends/faculty.js';
import { ValueFaculty } from './values/faculty.js';
import type { Workshop } from './workshop.js';

export interface Parts {
  readonly sources: readonly Source[];
  /** In the order in which they are asked. */
  readonly faculties: (experimenter: Faculty) => Faculty[];
}

export function assemble(workshop: Workshop): Parts {
  const { signature, plays, knowledge, perception } = workshop;
  const quantities = hasQuantities(signature) ? quantityParts(workshop) : undefined;
  const trends =
    quantities && showsNumbers(signature) ? new TrendFaculty(workshop, workshop.comparison.noise) : undefined;
  return {
    sources: [...(trends?.sources ?? []), ...sources(), ...(quantities?.sources ?? [])],
    faculties: (experimenter) => [
      new ValueFaculty(workshop),
      new TableFaculty(workshop),
      ...(trends ? [trends] : []),
      ...(quantities?.faculties ?? []),
      new FirstSuccess(),
      new Control(workshop),
      experimenter,
      new ChanceCheck(workshop.hasConverged),
      new ChanceFaculty(plays),
      new Lookahead(plays),
      new FrontierFaculty(plays),
      new Planning(plays),
      new Probing(plays, knowledge?.objects),
      new Skills(perception.vocabulary.names),
    ],
  };
}

/** Whether the world has readings, and shows them all. */
function showsNumbers({ partial, perceived }: Signature): boolean {
  return !partial && [...perceived.values()].flat().some(isQuantity);
}
