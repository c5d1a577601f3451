import type { Knowledge } from '../agent/insight/knowledge.js';
import { InputError } from '../logic/input-error.js';
import { nameOf } from '../logic/term.js';
import { editionOf } from '../views/insight/edition.js';
import { pddlOf, type PddlOptions } from '../views/pddl/domain.js';
import { listed } from '../views/words.js';
import { parseJson } from '../worlds/json.js';
import type { Declarations, PddlDescription } from '../worlds/pddl/pddl-world.js';
import { recordedLines } from './experience.js';
import { drawingOn, recall, type RecallOptions } from './recall.js';
import { RunFolder } from './run-folder.js';

export interface Exported {
  /** The text of a PDDL domain. */
  readonly domain: string;
  /** How many actions it has. */
  readonly actions: number;
  /** Where it says less than the theory, a sentence each. */
  readonly notes: readonly string[];
}

/** The laws of a run as a PDDL domain. If the world was PDDL, its problems fit the result as they are. */
export async function exportPddl(run: string, options: PddlOptions & RecallOptions = {}): Promise<Exported> {
  if (typeof run !== 'string') throw new InputError('exportPddl takes the folder of a saved run');
  const folder = new RunFolder(run);
  const { plan, knowledge, names, perception } = await recall(run, options);
  if (!('theory' in knowledge)) {
    throw new InputError(`holds no laws to export: it was made by --method ${plan.method}`, { file: run });
  }
  const prior = perception.prior;
  const theory = editionOf(knowledge as Knowledge, prior, names);
  const known = new Set(theory.laws.map(({ action }) => nameOf(action)));
  const unknown = Object.keys(plan.description.actions).filter((action) => !known.has(action));
  const remembered = theory.concepts.filter(({ origin }) => origin === 'history').map(({ name }) => name);
  const notes = [
    unknown.length > 0 && `the run learned no effect of ${listed(unknown, 'or')}, so the domain has no such action`,
    theory.laws.some(({ chance }) => chance) && 'laws with chances are written as their likeliest outcome',
    remembered.length > 0 &&
      `a problem must state the facts of ${listed(remembered)}, which the agent knows from history`,
  ].filter((note) => note !== false);
  const declarations = await folder.trying('experience.jsonl', async () => declarationsIn(folder));
  const domain = await drawingOn(run, async () => pddlOf(theory, prior, declarations, options));
  return { domain, actions: known.size, notes };
}

/** They are in the world's own description, which is the first line of the record. */
function declarationsIn(folder: RunFolder): Declarations | undefined {
  const [first] = recordedLines(folder.experienceFile);
  return first && (parseJson(first.text) as Partial<PddlDescription>).pddl;
}
